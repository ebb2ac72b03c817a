"""How a player chooses moves, and the level that follows. web/coach/manner.js mirrors this file.

A manner has two parts. One is what the player likes: they are taken to weigh each move's qualities,
to pick one with odds that grow with the total (a conditional logit), and now and then to slip and
move at random. The other is signs of strength: learned ratings of how each move compares with the
others on offer, averaged over the game. The score and the game's length are left out, since they
would tell the chances how it ended.
"""

import math
from collections.abc import Sequence
from statistics import fmean, geometric_mean

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.chances import (
    LAST_TOP,
    ChanceData,
    Profile,
    Scorer,
    board_rating,
    top_and_sum,
)
from tilefold.ai.coach.regression import UNIT, Regression, predict
from tilefold.ai.coach.search import CoachSearch, value_moves
from tilefold.ai.coach.traits import TRAITS, lean, write_traits
from tilefold.ai.common.bitboard import Bits, slides, unpack
from tilefold.ai.common.native import inlined, kernel

Choices = NDArray[np.float64]
"""For each turn, for each of four moves, its qualities. The move played comes first, and an
illegal one is all NaN."""

FEWEST_MOVES = 40
LOWEST, HIGHEST = 1000, 200_000
"""About what random moves make, and the best of the players that levels are learned from."""
IMAGINED_TURNS = 10
"""Added to the count of turns in a mean, so that a few moves do not say too much."""
FAINTEST_SIGN = 0.1
_SMALLEST_TOP = 4
"""With smaller tiles than 16, any move will do."""
# A move's qualities: three judges' values (the coach looking one move ahead, the coach looking two,
# and `board_rating`), its points and its board's traits. Then those that grow with the tiles:
# the points as they are, and how far the tiles' weight lies across and down. Last, its direction.
SEARCHED, _JUDGES = 2, 3
_FIRST_TRAIT = _JUDGES + 1
_POINTS = _FIRST_TRAIT + TRAITS
_FIRST_LEAN = _POINTS + 1
_FIRST_DIRECTION = _FIRST_LEAN + 2
_QUALITIES = _FIRST_DIRECTION + 4
_TILE_UNIT = 32
_ROUNDS = 10
_DOUBT = 2.0
"""Pulls each weight towards 0."""
_SLIPS_AT_FIRST = 0.05
JUDGED_GAMES, SCORED_GAMES = 3, 20
_MOVES_AS_SCORES = 10
"""The judged games' moves tell as much about a player's mean score as so many scores do."""


@inlined
def write_qualities(
    scorer: Scorer, slid: Bits, gained: float, move: int, top: int, qualities: NDArray[np.float64]
) -> None:
    """All but the first two, which take a search."""
    qualities[2] = board_rating(scorer, slid, top)
    qualities[3] = math.log2(1 + gained / 4)
    unpack(slid, 4, scorer.cells)
    write_traits(scorer.cells, qualities[_FIRST_TRAIT:])
    _, across, down = lean(scorer.cells)
    qualities[_POINTS] = gained / _TILE_UNIT
    qualities[_FIRST_LEAN] = across / _TILE_UNIT
    qualities[_FIRST_LEAN + 1] = down / _TILE_UNIT
    for direction in range(4):
        qualities[_FIRST_DIRECTION + direction] = direction == move


@kernel
def _write_choices(
    search: CoachSearch,
    scorer: Scorer,
    boards: NDArray[np.uint64],
    moves: NDArray[np.int64],
    choices: Choices,
) -> int:
    count = 0
    for turn in range(len(moves)):
        board = boards[turn]
        top = top_and_sum(board)[0]
        options, gains = slides(board, 4)
        doubles = False
        for option in options:
            doubles |= top_and_sum(option)[0] > top
        # A new top tile has other tables, whose scores do not compare.
        if doubles or not _SMALLEST_TOP <= top <= LAST_TOP:
            continue
        unpack(board, 4, search.boards[0])
        for depth in range(1, SEARCHED + 1):
            value_moves(search, depth)
            for move in range(4):
                if options[move] != board:
                    value = 10 * math.log(search.uncharged[move] + 4000)
                    choices[count, move ^ moves[turn], depth - 1] = value
        for move in range(4):
            if options[move] != board:
                qualities = choices[count, move ^ moves[turn]]
                write_qualities(scorer, options[move], gains[move], move, top, qualities)
        count += 1
    return count


def choices_in(
    search: CoachSearch, scorer: Scorer, boards: NDArray[np.uint64], moves: NDArray[np.int64]
) -> Choices:
    choices = np.full((len(moves), 4, _QUALITIES), np.nan)
    return choices[: _write_choices(search, scorer, boards, moves, choices)]


def fit_likings(choices: Choices) -> tuple[NDArray[np.float64], float, float]:
    """Each quality's weight, the share of slips, and how surprising the moves still are."""
    legal = ~np.isnan(choices[:, :, 0])
    gaps = np.nan_to_num(choices - choices[:, :1])
    weights, slips, turns = np.zeros(_QUALITIES), _SLIPS_AT_FIRST, len(choices) + IMAGINED_TURNS
    # Each round judges which moves were slips, then takes a step of Newton's method on the others.
    for _ in range(_ROUNDS):
        totals = np.where(legal, gaps @ weights, -np.inf)
        odds = np.exp(totals - totals.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True)
        meant = (1 - slips) * chances[:, 0]
        meant /= meant + slips / legal.sum(axis=1)
        slips = (np.sum(1 - meant) + 0.5) / turns
        usual = np.einsum("tm,tmq->tq", chances, gaps)
        apart = (gaps - usual[:, None]) * np.sqrt(chances * meant[:, None])[:, :, None]
        rows = apart.reshape(-1, _QUALITIES)
        curvature = rows.T @ rows + _DOUBT * np.eye(_QUALITIES)
        weights -= np.linalg.solve(curvature, meant @ usual + _DOUBT * weights)
    return weights, slips, -np.log(chances[:, 0] + 0.001).sum() / turns


def likings_in(choices: Choices) -> NDArray[np.float64]:
    """The leans' and the directions' weights go by size, since any corner is as good as another."""
    weights, slips, surprise = fit_likings(choices)
    liked, leans, directions = np.split(np.arcsinh(weights), [_FIRST_LEAN, _FIRST_DIRECTION])
    return np.array([*liked, *np.sort(abs(leans)), *np.sort(directions), surprise, math.log(slips)])


def comparisons_in(choices: Choices) -> NDArray[np.float64]:
    """For each turn, judge and trait, and the points: how the move played compares with the mean
    and the best, and how far the moves differ. Then the free cells, and the number of legal moves.
    """
    qualities = choices[:, :, :_POINTS]
    played, legal = qualities[:, 0], np.sum(~np.isnan(qualities[:, :, 0]), axis=1, keepdims=True)
    most, least = np.fmax.reduce(qualities, axis=1), np.fmin.reduce(qualities, axis=1)
    gaps = played - np.nansum(qualities, axis=1) / legal, most - played, most - least
    return np.hstack([*np.arcsinh(gaps), least[:, [_FIRST_TRAIT]], legal])


def signs_in(signs: Regression, comparisons: NDArray[np.floating]) -> NDArray[np.float64]:
    strengths = np.maximum(comparisons @ signs[:, :-2].T + signs[:, -2], 0).sum(axis=0) / UNIT
    return np.asarray(np.log(strengths / (len(comparisons) + IMAGINED_TURNS) + FAINTEST_SIGN))


def profile_with(level: Regression, manner: NDArray[np.float64]) -> Profile:
    score = min(max(math.exp(predict(level, manner)), LOWEST), HIGHEST)
    return Profile(score, tuple(manner.tolist()))


def profile_from(data: ChanceData, choices: Choices) -> Profile:
    signs = signs_in(data.signs, comparisons_in(choices))
    return profile_with(data.level, np.concatenate([likings_in(choices), signs]))


def usual_profile(profiles: Sequence[Profile], scores: Sequence[float]) -> Profile:
    """From a player's last games, of which `JUDGED_GAMES` are judged and `SCORED_GAMES` counted.

    The scores correct the level of a player who is unlike the simulated ones.
    """
    levels, manners = zip(*profiles, strict=True)
    level = fmean([geometric_mean(levels), *scores], [_MOVES_AS_SCORES, *[1] * len(scores)])
    return Profile(min(max(level, LOWEST), HIGHEST), tuple(np.mean(manners, axis=0).tolist()))
