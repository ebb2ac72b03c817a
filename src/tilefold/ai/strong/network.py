"""N-tuple networks: an afterstate is worth the sum of one looked-up weight per feature."""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.grid import Grid, grid_of
from tilefold.ai.common.native import inlined
from tilefold.ai.strong import network3
from tilefold.ai.strong.layouts import Layout
from tilefold.ai.strong.patterns import MIRRORS, Features, index_count, write_features


class Network(NamedTuple):
    """Packed weights ready for play, with scratch space for one thread."""

    weights: NDArray[np.int16]
    features: Features
    fours: tuple[None, ...]
    """One for each four features. Numba compiles for a tuple's length; unrolling saves a sixth."""
    grid: Grid
    step: float
    base: float
    indexes: NDArray[np.uint32]
    cautious: bool


def new_network(layout: Layout, weights: NDArray[np.int16]) -> Network:
    features, grid = layout.features, grid_of(layout.size)
    indexes = np.empty(index_count(features), np.uint32)
    fours = (None,) * (features.played // MIRRORS)
    return Network(
        weights, features, fours, grid, layout.step, layout.base, indexes, layout.cautious
    )


@inlined
def evaluate(network: Network, afterstate: Bits) -> float:
    """The points expected after `afterstate`: never 0, so that living always beats losing."""
    weights, count = network.weights, MIRRORS * len(network.fours)
    write_features(network.features, count, afterstate, network.indexes)
    units = 0
    for feature in range(count):
        units += weights[network.indexes[u64(feature)]]
    value = network.base + network.step * units
    if network.features.sum_stride:
        ceiling = weights[network3.half_sum(afterstate) - network3.SUMS]
        value = network.step * ceiling * network3.share(value)
    return max(value, 1.0)
