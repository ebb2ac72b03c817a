"""What several commands show: how far they are, a file's name, and a count of moves."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

LOG_EVERY = 30.0
# Controls, marks that turn text around, and the bytes of a name that are not UTF-8.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@contextmanager
def progress(start: int, total: int, text: str) -> Iterator[Callable[[int, str], None]]:
    """Gives `show(done, text)`: a bar on a terminal, and elsewhere a line now and then.

    Both go to standard error, which leaves standard output to the report.
    """
    console = Console(stderr=True, highlight=False, soft_wrap=True)
    columns = BarColumn(), TimeRemainingColumn(), TextColumn("{task.description}")
    logged = time.monotonic()
    # Drawn only when it changes: a timer would erase what is typed at a bot's breakpoint.
    with Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(text, total=total, completed=start)

        def show(done: int, text: str) -> None:
            nonlocal logged
            bar.update(task, completed=done, description=text, refresh=True)
            if not console.is_terminal and time.monotonic() - logged >= LOG_EVERY:
                console.print(text)
                logged = time.monotonic()

        yield show


def printable(text: object) -> str:
    """Spells out what a terminal would act on, such as an escape code in a file's name."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def moves_text(count: int) -> str:
    return "1 move" if count == 1 else f"{count:,} moves"
