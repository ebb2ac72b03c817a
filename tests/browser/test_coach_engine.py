"""The page's coach is Python's."""

import base64
from dataclasses import asdict
from itertools import product
from pathlib import Path

import pytest

from benchmarks.casual import casual_game
from benchmarks.coach_page import engine_page
from tests.ai.test_coach import good_player
from tests.ai.test_coach_data import CHANCES_SAMPLE, SAMPLE, SAMPLES, damaged_files, newer_file
from tests.games import play
from tilefold import Board, Game, Rules
from tilefold.ai.coach.advice import assess, with_chances
from tilefold.ai.coach.data import read_chances, read_coach, shipped_coach
from tilefold.ai.review import review
from tilefold.ai.review.habits import recurring_habit
from tilefold.core.shapes import SHAPES

PLAYERS = ("cornerer", "merger", "sorter")
UNUSUAL = (
    "1024,1024,4,2/8,16,32,4/2,4,8,2/0,0,0,2",
    "4096,2048,512,512/8,16,32,4/2,4,8,2/0,0,0,2",
    "65536,16384,1024,64/8,16,32,4/2,4,8,2/0,0,0,2",
    "16384,8192,4096,2048/128,256,512,1024/64,32,16,8/0,2,2,4",
    "17592186044416,2,0/0,4096,0/0,0,2",
    "2,4/4,2",
)


@pytest.fixture(scope="module")
def page(browser):
    with engine_page(browser) as page:
        yield page


def plain(data):
    """As JSON would carry it, and without the English, which the page has its own of."""
    if isinstance(data, dict):
        return {key: plain(value) for key, value in data.items() if key != "text"}
    return [*map(plain, data)] if isinstance(data, list | tuple) else data


def as_in_page(rules):
    return {"size": rules.size, "goal": rules.goal, "four_chance": rules.four_chance}


def boards_of(game):
    while game.undo():
        yield game.board


def encoded(path_or_bytes):
    data = path_or_bytes.read_bytes() if isinstance(path_or_bytes, Path) else path_or_bytes
    return base64.b64encode(data).decode()


def test_hints_are_the_same_on_every_shape_and_under_any_rules(page):
    asked = [(Board.parse(text), "auto", 0.1) for text in UNUSUAL]
    for player in PLAYERS:
        asked += [(board, "auto", 0.1) for board in boards_of(casual_game(player, 1))]
    choices = list(product(("auto", "endless", 16, 8192), (0.1, 0, 0.5, 1)))
    for number, size in enumerate(SHAPES):
        boards = list(boards_of(play(Game(Rules(size), seed=number), 150)))[::15]
        asked += [(board, *choices[number % len(choices)]) for board in boards]
    sent, expected = [], []
    for board, goal, four_chance in asked:
        rules = Rules(board.shape.size, goal, four_chance)
        profile = (None, good_player())[len(sent) % 2]
        advice = with_chances(assess(shipped_coach(), board, rules), board, rules, profile)
        moves = [option._asdict() for option in advice.moves]
        quick = assess(shipped_coach(), board, rules, 1).moves
        sent.append([str(board), as_in_page(rules), profile and profile._asdict()])
        expected.append(
            [
                advice._asdict() | {"moves": moves},
                quick[0].move if quick else None,
            ]
        )
    ask = """(asked) => asked.map(([text, rules, profile]) => [
      advise(coach, parseBoard(text), rules, profile),
      bestMove(coach, parseBoard(text), rules, 1),
    ])"""
    for question, got, wanted in zip(sent, page.evaluate(ask, sent), expected, strict=True):
        del got[0]["reason"]
        assert got == wanted, question


def test_reviews_are_the_same(page):
    games = [casual_game(player, seed) for player in PLAYERS for seed in (2, 3)]
    games += [play(Game(Rules(size), seed=4), 150) for size in ("3x3", "2x5", "hex3", "8x8")]
    games += [play(Game(Rules(goal=32, four_chance=0.5), seed=5), 999), Game(seed=6)]
    games += [play(Game(board=UNUSUAL[0], seed=seed), 9, seed) for seed in range(4)]
    games[0].undo()
    asked = [
        [as_in_page(it.rules), str(it.start), it.undone, [turn._asdict() for turn in it.turns]]
        for it in (game.record for game in games)
    ]
    ask = """(asked) => asked.map(([rules, start, undone, turns]) => {
      const game = new Game(rules, { board: parseBoard(start) });
      for (const turn of turns) game.play(turn);
      game.seek(game.played - undone);
      return reviewGame(coach, game);
    })"""
    expected = [plain(review(game).to_dict()) for game in games]
    for got, wanted in zip(page.evaluate(ask, asked), expected, strict=True):
        assert got == wanted
    counts = [report["habits"] for report in expected[:6]]
    habit = page.evaluate("(counts) => recurringHabit(counts)", counts)
    assert habit == plain(asdict(recurring_habit(counts)))


def test_a_long_review_reports_its_progress(page):
    steps = page.evaluate("""() => {
      const [game, steps] = [new Game(CLASSIC, { seed: 1 }), []];
      while (game.played < 250) game.move(bestMove(coach, game.board, CLASSIC, 1));
      reviewGame(coach, game, (...step) => steps.push(step));
      return steps;
    }""")
    assert steps == [[0, 250], [100, 250], [200, 250]]


def test_playing_out_makes_the_move_and_then_follows_the_hints(page):
    ask = "([text, move]) => playOut(coach, parseBoard(text), CLASSIC, move, 12, 7)"
    game = Game(board="0,0,0,2/0,4,8,2/4,16,32,8/512,128,64,0", seed=7)
    turns, move = page.evaluate(ask, [str(game.board), "right"]), "right"
    assert len(turns) == 12
    for turn in turns:
        played = game.move(move)._asdict()
        advice = assess(shipped_coach(), game.board, game.rules)
        move, chance, _ = with_chances(advice, game.board, game.rules, None).moves[0]
        assert turn == played | {"chance": chance}
    assert [turn["chance"] for turn in page.evaluate(ask, [UNUSUAL[0], "left"])] == [1]
    assert page.evaluate(ask, ["2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0", "up"]) == []


def test_from_4096_up_the_page_grades_nothing_and_blames_nothing(page):
    report = page.evaluate(
        """(text) => {
          const game = new Game(CLASSIC, { board: parseBoard(text), seed: 1 });
          while (!game.over) for (const move of game.board.shape.moves) game.move(move);
          return reviewGame(coach, game);
        }""",
        UNUSUAL[1],
    )
    assert {(move["grade"], move["after"]) for move in report["moves"]} == {("ungraded", None)}
    assert (report["level"], report["turning_points"], report["last_chance"]) == (None, [], None)


def test_each_version_of_the_files_opens_and_bad_files_are_refused(page):
    def sums(coach, chances=CHANCES_SAMPLE):
        ask = """(texts) => {
          const files = texts.map((text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
          try {
            const parts = Object.values(readCoach(...files)).flatMap(Object.values);
            return parts.map((part) => (part.manner ?? part).reduce((a, b) => a + b));
          } catch (error) { return error.key; }
        }"""
        return page.evaluate(ask, [encoded(coach), encoded(chances)])

    *chances, beginner, casual = read_chances(CHANCES_SAMPLE)
    arrays = [*read_coach(SAMPLE).weights.values(), *chances]
    expected = [*(int(it.sum()) for it in arrays), sum(beginner.manner), sum(casual.manner)]
    assert sums(SAMPLE) == sums(SAMPLES / "v1.coach") == expected
    assert {*map(sums, damaged_files()), sums(SAMPLE, SAMPLE)} == {"coach.damaged"}
    assert sums(newer_file()) == "fault.newer"
