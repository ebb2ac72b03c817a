"""2048verse replays: three characters a turn or, in the older form, one."""

import re
import string
from collections.abc import Iterator

from tilefold.core.board import empty_board
from tilefold.core.dealer import STARTING_TILES
from tilefold.core.errors import Cause, MalformedError, quoted
from tilefold.core.record import MAX_TURNS, Record, Turn, check_length, known_times
from tilefold.core.rules import Rules

_HEADER = re.compile(r"([0-9]{1,3}x[0-9]{1,3})-[^_\n]{0,100}_")
_ALPHABET = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
_DIGITS = {character: digit for digit, character in enumerate(_ALPHABET)}

_OLD_HEADER = re.compile(r"replay[_:]([0-9]x[0-9])?")
# Printable ASCII and then code page 850, numbered from 32. Windows-1252 stores ƒ as 0x83.
_OLD_ALPHABET = bytes([*range(32, 127), *range(128, 161)]).decode("cp850")
_OLD_CODES = {character: code for code, character in enumerate(_OLD_ALPHABET)}
_OLD_CODES["\x83"] = _OLD_CODES["ƒ"]

# Three characters a turn, and as many again for white space.
_MAX_CHARACTERS = 6 * MAX_TURNS

# A time is a range and a count of that range's steps: (its first millisecond, its step).
_TIME_RANGES = (
    (0, 1),
    (256, 3),
    (1024, 12),
    (4096, 48),
    (16_384, 192),
    (65_536, 768),
    (266_734, 3072),
    (1_053_166, 12_288),
)
_PAGE_CLOSED = 2047

_Entry = tuple[str, int, int, int, int | None]
"""Move, the new tile's row, column and value, and the milliseconds taken."""


def recognises(text: str) -> bool:
    return bool(_HEADER.match(text) or _OLD_HEADER.match(text))


def read(text: str, data: bytes) -> Record:
    """`data` is what `text` was decoded from: the site saves its digits as Latin-1 bytes."""
    if len(text) > _MAX_CHARACTERS:
        raise MalformedError(f"A 2048verse replay holds at most {MAX_TURNS:,} turns.", "long")
    if "\N{REPLACEMENT CHARACTER}" in text and recognises(latin := data.decode("latin-1").lstrip()):
        text = latin
    if header := _HEADER.match(text):
        rules, entries = Rules(header[1]), _entries("".join(text[header.end() :].split()))
    elif header := _OLD_HEADER.match(text):
        rules, entries = Rules(header[1] or "4x4"), _old_entries(text[header.end() :])
    else:
        raise MalformedError("This is not a 2048verse replay.", "foreign")
    rows, columns = map(int, rules.size.split("x"))
    board = empty_board(rules.shape)
    turns, times = [], []
    for index, (move, row, column, value, time) in enumerate(entries):
        if row >= rows or column >= columns:
            raise _fault(index, "cell", "its new tile is off the board")
        cell = row * columns + column
        if index >= STARTING_TILES:
            turns.append(Turn(move, cell, value))
            times.append(time)
        elif board.cells[cell] or value > 4:
            raise _fault(index, "damaged", "they must be a 2 or a 4 each, on different cells")
        else:
            board = board.place(cell, value)
    if len(board.cells) - len(board.empty_cells) < STARTING_TILES:
        raise _fault(0, "cut", "it is cut short")
    return Record(rules, board, tuple(turns), times=known_times(times))


def _entries(body: str) -> Iterator[_Entry]:
    count, spare = divmod(len(body), 3)
    check_length(count - STARTING_TILES)
    for index in range(count):
        code = 0
        for character in body[3 * index : 3 * index + 3]:
            code = code << 7 | _look_up(_DIGITS, character, index)
        move = ("up", "down", "left", "right")[code & 3]
        yield move, code >> 7 & 7, code >> 4 & 7, 2 << (code >> 2 & 3), _time(code >> 10)
    if spare:
        raise _fault(count, "cut", "it is cut short")


def _time(code: int) -> int | None:
    first, step = _TIME_RANGES[code & 7]
    return None if code == _PAGE_CLOSED else first + step * (code >> 3)


def _old_entries(body: str) -> Iterator[_Entry]:
    # A space is a turn here, so only what follows the end of the line is trimmed.
    line, *rest = re.split(r"[\r\n]", body, maxsplit=1)
    if "".join(rest).strip():
        raise _fault(len(line), "damaged", "a line break interrupts it")
    check_length(len(line) - STARTING_TILES)
    for index, character in enumerate(line):
        code = _look_up(_OLD_CODES, character, index)
        is_four = code >= 16 if index < STARTING_TILES else code & 16
        move = ("up", "right", "down", "left")[code >> 5]
        yield move, code & 3, code >> 2 & 3, 4 if is_four else 2, None


def _look_up(codes: dict[str, int], character: str, index: int) -> int:
    if character not in codes:
        raise _fault(index, "damaged", f"{quoted(character)} is not one of its characters")
    return codes[character]


def _fault(index: int, cause: Cause, why: str) -> MalformedError:
    turn = index + 1 - STARTING_TILES
    place = f"turn {turn}" if turn > 0 else "its starting tiles"
    message = f"The 2048verse replay fails at {place}: {why}."
    return MalformedError(message, cause, turn if turn > 0 else None)
