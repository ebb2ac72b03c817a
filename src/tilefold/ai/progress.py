"""What the long commands share: how many threads to use, and showing how far they are."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

LOG_EVERY = 30.0


def core_count() -> int:
    """The cores that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def progress(start: int, total: int, text: str) -> Iterator[Callable[[int, str], None]]:
    """Gives `show(done, text)`: a bar on a terminal, and elsewhere a line now and then.

    Both go to standard error, which leaves standard output to the report.
    """
    console = Console(stderr=True, highlight=False, soft_wrap=True)
    columns = BarColumn(), TimeRemainingColumn(), TextColumn("{task.description}")
    logged = time.monotonic()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(text, total=total, completed=start)

        def show(done: int, text: str) -> None:
            nonlocal logged
            bar.update(task, completed=done, description=text)
            if not console.is_terminal and time.monotonic() - logged >= LOG_EVERY:
                console.print(text)
                logged = time.monotonic()

        yield show
