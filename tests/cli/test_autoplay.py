import json
from functools import partial

import pytest

import tilefold
from tests.commands import run_command
from tilefold.ai.common.results import Result, summarise

autoplay = partial(run_command, "autoplay")


def test_saved_records_match_the_report_and_are_never_overwritten(tmp_path):
    arguments = "--size", "2x3", "--games", "3", "--seed", str(2**32 - 1), "--save", tmp_path
    results = json.loads(autoplay(*arguments, "--json").stdout)["results"]
    assert [result["seed"] for result in results] == [2**32 - 1, 0, 1]
    for result in results:
        game = tilefold.load(tmp_path / f"2x3-{result['seed']}.json")
        assert (game.score, game.moves_played) == (result["score"], result["moves"])
        assert game.over
        assert game.assisted
    again = autoplay(*arguments)
    assert (again.returncode, "exists already" in again.stderr) == (1, True)


def test_the_games_do_not_depend_on_the_threads():
    one, three = (
        autoplay("--size", "hex2", "--seed", "1", "--depth", "2", "--threads", threads).stdout
        for threads in "13"
    )
    assert "95% interval" in one
    assert one.partition("Speed")[0] == three.partition("Speed")[0]


@pytest.mark.parametrize(
    ("limit", "field", "value"),
    [("--stop-at-goal", "top_tile", 256), ("--max-moves=9", "moves", 9)],
)
def test_a_limit_ends_a_game_early(limit, field, value):
    report = json.loads(autoplay("--size=3x3", "--games=1", "--seed=1", limit, "--json").stdout)
    assert (report["unfinished"], report["interval"]) == (1, None)
    assert report["results"][0][field] == value


def test_the_summary():
    games = [(100, 16), (200, 16), (300, 64), (800, 64)]
    summary = summarise([Result(0, score, top, 50, True, 0.1) for score, top in games], 2.0)
    assert (summary["mean"], summary["median"]) == (350, 250)
    assert summary["interval"] == pytest.approx((0, 350 + 3.182 * 310.9 / 2), rel=0.01)
    assert summary["tile_rates"] == {16: 1, 32: 0.5, 64: 0.5}
    assert (summary["moves_per_second"], summary["ms_per_move"]) == pytest.approx((100, 2))


@pytest.mark.parametrize(
    "option", ["--games=0", "--seed=-1", "--size=9x9", "--seconds=0", "--dealer=kind"]
)
def test_a_bad_option_gets_one_sentence(option):
    result = autoplay(option)
    assert (result.returncode > 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert option[2:].partition("=")[0] in result.stderr


def test_the_computer_plays_with_blocks_and_the_tough_dealer(tmp_path):
    options = "--blocks=5,10", "--dealer=tough", "--games=1", "--seed=1", "--stop-at-goal"
    autoplay(*options, "--save", tmp_path)
    report = json.loads(run_command("replay", tmp_path / "4x4-1.json", "--json").stdout)
    assert (report["rules"]["blocks"], report["rules"]["dealer"]) == ([5, 10], "tough")
    assert (report["board"].count("x"), report["won"]) == (2, True)


def test_the_goal_is_a_choice():
    report = json.loads(
        autoplay("--size", "hex2", "--goal", "8", "--stop-at-goal", "--json").stdout
    )
    assert {result["top_tile"] for result in report["results"]} == {8}
    assert "The goal must be" in autoplay("--goal", "7").stderr
