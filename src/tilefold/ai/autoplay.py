"""Series of games played by the computer, and their summary."""

import math
import statistics
import threading
import time
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypedDict

from tilefold.ai.player import Player, check_limits
from tilefold.core.game import Game
from tilefold.core.rules import Rules


class Result(NamedTuple):
    seed: int
    score: int
    top_tile: int
    moves: int
    over: bool
    """False when a limit ended the game."""
    thinking: float
    """Processor seconds spent ranking moves."""


class Summary(TypedDict):
    games: int
    unfinished: int
    mean: float
    interval: tuple[float, float] | None
    """Holds the true mean with 95% confidence; None for one game."""
    median: float
    lowest: int
    highest: int
    tile_rates: dict[int, float]
    """The share of games that reached each tile."""
    moves: int
    moves_per_second: float
    ms_per_move: float


@dataclass(frozen=True)
class Autoplay:
    """How the computer plays each game of a series."""

    player: Player
    rules: Rules
    max_moves: int
    stop_at_goal: bool = False
    depth: int | None = None
    seconds: float | None = None
    _stop: threading.Event = field(default_factory=threading.Event)

    def warm_up(self) -> None:
        """Load and compile first, so that neither counts as thinking."""
        check_limits(self.depth, self.seconds)
        self.player.rank_moves(Game(self.rules).board, depth=1)

    def series(
        self, seeds: Iterable[int], threads: int
    ) -> Generator[tuple[Game, Result], None, None]:
        """Each game as it ends. Closing the iterator stops those still in play."""
        waiting = iter(seeds)
        playing: set[Future[tuple[Game, Result]]] = set()
        self._stop.clear()
        with ThreadPoolExecutor(threads) as pool:
            try:
                while True:
                    starting = islice(waiting, threads - len(playing))
                    playing |= {pool.submit(self._play, seed) for seed in starting}
                    if not playing:
                        return
                    # With no timeout, Windows would not hear Ctrl+C until a game ended.
                    ended, playing = wait(playing, 0.2, FIRST_COMPLETED)
                    yield from (future.result() for future in ended)
            finally:
                self._stop.set()

    def _play(self, seed: int) -> tuple[Game, Result]:
        game = Game(self.rules, seed=seed)
        game.assisted = True
        thinking = 0.0
        while game.moves_played < self.max_moves and not self._stop.is_set():
            if self.stop_at_goal and game.won:
                break
            started = time.thread_time()
            ranked = self.player.rank_moves(
                game.board, self.rules.four_chance, depth=self.depth, seconds=self.seconds
            )
            thinking += time.thread_time() - started
            if not ranked:
                break
            game.move(ranked[0].move)
        top_tile = game.board.top_tile
        return game, Result(seed, game.score, top_tile, game.moves_played, game.over, thinking)


def _student_t(freedom: int) -> float:
    """The two-sided 95% point of Student's t, within 1%."""
    return {1: 12.71, 2: 4.30}.get(freedom) or 1.96 + 2.4 / freedom + 3.7 / freedom**2


def summarise(results: Sequence[Result], seconds: float) -> Summary:
    scores = [result.score for result in results]
    tops = [result.top_tile for result in results]
    games, moves = len(results), sum(result.moves for result in results)
    mean = statistics.fmean(scores)
    interval = None
    if games > 1:
        spread = _student_t(games - 1) * statistics.stdev(scores) / math.sqrt(games)
        interval = (max(mean - spread, 0.0), mean + spread)
    tiles = (
        1 << exponent for exponent in range(min(tops).bit_length() - 1, max(tops).bit_length())
    )
    return Summary(
        games=games,
        unfinished=sum(not result.over for result in results),
        mean=mean,
        interval=interval,
        median=statistics.median(scores),
        lowest=min(scores),
        highest=max(scores),
        tile_rates={tile: sum(top >= tile for top in tops) / games for tile in tiles},
        moves=moves,
        moves_per_second=moves / seconds,
        ms_per_move=1000 * sum(result.thinking for result in results) / max(moves, 1),
    )
