"""The processes that play a bot's games, as their parent sees them.

A bot never runs in the command's own process. There it could write into the report, crash or exit
without a word, or clash with another bot's modules.
"""

import multiprocessing
import os
import signal
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from ctypes import c_char
from multiprocessing.connection import wait
from typing import Any

from tilefold.ai.bots.faults import BotError, BotInterrupt, describe_exit
from tilefold.ai.bots.series import BotPlay
from tilefold.ai.bots.worker import work
from tilefold.ai.common.results import Result
from tilefold.core.game import Game

# Not forked: this process has threads, and the bot's libraries may have more.
_CONTEXT = multiprocessing.get_context("spawn")
# An 8x8 board of 14-digit tiles takes half of this.
_MOMENT_BYTES = 2048
_POLL_SECONDS = 0.2
# After Ctrl+C, a bot has two seconds to say which line it was on.
_POLLS_TO_STOP = 10


class BotProcesses:
    """Call `warm_up`, then `series`, and `close` whatever happens."""

    def __init__(self, bot: BotPlay, count: int) -> None:
        self._bot, self._count = bot, count
        self._workers: list[_Worker] = []

    def warm_up(self) -> None:
        """Start the processes, and wait until each has loaded the bot."""
        for _ in range(self._count):
            self._workers.append(_Worker(self._bot))
        with self._passing_on_ctrl_c():
            for _ in self._answers():
                pass

    def series(self, seeds: Iterable[int]) -> Generator[tuple[Game, Result], None, None]:
        """Each game as it ends."""
        waiting = iter(seeds)
        with self._passing_on_ctrl_c():
            for worker, seed in zip(self._workers, waiting, strict=False):
                worker.play(seed)
            for worker, played in self._answers():
                if (next_seed := next(waiting, None)) is not None:
                    worker.play(next_seed)
                yield played

    def close(self) -> None:
        """Stop the games in play. An idle bot ends as a program does, so it can save its state."""
        try:
            for worker in self._workers:
                worker.connection.close()
                if worker.busy:
                    worker.process.kill()
            for worker in self._workers:
                worker.process.join()
        finally:
            for worker in self._workers:
                worker.process.kill()

    def _answers(self) -> Iterator[tuple["_Worker", Any]]:
        while busy := [worker for worker in self._workers if worker.busy]:
            # With no timeout, Windows would not hear Ctrl+C; and a dead bot's connection stays
            # open while a process that it forked lives.
            ready = wait([worker.connection for worker in busy], _POLL_SECONDS)
            for worker in busy:
                if worker.connection in ready or not worker.process.is_alive():
                    yield worker, worker.receive()

    @contextmanager
    def _passing_on_ctrl_c(self) -> Iterator[None]:
        try:
            yield
        except BotInterrupt:
            raise
        except KeyboardInterrupt:
            for worker in self._workers:
                if worker.busy:
                    raise worker.interrupt() from None
            raise


class _Worker:
    def __init__(self, bot: BotPlay) -> None:
        self._name = bot.name
        # In shared memory, so that it outlives a crash.
        self._moment = _CONTEXT.RawArray(c_char, _MOMENT_BYTES)
        self._moment.value = b"While loading"
        self.busy = True
        self.connection, far_end = _CONTEXT.Pipe()
        # The child inherits this, so Ctrl+C cannot make it print a traceback while it starts.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            # A shell's background job ignores Ctrl+C, and so do its bots.
            arguments = bot, far_end, self._moment, usual is not signal.SIG_IGN
            self.process = _CONTEXT.Process(target=work, args=arguments)
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, usual)
            far_end.close()

    def play(self, seed: int) -> None:
        self.busy = True
        try:
            self.connection.send(seed)
        except ConnectionError:
            raise self._death() from None

    def receive(self) -> Any:
        try:
            if not self.connection.poll():
                raise self._death()
            answer = self.connection.recv()
        except (EOFError, OSError):
            raise self._death() from None
        self.busy = False
        if isinstance(answer, BotError | BotInterrupt):
            raise answer
        return answer

    def interrupt(self) -> BotInterrupt:
        """Pass on Ctrl+C. A bot may catch it, or be deep in compiled code, and so not answer."""
        try:
            # Repeated, since Python misses a signal that comes just as it goes to sleep.
            for _ in range(_POLLS_TO_STOP):
                # Windows has sent it to the whole console, and its `kill` would end the process.
                if os.name == "posix" and self.process.pid and self.process.is_alive():
                    os.kill(self.process.pid, signal.SIGINT)
                if self.connection.poll(_POLL_SECONDS):
                    self.receive()
                    break
        except BotInterrupt as with_its_line:
            return with_its_line
        except BotError:
            pass
        return BotInterrupt(self._report("was stopped"))

    def _death(self) -> BotError:
        self.process.join()
        return BotError(self._report(describe_exit(self.process.exitcode or 0)))

    def _report(self, what: str) -> str:
        return f"{self._moment.value.decode()}, {self._name} {what}."
