"""Series of games played by the computer, and their summary."""

import math
import statistics
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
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
    """Processor seconds spent choosing moves."""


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


class Difference(TypedDict):
    """By how much one player outscored another on the same seeds."""

    mean: float
    interval: tuple[float, float] | None
    wins: int
    losses: int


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
        self._stop.clear()
        with ThreadPoolExecutor(threads) as pool:
            try:
                yield from as_they_end(pool, self._play, seeds, threads)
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


def play_game(
    rules: Rules,
    seed: int,
    choose: Callable[[Game], str | None],
    max_moves: int,
    stop_at_goal: bool,
) -> tuple[Game, Result]:
    """Play until a limit is reached, or `choose` gives None in place of a legal move."""
    game = Game(rules, seed=seed)
    game.assisted = True
    thinking = 0.0
    while game.moves_played < max_moves and not (stop_at_goal and game.won):
        started = time.thread_time()
        move = choose(game)
        thinking += time.thread_time() - started
        if move is None:
            break
        game.move(move)
    top_tile = game.board.top_tile
    return game, Result(seed, game.score, top_tile, game.moves_played, game.over, thinking)


def as_they_end(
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


def _student_t(freedom: int) -> float:
    """The two-sided 95% point of Student's t, within 1%."""
    return {1: 12.71, 2: 4.30}.get(freedom) or 1.96 + 2.4 / freedom + 3.7 / freedom**2


def _interval(samples: Sequence[int]) -> tuple[float, float] | None:
    if len(samples) < 2:
        return None
    mean = statistics.fmean(samples)
    spread = _student_t(len(samples) - 1) * statistics.stdev(samples) / math.sqrt(len(samples))
    return mean - spread, mean + spread


def compare(results: Sequence[Result], others: Sequence[Result]) -> Difference:
    """Seed by seed, so that whatever luck the two share drops out."""
    other_scores = {result.seed: result.score for result in others}
    leads = [result.score - other_scores[result.seed] for result in results]
    return Difference(
        mean=statistics.fmean(leads),
        interval=_interval(leads),
        wins=sum(lead > 0 for lead in leads),
        losses=sum(lead < 0 for lead in leads),
    )


def summarise(results: Sequence[Result], seconds: float) -> Summary:
    scores = [result.score for result in results]
    tops = [result.top_tile for result in results]
    games, moves = len(results), sum(result.moves for result in results)
    interval = _interval(scores)
    tiles = (
        1 << exponent for exponent in range(min(tops).bit_length() - 1, max(tops).bit_length())
    )
    return Summary(
        games=games,
        unfinished=sum(not result.over for result in results),
        mean=statistics.fmean(scores),
        interval=interval and (max(interval[0], 0.0), interval[1]),
        median=statistics.median(scores),
        lowest=min(scores),
        highest=max(scores),
        tile_rates={tile: sum(top >= tile for top in tops) / games for tile in tiles},
        moves=moves,
        moves_per_second=moves / seconds,
        ms_per_move=1000 * sum(result.thinking for result in results) / max(moves, 1),
    )
