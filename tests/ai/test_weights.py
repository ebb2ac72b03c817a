import json
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilefold import Board
from tilefold.ai.common import bitboard
from tilefold.ai.common.lines import exponents_of
from tilefold.ai.common.storage import write_arrays
from tilefold.ai.common.training import Training
from tilefold.ai.strong.layouts import LAYOUTS
from tilefold.ai.strong.model import StrongModel
from tilefold.ai.strong.network import evaluate, new_network
from tilefold.ai.strong.patterns import write_features
from tilefold.ai.strong.player import StrongPlayer
from tilefold.ai.strong.weights import (
    SHIPPED,
    layout_in,
    read_for_play,
    read_weights,
    write_weights,
)
from tilefold.core.errors import TilefoldError
from tilefold.formats.drafts import replacing

SAMPLES = Path(__file__).with_name("samples")
SAMPLE = (SAMPLES / "v1.weights").read_bytes()
SMALL, LARGE = LAYOUTS["3x3"], LAYOUTS["4x4"]


def sparse(array):
    return {int(index): float(array[index]) for index in np.flatnonzero(array)}


def resumed(path):
    training = Training(StrongModel(SMALL))
    training.load(path)
    return training


def test_the_shipped_data_fits_in_60_mb():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 60_000_000


def test_version_1_weights_still_load():
    assert sparse(read_weights(SAMPLES / "v1.weights", SMALL)) == {0: 1, 7: -300, 5_000_000: 1000}


def test_a_version_1_checkpoint_still_loads():
    training = resumed(SAMPLES / "v1.checkpoint")
    assert training.moves == 12
    assert sparse(training.weights) == {0: 8, 7: -2400, 5_000_000: 8000}
    assert sparse(training.errors) == {14: -1, 15: 3}


def test_version_2_weights_and_checkpoints_still_load():
    assert sparse(read_weights(SAMPLES / "v2.weights", SMALL)) == {0: 1, 7: -300, 5_000_000: 1000}
    training = resumed(SAMPLES / "v2.checkpoint")
    assert (training.moves, sparse(training.weights)) == (12, {0: 8, 7: -2400, 5_000_000: 8000})


def test_version_2_weights_with_hashed_patterns_still_give_the_same_values(tmp_path):
    (tmp_path / "2x5.weights").symlink_to(SAMPLES / "v2-hashed.weights")
    ranked = StrongPlayer(tmp_path).rank_moves(Board.parse("2,4,8,16,0/2,0,4,0,2"), depth=1)
    assert dict(ranked) == {"right": 1904, "left": 1780, "down": 1374, "up": 1292}


def test_a_files_own_unit_is_honoured(tmp_path):
    weights = np.zeros(SMALL.weight_count, np.float32)
    weights[3] = 160
    write_weights(tmp_path / "w", SMALL._replace(step=32.0), weights, weights)
    assert sparse(read_weights(tmp_path / "w", SMALL)) == {3: 160 / SMALL.step}


@pytest.mark.parametrize(
    "patterns",
    [
        ((0, 1, 2),),
        ((0, 5, 10, 15), (1, 4), (2, 0, 1), (9, 3), (6, 7, 11), (10, 0), (1, 2)),
    ],
)
def test_a_network_is_played_with_the_patterns_that_its_file_names(tmp_path, patterns):
    layout = LARGE._replace(patterns=patterns)
    units = np.random.default_rng(0).integers(1, 99, layout.weight_count)
    write_weights(tmp_path / "4x4.weights", layout, units * layout.step, units)
    board = Board.parse("2,0,64,8/4,4,0,128/0,16,2,0/512,0,32,2")
    for move, value in StrongPlayer(tmp_path).rank_moves(board, depth=1):
        slide = board.slide(move)
        grid, start, expected = np.reshape(exponents_of(slide.board), (4, 4)), 0, 0
        for cells in patterns:
            for view in (np.rot90(face, turns) for face in (grid, grid.T) for turns in range(4)):
                expected += units[start + view.ravel()[[*cells]] @ 16 ** np.arange(len(cells))]
            start += 16 ** len(cells)
        assert value == slide.gained + expected * layout.step


@pytest.mark.parametrize("patterns", [[], [[]], [[0, 0]], [[9]], [[0.0]], [[0]] * 33, 7, ["01"]])
def test_patterns_that_no_network_can_have_are_damage(tmp_path, patterns):
    write_arrays(tmp_path / "w", "3x3 weights", {}, compress=False, about={"patterns": patterns})
    with pytest.raises(TilefoldError, match="damaged"):
        layout_in(tmp_path / "w", "3x3")


@pytest.mark.parametrize(
    "change", [{"cells": [12]}, {"lowest": "2"}, {"mirrored": False}, {"colour": 1}]
)
def test_hashed_patterns_that_no_network_can_have_are_damage(tmp_path, change):
    about = LAYOUTS["3x4"].about
    about["patterns"][0] |= change
    write_arrays(tmp_path / "w", "3x4 weights", {}, compress=False, about=about)
    with pytest.raises(TilefoldError, match="damaged"):
        layout_in(tmp_path / "w", "3x4")


def test_a_python_without_lzma_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lzma", None)
    with pytest.raises(TilefoldError, match="without its lzma module"):
        read_weights(SHIPPED / "4x4.weights", LARGE)
    with pytest.raises(TilefoldError, match="without its lzma module"):
        write_arrays(tmp_path / "w", "kind", {}, compress=True)


def test_packing_rounds_clips_and_keeps_the_most_used(tmp_path):
    weights, use = np.zeros((2, SMALL.weight_count), np.float32)
    weights[:5] = np.array([2.6, -1e9, 0.4, 50, -7.2]) * SMALL.step
    use[:5] = 5, 5, 9, 1, 5
    write_weights(tmp_path / "w", SMALL._replace(most_packed=3), weights, use)
    assert sparse(read_weights(tmp_path / "w", SMALL)) == {0: 3, 1: -16383, 4: -7}


def test_folding_keeps_the_value_of_every_view_of_a_board():
    learned = read_weights(SHIPPED / "4x4.weights", LARGE)
    network = new_network(*read_for_play(SHIPPED, "4x4"))
    grid = np.array([[11, 9, 8, 6], [2, 3, 4, 5], [1, 0, 2, 0], [0, 0, 0, 1]])
    views = [np.rot90(face, turns) for face in (grid, grid.T) for turns in range(4)]
    boards = [bitboard.pack(view.ravel().tolist(), 4) for view in views]
    indexes = np.empty(LARGE.features.learned, np.uint32)
    write_features(LARGE.features, len(indexes), boards[0], indexes)
    assert {evaluate(network, board) for board in boards} == {learned[indexes].sum() * LARGE.step}


@given(place=st.integers(0, len(SAMPLE) - 1), cut=st.booleans())
def test_damage_is_reported_or_harmless(tmp_path_factory, place, cut):
    path = tmp_path_factory.getbasetemp() / "damaged.weights"
    flipped = bytes([SAMPLE[place] ^ 0x55]) + SAMPLE[place + 1 :]
    path.write_bytes(SAMPLE[:place] + (b"" if cut else flipped))
    try:
        outcome = np.count_nonzero(read_weights(path, SMALL)[[0, 7, 5_000_000]] == [1, -300, 1000])
    except TilefoldError as error:
        outcome = str(error)
    assert outcome in (3, f"{path} is damaged, or is not a file of 3x3 weights.")


def sample_with(path, sample, name, change):
    """Writes a sample again with one array changed, and with right checksums."""
    with zipfile.ZipFile(SAMPLES / sample) as old, zipfile.ZipFile(path, "w") as new:
        for member in {*old.namelist()} - {f"{name}.npy"}:
            new.writestr(member, old.read(member))
        with old.open(f"{name}.npy") as source, new.open(f"{name}.npy", "w") as target:
            np.save(target, change(np.load(source)))
    return path


@pytest.mark.parametrize("name", ["present", "low", "high"])
def test_arrays_of_the_wrong_length_shape_or_type_are_damage(tmp_path, name):
    assert read_weights(sample_with(tmp_path / "w", "v2.weights", name, np.copy), SMALL).any()
    for change in (lambda it: np.pad(it, (0, 1)), np.atleast_2d, np.float64):
        with pytest.raises(TilefoldError, match="damaged"):
            read_weights(sample_with(tmp_path / "w", "v2.weights", name, change), SMALL)


@pytest.mark.parametrize(
    ("name", "factor"),
    [("weights", np.nan), ("weights", 1j), ("errors", np.nan), ("moves", -1), ("moves", np.inf)],
)
def test_a_checkpoint_with_impossible_numbers_is_damage(tmp_path, name, factor):
    path = sample_with(tmp_path / "c", "v2.checkpoint", name, lambda it: it * factor)
    with pytest.raises(TilefoldError, match="damaged"):
        resumed(path)


def test_an_array_whose_header_breaks_off_is_damage(tmp_path):
    with zipfile.ZipFile(tmp_path / "w", "w") as archive:
        archive.writestr("format.json", json.dumps({"kind": "3x3 weights", "version": 1}))
        archive.writestr("present.npy", b"\x93NUMPY\1\0\2\0{\n")
    with pytest.raises(TilefoldError, match="damaged"):
        read_weights(tmp_path / "w", SMALL)


def test_a_pickle_is_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    with zipfile.ZipFile(tmp_path / "w", "w") as archive:
        archive.writestr("format.json", json.dumps({"kind": "3x3 weights", "version": 1}))
        with archive.open("present.npy", "w") as member:
            np.save(member, np.array([Trap()]), allow_pickle=True)
    with pytest.raises(TilefoldError, match="damaged"):
        read_weights(tmp_path / "w", SMALL)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"kind": "3x3 weights", "version": 3}, "format version 3"),
        ({"kind": "4x4 weights", "version": 1}, "holds '4x4 weights', not 3x3 weights"),
        (None, "There is no file"),
    ],
)
def test_the_wrong_file_is_named_for_what_it_is(tmp_path, header, cause):
    if header:
        with zipfile.ZipFile(tmp_path / "3x3.weights", "w") as archive:
            archive.writestr("format.json", json.dumps(header))
    with pytest.raises(TilefoldError, match=cause):
        StrongPlayer(tmp_path).rank_moves(Board.parse("2,0,0/0,0,0/0,0,0"))


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "w").write_text("old")
    killed = replacing(tmp_path / "w")
    killed.__enter__().close()
    with pytest.raises(ValueError, match="allow_pickle"):
        write_arrays(tmp_path / "w", "kind", {"bad": np.array([None])}, compress=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
