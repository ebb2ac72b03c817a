"""Whole games played by the computer."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice

from tilefold.ai.common.results import Result
from tilefold.ai.common.series import play_game
from tilefold.ai.strong.player import StrongPlayer, check_limits
from tilefold.core.game import Game
from tilefold.core.rules import Rules


@dataclass(frozen=True)
class Autoplay:
    """How the computer plays each game of a series."""

    player: StrongPlayer
    rules: Rules
    max_moves: int
    stop_at_goal: bool = False
    depth: int | None = None
    seconds: float | None = None
    _stop: threading.Event = field(default_factory=threading.Event)

    def warm_up(self) -> None:
        """Load and compile first, so that neither counts as thinking."""
        check_limits(self.depth, self.seconds)
        self.player.rank_moves(
            Game(self.rules).board, self.rules.four_chance, depth=self.depth and 1
        )

    def series(
        self, seeds: Iterable[int], threads: int
    ) -> Generator[tuple[Game, Result], None, None]:
        """Each game as it ends. Closing the iterator stops those still in play."""
        self._stop.clear()
        with ThreadPoolExecutor(threads) as pool:
            try:
                yield from _as_they_end(pool, self._play, seeds, threads)
            finally:
                self._stop.set()

    def _play(self, seed: int) -> tuple[Game, Result]:
        return play_game(self.rules, seed, self._choose, self.max_moves, self.stop_at_goal)

    def _choose(self, game: Game) -> str | None:
        if self._stop.is_set():
            return None
        ranked = self.player.rank_moves(
            game.board, self.rules.four_chance, depth=self.depth, seconds=self.seconds
        )
        return ranked[0].move if ranked else None


def _as_they_end(
    pool: Executor, play: Callable[[int], tuple[Game, Result]], seeds: Iterable[int], at_once: int
) -> Iterator[tuple[Game, Result]]:
    waiting = iter(seeds)
    playing: set[Future[tuple[Game, Result]]] = set()
    while True:
        playing |= {pool.submit(play, seed) for seed in islice(waiting, at_once - len(playing))}
        if not playing:
            return
        # With no timeout, Windows would not hear Ctrl+C until a game ended.
        ended, playing = wait(playing, 0.2, FIRST_COMPLETED)
        yield from (future.result() for future in ended)
