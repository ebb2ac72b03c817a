"""The saved game of Gabriele Cirulli's 2048: a position and a score, with no moves."""

import json

from tilefold.core.board import Board
from tilefold.core.errors import MalformedError
from tilefold.core.record import Record, is_count, parse_number
from tilefold.core.rules import Rules
from tilefold.core.tiles import is_tile


def recognises(text: str) -> bool:
    return '"grid"' in text or '"gameState"' in text


def read(text: str) -> Record:
    try:
        state = json.loads(text, parse_float=parse_number)
        # A dump of the whole of localStorage holds the save as a string.
        if "gameState" in state:
            state = json.loads(state["gameState"])
        size, columns, score = state["grid"]["size"], state["grid"]["cells"], state["score"]
        tiles = [tile for row in zip(*columns, strict=True) for tile in row]
        whole = len(columns) == size and len(tiles) == size * size
        whole = whole and is_count(score) and all(t is None or is_tile(t["value"]) for t in tiles)
    except json.JSONDecodeError:
        raise MalformedError("The original 2048's save is cut short.", "cut") from None
    except (LookupError, TypeError, ValueError, RecursionError):
        whole = False
    if not whole:
        raise MalformedError("The original 2048's save has a damaged grid or score.")
    rules = Rules(f"{size}x{size}")
    board = Board(rules.shape, tuple(tile["value"] if tile else 0 for tile in tiles))
    return Record(rules, board, start_score=score)
