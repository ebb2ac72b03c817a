"""Weights packed for shipping: the most used ones, as 16-bit whole numbers, compressed."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.native import big_zeros
from tilefold.ai.network import Layout
from tilefold.ai.network4 import fold
from tilefold.ai.storage import read_arrays, write_arrays

SHIPPED = Path(__file__).with_name("shipped")
# Half of the 16-bit range, so that a fine and a coarse weight can be added.
_LARGEST = 2**14 - 1
_BLOCK = 1 << 22


def weights_path(folder: Path, layout: Layout) -> Path:
    return folder / f"{layout.size}.weights"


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
    write_arrays(path, f"{layout.size} weights", arrays, compress=True)


def read_weights(path: Path, layout: Layout) -> NDArray[np.int16]:
    """Every weight as it was learned, in units of `layout.step`."""
    weights = big_zeros(layout.learning_weights, np.int16)
    with read_arrays(path, f"{layout.size} weights") as arrays:
        present, low, high = arrays["present"], arrays["low"], arrays["high"]
        taken = 0
        # Block by block, which keeps the peak of memory low.
        for start in range(0, len(weights), _BLOCK):
            block = weights[start : start + _BLOCK]
            places = np.flatnonzero(np.unpackbits(present[start // 8 :][: _BLOCK // 8]).view(bool))
            values = slice(taken, taken + len(places))
            coded = high[values].astype(np.int16) << 8 | low[values]
            block[places] = coded >> 1 ^ -(coded & 1)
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
