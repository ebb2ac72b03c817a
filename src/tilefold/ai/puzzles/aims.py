"""What a puzzle asks for. The corner is always the bottom left one, and the row the bottom one."""

from dataclasses import dataclass
from typing import Any

from tilefold.core.board import Board
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.tiles import is_tile

KINDS = ("make", "build", "corner", "lock", "room", "survive", "hold")
CORNER = 12
MOST_MOVES = 8
LARGEST_TILE = 8192


@dataclass(frozen=True)
class Aim:
    """docs/learn.md says what each kind means."""

    kind: str
    moves: int
    target: int = 0
    """The tile for `make` and `build`, and the number of free cells for `room`."""

    @property
    def lasts(self) -> bool:
        """Whether it is to last that many moves, and not to get somewhere within them."""
        return self.kind in ("survive", "hold")

    @property
    def keeps_corner(self) -> bool:
        return self.kind in ("build", "hold")

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}


def read_aim(written: object, board: Board) -> Aim:
    """Refuses an aim that makes no sense on that board."""
    if board.shape.size != "4x4" or board.top_tile > LARGEST_TILE:
        raise MalformedError(f"The board must be 4x4, with tiles up to {LARGEST_TILE}.")
    if not isinstance(written, dict) or written.get("kind") not in KINDS:
        raise MalformedError(f"An aim's kind is one of {', '.join(KINDS)}: {quoted(written)}.")
    aim = Aim(written["kind"], written.get("moves", 0), written.get("target", 0))
    if type(aim.moves) is not int or not 1 <= aim.moves <= MOST_MOVES:
        raise MalformedError(f"An aim has 1 to {MOST_MOVES} moves, not {quoted(aim.moves)}.")
    if aim.kind in ("make", "build"):
        fits = is_tile(aim.target) and aim.target <= LARGEST_TILE and aim.target not in board.cells
        wanted = "a tile that is not on the board"
    elif aim.kind == "room":
        fits = type(aim.target) is int and len(board.empty_cells) < aim.target < len(board.cells)
        wanted = "more free cells than there are"
    else:
        fits, wanted = type(aim.target) is int and not aim.target, "left out"
    if not fits:
        raise MalformedError(f"This aim's target must be {wanted}, not {quoted(aim.target)}.")
    if aim.keeps_corner and board.cells[CORNER] != board.top_tile:
        raise MalformedError("This aim needs the top tile in the bottom left corner.")
    return aim
