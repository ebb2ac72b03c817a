"""Fitting the level and the chance to what new simulated players really achieve."""

import math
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
    JUDGED_GAMES,
    SCORED_GAMES,
    Choices,
    choices_in,
    comparisons_in,
    likings_in,
    profile_with,
    signs_in,
    usual_profile,
)
from tilefold.ai.coach.players import (
    LONGEST_GAME,
    SimulatedPlayer,
    Simulator,
    new_simulator,
    play_on,
)
from tilefold.ai.coach.regression import Numbers, fit_odds
from tilefold.ai.coach.styles import family
from tilefold.ai.common.bitboard import slides

_OTHER_GAMES = (36, 16, 10)
"""By how far the player looks ahead, which is slow to simulate. The outcomes come from these, not
from the judged games, so that no chance is learned from a profile that has seen how it went."""
_MOVES_FOR_A_PLAYER = 10_000
_SAMPLE_EVERY = 20
_SAMPLES = 300
"""For each player, or the long games of the best would outweigh the rest."""
_TOP_WEIGHTS = np.array([0.3] * 7 + [1, 1, 1, 2, 4], np.float32)
"""By the top tile's exponent. Below 128 little is at stake, and few players get to 1024."""
_UNITS = 96
_LEVEL_STEPS, _CHANCE_STEPS = 3, 12
"""For each player."""
_ALIKE = 0.05
"""The share of players, nearest to a level, whose mean manner stands for that level."""


class _PlayerGames(NamedTuple):
    scores: list[float]
    games: list[JudgedGame]
    """Each judged game, and last a game's first part, as when it is still in play."""
    inputs: Numbers
    doubled: NDArray[np.bool_]
    earlier: NDArray[np.int64]
    """For some moves of the other games: the chance's inputs, whether the tile was made, and how
    many games were played before."""


def _judged(choices: Choices) -> JudgedGame:
    return JudgedGame(
        likings_in(choices).astype(np.float32), comparisons_in(choices).astype(np.float16)
    )


def _player_games(
    player: SimulatedPlayer, simulator: Simulator, scorer: Scorer, seed: int
) -> _PlayerGames:
    chance = np.random.default_rng(seed)
    simulator.random[0] = chance.integers(1 << 63)
    scores, games, samples = [], [], []
    for _ in range(JUDGED_GAMES):
        length, score, _ = play_on(player, simulator, u64(0), LONGEST_GAME)
        choices = choices_in(
            simulator.search, scorer, simulator.boards[:length], simulator.moves[:length]
        )
        scores.append(score)
        games.append(_judged(choices))
    part = FEWEST_MOVES * (len(choices) / FEWEST_MOVES) ** chance.random()
    games.append(_judged(choices[: int(part)]))
    for _ in range(_OTHER_GAMES[int(player.depth) - 1]):
        length, score, _ = play_on(player, simulator, u64(0), LONGEST_GAME)
        scores.append(score)
        last_top = top_and_sum(simulator.boards[length - 1])[0]
        # The last move is left out, since the risk of being stuck at once is known exactly.
        for turn in range(chance.integers(_SAMPLE_EVERY), length - 1, _SAMPLE_EVERY):
            slid = u64(slides(simulator.boards[turn], 4)[0][simulator.moves[turn]])
            top = top_and_sum(slid)[0]
            if top > LAST_TOP:
                break
            samples.append((slid, last_top > top, len(scores) - 1))
    kept = [samples[at] for at in chance.permutation(len(samples))[:_SAMPLES]]
    boards, doubled, earlier = zip(*kept, strict=True)
    inputs = np.empty((len(kept), len(scorer.inputs)), np.float32)
    for row, board in zip(inputs, boards, strict=True):
        describe(scorer, board)
        row[:] = scorer.inputs
    return _PlayerGames(scores, games, inputs, np.array(doubled), np.array(earlier))


def fit_regressions(weights: NDArray[np.int16], moves: int) -> ChanceData:
    """With a player for each few thousand of `moves`."""
    scorer, simulator = new_scorer(weights), new_simulator(shipped_coach().weights["4x4"], 0)
    players = family(moves // _MOVES_FOR_A_PLAYER + 2, seed=1)
    samples = [
        _player_games(player, simulator, scorer, seed) for seed, player in enumerate(players)
    ]
    return _fit_to(weights, samples)


def _add_profiles(
    sample: _PlayerGames, profiles: list[Profile], chance: np.random.Generator
) -> None:
    """Half as in a review, from one game or a part; half as in a hint, from the games before."""
    usual = [
        usual_profile(profiles[:JUDGED_GAMES], sample.scores[:count][-SCORED_GAMES:])
        for count in range(len(sample.scores))
    ]
    rows = np.array([(math.log(level), *manner) for level, manner in usual + profiles])
    count = len(sample.inputs)
    single = len(usual) + chance.integers(len(profiles), size=count)
    picked = np.where(chance.random(count) < 0.5, single, sample.earlier)
    sample.inputs[:, :PROFILE_INPUTS] = rows[picked]


def _weights_of(sample: _PlayerGames) -> Numbers:
    """A top tile that the player seldom has counts for more. Or else a large tile would itself be
    taken for a sign of strength, and weak players who make one would be overrated.
    """
    tops = sample.inputs[:, TOP_INPUT].astype(np.int64)
    counts = np.bincount(tops)[tops].astype(np.float32)
    return np.asarray(_TOP_WEIGHTS[tops] / np.sqrt(counts), np.float32)


def _fit_to(weights: NDArray[np.int16], samples: list[_PlayerGames]) -> ChanceData:
    chance, count = np.random.default_rng(1), len(samples)
    scores = np.log([np.mean(sample.scores) for sample in samples], dtype=np.float32)
    signs, level = fit_level([sample.games for sample in samples], scores, _LEVEL_STEPS * count)
    usual = []
    for sample in samples:
        manners = [np.hstack([it.likings, signs_in(signs, it.comparisons)]) for it in sample.games]
        usual.append(np.mean(manners[:JUDGED_GAMES], axis=0))
        _add_profiles(sample, [profile_with(level, manner) for manner in manners], chance)

    def typical(score: int) -> Profile:
        nearest = np.abs(scores - np.log(score)).argsort()[: int(_ALIKE * count) + 1]
        return Profile(score, tuple(np.array(usual)[nearest].mean(axis=0)))

    odds = fit_odds(
        np.concatenate([sample.inputs for sample in samples]),
        np.concatenate([sample.doubled for sample in samples]),
        np.concatenate([_weights_of(sample) for sample in samples]),
        _UNITS,
        _CHANCE_STEPS * count,
    )
    return ChanceData(weights, odds, level, signs, typical(BEGINNER_LEVEL), typical(CASUAL_LEVEL))
