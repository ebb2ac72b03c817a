"""A bot's games, played in this process."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tilefold.ai.bots.baselines import Bot
from tilefold.ai.bots.faults import BotError, BotInterrupt, describe, place_of
from tilefold.ai.bots.loading import load_bot
from tilefold.ai.common.results import Result
from tilefold.ai.common.series import play_game
from tilefold.core.board import Board
from tilefold.core.errors import quoted
from tilefold.core.game import Game
from tilefold.core.rules import Rules


@dataclass(frozen=True)
class BotPlay:
    """How a bot plays each game of a series."""

    name: str
    rules: Rules
    max_moves: int
    stop_at_goal: bool = False

    def play(self, seed: int, note_moment: Callable[[str], None]) -> tuple[Game, Result]:
        """`note_moment` hears where the game stands before each move, in case of a crash."""
        bot = load_bot(self.name, self.rules)
        # A random bot then repeats its game, and so its faults, from the seed alone.
        # Text is hashed, so the bot's random numbers hide the seed, which predicts every tile.
        random.seed(f"dice {seed}")
        np.random.seed(random.getrandbits(32))

        def choose(game: Game) -> str | None:
            legal = game.legal_moves
            if not legal:
                return None
            moment = f"On move {game.moves_played + 1} of seed {seed}, with the board {game.board}"
            note_moment(moment)
            return _ask(bot, game.board, legal, f"{moment}, {self.name}")

        return play_game(self.rules, seed, choose, self.max_moves, self.stop_at_goal)


def _ask(bot: Bot, board: Board, legal: tuple[str, ...], who: str) -> str:
    try:
        answer = bot(board)
    except KeyboardInterrupt as error:
        raise BotInterrupt(f"{who} was stopped{place_of(error)}.") from None
    except BaseException as error:  # sys.exit() too.
        raise BotError(f"{who} raised {describe(error)}.") from error
    if isinstance(answer, str) and answer in legal:
        return legal[legal.index(answer)]  # The answer may be NumPy's string, or an enum.
    is_move = isinstance(answer, str) and answer in board.shape.moves
    fault = "slides nothing" if is_move else "is not a move"
    choices = ", ".join(map(repr, legal))
    raise BotError(f"{who} returned {quoted(answer)}, which {fault} (legal here: {choices}).")
