"""What every command owes the terminal that it runs in."""

import subprocess
import sys

import pytest

from tests.commands import run_command

NAME = "棋 \x1b]0;title\x07\x9b2J\n"
SHOWN = r"棋 \x1b]0;title\x07\x9b2J\n"
INTERRUPT_WHILE_IMPORTING = """
import runpy, signal, sys
module, how = sys.argv.pop(1), sys.argv.pop(1)
class InFinalizer:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
def interrupt(event, details):
    if event == "import" and details[0] == module:
        InFinalizer() if how == "in a finalizer" else signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
runpy.run_module("tilefold", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("module", "how"),
    [("tilefold.core.errors", ""), ("typer", ""), ("numba", ""), ("numba", "in a finalizer")],
)
@pytest.mark.slow
def test_ctrl_c_while_starting_is_quiet(module, how):
    command = [sys.executable, "-c", INTERRUPT_WHILE_IMPORTING, module, how, "hint", "2,0/0,0"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr.strip()) == (130, "", "")


@pytest.mark.parametrize(
    "arguments",
    [
        ["replay", NAME],
        ["export", NAME],
        ["hint", "2,0,0/0,0,0/0,0,0", "--weights", NAME],
        ["remove", "Ann", "--database", f"sqlite:///{NAME}x"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_escape_codes_in_a_files_name_are_spelled_out(tmp_path, arguments):
    result = run_command(*arguments, cwd=tmp_path)
    (line,) = (result.stdout + result.stderr).splitlines()
    assert SHOWN in line
