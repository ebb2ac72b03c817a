"""The page's addresses that hold a position or a whole game. Mirrors services/files/links.js."""

import base64
import json
import re
from typing import Any
from urllib.parse import parse_qsl

from tilefold.core.board import Board
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.record import FORMAT, Record, is_count, parse_number, read_record
from tilefold.core.record import VERSION as RECORD_VERSION
from tilefold.core.rules import Rules
from tilefold.formats.unpacking import unpack

_VERSION = 2
_MAX_LENGTH = 2**20
_ADDRESS = re.compile(r"https?://\S+\s*")
# The page changes the first form into the second when the player steps through a replay.
_GAME = re.compile(r"#(?:game=|/games/link\.)([\w-]*)")
_POSITION = re.compile(r"[?&]board=")
_MOVES = ("left", "right", "up", "down", "up-left", "up-right", "down-left", "down-right")
_TURN_CODES = range(0x100, 0x100 + 128 * len(_MOVES))
_SWAP_CODES = range(0x5000, 0x6000)
_UNDO_CODE = 0x6000
_REMOVE_CODES = range(_UNDO_CODE + 1, _UNDO_CODE + 64)


def recognises(text: str) -> bool:
    is_address = len(text) <= _MAX_LENGTH and _ADDRESS.fullmatch(text)
    return bool(is_address and (_GAME.search(text) or _POSITION.search(text)))


def read(text: str) -> Record:
    game = _GAME.search(text)
    return _read_game(game[1]) if game else _read_position(text.strip())


def _read_position(address: str) -> Record:
    board = Board.parse(address)
    query = dict(parse_qsl(re.sub(r"[?#]", "&", address)))
    goal, chance = _value(query.get("goal", "auto")), _value(query.get("four_chance", "0.1"))
    dealer, power_ups = query.get("dealer", "random"), query.get("power_ups", "off")
    if power_ups not in ("on", "true", "off", "false"):
        raise MalformedError(f"power_ups must be on or off, not {quoted(power_ups)}.")
    size, blocks = board.shape.size, board.shape.blocks
    return Record(Rules(size, goal, chance, blocks, dealer, power_ups in ("on", "true")), board)


def _value(text: str) -> Any:
    """A number if the text is one. `Rules` checks it."""
    return parse_number(text) if re.fullmatch(r"(\d+(\.\d+)?|\.\d+)(e-\d+)?", text) else text


def _read_game(code: str) -> Record:
    try:
        data = unpack(base64.urlsafe_b64decode(code + "=="))
        link = json.loads(data) if len(data) <= _MAX_LENGTH else {}
        is_newer = is_count(link["version"]) and link["version"] > _VERSION
        fields = {} if is_newer else link["header"] | {"turns": list(map(_turn, link["turns"]))}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise MalformedError("The game in this link is cut short or damaged.", "cut") from None
    if is_newer:
        raise MalformedError("This link was made by a newer Tilefold.", "newer")
    return read_record(json.dumps(fields | {"format": FORMAT, "version": RECORD_VERSION}))


def _turn(packed: str) -> tuple[str | int, ...]:
    code = ord(packed)
    if code in _SWAP_CODES:
        return "swap", *divmod(_SWAP_CODES.index(code), 64)
    if code in _REMOVE_CODES:
        return "remove", 2 ** (code - _UNDO_CODE)
    if code == _UNDO_CODE:
        return ("undo",)
    move, tile = divmod(_TURN_CODES.index(code), 128)
    return _MOVES[move], tile // 2, 4 if tile % 2 else 2
