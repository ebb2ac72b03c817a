"""Not gambling the game before it is won."""

from tilefold.core.board import Board, Slide

_UNTIL = 2048
# The 4x4 network undervalues safe but untidy boards, and so accepts risks that the search, which
# recovers from such boards, need not take.
_PENALTY = 3


def with_caution(values: dict[str, float], board: Board, four_chance: float) -> dict[str, float]:
    """Mark down the moves that the very next tile could end."""
    if board.shape.size != "4x4" or board.top_tile >= _UNTIL or board.cells.count(0) > 1:
        return values
    return {
        move: _marked_down(value, board.slide(move), four_chance) for move, value in values.items()
    }


def _marked_down(value: float, slide: Slide, four_chance: float) -> float:
    """The move's own merges are safe whatever falls."""
    return slide.gained + (value - slide.gained) * (1 - _risk(slide.board, four_chance)) ** _PENALTY


def _risk(slid: Board, four_chance: float) -> float:
    cell, *others = slid.empty_cells
    tiles = () if others else ((2, 1 - four_chance), (4, four_chance))
    return sum(chance for tile, chance in tiles if not slid.place(cell, tile).legal_moves)
