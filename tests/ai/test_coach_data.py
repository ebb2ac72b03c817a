"""The coach's file, and the training that makes it."""

import zlib
from pathlib import Path

import numpy as np
import pytest

from tilefold import MalformedError
from tilefold.ai.coach import model
from tilefold.ai.coach.data import MAGIC, SHIPPED, read_coach, write_coach
from tilefold.ai.coach.network import WEIGHTS
from tilefold.ai.common.training import Training

SAMPLE = Path(__file__).parent / "samples" / "v1.coach"


def sealed(body):
    return body + zlib.crc32(body).to_bytes(4, "little")


def damaged_files():
    data = SAMPLE.read_bytes()
    flipped = [
        data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in (0, 7, 20, len(data) - 1)
    ]
    well_sealed = [sealed(data[:40]), sealed(data[:8] + bytes(99)), sealed(data[:8] + b"\xff" * 99)]
    return [b"", b"<!doctype html>", MAGIC, data[:-1], data + b"\0", *flipped, *well_sealed]


def newer_file():
    return sealed(MAGIC + b"\2" + b"whatever comes next")


def test_the_shipped_file_is_within_500_kb():
    assert SHIPPED.stat().st_size <= 500_000


def test_the_first_version_opens_whole_and_is_still_what_is_written(tmp_path):
    coach = read_coach(SAMPLE)
    stored = {
        size: {int(at): int(weights[at]) for at in np.flatnonzero(weights)}
        for size, weights in coach.weights.items()
    }
    assert stored == {"4x4": {0: 1, 1: -1, 70_000: 32767, WEIGHTS - 1: -32768}, "3x3": {5: 300}}
    usual = [[[(10, 0), (4000, 4096)], []], [[(7, 7)], [(0, 1), (9000, 1)]]]
    assert (coach.scales["4x4 10%"], coach.scales["3x3 50%"]) == (usual, [[[(5, 50)]]])
    assert coach.scales["rough hex4"] == [[[(32, 64)]]]
    write_coach(tmp_path / "again", coach)
    assert (tmp_path / "again").read_bytes() == SAMPLE.read_bytes()


def test_a_bad_file_is_refused_with_its_cause(tmp_path):
    path = tmp_path / "coach.bin"
    with pytest.raises(MalformedError, match="no file"):
        read_coach(path)
    for data in damaged_files():
        path.write_bytes(data)
        with pytest.raises(MalformedError, match="damaged"):
            read_coach(path)
    path.write_bytes(newer_file())
    with pytest.raises(MalformedError, match="version 2"):
        read_coach(path)


def test_training_repeats_and_after_narrowing_only_the_kept_weights_learn(monkeypatch):
    monkeypatch.setattr(model, "NARROW_AT", 60_000)
    monkeypatch.setattr(model, "KEPT", {"4x4": 9000, "3x3": 3000})
    runs = Training(model.CoachModel()), Training(model.CoachModel())
    for run in runs:
        assert len(list(run.run(120_000, 1.0, 0, 1))) == 2
        assert np.count_nonzero(run.weights.reshape(2, -1), axis=1).tolist() == [9000, 3000]
    assert np.array_equal(runs[0].weights, runs[1].weights)
