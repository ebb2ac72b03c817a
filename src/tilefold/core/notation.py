"""The ways in which people and other programs write a board. docs/formats.md lists them."""

import math
import re
import string
from collections.abc import Sequence
from urllib.parse import unquote_plus

from tilefold.core.errors import MalformedError, quoted
from tilefold.core.shapes import SHAPES, Shape, shape_with_rows, with_blocks
from tilefold.core.tiles import is_tile

MAX_LENGTH = 4096

# A Chinese keyboard types the full-width form of each ASCII sign.
_PLAIN_SIGNS = {0xFEE0 + sign: sign for sign in range(0x21, 0x7F)} | {0xFEFF: None}
_SQUARE_BRACKETS = str.maketrans("(){}", "[][]")
_EMPTY_WORDS = (".", "-", "null", "None")
# In quotes, it comes from a list that was printed.
_BLOCK_WORDS = ("x", "X", "'x'", '"x"')
_BLOCK = -1
_INNER_LIST = r"\[([^\[\]]*)\]"
_LISTS = rf"(?:{_INNER_LIST}[\s,;]*)+"
# NumPy prints floats as `2.`, and as `2.048e+03` once the tiles are far apart.
_NUMBER = r"[0-9]+(\.[0-9]*)?(e\+?[0-9]+)?"
# What NumPy prints around an array or a number, such as `array(…, dtype=int32)`.
_CALL = r"(?<![A-Za-z0-9_.])[A-Za-z0-9_.]+\(([^()]*?)(?:,\s*dtype=\w+)?\)"
_CODE_DIGITS = string.digits + string.ascii_uppercase

Position = tuple[Shape, tuple[int, ...]]


def read_board(written: object) -> Position:
    """The shape and the cells of a board that is given as text, a code, a link or a list."""
    written = _without_numpy(written)
    if isinstance(written, list | tuple) and len(written) <= MAX_LENGTH:
        return _read_list(written)
    if not isinstance(written, str) or len(written) > MAX_LENGTH:
        raise MalformedError(
            f"A board is a list, or text such as 2,2/0,4 of at most {MAX_LENGTH} characters, "
            f"not {quoted(written)}."
        )
    text = _without_link(written).translate(_PLAIN_SIGNS)
    text = re.sub(_CALL, r"\1", text).translate(_SQUARE_BRACKETS)
    if re.fullmatch(r"[0-9A-Za-z]+", text.strip()):
        return _read_code(text.strip())
    if "[" in text or "]" in text:
        return _read_list_text(text.strip())
    return _read_text(text)


def write_code(shape: Shape, cells: Sequence[int]) -> str | None:
    """None for what a code cannot say: a board that is not square, a block, a tile over 2^35."""
    exponents = [max(value.bit_length() - 1, 0) for value in cells]
    if shape != _square(len(cells)) or max(exponents) >= len(_CODE_DIGITS):
        return None
    code = "".join(_CODE_DIGITS[exponent] for exponent in exponents)
    return f"0x{code}" if code.startswith("0X") or _is_word_or_tile(code) else code


def _without_link(text: str) -> str:
    """The board in a link to a position, Tilefold's or 2048verse's; other text as it is."""
    if link := re.search(r"(?:^|[?&#])board=([^?&#]*)", text):
        text = unquote_plus(link[1])
    return re.sub(r"(?m)^.*2048verse\.com/p/([0-9A-Za-z_]+).*", r"0x\1", text)


def _read_code(text: str) -> Position:
    if _is_word_or_tile(text):
        raise MalformedError(
            f"{quoted(text)} looks like a word or one tile, not a board such as 2,2/0,4; "
            "if it is a board code, put 0x before it."
        )
    exponents = [int(digit, 36) for digit in text.upper().removeprefix("0X")]
    return _from_flat([exponent and 2**exponent for exponent in exponents])


def _is_word_or_tile(text: str) -> bool:
    """`left`, `undefined` and `2048` all spell a small square, but are hardly meant as one."""
    if re.fullmatch(r"[1-9][0-9]*", text):
        return is_tile(int(text))
    return text.isalpha() and len(text) <= 9


def _read_list(items: Sequence[object]) -> Position:
    rows = [_without_numpy(item) for item in items]
    nested = [row for row in rows if isinstance(row, list | tuple)]
    if nested and len(nested) == len(rows):
        return _from_rows([[_read_number(cell) for cell in row] for row in nested])
    return _from_flat([_read_number(cell) for cell in rows])


def _without_numpy(value: object) -> object:
    """NumPy's arrays and numbers as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _read_list_text(text: str) -> Position:
    if flat := re.fullmatch(_INNER_LIST, text):
        # A long list may have been wrapped anywhere, so its line breaks mean nothing.
        return _read_text(" ".join(flat[1].split()))
    if not re.fullmatch(rf"{_LISTS}|\[\s*{_LISTS}\]", text):
        raise MalformedError(
            f"The brackets in {quoted(text)} make neither one list nor a list of rows."
        )
    rows = [row.strip().removesuffix(",") for row in re.findall(_INNER_LIST, text)]
    return _from_rows([_read_row(row) for row in rows])


def _read_text(text: str) -> Position:
    # Where nothing else separates the cells, a semicolon does, as in a European spreadsheet.
    has_cell_separator = re.search(r",|[\w.-][^\S\r\n]+[\w.-]", text)
    text = text.replace(";", "/" if has_cell_separator else ",")
    whole = text.strip().removesuffix("/")
    if "/" in whole:
        lines = whole.split("/")
    elif "," in whole and not re.search(r"[\r\n]", whole):
        # Pasting into a one-line field turns the line breaks into spaces.
        lines = re.split(r"(?<![,\s])\s+(?![,\s])", whole.removesuffix(","))
    else:
        lines = [line.strip().removesuffix(",") for line in re.split(r"[\r\n]", whole)]
        lines = [line for line in lines if line]
    rows = [_read_row(line) for line in lines]
    if "/" not in whole and all(map(all, rows)):
        _check_no_blanks(text)
    return _from_flat(rows[0]) if len(rows) == 1 else _from_rows(rows)


def _check_no_blanks(text: str) -> None:
    """A spreadsheet leaves an empty cell blank. In text that writes no 0, a blank may be one."""
    blank = r",[^\S\r\n]*([\r\n]|$)" if "," in text else r"(^|[\t\r\n]) *\t|\t *([\r\n]|$)"
    if re.search(blank, text):
        raise MalformedError(
            "A blank beside a tab or comma could be an empty cell or only spacing; "
            "write each empty cell as 0."
        )


def _read_row(text: str) -> list[int]:
    return [_read_cell(cell.strip()) for cell in text.split("," if "," in text else None)]


def _read_cell(text: str) -> int:
    if text in _EMPTY_WORDS:
        return 0
    if text in _BLOCK_WORDS:
        return _BLOCK
    number = float(text) if re.fullmatch(_NUMBER, text) else math.nan
    if number == 0 or (number.is_integer() and is_tile(int(number))):
        return int(number)
    raise _bad_cell(text)


def _read_number(value: object) -> int:
    if value is None:
        return 0
    value = _without_numpy(value)
    if value in _BLOCK_WORDS:
        return _BLOCK
    number = int(value) if isinstance(value, float) and value.is_integer() else value
    if type(number) is int and (number == 0 or is_tile(number)):
        return number
    raise _bad_cell(value)


def _bad_cell(cell: object) -> MalformedError:
    return MalformedError(f"A cell holds 0 or a power of two from 2 to 2^44, not {quoted(cell)}.")


def _from_rows(rows: list[list[int]]) -> Position:
    shape = shape_with_rows([len(row) for row in rows])
    return _position(shape, [cell for row in rows for cell in row])


def _position(shape: Shape, cells: list[int]) -> Position:
    blocks = [cell for cell, value in enumerate(cells) if value == _BLOCK]
    return with_blocks(shape, blocks), tuple(max(value, 0) for value in cells)


def _from_flat(cells: list[int]) -> Position:
    if shape := _square(len(cells)):
        return _position(shape, cells)
    if sizes := [size for size, shape in SHAPES.items() if shape.cell_count == len(cells)]:
        raise MalformedError(
            f"{len(cells)} cells make no square, so they could be {' or '.join(sizes)}, or a "
            "miscount; write the tiles in rows, as in 2,2,0/0,0,4."
        )
    return _from_rows([cells])


def _square(cell_count: int) -> Shape | None:
    side = math.isqrt(cell_count)
    return SHAPES.get(f"{side}x{side}") if side * side == cell_count else None
