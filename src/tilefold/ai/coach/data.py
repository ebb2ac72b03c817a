"""The coach's two files, which Python and the page both read. docs/coach.md has their format."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.chances import (
    BEGINNER_LEVEL,
    CASUAL_LEVEL,
    CHANCE_INPUTS,
    COMPARISONS,
    MANNERS,
    STAGE_WEIGHTS,
    STAGES,
    ChanceData,
    Profile,
)
from tilefold.ai.coach.network import DESIGNS, WEIGHTS
from tilefold.ai.coach.regression import UNIT, Regression
from tilefold.core.errors import MalformedError
from tilefold.formats.drafts import discard_drafts, replacing

Content = TypeVar("Content")

SHIPPED = Path(__file__).parents[2] / "web" / "coach" / "coach.bin"
SHIPPED_CHANCES = SHIPPED.with_name("chances.bin")
# Each number is written with this many low bits in full, which suits its usual size.
_GAP_BITS, _WEIGHT_BITS, _COUNT_BITS = 0, 4, 2


class _Format(NamedTuple):
    what: str
    magic: bytes
    version: int


# Version 1 went on after the weights, with curves that nothing uses.
COACH = _Format("the coach", b"TFCOACH", 2)
CHANCES = _Format("chances", b"TFCHANCES", 1)


class Coach(NamedTuple):
    weights: Mapping[str, NDArray[np.int16]]
    """By size, in units of the design's step."""


def _code(number: int, low_bits: int) -> str:
    """Exponential Golomb: a zero for each bit that the number has beyond the least, then it."""
    bits = f"{number + (1 << low_bits):b}"
    return "0" * (len(bits) - low_bits - 1) + bits


def _weight_codes(weights: NDArray[np.integer]) -> Iterator[str]:
    places = np.flatnonzero(weights)
    yield _code(len(places), _COUNT_BITS)
    gaps = np.diff(places, prepend=-1) - 1
    for gap, weight in zip(gaps.tolist(), weights.ravel()[places].tolist(), strict=True):
        yield _code(gap, _GAP_BITS) + _code(2 * abs(weight) - 2 + (weight < 0), _WEIGHT_BITS)


def _write(path: Path, kind: _Format, codes: Iterable[str]) -> None:
    bits = "".join(codes)
    bits += "0" * (-len(bits) % 8)
    data = kind.magic + bytes([kind.version]) + int(bits, 2).to_bytes(len(bits) // 8)
    discard_drafts(path)
    with replacing(path) as draft:
        draft.write(data + zlib.crc32(data).to_bytes(4, "little"))


def write_coach(path: Path, coach: Coach) -> None:
    _write(path, COACH, (code for size in DESIGNS for code in _weight_codes(coach.weights[size])))


def write_chances(path: Path, data: ChanceData) -> None:
    codes = list(_weight_codes(data.weights))
    for regression in (data.chance, data.level, data.signs):
        codes += _code(len(regression), _COUNT_BITS), *_weight_codes(regression)
    for profile in (data.beginner, data.casual):
        codes += _weight_codes(np.rint(UNIT * np.array(profile.manner)).astype(np.int32))
    _write(path, CHANCES, codes)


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

    def fill(self, weights: NDArray[np.integer]) -> None:
        place = -1
        for _ in range(self.next(_COUNT_BITS)):
            place += self.next(_GAP_BITS) + 1
            code = self.next(_WEIGHT_BITS)
            weights[place] = -(code // 2 + 1) if code % 2 else code // 2 + 1

    def weights(self, count: int) -> NDArray[np.int16]:
        weights = np.zeros(count, np.int16)
        self.fill(weights)
        return weights

    def regression(self, inputs: int) -> Regression:
        units = self.next(_COUNT_BITS)
        if units > len(self._bits):
            raise ValueError("There are more units than the file has room for.")
        regression = np.zeros((units, inputs + 2), np.int32)
        self.fill(regression.ravel())
        return regression

    def profile(self, level: int) -> Profile:
        return Profile(level, tuple((self.weights(MANNERS) / UNIT).tolist()))


def _read(path: Path, kind: _Format, read: Callable[[_Numbers], Content]) -> Content:
    if not path.is_file():
        raise MalformedError(f"There is no file of {kind.what} at {path}.")
    data = path.read_bytes()
    body, checksum = data[:-4], data[-4:]
    try:
        if not body.startswith(kind.magic) or zlib.crc32(body).to_bytes(4, "little") != checksum:
            raise ValueError("The checksum is wrong.")
        if (version := body[len(kind.magic)]) <= kind.version:
            return read(_Numbers(body[len(kind.magic) + 1 :]))
    except (IndexError, OverflowError, ValueError) as error:
        raise MalformedError(f"{path} is damaged, or is not a file of {kind.what}.") from error
    raise MalformedError(
        f"{path} has format version {version}, "
        f"but this Tilefold reads only up to version {kind.version}."
    )


def read_coach(path: Path) -> Coach:
    return _read(path, COACH, lambda it: Coach({size: it.weights(WEIGHTS) for size in DESIGNS}))


def read_chances(path: Path) -> ChanceData:
    def read(numbers: _Numbers) -> ChanceData:
        weights = numbers.weights(STAGES * STAGE_WEIGHTS)
        chance, level, signs = map(numbers.regression, (CHANCE_INPUTS, MANNERS, COMPARISONS))
        beginner, casual = numbers.profile(BEGINNER_LEVEL), numbers.profile(CASUAL_LEVEL)
        return ChanceData(weights, chance, level, signs, beginner, casual)

    return _read(path, CHANCES, read)


@cache
def shipped_coach() -> Coach:
    return read_coach(SHIPPED)


@cache
def shipped_chances() -> ChanceData:
    return read_chances(SHIPPED_CHANCES)
