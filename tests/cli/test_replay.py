import json

import pytest

from tests.commands import run_command
from tests.formats import writers
from tests.games import play
from tests.servers import run_tilefold
from tilefold import Game

GAME = play(Game(seed=5), 1000)


def test_replay_reads_standard_input():
    report = json.loads(run_tilefold("replay", "-", "--json", input=writers.verse(GAME)).stdout)
    expected = {"score": GAME.score, "moves": GAME.moves_played, "board": str(GAME.board)}
    assert report | expected == report


def test_review_reports_every_move_and_the_turning_points(tmp_path):
    (tmp_path / "game").write_text(writers.record(GAME))
    report = json.loads(run_command("review", tmp_path / "game", "--json").stdout)
    assert [move["move"] for move in report["moves"]] == [turn.move for turn in GAME.record.turns]
    text = run_command("review", tmp_path / "game").stdout
    assert f"Accuracy {report['accuracy']:.0f}" in text
    assert {point["reason"]["text"] in text for point in report["turning_points"]} == {True}


@pytest.mark.parametrize("command", ["replay", "review"])
@pytest.mark.parametrize(("file", "cause"), [("-", "not a Tilefold"), ("absent", "No such file")])
def test_a_bad_file_gets_one_sentence(command, file, cause):
    result = run_command(command, file, data=b"hello")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
