"""How the coach learns: 4x4 from its own games with slips in them, 3x3 from the strong player."""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.coach.network import (
    COARSE,
    FEATURES,
    Cells,
    Design,
    after_charge,
    ceiling_index,
    feature_index,
    prize_exponent,
    tile_sum,
    top_of,
)
from tilefold.ai.common.bitboard import Bits, slides, unpack
from tilefold.ai.common.learning import Floats, Learner, add_tile, adjust, total, uniform
from tilefold.ai.common.native import inlined, kernel, prefetch
from tilefold.ai.strong.exact3 import BLURS
from tilefold.ai.strong.network import Network, evaluate
from tilefold.ai.strong.network3 import SCALE, share

BURST_EVERY = 150
LONGEST_BURST = 8
"""Bursts of random moves make the untidy boards that people have, and the coach must know."""
STAGES = 32
"""The span of tile sums is cut into this many, and a board is kept from each to start from."""
NEW_GAMES = 0.5


class LearningNetwork(NamedTuple):
    """A network that is learning, with scratch space for one thread."""

    design: Design
    weights: Floats
    errors: Floats
    visits: NDArray[np.uint32]
    """How often each weight has been taught; empty when nobody is counting."""
    cells: Cells
    indexes: NDArray[np.uint32]
    """The weights to teach next."""


@inlined
def _estimate(network: LearningNetwork, indexes: NDArray[np.uint32]) -> float:
    """The sum of the weights for `network.cells`, whose indexes it writes down."""
    for feature in range(FEATURES):
        index = feature_index(network.design, network.cells, feature)
        indexes[feature], indexes[FEATURES + feature] = index, index | COARSE
    return float(total(network.weights, indexes, 2 * FEATURES))


@inlined
def _teach(network: LearningNetwork, error: float, rate: float) -> None:
    adjust(network.weights, network.errors, network.indexes, 2 * FEATURES, f32(error), f32(rate))
    if len(network.visits):
        for index in network.indexes:
            network.visits[index] += 1


@kernel
def _learn_game(
    network: LearningNetwork, learner: Learner, afterstate: Bits, rate: float
) -> tuple[int, float]:
    """Play on from `afterstate` to a prize or the end; return the moves made and the points."""
    design, cells, random = network.design, network.cells, learner.random
    stage_width = (2 << design.top_exponent) // STAGES
    unpack(afterstate, 4, cells)
    stage, goal = tile_sum(cells) // stage_width, prize_exponent(design, top_of(cells))
    _estimate(network, network.indexes)
    moves, score, burst = 0, 0.0, 0
    while True:
        board = add_tile(afterstate, 4, random)
        options, gains = slides(board, 4)
        best = any_move = -1
        best_value = summed = 0.0
        legal = 0
        for move in range(4):
            if options[move] == board:
                continue
            unpack(options[move], 4, cells)
            top = top_of(cells)
            further = design.prize
            if top < goal:
                further = max(_estimate(network, learner.indexes[move]), 1.0)
            value = gains[move] + after_charge(design, cells, top, further)
            legal += 1
            summed += value
            if value > best_value:
                best, best_value = move, value
            if uniform(random) * legal < 1:
                any_move = move
        # The target allows for slips whichever move is made next, so bursts do not lower it.
        target = (1 - design.slip) * best_value + design.slip * summed / max(legal, 1)
        _teach(network, target - total(network.weights, network.indexes, 2 * FEATURES), rate)
        if not legal:
            return moves, score
        if uniform(random) * BURST_EVERY < 1:
            burst = 1 + int(uniform(random) * LONGEST_BURST)
        move = any_move if burst or uniform(random) < design.slip else best
        burst = max(burst - 1, 0)
        afterstate = options[move]
        moves += 1
        score += gains[move]
        unpack(afterstate, 4, cells)
        top, reached = top_of(cells), min(tile_sum(cells) // stage_width, STAGES - 1)
        if top <= design.top_exponent and (top >= goal or reached > stage):
            stage = reached
            learner.afterstates[stage] = afterstate
        if top >= goal:
            return moves, score
        for feature in range(2 * FEATURES):
            network.indexes[feature] = learner.indexes[move, feature]
            prefetch(network.errors, u64(2) * network.indexes[feature])


@kernel
def practise(
    network: LearningNetwork, learner: Learner, moves: int, rate: float
) -> tuple[int, int, float]:
    """Like `learn_by_self_play`, by TC(0). A game's score counts up to its prize."""
    played, games, score = 0, 0, 0.0
    while played < moves:
        kept = u64(0)
        if uniform(learner.random) >= NEW_GAMES:
            # Few games get far, so later stages are practised from kept boards, the nearer most.
            kept = learner.afterstates[int(STAGES * uniform(learner.random) ** 2)]
        start = kept if kept else add_tile(u64(0), 4, learner.random)
        length, points = _learn_game(network, learner, start, rate)
        played += length
        if not kept:
            games += 1
            score += points
    return played, games, score


@kernel
def imitate(
    network: LearningNetwork, teacher: Network, learner: Learner, moves: int, rate: float
) -> int:
    """Like `fit_to_solution`, towards the strong 3x3 network; returns the moves played.

    That network is close to perfect play, so the review's grades can be held to exact values.
    """
    played, random = 0, learner.random
    while played < moves:
        afterstate = add_tile(u64(0), 3, random)
        blur = BLURS[int(uniform(random) * len(BLURS))]
        while afterstate:
            board = add_tile(afterstate, 3, random)
            options, gains = slides(board, 3)
            afterstate, best_value = u64(0), -1.0
            for move in range(4):
                if options[move] != board:
                    unpack(options[move], 3, network.cells)
                    taught = evaluate(teacher, options[move])
                    ceiling = network.weights[ceiling_index(network.cells)]
                    guess = ceiling * share(_estimate(network, network.indexes))
                    _teach(network, 4 * SCALE * (taught - guess) / ceiling, rate)
                    value = gains[move] + max(taught, guess) + blur * uniform(random)
                    if value > best_value:
                        afterstate, best_value = options[move], value
            played += 1
    return played
