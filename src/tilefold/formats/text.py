"""From a file's bytes, however it was saved, to its text."""

import codecs
import gzip
import io
import zlib

from tilefold.core.errors import MalformedError

MAX_BYTES = 64 * 2**20
_GZIP_MAGIC = b"\x1f\x8b"


def decode(data: bytes) -> str:
    """Undo gzip, and read UTF-8, UTF-16 (with or without a BOM) or Latin-1."""
    if data.startswith(_GZIP_MAGIC) and len(data) <= MAX_BYTES:
        data = _gunzip(data)
    if len(data) > MAX_BYTES:
        raise MalformedError(
            f"The file holds more than {MAX_BYTES // 2**20} MiB, the limit.", "long"
        )
    if encoding := _utf16(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise MalformedError("The file is cut short, or is not text.", "cut") from None
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            return stream.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise MalformedError("The gzip file is cut short or damaged.", "cut") from None


def _utf16(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Every format starts with an ASCII character, so a zero byte gives the byte order away.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(data[:2].find(0))
