"""The coach's files, and the training that makes them."""

import zlib
from pathlib import Path

import numpy as np
import pytest

from tilefold import MalformedError
from tilefold.ai.coach import model
from tilefold.ai.coach.data import (
    COACH,
    SHIPPED,
    SHIPPED_CHANCES,
    read_chances,
    read_coach,
    write_chances,
    write_coach,
)
from tilefold.ai.coach.network import WEIGHTS
from tilefold.ai.common.training import Training

SAMPLES = Path(__file__).parent / "samples"
SAMPLE, CHANCES_SAMPLE = SAMPLES / "v2.coach", SAMPLES / "v1.chances"


def sealed(body):
    return body + zlib.crc32(body).to_bytes(4, "little")


def damaged_files():
    data = SAMPLE.read_bytes()
    flipped = [
        data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in (0, 7, 20, len(data) - 1)
    ]
    beyond_the_weights = b"\xa0\0\0\x10\0\0\0\xff"
    well_sealed = [sealed(data[:8] + rest) for rest in (data[8:14], bytes(99), beyond_the_weights)]
    return [b"", b"<!doctype html>", COACH.magic, data[:-1], data + b"\0", *flipped, *well_sealed]


def newer_file():
    return sealed(COACH.magic + b"\3" + b"whatever comes next")


def test_the_download_is_within_700_kb():
    scripts = sum(len(zlib.compress(path.read_bytes())) for path in SHIPPED.parent.glob("*.js"))
    assert SHIPPED.stat().st_size + SHIPPED_CHANCES.stat().st_size + scripts <= 700_000


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_the_coach_opens_whole_and_the_last_is_what_is_written(tmp_path, version):
    coach = read_coach(SAMPLES / f"v{version}.coach")
    stored = {
        size: {int(at): int(weights[at]) for at in np.flatnonzero(weights)}
        for size, weights in coach.weights.items()
    }
    assert stored == {"4x4": {0: 1, 1: -1, 70_000: 32767, WEIGHTS - 1: -32768}, "3x3": {5: 300}}
    write_coach(tmp_path / "again", coach)
    assert (tmp_path / "again").read_bytes() == SAMPLE.read_bytes()


def test_the_first_version_of_the_chances_opens_whole_and_is_what_is_written(tmp_path):
    data = read_chances(CHANCES_SAMPLE)
    assert (data.weights[[0, 9, -1]].tolist(), np.count_nonzero(data.weights)) == ([3, -70, 1], 3)
    shapes_and_sums = [(it.shape, it.sum()) for it in (data.chance, data.level, data.signs)]
    assert shapes_and_sums == [((2, 74), 148), ((1, 53), -5300), ((3, 34), 714)]
    assert (data.beginner, data.casual) == ((3000, (0.5,) * 51), (6000, (-2.25,) * 51))
    write_chances(tmp_path / "again", data)
    assert (tmp_path / "again").read_bytes() == CHANCES_SAMPLE.read_bytes()


def test_a_bad_file_is_refused_with_its_cause(tmp_path):
    path = tmp_path / "coach.bin"
    with pytest.raises(MalformedError, match="no file"):
        read_coach(path)
    for data in damaged_files():
        path.write_bytes(data)
        with pytest.raises(MalformedError, match="damaged"):
            read_coach(path)
    path.write_bytes(newer_file())
    with pytest.raises(MalformedError, match="version 3"):
        read_coach(path)


@pytest.mark.slow
def test_training_repeats_and_after_narrowing_only_the_kept_weights_learn(monkeypatch):
    monkeypatch.setattr(model, "NARROW_AT", 60_000)
    monkeypatch.setattr(model, "KEPT", {"4x4": 9000, "3x3": 3000})
    runs = Training(model.CoachModel()), Training(model.CoachModel())
    for run in runs:
        assert len(list(run.run(120_000, 1.0, 0, 1))) == 2
        assert np.count_nonzero(run.weights.reshape(2, -1), axis=1).tolist() == [9000, 3000]
    assert np.array_equal(runs[0].weights, runs[1].weights)
