"""Games shared from andstatus/game2048: JSON objects one after another, a header and then plies.

Until December 2021 there was only the header, with the plies in its `playersMoves`.
"""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from tilefold.core.board import Board, empty_board
from tilefold.core.errors import Cause, MalformedError, TilefoldError
from tilefold.core.game import Game, play_turn
from tilefold.core.record import Record, Turn, check_length, is_count, known_times, parse_number
from tilefold.core.rules import Rules
from tilefold.core.shapes import shape_named

_SPACE = re.compile(r"\s*")


def recognises(text: str) -> bool:
    return '"finalBoard"' in text or '"org.andstatus.game2048:' in text


def read(text: str) -> Record:
    objects = _objects(text)
    turn = 1
    try:
        header = next(objects)
        final = header["finalBoard"]
        reader = _PlyReader(_board(final["pieces"]))
        for ply in chain(header.get("playersMoves", ()), objects):
            reader.take(ply)
            turn = reader.turn
        return reader.finish(final.get("score"))
    except TilefoldError:
        raise
    except json.JSONDecodeError as error:
        # The older form is decoded whole, before any of its turns has been read.
        turn = max(turn, text.count('"user"', 0, error.pos))
        raise _fault(turn, "cut", "it is cut short, or no longer JSON") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise _fault(turn, "damaged", "a part is missing or of the wrong kind") from None


def _objects(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(parse_float=parse_number)
    end = 0
    while space := _SPACE.match(text, end):
        if space.end() == len(text):
            return
        value, end = decoder.raw_decode(text, space.end())
        yield value


def _tile(exponent: object) -> int:
    if type(exponent) is not int or not 0 <= exponent <= 44:
        raise ValueError(exponent)
    return 1 << exponent if exponent else 0


def _board(pieces: list[int]) -> Board:
    side = math.isqrt(len(pieces))
    if side * side != len(pieces):
        raise ValueError(len(pieces))
    return Board(shape_named(f"{side}x{side}"), tuple(map(_tile, pieces)))


def _fault(turn: int, cause: Cause, why: str) -> MalformedError:
    return MalformedError(f"The andstatus game fails at turn {turn}: {why}.", cause, turn)


class _PlyReader:
    """Pairs each of the player's plies with the new tile that follows it."""

    def __init__(self, final: Board) -> None:
        self._final = final
        self._start = empty_board(final.shape)
        self._start_score = 0
        self._game: Game | None = None
        self._move: str | None = None
        self._times: list[int | None] = []
        self._seconds: int | None = 0

    @property
    def turn(self) -> int:
        return self._game.moves_played + 1 if self._game else 1

    def take(self, ply: dict[str, Any]) -> None:
        kind = ply.get("ply", ply.get("moveEnum", "place"))
        if kind == "place":
            for placing in ply["moves"]:
                self._place(placing["first"])
        elif kind == "load":
            self._load(ply["moves"][0]["board"])
            self._time_since_last(ply)
        elif kind not in ("delay", "empty"):
            if self._move is not None:
                raise _fault(self.turn, "damaged", "no new tile follows the move")
            check_length(self.turn)
            self._game = self._game or self._begin()
            self._move = str(kind)
            self._times.append(self._time_since_last(ply))

    def finish(self, stated_score: object) -> Record:
        game = self._game or self._begin()
        if self._move is not None or game.board != self._final:
            why = "it ends there, on another board than the final one that it states"
            raise _fault(self.turn, "cut", why)
        # Older files count half the standard score, and so then does the score that they start on.
        halved = game.score and stated_score == self._start_score + game.score // 2
        start_score = self._start_score * (2 if halved else 1)
        return replace(game.record, start_score=start_score, times=known_times(self._times))

    def _time_since_last(self, ply: dict[str, Any]) -> int | None:
        """A ply states the whole seconds that the game has taken so far."""
        now: int | None = ply["seconds"] if is_count(ply.get("seconds")) else None
        last, self._seconds = self._seconds, now
        return None if last is None or now is None or now < last else 1000 * (now - last)

    def _begin(self) -> Game:
        return Game(Rules(self._start.shape.size), board=self._start)

    def _place(self, piece: dict[str, Any]) -> None:
        side = len(self._start.rows)
        x, y = piece["square"]["x"], piece["square"]["y"]
        if not all(type(n) is int and 0 <= n < side for n in (x, y)):
            raise _fault(self.turn, "cell", "its new tile is off the board")
        cell, value = y * side + x, _tile(piece["piece"])
        if self._game and self._move is not None:
            play_turn(self._game, Turn(self._move, cell, value))
            self._move = None
        elif self._game or self._start.cells[cell]:
            raise _fault(self.turn, "damaged", "a tile is placed out of turn")
        else:
            self._start = self._start.place(cell, value)

    def _load(self, position: dict[str, Any]) -> None:
        """A load replaces the whole position, score included."""
        board = _board(position["pieces"])
        if not self._game and board.shape == self._start.shape:
            self._start, self._start_score = board, position.get("score", 0)
            if not is_count(self._start_score):
                raise ValueError(self._start_score)
        elif not self._game or board != self._game.board:
            raise _fault(self.turn, "jump", "it loads another position, which no move leads to")
