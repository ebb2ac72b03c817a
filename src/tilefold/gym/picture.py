"""A board as an array of pixels, in the page's light theme."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from tilefold.core.board import Board
from tilefold.core.shapes import Shape

# A test holds these colours to web/css/theme.css.
PAGE, BOARD, CELL, BLOCK = "#f8f3ea", "#d9ccbb", "#e7ddcf", "#857563"
FILLS_AND_INKS = {
    2: ("#fffaf0", "#4a382b"),
    4: ("#fbe7bd", "#4a382b"),
    8: ("#fbc583", "#4a2c14"),
    16: ("#f89d58", "#4a2008"),
    32: ("#c94a25", "#fff"),
    64: ("#bf2f3c", "#fff"),
    128: ("#ab2a6b", "#fff"),
    256: ("#83369a", "#fff"),
    512: ("#5046b8", "#fff"),
    1024: ("#2563b0", "#fff"),
    2048: ("#ffcb39", "#4a3000"),
    4096: ("#0f7c86", "#fff"),
    8192: ("#237a46", "#fff"),
    16384: ("#56661a", "#fff"),
    32768: ("#3b4658", "#fff"),
    65536: ("#0f0e16", "#ffcb39"),
    131072: ("#4a1016", "#ffd9c7"),
    262144: ("#c8f3ee", "#10302c"),
}
_FOLDED_FROM = 128
# In pixels. Both are even, as video encoders need the picture's sides to be.
_WIDTH, _GAP = 88, 10
_HEXAGON_HEIGHT = 2 * round(_WIDTH / math.sqrt(3))
# Pillow draws jagged edges, so shapes are drawn this many times too large, and then shrunk.
_ZOOM = 4


def picture(board: Board) -> NDArray[np.uint8]:
    """Rows by columns by red, green and blue."""
    background, centres = _empty_board(board.shape)
    image = background.copy()
    for value, centre in zip(board.cells, centres, strict=True):
        if value:
            _paste(image, _tile(value, _is_hexagon(board.shape)), centre)
    return np.array(image)


def _is_hexagon(shape: Shape) -> bool:
    return len(set(shape.row_lengths)) > 1


@cache
def _empty_board(shape: Shape) -> tuple[Image.Image, list[tuple[int, int]]]:
    """The picture, and the centre of each cell."""
    hexagon, rows, pitch = _is_hexagon(shape), shape.row_lengths, _WIDTH + _GAP
    row_pitch = round(pitch * math.sqrt(3) / 2) if hexagon else pitch
    edge = 2 * _GAP + (_HEXAGON_HEIGHT if hexagon else _WIDTH) // 2
    width, height = max(rows) * pitch + 3 * _GAP, (len(rows) - 1) * row_pitch + 2 * edge
    centres = [
        ((width + (2 * column + 1 - length) * pitch) // 2, edge + row * row_pitch)
        for row, length in enumerate(rows)
        for column in range(length)
    ]
    image = Image.new("RGB", (width, height), PAGE)
    if hexagon:
        border = _plain(_WIDTH + 2 * _GAP, BOARD, hexagon).reduce(_ZOOM)
        for centre in centres:
            _paste(image, border, centre)
    else:
        box = _GAP, _GAP, width - _GAP - 1, height - _GAP - 1
        ImageDraw.Draw(image).rounded_rectangle(box, 0.22 * _WIDTH, BOARD)
    block = _plain(_WIDTH, BLOCK, hexagon).reduce(_ZOOM)
    for cell, centre in enumerate(centres):
        _paste(image, block if cell in shape.blocks else _tile(0, hexagon), centre)
    return image, centres


@cache
def _tile(value: int, hexagon: bool) -> Image.Image:
    """0 gives an empty cell."""
    if not value:
        return _plain(_WIDTH, CELL, hexagon).reduce(_ZOOM)
    fill, ink = FILLS_AND_INKS[min(value, max(FILLS_AND_INKS))]
    image = _plain(_WIDTH, fill, hexagon)
    pen, width = ImageDraw.Draw(image), image.width
    if value >= _FOLDED_FROM and not hexagon:
        fold = 0.22 * width
        crease = [(width - fold, 0), (width, fold)]
        pen.polygon([*crease, (width, 0)], BOARD)
        lighter = tuple((2 * part + 255) // 3 for part in ImageColor.getrgb(fill))
        pen.polygon([*crease, (width - fold, fold)], lighter)
    size = width * min(0.48, 1.4 / (len(str(value)) + 0.3))
    font, centre = ImageFont.load_default(size), (width / 2, image.height / 2)
    # Pillow's own font has no bold, so an outline thickens it.
    pen.text(centre, str(value), ink, font, anchor="mm", stroke_width=round(size / 36))
    return image.reduce(_ZOOM)


def _plain(width: int, colour: str, hexagon: bool) -> Image.Image:
    """A rounded square or a hexagon on a transparent background, not yet shrunk."""
    height = width * _HEXAGON_HEIGHT // _WIDTH if hexagon else width
    image = Image.new("RGBA", (width * _ZOOM, height * _ZOOM))
    pen = ImageDraw.Draw(image)
    if hexagon:
        pen.regular_polygon((image.width / 2, image.height / 2, image.height / 2), 6, 30, colour)
    else:
        pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), 0.13 * image.width, colour)
    return image


def _paste(image: Image.Image, part: Image.Image, centre: tuple[int, int]) -> None:
    image.paste(part, (centre[0] - part.width // 2, centre[1] - part.height // 2), part)
