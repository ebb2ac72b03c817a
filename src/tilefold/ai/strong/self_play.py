"""The learner's inner loops: self-play, then temporal differences backwards over each game."""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.downgrade import scale_down
from tilefold.ai.common.grid import Grid, grid_empty_cells, grid_slides
from tilefold.ai.common.learning import (
    LONGEST_GAME,
    LOOKAHEAD,
    SHORTEST_RESTART,
    Floats,
    Learner,
    add_tile_among,
    adjust,
    total,
)
from tilefold.ai.common.native import inlined, kernel, prefetch
from tilefold.ai.strong.patterns import Features, write_features

TRACE_DECAY = 0.5


class Learning(NamedTuple):
    """A network that is being trained."""

    grid: Grid
    features: Features
    base: float
    weights: Floats
    errors: Floats


@inlined
def _deal(grid: Grid, learner: Learner, afterstate: Bits) -> Bits:
    return add_tile_among(afterstate, grid_empty_cells(grid, afterstate), learner.random)


@inlined
def _request(features: Features, weights: Floats, board: Bits, indexes: NDArray[np.uint32]) -> None:
    """Write down the board's features, and start loading those that lie in the big tables."""
    write_features(features, features.learned, board, indexes)
    for feature in range(features.played):
        prefetch(weights, indexes[feature])


@kernel
def play_game(network: Learning, learner: Learner, board: Bits) -> tuple[int, float]:
    """Play greedily from `board`, noting each turn; return the number of moves and the score."""
    grid, features, _, weights, _ = network
    score = 0.0
    for turn in range(LONGEST_GAME):
        afterstates, points = views, gains = grid_slides(grid, board)
        if learner.downgrading:
            views, gains = grid_slides(grid, scale_down(board))
        for move in range(4):
            if afterstates[move] != board:
                _request(features, weights, views[move], learner.indexes[move])
        best, best_value = -1, f32(-np.inf)
        for move in range(4):
            if afterstates[move] != board:
                value = gains[move] + total(weights, learner.indexes[move], features.learned)
                if value > best_value:
                    best, best_value = move, value
        if best < 0:
            return turn, score
        learner.afterstates[turn] = afterstates[best]
        learner.views[turn] = views[best]
        learner.gains[turn] = gains[best]
        score += points[best]
        board = _deal(grid, learner, afterstates[best])
    return LONGEST_GAME, score


@kernel
def learn_game(network: Learning, learner: Learner, length: int, rate: float) -> None:
    """Move each afterstate of a finished game towards its lambda-return, last first."""
    _, features, base, weights, errors = network
    target = f32(0)
    for turn in range(length - 1 + LOOKAHEAD, -1, -1):
        indexes = learner.indexes[turn % LOOKAHEAD]
        if turn < length:
            value = f32(base) + total(weights, indexes, features.learned)
            adjust(weights, errors, indexes, features.learned, target - value, f32(rate))
            target = learner.gains[turn] + value + f32(TRACE_DECAY) * (target - value)
        if turn >= LOOKAHEAD:
            _request(features, weights, learner.views[turn - LOOKAHEAD], indexes)
            for feature in range(features.played):
                prefetch(errors, u64(2) * indexes[feature])


@kernel
def learn_by_self_play(
    network: Learning, learner: Learner, moves: int, rate: float
) -> tuple[int, int, float]:
    """Play and learn from at least `moves` moves.

    Returns the moves played, the number of games played from the start, and their summed score.
    Threads share `weights` and `errors` with no lock: a lost update is rare, and only noise.
    """
    played, games, score = 0, 0, 0.0
    while played < moves:
        restart = learner.restart[0]
        start = restart if restart else _deal(network.grid, learner, u64(0))
        length, points = play_game(network, learner, _deal(network.grid, learner, start))
        learn_game(network, learner, length, rate)
        played += length
        if not restart:
            games += 1
            score += points
        # Going back to the middle of a lost game spends the time on the late, hard positions.
        learner.restart[0] = learner.afterstates[length // 2] if length >= SHORTEST_RESTART else 0
    return played, games, score
