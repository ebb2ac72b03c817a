"""Races in the page."""

import contextlib
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.tab import HOME_NAME, READ_BOARD
from tests.browser.test_history import my_games
from tests.players import Player, online
from tests.servers import scratch_database, tilefold_process
from tilefold import Board
from tilefold.server.hosts import Address

# Holds back what the server says until `release()`.
HOLD = """const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
window.held = null;
window.release = () => { const all = held; held = null; for (const deliver of all) deliver(); };
Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) {
  set.call(this, hear && ((event) => held ? held.push(() => hear(event)) : hear(event)));
} });"""


def rival_board(tab):
    return tab.page.evaluate(READ_BOARD, "rival-board")


def wait_for_start(*tabs):
    for tab in tabs:
        expect(tab.button("Resign").or_(tab.button("Player 1: Resign"))).to_be_visible()
        expect(tab.page.locator(".countdown")).to_be_empty()


def meet(visit, **options):
    host = visit("?versus=online", **options)
    link = host.page.input_value("input#invite")
    friend = visit(**options | {"url": link})
    wait_for_start(friend, host)
    return host, friend, link


@pytest.mark.animated
def test_two_people_race_on_one_keyboard_until_the_clock(visit):
    tab = visit()
    solo = tab.board
    tab.page.clock.install()
    tab.go("?versus=local")
    expect(tab.page.locator(".countdown")).not_to_be_empty()
    start = tab.board
    tab.page.clock.fast_forward(3000)
    tab.press(*"hjkl")
    assert tab.board == start
    tab.press(*"asdw" * 4)
    assert tab.board != start == rival_board(tab)
    tab.press("left", "right", "Escape", "Control+z")
    assert rival_board(tab) != start
    assert tab.button("Undo").count() == tab.button("Hint").count() == 0
    tab.page.clock.fast_forward(180_000)
    expect(tab.screen).to_contain_text("Player 1 (WASD) winsTime is up.")
    expect(tab.page.get_by_role("timer")).to_have_text("0:00")
    assert tab.axe() == []
    tab.click("Rematch", "Player 1: Resign")
    tab.answer("Player 1: Resign")
    expect(tab.page.locator(".tally")).to_have_text(["1 win", "1 win"])
    assert tab.open("Play").board == solo
    expect(my_games(tab)).to_have_count(2)


def test_a_stuck_board_says_so_and_the_margin_is_not_a_way_out(visit):
    tab = visit(size=(1400, 800))
    tab.go("#/compete/race").choose("Two on this device")
    expect(tab.screen.get_by_label("Rows")).to_be_hidden()
    tab.choose("Other")
    for label, value in (("Rows", "2"), ("Columns", "2"), ("Winning tile", "endless")):
        tab.screen.get_by_label(label).select_option(value)
    tab.click("Start the race")
    wait_for_start(tab)
    tab.page.mouse.click(20, 400)
    tab.press(*"asdw" * 30)
    expect(tab.page.locator(".stuck")).to_have_text(["No move is left.", ""])
    tab.page.go_back()
    expect(tab.notice).to_contain_text("kept in My games")


def test_a_race_on_this_device_is_paused_by_leaving_and_resumed(visit):
    tab = visit("api/health")
    tab.page.clock.install()
    tab.go("?versus=local").says("3:00")
    tab.page.clock.fast_forward(63_000)
    tab.press(*"asdw", "left", "down", "right", "up")
    boards = (tab.board, rival_board(tab))
    for come_back in (tab.page.reload, lambda: tab.open("Compete", "Back to your race")):
        come_back()
        assert (tab.board, rival_board(tab)) == boards
        expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"2:00|1:[45]\d"))
    expect(my_games(tab)).to_have_count(2)


def test_each_swipes_their_own_half_at_the_same_time(visit):
    tab = visit("?versus=local", size=(360, 700), has_touch=True, is_mobile=True)
    wait_for_start(tab)
    start = Board.parse(tab.board)
    move = start.legal_moves[0]
    way = {"left": (-80, 0), "right": (80, 0), "up": (0, -80), "down": (0, 80)}[move]
    tab.touch(tab.stroke("#board", *way), tab.stroke("#rival-board", *way))
    for text in (tab.board, rival_board(tab)):
        pairs = zip(Board.parse(text).cells, start.slide(move).board.cells, strict=True)
        assert sum(now != slid for now, slid in pairs) == 1


def test_friends_race_around_blocks(visit):
    host = visit("#/compete/race?rival=online")
    host.screen.get_by_label("Blocks").select_option(label="Cross")
    host.click("Start the race")
    link = host.page.input_value("input#invite")
    friend = visit(url=link)
    wait_for_start(friend, host)
    expect(friend.screen.locator("h1")).to_have_text("Race to 256 · 4×4 · Blocks")
    host.wander()
    host.until("() => Number(document.getElementById('score').textContent) > 0")
    friend.until(f"() => ({READ_BOARD})('rival-board') !== ({READ_BOARD})('board')")
    assert Board.parse(rival_board(friend)).shape.blocks == (0, 3, 12, 15)


def test_friends_race_by_link_with_a_watcher_a_reload_and_a_rematch(visit):
    host, friend, link = meet(visit)
    host.wander()
    friend.wander(4)
    watcher = visit(url=link)
    expect(watcher.screen).to_contain_text("You are watching")
    expect(friend.screen.locator("h1")).to_have_text("Race to 512 · 4×4")
    watcher.wander()
    state = Player(host.url).connect(link.split("=")[1])
    first, second = (seat["board"] for seat in state["seats"])
    friend.page.reload()
    for tab, own, other in (
        (host, first, second),
        (friend, second, first),
        (watcher, first, second),
    ):
        tab.wait_for_board(own)
        tab.wait_for_board(other, "rival-board")
    assert len({first, second, state["start"]}) == 3
    friend.click("Resign")
    friend.answer("Resign")
    host.says("You win")
    assert host.axe() == []
    host.click("Review")
    host.says("Inaccuracies")
    host.click("Back", "Rematch")
    friend.says("wants a rematch")
    friend.click("Rematch")
    expect(friend.page.locator(".countdown")).not_to_be_empty()
    expect(friend.page.locator(".tally")).to_have_text(["0 wins", "1 win"])
    host.open("Play")
    expect(host.notice).to_contain_text("goes on")
    host.page.go_back()
    expect(host.button("Resign")).to_be_visible()
    host.open("Compete", "Back to your race")
    host.wait_for_board(friend.board)
    expect(my_games(host)).to_have_count(1)


@pytest.mark.animated
def test_a_move_slides_at_once_and_keys_pressed_meanwhile_are_kept(visit):
    host, friend, _ = meet(visit, script=HOLD)
    second_tab = host.another(host.address)
    wait_for_start(second_tab)
    start = Board.parse(host.board)
    move = start.legal_moves[0]
    host.page.evaluate("() => { held = [] }")
    host.press(move)
    assert host.board == str(start.slide(move).board)
    host.wander(12)
    host.until("() => held.length === 13")
    host.page.evaluate("() => release()")
    friend.wait_for_board(host.board, "rival-board")
    second_tab.wait_for_board(host.board)


@pytest.mark.slow
def test_both_carry_on_after_the_server_is_killed(visit):
    database = ("--database", scratch_database())
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(tilefold_process(*database))
        host, friend, link = meet(visit, url=server.url)
        server.kill()
        server.wait()
        host.says("Reconnecting")
        start = host.board
        host.wander(40)
        assert host.board == start
        stack.enter_context(tilefold_process(*database, "--port", str(urlsplit(server.url).port)))
        expect(host.screen).not_to_contain_text("Reconnecting")
        host.press(Board.parse(start).legal_moves[0])
        watcher = Player(server.url)
        if not watcher.connect(link.split("=")[1])["seats"][0]["number"]:
            watcher.until("moved")
        seat = watcher.connect(watcher.match)["seats"][0]
        assert seat["number"] == 1
        host.wait_for_board(seat["board"])
        friend.wait_for_board(seat["board"], "rival-board")


def test_the_invitation_says_how_to_let_a_friend_in(visit):
    tab = visit("?versus=online", size=(320, 568))
    expect(tab.screen).to_contain_text("--host 0.0.0.0")
    assert tab.screen.get_by_role("img").evaluate("(qr) => qr.decode().then(() => qr.width)") > 100
    assert tab.axe() == []
    tab.go("?match=0123456789abcdef").says("no such game")
    expect(tab.go("?versus=nobody").notice).to_contain_text("versus is not valid")
    expect(tab.page.locator("#board")).to_be_visible()


def test_plain_http_on_a_home_network_plays_shares_and_races(visit):
    with online(scratch_database(), Address("0.0.0.0")) as site:
        host, friend, link = meet(visit, url=site.url.replace("127.0.0.1", HOME_NAME))
        assert (HOME_NAME in link, host.page.evaluate("() => isSecureContext")) == (True, False)
        start = host.board
        host.wander()
        friend.until(f"(start) => ({READ_BOARD})('rival-board') !== start", start)
        host.open("Play").wander()
        host.menu("Share")
        host.click("Copy")
        host.says("Copied.")
