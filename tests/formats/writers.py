"""Writes games as other programs do, from their formats' descriptions."""

import json
import string

from tilefold.core.record import write_record

DIGITS = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"


def entries(game):
    """(move, row, column, value), the starting tiles first."""
    record = game.record
    columns = len(record.start.rows[0])
    start = [("up", cell, value) for cell, value in enumerate(record.start.cells) if value]
    return [(move, *divmod(cell, columns), value) for move, cell, value in [*start, *record.turns]]


def verse(game):
    text = f"{game.rules.size}-1_"
    for index, (move, row, column, value) in enumerate(entries(game)):
        code = ["up", "down", "left", "right"].index(move) | value & 4 | column << 4 | row << 7
        code |= index * 977 % 2048 << 10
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
