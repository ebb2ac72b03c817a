"""Fitting the profile and the chance to what new simulated players really achieve."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.coach.chances import (
    LAST_TOP,
    PROFILE_INPUTS,
    ChanceData,
    Scorer,
    describe,
    new_scorer,
    top_and_sum,
)
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.level import (
    FEWEST_MOVES,
    MANNER_INPUTS,
    TOTALS,
    add_moves,
    level_inputs,
    profile_from,
)
from tilefold.ai.coach.players import Desk, SimulatedPlayer, new_desk, play_on
from tilefold.ai.coach.regression import fit
from tilefold.ai.coach.styles import family
from tilefold.ai.common.bitboard import slides

Numbers = NDArray[np.float64]

GAMES = 12
"""For each player: enough to know its mean score within about a sixth."""
_MOVES_FOR_A_PLAYER = GAMES * 700
_SAMPLE_EVERY = 20
_SAMPLES_FOR_A_PLAYER = 500
"""At most, or the long games of the best players would outweigh the rest."""
_UNITS = 32
_MOST_STEPS = 100_000


class _Played(NamedTuple):
    score: float
    whole: Numbers
    part: Numbers
    """The profile's totals, for the game and for a first part of it."""
    inputs: list[Numbers]
    doubled: list[bool]
    """For some of its moves: the chance's inputs, and whether the top tile was doubled."""


def _play(
    player: SimulatedPlayer, desk: Desk, scorer: Scorer, chance: np.random.Generator
) -> _Played:
    length, score, _ = play_on(player, desk, u64(0), 1 << 15)
    boards, moves = desk.boards[:length], desk.moves[:length]
    part, cut = np.zeros(TOTALS), int(FEWEST_MOVES * (length / FEWEST_MOVES) ** chance.random())
    add_moves(desk.search, scorer, boards[:cut], moves[:cut], part)
    whole = part.copy()
    add_moves(desk.search, scorer, boards[cut:], moves[cut:], whole)
    played, last_top = _Played(score, whole, part, [], []), top_and_sum(boards[-1])[0]
    # The last move is left out, since the risk of being stuck at once is known exactly.
    for turn in range(chance.integers(_SAMPLE_EVERY), length - 1, _SAMPLE_EVERY):
        slid = u64(slides(boards[turn], 4)[0][moves[turn]])
        top = top_and_sum(slid)[0]
        if top <= LAST_TOP:
            describe(scorer, slid)
            played.inputs.append(scorer.inputs.copy())
            played.doubled.append(last_top > top)
    return played


def fit_regressions(weights: NDArray[np.int16], moves: int) -> ChanceData:
    """From about so many moves."""
    chance, scorer = np.random.default_rng(0), new_scorer(weights)
    desk = new_desk(shipped_coach().weights["4x4"], 1)
    players = family(moves // _MOVES_FOR_A_PLAYER + 2, seed=1)
    careers = [[_play(player, desk, scorer, chance) for _ in range(GAMES)] for player in players]
    steps = min(40 * len(players), _MOST_STEPS)

    whole = np.array([[level_inputs(game.whole) for game in games] for games in careers])
    parts = np.array([[level_inputs(game.part) for game in games] for games in careers])
    scores = np.array([[game.score for game in games] for games in careers])
    usual = whole.mean(axis=1).T[list(MANNER_INPUTS)]
    level, *manner = (
        fit(np.vstack([whole, parts]), np.tile(means, 2), _UNITS, steps // 3, odds=False)
        for means in (np.log(scores.mean(axis=1)), *usual)
    )
    data = ChanceData(weights, np.zeros((0, 0), np.int32), level, tuple(manner))

    samples, outcomes = zip(
        *(it for games in careers for it in _samples(data, games, chance)), strict=True
    )
    inputs, targets = np.array(samples)[:, None], np.array(outcomes, float)
    return data._replace(chance=fit(inputs, targets, 2 * _UNITS, steps, odds=True))


def _samples(
    data: ChanceData, games: list[_Played], chance: np.random.Generator
) -> Iterator[tuple[Numbers, bool]]:
    """Half have their own game's profile, as in a review; half that of others, as in a hint."""
    profiles = [profile_from(data, game.whole) for game in games]
    numbers = np.array([(np.log(level), *manner) for level, manner, _ in profiles])
    kept = _SAMPLES_FOR_A_PLAYER / max(sum(len(game.inputs) for game in games), 1)
    for at, game in enumerate(games):
        others = np.delete(numbers, at, axis=0)
        for sample, doubled in zip(game.inputs, game.doubled, strict=True):
            if chance.random() < kept:
                hindsight = chance.random() < 0.5
                known = numbers[[at]] if hindsight else chance.choice(others, chance.integers(1, 4))
                sample[:PROFILE_INPUTS] = *known.mean(axis=0), hindsight
                yield sample, doubled
