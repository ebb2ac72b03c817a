"""The first release is played in, and this version then takes its place: make test-upgrade

It needs the repository's history, from which it takes that release and its way of driving a tab.
"""

import os
import runpy
import subprocess
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser, visit  # noqa: F401 (fixtures)
from tests.browser.tab import READ_BOARD
from tests.browser.test_history import IMPORT, my_games, play_games
from tests.browser.test_offline import CONTROLLED
from tests.players import Player
from tests.servers import tilefold_process

RELEASE = "0d60b46"
CHANGED = f"([id, was]) => ({READ_BOARD})(id) !== was"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.check_output(["git", "archive", RELEASE, "src", "tests/browser/tab.py"])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return SimpleNamespace(
        environment=os.environ | {"PYTHONPATH": str(folder / "src")},
        tab=runpy.run_path(folder / "tests/browser/tab.py")["Tab"],
    )


def leave_things_behind(old):
    """Everything that a player of the first release can have, made through its own page."""
    left = SimpleNamespace()
    old.menu("Look")
    old.click("Make your own")
    old.page.get_by_label("Word or emoji for 2").fill("cat")
    old.click("Done")
    old.close_dialog()
    old.menu("Settings")
    old.dialog.get_by_label("Dark").check()
    old.close_dialog()

    old.menu("Daily challenge")
    old.click("Play")
    expect(old.button("End game")).to_be_visible()
    old.wander(16)
    old.click("End game")
    old.click("End it")
    old.dialog.get_by_label("Nickname").fill("Ada")
    old.press("Enter")
    expect(old.dialog).to_contain_text("posted as Ada")
    left.daily_score = old.score

    old.go().menu("Ranked")
    old.click("Play")
    expect(old.button("End game")).to_be_visible()
    old.wander(8)
    old.page.wait_for_timeout(1000)
    left.ranked = old.board

    left.boards = play_games(old.go(), 3)
    left.best = old.best
    old.menu("Share")
    left.link = old.dialog.get_by_role("textbox").last.input_value()
    old.close_dialog()
    old.menu("My games")
    left.backup = old.download("Back up")
    old.close_dialog()
    return left


def test_everything_opens_whole_after_the_upgrade(visit, release, database_url):  # noqa: F811
    database = ("--database", database_url)
    with tilefold_process(*database, env=release.environment) as process:
        url = process.url
        tab = visit(url=url, service_workers="allow")
        tab.until(CONTROLLED)
        old = release.tab(tab.page, url)
        left = leave_things_behind(old)
        racing = old.another("?versus=online")
        match = racing.page.input_value("#invite").split("=")[1]
        rival = Player(url)
        rival.connect(match)
        expect(racing.button("Resign")).to_be_visible()
        expect(racing.page.locator(".countdown")).to_be_empty()
        rival.move(4)

    with tilefold_process(*database, "--port", str(urlsplit(url).port)):
        # The old tabs play on: one alone, and one in its race against the new server.
        old.wander(4)
        solo = old.board
        assert rival.connect(match)["seats"][1]["number"] == 4
        before = racing.page.evaluate(READ_BOARD, "rival-board")
        rival.move(4)
        racing.until(CHANGED, ["rival-board", before])
        racing.wander(8)  # The page sends no blocked move, and a race's tiles are random.
        rival.until("moved", seat=0, number=4)

        # The old service worker gives the old page once more, and says that there is a new one.
        new = tab.another()
        expect(new.notice).to_contain_text("new version")
        new.page.reload()
        expect(new.page.locator("nav")).to_contain_text("Compete")
        assert (new.board, new.page.get_attribute("html", "data-theme")) == (solo, "dark")
        best = max(left.best, left.daily_score)
        new.until("(best) => document.querySelector('#best').textContent >= best", best)
        expect(new.page.locator("#legend")).to_contain_text("cat")

        # Once the new page has saved, the old tab says so, and overwrites nothing.
        new.wander(4)
        solo = new.board
        old.wander(4)
        expect(old.page.locator("body")).to_contain_text("newer Tilefold")
        new.page.reload()
        assert new.board == solo

        racing.page.reload()
        expect(racing.page.locator("nav")).to_contain_text("Compete")
        new.go(f"?match={match}").wait_for_board(rival.board, "rival-board")
        new.open("Compete", "Ranked The server").click("Resume")
        new.wait_for_board(left.ranked)
        new.open("Compete", "Today’s challenge")
        expect(new.screen.locator(".you")).to_contain_text(f"Ada{left.daily_score}")

        elsewhere = visit(left.link.removeprefix(url), url=url)
        elsewhere.wait_for_board(left.boards[-1])
        elsewhere.open("My games").pick(IMPORT, ("backup", left.backup))
        expect(elsewhere.notice).to_contain_text("Backup restored")
        for browser_tab in (new, elsewhere):
            links = my_games(browser_tab).get_by_role("link", name="Replay")
            expect(links.nth(len(left.boards))).to_be_visible()
            addresses = {link.get_attribute("href") for link in links.all()}
            kept = {browser_tab.another(address).board for address in addresses}
            assert kept >= set(left.boards[:-1])
        # The backup has signed this browser in, so the game is as far on as the other has played.
        elsewhere.open("Play").wait_for_board(solo)
        expect(elsewhere.page.locator("#legend")).to_contain_text("cat")
