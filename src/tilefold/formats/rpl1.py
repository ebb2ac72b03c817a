"""RPL1, the binary replay of 2048-next and 2048EndgameTablebase, as a file or as base64 text."""

import base64
import io
import zlib

from tilefold.core.board import Board, empty_board
from tilefold.core.errors import Cause, MalformedError, quoted
from tilefold.core.game import Game, play_turn
from tilefold.core.record import MAX_TIME, MAX_TURNS, Record, Turn, known_times
from tilefold.core.shapes import SHAPES
from tilefold.formats import next_modes

MAGIC = b"RPL1"
PREFIX = "REPLAY_v1RPL_B64_"
# A move takes two bytes or more, so this also keeps a game within the limit on turns.
MAX_BYTES = 2 * MAX_TURNS

_MOVES = ("up", "right", "down", "left")
_HAS_START_TIME, _HAS_WIDE_TILES = 1, 8
_UNDO, _UNDO_SEVERAL, _CHECKPOINT, _EXTENSION, _END, _WIDE_MOVE = range(128, 134)
_MODE, _RULES_NAME, _NEXT_TILE, _COMPUTER_USED = 1, 2, 8, 102
_CHECKPOINT_BITS = 5


def read_text(text: str) -> Record:
    # Base64 takes a third more room; the rest of the margin is for line breaks.
    _check_size(len(text) // 2)
    digits = "".join(text.removeprefix(PREFIX).split()).rstrip("=")
    try:
        data = base64.b64decode(digits + "=" * (-len(digits) % 4), validate=True)
    except ValueError:
        raise _cut() from None
    return read(data)


def read(data: bytes) -> Record:
    _check_size(len(data))
    body, checksum = data[:-4], int.from_bytes(data[-4:], "little")
    if not body.startswith(MAGIC) or zlib.crc32(body) != checksum:
        raise _cut()
    return _Reader(body[len(MAGIC) :]).read()


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise MalformedError(f"An RPL1 replay holds at most {MAX_BYTES:,} bytes.", "long")


def _cut() -> MalformedError:
    return MalformedError("The RPL1 replay is cut short, or has been changed.", "cut")


def _other_game(what: str) -> MalformedError:
    return MalformedError(f"The RPL1 replay is of a game with {what}.", "foreign")


class _Reader:
    """Keeps the moves that were not undone. Undos are only counted."""

    def __init__(self, body: bytes) -> None:
        self._stream = io.BytesIO(body)
        self._turns: list[Turn] = []
        # An unknown time is written as 2^32 - 1, which is past the limit of a record's.
        self._times: list[int] = []
        self._undone_time = 0
        # Boards that the file states in mid-game, each with the count of turns before it.
        self._checkpoints: list[tuple[int, Board]] = []
        self._undos = 0
        self._assisted = False
        self._mode = "standard"
        self._next_tile: int | None = None
        self._start = self._read_start()

    def read(self) -> Record:
        while tag := self._stream.read(1):
            self._read_entry(tag[0])
        rules = next_modes.rules_of(self._mode, self._start.shape.size, self._turns)
        self._check_checkpoints(Game(rules, board=self._start))
        turns, times = tuple(self._turns), known_times(self._times)
        return Record(
            rules, self._start, turns, undos=self._undos, assisted=self._assisted, times=times
        )

    def _read_start(self) -> Board:
        sides, flags, tile_count = self._bytes(3)
        size = f"{sides >> 4}x{sides & 15}"
        if size not in SHAPES:
            raise _other_game(f"a board of {size}, and Tilefold's are 2x2 to 8x8")
        if flags & _HAS_START_TIME:
            self._number()
        board = empty_board(SHAPES[size])
        for _ in range(tile_count):
            if flags & _HAS_WIDE_TILES:
                cell, is_four = divmod(self._number(), 2)
            else:
                is_four, cell = divmod(self._bytes(1)[0] & 31, 16)
            board = board.place(cell, 4 if is_four else 2)
        return board

    def _read_entry(self, tag: int) -> None:
        if tag < _UNDO:
            self._add_turn(tag & 3, tag >> 2 & 15, tag >> 6)
        elif tag == _WIDE_MOVE:
            self._add_turn(self._bytes(1)[0], self._number(), self._bytes(1)[0])
        elif tag in (_UNDO, _UNDO_SEVERAL):
            self._undo(1 if tag == _UNDO else self._number())
        elif tag == _CHECKPOINT:
            self._read_checkpoint()
        elif tag == _EXTENSION:
            self._take_extension(self._number(), self._bytes(self._number()))
        elif tag != _END:
            raise self._fault("damaged", f"no entry has the tag {tag}")

    def _add_turn(self, direction: int, cell: int, is_four: int) -> None:
        if direction >= len(_MOVES):
            raise _other_game("diagonal moves")
        self._times.append(self._undone_time + self._number())
        self._undone_time = 0
        self._turns.append(Turn(_MOVES[direction], cell, self._next_tile or (4 if is_four else 2)))
        self._next_tile = None

    def _undo(self, count: int) -> None:
        taken = self._number()
        kept = len(self._turns) - count
        if kept < 0:
            raise self._fault("damaged", "it undoes more moves than were made")
        # As in the page, the time spent on what is undone goes to the move made in its place.
        self._undone_time += sum(time for time in (taken, *self._times[kept:]) if time <= MAX_TIME)
        del self._turns[kept:], self._times[kept:]
        while self._checkpoints and self._checkpoints[-1][0] > kept:
            self._checkpoints.pop()
        self._undos += count

    def _read_checkpoint(self) -> None:
        """Before the first move, it is how a game starts from a position of the player's own."""
        shape = self._start.shape
        bits = _CHECKPOINT_BITS * shape.cell_count
        packed = int.from_bytes(self._bytes((bits + 7) // 8), "little")
        exponents = (packed >> shift & 31 for shift in range(0, bits, _CHECKPOINT_BITS))
        board = Board(shape, tuple(exponent and 2**exponent for exponent in exponents))
        if self._turns:
            self._checkpoints.append((len(self._turns), board))
        else:
            self._start = board

    def _take_extension(self, kind: int, content: bytes) -> None:
        """The kinds that are not named here, such as the seed, do not change the game."""
        if kind == _MODE:
            self._mode = content.decode(errors="replace")
            if not next_modes.is_playable(self._mode):
                raise _other_game(f"other rules, the mode {quoted(self._mode)}")
        if kind == _RULES_NAME and content != b"pow2":
            raise _other_game(f"other rules, {quoted(content.decode(errors='replace'))}")
        if kind == _NEXT_TILE:
            self._next_tile = int.from_bytes(content[:1])
        self._assisted |= kind == _COMPUTER_USED

    def _check_checkpoints(self, game: Game) -> None:
        for played, board in self._checkpoints:
            for turn in self._turns[game.moves_played : played]:
                play_turn(game, turn)
            if game.board != board:
                why = "it sets another position, which no move leads to"
                raise self._fault("jump", why, played + 1)

    def _bytes(self, count: int) -> bytes:
        data = self._stream.read(min(count, MAX_BYTES))
        if len(data) < count:
            raise self._fault("cut", "it ends in the middle of an entry")
        return data

    def _number(self) -> int:
        """LEB128: seven bits a byte, lowest first, and the top bit set while more follow."""
        number = 0
        for shift in range(0, 64, 7):
            byte = self._bytes(1)[0]
            number |= (byte & 127) << shift
            if byte < 128:
                return number
        raise self._fault("damaged", "a number is too long")

    def _fault(self, cause: Cause, why: str, turn: int | None = None) -> MalformedError:
        turn = turn or len(self._turns) + 1
        return MalformedError(f"The RPL1 replay fails at turn {turn}: {why}.", cause, turn)
