"""Boards as people write them. The page is held to the same table of cases."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games import boards
from tilefold import Board, Game, MalformedError

TABLE = json.loads((Path(__file__).parents[1] / "samples/board-texts.json").read_bytes())
SAYS = {
    "type": "A board is a list, or text",
    "cell": "A cell holds 0 or a power of two",
    "shape": "neither a rectangle",
    "brackets": "The brackets",
    "blank": "could be an empty cell or only spacing",
    "not-square": "make no square, so they could be",
    "word": "looks like a word or one tile",
}


@pytest.mark.parametrize(("written", "text"), TABLE["accepted"])
def test_a_board_reads_however_it_is_written(written, text):
    assert str(Board.parse(written)) == str(Game(board=written).board) == text


@pytest.mark.parametrize(("written", "kind"), TABLE["refused"])
def test_a_refusal_says_why(written, kind):
    with pytest.raises(MalformedError, match=SAYS[kind]):
        Board.parse(written)


@pytest.mark.parametrize(("text", "code"), TABLE["codes"])
def test_a_square_board_has_a_code_that_reads_back(text, code):
    assert Board.parse(text).code == code
    assert str(Board.parse(code or text)) == text


@given(boards())
def test_a_board_reads_back_from_its_rows_and_its_code(board):
    forms = [
        board.rows,
        str(board.rows),
        json.dumps(board.rows, indent=1),
        board.code or str(board),
    ]
    assert {Board.parse(form) for form in forms} == {board}


def test_numpy_arrays_are_lists():
    rows = np.array([[2, 2], [0, 4]])
    forms = [rows, rows.ravel(), rows.astype(float), list(rows), [list(row) for row in rows]]
    assert {str(Board.parse(form)) for form in [*forms, str(rows)]} == {"2,2/0,4"}


@given(st.text("0248.x,;/[] \t\n，", max_size=24))
def test_any_text_is_a_board_or_a_refusal(text):
    with suppress(MalformedError):
        board = Board.parse(text)
        assert len(board.cells) == board.shape.cell_count
