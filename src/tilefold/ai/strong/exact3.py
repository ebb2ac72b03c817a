"""The 3x3 learner: solve the game exactly, then fit the network to the solution.

Temporal differences alone leave the rare, valuable 1024 endings too vague.
"""

from typing import Any

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import (
    Bits,
    count_cells,
    empty_cells,
    first_cell,
    mirror,
    slides,
    transpose,
)
from tilefold.ai.common.learning import (
    SHORTEST_RESTART,
    Floats,
    Learner,
    add_tile,
    adjust,
    draw,
    total,
)
from tilefold.ai.common.native import big_zeros, inlined, kernel, prefetch
from tilefold.ai.strong.network3 import SCALE, STEP, SUMS, half_sum, share
from tilefold.ai.strong.patterns import Features, write_features

Solution = NDArray[Any]
SLOT = np.dtype([("afterstate", np.uint64), ("value", np.float32)])
SLOTS = 1 << 26
"""Twice the 31 million afterstates that the game has, up to symmetry."""
HEADROOM = 1.02
BLURS = (5.0, 20.0, 100.0, 500.0)
"""Each game blurs the moves' values by up to so many points, to meet more than the best boards."""


@inlined
def _canonical(board: Bits) -> Bits:
    """The least of the board's eight symmetries."""
    least = board
    for _ in range(4):
        mirrored = mirror(board) >> u64(4)
        board = transpose(mirrored)
        least = min(least, mirrored, board)
    return least


@inlined
def _home(solution: Solution, afterstate: Bits) -> Any:
    return afterstate * u64(0x9E3779B97F4A7C15) >> u64(36) & u64(len(solution) - 1)


@inlined
def _find(solution: Solution, afterstate: Bits) -> Any:
    """The slot that holds `afterstate`, or the free one where it belongs."""
    place = _home(solution, afterstate)
    while solution[place].afterstate and solution[place].afterstate != afterstate:
        place = place + u64(1) & u64(len(solution) - 1)
    return solution[place]


@kernel
def exact_value(solution: Solution, afterstate: Bits) -> float:
    """The points that perfect play expects after `afterstate`, solved on first asking."""
    afterstate = _canonical(afterstate)
    slot = _find(solution, afterstate)
    if slot.afterstate:
        return float(slot.value)
    cells = empty_cells(afterstate, 3)
    count = np.int64(count_cells(cells))
    expected = 0.0
    while cells:
        for four in range(2):
            board = afterstate | first_cell(cells) << u64(four)
            replies, gains = slides(board, 3)
            best = 0.0
            for move in range(4):
                if replies[move] != board:
                    best = max(best, gains[move] + exact_value(solution, replies[move]))
            expected += (0.1 if four else 0.9) * best / int(count)
        cells &= cells - u64(1)
    # The calls above may have taken the slot that was free.
    slot = _find(solution, afterstate)
    slot.afterstate = afterstate
    slot.value = expected
    return expected


def solve() -> Solution:
    """Value every afterstate of every game: under a minute, and 800 MB."""
    solution = big_zeros(SLOTS, SLOT)
    for cell in range(9):
        for exponent in (1, 2):
            exact_value(solution, u64(exponent << 4 * (cell + cell // 3)))
    return solution


@kernel
def _find_ceilings(solution: Solution, ceilings: Floats) -> None:
    for slot in solution:
        at = half_sum(slot.afterstate)
        ceilings[at] = max(ceilings[at], slot.value)


def set_ceilings(solution: Solution, weights: Floats) -> None:
    best = np.zeros(SUMS, np.float32)
    _find_ceilings(solution, best)
    # A share never quite reaches 1, so leave room; and whole steps survive packing exactly.
    weights[-SUMS:] = np.ceil((HEADROOM * best + 1) / STEP) * STEP


@kernel
def imitate(
    solution: Solution,
    features: Features,
    weights: Floats,
    errors: Floats,
    learner: Learner,
    moves: int,
    rate: float,
) -> tuple[int, int, float]:
    """Like `self_play.practise`, but every move's afterstate is pulled towards its exact value."""
    played, games, score = 0, 0, 0.0
    while played < moves:
        restart = learner.restart[0]
        afterstate = restart if restart else add_tile(u64(0), 3, learner.random)
        blur = BLURS[draw(learner.random) % u64(len(BLURS))] / 2.0**64
        length = 0
        while True:
            board = add_tile(afterstate, 3, learner.random)
            options, gains = slides(board, 3)
            for move in range(4):
                if options[move] != board:
                    prefetch(solution, _home(solution, _canonical(options[move])))
                    write_features(features, features.learned, options[move], learner.indexes[move])
                    for feature in range(features.learned):
                        prefetch(weights, learner.indexes[move, feature])
                        prefetch(errors, u64(2) * learner.indexes[move, feature])
            best, best_value = -1, -1.0
            for move in range(4):
                if options[move] != board:
                    indexes = learner.indexes[move]
                    exact = _find(solution, _canonical(options[move])).value
                    ceiling = weights[half_sum(options[move]) - SUMS]
                    guess = ceiling * share(total(weights, indexes, features.learned))
                    # A share's steepest slope is a quarter.
                    error = f32(4 * SCALE * (exact - guess) / ceiling)
                    adjust(weights, errors, indexes, features.learned, error, f32(rate))
                    # A search is drawn to the boards that the network overrates, so go there too.
                    value = gains[move] + max(exact, guess) + blur * draw(learner.random)
                    if value > best_value:
                        best, best_value = move, value
            if best < 0:
                break
            afterstate = learner.afterstates[length] = options[best]
            length += 1
            score += 0.0 if restart else gains[best]
        played += length
        games += not restart
        learner.restart[0] = learner.afterstates[length // 2] if length >= SHORTEST_RESTART else 0
    return played, games, score
