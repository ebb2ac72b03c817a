"""Plain facts about a board, which reasons are made of. web/coach/facts.js mirrors this file."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from tilefold.core.board import Board, neighbours
from tilefold.core.dealer import worst_cells
from tilefold.core.rules import Rules
from tilefold.core.shapes import KEPT_SHAPES, SHAPES, Line, Shape

LARGE_TILE = 32
"""Until there is one of these, it hardly matters where the top tile lies."""
HORIZONS = (1, 3)
"""The numbers of moves over which the risk of being stuck is worked out."""
CLEAR_RISK = 0.05


@lru_cache(KEPT_SHAPES)
def _neighbours(shape: Shape) -> list[tuple[int, int]]:
    return [(a, b) for pairs in neighbours(shape).values() for a, b in pairs if a < b]


@cache
def _corners(size: str) -> list[int]:
    """Blocks make no new corners or edges, so these go by the size alone."""
    counts = Counter(cell for pair in _neighbours(SHAPES[size]) for cell in pair)
    return [cell for cell, count in counts.items() if count == min(counts.values())]


@cache
def _edges(size: str) -> dict[str, Line]:
    shape = SHAPES[size]
    if "up" not in shape.lines or min(len(shape.row_lengths), shape.row_lengths[0]) < 3:
        return {}
    rows, columns = shape.lines["left"], shape.lines["up"]
    return {"top": rows[0], "bottom": rows[-1], "left": columns[0], "right": columns[-1]}


def cornered(board: Board) -> bool:
    """Whether a top tile is in a corner."""
    top = board.top_tile
    return any(board.cells[cell] == top for cell in _corners(board.shape.size))


def is_locked(board: Board, side: str) -> bool:
    """Whether that edge is full and has no pair, so that no move along it can slide it."""
    tiles = (board.cells[cell] for cell in _edges(board.shape.size)[side])
    return all(a and b and a != b for a, b in pairwise(tiles))


def locked_side(board: Board) -> str | None:
    """The edge that the player builds on, if it is locked: the heaviest that ends in a top tile."""
    top, heaviest, locked = board.top_tile, 0, None
    for side, line in _edges(board.shape.size).items():
        tiles = [board.cells[cell] for cell in line]
        if top >= LARGE_TILE and top in (tiles[0], tiles[-1]) and sum(tiles) > heaviest:
            heaviest = sum(tiles)
            locked = side if is_locked(board, side) else None
    return locked


def side_name(side: str) -> str:
    return f"{side} {'row' if side in ('top', 'bottom') else 'column'}"


def made(board: Board, move: str) -> int:
    """The largest tile that the move makes, or 0."""
    slide = board.slide(move)
    return max((slide.board.cells[cell] for cell in slide.merged), default=0)


def lined_up(board: Board) -> int:
    """The largest tile that a move could make, as the board stands."""
    return max(made(board, move) for move in board.shape.moves)


def worth_merging(board: Board) -> int:
    """The least merge that is worth a mention."""
    return max(16, board.top_tile // 16)


def roughness(board: Board) -> int:
    """How many doublings apart neighbouring tiles are, in all."""
    pairs = ((board.cells[a], board.cells[b]) for a, b in _neighbours(board.shape))
    return sum(abs(a.bit_length() - b.bit_length()) for a, b in pairs if a and b)


def _next_boards(slid: Board, rules: Rules) -> Iterator[tuple[Board, float]]:
    for tile, chance in ((2, 1 - rules.four_chance), (4, rules.four_chance)):
        cells = worst_cells(slid, tile) if rules.dealer == "tough" else slid.empty_cells
        for cell in cells if chance else ():
            yield slid.place(cell, tile), chance / len(cells)


def _slid_boards(board: Board) -> Iterator[Board]:
    return (slide.board for slide in map(board.slide, board.shape.moves) if slide.paths)


def stuck_risk(slid: Board, moves: int, rules: Rules) -> float:
    """The exact chance of being stuck within so many moves, counting the one that left this board,
    for a player who plays only to survive.
    """
    # Each move adds one tile, so a roomier board cannot fill in time.
    if len(slid.empty_cells) > moves:
        return 0.0
    risk = 0.0
    for board, chance in _next_boards(slid, rules):
        least = 1.0
        for reply in _slid_boards(board):
            if not (least := min(least, stuck_risk(reply, moves - 1, rules))):
                break
        risk += chance * least
    return risk


def corner_risk(slid: Board, rules: Rules) -> float:
    """The exact chance that, after the new tile, every move takes the top tile from its corner."""
    risk = 0.0
    for board, chance in _next_boards(slid, rules):
        if not any(map(cornered, _slid_boards(board))) and board.legal_moves:
            risk += chance
    return risk
