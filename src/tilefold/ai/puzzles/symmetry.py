"""A board turned or mirrored is the same puzzle."""

import numpy as np
from numpy.typing import NDArray

from tilefold.core.board import Board
from tilefold.core.shapes import SHAPES

SHAPE = SHAPES["4x4"]
_GRID = np.arange(16).reshape(4, 4)
_IMAGES = np.array([np.rot90(it, turns).ravel() for it in (_GRID, _GRID.T) for turns in range(4)])
_PULLS = np.array([3**row * 2 ** (3 - column) for row in range(4) for column in range(4)])


def images(board: Board) -> frozenset[Board]:
    """The board turned and mirrored in all eight ways."""
    return frozenset(Board(SHAPE, tuple(it)) for it in np.array(board.cells)[_IMAGES].tolist())


def upright_cells(boards: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each row of tiles, the image that has its weight at the bottom left."""
    turned = boards[:, _IMAGES]
    return np.asarray(turned[np.arange(len(boards)), np.argmax(turned @ _PULLS, axis=1)])
