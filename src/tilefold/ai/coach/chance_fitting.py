"""Fitting the level and the chance to what new simulated players really achieve."""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.coach.chances import LAST_TOP, Scorer, describe, new_scorer, top_and_sum
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.level import FEWEST_MOVES, TOTALS, add_moves, level_from, level_inputs
from tilefold.ai.coach.players import Desk, SimulatedPlayer, new_desk, play_on
from tilefold.ai.coach.regression import Regression, fit
from tilefold.ai.coach.styles import family
from tilefold.ai.common.bitboard import slides

Numbers = NDArray[np.float64]

GAMES = 24
"""For each player: enough to know its mean score within about a tenth."""
_MOVES_FOR_A_PLAYER = GAMES * 700
_SAMPLE_EVERY = 40
_LEVEL_UNITS, _CHANCE_UNITS = 24, 32
_MOST_STEPS = 60_000


class _Played(NamedTuple):
    score: float
    whole: Numbers
    part: Numbers
    """The level's totals, for the game and for a first part of it."""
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


def fit_regressions(weights: NDArray[np.int16], moves: int) -> tuple[Regression, Regression]:
    """The chance's and the level's, from about so many moves."""
    chance, scorer = np.random.default_rng(0), new_scorer(weights)
    desk = new_desk(shipped_coach().weights["4x4"], 1)
    players = family(moves // _MOVES_FOR_A_PLAYER + 2, seed=1)
    careers = [[_play(player, desk, scorer, chance) for _ in range(GAMES)] for player in players]
    steps = min(50 * len(players), _MOST_STEPS)

    means = np.log([np.mean([game.score for game in games]) for games in careers])
    totals = [it for games in careers for game in games for it in (game.whole, game.part)]
    inputs = np.array([level_inputs(it) for it in totals])
    level = fit(inputs, means.repeat(2 * GAMES), _LEVEL_UNITS, steps, odds=False)

    samples, outcomes = [], []
    for games in careers:
        levels = np.log([level_from(level, game.whole) for game in games])
        for game in games:
            # The level comes from other games, or it would give this one's outcome away.
            others = [at for at in range(GAMES) if games[at] is not game]
            for sample in game.inputs:
                sample[0] = levels[chance.choice(others, chance.integers(1, 4))].mean()
            samples += game.inputs
            outcomes += game.doubled
    return fit(np.array(samples), np.array(outcomes, float), _CHANCE_UNITS, steps, odds=True), level
