import json
import subprocess

import pytest

from tests.formats import writers
from tests.games import play
from tests.servers import TILEFOLD
from tilefold import Game

GAME = play(Game(seed=5), 1000)


def run(*arguments, data=b""):
    return subprocess.run([*TILEFOLD, *arguments], input=data, capture_output=True)


def test_replay_reads_standard_input():
    report = json.loads(run("replay", "-", "--json", data=writers.verse(GAME).encode()).stdout)
    expected = {"score": GAME.score, "moves": GAME.moves_played, "board": str(GAME.board)}
    assert report | expected == report


def test_review_reports_every_move_and_the_turning_points(tmp_path):
    (tmp_path / "game").write_text(writers.record(GAME))
    report = json.loads(run("review", tmp_path / "game", "--json").stdout)
    assert [move["move"] for move in report["moves"]] == [turn.move for turn in GAME.record.turns]
    text = run("review", tmp_path / "game").stdout.decode()
    assert f"Accuracy {report['accuracy']:.0f}" in text
    assert {point["reason"]["text"] in text for point in report["turning_points"]} == {True}


@pytest.mark.parametrize("command", ["replay", "review"])
@pytest.mark.parametrize(("file", "cause"), [("-", b"not a Tilefold"), ("absent", b"No such file")])
def test_a_bad_file_gets_one_sentence(command, file, cause):
    result = run(command, file, data=b"hello")
    assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (1, b"", 1)
    assert cause in result.stderr
