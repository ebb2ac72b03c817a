"""The built-in bots, to measure one's own against."""

import random
from collections.abc import Callable

from tilefold.core.board import Board
from tilefold.core.game import Game
from tilefold.core.rules import Rules

Bot = Callable[[Board], object]
"""It should return a move, but nothing is taken on trust."""


def random_bot(_rules: Rules) -> Bot:
    return lambda board: random.choice(board.legal_moves)


def coach_bot(rules: Rules) -> Bot:
    """Follows the page's hints."""
    # Here, so that other bots' processes start without it.
    from tilefold.ai.coach.advice import assess
    from tilefold.ai.coach.data import shipped_coach

    coach = shipped_coach()

    def play(board: Board) -> str:
        return assess(coach, board, rules).moves[0].move

    play(Game(rules).board)  # So that compiling does not count as thinking.
    return play


BASELINES = {"random": random_bot, "coach": coach_bot}
