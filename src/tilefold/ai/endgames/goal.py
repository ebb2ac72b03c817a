"""What ends an endgame: the smallest of the large tiles merges, which makes room again."""

from typing import NamedTuple

from numpy import uint64 as u64

from tilefold.ai.bitboard import TOP_EXPONENT, Bits, canonical
from tilefold.ai.native import inlined

WALL = TOP_EXPONENT
"""Stands for any tile too large to merge before the goal. Two of them do not merge."""


class Goal(NamedTuple):
    tile: int
    """The tile to make."""
    untidy_cost: float = 0.0
    """What success loses if no edge is then full of walls, which is how the network plays best."""
    fixed: Bits = u64(0)
    """The bits of the cells whose tiles must stay as they are until then."""


@inlined
def worth(goal: Goal, afterstate: Bits) -> float:
    """What a move that makes the goal's tile counts for."""
    return 1.0 if canonical(afterstate) >> u64(48) == u64(0xFFFF) else 1.0 - goal.untidy_cost
