"""A player's turns, kept as the JSON that is sent, so that a long game is as cheap as a copy."""

from typing import NamedTuple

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
        turn = f'{"," if self.length else ""}["{move}",{cell},{value}]'
        full, last = self.full_chunks, self.last_chunk
        if len(last) >= _CHUNK:
            full, last = (*full, last), ""
        return TurnList(self.length + 1, self.characters + len(turn), full, last + turn)

    def put_into(self, document: str) -> str:
        """Fills the empty `turns` of compact JSON text."""
        before, after = document.split('"turns":[]')
        return "".join((before, '"turns":[', *self.full_chunks, self.last_chunk, "]", after))
