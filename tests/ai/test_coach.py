"""The coach's chances, and the facts behind its reasons."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given

from benchmarks.casual import casual_game
from benchmarks.coach import area_under_curve, stated_chances, worst_fifth
from tests.games import boards
from tilefold import Board, Game, Rules
from tilefold.ai.coach.advice import assess, winning_tile, with_chances
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.facts import corner_risk, locked_side, stuck_risk
from tilefold.ai.coach.traits import TRAITS, write_traits
from tilefold.ai.review.level import choices_of, profile_of

TIDY = "0,0,0,0/2,0,0,0/4,8,16,32/512,256,128,64"


@cache
def good_player():
    game = casual_game("planner", 0)
    return profile_of(choices_of(game.rules, game.record.start, game.record.turns))


def advice_on(board, profile=None, **rules):
    board = Board.parse(str(board))
    rules = Rules(board.shape.size, **rules)
    return with_chances(assess(shipped_coach(), board, rules), board, rules, profile)


@given(boards())
def test_any_board_gets_its_legal_moves_with_chances_that_never_rise(board):
    moves = advice_on(board).moves
    assert sorted(option.move for option in moves) == sorted(board.legal_moves)
    chances = [option.chance for option in moves if option.chance not in (None, 1)]
    assert all(a >= b for a, b in pairwise([1, *chances, 0]))


@pytest.mark.parametrize(
    ("top", "goal", "winning"),
    [
        (4, 2048, 2048),
        (2048, 2048, 4096),
        (4, 512, 512),
        (512, 512, 1024),
        (4, "endless", 2048),
        (4, 16384, 2048),
    ],
)
def test_the_winning_tile_is_the_nearest_one_that_means_something(top, goal, winning):
    board = Board.parse(f"{top},0,0,0/0,0,0,0/0,0,0,0/0,0,0,2")
    assert winning_tile(board, Rules(goal=goal)) == winning


def test_making_the_goal_is_certain_and_comes_first_and_certain_death_has_no_chance():
    winning = advice_on("2,4,8,2/256,256,2,4/4,8,16,2/0,2,4,8", goal=512).moves
    assert {(move, chance) for move, chance, _ in winning[:2]} == {("left", 1), ("right", 1)}
    assert winning[2].chance < 1
    assert advice_on("512,256,128,64/8,16,32,128/64,128,256,512/0,8,16,32").moves[-1].chance == 0


def test_the_chance_is_of_the_next_tile_and_depends_on_the_board_and_the_player():
    tidy, wreck = advice_on(TIDY), advice_on("2,64,4,0/128,8,512,2/4,32,16,8/16,2,4,0")
    assert tidy.goal == wreck.goal == 1024
    assert tidy.moves[0].chance > wreck.moves[0].chance + 0.3
    start = "0,0,0,0/2,0,0,0/4,2,0,0/512,16,8,4"
    weak, good = (advice_on(start, it).moves[0].chance for it in (None, good_player()))
    assert good > weak + 0.3


@pytest.mark.parametrize(
    ("board", "four_chance"),
    [
        ("2,0,0/0,0,0/0,0,2", 0.1),
        ("2,0/0,0,0/0,2", 0.1),
        (TIDY, 0.5),
        ("8192,4096,4096,0/0,0,0,0/0,0,0,0/0,2,0,0", 0.1),
    ],
)
def test_there_is_no_chance_where_none_was_checked(board, four_chance):
    assert {option.chance for option in advice_on(board, four_chance=four_chance).moves} == {None}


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
    *both, outcomes = np.array(list(stated_chances("hurrier", 40))).T
    for stated in both:
        assert worst_fifth(stated, outcomes) < 0.2
        assert area_under_curve(stated, outcomes) > 0.82


def test_a_boards_traits_are_the_same_in_every_rotation_and_reflection():
    cells = np.array([[1, 1, 0, 0], [3, 2, 0, 0], [2, 4, 1, 0], [7, 5, 3, 1]], np.uint8)
    for turned in (np.rot90(side, turns) for side in (cells, cells.T) for turns in range(4)):
        traits = np.zeros(TRAITS)
        write_traits(turned.flatten(), traits)
        assert traits[:5] == pytest.approx([5, 2 / 5, -26 / 5, -23 / 30, 1])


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
