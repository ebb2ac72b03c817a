import json
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.devices import sign_in
from tests.browser.test_hand_over import ask_to_leave, hand_over
from tests.servers import TILEFOLD, serving, static_host, without_engine
from tilefold.server.site import WEB, build_site

CONTROLLED = "() => navigator.serviceWorker.controller?.state === 'activated'"


@pytest.mark.slow
def test_an_export_plays_from_a_sub_path_and_then_offline(visit, tmp_path):
    subprocess.run([*TILEFOLD, "export", tmp_path / "games/my 2048"], check=True)
    with static_host(tmp_path) as host:
        tab = visit(url=f"{host}games/my%202048/", service_workers="allow")
        tab.until(CONTROLLED)
        session = tab.page.context.new_cdp_session(tab.page)
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        assert session.send("Page.getAppManifest")["errors"] == []
        session.send("Network.clearBrowserCache")
    tab.page.context.set_offline(True)
    tab.go("?size=hex3")
    tab.open("Settings").page.get_by_label("Dynasties").check()
    expect(tab.open("Compete").screen.get_by_role("link")).to_contain_text(["Race"])
    expect(tab.screen.get_by_role("link")).to_have_count(1)
    expect(tab.open("Play").page.locator("#legend")).to_contain_text("Qing")
    tab.click("Hint")
    expect(tab.page.locator("#advice")).to_be_visible()
    expect(tab.screen.locator(".today b")).to_have_text(["Puzzle of the day"])
    tab.menu("Autoplay")
    expect(tab.page.get_by_label("Level").locator("option")).to_have_text(
        ["Random", "Quick", "Careful"]
    )
    tab.page.get_by_label("Speed").select_option(label="Fastest")
    tab.until("() => Number(document.getElementById('score').textContent) > 100")
    tab.menu("Review this game")
    tab.says("Inaccuracies")
    for query in ("?versus=online", "?match=0123456789abcdef", "#/compete/daily"):
        tab.go(query).says("runs without one")

    board = tab.go().board
    code = hand_over(ask_to_leave(tab))
    assert tab.board != board
    with tab.page.expect_event("load"):
        sign_in(tab, code)
    tab.wait_for_board(board)


def test_an_upgrade_swaps_all_files_together_and_keeps_the_game(visit, tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    pirate = {"language.name": "Pirate", "newGame": "Set sail"}
    (web / "messages/en-PI").mkdir()
    (web / "messages/en-PI/first.json").write_text(json.dumps(pirate))
    old, new = build_site(), build_site(web)
    releases = """() => [...new Set(performance.getEntriesByType("resource")
      .filter(({ name }) => name.includes("/v/")).map(({ name }) => name.split("/")[4]))]"""
    with serving(without_engine(old)) as url:
        tab = visit(url=url, service_workers="allow")
        tab.until(CONTROLLED)
        tab.wander()
        board = tab.board
    with serving(without_engine(new), urlsplit(url).port):
        tab.page.reload()
        expect(tab.notice).to_contain_text("new version")
    tab.open("Settings")
    assert tab.page.evaluate(releases) == [old.release]
    tab.page.reload()
    tab.says("Theme")
    assert (tab.page.evaluate(releases), tab.open("Play").board) == ([new.release], board)
    manifest = tab.page.evaluate("async () => (await fetch('manifest.webmanifest')).text()")
    assert manifest == new.files["manifest.webmanifest"].decode()
    # Adding a language was adding a file.
    expect(tab.open("Settings").page.get_by_label("Language")).to_contain_text("Pirate")
