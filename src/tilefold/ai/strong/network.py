"""N-tuple networks: an afterstate is worth the sum of one looked-up weight per feature."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.native import inlined
from tilefold.ai.strong import network3, network4

PLAY_FEATURES = 32


class Layout(NamedTuple):
    """What differs between the networks."""

    size: str
    side: int
    patterns: tuple[tuple[int, ...], ...]
    learning_weights: int
    play_weights: int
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


LAYOUTS = {
    "3x3": Layout(
        size="3x3",
        side=3,
        patterns=network3.PATTERNS,
        learning_weights=network3.WEIGHTS,
        play_weights=network3.WEIGHTS,
        step=network3.STEP,
        most_packed=network3.WEIGHTS,
        top_exponent=network3.TOP_EXPONENT,
        budget=1000,
        margin=0.1,
        cautious=False,
    ),
    "4x4": Layout(
        size="4x4",
        side=4,
        patterns=network4.CELLS,
        learning_weights=network4.ALL_WEIGHTS,
        play_weights=network4.FINE_WEIGHTS,
        step=4.0,
        most_packed=12_000_000,
        top_exponent=14,
        budget=1500,
        margin=0.01,
        cautious=True,
    ),
}


class Network(NamedTuple):
    """Packed weights ready for play, with scratch space for one thread."""

    weights: NDArray[np.int16]
    side: int
    step: float
    indexes: NDArray[np.uint32]
    cautious: bool = False


def new_network(layout: Layout, weights: NDArray[np.int16]) -> Network:
    indexes = np.empty(PLAY_FEATURES, np.uint32)
    return Network(weights, layout.side, layout.step, indexes, layout.cautious)


@inlined
def evaluate(network: Network, afterstate: Bits) -> float:
    """The points expected after `afterstate`: never 0, so that living always beats losing."""
    if network.side == 4:
        network4.write_features(afterstate, network.indexes, False)
    else:
        network3.write_features(afterstate, network.indexes)
    units = 0
    for feature in range(PLAY_FEATURES):
        units += network.weights[network.indexes[feature]]
    value = network.step * units
    if network.side == 3:
        ceiling = network.weights[network3.CEILINGS + network3.half_sum(afterstate)]
        value = network.step * ceiling * network3.share(value)
    return max(value, 1.0)
