"""What ends an endgame: the smallest of the large tiles merges, which makes room again."""

from typing import NamedTuple

from numpy import uint64 as u64

from tilefold.ai.common.bitboard import TOP_EXPONENT, Bits, canonical
from tilefold.ai.common.native import inlined

WALL = TOP_EXPONENT
"""Stands for any tile too large to merge before the goal. Two of them do not merge."""
EDGE = u64(0xFFFF << 48)
"""The cells of a canonical board that four walls fill when they are lined up."""


class Goal(NamedTuple):
    tile: int
    """The tile to make."""
    untidy_cost: float = 0.0
    """What success loses if no edge is then full of walls. The network seldom gets them back."""
    awkward_cost: float = 0.0
    """What it loses unless the next row then starts with the fifth wall and the new tile."""
    fixed: Bits = u64(0)
    """The bits of the cells whose tiles must stay as they are until then."""


@inlined
def worth(goal: Goal, afterstate: Bits) -> float:
    """What a move that makes the goal's tile counts for."""
    board = canonical(afterstate)
    if board & EDGE != EDGE:
        return 1.0 - goal.untidy_cost
    first, second = board >> u64(44) & u64(15), board >> u64(40) & u64(15)
    in_order = first == u64(WALL) and u64(1) << second == u64(goal.tile)
    return 1.0 if in_order else 1.0 - goal.awkward_cost
