"""Weights packed for shipping: the most used ones, as 16-bit whole numbers, compressed."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.native import big_zeros
from tilefold.ai.common.storage import opened, read_arrays, unit_of, write_arrays
from tilefold.ai.common.unpacked import Arrays, read_only, unpacked
from tilefold.ai.strong.layouts import LAYOUTS, Layout
from tilefold.ai.strong.patterns import fold

SHIPPED = Path(__file__).with_name("shipped")
# Half of the 16-bit range, so that a fine and a coarse weight can be added.
_LARGEST = 2**14 - 1
_BLOCK = 1 << 22
_VERSION_1_UNITS = {"3x3": 8.0, "4x4": 4.0}


def weights_path(folder: Path, size: str) -> Path:
    return folder / f"{size}.weights"


def layout_in(path: Path, size: str, kind: str = "weights") -> Layout:
    """With the patterns that a file of weights, or of training, names."""
    layout = LAYOUTS[size]
    with opened(path, f"{size} {kind}") as (_, header):
        return layout if header["version"] == 1 else layout.as_in(header)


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
    about = {**layout.about, "unit": layout.step}
    write_arrays(path, f"{layout.size} weights", arrays, compress=True, about=about)


def read_weights(path: Path, layout: Layout) -> NDArray[np.int16]:
    """Every weight as it was learned, in units of `layout.step`."""
    weights = big_zeros(layout.weight_count, np.int16)
    with read_arrays(path, f"{layout.size} weights") as (arrays, header):
        scale = unit_of(header, _VERSION_1_UNITS.get(layout.size, 0.0)) / layout.step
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


def read_for_play(folder: Path, size: str) -> tuple[Layout, NDArray[np.int16]]:
    path = weights_path(folder, size)
    layout = layout_in(path, size)

    def unpack() -> Arrays:
        weights = read_weights(path, layout)
        return {"weights": fold(layout.side, layout.patterns, weights) if layout.side else weights}

    return layout, load_arrays(path, unpack)["weights"]


def load_arrays(path: Path, unpack: Callable[[], Arrays]) -> Arrays:
    """Only shipped data is cached, or each of a user's training runs would fill the cache."""
    return unpacked(path, unpack) if path.parent == SHIPPED else read_only(unpack())
