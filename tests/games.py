"""Games and boards for tests to work on."""

import random
from contextlib import suppress
from pathlib import Path

from hypothesis import strategies as st

from tilefold import Board, Game, MalformedError, Rules
from tilefold.core.shapes import SHAPES, with_blocks

SAMPLES = Path(__file__).parent / "samples"


def play(game, moves, seed=0):
    """Plays random legal moves, fewer if the game ends."""
    chance = random.Random(seed)
    for _ in range(moves):
        if not game.legal_moves:
            break
        game.move(chance.choice(game.legal_moves))
    return game


def play_with_power_ups(game, turns, seed=0):
    """Random moves, and now and then a try at a power-up, which may be refused."""
    chance = random.Random(seed)
    for _ in range(turns):
        cells = game.board.cells
        if game.legal_moves and chance.random() < 0.85:
            game.move(chance.choice(game.legal_moves))
        elif (kind := chance.randrange(3)) == 0:
            game.swap(chance.randrange(len(cells)), chance.randrange(len(cells)))
        elif kind == 1:
            game.remove(chance.choice(cells))
        else:
            game.undo()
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
def any_rules(draw, power_ups=(False, True)):
    shape = SHAPES[draw(st.sampled_from(["2x2", "2x4", "3x3", "4x4", "5x5", "hex2", "hex3"]))]
    with suppress(MalformedError):
        shape = with_blocks(shape, draw(st.sets(st.integers(0, shape.cell_count - 1))))
    dealer = draw(st.sampled_from(["random", "tough"]))
    return Rules(shape.size, "auto", 0.1, shape.blocks, dealer, draw(st.sampled_from(power_ups)))


@st.composite
def any_games(draw, power_ups=(False, True)):
    seed = draw(st.integers(0, 2**32 - 1))
    game = Game(draw(any_rules(power_ups)), seed=seed)
    return play_with_power_ups(game, draw(st.integers(0, 100)), seed)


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
