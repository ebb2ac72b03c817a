"""The games that puzzles are mined from: the coach plays them, and slips now and then."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.players import SimulatedPlayer, choose, play
from tilefold.ai.coach.search import CoachSearch, new_search
from tilefold.ai.common.lines import exponents_of
from tilefold.ai.common.native import kernel
from tilefold.ai.puzzles.search import FOUR_CHANCE
from tilefold.ai.puzzles.symmetry import SHAPE, upright_cells
from tilefold.core.board import Board
from tilefold.core.dealer import SeededDealer

_SLIPS = (0.02, 0.05, 0.12)
"""Each game has one of these chances of a random move. Careless games are richer in trouble."""
_LEAST_TOP_TILE = 64
_LAST_TOP_TILE = 1024
_MOST_MOVES = 1100
"""Enough to reach 2048."""


@kernel
def _play_game(
    search: CoachSearch,
    player: SimulatedPlayer,
    random: NDArray[np.uint64],
    boards: NDArray[np.uint8],
) -> int:
    """Fills `boards` with the positions on the way, and gives their number."""
    for turn in range(len(boards)):
        move = choose(search, player, random)
        if move < 0:
            return turn
        for cell in range(boards.shape[1]):
            boards[turn, cell] = search.boards[0, cell]
        play(search, move, random)
    return len(boards)


def games(seed: int) -> Iterator[list[Board]]:
    """Each game's positions from 64 until 2048, turned upright."""
    search = new_search(SHAPE, shipped_coach().weights[SHAPE.size], FOUR_CHANCE)
    chance = np.random.default_rng(seed)
    exponents = np.zeros((_MOST_MOVES, SHAPE.cell_count), np.uint8)
    while True:
        random = chance.integers(2**32, size=1, dtype=np.uint64)
        search.boards[0] = exponents_of(SeededDealer(int(random[0]), FOUR_CHANCE).start(SHAPE))
        count = _play_game(
            search, SimulatedPlayer(1, float(chance.choice(_SLIPS))), random, exponents
        )
        tiles = (1 << exponents[:count].astype(np.int64)) & ~1
        tops = tiles.max(axis=1)
        tiles = tiles[(tops >= _LEAST_TOP_TILE) & (tops <= _LAST_TOP_TILE)]
        yield [Board(SHAPE, tuple(cells)) for cells in upright_cells(tiles).tolist()]
