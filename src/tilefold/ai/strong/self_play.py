"""The 4x4 learner's inner loops: self-play, then temporal differences backwards over each game."""

from typing import Any, NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits, count_cells, empty_cells, first_cell, slides
from tilefold.ai.common.downgrade import scale_down
from tilefold.ai.common.native import inlined, kernel, prefetch
from tilefold.ai.strong.network import PLAY_FEATURES
from tilefold.ai.strong.network4 import LEARNING_FEATURES, write_features

Floats = NDArray[np.float32]

LONGEST_GAME = 1 << 16
SHORTEST_RESTART = 40
"""A game shorter than this was lost before it began, so it is not restarted."""
TRACE_DECAY = 0.5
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


def new_learner(seed: np.random.SeedSequence, downgrading: bool) -> Learner:
    return Learner(
        random=seed.generate_state(1, np.uint64).astype(np.uint64),
        restart=np.zeros(1, np.uint64),
        downgrading=downgrading,
        afterstates=np.zeros(LONGEST_GAME, np.uint64),
        views=np.zeros(LONGEST_GAME, np.uint64),
        gains=np.zeros(LONGEST_GAME, np.float32),
        indexes=np.zeros((LOOKAHEAD, LEARNING_FEATURES), np.uint32),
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
def add_tile(board: Bits, side: int, random: NDArray[np.uint64]) -> Bits:
    bits = draw(random)
    cells = empty_cells(board, side)
    for _ in range((bits >> u64(32)) * count_cells(cells) >> u64(32)):
        cells &= cells - u64(1)
    return board | first_cell(cells) << u64(bits & u64(0xFFFFFFFF) < u64(ONE_IN_TEN))


@inlined
def _request(weights: Floats, board: Bits, indexes: NDArray[np.uint32]) -> None:
    """Write down the board's features, and start loading those that lie in the big tables."""
    write_features(board, indexes, True)
    for feature in range(PLAY_FEATURES):
        prefetch(weights, indexes[feature])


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


@kernel
def play_game(weights: Floats, learner: Learner, board: Bits) -> tuple[int, float]:
    """Play greedily from `board`, noting each turn; return the number of moves and the score."""
    score = 0.0
    for turn in range(LONGEST_GAME):
        afterstates, points = views, gains = slides(board, 4)
        if learner.downgrading:
            views, gains = slides(scale_down(board), 4)
        for move in range(4):
            if afterstates[move] != board:
                _request(weights, views[move], learner.indexes[move])
        best, best_value = -1, f32(-np.inf)
        for move in range(4):
            if afterstates[move] != board:
                value = gains[move] + total(weights, learner.indexes[move], LEARNING_FEATURES)
                if value > best_value:
                    best, best_value = move, value
        if best < 0:
            return turn, score
        learner.afterstates[turn] = afterstates[best]
        learner.views[turn] = views[best]
        learner.gains[turn] = gains[best]
        score += points[best]
        board = add_tile(afterstates[best], 4, learner.random)
    return LONGEST_GAME, score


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


@kernel
def learn_game(weights: Floats, errors: Floats, learner: Learner, length: int, rate: float) -> None:
    """Move each afterstate of a finished game towards its lambda-return, last first."""
    target = f32(0)
    for turn in range(length - 1 + LOOKAHEAD, -1, -1):
        indexes = learner.indexes[turn % LOOKAHEAD]
        if turn < length:
            value = total(weights, indexes, LEARNING_FEATURES)
            adjust(weights, errors, indexes, LEARNING_FEATURES, target - value, f32(rate))
            target = learner.gains[turn] + value + f32(TRACE_DECAY) * (target - value)
        if turn >= LOOKAHEAD:
            _request(weights, learner.views[turn - LOOKAHEAD], indexes)
            for feature in range(PLAY_FEATURES):
                prefetch(errors, u64(2) * indexes[feature])


@kernel
def practise(
    weights: Floats, errors: Floats, learner: Learner, moves: int, rate: float
) -> tuple[int, int, float]:
    """Play and learn from at least `moves` moves.

    Returns the moves played, the number of games played from the start, and their summed score.
    Threads share `weights` and `errors` with no lock: a lost update is rare, and only noise.
    """
    played, games, score = 0, 0, 0.0
    while played < moves:
        restart = learner.restart[0]
        start = restart if restart else add_tile(u64(0), 4, learner.random)
        length, points = play_game(weights, learner, add_tile(start, 4, learner.random))
        learn_game(weights, errors, learner, length, rate)
        played += length
        if not restart:
            games += 1
            score += points
        # Going back to the middle of a lost game spends the time on the late, hard positions.
        learner.restart[0] = learner.afterstates[length // 2] if length >= SHORTEST_RESTART else 0
    return played, games, score
