"""The choices that make one 2048 differ from another."""

from dataclasses import dataclass
from typing import Literal

from tilefold.core.board import Board
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.shapes import Shape, shape_named
from tilefold.core.tiles import is_tile

# (fewest cells, goal). Each goal is within reach on that many cells even when no 4 ever falls.
_AUTO_GOALS = ((15, 2048), (14, 1024), (12, 512), (9, 256), (8, 128), (7, 64), (6, 32), (4, 16))


@dataclass(frozen=True, init=False)
class Rules:
    """The board's size, the winning tile, and the chance that a new tile is a 4.

    >>> Rules()
    Rules(size='4x4', goal=2048, four_chance=0.1)
    >>> Rules("3x3").goal
    256
    """

    size: str
    goal: int | Literal["endless"]
    four_chance: float

    def __init__(
        self, size: str = "4x4", goal: int | str = "auto", four_chance: float = 0.1
    ) -> None:
        cell_count = shape_named(size).cell_count
        if goal == "auto":
            goal = next(tile for fewest, tile in _AUTO_GOALS if cell_count >= fewest)
        if goal != "endless" and not (is_tile(goal) and int(goal) >= 8):
            raise MalformedError(
                "The goal must be a power of two from 8 to 2^44, 'endless' or 'auto', "
                f"not {quoted(goal)}."
            )
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "goal", goal)
        object.__setattr__(self, "four_chance", check_four_chance(four_chance))

    @property
    def shape(self) -> Shape:
        return shape_named(self.size)


def is_won(rules: Rules, board: Board) -> bool:
    return rules.goal != "endless" and board.top_tile >= rules.goal


def check_four_chance(chance: object) -> float:
    if isinstance(chance, int | float) and not isinstance(chance, bool) and 0 <= chance <= 1:
        return float(chance)
    raise MalformedError(f"The chance of a 4 must be from 0 to 1, not {quoted(chance)}.")
