"""The 3x3 learner: solve the game exactly, then fit the network to the solution.

Temporal differences alone leave the rare, valuable 1024 endings too vague.
"""

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64

from tilefold.ai.common.bitboard import slides
from tilefold.ai.common.grid import places_of
from tilefold.ai.common.learning import (
    SHORTEST_RESTART,
    Floats,
    Learner,
    add_tile,
    adjust,
    draw,
    total,
)
from tilefold.ai.common.native import kernel, prefetch
from tilefold.ai.strong.exact.geometry import Geometry, form_of, least_view
from tilefold.ai.strong.exact.solver import (
    WIDE_SLOT,
    Solution,
    Solver,
    find_slot,
    home_slot,
    nothing_solved,
)
from tilefold.ai.strong.network3 import SCALE, STEP, SUMS, half_sum, share
from tilefold.ai.strong.patterns import write_features
from tilefold.ai.strong.self_play import Learning
from tilefold.core.shapes import SHAPES

GEOMETRY = form_of(SHAPES["3x3"], tuple(map(int, places_of("3x3").flat))).geometry
HEADROOM = 1.02
BLURS = (5.0, 20.0, 100.0, 500.0)
"""Each game blurs the moves' values by up to so many points, to meet more than the best boards."""


def new_solver() -> Solver:
    """The whole game has 31 million afterstates, which take 800 MB."""
    return Solver(GEOMETRY, 0.1, nothing_solved(WIDE_SLOT))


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
def fit_to_solution(
    solution: Solution,
    geometry: Geometry,
    network: Learning,
    learner: Learner,
    moves: int,
    rate: float,
) -> tuple[int, int, float]:
    """Like `learn_by_self_play`, but every move's afterstate learns its exact value."""
    _, features, _, weights, errors = network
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
                    prefetch(solution, home_slot(solution, least_view(geometry, options[move])))
                    write_features(features, features.learned, options[move], learner.indexes[move])
                    for feature in range(features.learned):
                        prefetch(weights, learner.indexes[move, feature])
                        prefetch(errors, u64(2) * learner.indexes[move, feature])
            best, best_value = -1, -1.0
            for move in range(4):
                if options[move] != board:
                    indexes = learner.indexes[move]
                    exact = find_slot(solution, least_view(geometry, options[move])).value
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
