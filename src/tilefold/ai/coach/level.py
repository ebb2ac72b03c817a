"""A player's level and manner, judged from their moves. web/coach/level.js mirrors this file.

Each move is set beside a random one by three judges: the coach looking one move ahead, the coach
looking two, and the chance network. Regressions turn a game's totals into the profile.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.chances import LAST_TOP, ChanceData, Profile, Scorer, promise, top_and_sum
from tilefold.ai.coach.network import in_corner
from tilefold.ai.coach.regression import predict
from tilefold.ai.coach.search import CoachSearch, value_moves
from tilefold.ai.common.bitboard import count_cells, empty_cells, slides, unpack
from tilefold.ai.common.native import inlined, kernel

FEWEST_MOVES = 40
LOWEST, HIGHEST = 1000, 200_000
"""About what random moves make, and the best of the players that levels are learned from."""
_SMALLEST_TOP = 4
"""With smaller tiles than 16, any move will do."""
_CROWDING = 3
_JUDGES = 3
# For each judge and degree of crowding: the losses and their squares, of the moves played and of
# random ones. Then the moves counted, their free cells, those with the top tile in a corner,
# and their promise.
_COUNTS = 4 * _JUDGES * _CROWDING
TOTALS = _COUNTS + 4
LEVEL_INPUTS = 3 * _JUDGES * _CROWDING + 4
MANNER_INPUTS = (1, LEVEL_INPUTS - 3, LEVEL_INPUTS - 2, LEVEL_INPUTS - 1)
"""A manner is a player's usual figure for each of these: the value lost on crowded boards, free
cells, keeping a corner, and the promise of their boards.
"""


@inlined
def _add_losses(
    totals: NDArray[np.float64], at: int, values: NDArray[np.float64], move: int
) -> None:
    """An illegal move's value is minus infinity."""
    best, legal = -np.inf, 0
    for value in values:
        best, legal = max(best, value), legal + (value > -np.inf)
    for option in range(4):
        if values[option] > -np.inf:
            loss = best - values[option]
            totals[at] += loss * (option == move)
            totals[at + 1] += loss / legal
            totals[at + 2] += loss * loss * (option == move)
            totals[at + 3] += loss * loss / legal


@kernel
def add_moves(
    search: CoachSearch,
    scorer: Scorer,
    boards: NDArray[np.uint64],
    moves: NDArray[np.int64],
    totals: NDArray[np.float64],
) -> None:
    values = search.values
    for turn in range(len(moves)):
        board, move = boards[turn], moves[turn]
        top = top_and_sum(board)[0]
        options = slides(board, 4)[0]
        doubles = False
        for option in options:
            doubles |= top_and_sum(option)[0] > top
        # A new top tile has other tables, whose scores do not compare.
        if doubles or not _SMALLEST_TOP <= top <= LAST_TOP:
            continue
        free = int(np.int64(count_cells(empty_cells(board, 4))))
        at = 4 * _JUDGES * ((free > 2) + (free > 5))
        unpack(board, 4, search.boards[0])
        for depth in range(1, 3):
            value_moves(search, depth)
            for option in range(4):
                value = search.uncharged[option]
                values[option] = 10 * math.log(value + 4000) if value >= 0 else -np.inf
            _add_losses(totals, at + 4 * (depth - 1), values, move)
        for option in range(4):
            if options[option] != board:
                values[option] = promise(scorer, options[option], top)
        _add_losses(totals, at + 8, values, move)
        totals[_COUNTS] += 1
        totals[_COUNTS + 1] += free
        totals[_COUNTS + 2] += in_corner(search.design, search.boards[0], top)
        totals[_COUNTS + 3] += values[move]


def level_inputs(totals: NDArray[np.float64]) -> NDArray[np.float64]:
    played, random, played_squares, random_squares = totals[:_COUNTS].reshape(-1, 4).T
    moves, *sums = totals[_COUNTS:]
    return np.array(
        [
            # The constants keep a few moves from saying too much.
            *np.log((played + 0.3) / (random + 1)),
            *np.log((played_squares + 0.1) / (random_squares + 1)),
            *np.log((random + 1) / (moves + 10)),
            math.log(moves + 10),
            *(total / (moves + 1) for total in sums),
        ]
    )


def profile_from(data: ChanceData, totals: NDArray[np.float64]) -> Profile:
    inputs = level_inputs(totals)
    level = min(max(math.exp(predict(data.level, inputs)), LOWEST), HIGHEST)
    return Profile(level, tuple(predict(regression, inputs) for regression in data.manner))
