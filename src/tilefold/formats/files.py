"""Saving and loading games."""

import os
import secrets
from pathlib import Path

from tilefold.core.errors import MalformedError
from tilefold.core.game import Game
from tilefold.core.record import Record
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


def load(path: str | os.PathLike[str]) -> Game:
    """Read a game, checking every turn against the rules."""
    with Path(path).open("rb") as file:
        text = decode(file.read(MAX_BYTES + 1))
    if not text.strip():
        raise MalformedError("The file is empty.")
    return Game.from_record(Record.from_json(text))
