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
    TOP_INPUT,
    ChanceData,
    Profile,
    Scorer,
    describe,
    new_scorer,
    top_and_sum,
)
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.level_fitting import JudgedGame, fit_level
from tilefold.ai.coach.manner import (
    FEWEST_MOVES,
    Choices,
    choices_in,
    comparisons_in,
    likings_in,
    signs_in,
)
from tilefold.ai.coach.players import LONGEST_GAME, Desk, SimulatedPlayer, new_desk, play_on
from tilefold.ai.coach.regression import Numbers, fit_odds, predict
from tilefold.ai.coach.styles import family
from tilefold.ai.common.bitboard import slides

_JUDGED_GAMES = 3
"""A player's manner comes from these. The outcomes come from their other games, so that no chance
is learned from a profile that has seen how the game went."""
_OTHER_GAMES = (36, 12, 6)
"""By how far the player looks ahead, which is slow to simulate."""
_MOVES_FOR_A_PLAYER = 15_000
_SAMPLE_EVERY = 20
_SAMPLES = 300
"""For each player, or the long games of the best would outweigh the rest."""
_REPEATS = {10: 2, 11: 4}
"""By the top tile's exponent. Few players get so far, and their chances would be neglected."""
_UNITS = 64
_LEVEL_STEPS, _CHANCE_STEPS = 3, 25
"""For each player."""
_ALIKE = 0.05
"""The share of players, nearest to a level, whose mean manner stands for that level."""


class _Career(NamedTuple):
    score: float
    games: list[JudgedGame]
    """Each judged game, and last a game's first part, as when it is still in play."""
    inputs: Numbers
    doubled: NDArray[np.bool_]
    """For some moves of the other games: the chance's inputs, and whether the tile was made."""


def _judged(choices: Choices) -> JudgedGame:
    return JudgedGame(
        likings_in(choices).astype(np.float32), comparisons_in(choices).astype(np.float16)
    )


def _career(
    player: SimulatedPlayer, desk: Desk, scorer: Scorer, chance: np.random.Generator
) -> _Career:
    scores, games, samples = [], [], []
    for _ in range(_JUDGED_GAMES):
        length, score, _ = play_on(player, desk, u64(0), LONGEST_GAME)
        choices = choices_in(desk.search, scorer, desk.boards[:length], desk.moves[:length])
        scores.append(score)
        games.append(_judged(choices))
    part = FEWEST_MOVES * (len(choices) / FEWEST_MOVES) ** chance.random()
    games.append(_judged(choices[: int(part)]))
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
    return _Career(float(np.mean(scores)), games, np.array(inputs), np.array(doubled))


def fit_regressions(weights: NDArray[np.int16], moves: int) -> ChanceData:
    """With a player for each few thousand of `moves`."""
    chance, scorer = np.random.default_rng(0), new_scorer(weights)
    desk = new_desk(shipped_coach().weights["4x4"], 1)
    players = family(moves // _MOVES_FOR_A_PLAYER + 2, seed=1)
    careers = [_career(player, desk, scorer, chance) for player in players]
    return _fit_to(weights, careers)


def _fit_to(weights: NDArray[np.int16], careers: list[_Career]) -> ChanceData:
    chance, count = np.random.default_rng(1), len(careers)
    scores = np.log([career.score for career in careers], dtype=np.float32)
    signs, level = fit_level([career.games for career in careers], scores, _LEVEL_STEPS * count)
    usual = []
    for career in careers:
        manners = [np.hstack([it.likings, signs_in(signs, it.comparisons)]) for it in career.games]
        profiles = np.array([(predict(level, manner), *manner) for manner in manners])
        usual.append(mean := profiles[:_JUDGED_GAMES].mean(axis=0))
        # Some from one game or a part, as in a review; some the mean of three, as in a hint.
        mixed = chance.choice([*profiles, mean, mean], len(career.inputs))
        career.inputs[:, :PROFILE_INPUTS] = mixed

    def typical(score: int) -> Profile:
        nearest = np.abs(scores - np.log(score)).argsort()[: int(_ALIKE * count) + 1]
        return Profile(score, tuple(np.array(usual)[nearest, 1:].mean(axis=0)))

    inputs = np.concatenate([career.inputs for career in careers])
    doubled = np.concatenate([career.doubled for career in careers])
    repeats = np.array([_REPEATS.get(top, 1) for top in inputs[:, TOP_INPUT].tolist()])
    odds = fit_odds(
        inputs.repeat(repeats, axis=0), doubled.repeat(repeats), _UNITS, _CHANCE_STEPS * count
    )
    return ChanceData(weights, odds, level, signs, typical(BEGINNER_LEVEL), typical(CASUAL_LEVEL))
