"""Files of named arrays: the container for weights and checkpoints.

A file is a zip of `.npy` arrays, as NumPy writes them, with a `format.json` that says what it holds
and in which version. Zip checksums every member, and arrays are read with pickling off.
"""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilefold.core.errors import MalformedError, TilefoldError, quoted
from tilefold.formats.drafts import discard_drafts, replacing

VERSION = 2
"""Version 1 had only the kind and the version in `format.json`."""
_MOST_BYTES = 1 << 31


def write_arrays(
    path: Path,
    kind: str,
    arrays: Mapping[str, NDArray[Any]],
    *,
    compress: bool,
    about: Mapping[str, object] | None = None,
) -> None:
    """`about` goes into `format.json`, to say what the arrays mean."""
    if compress:
        _check_lzma(path)
    discard_drafts(path)
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        # A bare ZipInfo has a fixed date, so that equal arrays make equal files.
        header = json.dumps({"kind": kind, "version": VERSION, **(about or {})})
        archive.writestr(zipfile.ZipInfo("format.json"), header)
        for name, array in arrays.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_LZMA if compress else zipfile.ZIP_STORED
            with archive.open(member, "w") as file:
                np.lib.format.write_array(file, array, allow_pickle=False)


@contextmanager
def opened(path: Path, kind: str) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """Give a file and its header. What the block finds missing or misshapen is damage."""
    if not path.is_file():
        raise MalformedError(f"There is no file of {kind} at {path}.")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                raise ValueError
            if any(member.compress_type == zipfile.ZIP_LZMA for member in archive.infolist()):
                _check_lzma(path)
            header = json.loads(archive.read("format.json"))
            _check_header(path, kind, header)
            yield archive, header
    except (TilefoldError, PermissionError, MemoryError):
        raise
    # On bad bytes, zipfile, the decompressors and NumPy raise over a dozen kinds between them.
    except Exception as error:
        raise MalformedError(f"{path} is damaged, or is not a file of {kind}.") from error


@contextmanager
def read_arrays(path: Path, kind: str) -> Iterator[tuple[dict[str, NDArray[Any]], dict[str, Any]]]:
    """Like `opened`, with the file's arrays."""
    with opened(path, kind) as (archive, header):
        arrays = {}
        for name in archive.namelist():
            if name.endswith(".npy"):
                with archive.open(name) as file:
                    arrays[name[:-4]] = np.lib.format.read_array(file, allow_pickle=False)
                    # Reading to the end is what makes zip compare the checksum.
                    if file.read(1):
                        raise ValueError
        yield arrays, header


def unit_of(header: dict[str, Any], in_version_1: float) -> float:
    """The points that a weight of 1 stands for."""
    unit = in_version_1 if header["version"] == 1 else header["unit"]
    if not 0 < unit < 2**16:
        raise ValueError("The unit is not a number of points.")
    return float(unit)


def _check_lzma(path: Path) -> None:
    try:
        import lzma  # noqa: F401
    except ImportError:
        raise TilefoldError(
            f"This Python was built without its lzma module, which {path.name} needs; "
            "install one that has it."
        ) from None


def _check_header(path: Path, kind: str, header: dict[str, object]) -> None:
    if header["kind"] != kind:
        raise MalformedError(f"{path} holds {quoted(header['kind'])}, not {kind}.")
    if header["version"] not in range(1, VERSION + 1):
        raise MalformedError(
            f"{path} has format version {quoted(header['version'])}, "
            f"but this Tilefold reads only up to version {VERSION}."
        )
