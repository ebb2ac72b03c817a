"""The shipped lessons and puzzles are proved again, and the prover is held to a plain search."""

import copy
import statistics
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from tilefold import Board, MalformedError
from tilefold.ai.puzzles.aims import CORNER, Aim
from tilefold.ai.puzzles.answers import after_turn, move_of, prove
from tilefold.ai.puzzles.files import SHIPPED, positions, prove_file, read_file
from tilefold.ai.puzzles.mining import THEMES, mine
from tilefold.ai.puzzles.quality import difficulty, is_worth_solving
from tilefold.ai.puzzles.search import TooLargeError
from tilefold.ai.puzzles.symmetry import images

LESSONS, PUZZLES = map(read_file, SHIPPED)


def parts(position):
    return Board.parse(position["board"]), Aim(**position["aim"]), position["answers"]


def is_met(start, aim, slid, dealt):
    top, row = start.top_tile, dealt.cells[CORNER:]
    return {
        "make": aim.target in slid.cells,
        "build": aim.target in slid.cells,
        "corner": slid.cells[CORNER] >= top,
        "lock": row[0] >= top and all(row) and all(a != b for a, b in pairwise(row)),
        "room": dealt.cells.count(0) >= aim.target,
    }.get(aim.kind)


def plain_search(start, aim):
    """The chance of success after a slide, by the rules alone and with no short cut."""
    top = start.top_tile

    @cache
    def chance(slid, moves):
        if aim.keeps_corner and slid.cells[CORNER] < top:
            return 0
        total = 0
        for cell in slid.empty_cells:
            for value, weight in ((2, 0.9), (4, 0.1)):
                dealt = slid.place(cell, value)
                if is_met(start, aim, slid, dealt):
                    total += weight
                elif moves:
                    replies = (dealt.slide(move).board for move in dealt.legal_moves)
                    total += weight * max((chance(it, moves - 1) for it in replies), default=0)
                elif aim.lasts and dealt.legal_moves:
                    total += weight
        return total / len(slid.empty_cells)

    return chance


def check_answers(board, answers, moves, chance):
    assert sorted(map(move_of, answers)) == sorted(board.legal_moves)
    for turn, after in answers.items():
        exact = chance(board.slide(move_of(turn)).board, moves - 1)
        assert isinstance(after, dict) == (exact > 1 - 1e-12), (str(board), turn)
        if isinstance(after, list):
            assert after[0] == pytest.approx(100 * exact, abs=1)
            assert (after[0] == 0) == (exact == 0)
        elif after:
            check_answers(after_turn(board, turn), after, moves - 1, chance)


@pytest.mark.parametrize("file", [LESSONS, PUZZLES], ids=["lessons", "puzzles"])
@pytest.mark.slow
def test_every_shipped_position_is_proved_again_with_the_same_answers(file):
    assert prove_file(copy.deepcopy(file)) == []


def test_the_prover_agrees_with_a_plain_search_on_every_kind_of_aim():
    steps = [step for _, step in positions(LESSONS) if step["aim"]["moves"] <= 2]
    short = [puzzle for puzzle in PUZZLES["puzzles"] if puzzle["aim"]["moves"] <= 2]
    crowded = [
        puzzle
        for puzzle in PUZZLES["puzzles"]
        if puzzle["aim"]["moves"] in (3, 4) and Board.parse(puzzle["board"]).cells.count(0) <= 2
    ]
    sample = steps + short[::2] + crowded[::12]
    assert len({position["aim"]["kind"] for position in sample}) == 7
    for board, aim, answers in map(parts, sample):
        check_answers(board, answers, aim.moves, plain_search(board, aim))


def test_every_wrong_move_is_played_out_until_the_aim_is_missed():
    def failures(board, answers, moves):
        for turn, after in answers.items():
            reached = after_turn(board, turn)
            if isinstance(after, dict):
                yield from failures(reached, after, moves - 1)
                continue
            for later in after[1:]:
                reached = after_turn(reached, later)
            yield reached, moves - len(after)

    kinds = set()
    for _, position in [*positions(LESSONS), *positions(PUZZLES)]:
        board, aim, answers = parts(position)
        for end, moves_left in failures(board, answers, aim.moves):
            lost = not end.legal_moves or (aim.keeps_corner and end.cells[CORNER] < board.top_tile)
            assert lost or not (aim.lasts or moves_left or is_met(board, aim, end, end)), position
            kinds.add(aim.kind)
    assert len(kinds) == 7


def test_there_are_enough_puzzles_and_no_two_are_mirror_images():
    boards = [Board.parse(puzzle["board"]) for puzzle in PUZZLES["puzzles"]]
    assert len({images(board) for board in boards}) == len(boards) >= 500
    rows = boards[0].rows
    assert len(images(boards[0])) == 8
    assert {Board.parse(rows[::-1]), Board.parse([*zip(*rows, strict=True)])} < images(boards[0])


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_gets_harder_and_every_puzzle_is_worth_solving(theme):
    puzzles = [parts(it) for it in PUZZLES["puzzles"] if it["aim"]["kind"] == theme]
    puzzles.sort(key=lambda puzzle: puzzle[1].moves)
    hardness = [difficulty(board, answers) for board, _, answers in puzzles]
    third = len(puzzles) // 3
    means = [statistics.mean(hardness[at * third : (at + 1) * third]) for at in range(3)]
    assert means == sorted(means)
    assert all(is_worth_solving(*puzzle) for puzzle in puzzles)


def test_every_lesson_states_its_claims():
    assert len(LESSONS["lessons"]) >= 8
    for lesson in LESSONS["lessons"]:
        steps = lesson["steps"]
        assert all(step["right"] for step in steps)
        practice = Board.parse(lesson["practice"]["board"])
        assert practice.legal_moves
        assert lesson["practice"]["goal"] > practice.top_tile


@pytest.mark.slow
def test_mining_repeats_from_its_seed_and_skips_what_is_known():
    found = list(mine([], 10, seed=3, most_games=2))
    assert len(Counter(puzzle["aim"]["kind"] for puzzle in found)) > 1
    mirrored = [Board.parse(Board.parse(puzzle["board"]).rows[::-1]) for puzzle in found]
    assert list(mine([], 10, seed=3, most_games=2)) == found
    others = {puzzle["board"] for puzzle in mine(mirrored, 10, seed=3, most_games=2)}
    assert not others & {puzzle["board"] for puzzle in found}


def test_an_aim_that_needs_luck_is_not_proved():
    # Down makes a second 64, but a new tile can land between the two.
    board = Board.parse("0,0,0,0/0,0,0,0/0,0,32,0/64,0,32,4")
    with pytest.raises(MalformedError, match="No move is sure"):
        prove(board, Aim("build", 2, 128))


def test_a_search_that_gives_up_proves_nothing():
    board = Board.parse("0,0,0,0/0,2,0,0/2,8,16,16/256,128,64,32")
    with pytest.raises(TooLargeError):
        prove(board, Aim("build", 5, 512), positions=1000)
