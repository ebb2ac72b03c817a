import json
import shutil
import subprocess
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.servers import TILEFOLD, serving, static_host, without_engine
from tilefold.server.site import WEB, build_site

CONTROLLED = "() => navigator.serviceWorker.controller?.state === 'activated'"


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
    tab.menu("Look")
    tab.page.get_by_label("Dynasties").check()
    expect(tab.page.locator("#legend")).to_contain_text("Qing")
    tab.close_dialog()
    tab.click("Hint")
    expect(tab.notice).to_contain_text("runs without one")
    tab.menu("Autoplay")
    expect(tab.page.get_by_label("Level")).to_have_value("random")
    tab.click("Play")
    tab.page.get_by_label("Speed").select_option(label="Fastest")
    tab.until("() => Number(document.getElementById('score').textContent) > 100")


def test_an_upgrade_swaps_all_files_together_and_keeps_the_game(visit, tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    pirate = {"name": "Pirate", "first": {"newGame": "Set sail"}, "later": {}}
    (web / "messages/en-PI.json").write_text(json.dumps(pirate))
    old, new = build_site(), build_site(web)
    releases = """() => [...new Set(performance.getEntriesByType("resource")
      .filter(({ name }) => name.endsWith(".js")).map(({ name }) => name.split("/")[4]))]"""
    with serving(without_engine(old)) as url:
        tab = visit(url=url, service_workers="allow")
        tab.until(CONTROLLED)
        tab.wander()
        board = tab.board
    with serving(without_engine(new), urlsplit(url).port):
        tab.page.reload()
        expect(tab.notice).to_contain_text("new version")
    tab.menu("Settings")
    assert tab.page.evaluate(releases) == [old.release]
    tab.page.reload()
    assert (tab.page.evaluate(releases), tab.board) == ([new.release], board)
    # Adding a language was adding a file.
    tab.click("Pirate")
    expect(tab.button("Set sail")).to_be_visible()
