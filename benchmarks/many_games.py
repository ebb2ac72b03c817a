"""A browser with very many games: python -m benchmarks.many_games [COUNT]

It restores a backup, opens My games and Statistics, and backs up, and gives the longest time for
which the page did not answer. Then it waits for the copy, and weighs an ordinary exchange.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import copy
from tests.browser.tab import Tab
from tests.programs import launch_chromium
from tests.servers import tilefold_process

ONE_GAME = """async ({ entryOf }) => {
  const { Game } = await import("~/core/game.js");
  const { CLASSIC } = await import("~/core/rules.js");
  const { newSaved } = await import("~/services/storage/saved-game.js");
  const game = new Game(CLASSIC, { seed: 1 });
  for (let n = 0; !game.over; n++) game.move(["left", "down", "right", "up"][n % 4], 333);
  return entryOf(newSaved(game, "solo"));
}"""
WATCH = """() => {
  window.longest = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: "longtask" });
}"""
TAKE = "() => { const was = longest; longest = 0; return was; }"
PATIENCE = 300_000


def write_backup(game, count, path):
    parts = {name: game[name] for name in ("header", "turns")}
    games = [parts | {"notes": game["notes"] | {"id": f"g-{n}"}} for n in range(count)]
    empty = {"in_progress": [], "bests": {}, "settings": {}}
    sets = {"format": "tilefold-tile-sets", "version": 1, "sets": []}
    backup = {"format": "tilefold-backup", "version": 3, "games": games, "tile_sets": sets}
    path.write_text(json.dumps(backup | empty, ensure_ascii=False), encoding="utf-8")


def measure(tab, count, path):
    def step(name, action, place, text):
        began = time.monotonic()
        action()
        expect(place).to_contain_text(text, timeout=PATIENCE)
        took, longest = time.monotonic() - began, tab.page.evaluate(TAKE)
        print(f"{name}: {took:.1f} s, longest task {max(longest, 50):.0f} ms or less", flush=True)

    game = tab.go("#/games").run("services/storage/archive.js", ONE_GAME)
    write_backup(game, count, path)
    print(
        f"{count:,} games of {game['played']} moves, {path.stat().st_size / 1e6:.0f} MB", flush=True
    )
    tab.page.evaluate(WATCH)
    picker = tab.page.locator("input[type=file]")
    step("Restore", lambda: picker.set_input_files(path), tab.notice, "Backup restored")
    step("Statistics", lambda: tab.go("#/games/statistics"), tab.screen, f"{count:,}")
    step("My games", lambda: tab.go("#/games"), tab.screen, "Replay")
    step("Back up", lambda: tab.go("#/you").click("Back up"), tab.screen, "tilefold-backup")
    step("The rest of the copy", lambda: copy(tab), tab.screen, "Last copied")

    tab.go("#/").wander(20)
    copy(tab)
    exchanges = []
    tab.page.on("requestfinished", lambda request: exchanges.append(request))
    tab.wander(20)
    copy(tab)
    sizes = [request.sizes() for request in exchanges]
    print(f"An ordinary exchange, both ways: {sum(sum(size.values()) for size in sizes):,} bytes")


if __name__ == "__main__":
    with (
        tilefold_process() as server,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
    ):
        page = launch_chromium(playwright).new_page(locale="en-US", service_workers="block")
        measure(
            Tab(page, server.url), int(sys.argv[1] if sys.argv[1:] else 50_000), Path(folder, "b")
        )
