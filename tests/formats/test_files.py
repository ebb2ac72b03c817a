import gzip
import io
import random
import subprocess
import sys

import pytest

import tilefold
from tests.games import play
from tilefold import Game, MalformedError
from tilefold.core.record import write_record
from tilefold.formats.drafts import discard_drafts
from tilefold.formats.unpacking import MAX_BYTES

GAME = play(Game(seed=5), 30)
TEXT = write_record(GAME.record)
DIE_WHILE_WRITING = """
import os, pathlib, sys
from tilefold.formats.drafts import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    os.write(file.fileno(), b"new")
    os._exit(0)
"""


def test_a_saved_game_loads(tmp_path):
    tilefold.save(GAME, tmp_path / "棋局 1")
    assert tilefold.load(str(tmp_path / "棋局 1")).record == GAME.record
    assert [path.name for path in tmp_path.iterdir()] == ["棋局 1"]


def test_a_failed_save_names_the_file_and_leaves_nothing(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(OSError, match="taken"):
        tilefold.save(GAME, tmp_path / "taken")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_a_save_works_under_the_longest_name(tmp_path):
    tilefold.save(GAME, tmp_path / ("x" * 255))
    assert tilefold.load(tmp_path / ("x" * 255)).record == GAME.record


def test_a_kill_leaves_the_old_file_and_a_draft_that_can_be_discarded(tmp_path):
    paths = [tmp_path / "[a]", tmp_path / "b"]
    for path in paths:
        path.write_text("old")
        subprocess.run([sys.executable, "-c", DIE_WHILE_WRITING, path], check=True)
    discard_drafts(paths[0])
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["new", "old", "old"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_how_a_file_was_saved_makes_no_difference(tmp_path, encoding, pack):
    (tmp_path / "game").write_bytes(pack(f"\r\n\r\n{TEXT}\r\n \r\n".encode(encoding)))
    assert tilefold.load(tmp_path / "game").record == GAME.record


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"\n", "empty"),
        (lambda: TEXT[:-20].encode(), "cut short"),
        (lambda: gzip.compress(TEXT.encode())[:-20], "cut short"),
        (lambda: TEXT.encode("utf-16")[:-21], "cut short"),
        (
            lambda: b'{"format":"tilefold-record","turns":[' + b'["up",0,2],' * 2_001_000,
            "2,000,000 turns",
        ),
        (lambda: b'{"format":"tilefold-record","turns":[' + b"{}," * 5_001_000, "values"),
        (lambda: b'{"finalBoard":[' + b"0," * 10_001_000, "values"),
        (lambda: b'{"finalBoard":[' + b"[]," * 2_001_000, "values"),
        (lambda: b"[" * 100_000, "not a"),
        (lambda: gzip.compress(b" " * (MAX_BYTES + 1), 1), "64 MiB"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, content, cause):
    (tmp_path / "game").write_bytes(content())
    with pytest.raises(MalformedError, match=cause):
        tilefold.load(tmp_path / "game")


@pytest.mark.parametrize("start", [b"\0", b"\7\0", b"\0\0\0", b"\xff\xfe", b"\x1f\x8b\0", b"{"])
def test_another_programs_binary_file_is_foreign(start):
    for length in (200, 201):
        with pytest.raises(MalformedError) as refusal:
            tilefold.load(io.BytesIO(start + random.Random(1).randbytes(length)))
        assert refusal.value.cause == "foreign"
