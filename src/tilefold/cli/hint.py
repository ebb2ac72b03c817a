"""tilefold hint"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tilefold.cli.options import AsJson
from tilefold.core.board import Board

# Shared with autoplay.
FourChance = Annotated[float, typer.Option(help="The chance that a new tile is a 4.")]
Depth = Annotated[int | None, typer.Option(help="Look this many moves ahead, 1 to 32.")]
Seconds = Annotated[float | None, typer.Option(help="Think this long about a move, up to 60.")]
Weights = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Play with the weights that `train` put here.")
]


def hint(
    board: Annotated[str, typer.Argument(help="Such as 2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0.")],
    four_chance: FourChance = 0.1,
    depth: Depth = None,
    seconds: Seconds = None,
    weights: Weights = None,
    as_json: AsJson = False,
) -> None:
    """Rank the moves on a board by the further score that each can expect."""
    position = Board.parse(board)

    from tilefold.ai.player import Player

    ranked = Player(weights).rank_moves(position, four_chance, depth=depth, seconds=seconds)
    if as_json:
        print(json.dumps({"moves": [entry._asdict() for entry in ranked]}))
    elif not ranked:
        print("No move slides anything on this board.")
    else:
        for place, (move, value) in enumerate(ranked):
            behind = f"{value - ranked[0].value:+,.1f}" if place else "best"
            print(f"{move:<10} {value:>12,.1f} {behind:>12}")
