"""Expectimax on 3x3 and 4x4, with a network's values at the leaves."""

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai import bitboard
from tilefold.ai.bitboard import Bits, count_cells, empty_cells, first_cell, slides
from tilefold.ai.memo import WORK, Memo, exhausted, fresh_memo, note, recall
from tilefold.ai.native import inlined, kernel
from tilefold.ai.network import PLAY_FEATURES, Layout, Network, evaluate
from tilefold.ai.search import Search, depth_after, exponents_of
from tilefold.core.board import Board

ILLEGAL = -1.0


def downgrade(exponents: list[int], top: int) -> list[int] | None:
    """Halve the tiles above the largest missing one until none exceeds `top`.

    Equal tiles stay equal and the order is kept, so the board plays much the same, but it looks
    like one that the network has met. None when no gap is left above the tiles that are dealt.
    """
    while (highest := max(exponents)) > top:
        gap = next((gap for gap in range(highest - 1, 2, -1) if gap not in exponents), None)
        if gap is None:
            return None
        exponents = [exponent - (exponent > gap) for exponent in exponents]
    return exponents


@inlined
def _glance(network: Network, board: Bits, afterstate: Bits, gain: float) -> float:
    return ILLEGAL if afterstate == board else gain + evaluate(network, afterstate)


@kernel
def expect(
    network: Network, memo: Memo, four_chance: float, margin: float, afterstate: Bits, depth: int
) -> float:
    """The points expected after `afterstate`, looking `depth` more moves ahead.

    A reply that the network puts more than `margin` behind the best is not followed.
    """
    if depth == 0:
        return evaluate(network, afterstate)
    known: float = recall(memo, afterstate, depth)
    if known >= 0 or exhausted(memo):
        return known
    cells = empty_cells(afterstate, network.side)
    count = np.int64(count_cells(cells))
    memo.counts[WORK] += count
    expected = 0.0
    for four in range(2):
        chance = four_chance if four else 1 - four_chance
        deeper = depth_after(depth, chance)
        remaining = cells if chance else u64(0)
        while remaining:
            board = afterstate | first_cell(remaining) << u64(four)
            remaining &= remaining - u64(1)
            replies, gains = slides(board, network.side)
            glances = (
                _glance(network, board, replies[0], gains[0]),
                _glance(network, board, replies[1], gains[1]),
                _glance(network, board, replies[2], gains[2]),
                _glance(network, board, replies[3], gains[3]),
            )
            best = max(glances)
            if deeper and best != ILLEGAL:
                favourite = 0
                while glances[favourite] != best:
                    favourite += 1
                best = 0.0
                # The favourite goes first, since its value decides which others are worth a look.
                for offset in range(4):
                    move = favourite ^ offset
                    if glances[move] >= best * (1 - margin):
                        further = expect(network, memo, four_chance, margin, replies[move], deeper)
                        best = max(best, gains[move] + further)
            expected += chance * max(best, 0.0)
    expected /= int(count)
    if not exhausted(memo):
        note(memo, afterstate, depth, expected)
    return expected


@kernel
def _afterstates(board: Bits, side: int) -> tuple[Bits, ...]:
    return slides(board, side)[0]


def network_search(
    board: Board, four_chance: float, layout: Layout, weights: NDArray[np.int16]
) -> Search | None:
    """None for the rare board with so many different tiles that the network cannot be shown it."""
    exponents = downgrade(exponents_of(board), layout.top_exponent)
    if exponents is None:
        return None
    packed = bitboard.pack(exponents, layout.side)
    afterstates = dict(zip(bitboard.MOVES, _afterstates(packed, layout.side), strict=True))
    indexes = np.empty(PLAY_FEATURES, np.uint32)
    network = Network(weights, layout.side, layout.step, indexes)
    memo = fresh_memo()

    def expect_after(move: str, depth: int) -> float:
        return expect(network, memo, four_chance, layout.margin, u64(afterstates[move]), depth)

    # The real board gives the points, since a downgraded one would understate them.
    gains = {
        move: board.slide(move).gained for move in afterstates if afterstates[move] != int(packed)
    }
    return Search(gains, expect_after, memo, layout.budget, growth=3, margin=layout.margin)
