import json
import os
import shutil
from functools import partial
from pathlib import Path

import pytest

import tilefold
from tests.commands import run_command
from tests.servers import run_tilefold
from tilefold import Board
from tilefold.ai import rank_moves

hint = partial(run_command, "hint")


def test_json_is_what_python_gets():
    text = "2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0"
    ranked = rank_moves(Board.parse(text), 0.5, depth=2)
    report = json.loads(hint(text, "--four-chance", "0.5", "--depth", "2", "--json").stdout)
    assert report == {"moves": [{"move": move, "value": value} for move, value in ranked]}


def test_the_table_leads_with_the_best_move():
    best, other = (line.split() for line in hint("4,16,32/0,64,8").stdout.splitlines())
    assert (best[0], best[2], other[:2]) == ("down", "best", ["left", "0.0"])


def test_an_exact_chance_is_shown_and_called_exact():
    *moves, note = hint(
        "16384,8192,1024,2/4096,2048,512,2/256,128,64,2/2,2,2,2"
    ).stdout.splitlines()
    assert moves[0].endswith("80.59%")
    assert note.startswith("The chances of a new 128 are exact")


def test_a_board_may_be_typed_with_spaces_and_no_quotes():
    assert hint("4", "16", "32", "/", ".", "64", "8").stdout == hint("4,16,32/0,64,8").stdout != ""


def test_a_stuck_board_says_so():
    assert hint("2,4/4,2").stdout == "No move slides anything on this board.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2,3/0,0"], "power of two"),
        (["2,2/0,0", "--depth", "0"], "depth"),
        (["-,2/2,-", "--dept", "3"], "no option '--dept'"),
        (["2,2,0/0,0,0/0,0,0", "--weights", "."], "3x3.weights is damaged"),
    ],
)
def test_bad_input_gets_one_sentence(tmp_path, arguments, cause):
    (tmp_path / "3x3.weights").write_text("not weights")
    result = hint(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


@pytest.mark.slow
def test_hints_work_with_nowhere_to_cache(tmp_path):
    unwanted = shutil.ignore_patterns("__pycache__", "*.weights")
    shutil.copytree(Path(tilefold.__file__).parent, tmp_path / "tilefold", ignore=unwanted)
    # A file in a folder's place stops even root from writing there.
    for package in tmp_path.rglob("__init__.py"):
        blocked = package.with_name("__pycache__")
        blocked.touch()
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    result = run_tilefold("hint", "4,16,32/0,64,8", env=os.environ | places, cwd=tmp_path)
    assert result.stdout.startswith("down"), result.stderr
