"""Rooms in the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE, READ_BOARD
from tests.browser.test_history import my_games
from tests.browser.tour import TOO_WIDE
from tests.online.test_rooms import gather, start
from tests.players import Member

NOTE_WAKE_LOCK = """navigator.wakeLock.request = async (kind) => {
  window.keptAwake = kind;
  return { release() {} };
}"""
AS_OVER_PLAIN_HTTP = "delete Navigator.prototype.wakeLock"
CUT_ROWS = """(list) => [...list.children]
  .filter((row) => getComputedStyle(row).visibility !== "hidden")
  .filter((row) => row.getBoundingClientRect().bottom - 1 > list.getBoundingClientRect().bottom)
  .length"""
CUT_NAMES = """() => [...document.querySelectorAll("bdi")]
  .filter((name) => name.offsetWidth && name.scrollWidth > name.clientWidth + 1 && name.clientWidth)
  .map((name) => name.textContent)"""


def names(tab, among="standings"):
    return tab.page.locator(f"#{among} bdi")


def join(tab, name):
    tab.page.fill("input#name", name)
    tab.click("Join")
    return tab


def wait_for_start(tab):
    expect(tab.page.locator("#board")).to_be_visible()
    expect(tab.page.locator(".countdown")).to_be_empty()


def test_a_class_joins_plays_and_sees_its_results(visit):
    host = visit("?versus=room", script=NOTE_WAKE_LOCK)
    link = host.page.input_value("input#invite")
    host.click("Start")
    expect(host.notice).to_contain_text("needs a player")
    li = visit("join", **PHONE)
    li.page.fill("#code", "000 000")
    li.press("Enter")
    li.says("No open room")
    li.page.fill("#code", host.page.text_content("#room-code"))
    li.press("Enter")
    join(li, "李雷").says("You are in, as 李雷")
    idler = Member(host.url).join(link.split("/")[-1], "<b>Bo</b>")
    expect(names(host, "members")).to_have_text(["李雷", "<b>Bo</b>"])
    host.choose("3×3")
    li.says("3×3 · first to 128")
    host.screen.get_by_label("Winning tile").select_option("endless")
    li.says("highest score")

    host.click("Start", "Projector view")
    wait_for_start(li)
    assert li.board == idler.until("room", round=1)["start"]
    li.page.reload()
    wait_for_start(li)
    while not li.button("Try again").is_visible():
        li.wander(4)
    best = li.score
    li.click("Try again")
    li.says(f"Best try: {best}")
    assert (li.board, li.score, li.axe()) == (idler.state["start"], 0, [])
    for tab in (li, host):
        expect(tab.page.locator("#standings li").first).to_have_text(re.compile(f"李雷.* {best}$"))
    expect(host.page.locator(".leader .board")).to_have_count(2)
    assert host.page.evaluate("() => window.keptAwake") == "screen"
    late = join(visit(url=link), "Late")
    late.says("You play the next one")

    host.click("End the round")
    host.answer("End the round")
    li.says("Place 1 of 1")
    expect(li.page.locator("#standings li").nth(1)).to_have_text(
        "<b>Bo</b> did not play", use_inner_text=True
    )
    expect(host.page.locator(".podium li")).to_have_text([f"李雷 {best} 1"])
    host.click("Back")
    rows = host.download("Download results (CSV)").decode("utf-8-sig").splitlines()
    assert rows[1].startswith(f"1,李雷,1,1,1,{best},")
    li.click("Review my game")
    li.says("Inaccuracies")
    kept = "async ({ findGame }, id) => (await findGame(id)).game"
    game = li.run("services/storage/archive.js", kept, li.address.split("/")[2])
    assert (game["position"]["score"], all(turn[1:].isdigit() for turn in game["turns"])) == (
        best,
        True,
    )
    host.click("Start")
    expect(late.page.locator("#board")).to_be_visible()
    expect(li.notice).to_contain_text("new round")
    li.tap(li.page.locator("#notice-action button"))
    li.wait_for_board(late.board)
    expect(my_games(li)).to_have_text([re.compile("Room")])
    li.open("Compete", "Room of").says("Round 2")


@pytest.mark.animated
def test_the_host_removes_locks_and_plays_too(visit):
    host = visit("?versus=room", **PHONE)
    link = host.page.input_value("input#invite")
    assert host.screen.evaluate(TOO_WIDE) == []
    rude = join(visit(url=link), "Rude")
    host.click("Remove Rude")
    host.answer("Remove")
    rude.says("removed you")
    host.choose("Lock the room")
    stranger = visit(url=link)
    stranger.says("locked this room")
    expect(stranger.button("Join")).to_have_count(0)
    host.tap(host.screen.get_by_text("Removed"))
    host.click("Let Rude back in")
    rude.click("Change name")
    rude.page.fill("input#name", "Kind")
    rude.click("Save")
    plays = host.screen.get_by_label("I play too")
    host.tap(plays)
    expect(plays).not_to_be_checked()
    join(host, "Mum")
    expect(plays).to_be_checked()
    expect(names(host, "members")).to_have_text(["Mum", "Kind"])
    host.screen.get_by_label("Winning tile").select_option("8")
    host.click("Start")
    wait_for_start(host)
    host.click("Manage the room", "Rename Kind")
    host.page.fill("input#name", "Kinder")
    host.press("Enter")
    assert host.button("Remove Kinder").bounding_box()["height"] >= 44
    host.click("Go to your board")
    wait_for_start(host)
    while not host.page.locator(".podium").count():
        host.wander(4)
    rude.says("You did not play")
    expect(names(rude)).to_have_text(["Mum", "Kinder"])
    host.click("Review my game")
    rude.says("The host is away")
    rude.click("I’m ready")
    rude.says("1 of 1 ready")


def test_the_projector_shows_a_whole_class_and_a_clock_that_was_set_changes_nothing(
    visit, site, monkeypatch
):
    monkeypatch.setattr("tilefold.online.rounds.COUNTDOWN", 0)
    host, guests = gather([site.url], [f"Alexandra Featherton {n}" for n in range(10, 40)])
    link = f"#/room/{host.match}"
    projector = visit(
        f"{link}/projector?key={host.state['host']['projector']}",
        url=site.url,
        size=(1024, 768),
        script=AS_OVER_PLAIN_HTTP,
    )
    pupil = join(visit(link, url=site.url), "Ann")
    pupil.says("You are in")
    start(host, guests)
    expect(names(projector)).to_have_count(31)
    expect(projector.page.locator(".page-sign")).to_have_text(re.compile(r"\d+–\d+ of 31"))
    assert projector.page.evaluate(CUT_NAMES) == []
    assert projector.page.locator("#standings").evaluate(CUT_ROWS) == 0
    projector.until("() => document.querySelector('video').readyState > 1")
    assert projector.page.locator("video").evaluate("(video) => video.paused") is False

    pupil.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 7200_000; }")
    wait_for_start(pupil)
    before = pupil.board
    pupil.wander(4)
    pupil.until(f"(before) => ({READ_BOARD})('board') !== before", before)
    expect(pupil.page.locator(".clock")).to_have_text(re.compile(r"2:\d\d|3:00"))
    host.send("new_projector_link")
    projector.says("This projector link does not work")
    expect(projector.screen).not_to_contain_text("Alexandra")
