"""The exact search behind every proof: each move, against a 2 and a 4 on each free cell."""

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import (
    MOVES,
    Bits,
    count_cells,
    empty_cells,
    first_cell,
    pack,
    slides,
)
from tilefold.ai.common.lines import exponents_of
from tilefold.ai.common.native import inlined, kernel
from tilefold.ai.puzzles.aims import CORNER, KINDS, Aim
from tilefold.core.board import Board
from tilefold.core.errors import TilefoldError

FOUR_CHANCE = 0.1
MOST_POSITIONS = 500_000_000
"""Some seconds' work."""

_MAKE, _BUILD, _CORNER, _LOCK, _ROOM, _SURVIVE, _HOLD = range(len(KINDS))
# A task is an array with these places. A target tile and the top tile are exponents.
_KIND, _TARGET, _TOP, _BUDGET = range(4)
_Task = NDArray[np.int64]
# Below the chance of any series of tiles, so a search that stops here has found a way to fail.
_ANY_RISK = 1e-30


class TooLargeError(TilefoldError):
    """The search gave up, so nothing is proved."""


@inlined
def _at(board: Bits, cell: int) -> int:
    return int(np.int64(board >> u64(4 * cell) & u64(15)))


@inlined
def _is_locked(task: _Task, board: Bits) -> bool:
    if task[_KIND] != _LOCK or _at(board, CORNER) < task[_TOP]:
        return False
    a, b, c, d = _at(board, 12), _at(board, 13), _at(board, 14), _at(board, 15)
    return b * c * d != 0 and a != b and b != c and c != d


@inlined
def _is_reached(task: _Task, slid: Bits) -> bool:
    """Whether the move has done it, whichever tile comes."""
    kind, target = task[_KIND], task[_TARGET]
    if kind in (_MAKE, _BUILD):
        return bool(empty_cells(slid ^ u64(target) * u64(0x1111111111111111), 4))
    if kind == _CORNER:
        return bool(_at(slid, CORNER) >= task[_TOP])
    if kind == _ROOM:
        return bool(np.int64(count_cells(empty_cells(slid, 4))) > target)
    return _is_locked(task, slid)


@inlined
def _is_out_of_reach(task: _Task, slid: Bits, moves: int) -> bool:
    """Whether so many more moves cannot do it, as far as that can be told with no search."""
    kind, target = task[_KIND], task[_TARGET]
    if kind not in (_MAKE, _BUILD) or not moves:
        return not moves and kind in (_MAKE, _BUILD, _CORNER, _ROOM)
    # A tile doubles at most once a move, so smaller ones than this can have no part in the target.
    least = max(target - moves, 1)
    parts = 4 * moves if least <= 2 else 0
    for cell in range(16):
        if least <= _at(slid, cell) < target:
            parts += 1 << _at(slid, cell)
    return bool(parts < 1 << target)


@kernel
def _risk(task: _Task, slid: Bits, moves: int, enough: float, tiles: Bits) -> float:
    """The chance of failing after a slide, with the best of `moves` more. Only 0 is a proof.

    It stops counting at `enough`. `tiles` is the one new tile to consider, or 0 for all.
    """
    kind = task[_KIND]
    task[_BUDGET] -= 1
    if task[_BUDGET] < 0 or (kind in (_BUILD, _HOLD) and _at(slid, CORNER) < task[_TOP]):
        return 1.0
    if _is_reached(task, slid):
        return 0.0
    if _is_out_of_reach(task, slid, moves):
        return 1.0
    cells = empty_cells(slid, 4)
    count = np.int64(count_cells(cells))
    # Each move adds one tile, so a roomier board cannot fill in time.
    if count > moves + 1 and (kind == _SURVIVE or (kind == _HOLD and not moves)):
        return 0.0
    risk = 0.0
    while cells and risk < enough:
        cell = first_cell(cells)
        cells ^= cell
        for four in range(2):
            tile = cell << u64(four)
            if tiles and tile != tiles:
                continue
            board = slid | tile
            least = 0.0 if _is_locked(task, board) else 1.0
            for reply in slides(board, 4)[0]:
                if reply == board or not least:
                    continue
                if moves:
                    worth_knowing = _ANY_RISK if enough == _ANY_RISK else least
                    least = min(least, _risk(task, reply, moves - 1, worth_knowing, u64(0)))
                elif kind in (_SURVIVE, _HOLD):
                    least = 0.0
            risk += least if tiles else least * (FOUR_CHANCE if four else 1 - FOUR_CHANCE) / count
    return 1.0 if risk >= enough else risk


@kernel
def _sure_moves(task: _Task, board: Bits, moves: int) -> int:
    """A bit for each of `MOVES`."""
    sure = 0
    for index, slid in enumerate(slides(board, 4)[0]):
        if slid != board and not _risk(task, slid, moves, _ANY_RISK, u64(0)):
            sure |= 1 << index
    return sure


class PuzzleSearch:
    """One aim, from one board. `moves` are always those that are left after a slide."""

    def __init__(self, board: Board, aim: Aim, positions: int = MOST_POSITIONS) -> None:
        target = aim.target if aim.kind == "room" else aim.target.bit_length() - 1
        top = board.top_tile.bit_length() - 1
        self.aim = aim
        self._task = np.array([KINDS.index(aim.kind), target, top, positions], np.int64)

    def risk(self, slid: Board, moves: int, tile: tuple[int, int] | None = None) -> float:
        """The chance that the best play fails: over all new tiles, or after this (cell, value)."""
        return self._search(slid, moves, 2.0, tile)

    def is_sure(self, slid: Board, moves: int, tile: tuple[int, int] | None = None) -> bool:
        return not self._search(slid, moves, _ANY_RISK, tile)

    def sure_moves(self, board: Board, moves: int) -> list[str]:
        """Those after which no tiles can spoil the aim."""
        sure = _sure_moves(self._task, pack(exponents_of(board), 4), moves)
        self._check_budget()
        return [move for index, move in enumerate(MOVES) if sure >> index & 1]

    def _search(
        self, slid: Board, moves: int, enough: float, tile: tuple[int, int] | None
    ) -> float:
        only = u64(tile[1] // 2 << 4 * tile[0] if tile else 0)
        risk = _risk(self._task, pack(exponents_of(slid), 4), moves, enough, only)
        self._check_budget()
        return risk

    def _check_budget(self) -> None:
        if self._task[_BUDGET] < 0:
            raise TooLargeError("There are too many positions to prove it: give it fewer moves.")
