"""The boards that can have a network, and what differs between their networks."""

from contextlib import suppress
from typing import Any, NamedTuple

from tilefold.ai.strong import hashed, network3
from tilefold.ai.strong.doubt import DoubtBudget
from tilefold.ai.strong.hashed import HashedPattern, hashed_features, hashed_patterns
from tilefold.ai.strong.patterns import MIRRORS, Features, features_of, table_starts
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.shapes import SHAPES

MOST_PATTERNS = 32
MOST_WEIGHTS = 1 << 29
_SIDES = {"3x3": 3, "4x4": 4}


class Layout(NamedTuple):
    size: str
    """With no more rows than columns. A taller board is played as its transpose."""
    patterns: tuple[Any, ...]
    """`Patterns` on a square, or else `HashedPatterns`."""
    step: float
    """The points in one unit of a packed weight. On 4x4, 32 would cost 4% of the greedy score."""
    most_packed: int
    top_exponent: int
    """The largest tile that the network may be shown."""
    budget: int
    """The empty cells that a search tries between looks at the clock."""
    doubt_budget: DoubtBudget
    margin: float
    """How far behind the best, as a share, a reply may be and still be followed."""
    cautious: bool
    """Whether the search shuns risk: see `network_search.expect`."""
    base: float = 0.0
    """The points that the weights are added to."""

    @property
    def side(self) -> int | None:
        """None unless the board is square."""
        return _SIDES.get(self.size)

    @property
    def features(self) -> Features:
        if self.side:
            return features_of(self.side, self.patterns)
        return hashed_features(self.size, self.patterns)

    @property
    def weight_count(self) -> int:
        if not self.side:
            return hashed.SLOTS
        ceilings = network3.SUMS if self.side == 3 else 0
        return table_starts(self.side, self.patterns)[-1] + ceilings

    @property
    def about(self) -> dict[str, object]:
        """For a file's header."""
        if self.side:
            return {"patterns": self.patterns}
        return {"patterns": [pattern._asdict() for pattern in self.patterns], "base": self.base}

    def as_in(self, header: dict[str, Any]) -> "Layout":
        """The reverse of `about`."""
        if self.side:
            return self._replace(patterns=tuple(map(tuple, header["patterns"])))._checked()
        patterns = (
            HashedPattern(**it | {"cells": tuple(it["cells"])}) for it in header["patterns"]
        )
        return self._replace(patterns=tuple(patterns), base=float(header["base"]))._checked()

    def with_patterns(self, text: str) -> "Layout":
        """As typed after `--patterns`."""
        with suppress(ValueError):
            cells = tuple(tuple(map(int, part.split(","))) for part in text.split("/"))
            patterns = cells if self.side else hashed_patterns(self.size, cells)
            return self._replace(patterns=patterns)._checked()
        raise MalformedError(
            f"Patterns are up to {MOST_PATTERNS} lists of different cells from 0 to "
            f"{SHAPES[self.size].cell_count - 1}, as in 0,1,2/0,1,3,4, with at most "
            f"{MOST_WEIGHTS:,} weights; not {quoted(text)}."
        )

    def _checked(self) -> "Layout":
        lists = self.patterns if self.side else [pattern.cells for pattern in self.patterns]
        board = range(SHAPES[self.size].cell_count)
        if not (
            0 < len(lists) <= MOST_PATTERNS + (0 if self.side else hashed.FIXED_PATTERNS)
            and all(type(cell) is int and cell in board for cells in lists for cell in cells)
            and all(0 < len(cells) == len(set(cells)) for cells in lists)
            and self.weight_count <= MOST_WEIGHTS
            and self.features.played % MIRRORS == 0
            and abs(self.base) < 2**24
        ):
            raise ValueError("No network can have these patterns.")
        return self


def _hashed_layout(size: str) -> Layout:
    cells = SHAPES[size].cell_count
    # Each further cell about doubles the score.
    scale = 2.0 ** (cells - 12)
    return Layout(
        size=size,
        patterns=hashed_patterns(size),
        step=8 * scale,
        most_packed=20_000_000,
        top_exponent=min(cells + 1, 14),
        budget=4000,
        doubt_budget=DoubtBudget(for_a_point=9 / scale),
        margin=0.05,
        cautious=False,
        base=hashed.OPTIMISM * scale,
    )


LAYOUTS = {
    "3x3": Layout(
        size="3x3",
        patterns=((0, 1, 2, 3, 4, 5, 6), (0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 6), (0, 1, 2)),
        step=network3.STEP,
        most_packed=25_000_000,
        top_exponent=network3.TOP_EXPONENT,
        budget=1000,
        doubt_budget=DoubtBudget(for_a_point=30),
        margin=0.1,
        cautious=False,
    ),
    "4x4": Layout(
        size="4x4",
        patterns=(
            *((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10)),
            *((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (4, 5, 8, 9)),
        ),
        step=4.0,
        most_packed=12_000_000,
        top_exponent=14,
        budget=1500,
        doubt_budget=DoubtBudget(for_everything=300_000),
        margin=0.01,
        cautious=True,
    ),
    **{size: _hashed_layout(size) for size in ("3x4", "2x5", "2x6", "2x7", "3x5")},
}
"""With a new network's patterns, which are also those of a version 1 file, as it names none."""


def layout_for(size: str) -> Layout | None:
    """In either orientation."""
    return LAYOUTS.get("x".join(sorted(size.split("x"))))
