"""The games that puzzles are mined from: the coach plays them, and slips now and then."""

from collections.abc import Iterator

import numpy as np

from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.players import SimulatedPlayer, new_simulator, play_on
from tilefold.ai.puzzles.symmetry import SHAPE, upright_cells
from tilefold.core.board import Board

_SLIPS = (0.02, 0.05, 0.12)
"""Each game has one of these chances of a random move. Careless games are richer in trouble."""
_LEAST_TOP_TILE = 64
_LAST_TOP_TILE = 1024


def games(seed: int) -> Iterator[list[Board]]:
    """Each game's positions from 64 until 2048, turned upright."""
    simulator = new_simulator(shipped_coach().weights[SHAPE.size], seed)
    chance = np.random.default_rng(seed)
    while True:
        player = SimulatedPlayer(coach=1.0, slip=float(chance.choice(_SLIPS)))
        count, _, _ = play_on(player, simulator, np.uint64(0), 2 * _LAST_TOP_TILE)
        exponents = simulator.boards[:count, None] >> np.arange(
            0, 64, 4, dtype=np.uint64
        ) & np.uint64(15)
        tiles = (1 << exponents.astype(np.int64)) & ~1
        tops = tiles.max(axis=1)
        tiles = tiles[(tops >= _LEAST_TOP_TILE) & (tops <= _LAST_TOP_TILE)]
        yield [Board(SHAPE, tuple(cells)) for cells in upright_cells(tiles).tolist()]
