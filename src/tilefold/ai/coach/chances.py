"""The chance of doubling the top tile on 4x4. web/coach/chances.js mirrors this file.

An n-tuple network scores how promising a board is, whoever plays it. A regression turns the scores
of a move and its replies, the board's traits and the player's profile into that player's chance.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.coach.regression import Regression, predict
from tilefold.ai.coach.traits import TRAITS, write_traits
from tilefold.ai.common.bitboard import Bits, count_cells, empty_cells, first_cell, slides, unpack
from tilefold.ai.common.native import inlined, kernel
from tilefold.ai.strong.patterns import Features, features_of, index_count, write_features

PATTERNS = ((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6), (5, 6, 9, 10))
FOUR_CHANCE = 0.1
FIRST_TOP, LAST_TOP = 5, 11
"""Each top tile from 32 to 2048 has tables of its own. Smaller ones use those of 32."""
STAGES = LAST_TOP - FIRST_TOP + 1
STAGE_WEIGHTS = len(PATTERNS) * 16**4
STEP = 1 / 128
"""The log odds in one unit of a stored weight."""
LIKINGS, SIGNS = 19, 32
MANNERS = LIKINGS + SIGNS
COMPARISONS = 32
"""The numbers that describe one choice of a move, from which the signs are read."""
PROFILE_INPUTS = 1 + MANNERS
_SCORES = 7
TOP_INPUT = PROFILE_INPUTS + _SCORES - 1
CHANCE_INPUTS = PROFILE_INPUTS + _SCORES + STAGES + TRAITS
BEGINNER_LEVEL, CASUAL_LEVEL = 3000, 6000


class Profile(NamedTuple):
    """What a player's moves say about them."""

    level: float
    """The score that such play usually makes."""
    manner: tuple[float, ...]
    """How they choose a move: see manner.py."""


class ChanceData(NamedTuple):
    weights: NDArray[np.int16]
    chance: Regression
    level: Regression
    signs: Regression
    """Only its hidden units are used."""
    beginner: Profile
    """A player of whom nothing is known."""
    casual: Profile
    """The player whose chances have a say in a move's value, so that all get the same grades."""


class Scorer(NamedTuple):
    """The network, with scratch space for one thread."""

    weights: NDArray[np.int16]
    features: Features
    indexes: NDArray[np.uint32]
    cells: NDArray[np.uint8]
    inputs: NDArray[np.float64]


def new_scorer(weights: NDArray[np.int16]) -> Scorer:
    features = features_of(4, PATTERNS)
    indexes = np.zeros(index_count(features), np.uint32)
    return Scorer(weights, features, indexes, np.zeros(16, np.uint8), np.zeros(CHANCE_INPUTS))


@inlined
def top_and_sum(board: Bits) -> tuple[int, int]:
    """The top tile's exponent, and the sum of the tiles."""
    top = tiles = 0
    for cell in range(16):
        exponent = int(np.int64(board >> u64(4 * cell) & u64(15)))
        top = max(top, exponent)
        tiles += 1 << exponent & ~1
    return top, tiles


@inlined
def stage_of(top: int) -> int:
    return max(top - FIRST_TOP, 0)


@inlined
def board_rating(scorer: Scorer, slid: Bits, top: int) -> float:
    """In log odds, up to a constant for the top tile, the sum of the tiles and the player."""
    write_features(scorer.features, scorer.features.learned, slid, scorer.indexes)
    first, units = stage_of(top) * STAGE_WEIGHTS, 0
    for feature in range(scorer.features.learned):
        units += scorer.weights[u64(first + scorer.indexes[feature])]
    return units * STEP


@kernel
def describe(scorer: Scorer, slid: Bits) -> float:
    """Fill `scorer.inputs` but for the profile. Gives the chance that a move will be left."""
    top, tiles = top_and_sum(slid)
    own = board_rating(scorer, slid, top)
    cells = empty_cells(slid, 4)
    free = int(np.int64(count_cells(cells)))
    stuck = doubling = best_gain = mean_gain = 0.0
    while cells:
        for four in range(2):
            share = (FOUR_CHANCE if four else 1 - FOUR_CHANCE) / free
            board = slid | first_cell(cells) << u64(four)
            replies, gains = slides(board, 4)
            best, summed, legal, doubles = -np.inf, 0.0, 0, False
            for reply in range(4):
                if gains[reply] >= 2 << top and top_and_sum(replies[reply])[0] > top:
                    doubles = True
                elif replies[reply] != board:
                    gain = board_rating(scorer, replies[reply], top) - own
                    best, summed, legal = max(best, gain), summed + gain, legal + 1
            if doubles:
                doubling += share
            elif legal:
                best_gain += share * best
                mean_gain += share * summed / legal
            else:
                stuck += share
        cells &= cells - u64(1)
    alive = 1 - stuck if stuck < 0.999 else 0.0
    inputs, part = scorer.inputs[PROFILE_INPUTS:], 1 / alive if alive else 0.0
    inputs[0], inputs[1], inputs[2] = own, own + best_gain * part, own + mean_gain * part
    inputs[3], inputs[4], inputs[5], inputs[6] = doubling * part, alive, min(tiles / 2**top, 3), top
    for stage in range(STAGES):
        inputs[_SCORES + stage] = stage == stage_of(top)
    unpack(slid, 4, scorer.cells)
    write_traits(scorer.cells, inputs[_SCORES + STAGES :])
    return alive


def odds_after(
    data: ChanceData, scorer: Scorer, slid: Bits, profile: Profile
) -> tuple[float, float]:
    """The chance that the new tile leaves a move, and the log odds of doubling from there.

    For a board that awaits its new tile, and whose top tile is at most 2048.
    """
    alive = describe(scorer, slid)
    scorer.inputs[:PROFILE_INPUTS] = math.log(profile.level), *profile.manner
    return alive, predict(data.chance, scorer.inputs)
