"""Saving and loading games."""

import json
import os
from pathlib import Path
from typing import BinaryIO

from tilefold.core.errors import MalformedError
from tilefold.core.game import Game, replay
from tilefold.core.record import FORMAT, Record, read_record, write_record
from tilefold.formats import andstatus, original, rpl1, verse
from tilefold.formats.drafts import replacing
from tilefold.formats.unpacking import MAX_BYTES, unpack


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game's record. A save that fails leaves the old file as it was."""
    text = write_record(game.record) + "\n"
    with replacing(Path(path)) as file:
        file.write(text.encode())


def load(path: str | os.PathLike[str] | BinaryIO) -> Game:
    """Read a game from a path or an open binary file, checking every turn against the rules.

    It may be a Tilefold record, a 2048verse or RPL1 replay, an andstatus game or the original's
    save.
    """
    if isinstance(path, str | os.PathLike):
        with Path(path).open("rb") as file:
            return load(file)
    return replay(_read_any(unpack(path.read(MAX_BYTES + 1))))


def _read_any(data: bytes) -> Record:
    if data.startswith(rpl1.MAGIC):
        return rpl1.read(data)
    text = data.decode(json.detect_encoding(data), "replace").lstrip()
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
    raise MalformedError(
        "This is not a Tilefold record, a 2048verse or RPL1 replay, an andstatus game or the "
        "original 2048's save.",
        "foreign",
    )
