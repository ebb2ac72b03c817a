"""Saving and loading games."""

import os
import secrets
from pathlib import Path
from typing import BinaryIO

from tilefold.core.errors import MalformedError
from tilefold.core.game import Game
from tilefold.core.record import FORMAT, Record
from tilefold.formats import andstatus, original, verse
from tilefold.formats.text import MAX_BYTES, decode


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game's record. A save that fails leaves the old file as it was."""
    text = game.record.to_json() + "\n"
    target = Path(path).resolve()
    draft = target.with_name(f".tilefold-{secrets.token_hex(4)}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def load(path: str | os.PathLike[str] | BinaryIO) -> Game:
    """Read a game from a path or an open binary file, checking every turn against the rules.

    It may be a Tilefold record, a 2048verse replay, an andstatus game or the original's save.
    """
    if isinstance(path, str | os.PathLike):
        with Path(path).open("rb") as file:
            return load(file)
    return Game.from_record(_read_record(decode(path.read(MAX_BYTES + 1)).lstrip()))


def _read_record(text: str) -> Record:
    if not text:
        raise MalformedError("The file is empty.", "foreign")
    if verse.recognises(text):
        return verse.read(text)
    if text.startswith("{"):
        # A name can be quoted inside another format's text, but never between bare quotes.
        if f'"{FORMAT}"' in text:
            return Record.from_json(text)
        if andstatus.recognises(text):
            return andstatus.read(text)
        if original.recognises(text):
            return original.read(text)
    raise MalformedError(
        "This is not a Tilefold record, a 2048verse replay, an andstatus game or the original "
        "2048's save.",
        "foreign",
    )
