"""Saving and loading games."""

import json
import os
import re
from pathlib import Path
from typing import BinaryIO

from tilefold.core.board import Board
from tilefold.core.errors import MalformedError
from tilefold.core.game import Game, replay
from tilefold.core.notation import MAX_LENGTH
from tilefold.core.record import FORMAT, Record, read_record, write_record
from tilefold.core.rules import Rules
from tilefold.formats import andstatus, gnome, links, original, rpl1, verse
from tilefold.formats.drafts import replacing
from tilefold.formats.unpacking import MAX_BYTES, unpack

# Any word or number of the right length spells a board code, so these are not taken for a game.
_WORD_OR_NUMBER = re.compile(r"(?!0[xX])([0-9A-Za-z]{1,15}|[A-Za-z]+)")
# Text that can only have been meant as a board, so that its fault is worth naming.
_MEANT_AS_BOARD = re.compile(r"(?=\D*\d)[-0-9x.,;/()\[\]\s]+|\S*2048verse\.com/p/\S*")


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game's record. A save that fails leaves the old file as it was."""
    text = write_record(game.record) + "\n"
    with replacing(Path(path)) as file:
        file.write(text.encode())


def load(path: str | os.PathLike[str] | BinaryIO) -> Game:
    """Read a game from a path or an open binary file, checking every turn against the rules.

    It may be a Tilefold record or link, a 2048verse or RPL1 replay, an andstatus game, the save
    of the original or of GNOME 2048, or a board.
    """
    if isinstance(path, str | os.PathLike):
        with Path(path).open("rb") as file:
            return load(file)
    return replay(_read_any(unpack(path.read(MAX_BYTES + 1))))


def _read_any(data: bytes) -> Record:
    if data.startswith(rpl1.MAGIC):
        return rpl1.read(data)
    decoded = data.decode(json.detect_encoding(data), "replace")
    text = decoded.lstrip()
    if not text:
        raise MalformedError("The file is empty.", "foreign")
    if text.startswith(rpl1.PREFIX):
        return rpl1.read_text(text)
    if verse.recognises(text):
        return verse.read(text, data)
    if text.startswith("{"):
        # A name can be quoted inside another format's text, but never between bare quotes.
        if f'"{FORMAT}"' in text:
            return read_record(text)
        if andstatus.recognises(text):
            return andstatus.read(text)
    if original.recognises(text):
        return original.read(text)
    if links.recognises(text):
        return links.read(text)
    # A tab at the start may stand for an empty cell.
    return _read_position(decoded)


def _read_position(text: str) -> Record:
    """A board, or GNOME 2048's save. Mirrors services/files/positions.js."""
    content = text.strip()
    if len(text) <= MAX_LENGTH and not _WORD_OR_NUMBER.fullmatch(content):
        try:
            board = Board.parse(text)
            return Record(Rules(board.shape.size, blocks=board.shape.blocks), board)
        except MalformedError:
            if gnome.recognises(content):
                return gnome.read(content)
            if _MEANT_AS_BOARD.fullmatch(content):
                raise
    raise MalformedError(
        "This is not a Tilefold record or link, a 2048verse or RPL1 replay, an andstatus game, "
        "the save of the original or of GNOME 2048, or a board.",
        "foreign",
    )
