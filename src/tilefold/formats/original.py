"""The saved game of Gabriele Cirulli's 2048: a position and a score, with no moves."""

import json
import re
from contextlib import suppress
from typing import Any

from tilefold.core.board import Board
from tilefold.core.errors import MalformedError
from tilefold.core.record import Record, is_count, parse_number
from tilefold.core.rules import Rules
from tilefold.core.tiles import is_tile

_SAVE_START = re.compile(r'\{(?:\s|\\[nrt]?){0,99}"grid\\*"')
# The score comes after the grid, and only flags come after the score.
_SAVE_END = re.compile(r'"score\\*"[^{}]{0,200}\}')


def recognises(text: str) -> bool:
    is_json = text.startswith("{") and ('"grid"' in text or '"gameState"' in text)
    return is_json or bool(_SAVE_START.search(text))


def read(text: str) -> Record:
    try:
        state = _state(text)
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


def _state(text: str) -> Any:
    with suppress(json.JSONDecodeError):
        state = json.loads(text, parse_float=parse_number)
        if isinstance(state, dict) and "grid" in state:
            return state
        # A dump of the whole of localStorage holds the save as a string.
        if isinstance(state, dict) and "gameState" in state:
            return json.loads(state["gameState"])
    return json.loads(_unquoted(text), parse_float=parse_number)


def _unquoted(text: str) -> str:
    """The save alone, where a console or a script has it as a string."""
    start = _SAVE_START.search(text)
    if not start:
        return text
    end = _SAVE_END.search(text, start.start())
    # A save has no backslash of its own.
    return re.sub(r"\\[nrt]?", "", text[start.start() : end.end()]) if end else ""
