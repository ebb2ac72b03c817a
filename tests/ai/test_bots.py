"""Loading a bot and playing its games, in this process. tests/cli has the command."""

import random
import sys
from contextlib import closing

import numpy as np
import pytest

from tilefold import Game, Rules, TilefoldError
from tilefold.ai.bots.loading import load_bot
from tilefold.ai.bots.processes import BotProcesses
from tilefold.ai.bots.series import BotPlay
from tilefold.ai.common.results import Result, compare

FIRST = "def play(board): return board.legal_moves[0]"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Loading a bot changes the interpreter, so that is put back."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    dice = random.getstate(), np.random.get_state()
    yield tmp_path
    load_bot.cache_clear()
    random.setstate(dice[0])
    np.random.set_state(dice[1])
    for name in ("bot", "helper", "json_bot"):
        sys.modules.pop(name, None)


def games(name, seeds=(7,), size="4x4", max_moves=1000):
    bot = BotPlay(name, Rules(size), max_moves)
    return [bot.play(seed, note_moment=lambda _: None)[0] for seed in seeds]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("bot.py:play", FIRST),
        ("bot:play", FIRST),
        ("bot.py:play", f"\ufeff# 棋\r\n{FIRST}\r\n"),
        ("bot.py:play", "from helper import play"),
        ("bot.py:play", f"{FIRST}\nif __name__ == '__main__': raise SystemExit"),
        ("bot.py:play", "import numpy\ndef play(board): return numpy.array(board.legal_moves)[0]"),
        ("json.py:play", f"import json\njson.dumps\n{FIRST}"),
        (
            "bot.py:agent.play",
            "import dataclasses\n@dataclasses.dataclass\nclass Agent:\n  index: 'int' = 0\n"
            "  def play(self, board): return board.legal_moves[self.index]\nagent = Agent()",
        ),
    ],
)
def test_a_bot_plays_the_game_of_its_seed(folder, name, source):
    (folder / "helper.py").write_text(FIRST)
    (folder / ("json.py" if "json" in name else "bot.py")).write_bytes(source.encode())
    expected = Game(seed=7)
    while not expected.over:
        expected.move(expected.legal_moves[0])
    (game,) = games(name)
    assert (game.record.turns, game.assisted) == (expected.record.turns, True)
    assert {type(turn.move) for turn in game.record.turns} == {str}


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 'left'", "returned 'left', which slides nothing (legal here: '"),
        ("return 'Left'", "returned 'Left', which is not a move"),
        ("pass", "returned None, which is not a move"),
        ("return ['up']", "returned ['up'], which is not a move"),
        ("return 1 / 0", "raised ZeroDivisionError at line 3 of bot.py (division by zero)"),
        ("board.slide('in')", "raised MalformedError at line 3 of bot.py (The moves on 4x4"),
        ("raise SystemExit", "raised SystemExit at line 3 of bot.py"),
        ("raise OSError('a\\n' * 999)", "raised OSError at line 3 of bot.py (a a a"),
    ],
)
def test_a_fault_is_told_with_its_seed_and_board(folder, body, told):
    source = f"def play(board):\n  if 'left' in board.legal_moves: return 'left'\n  {body}"
    (folder / "bot.py").write_text(source)
    game = Game(seed=7)
    while game.move("left"):
        pass
    with pytest.raises(TilefoldError) as caught:
        games("bot.py:play")
    moment = f"On move {game.moves_played + 1} of seed 7, with the board {game.board}"
    assert str(caught.value).startswith(f"{moment}, bot.py:play {told}")
    assert len(str(caught.value)) < 500


@pytest.mark.parametrize(
    ("name", "source", "told"),
    [
        ("bot.py", FIRST, "as in bot.py:play"),
        ("greedy", FIRST, "random, coach or computer, not 'greedy'"),
        ("absent.py:play", FIRST, "There is no file"),
        ("absent:play", FIRST, "No module named 'absent'"),
        ("~no-such-user/bot.py:play", FIRST, "There is no file"),
        ("bot.py:it.play", "class A: play = property(lambda _: 1 / 0)\nit = A()", "ZeroDivision"),
        ("my/bot:play", FIRST, "neither a file"),
        ("bot.py:move", FIRST, "no function 'move'; it has play"),
        ("bot.py:play", "play = 3", "is 3, not a function"),
        ("bot.py:play", "\ndef play(board)", "SyntaxError at line 2 of bot.py"),
        ("bot.py:play", "import absent", "ModuleNotFoundError at line 1 of bot.py"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(folder, name, source, told):
    (folder / "bot.py").write_text(source)
    with pytest.raises(TilefoldError, match=told):
        games(name)


def test_dice_repeat_with_the_seed_whatever_was_played_before(folder):
    (folder / "bot.py").write_text(
        "import numpy\ndef play(board): return numpy.random.choice(board.legal_moves)"
    )
    for name in ("random", "bot.py:play"):
        assert games(name, [1, 2])[1].record == games(name, [2])[0].record


def test_other_processes_play_the_same_games():
    with closing(BotProcesses(BotPlay("random", Rules(), 1000), 2)) as processes:
        processes.warm_up()
        played = {result.seed: game.record for game, result in processes.series(range(5))}
    assert played == {game.record.seed: game.record for game in games("random", range(5))}


def test_nothing_that_a_bot_is_given_foretells_the_next_tile(folder):
    (folder / "bot.py").write_text(
        "import copy, numpy, tilefold\nseen = []\n"
        "def play(board):\n"
        "  move = board.legal_moves[0]\n"
        "  dice_seed = int(numpy.random.get_state()[1][0])\n"
        "  guess = tilefold.Game(board=copy.deepcopy(board), seed=dice_seed).move(move)\n"
        "  seen.append((board, guess))\n"
        "  return move"
    )
    played = games("bot.py:play", range(200), max_moves=1)
    boards, guesses = zip(*sys.modules["bot"].seen, strict=True)
    assert list(boards) == [game.record.start for game in played]
    # Luck alone finds one in about 17.
    assert sum(map(tuple.__eq__, guesses, (game.record.turns[0] for game in played))) < 30


def test_the_coach_outplays_random_moves():
    coach, chance = (games(name, range(3), "3x3") for name in ("coach", "random"))
    assert min(game.score for game in coach) > max(game.score for game in chance)


def test_players_are_compared_seed_by_seed():
    def results(scores):
        return [Result(seed, score, 2, 1, True, 0) for seed, score in scores.items()]

    ours, theirs = {1: 1000, 2: 90, 3: 5000, 4: 70}, {4: 70, 3: 4970, 2: 100, 1: 980}
    difference = compare(results(ours), results(theirs))
    assert (difference["mean"], difference["wins"], difference["losses"]) == (10, 2, 1)
    spread = 3.182 * 18.257 / 2
    assert difference["interval"] == pytest.approx((10 - spread, 10 + spread), abs=0.3)
