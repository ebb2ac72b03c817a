"""Which endgame a board is in, if any, and the chance that each move gives."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from numpy import uint64 as u64

from tilefold.ai import bitboard
from tilefold.ai.endgames import tables
from tilefold.ai.endgames.fixed import fixed_chances
from tilefold.ai.endgames.goal import WALL
from tilefold.ai.network import Network
from tilefold.ai.search import exponents_of
from tilefold.core.board import Board

LARGE = 64
CRAMPED = 9
"""With this many large tiles no gap is left to downgrade by, and the network is lost."""
TRUSTED = {8: 0.5, 9: 0.3}
"""For each anchor: a lower chance in its table more likely means a gap than a bad board."""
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
    goal = tables.table_goal(anchor)
    packed = _masked(exponents_of(board), anchor)
    chances = {}
    for move, afterstate, gain in zip(bitboard.MOVES, *bitboard.slides(packed, 4), strict=True):
        if afterstate != packed and (
            chance := tables.look_up(table, goal, u64(afterstate), gain, LOOK_PAST)
        ):
            chances[move] = chance
    trusted = max(chances.values(), default=0) >= TRUSTED[anchor]
    return Odds(goal.tile, chances, exact=False) if trusted else None


def _from_solving(board: Board, four_chance: float, network: Network, anchor: int) -> Odds | None:
    packed = _masked(exponents_of(board), anchor)
    chances, exact = fixed_chances(packed, anchor, four_chance, network)
    hopeful = max(chances.values(), default=0) > HOPELESS
    return Odds(2 << anchor, chances, exact) if hopeful else None


def _can_anchor(board: Board, anchor: int) -> bool:
    """Points tell the solver that the anchor has merged, so the others must not score as many."""
    small = sum(tile for tile in board.cells if tile <= 1 << anchor)
    return anchor < WALL - 1 and small + 4 * LOOK_PAST < 3 << anchor


def odds_on(
    board: Board,
    four_chance: float,
    network: Network,
    load_tables: Callable[[], Mapping[int, tables.Table]],
) -> Odds | None:
    """None for a 4x4 board that is better left to the search."""
    large = [tile.bit_length() - 1 for tile in sorted(board.cells, reverse=True) if tile >= LARGE]
    # Walls cannot merge, so the first tile with a twin is the last that can be the anchor.
    different = large[: next((at for at in range(1, len(large)) if large[at] == large[at - 1]), 16)]
    if len(different) < tables.LARGE_TILES:
        return None
    anchor = different[tables.LARGE_TILES - 1]
    has_table = anchor in TRUSTED and four_chance == tables.FOUR_CHANCE
    if has_table and _can_anchor(board, anchor):
        odds = _from_table(board, load_tables()[anchor], anchor)
        if odds:
            return odds
    cramped = len(large) >= CRAMPED and len(different) >= CRAMPED - 1
    if cramped and _can_anchor(board, different[-1]):
        return _from_solving(board, four_chance, network, different[-1])
    return None
