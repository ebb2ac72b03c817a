"""The choices that make one 2048 differ from another."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from tilefold.core.board import Board
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.shapes import KEPT_SHAPES, Shape, shape_named, with_blocks
from tilefold.core.tiles import is_tile

# (fewest cells, goal). Each goal is within reach on that many cells even when no 4 ever falls.
_GOALS = ((15, 2048), (14, 1024), (12, 512), (9, 256), (8, 128), (7, 64), (6, 32), (4, 16))
_LEAST_GOAL = 8
CLASSIC_CHOICES = {"blocks": (), "dealer": "random", "power_ups": False}


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """The board, the winning tile, how new tiles fall, and whether there are power-ups.

    >>> Rules()
    Rules(size='4x4', goal=2048, four_chance=0.1)
    >>> Rules("3x3", power_ups=True)
    Rules(size='3x3', goal=256, four_chance=0.1, power_ups=True)
    """

    size: str
    goal: int | Literal["endless"]
    four_chance: float
    blocks: tuple[int, ...]
    dealer: Literal["random", "tough"]
    power_ups: bool

    def __init__(
        self,
        size: str = "4x4",
        goal: int | str = "auto",
        four_chance: float = 0.1,
        blocks: Iterable[int] = (),
        dealer: str = "random",
        power_ups: bool = False,
    ) -> None:
        shape = with_blocks(shape_named(size), blocks)
        if dealer not in ("random", "tough"):
            raise MalformedError(f"The dealer must be 'random' or 'tough', not {quoted(dealer)}.")
        if not isinstance(power_ups, bool):
            raise MalformedError(f"power_ups must be true or false, not {quoted(power_ups)}.")
        if goal == "auto":
            goal = max(default_goal(shape) // (2 if dealer == "tough" else 1), _LEAST_GOAL)
        if goal != "endless" and not (is_tile(goal) and int(goal) >= _LEAST_GOAL):
            raise MalformedError(
                "The goal must be a power of two from 8 to 2^44, 'endless' or 'auto', "
                f"not {quoted(goal)}."
            )
        vars(self).update(
            size=size,
            goal=goal,
            four_chance=check_four_chance(four_chance),
            blocks=shape.blocks,
            dealer=dealer,
            power_ups=power_ups,
        )

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={it!r}' for name, it in rules_fields(self).items())})"

    @property
    def shape(self) -> Shape:
        return with_blocks(shape_named(self.size), self.blocks)


def rules_fields(rules: Rules) -> dict[str, Any]:
    """Rules as they are written down. Classic choices are left out, as older releases expect."""
    fields = vars(rules).items()
    return {name: value for name, value in fields if (name, value) not in CLASSIC_CHOICES.items()}


def is_variant(rules: Rules) -> bool:
    """Whether there are blocks, a tough dealer or power-ups."""
    return not CLASSIC_CHOICES.items() <= vars(rules).items()


@lru_cache(KEPT_SHAPES)
def default_goal(shape: Shape) -> int:
    """With the random dealer. It also sets what earns a power-up, so it can never change."""
    room: float = len(shape.open_cells)
    if shape.blocks:
        # A line that is cut in two costs more room than the block's own cell.
        cuts = _line_count(shape) - _line_count(shape_named(shape.size))
        room -= 1 + 3 * max(cuts, 0) / len(shape.moves)
    return next((tile for fewest, tile in _GOALS if room >= fewest), _LEAST_GOAL)


def _line_count(shape: Shape) -> int:
    return sum(map(len, shape.lines.values()))


def is_won(rules: Rules, board: Board) -> bool:
    return rules.goal != "endless" and board.top_tile >= rules.goal


def check_four_chance(chance: object) -> float:
    if isinstance(chance, int | float) and not isinstance(chance, bool) and 0 <= chance <= 1:
        return float(chance)
    raise MalformedError(f"The chance of a 4 must be from 0 to 1, not {quoted(chance)}.")
