"""How the coach's networks learn: by temporal differences, from games with slips in them."""

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.bitboard import Bits, slides
from tilefold.ai.coach.network import (
    COARSE,
    FEATURES,
    Cells,
    Design,
    after_charge,
    feature_index,
    prize_exponent,
    top_of,
)
from tilefold.ai.learning import Floats, Learner, add_tile, adjust, draw, total
from tilefold.ai.native import inlined, kernel

BURST_EVERY = 150
LONGEST_BURST = 8
"""Bursts of random moves make the untidy boards that people have, and the coach must know."""
STAGES = 32
"""The span of tile sums is cut into this many, and a board is kept from each to start from."""
NEW_GAMES = 0.5


@inlined
def chance_draw(random: NDArray[np.uint64]) -> float:
    """From 0 up to 1."""
    return float(np.int64(draw(random) >> u64(11)) / 2.0**53)


@inlined
def _unpack(board: Bits, side: int, cells: Cells) -> int:
    """Fill `cells`, and return the sum of the tiles."""
    tiles = 0
    for row in range(side):
        for column in range(side):
            exponent = np.uint8(board >> u64(16 * row + 4 * column) & u64(15))
            cells[u64(side * row + column)] = exponent
            tiles += 1 << exponent & ~1
    return tiles


@inlined
def _estimate(design: Design, weights: Floats, cells: Cells, indexes: NDArray[np.uint32]) -> float:
    for feature in range(FEATURES):
        index = feature_index(design, cells, feature)
        indexes[feature], indexes[FEATURES + feature] = index, index | COARSE
    return float(total(weights, indexes, 2 * FEATURES))


@kernel
def _learn_game(
    design: Design,
    weights: Floats,
    errors: Floats,
    learner: Learner,
    cells: Cells,
    previous: NDArray[np.uint32],
    afterstate: Bits,
    rate: float,
) -> tuple[int, float]:
    """Play on from `afterstate` to a prize or the end; return the moves made and the points."""
    random, side = learner.random, design.side
    stage_width = (2 << design.top_exponent) // STAGES
    stage = _unpack(afterstate, side, cells) // stage_width
    goal = prize_exponent(design, top_of(cells))
    _estimate(design, weights, cells, previous)
    moves, score, burst = 0, 0.0, 0
    while True:
        board = add_tile(afterstate, side, random)
        options, gains = slides(board, side)
        best = any_move = -1
        best_value = summed = 0.0
        legal = tiles = 0
        for move in range(4):
            if options[move] == board:
                continue
            tiles = _unpack(options[move], side, cells)
            top = top_of(cells)
            further = design.prize
            if top < goal:
                further = max(_estimate(design, weights, cells, learner.indexes[move]), 1.0)
            value = gains[move] + after_charge(design, cells, top, further)
            legal += 1
            summed += value
            if value > best_value:
                best, best_value = move, value
            if chance_draw(random) * legal < 1:
                any_move = move
        # The target allows for slips whichever move is made next, so bursts do not lower it.
        target = (1 - design.slip) * best_value + design.slip * summed / max(legal, 1)
        error = f32(target) - total(weights, previous, 2 * FEATURES)
        adjust(weights, errors, previous, 2 * FEATURES, error, f32(rate))
        if not legal:
            return moves, score
        if chance_draw(random) * BURST_EVERY < 1:
            burst = 1 + int(chance_draw(random) * LONGEST_BURST)
        move = any_move if burst or chance_draw(random) < design.slip else best
        burst = max(burst - 1, 0)
        afterstate = options[move]
        moves += 1
        score += gains[move]
        _unpack(afterstate, side, cells)
        top = top_of(cells)
        if top > design.top_exponent:
            return moves, score
        if top >= goal or tiles // stage_width > stage:
            stage = min(tiles // stage_width, STAGES - 1)
            learner.afterstates[side * STAGES + stage] = afterstate
        if top >= goal:
            return moves, score
        for feature in range(2 * FEATURES):
            previous[feature] = learner.indexes[move, feature]


@kernel
def practise(
    design: Design,
    weights: Floats,
    errors: Floats,
    learner: Learner,
    cells: Cells,
    previous: NDArray[np.uint32],
    moves: int,
    rate: float,
) -> tuple[int, int, float]:
    """Like `tilefold.ai.learning.practise`. `cells` and `previous` are scratch space."""
    played, games, score = 0, 0, 0.0
    while played < moves:
        kept = u64(0)
        if chance_draw(learner.random) >= NEW_GAMES:
            # Few games get far, so later stages are practised from kept boards, the nearer most.
            stage = int(STAGES * chance_draw(learner.random) ** 2)
            kept = learner.afterstates[design.side * STAGES + stage]
        start = kept if kept else add_tile(u64(0), design.side, learner.random)
        length, points = _learn_game(design, weights, errors, learner, cells, previous, start, rate)
        played += length
        if not kept:
            games += 1
            score += points
    return played, games, score
