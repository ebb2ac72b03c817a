"""Arguments and options that several commands share."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from tilefold.core.game import Game
from tilefold.formats.files import load

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="TILEFOLD_DATABASE",
        help="sqlite:///FILE or postgresql://…; by default, a file in your data folder.",
    ),
]
FourChance = Annotated[float, typer.Option(help="The chance that a new tile is a 4.")]
Depth = Annotated[int | None, typer.Option(help="Look this many moves ahead, 1 to 32.")]
Seconds = Annotated[float | None, typer.Option(help="Think this long about a move, up to 60.")]
Weights = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Play with the weights that `train` put here.")
]
Threads = Annotated[int | None, typer.Option(min=1, max=256, help="By default, one for each core.")]
GameFile = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="A Tilefold record or link, another program's replay or save, or a board; "
        "- for standard input.",
    ),
]


def read_game(file: str) -> Game:
    return load(sys.stdin.buffer if file == "-" else file)


def core_count() -> int:
    """The cores that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
