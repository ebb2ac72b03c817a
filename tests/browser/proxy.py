"""The page behind nginx, under a sub-path, set up as the hosting page says: make test-proxy"""

import io
import re
import shutil
import time
from pathlib import Path

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tab import READ_BOARD
from tests.browser.test_offline import CONTROLLED
from tests.browser.test_rooms import join, wait_for_start
from tests.postgres import free_port
from tests.servers import tilefold_process, wait_until_warm

MANUAL = Path(__file__).parents[2] / "docs/hosting.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def configuration(port, upstream):
    blocks = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    location, in_events, top_level = blocks
    assert "http://127.0.0.1:20480/" in location
    return f"""daemon off; master_process off; pid nginx.pid;
        {top_level}
        events {{ {in_events} }}
        http {{
            access_log off;
            {" ".join(f"{name}_temp_path {name};" for name in TEMPORARY)}
            server {{
                listen 127.0.0.1:{port};
                {location.replace("http://127.0.0.1:20480/", upstream)}
            }}
        }}"""


@pytest.fixture(scope="module")
def public_url(tmp_path_factory):
    program = shutil.which("nginx")
    assert program, "Install nginx first."
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    url = f"http://127.0.0.1:{port}/2048/"
    with tilefold_process("--public-url", url, "--proxy", "127.0.0.1") as server:
        (folder / "nginx.conf").write_text(configuration(port, server.url))
        with psutil.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                while not nginx.net_connections():
                    assert nginx.poll() is None
                    time.sleep(0.05)
                yield url
            finally:
                nginx.terminate()


def scan(tab):
    """The QR code on the screen, read from its pixels."""
    # Only `make test-proxy` installs this, and `make test` imports every module for doctests.
    import zxingcpp

    picture = Image.open(io.BytesIO(tab.page.locator(".qr").first.screenshot()))
    return zxingcpp.read_barcode(picture).text


def test_it_can_be_installed_and_then_works_offline(visit, public_url):
    tab = visit(url=public_url.removesuffix("/"), service_workers="allow")
    tab.until(CONTROLLED)
    session = tab.page.context.new_cdp_session(tab.page)
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert session.send("Page.getAppManifest")["manifest"]["startUrl"] == public_url
    tab.page.context.set_offline(True)
    tab.page.reload()
    tab.click("Hint")
    tab.says("a player like you")


def test_a_shared_game_opens_and_the_strong_player_answers(visit, public_url):
    wait_until_warm(public_url)
    tab = visit("?board=4096,0,0,0/0,0,0,0/0,0,0,0/0,2,0,0", url=public_url)
    tab.click("Hint")
    tab.says("strong player’s order")
    tab.wander()
    board = tab.board
    tab.menu("Share")
    tab.button("Save as a file").wait_for()
    expect(tab.screen.get_by_role("textbox")).to_have_count(4)
    position, game, challenge, _ = (
        box.input_value() for box in tab.screen.get_by_role("textbox").all()
    )
    assert challenge.startswith(public_url)
    for link in (position, game):
        assert link.startswith(public_url)
        assert visit(url=link).board == board


def test_a_race_starts_from_its_qr_code(visit, public_url):
    host = visit("#/compete/race?rival=online", url=public_url)
    host.click("Start the race")
    assert scan(host) == host.page.input_value("#invite")
    friend = visit(url=scan(host))
    wait_for_start(friend)
    assert friend.page.url.startswith(public_url)
    start = host.page.evaluate(READ_BOARD, "rival-board")
    friend.wander()
    # The friend's own board may still await its last tile, so it cannot be compared.
    host.until(f"(was) => ({READ_BOARD})('rival-board') !== was", start)


@pytest.mark.parametrize("typed", ["join", "join/"])
def test_a_room_is_joined_by_qr_code_and_by_its_spoken_address(visit, public_url, typed):
    host = visit("?versus=room", url=public_url)
    assert scan(host).startswith(public_url)
    join(visit(url=scan(host)), "Bo").says("You are in")
    host.says(f"{public_url.removeprefix('http://')}join")
    guest = visit(typed, url=public_url)
    guest.page.fill("#code", host.page.text_content("#room-code"))
    guest.press("Enter")
    join(guest, "李雷").says("You are in")
    host.click("Start")
    wait_for_start(guest)
    guest.wander()
    host.click("End the round")
    host.answer("End the round")
    assert "李雷" in host.download("Download results (CSV)").decode("utf-8-sig")


def test_an_identity_moves_by_its_qr_code(visit, public_url):
    laptop = visit("#/you", url=public_url)
    laptop.screen.get_by_label("Your name").fill("Ann")
    laptop.click("Save")
    laptop.says("Your name is now")
    laptop.click("Show a link and QR code")
    assert scan(laptop).startswith(public_url)
    phone = visit(url=scan(laptop))
    phone.click("Sign in")
    expect(phone.screen.get_by_label("Your name")).to_have_value("Ann")
