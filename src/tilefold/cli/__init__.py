"""The command line. Each command has a file, and imports what is slow to load only when run."""

import os
import signal

_INTERRUPTED = 130


def main() -> None:
    # Typer answers Ctrl+C quietly, but only once it has been imported. Until then there is nothing
    # to tidy up. A shell's background job ignores Ctrl+C, and goes on doing so.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    from tilefold.cli.commands import run

    try:
        signal.signal(signal.SIGINT, usual)
        run()
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
