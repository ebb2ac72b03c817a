"""A player's turns, kept as the JSON that is sent, so that a long game is as cheap as a copy."""

import zlib
from typing import NamedTuple

from tilefold.core.record import MAX_TIME

_CHUNK = 4096


class TurnList(NamedTuple):
    """It never changes, and a longer one shares all but its last chunk with the one before.

    >>> TurnList().plus("left", 3, 2).plus("up", 0, 4).put_into('{"turns":[]}')
    '{"turns":[["left",3,2],["up",0,4]]}'
    """

    length: int = 0
    characters: int = 0
    full_chunks: tuple[str, ...] = ()
    last_chunk: str = ""

    @staticmethod
    def of(text: str) -> "TurnList":
        return TurnList(text.count("["), len(text), (text,))

    @property
    def text(self) -> str:
        return "".join((*self.full_chunks, self.last_chunk))

    def plus(self, move: str, cell: int, value: int) -> "TurnList":
        return self.plus_json(f'["{move}",{cell},{value}]')

    def plus_json(self, item: str) -> "TurnList":
        turn = f",{item}" if self.length else item
        full, last = self.full_chunks, self.last_chunk
        if len(last) >= _CHUNK:
            full, last = (*full, last), ""
        return TurnList(self.length + 1, self.characters + len(turn), full, last + turn)

    def after_known(self, count: int, crc32: int) -> "TurnList":
        """Without the first `count` turns, if their JSON has that checksum; else all of them.

        >>> turns = TurnList().plus("left", 3, 2).plus("up", 0, 4)
        >>> turns.after_known(1, zlib.crc32(b'[["left",3,2]]')).text
        '["up",0,4]'
        >>> turns.after_known(1, zlib.crc32(b'[["down",3,2]]')) == turns
        True
        """
        if not 0 < count <= self.length:
            return self
        text = self.text
        known = text.rsplit(",[", self.length - count)[0]
        is_same = zlib.crc32(f"[{known}]".encode()) == crc32
        return TurnList.of(text[len(known) + 1 :]) if is_same else self

    def put_into(self, document: str) -> str:
        """Fills the empty `turns` of compact JSON text."""
        before, after = document.split('"turns":[]')
        return "".join((before, '"turns":[', *self.full_chunks, self.last_chunk, "]", after))


class TurnTimes(NamedTuple):
    """How many milliseconds each turn took, as a record has them."""

    gaps: TurnList = TurnList()
    latest: int | None = 0
    """Since the start. None after a turn whose time was not stored."""

    def plus(self, at: int | None) -> "TurnTimes":
        gap = None if at is None or self.latest is None else max(at - self.latest, 0)
        text = "null" if gap is None or gap > MAX_TIME else str(gap)
        return TurnTimes(self.gaps.plus_json(text), at)

    def put_into(self, record: str) -> str:
        """Adds `times` to compact JSON text, unless the game is from before they were stored."""
        if not self.latest:
            return record
        return f'{record.rstrip().removesuffix("}")},"times":[{self.gaps.text}]}}'
