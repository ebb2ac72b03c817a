"""Playing whole games, whoever chooses the moves."""

import time
from collections.abc import Callable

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
