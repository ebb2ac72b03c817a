"""GNOME 2048's `saved` file: a line with the count of rows and of columns, the rows, the score."""

import re

from tilefold.core.board import Board
from tilefold.core.errors import MalformedError
from tilefold.core.record import Record, is_count
from tilefold.core.rules import Rules
from tilefold.core.shapes import SHAPES

_START = re.compile(r"[1-9] +[1-9][ \t]*[\r\n][0-9\s]*")


def recognises(text: str) -> bool:
    """Some boards start in the same way, so they have to be ruled out first."""
    return bool(_START.fullmatch(text))


def read(text: str) -> Record:
    sides, *rows = (line.split() for line in text.splitlines() if line.strip())
    size = "x".join(sides)
    if size not in SHAPES:
        raise MalformedError(
            f"GNOME 2048's save has a board of {size}, and Tilefold's are 2x2 to 8x8.", "foreign"
        )
    if len(rows) <= int(sides[0]):
        raise MalformedError("GNOME 2048's save is cut short.", "cut")
    score = rows.pop()
    board = Board.parse("/".join(map(",".join, rows)))
    if board.shape.size != size or len(score) > 1 or not is_count(int(score[0])):
        raise MalformedError(f"GNOME 2048's save does not hold a board of {size} and a score.")
    return Record(Rules(size), board, start_score=int(score[0]))
