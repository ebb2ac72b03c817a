"""The coach's file, which Python and the page both read. docs/coach.md describes the format."""

import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.network import DESIGNS, WEIGHTS
from tilefold.ai.coach.scale import FOUR_CHANCES, Scale, network_scale_name, rough_scale_name
from tilefold.core.errors import MalformedError
from tilefold.core.shapes import SHAPES
from tilefold.formats.drafts import discard_drafts, replacing

SHIPPED = Path(__file__).parents[2] / "web" / "coach" / "coach.bin"
MAGIC = b"TFCOACH"
VERSION = 1
SCALE_NAMES = [
    *(network_scale_name(size, chance) for size in DESIGNS for chance in FOUR_CHANCES),
    *dict.fromkeys(map(rough_scale_name, SHAPES.values())),
]
# Each number is written with this many low bits in full, which suits its usual size.
_GAP_BITS, _WEIGHT_BITS, _COUNT_BITS, _POINT_BITS = 0, 4, 2, 7


class Coach(NamedTuple):
    weights: Mapping[str, NDArray[np.int16]]
    """By size, in units of the design's step."""
    scales: Mapping[str, Scale]


def _code(number: int, low_bits: int) -> str:
    """Exponential Golomb: a zero for each bit that the number has beyond the least, then it."""
    bits = f"{number + (1 << low_bits):b}"
    return "0" * (len(bits) - low_bits - 1) + bits


def _weight_codes(weights: NDArray[np.int16]) -> Iterator[str]:
    places = np.flatnonzero(weights)
    yield _code(len(places), _COUNT_BITS)
    gaps = np.diff(places, prepend=-1) - 1
    for gap, weight in zip(gaps.tolist(), weights[places].tolist(), strict=True):
        yield _code(gap, _GAP_BITS) + _code(2 * abs(weight) - 2 + (weight < 0), _WEIGHT_BITS)


def _scale_codes(scale: Scale) -> Iterator[str]:
    yield _code(len(scale), _COUNT_BITS) + _code(len(scale[0]), _COUNT_BITS)
    for curves in scale:
        for curve in curves:
            yield _code(len(curve), _COUNT_BITS)
            for last, point in zip([(0, 0), *curve], curve, strict=False):
                yield _code(point[0] - last[0], _POINT_BITS)
                yield _code(point[1] - last[1], _POINT_BITS)


def write_coach(path: Path, coach: Coach) -> None:
    bits = "".join(code for size in DESIGNS for code in _weight_codes(coach.weights[size]))
    bits += "".join(code for name in SCALE_NAMES for code in _scale_codes(coach.scales[name]))
    bits += "0" * (-len(bits) % 8)
    data = MAGIC + bytes([VERSION]) + int(bits, 2).to_bytes(len(bits) // 8)
    discard_drafts(path)
    with replacing(path) as draft:
        draft.write(data + zlib.crc32(data).to_bytes(4, "little"))


class _Numbers:
    def __init__(self, data: bytes) -> None:
        self._bits = f"{int.from_bytes(data):0{8 * len(data)}b}"
        self._at = 0

    def next(self, low_bits: int) -> int:
        start = self._bits.index("1", self._at)
        self._at = 2 * start - self._at + low_bits + 1
        if self._at > len(self._bits):
            raise ValueError("The last number is cut short.")
        return int(self._bits[start : self._at], 2) - (1 << low_bits)


def _read_weights(numbers: _Numbers) -> NDArray[np.int16]:
    weights, place = np.zeros(WEIGHTS, np.int16), -1
    for _ in range(numbers.next(_COUNT_BITS)):
        place += numbers.next(_GAP_BITS) + 1
        code = numbers.next(_WEIGHT_BITS)
        weights[place] = -(code // 2 + 1) if code % 2 else code // 2 + 1
    return weights


def _read_scale(numbers: _Numbers) -> Scale:
    def curve() -> Iterator[tuple[int, int]]:
        worth = chance = 0
        for _ in range(numbers.next(_COUNT_BITS)):
            worth += numbers.next(_POINT_BITS)
            chance += numbers.next(_POINT_BITS)
            yield worth, chance

    goals, bands = numbers.next(_COUNT_BITS), numbers.next(_COUNT_BITS)
    if not goals or not bands:
        raise ValueError("A scale is empty.")
    return [[list(curve()) for _ in range(bands)] for _ in range(goals)]


def read_coach(path: Path) -> Coach:
    if not path.is_file():
        raise MalformedError(f"There is no file of the coach at {path}.")
    data = path.read_bytes()
    try:
        if not data.startswith(MAGIC) or zlib.crc32(data[:-4]).to_bytes(4, "little") != data[-4:]:
            raise ValueError("The checksum is wrong.")
        if (version := data[len(MAGIC)]) == VERSION:
            numbers = _Numbers(data[len(MAGIC) + 1 : -4])
            weights = {size: _read_weights(numbers) for size in DESIGNS}
            return Coach(weights, {name: _read_scale(numbers) for name in SCALE_NAMES})
    except (IndexError, OverflowError, ValueError) as error:
        raise MalformedError(f"{path} is damaged, or is not a file of the coach.") from error
    raise MalformedError(
        f"{path} has format version {version}, but this Tilefold reads only version {VERSION}."
    )


@cache
def shipped_coach() -> Coach:
    return read_coach(SHIPPED)
