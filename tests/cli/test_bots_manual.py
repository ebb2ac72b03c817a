"""docs/bots.md, followed from top to bottom. pytest runs its Gymnasium examples as doctests."""

import doctest
import re
import shlex

import pytest

from tests.commands import run_command
from tests.test_docs import PAGES, ROOT

MANUAL = PAGES[ROOT / "docs/bots.md"]


@pytest.mark.slow
def test_the_bots_play_and_the_commands_print_what_is_shown(tmp_path):
    files = re.findall(r"```python\n(# (\S+)\n.*?)```", MANUAL, re.DOTALL)
    commands = re.findall(r"```console\n\$ tilefold (.*?)\n(.*?)```", MANUAL, re.DOTALL)
    assert (len(files), len(commands)) == (MANUAL.count("```python"), MANUAL.count("\n$ "))
    for source, name in files:
        (tmp_path / name).write_text(source)
    for command, shown in commands:
        # Whole games of rollouts would take a minute.
        shorter = ["--max-moves=2"] if "rollouts.py" in command else []
        result = run_command(*shlex.split(command), *shorter, cwd=tmp_path)
        assert (result.returncode != 0) == ("stubborn.py" in command), result.stderr
        printed = result.stderr if result.returncode else result.stdout
        matches = doctest.OutputChecker().check_output(shown or "...", printed, doctest.ELLIPSIS)
        assert printed
        assert matches, printed
