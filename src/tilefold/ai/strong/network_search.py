"""Expectimax with a network's values at the leaves."""

import numpy as np
from numpy import uint64 as u64

from tilefold.ai.common import bitboard
from tilefold.ai.common.bitboard import Bits, count_cells, first_cell
from tilefold.ai.common.downgrade import fit, scale_down
from tilefold.ai.common.grid import Grid, grid_empty_cells, grid_slides, pack_grid
from tilefold.ai.common.lines import depth_after, exponents_of
from tilefold.ai.common.native import inlined, kernel
from tilefold.ai.strong.layouts import Layout
from tilefold.ai.strong.memo import WORK, Memo, exhausted, fresh_memo, note, recall
from tilefold.ai.strong.network import Network, evaluate
from tilefold.ai.strong.search import DeepeningSearch
from tilefold.core.board import Board

ILLEGAL = -1.0


@inlined
def _one_move_value(network: Network, board: Bits, afterstate: Bits, gain: float) -> float:
    return ILLEGAL if afterstate == board else gain + evaluate(network, afterstate)


@kernel
def expect(
    network: Network, memo: Memo, four_chance: float, margin: float, afterstate: Bits, depth: int
) -> float:
    """The points expected after `afterstate`, looking `depth` more moves ahead.

    A reply that the network puts more than `margin` behind the best is not followed.

    The 4x4 network learned without search, so it undervalues the untidy boards that search recovers
    from, and would rather risk the game. A cautious search therefore averages the cube roots of the
    values: a 1% risk of losing then costs 3%.
    """
    if depth == 0:
        return evaluate(network, afterstate)
    known: float = recall(memo, afterstate, depth)
    if known >= 0 or exhausted(memo):
        return known
    cells = grid_empty_cells(network.grid, afterstate)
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
            replies, gains = grid_slides(network.grid, board)
            one_move_values = (
                _one_move_value(network, board, replies[0], gains[0]),
                _one_move_value(network, board, replies[1], gains[1]),
                _one_move_value(network, board, replies[2], gains[2]),
                _one_move_value(network, board, replies[3], gains[3]),
            )
            best = max(one_move_values)
            if deeper and best != ILLEGAL:
                favourite = 0
                while one_move_values[favourite] != best:
                    favourite += 1
                best = 0.0
                # The favourite goes first, since its value decides which others are worth a look.
                for offset in range(4):
                    move = favourite ^ offset
                    if one_move_values[move] >= best * (1 - margin):
                        further = expect(network, memo, four_chance, margin, replies[move], deeper)
                        best = max(best, gains[move] + further)
            best = max(best, 0.0)
            expected += chance * (np.cbrt(best) if network.cautious else best)
    expected /= int(count)
    if network.cautious:
        expected **= 3
    if not exhausted(memo):
        note(memo, afterstate, depth, expected)
    return expected


@kernel
def _afterstates(grid: Grid, board: Bits) -> tuple[Bits, ...]:
    """Each move's afterstate as the network is to see it, or 0 where the move is illegal."""
    board = scale_down(board, True)
    left, right, up, down = grid_slides(grid, board)[0]
    return (
        left * u64(left != board),
        right * u64(right != board),
        up * u64(up != board),
        down * u64(down != board),
    )


def network_search(
    board: Board, four_chance: float, layout: Layout, network: Network
) -> DeepeningSearch | None:
    """None for the rare board with so many different tiles that the network cannot be shown it."""
    exponents = fit(exponents_of(board), layout.top_exponent, skip_filling_gaps=True)
    if exponents is None:
        return None
    packed = pack_grid(layout.size, exponents)
    afterstates = dict(zip(bitboard.MOVES, _afterstates(network.grid, packed), strict=True))
    memo = fresh_memo()

    def expect_after(move: str, depth: int) -> float:
        return expect(network, memo, four_chance, layout.margin, u64(afterstates[move]), depth)

    # The real board gives the points, since a downgraded one would understate them.
    gains = {move: board.slide(move).gained for move in afterstates if afterstates[move]}
    return DeepeningSearch(gains, expect_after, memo, layout.budget, growth=3)
