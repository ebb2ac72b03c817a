"""What an error cost this very player. web/coach/imitation.js mirrors this file.

A chance is for players of a kind, and misses the traps that one player's own habits walk into. So
an imitation of the player, fitted to the game, plays on for a few moves before the chance is read.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.coach.chances import (
    FOUR_CHANCE,
    PROFILE_INPUTS,
    Profile,
    Scorer,
    describe,
    new_scorer,
    top_and_sum,
)
from tilefold.ai.coach.data import shipped_chances
from tilefold.ai.coach.manner import SEARCHED, Choices, fit_likings, write_qualities
from tilefold.ai.coach.regression import Regression, predict
from tilefold.ai.common.bitboard import Bits, count_cells, empty_cells, first_cell, pack, slides
from tilefold.ai.common.lines import exponents_of
from tilefold.ai.common.native import inlined, kernel
from tilefold.core.board import Board

_TRIES = 32
_DRAWS = np.sqrt([[2, 3], [5, 7], [11, 13], [17, 19]])
"""For each move ahead, one for the tile and one for the move. The fractions of their multiples
spread more evenly than random numbers, and are the same in the page."""
_ALIVE = 0.15
"""What it is worth to be still in the game, where the next tile is worth 1."""


class Imitation(NamedTuple):
    weights: NDArray[np.float64]
    slips: float
    chance: Regression
    scorer: Scorer
    """Its inputs begin with the player's profile."""
    qualities: NDArray[np.float64]
    totals: NDArray[np.float64]
    """Scratch space, for one move's qualities and for how much each move is liked."""


def imitate(choices: Choices, profile: Profile) -> Imitation:
    """Without the qualities that take a search, which would make it ten times slower."""
    quick, data = choices.copy(), shipped_chances()
    quick[:, :, :SEARCHED] *= 0
    weights, slips, _ = fit_likings(quick)
    scorer = new_scorer(data.weights)
    scorer.inputs[:PROFILE_INPUTS] = math.log(profile.level), *profile.manner
    return Imitation(weights, slips, data.chance, scorer, np.zeros_like(weights), np.zeros(4))


@inlined
def _with_tile(slid: Bits, draw: float) -> Bits:
    cells = empty_cells(slid, 4)
    place = draw * count_cells(cells)
    for _ in range(int(place)):
        cells &= cells - u64(1)
    return slid | first_cell(cells) << u64(place % 1 < FOUR_CHANCE)


@inlined
def _after_move(player: Imitation, board: Bits, top: int, draw: float) -> Bits:
    """The same board if it is stuck."""
    options, gains = slides(board, 4)
    totals, legal, most, whole = player.totals, 0, -np.inf, 0.0
    for move in range(4):
        totals[move] = -np.inf
        if options[move] != board:
            write_qualities(player.scorer, options[move], gains[move], move, top, player.qualities)
            totals[move] = 0
            for at, weight in enumerate(player.weights):
                totals[move] += weight * player.qualities[at]
            legal, most = legal + 1, max(most, totals[move])
    for total in totals:
        whole += math.exp(total - most)
    chosen, below = board, 0.0
    for move in range(4):
        if options[move] != board and below <= draw:
            chosen = options[move]
            below += (1 - player.slips) * math.exp(totals[move] - most) / whole
            below += player.slips / legal
    return chosen


@kernel
def _worth(player: Imitation, slid: Bits, top: int, draws: NDArray[np.float64]) -> float:
    """Of one continuation, from a board that awaits its new tile."""
    for ahead in range(len(draws)):
        if top_and_sum(slid)[0] > top:
            break
        board = _with_tile(slid, draws[ahead, 0])
        slid = _after_move(player, board, top, draws[ahead, 1])
        if slid == board:
            return 0.0
    if top_and_sum(slid)[0] > top:
        return _ALIVE + 1
    alive = describe(player.scorer, slid)
    return alive * (_ALIVE + 1 / (1 + math.exp(-predict(player.chance, player.scorer.inputs))))


def cost_to(player: Imitation, board: Board, best: str, played: str) -> float:
    """In no unit. The points that a tile brings grow about as its square root."""
    top = max(exponents_of(board))
    better, own = (u64(pack(exponents_of(board.slide(it).board), 4)) for it in (best, played))
    lost = 0.0
    for number in range(_TRIES):
        draws = (number + 0.5) * _DRAWS % 1
        lost += _worth(player, better, top, draws) - _worth(player, own, top, draws)
    return lost * math.sqrt(board.top_tile)
