"""What every learner's inner loop uses: its random tiles, and temporal coherence learning."""

from typing import Any, NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits, count_cells, empty_cells, first_cell
from tilefold.ai.common.native import inlined

Floats = NDArray[np.float32]

LONGEST_GAME = 1 << 16
SHORTEST_RESTART = 40
"""A lost game shorter than this is not restarted from its middle: a new game begins."""
ERROR_DECAY = 0.999
"""Old errors fade, so that a weight can move again when the play around it changes."""
LOOKAHEAD = 4
"""How many turns ahead the backward pass asks for its weights."""
ONE_IN_TEN = (1 << 32) // 10


class Learner(NamedTuple):
    """One thread's state between calls, and its scratch space."""

    random: NDArray[np.uint64]
    restart: NDArray[np.uint64]
    """The afterstate that the next game starts from, or 0 for a new game."""
    downgrading: bool
    afterstates: NDArray[np.uint64]
    views: NDArray[np.uint64]
    """The afterstates as the network saw them; `gains` are as it saw them too."""
    gains: Floats
    indexes: NDArray[np.uint32]


def new_learner(seed: np.random.SeedSequence, features: int, downgrading: bool = False) -> Learner:
    return Learner(
        random=seed.generate_state(1, np.uint64).astype(np.uint64),
        restart=np.zeros(1, np.uint64),
        downgrading=downgrading,
        afterstates=np.zeros(LONGEST_GAME, np.uint64),
        views=np.zeros(LONGEST_GAME, np.uint64),
        gains=np.zeros(LONGEST_GAME, np.float32),
        indexes=np.zeros((LOOKAHEAD, features), np.uint32),
    )


@inlined
def draw(random: NDArray[np.uint64]) -> Bits:
    """SplitMix64: training's own stream, which has nothing to do with any game's seed."""
    random[0] += u64(0x9E3779B97F4A7C15)
    bits = random[0]
    bits = (bits ^ bits >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> u64(27)) * u64(0x94D049BB133111EB)
    return bits ^ bits >> u64(31)


@inlined
def uniform(random: NDArray[np.uint64]) -> float:
    """From 0 up to 1."""
    return float(np.int64(draw(random) >> u64(11)) / 2.0**53)


@inlined
def add_tile(board: Bits, side: int, random: NDArray[np.uint64]) -> Bits:
    return add_tile_among(board, empty_cells(board, side), random)


@inlined
def add_tile_among(board: Bits, cells: Bits, random: NDArray[np.uint64]) -> Bits:
    bits = draw(random)
    for _ in range((bits >> u64(32)) * count_cells(cells) >> u64(32)):
        cells &= cells - u64(1)
    return board | first_cell(cells) << u64(bits & u64(0xFFFFFFFF) < u64(ONE_IN_TEN))


@inlined
def total(weights: Floats, indexes: NDArray[np.uint32], count: int) -> Any:
    # Four sums, so that each addition need not wait for the one before.
    a = b = c = d = f32(0)
    for group in range(count // 4):
        a += weights[indexes[u64(4 * group)]]
        b += weights[indexes[u64(4 * group + 1)]]
        c += weights[indexes[u64(4 * group + 2)]]
        d += weights[indexes[u64(4 * group + 3)]]
    return (a + b) + (c + d)


@inlined
def adjust(
    weights: Floats, errors: Floats, indexes: NDArray[np.uint32], count: int, error: Any, rate: Any
) -> None:
    """Temporal coherence: a weight moves fast while its errors agree in sign, slowly once not."""
    step = rate * error / f32(count)
    size = abs(error) + f32(1e-6)
    for feature in range(count):
        index = u64(indexes[feature])
        signed = errors[u64(2) * index] * f32(ERROR_DECAY) + error
        absolute = errors[u64(2) * index + u64(1)] * f32(ERROR_DECAY) + size
        errors[u64(2) * index] = signed
        errors[u64(2) * index + u64(1)] = absolute
        weights[index] += step * abs(signed) / absolute
