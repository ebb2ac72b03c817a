"""Arrays that are slow to make, written once to the user's cache folder and then memory-mapped.

Mapping takes no time, and all processes share one copy, which the system can drop when short.
"""

import hashlib
import json
import mmap
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

from tilefold.formats.drafts import replacing

Arrays = dict[str, NDArray[Any]]

_VERSION = 1
"""Raise it when the same source comes to unpack differently."""
_CONTENTS = "contents.json"


def unpacked(source: Path, unpack: Callable[[], Arrays]) -> Arrays:
    """What `unpack` makes of `source`, read-only."""
    with source.open("rb") as file:
        return cached(source.name, hashlib.file_digest(file, "sha256").hexdigest(), unpack)


def cached(kind: str, digest: str, make: Callable[[], Arrays], kept: int = 1) -> Arrays:
    """What `make` gives for `digest`, read-only. With no usable cache it is kept in memory.

    The cache holds only the `kept` newest of a kind.
    """
    cache = platformdirs.user_cache_path("tilefold", appauthor=False)
    folder = cache / f"{kind}-{_VERSION}-{digest[:16]}"
    if arrays := _map(folder):
        return arrays
    arrays = make()
    with suppress(OSError):
        others = set(cache.glob(f"{kind}-*")) - {folder}
        for older in sorted(others, key=os.path.getmtime, reverse=True)[kept - 1 :]:
            shutil.rmtree(older, ignore_errors=True)
        _write(folder, arrays)
    return _map(folder) or read_only(arrays)


def read_only(arrays: Arrays) -> Arrays:
    """Like mapped ones, since Numba would compile everything again for writable arrays."""
    for array in arrays.values():
        array.flags.writeable = False
    return arrays


def _describe(arrays: Arrays) -> dict[str, list[object]]:
    """Each array's type, and a checksum that covers its name and type too."""
    return {
        name: [it.dtype.str, zlib.crc32(it.data, zlib.crc32(f"{name} {it.dtype.str}".encode()))]
        for name, it in arrays.items()
    }


def _write(folder: Path, arrays: Arrays) -> None:
    """Each file is replaced in one step, and two writers write the same, so they need no lock."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        with replacing(folder / name) as draft:
            draft.write(array.data)
    with replacing(folder / _CONTENTS) as draft:
        draft.write(json.dumps(_describe(arrays)).encode())


def _map(folder: Path) -> Arrays | None:
    """None unless every array is there and whole."""
    try:
        contents = json.loads((folder / _CONTENTS).read_bytes())
        arrays, mapped = {}, []
        for name, (dtype, _) in contents.items():
            with (folder / name).open("rb") as file:
                memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            if hasattr(mmap, "MADV_HUGEPAGE"):
                with suppress(OSError):  # As in `native.big_zeros`.
                    memory.madvise(mmap.MADV_HUGEPAGE)
            arrays[name] = np.frombuffer(memory, dtype)
            mapped.append(memory)
    except (OSError, ValueError, TypeError, AttributeError):
        return None
    is_whole = _describe(arrays) == contents
    if hasattr(mmap, "MADV_DONTNEED"):
        # The check read every page. Only those that play reads need stay in this process.
        for memory in mapped:
            memory.madvise(mmap.MADV_DONTNEED)
    return arrays if is_whole else None
