"""Keeping the terminal in order while someone else's code runs."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from rich.console import Console

from tilefold.cli.output import printable


@contextmanager
def running_a_bot() -> Iterator[None]:
    """Keeps a bot's prints out of the report, and lets Ctrl+C stop it whatever it catches."""
    from tilefold.ai.bots.faults import BotInterrupt

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, leave)
        raise KeyboardInterrupt

    def leave(*_: object) -> None:
        Console(file=sys.__stderr__).show_cursor()  # The progress bar hid it.
        os._exit(128 + signal.SIGINT)

    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:  # A shell's background job ignores Ctrl+C.
        signal.signal(signal.SIGINT, interrupt)
    try:
        with redirect_stdout(sys.stderr):
            yield
    except BotInterrupt as stop:
        print(printable(stop), file=sys.stderr)
        raise
    finally:
        signal.signal(signal.SIGINT, usual)
