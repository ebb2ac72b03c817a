"""Each release is played in, and this version then takes its place: make test-upgrade

It needs the repository's history, from which it takes each release and its way of driving a tab.
"""

import doctest
import json
import os
import re
import runpy
import shlex
import subprocess
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.tab import READ_BOARD
from tests.browser.test_history import IMPORT, my_games, play_games
from tests.browser.test_learn import solve, totals
from tests.browser.test_offline import CONTROLLED
from tests.players import Member, Player
from tests.servers import run_tilefold, tilefold_process

FIRST, SECOND = "0d60b46", "859f0a4"
CHANGED = f"([id, was]) => ({READ_BOARD})(id) !== was"


@pytest.fixture(scope="module", params=[FIRST, SECOND])
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    command = ["git", "archive", request.param, "src", "README.md", "docs", "tests/browser/tab.py"]
    archive = subprocess.check_output(command)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return SimpleNamespace(
        folder=folder,
        is_first=request.param == FIRST,
        environment=os.environ | {"PYTHONPATH": str(folder / "src")},
        tab=runpy.run_path(folder / "tests/browser/tab.py")["Tab"],
    )


def play_in_first_release(old):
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
    # The game's link appears a moment after the position's.
    left.link = old.dialog.get_by_role("textbox").nth(1).input_value()
    old.close_dialog()
    old.menu("My games")
    left.backup = old.download("Back up")
    old.close_dialog()
    return left


def play_in_second_release(old, folder):
    """The same, with a lesson, a puzzle and a room."""
    left = SimpleNamespace()
    old.open("Settings").choose("Dark")
    old.click("Make your own")
    old.page.get_by_label("Word or emoji for 2").fill("cat")
    old.click("Done")

    (lessons,), (puzzles,) = (folder.rglob(name) for name in ("lessons.json", "puzzles.json"))
    lesson = json.loads(lessons.read_bytes())["lessons"][0]
    old.go(f"#/learn/lessons/{lesson['id']}")
    for step in lesson["steps"]:
        solve(old, step)
        old.says(step["done"]["en"])
        old.press("Enter")
    puzzle = json.loads(puzzles.read_bytes())["puzzles"][0]
    solve(old.go(f"#/learn/puzzles/{puzzle['id']}"), puzzle)
    old.says("Solved at the first try")

    old.go("?versus=room")
    left.room = old.page.input_value("input#invite").split("/")[-1]
    guest = Member(old.url)
    guest.ask("PUT", "player", nickname="李雷")
    guest.connect(left.room)
    guest.send("join")
    old.says("李雷")
    old.click("Start")
    guest.until("room", round=1)
    old.page.wait_for_timeout(1000 * (guest.state["starts_at"] - guest.state["now"]))
    guest.move(16)
    old.click("End the round")
    old.answer("End the round")
    left.results = old.download("Download results (CSV)")

    old.go("#/compete/daily").click("Play")
    expect(old.button("End game")).to_be_visible()
    old.wander(16)
    old.click("End game")
    old.answer("End it")
    old.screen.get_by_label("Your name").fill("Ada")
    old.press("Enter")
    old.says("posted as Ada")
    left.daily_score = old.score

    old.open("Compete", "Ranked").click("Play")
    expect(old.button("End game")).to_be_visible()
    old.wander(8)
    old.page.wait_for_timeout(1000)
    left.ranked = old.board

    left.boards = play_games(old.go(), 3)
    left.best = old.best
    old.menu("Share")
    expect(old.screen.get_by_role("textbox")).to_have_count(3)
    left.link = old.screen.get_by_role("textbox").nth(1).input_value()
    left.backup = old.open("My games").download("Back up")
    old.go()
    return left


def test_everything_opens_whole_after_the_upgrade(visit, release, database_url):
    database = ("--database", database_url)
    with tilefold_process(*database, env=release.environment) as process:
        url = process.url
        tab = visit(url=url, service_workers="allow")
        tab.until(CONTROLLED)
        old = release.tab(tab.page, url)
        if release.is_first:
            left = play_in_first_release(old)
        else:
            left = play_in_second_release(old, release.folder)
        racing = old.another("?versus=online")
        match = racing.page.input_value("#invite").split("=")[1]
        rival = Player(url)
        rival.connect(match)
        expect(racing.button("Resign")).to_be_visible()
        expect(racing.page.locator(".countdown")).to_be_empty()
        rival.move(4)
        chinese = visit(url=url)
        chinese.page.get_by_role("button", name="中文").click()
        expect(chinese.button("新游戏")).to_be_visible()

    with tilefold_process(*database, "--port", str(urlsplit(url).port)):
        chinese.page.reload()
        expect(chinese.page.locator("nav")).to_contain_text("设置")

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
        new.open("Compete", "Daily challenge")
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

        if not release.is_first:
            for browser_tab in (new, elsewhere):
                progress = totals(browser_tab.open("Learn"))
                for place in (0, 1):
                    expect(progress.nth(place)).to_have_text(re.compile("^1 / "))
            assert new.go(f"#/room/{left.room}").download("Download results (CSV)") == left.results


def test_the_releases_examples_run(release, tmp_path, monkeypatch):
    """All but those that train a network or need one, which take too long."""
    monkeypatch.chdir(tmp_path)
    commands = []
    for page in [release.folder / "README.md", *release.folder.glob("docs/*.md")]:
        text = page.read_text(encoding="utf-8")
        assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed
        for name, program in re.findall(r"```python\n# (\S+)\n(.*?)```", text, re.DOTALL):
            (tmp_path / name).write_text(program, encoding="utf-8")
        commands += re.findall(r"^\$ tilefold (?!train|.*--weights)(.*)", text, re.MULTILINE)
    assert commands
    for command in dict.fromkeys(commands):
        result = run_tilefold(*shlex.split(command))
        # That bot is the manual's example of an illegal move.
        assert bool(result.returncode) == ("stubborn" in command), (command, result.stderr)
