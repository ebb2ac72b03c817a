"""How games from elsewhere, and games that were left, count in My games."""

import json

from playwright.sync_api import expect

from tests.games import SAMPLES


def test_a_room_game_that_an_earlier_release_called_a_race_is_renamed(visit):
    check = """async ({ keepMatchGame }, record) => {
      const { readRecord } = await import("~/core/record.js");
      const { allSummaries } = await import("~/services/storage/archive.js");
      for (const origin of ["race", "room"]) await keepMatchGame(readRecord(record), origin, "a/1");
      return (await allSummaries()).map(({ notes }) => notes.origin);
    }"""
    record = json.loads((SAMPLES / "record-v1-timed.json").read_text())
    assert visit().run("services/keep-game.js", check, record) == ["room"]


def test_a_resumed_game_below_the_best_is_no_new_best_and_statistics_count_no_stray(visit):
    tab = visit("?seed=3")
    tab.go("?board=2,2/0,4").go("?size=4x4")
    for moves in (6, 24, 60):
        tab.click("New game")
        tab.wander(moves)
    best = tab.best
    tab.click("New game")
    dealt = tab.board
    for move in ("left", "right"):
        if tab.board == dealt:
            tab.press(move)
    tab.press("Control+z")
    tab.open("My games").says("4 games")
    tab.tap(tab.button("Resume", tab.page.locator(".games > li").nth(2)))
    tab.wander(4)
    assert tab.score < tab.best == best
    expect(tab.screen).not_to_contain_text("New best")
    tab.go("#/games/statistics")
    expect(tab.screen.locator("dl > div").first).to_have_text("Games2")


def test_a_file_adds_its_times_to_a_game_that_came_by_link(visit):
    check = """async ({ keepImport }, record) => {
      const { readRecord } = await import("~/core/record.js");
      const { findGame } = await import("~/services/storage/archive.js");
      const [untimed, timed] = [readRecord(record), readRecord(record)];
      untimed.turns = untimed.turns.map((turn) => turn[0]);
      const kept = [];
      for (const game of [untimed, timed, untimed]) kept.push((await keepImport(game)).id);
      return [new Set(kept).size, (await findGame(kept[0])).game.timed];
    }"""
    record = json.loads((SAMPLES / "record-v1-timed.json").read_text())
    assert visit().run("services/keep-game.js", check, record) == [1, True]
