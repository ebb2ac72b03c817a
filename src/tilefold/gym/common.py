"""The spaces, seeds and argument checks that the single and the vector environment share."""

from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space

from tilefold.core.errors import MalformedError, quoted
from tilefold.core.shapes import Shape

RENDER_MODES = ["ansi"]
SEED_STRIDE = 0x9E3779B9
"""From one episode's seed to the next: the golden share of all seeds, so that environments with
neighbouring seeds do not play each other's games."""


def board_space(shape: Shape) -> Space[Any]:
    """Exponents: rows by columns, or a hexagon's cells in reading order."""
    rows = shape.row_lengths
    dimensions = (len(rows), rows[0]) if len(set(rows)) == 1 else (shape.cell_count,)
    # The largest tile needs every cell on its way, down to a last new 4.
    return Box(0, shape.cell_count + 1, dimensions, np.uint8)


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise MalformedError(f"The render mode must be 'ansi' or None, not {quoted(mode)}.")
    return mode


def check_whole(name: str, number: object, least: int) -> int:
    if isinstance(number, Integral) and not isinstance(number, bool) and int(number) >= least:
        return int(number)
    raise MalformedError(f"{name} must be a whole number from {least}, not {quoted(number)}.")


def check_no_options(options: dict[str, Any] | None) -> None:
    if options:
        raise MalformedError(f"reset() takes no options, but got {quoted(options)}.")


def action_names(shape: Shape) -> str:
    return ", ".join(f"{action} ({move})" for action, move in enumerate(shape.moves))
