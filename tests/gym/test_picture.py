import re
from importlib.resources import files

import gymnasium
import numpy as np
import pytest
from PIL import ImageColor

from tilefold import Board, Game, Rules
from tilefold.core.shapes import SHAPES
from tilefold.gym import picture


def pixels_in(frame, colour):
    return np.argwhere((frame == ImageColor.getrgb(colour)).all(axis=2))


def test_the_colours_are_the_pages():
    theme = (files("tilefold") / "web/css/theme.css").read_text()
    for name in ("PAGE", "BOARD", "CELL", "BLOCK"):
        assert getattr(picture, name) == re.search(rf"--{name.lower()}: (#\w+)", theme)[1]
    ranks = re.findall(r"^\.rank-(\d+) \{ --fill: (#\w+);(?: --ink: (#\w+);)?", theme, re.MULTILINE)
    expected = {2 ** int(rank): (fill, ink or "#fff") for rank, fill, ink in ranks}
    assert expected == picture.FILLS_AND_INKS


@pytest.mark.parametrize("text", ["2,0,32/8,0,128", "2,0/32,0,8/128,0"])
def test_tiles_lie_in_reading_order_with_their_numbers_on_them(text):
    board = Board.parse(text)
    env = gymnasium.make("tilefold.gym:Tilefold-v0", size=board.shape.size, render_mode="rgb_array")
    env.reset(options={"board": board})
    frame, places = env.render(), []
    for tile in filter(None, board.cells):
        fill, ink = picture.FILLS_AND_INKS[tile]
        filled = pixels_in(frame, fill)
        (top, left), (bottom, right) = filled.min(axis=0), filled.max(axis=0)
        assert len(pixels_in(frame[top:bottom, left:right], ink)) > 100
        places.append((top, left))
    assert places == sorted(set(places))


def test_tiles_of_one_colour_differ_by_their_numbers():
    one, other = (picture.picture(Board.parse(f"{2**power},0/0,0")) for power in (43, 44))
    assert not np.array_equal(one, other)


def test_every_size_has_the_even_sides_that_a_video_needs():
    for size in SHAPES:
        frame = picture.picture(Game(Rules(size), seed=1).board)
        height, width, colours = frame.shape
        assert (height % 2, width % 2, colours, frame.dtype) == (0, 0, 3, np.uint8)
