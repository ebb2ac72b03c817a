"""Writes games as other programs do, from their formats' descriptions."""

import base64
import json
import string
import zlib

from tilefold.core.record import write_record

DIGITS = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"


def entries(game):
    """(move, row, column, value), the starting tiles first."""
    record = game.record
    columns = len(record.start.rows[0])
    start = [("up", cell, value) for cell, value in enumerate(record.start.cells) if value]
    return [(move, *divmod(cell, columns), value) for move, cell, value in [*start, *record.turns]]


def verse(game, time_code=lambda index: index * 977 % 2048):
    text = f"{game.rules.size}-1_"
    for index, (move, row, column, value) in enumerate(entries(game)):
        code = ["up", "down", "left", "right"].index(move) | value & 4 | column << 4 | row << 7
        code |= time_code(index) << 10
        text += DIGITS[code >> 14] + DIGITS[code >> 7 & 127] + DIGITS[code & 127]
    return text


def old_verse(game):
    text = "replay_"
    for move, row, column, value in entries(game):
        code = 32 * (1 + ["up", "right", "down", "left"].index(move))
        code += 16 * (value == 4) + 4 * column + row
        text += bytes([code + (code >= 127)]).decode("cp850")
    return text


def pieces(board):
    return [max(value.bit_length() - 1, 0) for value in board.cells]


def andstatus_parts(game):
    final = {"pieces": pieces(game.board), "score": game.score // 2}
    parts = [{"note": "é", "finalBoard": final, "type": "org.andstatus.game2048:GameRecord:2"}]
    for index, (move, row, column, value) in enumerate(entries(game)):
        if index >= sum(map(bool, game.record.start.cells)):
            parts.append({"moves": [], "player": "user", "ply": move})
        tile = {"piece": value.bit_length() - 1, "square": {"x": column, "y": row}}
        parts.append({"moves": [{"move": "place", "first": tile}]})
    return parts


def andstatus(game):
    return "".join(json.dumps(part, ensure_ascii=False) for part in andstatus_parts(game))


def old_andstatus(game):
    header, *plies = andstatus_parts(game)
    names = {"player": "playerEnum", "ply": "moveEnum"}
    plies = [{names.get(key, key): value for key, value in ply.items()} for ply in plies]
    kind = "org.andstatus.game2048:GameRecord:1"
    return json.dumps(header | {"type": kind, "playersMoves": plies}, ensure_ascii=False)


def leb128(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + leb128(number >> 7)


def rpl1_start(board):
    """With a start time, and in the wide form past 16 cells."""
    wide = len(board.cells) > 16
    tiles = [
        leb128(2 * cell + (value == 4)) if wide else bytes([cell + 16 * (value == 4)])
        for cell, value in enumerate(board.cells)
        if value
    ]
    sides = 16 * len(board.rows) + len(board.rows[0])
    return bytes([sides, 1 + 8 * wide, len(tiles)]) + leb128(1_800_000_000_000) + b"".join(tiles)


def rpl1_turns(turns):
    written = b""
    for index, (move, cell, value) in enumerate(turns):
        way, four = ["up", "right", "down", "left"].index(move), value == 4
        written += bytes([way + 4 * cell + 64 * four] if cell < 16 else [133, way, cell, four])
        written += leb128(index * 37)
    return written


def rpl1_file(*parts):
    body = b"RPL1" + b"".join(parts)
    return body + zlib.crc32(body).to_bytes(4, "little")


def rpl1(game):
    start, turns = rpl1_start(game.record.start), rpl1_turns(game.record.turns)
    data = rpl1_file(start, b"\x83\x02\x04pow2", turns, b"\x84")
    return "REPLAY_v1RPL_B64_" + base64.b64encode(data).decode()


def original(game):
    columns = [
        [
            {"position": {"x": x, "y": y}, "value": value} if value else None
            for y, value in enumerate(column)
        ]
        for x, column in enumerate(zip(*game.board.rows, strict=True))
    ]
    return json.dumps({"grid": {"size": len(columns), "cells": columns}, "score": game.score})


def record(game):
    return write_record(game.record)
