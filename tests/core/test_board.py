import csv

import pytest
from hypothesis import given

from tests.games import boards
from tilefold import Board, MalformedError
from tilefold.core.shapes import SHAPES

RECTANGLES = [size for size in SHAPES if "hex" not in size]


@pytest.mark.parametrize(
    ("row", "move", "slid", "gained"),
    [
        ("2,2,2,2", "left", "4,4,0,0", 8),
        ("2,2,2,4", "right", "0,2,4,4", 4),
        ("2,2,4,8", "left", "4,4,8,0", 4),
        ("2,0,0,2", "right", "0,0,0,4", 4),
        (f"{2**40},{2**40},0,0", "left", f"{2**41},0,0,0", 2**41),
    ],
)
def test_tiles_merge_once_nearest_the_wall(row, move, slid, gained):
    slide = Board.parse(f"{row}/0,0,0,0").slide(move)
    assert (str(slide.board), slide.gained) == (f"{slid}/0,0,0,0", gained)


def test_a_hexagon_slides_along_its_diagonals():
    slide = Board.parse("2,0,2/0,2,0,0/4,0,2,0,4/0,0,2,0/0,0,4").slide("up-left")
    assert (str(slide.board), slide.gained) == ("4,0,2/0,4,0,4/4,0,4,0,0/0,0,0,0/0,0,0", 8)


def test_slides_match_the_original(cases):
    with (cases / "original-slides.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 200
    for row in rows:
        slide = Board.parse(row["board"]).slide(row["move"])
        assert (str(slide.board), slide.gained) == (row["slid"], int(row["gained"]))


@given(boards())
def test_the_reported_paths_lead_to_the_slid_board(board):
    for move in board.shape.moves:
        slide = board.slide(move)
        targets = dict(slide.paths)
        cells = [0] * len(board.cells)
        for cell, value in enumerate(board.cells):
            cells[targets.get(cell, cell)] += value
        assert tuple(cells) == slide.board.cells
        assert sum(slide.board.cells) == sum(board.cells)
        assert slide.gained == sum(cells[cell] for cell in slide.merged)
        assert bool(slide.paths) == (slide.board != board)


@given(boards() | boards(("2x2", "2x3", "hex2")))
def test_the_legal_moves_are_those_that_slide_something(board):
    sliding = tuple(move for move in board.shape.moves if board.slide(move).paths)
    assert board.legal_moves == sliding


def from_rows(rows):
    return Board.parse("/".join(",".join(map(str, row)) for row in rows))


@given(boards())
def test_mirrored_boards_slide_the_mirrored_way(board):
    def mirror(board):
        return from_rows(row[::-1] for row in board.rows)

    def flip(board):
        return from_rows(board.rows[::-1])

    def swap(move, a, b):
        return "-".join({a: b, b: a}.get(part, part) for part in move.split("-"))

    for move in board.shape.moves:
        slid = board.slide(move).board
        assert mirror(board).slide(swap(move, "left", "right")).board == mirror(slid)
        assert flip(board).slide(swap(move, "up", "down")).board == flip(slid)


@given(boards(RECTANGLES))
def test_up_is_left_on_the_transposed_board(board):
    def transpose(board):
        return from_rows(zip(*board.rows, strict=True))

    assert transpose(board).slide("left").board == transpose(board.slide("up").board)


@given(boards())
def test_board_text_round_trips(board):
    assert Board.parse(str(board)) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2,3/0,0", "'3'"),
        ("2,1/0,0", "'1'"),
        ("2,-2/0,0", "'-2'"),
        ("2,²/0,0", "'²'"),
        ("2,/0,0", "''"),
        (f"2,{2**45}/0,0", "2\\^44"),
        ("2,2,2/0,0", r"\[3, 2\]"),
        ("2,2", r"\[2\]"),
        ("2," * 5000, "4096 characters"),
        (None, "None"),
    ],
)
def test_bad_board_text_names_the_cause(text, cause):
    with pytest.raises(MalformedError, match=cause):
        Board.parse(text)
