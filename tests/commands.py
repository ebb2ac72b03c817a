"""Runs a command in the tests' own process, which saves starting Python and loading Numba.

Signals, the environment, exits and what a bot imports need a real process: `run_tilefold`.
"""

import contextlib
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tilefold.cli.commands import run


def run_command(*arguments, data=b"", cwd="."):
    """Gives what `subprocess.run` would. `data` is standard input."""
    command = ["tilefold", *map(str, arguments)]
    streams = {
        name: io.TextIOWrapper(io.BytesIO(content), "utf-8", write_through=True)
        for name, content in (("stdin", data), ("stdout", b""), ("stderr", b""))
    }
    # The command replaces the hook, so it is listed to be put back.
    replaced = streams | {"argv": command, "unraisablehook": sys.unraisablehook}
    with pytest.MonkeyPatch.context() as patch, contextlib.chdir(cwd):
        for name, value in replaced.items():
            patch.setattr(sys, name, value)
        # A browser test leaves an event loop running in this thread, and a command needs its own.
        with pytest.raises(SystemExit) as ending, ThreadPoolExecutor(1) as thread:
            thread.submit(run).result()
    printed = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    return subprocess.CompletedProcess(command, ending.value.code or 0, *printed)
