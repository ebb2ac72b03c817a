"""What perfect play expects after a slide, found by trying everything and noting each answer.

A value depends only on the afterstate and the chance of a 4, never on what was solved before.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.native import big_zeros, inlined, kernel, prefetch
from tilefold.ai.common.packed_lines import LOWEST_BIT, slide_packed
from tilefold.ai.common.unpacked import read_only
from tilefold.ai.strong.exact.geometry import Geometry, least_view

Solution = NDArray[Any]
"""A hash table of afterstates, each in its least view, and their values."""
SLOT = np.dtype([("afterstate", np.uint32), ("value", np.float32)])
WIDE_SLOT = np.dtype([("afterstate", np.uint64), ("value", np.float32)])
"""For more than eight cells."""

_REPLY = np.dtype([("afterstate", np.uint64), ("gain", np.float64)])
_MOST_MOVES_LEFT = 1 << 11
"""No game on nine cells is half as long."""
_FULL = -1.0
"""In place of a value: the table must grow first."""


class _Work(NamedTuple):
    solution: Solution
    room: NDArray[np.int64]
    """How many more afterstates `solution` may take."""
    replies: NDArray[Any]
    """For each move of the game so far, the replies to every new tile."""


@inlined
def home_slot(solution: Solution, afterstate: Bits) -> Any:
    return afterstate * u64(0x9E3779B97F4A7C15) >> u64(36) & u64(len(solution) - 1)


@inlined
def find_slot(solution: Solution, afterstate: Bits) -> Any:
    """The slot that holds `afterstate`, or the free one where it belongs."""
    place = home_slot(solution, afterstate)
    while solution[place].afterstate and u64(solution[place].afterstate) != afterstate:
        place = place + u64(1) & u64(len(solution) - 1)
    return solution[place]


@inlined
def _noted(known: Solution, solution: Solution, afterstate: Bits) -> float:
    """Or -1."""
    slot = find_slot(known, afterstate)
    if slot.afterstate:
        return float(slot.value)
    own = find_slot(solution, afterstate)
    return float(own.value) if own.afterstate else -1.0


@kernel
def _solve(
    geometry: Geometry, four_chance: float, known: Solution, work: _Work, afterstate: Bits, at: int
) -> float:
    """Solve an afterstate that is not noted yet. `at` is where the free replies start."""
    moves, end = len(geometry.lines), at
    # All replies are listed first, so that their slots load together.
    for cell in geometry.lines[0]:
        shift = u64(cell & LOWEST_BIT)
        if afterstate >> shift & u64(15):
            continue
        for four in range(2):
            board = afterstate | u64(1 + four) << shift
            for move in range(moves):
                after, gain = slide_packed(geometry.lines, move, board)
                reply = work.replies[end + move]
                reply.afterstate, reply.gain = u64(0), gain
                if after != board and four_chance != 1 - four:
                    reply.afterstate = least_view(geometry, after)
                    prefetch(work.solution, home_slot(work.solution, reply.afterstate))
            end += moves
    expected = 0.0
    for tile in range((end - at) // moves):
        best = 0.0
        for reply in work.replies[at + tile * moves : at + (tile + 1) * moves]:
            if reply.afterstate:
                value = _noted(known, work.solution, reply.afterstate)
                if value < 0:
                    value = _solve(geometry, four_chance, known, work, reply.afterstate, end)
                if value == _FULL:
                    return _FULL
                best = max(best, reply.gain + value)
        expected += best * (four_chance if tile % 2 else 1 - four_chance)
    if not work.room[0]:
        return _FULL
    work.room[0] -= 1
    slot = find_slot(work.solution, afterstate)
    slot.afterstate = afterstate
    slot.value = expected * 2 * moves / (end - at)
    return float(slot.value)


@kernel
def _value(
    geometry: Geometry, four_chance: float, known: Solution, work: _Work, afterstate: Bits
) -> float:
    afterstate = least_view(geometry, afterstate)
    value = _noted(known, work.solution, afterstate)
    # Not a literal 0, for which Numba would compile `_solve` a second time.
    start = int(np.int64(0))
    return value if value >= 0 else _solve(geometry, four_chance, known, work, afterstate, start)


@kernel
def _copy(old: Solution, new: Solution) -> None:
    for slot in old:
        if slot.afterstate:
            copy = find_slot(new, u64(slot.afterstate))
            copy.afterstate, copy.value = slot.afterstate, slot.value


def nothing_solved(slot: np.dtype[Any] = SLOT) -> Solution:
    return read_only({"slots": np.zeros(1, slot)})["slots"]


class Solver:
    """Solves whatever it is asked about that is not in `known`."""

    def __init__(self, geometry: Geometry, four_chance: float, known: Solution) -> None:
        self._geometry = geometry
        self._question = geometry, float(four_chance), known
        replies = np.empty(_MOST_MOVES_LEFT * 2 * geometry.lines.size, _REPLY)
        self._work = _Work(np.zeros(4, known.dtype), np.full(1, 3, np.int64), replies)

    @property
    def solution(self) -> Solution:
        return self._work.solution

    def value(self, afterstate: Bits) -> float:
        while (value := _value(*self._question, self._work, u64(afterstate))) == _FULL:
            self._grow()
        return value

    def _grow(self) -> None:
        """Twice the slots, of which three quarters may be filled."""
        old = self.solution
        self._work = self._work._replace(solution=big_zeros(2 * len(old), old.dtype))
        self._work.room[0] += len(old) * 3 // 4
        _copy(old, self.solution)

    def solve_every_game(self) -> Solution:
        for shift in self._geometry.lines[0] & LOWEST_BIT:
            self.value(1 << int(shift))
            self.value(2 << int(shift))
        return self.solution
