"""Playing whole games, several at once, whoever chooses the moves."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice

from tilefold.ai.common.results import Result
from tilefold.core.game import Game
from tilefold.core.rules import Rules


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
