"""How the rivals do in default races, in the page's own code: python -m benchmarks.rivals"""

from statistics import fmean, median

from playwright.sync_api import sync_playwright

from tests.programs import launch_chromium
from tilefold.server.site import WEB

GAMES = 300
SECONDS = 180
PLAY = """async ([level, count, seconds]) => {
  const { Game } = await import("/core/game.js");
  const { rivalAt } = await import("/core/rivals.js");
  return Array.from({ length: count }, () => {
    const game = new Game({ size: "4x4", goal: 512, four_chance: 0.1 });
    const rival = rivalAt(level);
    let time = 0;
    for (let plan; !game.won && (plan = rival(game)) && time + plan.wait < 1000 * seconds; ) {
      game.move(plan.turn);
      time += plan.wait;
    }
    return { won: game.won, seconds: time / 1000, score: game.score, moves: game.played };
  });
}"""
NAMES = """async () => (await import("/core/rivals.js")).LADDER.map(({ name }) => name)"""


def standing(game):
    """The higher wins a race. Neither board affects the other, so any two games make one."""
    return (True, -game["seconds"]) if game["won"] else (False, game["score"])


def serve(route):
    path = route.request.url.removeprefix("http://localhost/")
    route.fulfill(**{"path": WEB / path} if path else {"content_type": "text/html", "body": ""})


if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.route("**/*", serve)
        page.goto("http://localhost/")
        print("Rival, moves a second, makes 512, median seconds or score, beats the one below")
        below = []
        for level, name in enumerate(page.evaluate(NAMES), 1):
            games = page.evaluate(PLAY, [level, GAMES, SECONDS])
            own = sorted(map(standing, games))
            pace = median(game["moves"] / game["seconds"] for game in games)
            made, (is_time, middle) = fmean(won for won, _ in own), own[GAMES // 2]
            usual = f"{-middle:.0f} s" if is_time else f"{middle:,} points"
            wins = f"{fmean(a > b for a in own for b in below):.0%}" if below else ""
            print(f"{level:2} {name:6}{pace:4.1f} {made:5.0%} {usual:>13} {wins}", flush=True)
            below = own
