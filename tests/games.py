"""Games and boards for tests to work on."""

import random
from pathlib import Path

from hypothesis import strategies as st

from tilefold import Board, Game, Rules
from tilefold.core.shapes import SHAPES

SAMPLES = Path(__file__).parent / "samples"


def play(game, moves, seed=0):
    """Plays random legal moves, fewer if the game ends."""
    chance = random.Random(seed)
    for _ in range(moves):
        if game.over:
            break
        game.move(chance.choice(game.legal_moves))
    return game


def long_game(turns, seed=1):
    """Circling on 8x8 lasts for millions of turns."""
    game = Game(Rules("8x8", "endless"), seed=seed)
    while game.moves_played < turns:
        for move in ("left", "down", "right", "up"):
            if game.moves_played < turns:
                game.move(move)
    return game


@st.composite
def boards(draw, sizes=tuple(SHAPES)):
    shape = SHAPES[draw(st.sampled_from(sizes))]
    values = st.sampled_from([0, 0, 2, 2, 4, 8, 2**17, 2**40])
    return Board(shape, tuple(draw(values) for _ in range(shape.cell_count)))


@st.composite
def games(draw):
    rules = Rules(
        draw(st.sampled_from(list(SHAPES))),
        draw(st.sampled_from(["auto", "endless", 8])),
        draw(st.sampled_from([0, 0.1, 0.5, 1])),
    )
    seed = draw(st.integers(0, 2**32 - 1))
    game = play(Game(rules, seed=seed), draw(st.integers(0, 80)), seed)
    for _ in range(draw(st.integers(0, 40))):
        game.undo()
    return game
