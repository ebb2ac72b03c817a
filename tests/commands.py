"""Runs a command in the tests' own process, which saves starting Python and loading Numba.

Signals, the environment, exits and what a bot imports need a real process: `run_tilefold`.
"""

import asyncio
import contextlib
import io
import subprocess
import sys

import pytest

from tilefold.cli.commands import run


@contextlib.contextmanager
def _no_running_loop():
    """A browser test leaves an event loop running in this thread, and a command needs its own."""
    running = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        yield
    finally:
        asyncio._set_running_loop(running)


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
        with pytest.raises(SystemExit) as ending, _no_running_loop():
            run()
    printed = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    return subprocess.CompletedProcess(command, ending.value.code or 0, *printed)
