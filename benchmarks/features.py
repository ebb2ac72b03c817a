"""How quick hints, autoplay, history and replays are in the page: python -m benchmarks.features"""

import time
from itertools import pairwise
from statistics import median

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.memory import megabytes
from benchmarks.review import computer_game
from tests.browser.tab import Tab
from tests.games import long_game
from tests.programs import launch_chromium
from tests.servers import tilefold_process, wait_until_warm
from tilefold.core.record import write_record

# From a click until something is on the screen.
TIME_UNTIL = """async ([button, shown]) => {
  const start = performance.now();
  [...document.querySelectorAll("a, button")].find((b) => b.textContent === button).click();
  do await new Promise(requestAnimationFrame); while (!document.querySelector(shown));
  return performance.now() - start;
}"""
TIME_REVIEW = """async () => {
  const start = performance.now();
  [...document.querySelectorAll("a")].find((link) => link.textContent === "Review").click();
  let [before, longest] = [0, 0];
  while (!document.querySelector(".review")) {
    const now = await new Promise(requestAnimationFrame);
    const working = document.querySelector("progress")?.value > 0;
    if (working && before) longest = Math.max(longest, now - before);
    before = working && now;
  }
  return [performance.now() - start, longest];
}"""
FILL_ARCHIVE = """async ({ archive, entryOf }, count) => {
  const { Game } = await import("~/core/game.js");
  const { newSaved } = await import("~/services/storage/saved-game.js");
  await archive(Array.from({ length: count }, (_, seed) => {
    const game = new Game({ size: "4x4", goal: 2048, four_chance: 0.1 }, { seed });
    for (let n = 0; !game.over; n++) game.move(["left", "down", "right", "up"][n % 4]);
    return entryOf(newSaved(game, "solo"));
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
    samples = []
    for _ in range(10):
        samples.append((tab.run("services/storage/active-games.js", TURNS), time.perf_counter()))
        tab.page.wait_for_timeout(400)
    rates = [(b - a) / (end - start) for (a, start), (b, end) in pairwise(samples)]
    # A weak level may lose its game before the last sample.
    return median(filter(None, rates))


def review(url, record):
    start = time.perf_counter()
    httpx.post(f"{url}api/review", content=record, timeout=120).raise_for_status()
    return time.perf_counter() - start


def slow_phone(tab):
    """The slowing holds for the page's thread only; benchmarks.coach times the worker's code so."""
    game = computer_game(1, 0, 1000)
    tab.go().hand_over("drop", "game", write_record(game.record).encode())
    tab.button("Review").wait_for()
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    took, longest = tab.page.evaluate(TIME_REVIEW)
    hint = hints(tab.go("?seed=1"))
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return {
        f"a review of {game.moves_played} moves": f"{took:.0f} ms",
        "the longest frame while it is worked out": f"{longest:.0f} ms",
        "a hint": hint,
    }


def main():
    with tilefold_process() as server, sync_playwright() as playwright:
        wait_until_warm(server.url)
        tab = Tab(launch_chromium(playwright).new_context().new_page(), server.url)
        for size in ("4x4", "8x8"):
            print(f"Hint on {size}:", hints(tab.go(f"?size={size}&seed=1")))
        for level in ("quick", "careful", "strong"):
            print(f"Autoplay at its fastest, {level}: {autoplay(tab, level):.0f} moves/s")

        record = write_record(computer_game(1, 0, 2000).record)
        print(f"The server's review of 2,000 moves: {review(server.url, record):.1f} s")
        print(f"The server's memory, with its workers: {megabytes([server])} MB")
        for name, figure in slow_phone(tab).items():
            print(f"With the processor slowed four times, {name}: {figure}")

        tab.run("services/storage/archive.js", FILL_ARCHIVE, 5000)
        opening = tab.page.evaluate(TIME_UNTIL, ["My games", ".games li"])
        charting = tab.page.evaluate(TIME_UNTIL, ["Statistics", ".chart"])
        print(f"With 5,000 games: the list in {opening:.0f} ms, statistics in {charting:.0f} ms")
        tab.open("My games").pick(
            "Import or restore", ("long", write_record(long_game(40_000).record).encode())
        )
        jump = tab.page.get_by_role("slider").evaluate(SCRUB)
        print(f"Scrubbing 40,000 moves: {jump:.1f} ms a jump")


if __name__ == "__main__":
    main()
