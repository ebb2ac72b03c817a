"""Takes the README's pictures: python -m docs.screenshots"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.casual import casual_game
from benchmarks.review import computer_game
from tests.browser.tab import Tab
from tests.programs import launch_chromium
from tests.servers import tilefold_process

FOLDER = Path(__file__).parent


def main():
    with tilefold_process() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)

        def open_game(game, **options):
            window = {"has_touch": True, "is_mobile": True}
            window |= {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 1.5}
            page = browser.new_context(reduced_motion="reduce", **window, **options).new_page()
            # As if dealt at random, so that it sets the best score.
            page.add_init_script(f"crypto.getRandomValues = (a) => a.fill({game.record.seed})")
            tab = Tab(page, server.url).go()
            tab.press(*(turn.move for turn in game.record.turns))
            return tab

        open_game(computer_game(4, 0, 905)).page.screenshot(path=FOLDER / "play.png")
        tab = open_game(casual_game("merger", 3), color_scheme="dark")
        tab.click("Review")
        tab.page.wait_for_selector(".review")
        tab.page.screenshot(path=FOLDER / "review.png")


if __name__ == "__main__":
    main()
