"""The cache of unpacked data."""

import mmap
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import platformdirs
import pytest

from tilefold.ai.common.unpacked import unpacked


def make():
    return {"keys": np.arange(5000, dtype=np.uint64), "chances": np.arange(7, dtype=np.uint16)}


def is_mapped(arrays):
    """Also checks that they are right."""
    for name, array in make().items():
        np.testing.assert_array_equal(arrays[name], array, strict=True)
        assert not arrays[name].flags.writeable
    return isinstance(getattr(arrays["keys"].base, "obj", None), mmap.mmap)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def source(tmp_path, cache):
    (tmp_path / "data").write_text("packed")
    return tmp_path / "data"


def test_data_is_unpacked_once_and_again_when_its_source_changes(source, cache):
    assert is_mapped(unpacked(source, make))
    assert is_mapped(unpacked(source, pytest.fail))
    source.write_text("the next release")
    assert unpacked(source, lambda: {"keys": np.ones(1)})["keys"].tolist() == [1]
    assert len(list(cache.iterdir())) == 1


@pytest.mark.parametrize("name", ["keys", "contents.json"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"[]",
        lambda data: data[:-8],
        lambda data: data[:-3],
        lambda data: data[:13] + b"2" + data[14:],
    ],
)
def test_a_damaged_cache_is_made_again(source, cache, name, damage):
    unpacked(source, make)
    (path,) = cache.glob(f"*/{name}")
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert is_mapped(unpacked(source, make))
    assert path.read_bytes() == whole


def test_with_no_cache_to_write_to_the_data_stays_in_memory(source, cache):
    cache.write_text("Permissions would not stop root, but a file in the folder's place does.")
    assert not is_mapped(unpacked(source, make))


def test_first_runs_at_once_all_get_the_data(source):
    together = threading.Barrier(4)

    def make_together():
        together.wait()
        return make()

    with ThreadPoolExecutor(4) as pool:
        assert all(map(is_mapped, pool.map(unpacked, [source] * 4, [make_together] * 4)))
