"""A teacher's term: two classes on the same two tablets, from the released version on."""

import csv
import json
import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.tab import KEYS, PHONE, PRESS_ARROWS
from tests.browser.test_history import my_games
from tests.browser.test_rooms import join, names
from tests.games import SAMPLES
from tests.online.test_migrations import restore_sample
from tests.players import CIRCLE, online
from tests.servers import scratch_database

DAY = 86400
RELEASED = json.loads((SAMPLES / "database-v3-rooms.json").read_text(encoding="utf-8"))
CLASS_A = f"#/room/{RELEASED['room']}"


def signed_in_as(name):
    player = {"version": 1, "token": f"{name}-" * 8, "nickname": ""}
    stored = f"localStorage['tilefold:player'] = {json.dumps(json.dumps(player))}"
    return f"if (!sessionStorage.began) {stored}; sessionStorage.began = true"


def type_code(tab, code):
    tab.go("join").page.fill("#code", code)
    tab.press("Enter")
    return tab


def play_until_stuck(tab, sign="Try again"):
    tab.page.locator("#board").wait_for()
    while not tab.screen.get_by_text(sign).first.is_visible():
        tab.page.evaluate(PRESS_ARROWS, [KEYS[move] for move in CIRCLE * 6])


def spreadsheet(teacher):
    rows = csv.reader(teacher.download("Download results (CSV)").decode("utf-8-sig").splitlines())
    return list(rows)[1:]


def end_round(teacher):
    teacher.click("End the round")
    teacher.answer("End the round")
    teacher.says("The host ended the round")


@pytest.mark.slow
def test_two_classes_share_tablets_for_a_term(visit, monkeypatch):
    monkeypatch.setattr("tilefold.online.rounds.COUNTDOWN", 0)
    monkeypatch.setattr("tilefold.server.sockets.BURST", 10_000)
    database = restore_sample(scratch_database(), "3-rooms")
    with ExitStack() as running:
        site = running.enter_context(online(database))
        url = site.url

        def days_pass(days):
            for tab in (teacher, first, second):
                tab.go("#/settings")
            site.clock.ahead += days * DAY

        # A week after the upgrade the code waits for the teacher, and the results are the same.
        site.clock.ahead += 8 * DAY
        teacher, first, second = (
            visit(url=url, script=signed_in_as(name)) for name in ("teacher", "tablet1", "tablet2")
        )
        type_code(first, RELEASED["code"]).says("only while the host is there")
        teacher.open("Compete", "Room of")
        expect(names(teacher, "tally")).to_have_text(["Ann", "李雷", "李雷 (2)"])
        teacher.click("Manage the room")
        teacher.page.fill("#title", "Class A")
        teacher.click("Save")
        expect(teacher.screen.locator("h1")).to_have_text("Class A")
        class_a = spreadsheet(teacher.go(CLASS_A))
        assert [",".join(row).replace("did not play", "") for row in class_a] == RELEASED["results"]

        # The other class's first lesson. Dee's best try is not her last, and she leaves early.
        teacher.go("#/room").page.fill("#title", "Class B")
        teacher.click("Open a room")
        code = teacher.page.text_content("#room-code")
        class_b = teacher.address
        join(type_code(first, code), "Dee").says("You are in, as Dee")
        join(type_code(second, code), "12张三").says("You are in")
        teacher.choose("3×3")
        teacher.click("Start")
        play_until_stuck(first)
        best = first.score
        first.click("Try again")
        first.says(f"Best try: {best}")
        first.wander(2)
        first.page.goto("about:blank")
        end_round(teacher)
        second.says("You did not play")
        assert [row[:3] for row in spreadsheet(teacher)] == [
            ["1", "Dee", "1"],
            ["did not play", "12张三", "0"],
        ]
        assert spreadsheet(teacher.go(CLASS_A)) == class_a

        # Class A has swapped tablets, and one pupil has to ask for her seat.
        days_pass(7)
        # Safari clears a week-old page's storage, and keeps its cookies.
        teacher.page.evaluate("() => localStorage.clear()")
        teacher.page.reload()
        teacher.open("Compete", "Class A").says("Round 2")
        type_code(first, RELEASED["code"]).says("Continue as Ann")
        expect(first.screen).not_to_contain_text("李雷")
        first.page.goto("about:blank")
        type_code(second, RELEASED["code"]).click("I am someone else")
        join(second, "ann").says("Waiting for the host")
        teacher.click("Confirm ann")
        second.says("You are in, as Ann")
        # The tablet has had 李雷's seat too, and My games lists only Ann's two rounds.
        expect(my_games(second)).to_have_count(2)
        second.go(CLASS_A)

        # Homework is set, the server restarts, and Ann plays on her phone as well.
        teacher.tap(teacher.screen.get_by_text("Homework or a weekly contest"))
        teacher.screen.get_by_label("Tries").select_option("2")
        expect(teacher.button("Start")).to_be_hidden()
        teacher.click("Open the round")
        play_until_stuck(second)
        scores = [second.score]
        second.click("Try again")
        second.says("try 2 of 2")
        while not second.score:
            second.wander(4)
        ahead = site.clock.ahead
        running.close()
        second.says("Reconnecting")
        heard = []
        second.page.on("websocket", lambda it: it.on("framereceived", lambda m: heard.append(m)))
        site = running.enter_context(online(database, port=urlsplit(url).port))
        site.clock.ahead = ahead
        expect(second.screen).not_to_contain_text("Reconnecting")
        assert second.score > 0
        assert json.loads(heard[0])["turns_left_out"] > 0
        days_pass(2)
        phone = visit(CLASS_A, url=url, **PHONE)
        phone.says("Class A")
        expect(phone.screen).not_to_contain_text("Ann")
        join(phone, "Ann").says("Waiting for the host")
        teacher.go(CLASS_A).click("Confirm Ann")
        phone.says("Ann · try 2 of 2")
        play_until_stuck(phone, "used all your tries")
        expect(teacher.page.locator("#standings li").nth(1)).to_contain_text("not yet")
        expect(teacher.page.locator(".board")).to_have_count(0)
        # Only the two rounds that have ended can be reviewed or shared.
        expect(my_games(phone)).to_have_count(2)
        phone.page.reload()
        phone.run("services/rooms.js", "(it) => it.collectAllGames()")
        expect(my_games(phone)).to_have_count(2)
        phone.go()

        # It has closed by itself. Her points are together, and the teacher reviews her game.
        days_pass(6)
        teacher.go(CLASS_A).click("Results and games")
        expect(names(teacher, "history")).to_have_text(["Ann", "李雷", "李雷 (2)"])
        ann = spreadsheet(teacher)[0]
        assert (ann[:4], int(ann[-3]) >= scores[0]) == (["1", "Ann", "5", "2"], True)
        teacher.tap(teacher.page.locator("#history summary").first)
        rounds = teacher.page.locator(".rounds li")
        expect(rounds).to_have_text([re.compile(f"Score {ann[at]} ") for at in (-3, -7, -11)])
        teacher.click("Review")
        teacher.says("Mistakes")
        expect(my_games(phone)).to_have_count(3)
        expect(my_games(first).filter(has_text=f"{best} points")).not_to_have_count(0)

        # A new term has the same members and no points, and the other class's room is deleted.
        teacher.go(f"{CLASS_A}/manage").click("Start a new term")
        teacher.answer("Start a new term")
        expect(teacher.button("Start a new term")).to_have_count(0)
        teacher.go(f"{CLASS_A}/history").says("After 0 rounds")
        expect(names(teacher, "history")).to_have_text(["Ann", "李雷", "李雷 (2)"])
        teacher.screen.get_by_label("Term").select_option("1")
        teacher.says("After 3 rounds")
        assert spreadsheet(teacher)[0] == ann
        teacher.go(f"{class_b}/manage").click("Delete the room")
        teacher.answer("Delete the room")
        expect(teacher.page.locator("#my-rooms a")).to_have_text(
            [re.compile("Class A.*Kept until")]
        )
        first.go(class_b).says("There is no such room")
