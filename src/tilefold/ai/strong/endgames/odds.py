"""Which endgame a board is in, if any, and the chance that each move gives."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from numpy import uint64 as u64

from tilefold.ai.common import bitboard
from tilefold.ai.common.lines import exponents_of
from tilefold.ai.strong.endgames import tables
from tilefold.ai.strong.endgames.fixed import fixed_chances
from tilefold.ai.strong.endgames.goal import WALL
from tilefold.ai.strong.network import Network
from tilefold.core.board import Board

LARGE = 64
CRAMPED = 9
"""With this many large tiles no gap is left to downgrade by, so the network cannot be used."""
TRUSTED = {7: 0.985, 8: 0.15, 9: 0.3}
"""For each anchor: below this chance in its table, the search does better. The easiest table is
left as soon as it expects an awkward finish, since it cannot tell one wall from another."""
TRUSTED_EARLY = 0.9
"""And below this, before the anchor is made. With so much room the search can still tidy up."""
HOPELESS = 0.02
"""Below this, moving the large tiles is the better try."""
LOOK_PAST = 2


class Odds(NamedTuple):
    tile: int
    chances: dict[str, float]
    """Of making `tile`, for the moves that were solved."""
    exact: bool
    """True: with the best play that keeps the larger tiles in place. False: at least this."""


def _masked(exponents: list[int], anchor: int) -> bitboard.Bits:
    return bitboard.pack([WALL if tile > anchor else tile for tile in exponents], 4)


def _from_table(board: Board, table: tables.Table, anchor: int) -> Odds | None:
    goal = tables.GOALS[anchor]
    packed = _masked(exponents_of(board), anchor)
    chances = {}
    for move, afterstate, gain in zip(bitboard.MOVES, *bitboard.slides(packed, 4), strict=True):
        if afterstate != packed and (
            chance := tables.look_up(table, goal, u64(afterstate), gain, LOOK_PAST)
        ):
            chances[move] = chance
    least = max(TRUSTED[anchor], 0 if 1 << anchor in board.cells else TRUSTED_EARLY)
    trusted = max(chances.values(), default=0) >= least
    return Odds(goal.tile, chances, exact=False) if trusted else None


def _from_solving(board: Board, four_chance: float, network: Network, anchor: int) -> Odds | None:
    packed = _masked(exponents_of(board), anchor)
    chances, exact = fixed_chances(packed, anchor, four_chance, network)
    hopeful = max(chances.values(), default=0) > HOPELESS
    return Odds(2 << anchor, chances, exact) if hopeful else None


def _can_anchor(board: Board, anchor: int) -> bool:
    """Points tell the solver that the anchor has merged, so the others must not score as many."""
    small = sum(tile for tile in board.cells if tile <= 1 << anchor)
    others = small - (1 << anchor) * (1 << anchor in board.cells)
    return anchor < WALL - 1 and others + 4 * LOOK_PAST < 2 << anchor


def _merge_in_sight(board: Board, tile: int, moves: int) -> bool:
    """Whether two such tiles merge within so many slides, new tiles aside."""
    slides = (board.slide(move) for move in board.legal_moves)
    return any(
        slide.gained >= 2 * tile or (moves > 1 and _merge_in_sight(slide.board, tile, moves - 1))
        for slide in slides
    )


def _table_anchor(board: Board, large: list[int]) -> int | None:
    """The anchor of the table whose walls the five largest tiles can be."""
    if len(large) < tables.WALLS:
        return None
    walls, beyond = large[: tables.WALLS], large[tables.WALLS :]
    # A table takes over as soon as its walls stand, and so also steers towards its anchor.
    anchor = max([min(walls[-1] - 1, tables.LARGEST_FROM_NOTHING), *beyond])
    if anchor not in tables.GOALS or anchor == walls[-1] or not _can_anchor(board, anchor):
        return None
    # Equal tiles that are stuck apart are walls like any others.
    twins = (tile for tile, following in pairwise(walls) if tile == following)
    return None if any(_merge_in_sight(board, 1 << tile, 2) for tile in twins) else anchor


def odds_on(
    board: Board,
    four_chance: float,
    network: Network,
    load_tables: Callable[[], Mapping[int, tables.Table]],
) -> Odds | None:
    """None for a 4x4 board that is better left to the search."""
    large = [tile.bit_length() - 1 for tile in sorted(board.cells, reverse=True) if tile >= LARGE]
    anchor = _table_anchor(board, large) if four_chance == tables.FOUR_CHANCE else None
    table = anchor and load_tables().get(anchor)
    if anchor and table and (odds := _from_table(board, table, anchor)):
        return odds
    # Fixed walls cannot merge, so the first tile with a twin is the last that can be the anchor.
    different = large[: next((at for at in range(1, len(large)) if large[at] == large[at - 1]), 16)]
    cramped = len(large) >= CRAMPED and len(different) >= CRAMPED - 1
    if cramped and _can_anchor(board, different[-1]):
        return _from_solving(board, four_chance, network, different[-1])
    return None
