"""Learning the signs of a player's strength, together with the level that follows from them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.chances import SIGNS
from tilefold.ai.coach.manner import FAINTEST_SIGN, IMAGINED_TURNS
from tilefold.ai.coach.regression import HiddenLayer, Numbers, Regression

_UNITS = 32
_PLAYERS_AT_ONCE = 12
_RATE = 0.005
_STEADINESS = 0.5
"""One player's games that disagree cost so many times as much as being wrong together. More
would draw every level towards the middle."""


class JudgedGame(NamedTuple):
    likings: Numbers
    comparisons: NDArray[np.float16]
    """A row for each turn: see `manner.comparisons_in`."""


def fit_level(
    players: Sequence[Sequence[JudgedGame]], log_scores: Numbers, steps: int
) -> tuple[Regression, Regression]:
    """The signs and the level. Every player has the same number of games."""
    chance = np.random.default_rng(0)
    some = [games[0] for games in players[:500]]
    signs = HiddenLayer(SIGNS, _turns_of(some), steps, _RATE)

    def manners_of(games: Sequence[JudgedGame]) -> tuple[Numbers, Numbers]:
        """Also how much each game's signs change with one turn's."""
        lengths = [len(game.comparisons) for game in games]
        turns = np.array(lengths, np.float32)[:, None] + IMAGINED_TURNS
        hidden = np.split(signs.hidden(_turns_of(games)), np.cumsum(lengths[:-1]))
        means = np.array([part.sum(axis=0) for part in hidden]) / turns + FAINTEST_SIGN
        return np.hstack([[game.likings for game in games], np.log(means)]), 1 / (means * turns)

    level = HiddenLayer(_UNITS, manners_of(some)[0], steps, _RATE)
    level.start_at(float(log_scores.mean()))
    for _ in range(steps):
        picked = chance.integers(len(players), size=_PLAYERS_AT_ONCE)
        games = [game for at in picked for game in players[at]]
        manners, changes = manners_of(games)
        stated = level.outputs(manners).reshape(len(picked), -1)
        agreed = stated.mean(axis=1, keepdims=True)
        errors = agreed - log_scores[picked, None] + _STEADINESS * (stated - agreed)
        slopes = level.correct(errors.ravel() / len(games))[:, -SIGNS:] * changes
        signs.learn(np.repeat(slopes, [len(game.comparisons) for game in games], axis=0))
    return signs.finished(), level.finished()


def _turns_of(games: Sequence[JudgedGame]) -> Numbers:
    return np.concatenate([game.comparisons for game in games], dtype=np.float32)
