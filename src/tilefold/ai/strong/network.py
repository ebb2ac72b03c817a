"""N-tuple networks: an afterstate is worth the sum of one looked-up weight per feature."""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.native import inlined
from tilefold.ai.strong import network3
from tilefold.ai.strong.patterns import (
    VIEWS,
    Features,
    Patterns,
    features_of,
    index_count,
    table_starts,
    write_features,
)


class Layout(NamedTuple):
    """What differs between the networks."""

    size: str
    side: int
    patterns: Patterns
    step: float
    """The points in one unit of a packed weight. On 4x4, 32 would cost 4% of the greedy score."""
    most_packed: int
    top_exponent: int
    """The largest tile that the network may be shown."""
    budget: int
    """The empty cells that a search may try at the defaults."""
    margin: float
    """How far behind the best, as a share, a reply may be and still be followed."""
    cautious: bool
    """Whether the search shuns risk: see `network_search.expect`."""

    @property
    def features(self) -> Features:
        return features_of(self.side, self.patterns)

    @property
    def weight_count(self) -> int:
        ceilings = network3.SUMS if self.side == 3 else 0
        return table_starts(self.side, self.patterns)[-1] + ceilings


LAYOUTS = {
    "3x3": Layout(
        size="3x3",
        side=3,
        patterns=((0, 1, 2, 3, 4, 5, 6), (0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 6), (0, 1, 2)),
        step=network3.STEP,
        most_packed=25_000_000,
        top_exponent=network3.TOP_EXPONENT,
        budget=1000,
        margin=0.1,
        cautious=False,
    ),
    "4x4": Layout(
        size="4x4",
        side=4,
        patterns=(
            *((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10)),
            *((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (4, 5, 8, 9)),
        ),
        step=4.0,
        most_packed=12_000_000,
        top_exponent=14,
        budget=1500,
        margin=0.01,
        cautious=True,
    ),
}
"""With the patterns of a version 1 file, which names none. A new network gets them by default."""


class Network(NamedTuple):
    """Packed weights ready for play, with scratch space for one thread."""

    weights: NDArray[np.int16]
    features: Features
    tables: tuple[None, ...]
    """One for each. Numba compiles for a tuple's length, and unrolled loops save a sixth."""
    side: int
    step: float
    indexes: NDArray[np.uint32]
    cautious: bool


def new_network(layout: Layout, weights: NDArray[np.int16]) -> Network:
    features = layout.features
    indexes = np.empty(index_count(features), np.uint32)
    tables = (None,) * (features.played // VIEWS)
    return Network(weights, features, tables, layout.side, layout.step, indexes, layout.cautious)


@inlined
def evaluate(network: Network, afterstate: Bits) -> float:
    """The points expected after `afterstate`: never 0, so that living always beats losing."""
    weights, count = network.weights, VIEWS * len(network.tables)
    write_features(network.features, count, afterstate, network.indexes)
    units = 0
    for feature in range(count):
        units += weights[network.indexes[u64(feature)]]
    value = network.step * units
    if network.side == 3:
        ceiling = weights[network3.half_sum(afterstate) - network3.SUMS]
        value = network.step * ceiling * network3.share(value)
    return max(value, 1.0)
