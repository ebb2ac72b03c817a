"""tilefold hint"""

import json
import re
from typing import Annotated

import typer

from tilefold.cli.options import AsJson, Depth, FourChance, Seconds, Weights
from tilefold.core.board import Board
from tilefold.core.errors import MalformedError, quoted


def hint(
    board: Annotated[
        list[str],
        typer.Argument(metavar="BOARD", help="Such as 2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0, or a code."),
    ],
    four_chance: FourChance = 0.1,
    depth: Depth = None,
    seconds: Seconds = None,
    weights: Weights = None,
    as_json: AsJson = False,
) -> None:
    """Rank the moves on a board by the further score that each can expect."""
    # Unknown options come here too, since a board may start with "-".
    if option := next((word for word in board if re.match("--?[a-z]", word)), None):
        raise MalformedError(f"There is no option {quoted(option)}; see tilefold hint --help.")
    # The shell splits a board that is typed with spaces and without quotes.
    position = Board.parse(" ".join(board))

    from tilefold.ai.strong.player import StrongPlayer

    advice = StrongPlayer(weights).advise(position, four_chance, depth=depth, seconds=seconds)
    ranked, odds = advice
    if as_json:
        print(json.dumps(advice.to_dict()))
    elif not ranked:
        print("No move slides anything on this board.")
    else:
        for place, (move, value) in enumerate(ranked):
            behind = f"{value - ranked[0].value:+,.1f}" if place else "best"
            chance = f" {odds.chances[move]:>8.2%}" if odds and move in odds.chances else ""
            print(f"{move:<10} {value:>12,.1f} {behind:>12}{chance}")
        if odds and odds.exact:
            print(f"The chances of a new {odds.tile} are exact, if larger tiles stay put.")
        elif odds:
            print(f"The chances of a new {odds.tile} are at least these.")
