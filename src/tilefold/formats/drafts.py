"""Writing a file so that a crash leaves the old one or the new one, never a part of one."""

import os
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def _draft_name(target: Path, mark: str) -> str:
    # A checksum, since the file's own name may already be as long as a name can be.
    return f".tilefold-{zlib.crc32(os.fsencode(target.name)):08x}-{mark}.tmp"


def discard_drafts(path: Path) -> None:
    """Remove the temporary files that crashes have left. Only for a file that has one writer."""
    target = path.resolve()
    for draft in target.parent.glob(_draft_name(target, "*")):
        draft.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Gives a temporary file, which replaces the file if the `with` block succeeds."""
    target = path.resolve()
    draft = target.with_name(_draft_name(target, secrets.token_hex(4)))
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        # The draft's name would mean nothing to whoever reads the message.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
