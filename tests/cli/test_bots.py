import json
import os
import re
import signal
import subprocess

import pytest

import tilefold
from tests.commands import run_command
from tests.servers import TILEFOLD, run_tilefold


def autoplay(folder, *arguments):
    return run_command("autoplay", "--seed=5", *arguments, cwd=folder)


def test_two_versions_of_a_bot_keep_their_own_modules_and_records(tmp_path):
    for version, index in {"new": 0, "old": -1}.items():
        (tmp_path / version).mkdir()
        (tmp_path / version / "settings.py").write_text(f"INDEX = {index}")
        (tmp_path / version / "bot.py").write_text(
            "from settings import INDEX\ndef play(board): return board.legal_moves[INDEX]"
        )
    players = "--player=new/bot.py:play", "--against=old/bot.py:play"
    result = autoplay(tmp_path, *players, "--save=games", "--json")
    report = json.loads(result.stdout)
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


NOISY_BOT = """
import atexit, ctypes, multiprocessing, os, subprocess, sys

print("by-print")
print("by-original", file=sys.__stdout__)
ctypes.CDLL(None).puts(b"by-c")  # C holds this back until the process ends.
atexit.register(os.write, 1, b"by-atexit ")

def play(board):
    os.write(1, b"by-descriptor ")
    subprocess.run(["echo", "by-program"])
    child = multiprocessing.Process(target=print, args=["by-child"])
    child.start()
    child.join()
    breakpoint()
    return board.legal_moves[0]
"""


@pytest.mark.slow
def test_a_bot_can_print_in_any_way_and_be_debugged_without_spoiling_the_report(tmp_path):
    (tmp_path / "bot.py").write_text(NOISY_BOT)
    arguments = "--player=bot.py:play", "--games=1", "--max-moves=1", "--json"
    typed = "p 'by-' + 'debugger'\ncontinue\n"
    result = run_tilefold("autoplay", *arguments, cwd=tmp_path, input=typed)
    assert (result.returncode, json.loads(result.stdout)["moves"]) == (0, 1)
    for way in ("print", "original", "c", "atexit", "descriptor", "program", "child", "debugger"):
        assert re.search(rf"by-{way}\b", result.stderr), way


@pytest.mark.parametrize(
    ("body", "threads", "told"),
    [
        ("os._exit(0)", 1, "ended its process with exit code 0."),
        ("os.kill(os.getpid(), 9)", 2, "died of signal 9 (Killed"),
        ("return 1 / 0", 1, "raised ZeroDivisionError at line 4 of bot.py"),
    ],
)
def test_a_fault_is_one_sentence_with_its_seed_and_board(tmp_path, body, threads, told):
    # With two threads, the other game never ends by itself.
    start = tilefold.Game(seed=5).board
    (tmp_path / "bot.py").write_text(
        f"import os, time\ndef play(board):\n"
        f"  if str(board) != '{start}': time.sleep(600)\n  {body}"
    )
    result = autoplay(tmp_path, "--player=bot.py:play", f"--threads={threads}", "--json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    moment = f"On move 1 of seed 5, with the board {start}"
    assert result.stderr.startswith(f"{moment}, bot.py:play {told}")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--player=bot.py:play"], "While loading, bot.py:play ended its process with exit code 3"),
        (["--player=random", "--depth=2"], "--depth is for the computer"),
    ],
)
def test_a_fault_before_the_first_game_is_one_sentence(tmp_path, arguments, told):
    (tmp_path / "bot.py").write_text("import os\nos._exit(3)")
    result = autoplay(tmp_path, *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert told in result.stderr


@pytest.mark.parametrize(
    ("first", "send", "told"),
    [
        # A terminal signals the whole group. A bot that is deaf to it is ended all the same.
        ("pass", os.kill, "bot.py:play was stopped at line 4 of bot.py."),
        ("signal.signal(signal.SIGINT, signal.SIG_IGN)", os.killpg, "bot.py:play was stopped."),
    ],
)
@pytest.mark.slow
def test_ctrl_c_stops_a_bot_that_hangs(tmp_path, first, send, told):
    (tmp_path / "bot.py").write_text(
        f"import signal, time\ndef play(board):\n  {first}\n"
        "  print('in', flush=True); time.sleep(600)"
    )
    command = [*TILEFOLD, "autoplay", "--player=bot.py:play"]
    options = {"stderr": subprocess.PIPE, "text": True, "cwd": tmp_path, "process_group": 0}
    with subprocess.Popen(command, **options) as process:
        assert process.stderr.readline().startswith("in")
        send(process.pid, signal.SIGINT)
        # Standard error ends only when the bot's process, which shares it, has ended too.
        printed = process.communicate(timeout=60)[1]
    assert (process.returncode, "Traceback" in printed) == (130, False)
    assert told in printed
