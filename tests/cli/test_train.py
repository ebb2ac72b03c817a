import json
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from tests.commands import run_command
from tests.servers import TILEFOLD
from tilefold import Board, Rules
from tilefold.ai.coach.advice import assess
from tilefold.ai.coach.chances import board_rating, new_scorer
from tilefold.ai.coach.data import read_chances, read_coach
from tilefold.ai.common.recipes import RECIPES, TrainingStep
from tilefold.ai.common.storage import read_arrays
from tilefold.ai.strong.autoplay import Autoplay
from tilefold.ai.strong.endgames.tables import FILE_NAME, read_tables
from tilefold.ai.strong.player import StrongPlayer
from tilefold.ai.strong.weights import SHIPPED, layout_in, read_for_play

train = partial(run_command, "train")
SMALL_PATTERNS = "--patterns=0,1,2,3/4,5,6,7/0,1,4,5/1,2,5,6"
"""As many as the shipped network plays with, so that the search is not compiled again."""
LOGGING_EVERY_ROUND = "from tilefold.cli import main, output; output.LOG_EVERY = 0; main()"


def test_a_killed_run_resumes_with_its_own_patterns_and_its_weights_play(tmp_path):
    command = [*TILEFOLD, "train", tmp_path, "--threads=1", "--save-every=0", SMALL_PATTERNS]
    with subprocess.Popen(command) as run:
        try:
            while run.poll() is None and not (tmp_path / "4x4.checkpoint").exists():
                time.sleep(0.05)
        finally:
            run.kill()
    report = json.loads(train(tmp_path, "--moves=1", "--json").stdout)
    assert report["moves"] == report["resumed_at"] >= 1_000_000
    assert layout_in(tmp_path / "4x4.weights", "4x4").patterns[1:3] == ((4, 5, 6, 7), (0, 1, 4, 5))
    board = Board.parse("2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0")
    assert 3000 < StrongPlayer(tmp_path).rank_moves(board)[0].value < 100_000
    assert "other patterns" in train(tmp_path, "--patterns=0,1").stderr
    assert "from 0 to 15" in train(tmp_path, "--patterns=0,16").stderr

    (tmp_path / "4x4.checkpoint").unlink()
    from_weights = json.loads(train(tmp_path, "--moves=50000", "--threads=1", "--json").stdout)
    assert from_weights["resumed_at"] == 0
    assert from_weights["mean_score"] > 10_000


def test_as_shipped_takes_each_step_of_the_recipe(tmp_path, monkeypatch):
    steps = TrainingStep(20_000, 1, downgrading=False), TrainingStep(40_000, 0.3, seed=2)
    monkeypatch.setitem(RECIPES, "4x4", steps)
    train(tmp_path / "whole", "--as-shipped", SMALL_PATTERNS)
    for step in ("--moves=20000 --rate=1 --no-downgrade", "--moves=40000 --rate=0.3 --seed=2"):
        train(tmp_path / "steps", "--threads=1", SMALL_PATTERNS, *step.split())
    whole, by_steps = (read_for_play(tmp_path / it, "4x4")[1] for it in ("whole", "steps"))
    assert whole.any()
    assert np.array_equal(whole, by_steps)
    assert "No 2x5 network is shipped" in train(tmp_path, "--as-shipped", "--size=2x5").stderr


@pytest.mark.slow
def test_another_shape_is_one_command_and_is_then_played_with_its_file(tmp_path):
    train(tmp_path, "--size=5x2", "--moves=1000000", "--rate=1", "--threads=1")
    assert (tmp_path / "2x5.weights").exists()

    def mean_score(player):
        games = Autoplay(player, Rules("5x2"), 2000, depth=1).series(range(10), threads=1)
        return fmean(game.score for game, _ in games)

    assert mean_score(StrongPlayer(tmp_path)) > 1.5 * mean_score(StrongPlayer())


@pytest.mark.slow
def test_endgame_tables_are_solved_and_a_narrow_one_never_promises_more(tmp_path):
    report = json.loads(train(tmp_path, "--endgames", "--width=600", "--json").stdout)
    narrow, shipped = read_tables(tmp_path / FILE_NAME), read_tables(SHIPPED / FILE_NAME)
    assert report["boards"] == sum(len(table.keys) for table in narrow.values())
    assert narrow.keys() == shipped.keys()
    for anchor, table in narrow.items():
        _, here, there = np.intersect1d(table.keys, shipped[anchor].keys, return_indices=True)
        assert len(here) > 1000
        assert 0 < table.chances[here].mean() < shipped[anchor].chances[there].mean()
    assert "takes no --size" in train(tmp_path, "--endgames", "--size=3x3").stderr


@pytest.mark.slow
def test_the_coach_trains_resumes_and_advises(tmp_path):
    options = "--coach", "--threads=1", "--json"
    first = json.loads(train(tmp_path, "--moves=200000", "--from-shipped", *options).stdout)
    assert first["mean_score"] > 12_000
    again = json.loads(train(tmp_path, "--moves=250000", *options).stdout)
    assert (again["resumed_at"], again["weights"]) == (first["moves"], str(tmp_path / "coach.bin"))
    board = Board.parse("2,8,2,2/4,16,8,4/16,64,32,8/512,128,64,16")
    best, worst = assess(read_coach(tmp_path / "coach.bin"), board, Rules()).moves
    assert best.move == "right"
    assert best.value > worst.value


@pytest.mark.slow
def test_the_chances_are_learned_from_nothing(tmp_path):
    report = json.loads(
        train(tmp_path, "--chances", "--moves=100000", "--threads=1", "--json").stdout
    )
    scorer = new_scorer(read_chances(Path(report["weights"])).weights)
    roomy, cramped = (
        board_rating(scorer, np.uint64(board), 7) for board in (0x17, 0x1732_4125_3541_0213)
    )
    assert roomy > cramped


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl+C")
@pytest.mark.slow
def test_ctrl_c_saves_and_says_how_to_go_on(tmp_path):
    command = [sys.executable, "-c", LOGGING_EVERY_ROUND, "train", tmp_path, "--threads=1"]
    command += "--save-every=9999", SMALL_PATTERNS
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        try:
            assert "moves" in run.stderr.readline()
            run.send_signal(signal.SIGINT)
            said = run.communicate(timeout=60)[1]
        finally:
            run.kill()
    with read_arrays(tmp_path / "4x4.checkpoint", "4x4 training") as (arrays, _):
        saved = int(arrays["moves"])
    assert said.endswith(f"Stopped at {saved:,} moves; the same command resumes from there.\n")


@pytest.mark.parametrize(
    ("option", "cause"), [("--size=5x5", "5x5"), ("--rate=nan", "rate"), ("--moves=9", "damaged")]
)
def test_a_refused_run_changes_nothing(tmp_path, option, cause):
    (tmp_path / "4x4.checkpoint").write_text("precious")
    result = train(tmp_path, option)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
