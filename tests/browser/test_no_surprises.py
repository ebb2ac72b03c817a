"""Online play says what is going on, and does nothing unseen."""

import signal
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.players import Player
from tests.servers import tilefold_process


def attempt(visit, url, mode):
    """A daily or ranked game in a tab, and a program with the same identity."""
    tab, player = visit(url=url), Player(url)
    player.token = tab.run("services/player.js", "({ ownToken }) => ownToken()")
    player.match = player.ask("POST", "attempts", mode=mode).json()["id"]
    tab.go(f"#/match/{player.match}")
    expect(tab.button("End game")).to_be_visible()
    return tab, player


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot pause a process")
@pytest.mark.slow
def test_keys_at_a_hung_server_are_dropped_and_an_ending_waits_for_one_that_is_away(visit):
    with tilefold_process() as server:
        tab, player = attempt(visit, server.url, "4x4")
        start = tab.board
        server.send_signal(signal.SIGSTOP)
        tab.wander(40)
        pressed = time.monotonic()
        tab.says("not answering")
        tab.wander(8)
        # By then the last of them has expired, on the slowest of connections.
        time.sleep(max(0, pressed + 3.6 - time.monotonic()))
        server.send_signal(signal.SIGCONT)
        expect(tab.screen).not_to_contain_text("not answering")
        tab.wait_for_board(start)
        assert player.connect(player.match)["seats"][0]["number"] == 0

        server.kill()
        server.wait()
        tab.says("Reconnecting")
        tab.click("End game")
        tab.answer("End it")
        tab.says("will end as soon as")
        tab.open("Play")
        expect(tab.notice).to_contain_text("may not have ended")


def test_an_ending_asked_for_in_a_break_outlasts_a_reload(visit, server):
    note_sockets = """window.WebSocket = class extends WebSocket {
      constructor(url) { super(window.cut ? url + "/nowhere" : url); window.socket = this; }
    };"""
    tab, _ = attempt(lambda url: visit(url=url, script=note_sockets), server, "4x4")
    tab.page.evaluate("() => { window.cut = true; socket.close(); }")
    tab.click("End game")
    tab.answer("End it")
    tab.says("will end as soon as")
    tab.page.reload()
    tab.says("Game over")


def test_a_friend_who_is_not_there_is_said_to_be_missing(visit, server):
    host = Player(server)
    tab = visit(f"?match={host.open_race()}")
    tab.says("Your friend is not here")
    host.connect(tab.address.split("/")[-1])
    expect(tab.page.locator("#rival-board")).to_be_visible()
    host.socket.close()
    tab.says("left or lost the connection")
    host.connect(host.match)
    expect(tab.screen).not_to_contain_text("left or lost")
    host.wish("resign")
    tab.click("Rematch")
    tab.says("Waiting for your opponent")
    host.socket.close()
    tab.says("Your opponent has left.")
    expect(tab.button("New invitation")).to_be_visible()
    expect(tab.button("Waiting for your opponent")).to_have_count(0)


def test_an_expired_invitation_says_so(visit, site):
    tab = visit("?versus=online", url=site.url)
    tab.says("Send this link")
    site.clock.ahead += 3601
    tab.page.reload()
    expect(tab.screen.locator("h2")).to_have_text("Invitation expired")
    expect(tab.button("New invitation")).to_be_visible()


def test_the_usual_race_can_be_won_at_a_human_pace_and_goals_fit_the_clock(visit):
    tab = visit("#/compete/race?rival=computer")
    goal = tab.screen.get_by_label("Winning tile")
    for size, usual in (("3×3", "128"), ("5×5", "512"), ("4×4", "512")):
        tab.choose(size)
        expect(goal).to_have_value(usual)
    expect(goal.locator("option").last).to_have_text("1024")
    tab.choose("5:00")
    goal.select_option("2048")
    tab.choose("1:00")
    expect(goal).to_have_value("512")
    expect(goal.locator("option").last).to_have_text("512")


COVERED_BY_NOTICE = """() => {
  const notice = document.getElementById("notice");
  const box = notice.getBoundingClientRect();
  return [...document.querySelectorAll("a, button, label, #board")]
    .filter((it) => it.offsetWidth && !notice.contains(it)).filter((it) => {
      const { left, top, right, bottom } = it.getBoundingClientRect();
      return left < box.right && box.left < right && top < box.bottom && box.top < bottom;
    }).map((it) => it.id || it.textContent);
}"""


@pytest.mark.parametrize("size", [(360, 640), (844, 390), (1100, 700)])
def test_a_notice_covers_nothing_and_goes_when_it_is_no_longer_true(visit, size):
    tab = visit(size=size)
    for query in ("?size=hex3", "?board=2,4/8,16", "?power_ups=on&size=3x3"):
        tab.go("?size=4x4").wander()
        expect(tab.go(query).notice).to_contain_text("is kept")
        assert tab.page.evaluate(COVERED_BY_NOTICE) == []
    tab.tap(tab.page.locator("#rules"))
    tab.tap(tab.page.locator("[data-way=classic]"))
    assert tab.notice.text_content() == ""


def test_a_short_phones_board_keeps_its_width_under_a_notice_and_every_added_row(visit):
    rows = {"look": "dynasties", "clock": True, "directionButtons": True}
    tab = visit(settings=rows, **PHONE | {"size": (320, 568)})
    panel = tab.page.locator("#play .panel")

    def check(shown="#pad .left"):
        expect(tab.page.locator(shown)).to_be_in_viewport(ratio=1)
        width = tab.page.viewport_size["width"]
        assert tab.page.locator("#board").bounding_box()["width"] >= 0.8 * width

    tab.wander()
    expect(tab.go("?power_ups=on&seed=1").button("Swap")).to_be_visible()
    expect(tab.page.locator("#notice")).to_be_in_viewport(ratio=1)
    check()
    tab.page.click("#notice-close")
    check()
    # What does not fit is scrolled to, and that makes no move.
    board = tab.board
    tab.touch(tab.stroke("#pad", 0, -80))
    expect(panel).not_to_have_js_property("scrollTop", 0)
    assert tab.board == board
    tab.page.set_viewport_size({"width": 320, "height": 740})
    tab.touch(tab.stroke("#pad", 0, -80))
    assert tab.board != board

    # A small iPhone, less Safari's bars.
    tab.page.set_viewport_size({"width": 375, "height": 553})
    tab.go("?board=1024,1024,0,0/0,0,0,0/0,0,0,0/2,0,0,0")
    check()
    tab.page.click("#notice-close")
    tab.click("Hint")
    check("#advice h2")
    tab.press("left")
    check("#keep-playing")


def test_quick_undos_leave_a_finished_game_finished(visit):
    tab = visit("?board=2,2/8,16&four_chance=1&goal=endless&seed=1")
    tab.press("left", "left")
    while not tab.page.locator("#outcome").is_visible():
        tab.wander(4)
    finished = tab.board
    tab.click("Try again")
    fresh = tab.board
    tab.wander(2)
    tab.press(*["Control+z"] * 6)
    assert tab.board == fresh
    tab.page.reload()
    tab.press(*["Control+z"] * 3)
    assert tab.board == finished
