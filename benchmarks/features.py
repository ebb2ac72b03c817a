"""How quick hints, autoplay, history and replays are in the page: python -m benchmarks.features"""

import threading
import time
from pathlib import Path
from statistics import median

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.review import computer_game
from tests.browser.tab import Tab
from tests.games import long_game
from tests.programs import launch_chromium
from tests.servers import tilefold_process, wait_until_warm
from tilefold.core.record import write_record

# From a click until something is on the screen.
TIME_UNTIL = """async ([button, shown]) => {
  const start = performance.now();
  [...document.querySelectorAll("button")].find((b) => b.textContent === button).click();
  do await new Promise(requestAnimationFrame); while (!document.querySelector(shown));
  return performance.now() - start;
}"""
FILL_SHELF = """async ({ shelve, entryOf }, count) => {
  const main = document.querySelector("script[src]").src;
  const { Game } = await import(new URL("core/game.js", main));
  const { newSaved } = await import(new URL("storage/desk.js", main));
  await shelve(Array.from({ length: count }, (_, seed) => {
    const game = new Game({ size: "4x4", goal: 2048, four_chance: 0.1 }, { seed });
    for (let n = 0; !game.over; n++) game.move(["left", "down", "right", "up"][n % 4]);
    return entryOf(newSaved(game, false));
  }));
}"""
SCRUB = """(slider) => {
  const start = performance.now();
  for (let n = 1; n <= 100; n++) {
    slider.value = (n * 7919) % 40000;
    slider.dispatchEvent(new Event("input"));
    slider.getBoundingClientRect();
  }
  return (performance.now() - start) / 100;
}"""
TURNS = "({ loadBookmarks, loadGame }) => loadGame(loadBookmarks().current).game.played"


def hints(tab):
    times = []
    for move in ["left", "down", "right", "up"] * 6:
        board = tab.board
        tab.press(move)
        if tab.board != board:
            times.append(tab.page.evaluate(TIME_UNTIL, ["Hint", "#hint-arrow"]))
    return f"{median(times):.0f} ms (slowest after the first: {max(times[1:]):.0f} ms)"


def autoplay(tab, level):
    tab.go("?size=4x4").menu("Autoplay")
    tab.page.get_by_label("Level").select_option(level)
    tab.page.get_by_label("Speed").select_option(label="Fastest")
    tab.page.wait_for_timeout(1000)
    before, start = tab.run("storage/desk.js", TURNS), time.perf_counter()
    tab.page.wait_for_timeout(4000)
    return (tab.run("storage/desk.js", TURNS) - before) / (time.perf_counter() - start)


def review(url, record):
    start = time.perf_counter()
    httpx.post(f"{url}api/review", content=record, timeout=120).raise_for_status()
    return time.perf_counter() - start


def main():
    with tilefold_process() as server, sync_playwright() as playwright:
        wait_until_warm(server.url)
        tab = Tab(launch_chromium(playwright).new_context().new_page(), server.url)
        for size in ("4x4", "8x8"):
            print(f"Hint on {size}:", hints(tab.go(f"?size={size}")))
        for level in ("quick", "strong"):
            print(f"Autoplay at its fastest, {level}: {autoplay(tab, level):.0f} moves/s")

        tab.go("?size=4x4")
        record = write_record(computer_game(1, 0, 2000).record)
        print(f"Review of 2,000 moves: {review(server.url, record):.1f} s")
        other = threading.Thread(
            target=review, args=[server.url, write_record(long_game(10_000).record)]
        )
        other.start()
        print("Hint during another player's review:", hints(tab))
        other.join()
        peak = Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        print(f"The server's peak memory: {int(peak) * 1024 / 1e6:.0f} MB")

        tab.run("storage/shelf.js", FILL_SHELF, 5000)
        tab.page.click("#menu")
        tab.button("My games").wait_for()
        opening = tab.page.evaluate(TIME_UNTIL, ["My games", ".games li"])
        charting = tab.page.evaluate(TIME_UNTIL, ["Statistics", ".chart"])
        print(f"With 5,000 games: the list in {opening:.0f} ms, statistics in {charting:.0f} ms")
        tab.pick("Import or restore", ("long", write_record(long_game(40_000).record).encode()))
        jump = tab.page.get_by_role("slider").evaluate(SCRUB)
        print(f"Scrubbing 40,000 moves: {jump:.1f} ms a jump")


if __name__ == "__main__":
    main()
