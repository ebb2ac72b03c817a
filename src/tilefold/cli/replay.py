"""tilefold replay"""

import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from tilefold.cli.options import AsJson
from tilefold.core.board import Board
from tilefold.core.game import Game
from tilefold.formats.files import load

GameFile = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="A Tilefold record, 2048verse replay, andstatus game or the original's save; "
        "- for standard input.",
    ),
]


def read_game(file: str) -> Game:
    return load(sys.stdin.buffer if file == "-" else file)


def replay(file: GameFile, as_json: AsJson = False) -> None:
    """Check a game against the rules, and show how it ended."""
    game = read_game(file)
    if as_json:
        report = {
            "score": game.score,
            "moves": game.moves_played,
            "board": str(game.board),
            "rules": asdict(game.rules),
            "won": game.won,
            "over": game.over,
            "undos": game.record.undos,
            "assisted": game.assisted,
        }
        print(json.dumps(report))
        return
    state = "game over" if game.over else "still in play"
    print(f"{game.rules.size}, {game.moves_played:,} moves, score {game.score:,}, {state}")
    print(draw(game.board))


def draw(board: Board) -> str:
    """Centring the rows offsets a hexagon's by half a cell."""
    width = len(str(board.top_tile)) // 2 * 2 + 2
    rows = ["".join(f"{value or '.':>{width}}" for value in row) for row in board.rows]
    return "\n".join(row.center(max(map(len, rows))).rstrip() for row in rows)
