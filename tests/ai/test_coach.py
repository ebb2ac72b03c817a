"""The coach's chances, and the truth of its hints' reasons."""

from itertools import pairwise

import pytest
from hypothesis import given

from benchmarks.casual import TUNED_ON
from benchmarks.coach import positions, tenths
from tests.games import boards
from tilefold import Board, Game, Rules
from tilefold.ai.coach.advice import aim, assess
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.facts import corner_risk, locked_side, stuck_risk


def advice_on(text, **rules):
    board = Board.parse(text)
    return assess(shipped_coach(), board, Rules(board.shape.size, **rules))


@given(boards())
def test_any_board_gets_its_legal_moves_with_chances_that_never_rise(board):
    moves = assess(shipped_coach(), board, Rules(board.shape.size)).moves
    assert sorted(option.move for option in moves) == sorted(board.legal_moves)
    assert all(a >= b for a, b in pairwise([1, *(option.chance for option in moves), 0]))


@pytest.mark.parametrize(
    ("top", "goal", "aimed"),
    [
        (4, 2048, 2048),
        (2048, 2048, 4096),
        (4, 512, 512),
        (512, 512, 1024),
        (4, "endless", 2048),
        (4096, "endless", 8192),
        (4, 16384, 2048),
        (2048, 16384, 4096),
    ],
)
def test_the_goal_is_the_nearest_one_that_means_something(top, goal, aimed):
    assert aim(Board.parse(f"{top},0,0,0/0,0,0,0/0,0,0,0/0,0,0,2"), Rules(goal=goal)) == aimed


def test_making_the_goal_is_certain_and_comes_first_and_certain_death_has_no_chance():
    winning = advice_on("2,4,8,2/256,256,2,4/4,8,16,2/0,2,4,8", goal=512).moves
    assert {(move, chance) for move, chance, _ in winning[:2]} == {("left", 1), ("right", 1)}
    assert winning[2].chance < 1
    assert advice_on("512,256,128,64/8,16,32,128/64,128,256,512/0,8,16,32").moves[-1].chance == 0


def test_a_nearer_goal_is_likelier():
    start = "64,16,4,0/4,2,0,0/0,0,0,0/0,0,0,2"
    near, middle, far = (advice_on(start, goal=goal).moves[0].chance for goal in (256, 1024, 2048))
    assert near > middle > far > 0.3


@pytest.mark.parametrize("start", ["2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2", "2,0,0/0,0,0/0,0,2"])
def test_the_chances_follow_the_share_of_4s_and_take_the_nearest_that_was_measured(start):
    none, usual, most, half = (
        advice_on(start, four_chance=share).moves[0].chance for share in (0, 0.1, 0.4, 0.5)
    )
    assert none > usual + 0.03
    assert usual > half + 0.1
    assert most == pytest.approx(half, abs=0.03)


@pytest.mark.parametrize(
    ("board", "four_chance", "rough"),
    [
        ("1024,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2", 0.1, False),
        ("2,0,0/0,0,0/0,0,2", 0.1, False),
        ("2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2", 0.5, False),
        ("2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2", 0.3, True),
        ("2048,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2", 0.1, True),
        ("2,0/0,0,0/0,2", 0.1, True),
    ],
)
def test_it_says_when_its_chances_are_rough(board, four_chance, rough):
    assert advice_on(board, four_chance=four_chance).rough == rough


@pytest.mark.parametrize("size", ["4x4", "3x3", "hex2", "5x5"])
def test_following_the_hints_wins(size):
    rules, wins = Rules(size), 0
    for seed in range(3):
        game = Game(rules, seed=seed)
        while not game.won and not game.over:
            game.move(assess(shipped_coach(), game.board, rules).moves[0].move)
        wins += game.won
    assert wins >= 2


def test_the_chances_come_true():
    rows = list(tenths(positions(TUNED_ON, Rules(), 60), Rules(), most=40))
    assert len(rows) >= 2
    assert all(abs(stated - achieved) < 0.13 for _, stated, achieved in rows), rows


def test_risks_are_exact():
    assert stuck_risk(Board.parse("0,8/2,32"), 1, Rules()) == pytest.approx(0.1)
    # After a 2, the pair makes a 4, and only another 4 keeps the game going.
    assert stuck_risk(Board.parse("0,8/2,32"), 3, Rules()) == pytest.approx(0.1 + 0.9 * 0.9)
    # A 2 in the gap leaves only Up; a 4 would merge along its row.
    block = Board.parse("0,0,0,0/8,16,4,0/16,32,8,16/256,128,64,32")
    assert corner_risk(block, Rules()) == pytest.approx(0.9 / 5)
    # The tough dealer has only four cells to choose from.
    assert corner_risk(block, Rules(dealer="tough")) == pytest.approx(0.9 / 4)


@pytest.mark.parametrize(
    ("bottom", "side"),
    [("64,32,8,2", "bottom"), ("64,32,8,0", None), ("64,32,8,8", None), ("32,64,8,2", None)],
)
def test_a_locked_row_is_full_has_no_pair_and_ends_in_the_top_tile(bottom, side):
    assert locked_side(Board.parse(f"0,0,0,0/0,0,0,0/2,0,0,0/{bottom}")) == side
