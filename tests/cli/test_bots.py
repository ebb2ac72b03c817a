import json
import signal
import subprocess

import psutil
import pytest

import tilefold
from tests.servers import TILEFOLD, run_tilefold


def autoplay(folder, *arguments):
    return run_tilefold("autoplay", "--seed=5", *arguments, cwd=folder)


def test_two_versions_of_a_bot_keep_their_own_modules_and_records(tmp_path):
    for version, index in {"new": 0, "old": -1}.items():
        (tmp_path / version).mkdir()
        (tmp_path / version / "settings.py").write_text(f"INDEX = {index}")
        (tmp_path / version / "bot.py").write_text(
            "from settings import INDEX\nprint('loaded')\n"
            "def play(board): return board.legal_moves[INDEX]"
        )
    players = "--player=new/bot.py:play", "--against=old/bot.py:play"
    result = autoplay(tmp_path, *players, "--save=games", "--json")
    report = json.loads(result.stdout)
    assert "loaded" in result.stderr
    assert report["difference"]["mean"] == report["mean"] - report["against"]["mean"]
    for series, folder, index in [(report, "games", 0), (report["against"], "games/against", -1)]:
        assert [each["seed"] for each in series["results"]] == [5, 6, 7, 8]
        for each in series["results"]:
            game = tilefold.load(tmp_path / folder / f"4x4-{each['seed']}.json")
            assert game.score == each["score"]
            assert game.record.turns[0].move == game.record.start.legal_moves[index]


def test_the_better_player_is_named_only_when_the_interval_is_clear_of_zero(tmp_path):
    tie, rout = (
        autoplay(tmp_path, "--player=random", f"--against={rival}", "--size=2x3", *more).stdout
        for rival, *more in (["random"], ["computer", "--depth=2", "--games=20"])
    )
    assert "(95% interval +0 to +0)\nSeeds   0 won, 0 lost\nBetter  Too close" in tie
    assert rout.endswith("Better  computer\n")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--player=bot.py:die", "--threads=2"], "playing bot.py:die died"),
        (["--player=random", "--depth=2"], "--depth is for the computer"),
    ],
)
def test_a_fault_is_one_sentence(tmp_path, arguments, told):
    (tmp_path / "bot.py").write_text("import os\ndef die(_): os._exit(3)")
    result = autoplay(tmp_path, *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert told in result.stderr


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_bot_that_hangs(tmp_path, threads):
    (tmp_path / "bot.py").write_text(
        "import time\ndef play(board):\n  print('in', flush=True); time.sleep(600)"
    )
    command = [*TILEFOLD, "autoplay", "--player=bot.py:play", "--seed=5", f"--threads={threads}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        assert process.stderr.readline().startswith("in")
        workers = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGINT)
        # Standard error ends only when the workers, which share it, have ended too.
        told = process.communicate(timeout=60)[1]
    assert (process.returncode, bool(workers), "Traceback" in told) == (130, threads > 1, False)
    assert threads > 1 or "was stopped at line 3 of bot.py" in told
