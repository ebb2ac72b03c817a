from statistics import fmean

import pytest

from benchmarks.review import against_exact_values, computer_game
from tests.games import play
from tilefold import Board, Game, Rules
from tilefold.ai.review import review
from tilefold.ai.review.grades import Verdict, accuracy, judge
from tilefold.ai.review.reasons import explain


def test_grades_agree_with_the_exact_3x3_values(cases):
    assert min(against_exact_values(cases)) >= 0.9


def test_accuracy_falls_as_random_moves_replace_the_computers():
    clean, some, many = (
        fmean(review(computer_game(seed, share, 600)).accuracy for seed in range(3))
        for share in (0, 0.05, 0.3)
    )
    assert clean == 100 > some > many
    assert many <= 85


def test_a_thousand_easy_moves_do_not_hide_five_fatal_ones():
    easy = Verdict("up", "up", "best", 1000, 0, 0, ())
    fatal = Verdict("up", "left", "blunder", 1000, 800, 0.8, ())
    assert accuracy([easy] * 1000 + [fatal] * 5) < 65


def test_only_and_near_equal_moves_are_never_errors():
    assert judge(Board.parse("2,4/0,0"), 0, "down", 0.1).grade == "forced"
    opening = Board.parse("0,0,0,0/0,2,0,0/0,0,0,0/0,0,0,2")
    assert {judge(opening, 0, move, 0.1).grade for move in opening.legal_moves} <= {"best", "good"}


def test_the_tile_that_fell_makes_no_difference():
    games = [Game(board="2,2,8/4,16,32/8,64,128", seed=seed) for seed in range(30)]
    assert len({game.move("left") for game in games}) > 1
    assert len({str(review(game).moves) for game in games}) == 1


@pytest.mark.parametrize("size", ["4x4", "3x3", "hex2", "2x5"])
def test_a_lost_game_has_explained_turning_points_and_one_is_near_the_end(size):
    game = play(Game(Rules(size), seed=3), 5000)
    points = review(game).turning_points
    assert 1 <= len(points) <= 3
    assert points[-1].turn > game.moves_played - 20
    for point in points:
        assert point.board == play(Game(Rules(size), seed=3), point.turn - 1).board
        assert point.verdict.reason.text


def test_a_game_with_no_moves_has_an_empty_review():
    assert review(Game()).to_dict()["moves"] == []


@pytest.mark.parametrize(
    ("board", "move", "best", "kind", "words"),
    [
        ("2,8/0,32", "left", "down", "stuck", "100% chance of being stuck at once, against 10%"),
        ("64,0,0/8,0,0/0,0,0", "right", "down", "points", "scores 7 points less"),
        ("64,0,0,0/0,0,0,0/2,0,0,0/0,0,0,0", "down", "up", "corner", "64 out of its corner"),
        ("0,0,0,0/32,32,0,0/0,2,0,0/0,0,0,0", "down", "left", "merge", "merge into 64"),
        ("0,0,0,0/2,2,0,0/0,0,0,0/0,0,0,0", "down", "left", "room", "14, against 15"),
    ],
)
def test_reasons_are_worked_out_from_the_boards(board, move, best, kind, words):
    reason = explain(Board.parse(board), move, best, 0.1, 7)
    assert (reason.kind, words in reason.text) == (kind, True), reason
