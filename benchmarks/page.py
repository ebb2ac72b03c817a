"""The page's speed beside the original's: python -m benchmarks.page FOLDER_OF_THE_ORIGINAL

Set TILEFOLD_CHROMIUM to the full browser, which draws more as a player's does than its shell.
"""

import argparse
import gzip
import json
from statistics import median

from playwright.sync_api import expect, sync_playwright
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from tests.browser.tab import Tab
from tests.formats import writers
from tests.programs import launch_chromium
from tests.servers import serving, without_engine
from tilefold import Game
from tilefold.server.site import build_site

# Tilefold always has a server here, which keeps its copy of the games.
SETTINGS = {"Tilefold": {}, "+ Coach me": {"coach": True}, "+ clock": {"clock": True}}
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}
CIRCLE = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"]
# In ms. It is the label of the points gained, in the original.
LONGEST_ANIMATION = 600
WATCH_FOR_TILE = """window.firstTile = new Promise((resolve) => {
  const look = () => document.querySelector(".tile")?.checkVisibility({ visibilityProperty: true })
    ? resolve(performance.now()) : requestAnimationFrame(look);
  look();
})"""
# Resolves with the number of the first frame, after the next key, in which a tile is between cells.
WATCH_FOR_SLIDE = """() => {
  const tiles = () => [...document.querySelectorAll(":not(.spare) > .tile")];
  const place = (tile) => {
    const { x, y, width, height } = tile.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const cells = [...document.querySelectorAll(".grid-cell, [data-value]")].map(place);
  const between = ([x, y]) => cells.every(([a, b]) => Math.hypot(x - a, y - b) > 1.5);
  window.slideFrame = new Promise((resolve) => addEventListener("keydown", () => {
    let frame = 0;
    // Each frame is judged after it has been drawn, so that the page's own callbacks count.
    const next = () => requestAnimationFrame(() => setTimeout(() => {
      if (tiles().map(place).some(between)) resolve(frame + 1);
      else if (++frame > 8) resolve(null);
      else next();
    }));
    next();
  }, { once: true, capture: true }));
}"""
TIME_MOVES = """async ([count, rest]) => {
  const times = [];
  for (let n = 0; n < count; n++) {
    const key = `Arrow${["Left", "Down", "Right", "Up"][n % 4]}`;
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
    times.push(performance.now() - start);
    if (rest || n % 200 === 0) await new Promise((resolve) => setTimeout(resolve, rest));
  }
  return times.reduce((sum, time) => sum + time) / count;
}"""
# A set position keeps no best score, which would spare the short game a write on most moves.
COUNT_FOR_BEST = """() => {
  for (const [key, text] of Object.entries(localStorage)) {
    localStorage[key] = text.replace(/"origin":"\\w+"/, '"origin":"solo"');
  }
}"""
WAS_STOPPED = """() => Object.values(localStorage).some((text) => /"rescues":[1-9]/.test(text))"""
WARM_UP = """({ Game }) => {
  const game = new Game({ size: "8x8", goal: "endless", four_chance: 0.1 });
  for (let n = 0; n < 30000; n++) game.move(["left", "down", "right", "up"][n % 4]);
}"""


def new_profile(browser, settings):
    context = browser.new_context(service_workers="block")
    if settings:
        Tab.preset(context, settings)
    return context


def first_load(browser, url, settings):
    with new_profile(browser, settings) as context:
        page = context.new_page()
        page.add_init_script(WATCH_FOR_TILE)
        # The full browser is still busy building its own window.
        page.wait_for_timeout(1500)
        session = context.new_cdp_session(page)
        sizes = []
        session.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        page.goto(url, wait_until="networkidle")
        ready = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
        return sum(sizes) / 1000, page.evaluate("() => firstTile"), page.evaluate(ready)


def main_thread_time(page, moves, rest):
    """Ms a move, animation included, for arrows in rotation so many ms apart.

    Each game's time runs on until its last animation has ended, and Tilefold's also until it has
    sent a game to the server's copy. None if "Coach me" stopped a move, since the keys just after
    a stop are dropped, and would cost nothing.
    """
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    title, copies = page.title(), []
    page.on("response", lambda response: sends_copy(response.request) and copies.append(response))
    before = busy()
    for move in range(moves):
        page.keyboard.press(CIRCLE[move % 4])
        page.wait_for_timeout(rest)
    page.wait_for_timeout(LONGEST_ANIMATION)
    while "Tilefold" in title and not copies:
        page.wait_for_timeout(500)
    time = (busy() - before) * 1000 / moves
    return None if page.evaluate(WAS_STOPPED) else time


def sends_copy(request):
    return "api/copy" in request.url and "game/" in (request.post_data or "")


def sparse_moves(browser, url, settings):
    """From a lone 64. Tilefold carries over the original's save, so both keep a best score."""
    save = writers.original(Game(board="64,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0"))
    with new_profile(browser, settings) as context:
        context.add_init_script(f"localStorage.gameState = {json.dumps(save)}")
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        expect(page.locator(".tile")).to_have_text(["64"])
        if settings.get("coach"):
            expect(page.locator("#coach-me")).to_be_checked()
        return (main_thread_time(page, 40, 120),)


def moves(browser, url, settings):
    """(frame in which a slide shows, main-thread ms per move), on a fresh game."""
    with new_profile(browser, settings) as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        frames = []
        for key in CIRCLE * 2:
            page.evaluate(WATCH_FOR_SLIDE)
            page.keyboard.press(key)
            frames.append(page.evaluate("() => slideFrame"))
            page.wait_for_timeout(350)
        return median(filter(None, frames)), main_thread_time(page, 24, 350)


def move_cost(browser, url):
    """Ms to handle and save a move from turn 30, and from turn 30,000, of an 8x8 game.

    A fuller board costs more to draw, so the short game starts from the long one's position. The
    two take turns, so that the machine's drift falls on both.
    """
    with browser.new_context(service_workers="block", reduced_motion="reduce") as context:
        tab = Tab(context.new_page(), url).go("?size=8x8&goal=endless&seed=1")
        tab.page.evaluate(TIME_MOVES, [30_000, 0])
        stored = context.storage_state()
        position = tab.board
    options = {"service_workers": "block", "reduced_motion": "reduce"}
    with (
        browser.new_context(**options) as fresh,
        browser.new_context(storage_state=stored, **options) as resumed,
    ):
        tabs = [
            Tab(fresh.new_page(), url).go(f"?board={position}"),
            Tab(resumed.new_page(), url).go(),
        ]
        for tab in tabs:
            tab.page.evaluate(COUNT_FOR_BEST)
            tab.go().page.evaluate(TIME_MOVES, [30, 0])
            # Warms the script engine, which the long game's replay has done for one of them only.
            tab.run("core/game.js", WARM_UP)
        rounds = [[tab.page.evaluate(TIME_MOVES, [32, 10]) for tab in tabs] for _ in range(16)]
        assert all(tab.best == tab.score for tab in tabs)
        return [median(times) for times in zip(*rounds, strict=True)]


PARTS = {
    "load": (first_load, ["First load, kB", "First tile, ms", "All scripts run, ms"]),
    "moves": (moves, ["Slide shows in frame", "Main thread, ms/move"]),
    "sparse": (sparse_moves, ["The same from a lone 64, quickly"]),
}


def compare(part, browser, sides, runs):
    measure, names = PARTS[part]

    def whole_run(url, settings):
        while None in (figures := measure(browser, url, settings)):
            pass
        return figures

    results = [[whole_run(*side) for side in sides] for _ in range(runs)]
    for row, name in enumerate(names):
        figures = (median(run[side][row] for run in results) for side in range(len(sides)))
        print(f"{name:34}" + "".join(f"{figure:12.1f}" for figure in figures), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("original", help="a checkout of gabrielecirulli/2048")
    parser.add_argument("--part", choices=[*PARTS, "long"], help="instead of all four")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    parts = [options.part] if options.part else [*PARTS, "long"]
    site = build_site()
    peer = GZipMiddleware(StaticFiles(directory=options.original, html=True))
    with (
        serving(without_engine(site)) as ours,
        serving(peer) as theirs,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        sides = [*((ours, settings) for settings in SETTINGS.values()), (theirs, {})]
        titles = "".join(f"{title:>12}" for title in [*SETTINGS, "Original"])
        print(f"{f'Median of {options.runs}':34}{titles}")
        for part in parts:
            if part == "long":
                early, late = move_cost(browser, ours)
                print(f"A move, saved: {early:.2f} ms at turn 30, {late:.2f} ms at turn 30,000")
            else:
                compare(part, browser, sides, options.runs)
    whole = sum(len(gzip.compress(content)) for content in site.files.values())
    print(f"The whole site, fetched afterwards for offline play: {whole / 1000:.0f} kB")


if __name__ == "__main__":
    main()
