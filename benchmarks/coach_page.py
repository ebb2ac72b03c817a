"""The coach's speed in Chromium, slowed four times: python -m benchmarks.coach_page

It runs on the page's own thread, since Chromium cannot slow a worker.
"""

from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from tests.programs import launch_chromium
from tilefold.ai.coach.data import SHIPPED

SLOWED = 4
WEB = SHIPPED.parents[1]
LOAD = """async () => {
  for (const name of ["coach/coach", "core/board", "core/game", "core/rules"]) {
    Object.assign(window, await import(`/${name}.js`));
  }
  const download = async (name) => (await fetch(`/coach/${name}.bin`)).arrayBuffer();
  window.files = [await download("coach"), await download("chances")];
  window.timed = (work) => {
    const from = performance.now();
    work();
    return performance.now() - from;
  };
  window.reading = timed(() => { window.coach = readCoach(...files); });
}"""
# Every twentieth move is the second best, so that the review has errors to explain.
PLAY = """(size) => {
  const game = new Game(makeRules({ size }), { seed: 1 });
  const hints = [];
  while (hints.length < 1000 && !game.over) {
    let advice;
    hints.push(timed(() => { advice = advise(coach, game.board, game.rules); }));
    game.move(advice.moves[hints.length % 20 ? 0 : Math.min(1, advice.moves.length - 1)].move);
  }
  return [hints, game.played, game.turns.join("")];
}"""
REVIEW = """([size, turns]) => {
  const game = Game.restore(new Game(makeRules({ size }), { seed: 1 }).header, turns);
  return timed(() => reviewGame(coach, game));
}"""


@contextmanager
def engine_page(browser, slowed=1):
    """A blank page with the coach and the core's exports as globals. No server is involved."""

    def answer(route):
        name = route.request.url.removeprefix("http://localhost/")
        if name:
            route.fulfill(path=WEB / name)
        else:
            route.fulfill(body="<!doctype html>", content_type="text/html")

    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/*", answer)
        page.goto("http://localhost/")
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        page.evaluate(LOAD)
        yield page


def report(browser, size):
    # Each on a new page, so that neither finds the code already warm.
    with engine_page(browser, SLOWED) as page:
        hints, moves, turns = page.evaluate(PLAY, size)
        reading = page.evaluate("reading")
    with engine_page(browser, SLOWED) as page:
        review = page.evaluate(REVIEW, [size, turns])
    print(
        f"{size}: reading the files {reading:.0f} ms; a hint {median(hints):.1f} ms, the first "
        f"{hints[0]:.0f} and the slowest {max(hints):.0f}; "
        f"reviewing {moves:,} moves {review:,.0f} ms"
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        for size in ("4x4", "3x3", "5x5", "8x8", "hex2", "hex3", "hex4"):
            report(chromium, size)
