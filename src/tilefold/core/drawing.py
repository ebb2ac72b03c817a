"""A board as lines of text, for a terminal."""

from tilefold.core.board import Board


def draw(board: Board) -> str:
    """Centring the rows offsets a hexagon's by half a cell."""
    width = len(str(board.top_tile)) // 2 * 2 + 2
    marks = [row.split(",") for row in str(board).split("/")]
    rows = ["".join(("." if mark == "0" else mark).rjust(width) for mark in row) for row in marks]
    return "\n".join(row.center(max(map(len, rows))).rstrip() for row in rows)
