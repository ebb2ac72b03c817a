"""Series of games played by a bot."""

import multiprocessing
import os
import random
import signal
import sys
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing.process import BaseProcess

import numpy as np

from tilefold.ai.bots.baselines import Bot
from tilefold.ai.bots.faults import BotError, BotInterrupt, describe, place_of
from tilefold.ai.bots.loading import load_bot
from tilefold.ai.common.results import Result
from tilefold.ai.common.series import as_they_end, play_game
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
    apart: bool = False
    """Never load it in this process, where another bot's modules may have the names of its own."""

    def warm_up(self) -> None:
        if self.apart:
            list(replace(self, max_moves=0).series([0], 1))
        else:
            load_bot(self.name, self.rules)

    def series(
        self, seeds: Iterable[int], processes: int
    ) -> Generator[tuple[Game, Result], None, None]:
        """Each game as it ends. Closing the iterator stops those still in play.

        Threads would share the interpreter's lock, the bot's variables and `random`, and could
        not be stopped. So games are played right here, or else each in a process of its own.
        """
        if processes == 1 and not self.apart:
            yield from map(self._play, seeds)
            return
        others = set(multiprocessing.active_children())
        # Not forked: this process has threads, and the bot's libraries may have more.
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(processes, context, _start_worker) as pool:
            try:
                yield from as_they_end(pool, self._play, seeds, processes)
            except BrokenExecutor:
                raise BotError(f"A process that was playing {self.name} died.") from None
            except BaseException:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.kill()
                raise

    def _play(self, seed: int) -> tuple[Game, Result]:
        bot = load_bot(self.name, self.rules)
        # A bot that throws dice then repeats its game, and so its faults, from the seed alone.
        # Text is hashed, so the dice do not give away the seed, which would foretell every tile.
        random.seed(f"dice {seed}")
        np.random.seed(random.getrandbits(32))
        return play_game(
            self.rules, seed, lambda game: self._ask(bot, game), self.max_moves, self.stop_at_goal
        )

    def _ask(self, bot: Bot, game: Game) -> str | None:
        legal = game.legal_moves
        if not legal:
            return None
        try:
            answer = bot(game.board)
        except KeyboardInterrupt as error:
            raise BotInterrupt(self._report(game, f"was stopped{place_of(error)}")) from None
        except BaseException as error:  # sys.exit() too.
            raise BotError(self._report(game, f"raised {describe(error)}")) from error
        if isinstance(answer, str) and answer in legal:
            return legal[legal.index(answer)]  # The answer may be NumPy's string, or an enum.
        is_move = isinstance(answer, str) and answer in game.board.shape.moves
        fault = "slides nothing" if is_move else "is not a move"
        choices = ", ".join(map(repr, legal))
        what = f"returned {quoted(answer)}, which {fault} (legal here: {choices})"
        raise BotError(self._report(game, what))

    def _report(self, game: Game, what: str) -> str:
        moment = f"On move {game.moves_played + 1} of seed {game.record.seed}"
        return f"{moment}, with the board {game.board}, {self.name} {what}."


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl+C.
    sys.stdout = sys.stderr  # Standard output is for the report.
    parent = multiprocessing.parent_process()
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)
