"""A file's content, unzipped if need be, within the limits on its size."""

import gzip
import io
import zlib

from tilefold.core.errors import MalformedError
from tilefold.core.record import MAX_TURNS

MAX_BYTES = 64 * 2**20
# In a record, a turn is a list of three values, and a time.
_MAX_LISTS, _MAX_VALUES = MAX_TURNS + 1000, 5 * MAX_TURNS + 1000
_GZIP_MAGIC = b"\x1f\x8b\x08"


def unpack(data: bytes) -> bytes:
    if data.startswith(_GZIP_MAGIC) and len(data) <= MAX_BYTES:
        data = _gunzip(data)
    if len(data) > MAX_BYTES:
        raise MalformedError(
            f"The file holds more than {MAX_BYTES // 2**20} MiB, the limit.", "long"
        )
    # Decoded, a JSON value can take thirty times the room of its text. Counting is far cheaper.
    if data.count(b"[") > _MAX_LISTS or sum(map(data.count, b",[{")) > _MAX_VALUES:
        raise MalformedError(
            f"The file holds more values than a record of {MAX_TURNS:,} turns, the limit.", "long"
        )
    return data


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            return stream.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise MalformedError("The gzip file is cut short or damaged.", "cut") from None
