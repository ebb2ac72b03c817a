"""Options that several commands share."""

from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="TILEFOLD_DATABASE",
        help="sqlite:///FILE or postgresql://…; by default, a file in your data folder.",
    ),
]
