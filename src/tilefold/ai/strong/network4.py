"""The patterns of the 4x4 network.

Four patterns of six cells each have a table, and each is read in the board's eight symmetries:

    o o o o     . . . .     o o x .     . . . .
    x x . .     o o o o     o o x .     o o x .
    . . . .     x x . .     . . . .     o o x .
    . . . .     . . . .     . . . .     . . . .

While learning, the four `o` cells of each pattern have a coarse table too. It learns from far more
boards, and so stands in for the fine weights that have seldom been seen. For play, `fold` adds the
coarse tables into the fine ones, which halves the lookups.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits, mirror, transpose
from tilefold.ai.common.native import inlined, kernel

PATTERNS = ((0, 4), (1, 4), (0, 3), (1, 3))
"""Each pattern's upper row, and how many of its cells lie there."""
CELLS = (
    *((*range(4 * row, 4 * row + upper), *range(4 * row + 4, 4 * row + 10 - upper))
      for row, upper in PATTERNS),
    *(tuple(4 * row + cell for cell in ((0, 1, 2, 3) if upper == 4 else (0, 1, 4, 5)))
      for row, upper in PATTERNS),
)  # fmt: skip
"""The cells of each table, fine and then coarse, counted in reading order."""
FINE_TABLE = 16**6
COARSE_TABLE = 16**4
FINE_WEIGHTS = len(PATTERNS) * FINE_TABLE
ALL_WEIGHTS = FINE_WEIGHTS + len(PATTERNS) * COARSE_TABLE
LEARNING_FEATURES = 2 * 8 * len(PATTERNS)

# Swapping these bits of an index with those ten higher gathers the two low bits of every cell at
# its low end. Like boards then share memory pages, which makes lookups a quarter faster.
_GATHER_MASK, _GATHER_DISTANCE = 0xCCC, 10


def _write_patterns(_typing: Any, views: Any, indexes: Any, with_coarse: Any) -> Any:
    """Cut the patterns out of four boards and their flips, all eight at once.

    Numba cannot express vector instructions, so these are LLVM's, which suit any processor.
    """
    eight = ir.VectorType(ir.IntType(32), 8)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        boards = ir.VectorType(ir.IntType(64), 4)(None)
        for view in range(4):
            board = builder.extract_value(arguments[0], view)
            boards = builder.insert_element(boards, board, ir.IntType(32)(view))
        rows = builder.bitcast(boards, ir.VectorType(ir.IntType(16), 16))
        data = context.make_array(indexes)(context, builder, arguments[1]).data

        def first_cells(row: int, count: int) -> Any:
            picks = [4 * view + at for view in range(4) for at in (row, 3 - row)]
            whole = builder.zext(builder.shuffle_vector(rows, rows, eight(picks)), eight)
            return builder.and_(whole, eight(16**count - 1))

        def pattern(row: int, upper: int, lower: int) -> Any:
            below = builder.shl(first_cells(row + 1, lower), eight(4 * upper))
            return builder.or_(first_cells(row, upper), below)

        def write(slot: int, index: Any, offset: int) -> None:
            address = builder.gep(data, [ir.IntType(32)(8 * slot)])
            address = builder.bitcast(address, eight.as_pointer())
            builder.store(builder.add(index, eight(offset)), address, align=4)

        for table, (row, width) in enumerate(PATTERNS):
            index = pattern(row, width, 6 - width)
            swap = builder.xor(index, builder.lshr(index, eight(_GATHER_DISTANCE)))
            swap = builder.and_(swap, eight(_GATHER_MASK))
            swap = builder.or_(swap, builder.shl(swap, eight(_GATHER_DISTANCE)))
            write(table, builder.xor(index, swap), table * FINE_TABLE)
            with builder.if_then(arguments[2]):
                index = pattern(row, 4, 0) if width == 4 else pattern(row, 2, 2)
                write(len(PATTERNS) + table, index, FINE_WEIGHTS + table * COARSE_TABLE)

    return numba.void(views, indexes, numba.boolean), generate


_patterns: Any = intrinsic(_write_patterns)


@inlined
def write_features(board: Bits, indexes: NDArray[np.uint32], with_coarse: bool) -> None:
    """Write down the indexes of the board's weights: the fine ones, then any coarse ones."""
    turned = transpose(board)
    _patterns((board, mirror(board), turned, mirror(turned)), indexes, with_coarse)


@kernel
def fold(fine: NDArray[np.int16], coarse: NDArray[np.int16]) -> None:
    """Add to each fine weight the coarse weight that is always read with it."""
    for table in range(len(PATTERNS)):
        for index in range(FINE_TABLE):
            swap = (index ^ index >> _GATHER_DISTANCE) & _GATHER_MASK
            cells = index ^ swap ^ swap << _GATHER_DISTANCE
            part = cells & 0xFFFF if PATTERNS[table][1] == 4 else cells & 0xFF | cells >> 4 & 0xFF00
            fine[u64(table * FINE_TABLE + index)] += coarse[u64(table * COARSE_TABLE + part)]
