"""Weights packed for shipping: the most used ones, as 16-bit whole numbers, compressed."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.native import big_zeros
from tilefold.ai.common.storage import read_arrays, write_arrays
from tilefold.ai.strong.network import Layout
from tilefold.ai.strong.network4 import fold
from tilefold.core.errors import MalformedError

SHIPPED = Path(__file__).with_name("shipped")
# Half of the 16-bit range, so that a fine and a coarse weight can be added.
_LARGEST = 2**14 - 1
_BLOCK = 1 << 22
_VERSION_1_UNITS = {"3x3": 8.0, "4x4": 4.0}


def weights_path(folder: Path, layout: Layout) -> Path:
    return folder / f"{layout.size}.weights"


def description(layout: Layout, unit: float) -> dict[str, object]:
    """For a file's header: the cells that each table reads, and the points in a unit."""
    return {"patterns": [list(cells) for cells in layout.patterns], "unit": unit}


def checked_unit(path: Path, layout: Layout, header: dict[str, Any], old_unit: float) -> float:
    """The unit of a file whose patterns are the layout's. Version 1 always had `old_unit`."""
    if header["version"] == 1:
        return old_unit
    if header["patterns"] != description(layout, old_unit)["patterns"]:
        raise MalformedError(f"{path} has other patterns than the ones that this Tilefold reads.")
    if not 0 < header["unit"] < 2**16:
        raise ValueError("The unit is not a number of points.")
    return float(header["unit"])


def write_weights(
    path: Path, layout: Layout, weights: NDArray[np.float32], use: NDArray[np.float32]
) -> None:
    """Pack `weights`, dropping those with the least `use` when there are too many."""
    kept = np.flatnonzero(np.abs(weights) > layout.step / 2)
    if len(kept) > layout.most_packed:
        kept = np.sort(kept[np.argsort(use[kept], kind="stable")[-layout.most_packed :]])
    present = np.zeros(len(weights), np.bool_)
    present[kept] = True
    units = np.rint(weights[kept] / layout.step).clip(-_LARGEST, _LARGEST).astype(np.int16)
    # With the sign in the lowest bit, most high bytes are 0; stored apart, they compress well.
    coded = (units << 1 ^ units >> 15).view(np.uint16)
    arrays = {
        "present": np.packbits(present),
        "low": (coded & 0xFF).astype(np.uint8),
        "high": (coded >> 8).astype(np.uint8),
    }
    about = description(layout, layout.step)
    write_arrays(path, f"{layout.size} weights", arrays, compress=True, about=about)


def read_weights(path: Path, layout: Layout) -> NDArray[np.int16]:
    """Every weight as it was learned, in units of `layout.step`."""
    weights = big_zeros(layout.learning_weights, np.int16)
    with read_arrays(path, f"{layout.size} weights") as (arrays, header):
        scale = checked_unit(path, layout, header, _VERSION_1_UNITS[layout.size]) / layout.step
        present, low, high = arrays["present"], arrays["low"], arrays["high"]
        if any(array.dtype != np.uint8 or array.ndim != 1 for array in (present, low, high)):
            raise ValueError("The arrays are not rows of bytes.")
        taken = 0
        # Block by block, which keeps the peak of memory low.
        for start in range(0, len(weights), _BLOCK):
            block = weights[start : start + _BLOCK]
            places = np.flatnonzero(np.unpackbits(present[start // 8 :][: _BLOCK // 8]).view(bool))
            values = slice(taken, taken + len(places))
            coded = high[values].astype(np.int16) << 8 | low[values]
            units = coded >> 1 ^ -(coded & 1)
            block[places] = (
                units if scale == 1 else np.rint(units * scale).clip(-_LARGEST, _LARGEST)
            )
            taken += len(places)
        if (len(present), len(low), len(high)) != (-(-len(weights) // 8), taken, taken):
            raise ValueError("The arrays' lengths disagree.")
    return weights


def read_for_play(path: Path, layout: Layout) -> NDArray[np.int16]:
    weights = read_weights(path, layout)
    fine, coarse = weights[: layout.play_weights], weights[layout.play_weights :]
    if len(coarse):
        fold(fine, coarse)
    return fine
