"""The engines' own slides, held to the core's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games import boards
from tilefold import Board
from tilefold.ai.common import bitboard, lines
from tilefold.ai.common.downgrade import fit, scale_down
from tilefold.ai.common.grid import grid_empty_cells, grid_of, grid_slides, pack_grid
from tilefold.ai.common.learning import add_tile
from tilefold.ai.common.lines import exponents_of
from tilefold.ai.strong.layouts import LAYOUTS
from tilefold.core.shapes import SHAPES


def packed(board):
    return bitboard.pack(exponents_of(board), len(board.rows))


def board_of(size, exponents):
    return Board(SHAPES[size], tuple(1 << exponent & ~1 for exponent in exponents))


@pytest.mark.parametrize("side", [3, 4])
@given(data=st.data())
def test_bitboards_slide_like_the_core(side, data):
    exponents = st.lists(st.sampled_from([0, 0, 1, 1, 2, 7, 14]), min_size=16, max_size=16)
    board = board_of(f"{side}x{side}", data.draw(exponents)[: side * side])
    slides = [board.slide(move) for move in bitboard.MOVES]
    afterstates, gains = bitboard.slides(packed(board), side)
    assert list(afterstates) == [int(packed(slide.board)) for slide in slides]
    assert list(gains) == [slide.gained for slide in slides]
    empty = np.uint64(bitboard.empty_cells(packed(board), side))
    assert bitboard.count_cells(empty) == len(board.empty_cells)


@given(size=st.sampled_from(sorted(LAYOUTS)), data=st.data())
def test_a_networks_board_slides_like_the_core(size, data):
    exponents = st.lists(st.sampled_from([0, 0, 1, 1, 2, 7, 14]), min_size=16, max_size=16)
    board = board_of(size, data.draw(exponents)[: SHAPES[size].cell_count])
    slides = [board.slide(move) for move in bitboard.MOVES]
    afterstates, gains = grid_slides(grid_of(size), pack_grid(size, exponents_of(board)))
    assert list(afterstates) == [int(pack_grid(size, exponents_of(it.board))) for it in slides]
    assert list(gains) == [slide.gained for slide in slides]
    empty = grid_empty_cells(grid_of(size), pack_grid(size, exponents_of(board)))
    assert empty == pack_grid(size, [not tile for tile in board.cells])


@given(boards())
def test_lines_slide_like_the_core(board):
    before = np.array(exponents_of(board), np.uint8)
    after = np.full_like(before, 99)
    for number, move in enumerate(board.shape.moves):
        slide = board.slide(move)
        gained = lines.slide(lines.lines_of(board.shape), number, before, after)
        assert gained == (slide.gained if slide.paths else -1)
        assert list(after) == exponents_of(slide.board)


def test_training_deals_evenly_and_one_four_in_ten():
    board = packed(Board.parse("2,4,0/8,0,2/0,2,0"))
    random = np.array([1], np.uint64)
    tiles = [add_tile(board, 3, random) ^ int(board) for _ in range(8000)]
    for shift in (8, 20, 32, 40):
        assert tiles.count(1 << shift) == pytest.approx(1800, abs=150)
        assert tiles.count(2 << shift) == pytest.approx(200, abs=50)


@pytest.mark.parametrize(
    ("real", "seen"),
    [
        ([13, 12, 1], [13, 12, 1]),
        ([14, 12, 1], [13, 12, 1]),
        ([14, 13, 13, 11], [13, 12, 12, 11]),
        ([15, 13, 10], [13, 12, 10]),
        ([14, 13, 12, 11, 10, 9, 8, 7, 6, 1], [14, 13, 12, 11, 10, 9, 8, 7, 6, 1]),
    ],
)
def test_downgrading_closes_the_highest_safe_gaps(real, seen):
    assert scale_down(bitboard.pack(real, 4)) == bitboard.pack(seen, 4)


@given(st.lists(st.integers(0, 44), min_size=9, max_size=9))
def test_fitting_keeps_the_order_of_tiles(exponents):
    fitted = fit(exponents, 14)
    assert max(fitted) <= 14
    for a, fitted_a in zip(exponents, fitted, strict=True):
        assert a > 2 or fitted_a == a
        assert [a < b for b in exponents] == [fitted_a < b for b in fitted]
