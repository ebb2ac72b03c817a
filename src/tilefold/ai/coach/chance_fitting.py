"""Fitting the level and the chance to what new simulated players really achieve."""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.coach.chances import (
    BEGINNER_LEVEL,
    CASUAL_LEVEL,
    LAST_TOP,
    PROFILE_INPUTS,
    ChanceData,
    Profile,
    Scorer,
    describe,
    new_scorer,
    top_and_sum,
)
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.manner import FEWEST_MOVES, choices_in, manner_of
from tilefold.ai.coach.players import LONGEST_GAME, Desk, SimulatedPlayer, new_desk, play_on
from tilefold.ai.coach.regression import Regression, fit, predict
from tilefold.ai.coach.styles import family
from tilefold.ai.common.bitboard import slides

Numbers = NDArray[np.float64]

_JUDGED_GAMES = 3
"""A player's manner comes from these. The outcomes come from their other games, so that no chance
is learned from a profile that has seen how the game went."""
_OTHER_GAMES = (36, 10, 4)
"""By how far the player looks ahead, which is slow to simulate."""
_MOVES_FOR_A_PLAYER = 5000
_SAMPLE_EVERY = 20
_SAMPLES = 400
"""For each player, or the long games of the best would outweigh the rest."""
_UNITS = 32
_MOST_STEPS = 100_000
_ALIKE = 0.05
"""The share of players, nearest to a level, whose mean manner stands for that level."""


class _Career(NamedTuple):
    score: float
    manners: Numbers
    """Of each judged game, and last of a game's first part, as when it is still in play."""
    inputs: Numbers
    doubled: NDArray[np.bool_]
    """For some moves of the other games: the chance's inputs, and whether the tile was made."""


def _career(
    player: SimulatedPlayer, desk: Desk, scorer: Scorer, chance: np.random.Generator
) -> _Career:
    scores, manners, samples = [], [], []
    for _ in range(_JUDGED_GAMES):
        length, score, _ = play_on(player, desk, u64(0), LONGEST_GAME)
        choices = choices_in(desk.search, scorer, desk.boards[:length], desk.moves[:length])
        scores.append(score)
        manners.append(manner_of(choices))
    part = FEWEST_MOVES * (len(choices) / FEWEST_MOVES) ** chance.random()
    manners.append(manner_of(choices[: int(part)]))
    for _ in range(_OTHER_GAMES[int(player.depth) - 1]):
        length, score, _ = play_on(player, desk, u64(0), LONGEST_GAME)
        scores.append(score)
        last_top = top_and_sum(desk.boards[length - 1])[0]
        # The last move is left out, since the risk of being stuck at once is known exactly.
        for turn in range(chance.integers(_SAMPLE_EVERY), length - 1, _SAMPLE_EVERY):
            slid = u64(slides(desk.boards[turn], 4)[0][desk.moves[turn]])
            top = top_and_sum(slid)[0]
            if top > LAST_TOP:
                break
            samples.append((slid, last_top > top))
    inputs, doubled = [], []
    for at in chance.permutation(len(samples))[:_SAMPLES]:
        describe(scorer, samples[at][0])
        inputs.append(scorer.inputs.astype(np.float32))
        doubled.append(samples[at][1])
    return _Career(float(np.mean(scores)), np.array(manners), np.array(inputs), np.array(doubled))


def _add_profiles(career: _Career, level: Regression, chance: np.random.Generator) -> None:
    """Some from one game or a part, as in a review; some the mean of three, as in a hint."""
    own = np.array([(predict(level, manner), *manner) for manner in career.manners])
    mean = own[:_JUDGED_GAMES].mean(axis=0)
    career.inputs[:, :PROFILE_INPUTS] = chance.choice([*own, mean, mean], len(career.inputs))


def fit_regressions(weights: NDArray[np.int16], moves: int) -> ChanceData:
    """With a player for each few thousand of `moves`."""
    chance, scorer = np.random.default_rng(0), new_scorer(weights)
    desk = new_desk(shipped_coach().weights["4x4"], 1)
    players = family(moves // _MOVES_FOR_A_PLAYER + 2, seed=1)
    careers = [_career(player, desk, scorer, chance) for player in players]
    return _fit_to(weights, careers)


def _fit_to(weights: NDArray[np.int16], careers: list[_Career]) -> ChanceData:
    chance, steps = np.random.default_rng(1), min(25 * len(careers), _MOST_STEPS)
    manners = np.array([career.manners for career in careers])
    scores = np.log([career.score for career in careers])
    level = fit(manners, scores, _UNITS, steps // 3, odds=False)
    for career in careers:
        _add_profiles(career, level, chance)
    inputs = np.concatenate([career.inputs for career in careers])[:, None]
    doubled = np.concatenate([career.doubled for career in careers]).astype(float)

    def typical(score: int) -> Profile:
        nearest = np.abs(scores - np.log(score)).argsort()[: int(_ALIKE * len(careers)) + 1]
        return Profile(score, tuple(manners[nearest, :_JUDGED_GAMES].mean(axis=(0, 1))))

    odds = fit(inputs, doubled, 2 * _UNITS, steps, odds=True)
    return ChanceData(weights, odds, level, typical(BEGINNER_LEVEL), typical(CASUAL_LEVEL))
