"""Whole games of the simulated players in ai/coach/styles.py, which stand in for people."""

from functools import cache

import numpy as np

from tilefold import Game
from tilefold.ai.coach import players
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.styles import HELD_OUT, STYLES
from tilefold.ai.common.bitboard import MOVES, pack
from tilefold.ai.common.lines import exponents_of

PLAYERS = STYLES | HELD_OUT
FIRST_SEED = 5000
"""The coach was tuned on lower seeds."""


@cache
def _desk():
    return players.new_simulator(shipped_coach().weights["4x4"], 0)


def _bits(board):
    return np.uint64(pack(exponents_of(board), 4))


def casual_game(name, seed, until=2048, coach=None, rules=None):
    """Ends when stuck, or at the tile `until`.

    `coach(board, move)` may stop a move, by giving those from which the player must then choose.
    """
    game, simulator = Game(rules, seed=seed), _desk()
    simulator.random[0] = seed
    while game.board.top_tile < until:
        number = players.choose(PLAYERS[name], simulator, _bits(game.board))
        if number < 0:
            break
        allowed = (coach and coach(game.board, MOVES[number])) or [MOVES[number]]
        game.move(max(allowed, key=lambda move: simulator.likings[MOVES.index(move)]))
    return game


def mean_score(name, games):
    simulator = _desk()
    simulator.random[0] = 0
    return np.mean(
        [players.play_on(PLAYERS[name], simulator, np.uint64(0), 1 << 15)[1] for _ in range(games)]
    )


def score_after(name, board, move, seed):
    """The points that the player makes with that move and after it, until 2048 or the end."""
    simulator, slide = _desk(), board.slide(move)
    simulator.random[0] = seed
    if slide.board.top_tile >= 2048:
        return slide.gained
    return slide.gained + players.play_on(PLAYERS[name], simulator, _bits(slide.board), 2048)[1]


def share_doubled(name, slid, tries):
    """How often the player goes on to double the top tile, from a board that awaits its new one."""
    plays = (PLAYERS[name], _desk(), _bits(slid), 2 * slid.top_tile)
    return np.mean([players.play_on(*plays)[2] for _ in range(tries)])
