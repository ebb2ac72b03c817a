"""The list of commands, and how their errors are shown."""

import os
import signal
import sys
import threading
from typing import NoReturn

import typer

from tilefold.cli.autoplay import autoplay
from tilefold.cli.ban import ban
from tilefold.cli.export import export
from tilefold.cli.hint import hint
from tilefold.cli.output import printable
from tilefold.cli.puzzles import puzzles
from tilefold.cli.remove import remove
from tilefold.cli.replay import replay
from tilefold.cli.review import review
from tilefold.cli.serve import serve
from tilefold.cli.sign_in_code import sign_in_code
from tilefold.cli.train import train
from tilefold.core.errors import TilefoldError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(export)
# A board may start with "-", for an empty cell.
app.command(context_settings={"ignore_unknown_options": True})(hint)
app.command()(autoplay)
app.command()(train)
app.command()(replay)
app.command()(review)
app.command()(puzzles)
app.command()(remove)
app.command()(ban)
app.command()(sign_in_code)


@app.callback(invoke_without_command=True)
def play(context: typer.Context) -> None:
    """2048 in your browser. With no command, serves the game and opens it."""
    if context.invoked_subcommand is None:
        serve(database=os.environ.get("TILEFOLD_DATABASE") or None)


def run() -> None:
    """Run a command; whatever the user got wrong becomes one sentence on standard error."""
    sys.unraisablehook = _repeat_a_lost_interrupt
    try:
        sys.exit(app(standalone_mode=False))
    except TilefoldError as error:
        _fail(str(error))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}.")
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)


def _repeat_a_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python prints and drops an exception in a finalizer or callback, and Numba runs many."""
    if lost.exc_type is KeyboardInterrupt:
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(lost)


def _fail(message: str, status: int = 1) -> NoReturn:
    print(printable(message), file=sys.stderr)
    sys.exit(status)
