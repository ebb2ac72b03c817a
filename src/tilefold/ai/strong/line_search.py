"""Expectimax on any shape, by its lines, with a rule of thumb at the leaves."""

from typing import Any

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.lines import (
    Lines,
    PenaltyScale,
    depth_after,
    exponents_of,
    lines_of,
    penalty_scale_of,
    rule_of_thumb,
    slide,
)
from tilefold.ai.common.native import inlined, kernel
from tilefold.ai.strong.memo import WORK, Memo, exhausted, fresh_memo, note, recall
from tilefold.ai.strong.search import MAX_DEPTH, DeepeningSearch
from tilefold.core.board import Board

BUDGET = 100_000
"""In cells visited."""


@inlined
def _fingerprint(board: NDArray[np.uint8]) -> Any:
    key = u64(0)
    for exponent in board:
        key = (key + u64(exponent) + u64(1)) * u64(0x9E3779B97F4A7C15)
        key ^= key >> u64(32)
    return key


@kernel
def expect(
    lines: Lines,
    penalty_scale: PenaltyScale,
    memo: Memo,
    four_chance: float,
    boards: NDArray[np.uint8],
    level: int,
    depth: int,
) -> float:
    """The points expected after the afterstate `boards[level]`, looking `depth` moves ahead."""
    board, reply = boards[level], boards[level + 1]
    if depth == 0:
        return rule_of_thumb(lines, penalty_scale, board)
    key = _fingerprint(board)
    known: float = recall(memo, key, depth)
    if known >= 0 or exhausted(memo):
        return known
    expected = 0.0
    count = 0
    for cell in range(len(board)):
        if board[cell]:
            continue
        count += 1
        for four in range(2):
            chance = four_chance if four else 1 - four_chance
            if not chance:
                continue
            deeper = depth_after(depth, chance)
            memo.counts[WORK] += lines.cells.size
            board[cell] = 1 + four
            best = 0.0
            for move in range(len(lines.cells)):
                gained = slide(lines, move, board, reply)
                if gained < 0:
                    continue
                if deeper:
                    further = expect(
                        lines, penalty_scale, memo, four_chance, boards, level + 1, deeper
                    )
                else:
                    further = rule_of_thumb(lines, penalty_scale, reply)
                best = max(best, gained + further)
            expected += chance * best
        board[cell] = 0
    expected /= count
    if not exhausted(memo):
        note(memo, key, depth, expected)
    return expected


def line_search(board: Board, four_chance: float) -> DeepeningSearch:
    lines, memo = lines_of(board.shape), fresh_memo()
    penalty_scale = penalty_scale_of(np.array(exponents_of(board), np.uint8))
    slides = {move: board.slide(move) for move in board.shape.moves}
    boards = np.zeros((MAX_DEPTH + 1, len(board.shape.open_cells)), np.uint8)

    def expect_after(move: str, depth: int) -> float:
        boards[0] = exponents_of(slides[move].board)
        return expect(lines, penalty_scale, memo, four_chance, boards, 0, depth)

    gains = {move: slide.gained for move, slide in slides.items() if slide.paths}
    growth = 2 + 2 * len(board.empty_cells)
    return DeepeningSearch(gains, expect_after, memo, BUDGET, growth)
