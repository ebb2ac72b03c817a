"""What the single and the vector environment share: spaces, seeds, frames and argument checks."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from tilefold.core.board import Board
from tilefold.core.drawing import draw
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.game import Game
from tilefold.core.rules import Rules
from tilefold.core.shapes import Shape

RENDER_MODES = ["ansi", "rgb_array"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 4}
SEED_STRIDE = 0x9E3779B9
"""From one episode's seed to the next. A step this large (2^32 over the golden ratio) keeps
environments with neighbouring seeds from playing each other's games."""


def board_space(shape: Shape) -> Space[Any]:
    """Exponents: rows by columns, or a hexagon's cells in reading order."""
    rows = shape.row_lengths
    dimensions = (len(rows), rows[0]) if len(set(rows)) == 1 else (shape.cell_count,)
    # To make the largest tile, every cell holds a different tile, the smallest a new 4.
    return Box(0, shape.cell_count + 1, dimensions, np.uint8)


def exponents_of(board: Board) -> NDArray[np.uint8]:
    return np.array([(value >> 1).bit_length() for value in board.cells], np.uint8)


def tiles_of(exponents: NDArray[np.uint8]) -> tuple[int, ...]:
    return tuple(exponent and 1 << exponent for exponent in exponents.ravel().tolist())


def frame(board: Board, render_mode: str | None) -> str | NDArray[np.uint8] | None:
    if render_mode == "rgb_array":
        # Stable-Baselines3 always asks for this mode, but most runs never draw.
        from tilefold.gym.picture import picture

        return picture(board)
    return draw(board) if render_mode else None


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        modes = ", ".join(map(repr, RENDER_MODES))
        raise MalformedError(f"The render mode must be {modes} or None, not {quoted(mode)}.")
    return mode


def check_whole(name: str, number: object, least: int) -> int:
    if isinstance(number, Integral) and not isinstance(number, bool) and int(number) >= least:
        return int(number)
    raise MalformedError(f"{name} must be a whole number from {least}, not {quoted(number)}.")


def check_options(options: object, *known: str) -> Mapping[str, Any]:
    if options is None:
        return {}
    if isinstance(options, Mapping) and all(name in known for name in options):
        return options
    names = " and ".join(map(repr, known))
    raise MalformedError(f"The options of reset() can hold {names}, not {quoted(options)}.")


def starting_board(given: Any, rules: Rules) -> Board | None:
    """From a board in any written form, or from an observation, which is known by its type."""
    if given is None:
        return None
    if isinstance(given, np.ndarray) and given.dtype == np.uint8:
        if given not in board_space(rules.shape):
            raise MalformedError(
                f"An array of uint8 is read as exponents, but {quoted(given.tolist())} "
                f"is no observation of {rules.size}."
            )
        given = Board(rules.shape, tiles_of(given)).rows
    board = Game(rules, board=given).board
    if board.shape.blocks != rules.blocks:
        raise MalformedError("The board has blocks, so the environment needs them as `blocks`.")
    # Play cannot pass this sum from below: just under it, every cell holds a different tile.
    limit = 4 << rules.shape.cell_count
    if sum(board.cells) >= limit:
        raise MalformedError(
            f"The tiles on {rules.size} must add up to less than {limit}, as in any real game, "
            f"or they could outgrow the observation space. These make {sum(board.cells)}."
        )
    return board


def action_names(shape: Shape) -> str:
    return ", ".join(f"{action} ({move})" for action, move in enumerate(shape.moves))
