"""Every screen on a small phone. Each state is set up once, and checked in five languages.

A part of the walk gives each state's address, if it has another, and the steps to it (see show.js).
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_coach_me import COACHED
from tests.browser.tour import FIND_MISFITS, SHOW, Tour, show
from tests.games import SAMPLES, play
from tests.players import Member, Player
from tilefold import Game
from tilefold.server.catalogues import read_translations
from tilefold.server.site import WEB

LOST = [turn.move for turn in play(Game(seed=5), 1000).record.turns]


def choosing(tab):
    yield "#/", "newGame"
    yield "#/", "menu menu.autoplay"
    yield "#/rules", "way.layouts"
    yield "#/rules/own?size=3x3&blocks=4", "blocks.tap"
    yield "#/analysis?edit=1", "editor.help"
    yield "#/settings", "set.new"
    yield "#/settings", "set.new set.help"
    yield "#/match/gone", "server.unknown"
    tab.go("?size=wrong#/")
    yield "#/", "newGame"
    tab.go("?seed=1#/").press("left", "down", "Control+z")
    yield "#/", "newGame"
    tab.go("?board=1024,1024,0,0/0,0,0,0/0,0,0,0/2,0,0,0#/").press("left")
    yield "#/", "keepPlaying"
    tab.go("?power_ups=on&blocks=5&seed=1#/")
    yield "#/", "swap swap.choose"
    tab.go("?size=hex3&goal=endless#/")
    yield "#/", "menu menu.autoplay level.quick"


def learning(tab):
    yield "#/learn", "learn.lessons"
    tab.go("?seed=5#/").play_at_once(LOST)
    yield "#/learn", "mistakes.pitch"
    yield "#/learn/mistakes", "mistakes.find"
    yield "#/learn/lessons/avoid?step=2", "ArrowLeft wrong.see"
    yield "#/learn/lessons/merge?step=1", "ArrowLeft lesson.continue"
    yield "#/learn/themes/lock", "puzzle.proved"
    yield "#/learn/puzzles/hold-1", "hint learn.try"
    yield "#/learn/daily", "copyLink"
    yield "#/learn/run", "run.pitch"
    yield "#/learn/practice?board=2,4,0,0/0,0,0,0/0,0,0,0/8,0,0,0", "practice.counts"
    tab.go(f"{COACHED}#/")
    yield "#/", "ArrowLeft stop.room"
    yield "#/", "ArrowLeft stop.show stop.anyway"
    show(tab, "#/", "ArrowLeft stop.show stop.anyway coach.strict")
    yield "#/", "coach.strict"


def past_games(tab):
    tab.go("?seed=5#/").play_at_once(LOST[:20])
    yield "#/", "menu menu.autoplay handOver.ask"
    yield "#/", "hint hint.scale"
    yield "#/analysis", "analysis.help"
    yield "#/games/statistics", "statistics.none"
    tab.go("#/").play_at_once(LOST[20:])
    yield "#/", "over"
    yield "#/", "review review.turningPoints"
    yield "#/", "review review.next review.show review.playOut"
    yield "#/", "review replay replay.playOn"
    yield "#/", "share share.game"
    yield "#/games", "games.result"
    yield "#/games/statistics", "statistics.everything statistics.tiles"
    yield "#/learn/mistakes", "mistakes.show learn.try"
    tab.go("?seed=6#/").play_at_once(turn.move for turn in play(Game(seed=6), 1000).record.turns)
    show(tab, "#/", "review review.turningPoints")
    yield "#/games/statistics", "progress.level"


def you(tab):
    stored = (SAMPLES / "identities-v1.json").read_text()
    other = Player(tab.url)
    (other.token,) = json.loads(stored)["tokens"]
    other.ask("POST", "transfers").raise_for_status()
    tab.page.evaluate("(text) => { localStorage['tilefold:identities'] = text }", stored)
    tab.wander()
    yield "#/you", "other.title"
    yield "#/you", "other.no other.forgetHelp"
    show(tab, "#/you", "other.no other.forget code.make")
    expect(tab.screen.locator(".questions li")).to_have_count(0)
    yield "#/you", "someoneElse someoneElse.help"
    show(tab, "#/you", "code.make code.warning")
    yield "#/you", "code.make code.replace code.warning"
    yield "#/you", "link.offer link.withdraw"
    show(tab, "#/you", "link.offer link.withdraw link.withdrawn")
    yield "#/you", "someoneElse someoneElse.withCode"
    yield "#/you", "you.signIn signIn.help"


def racing(tab):
    yield "#/compete", "compete.pitch"
    for rival in ("anyone", "computer", "local", "online"):
        yield f"#/compete/race?rival={rival}", f"versus.{rival}.help"
    yield "#/race?rival=local", "race.player"
    tab.go("#/race?rival=online").page.wait_for_selector("#invite")
    yield "", "invite.send"
    rival = Player(tab.url)
    rival.connect(tab.page.input_value("#invite").split("=")[1])
    yield "", "resign"
    yield "", "resign race.resignSure"
    rival.wish("resign")
    yield "", "rematch"


def leaderboards(tab):
    yield "#/compete/daily", "ranked.empty"
    for card, mode in [("ranked", "4x4"), ("daily", "daily")]:
        Player(tab.url).finish_attempt(mode, 48, "Rival")
        show(tab, f"#/compete/{card}", "play ranked.end")
        tab.wander(16)
        if card == "ranked":
            yield "", "ranked.end"
            yield "", "ranked.end ranked.sure"
        show(tab, "", "ranked.end ranked.finish ranked.post")
        yield "", "ranked.post"
        tab.screen.get_by_role("textbox").fill("Rival 2")
        tab.press("Enter")
        tab.screen.get_by_text("Rival 2").wait_for()
        yield f"#/compete/{card}", "ranked.manage"
    tab.page.route("**/api/**", lambda route: route.abort())
    yield "#/compete/ranked", "retry"
    tab.page.unroute("**/api/**")


def rooms(tab):
    yield "#/room", "room.hostHelp"
    tab.go("#/room/new").page.wait_for_selector("#invite")
    room = tab.address
    guest = Member(tab.url).join(room.split("/")[-1], "Rival")
    yield room, "room.homework room.openRound"
    yield f"{room}/projector", "room.players"
    yield f"{room}/manage", "room.projectorHelp"
    show(tab, room, "room.start room.stop")
    guest.until("room", round=1)
    guest.move(16)
    yield room, "room.stop room.stopSure"
    show(tab, room, "room.stop room.stop room.download")
    tab.page.wait_for_selector(".podium li")
    yield room, "room.download"
    yield f"{room}/history", "room.historyHelp"
    guest.open_room()
    yield f"#/room/{guest.match}", "room.nameHelp"
    tab.page.fill("#name", "Rival")
    tab.press("Enter")
    tab.page.wait_for_selector("#name", state="hidden")
    guest.until_member(1)
    guest.wish("start")
    yield "", "room.round"


WALK = [past_games, choosing, learning, racing, leaderboards, rooms, you]


@pytest.mark.parametrize("part", WALK)
def test_every_screen_fits_reads_and_is_accessible(visit, site, monkeypatch, part):
    monkeypatch.setattr("tilefold.online.rounds.COUNTDOWN", 0)
    tour = Tour(visit(url=site.url, locale="zh-CN"))
    faults = [fault for state in part(tour.tab) for fault in tour.faults(*state)]
    assert not faults, "\n".join(faults)


def test_a_notice_leaves_room_for_the_win_cards_buttons_in_every_language(visit):
    tab = visit("?board=1024,1024,0,0/0,0,0,0/0,0,0,0/2,0,0,0", **PHONE | {"size": (320, 568)})
    tab.play_at_once(["left"])
    three_lines = "({ setNotice }) => setNotice('test', { text: '1\\n2\\n3' })"
    for tag in read_translations(WEB):
        tab.page.evaluate(SHOW, [tag, "#/", ["keepPlaying"]])
        tab.run("widgets/notices.js", three_lines)
        # The panel scrolls, so a button can be cut off without lying under the notice.
        expect(tab.page.locator("#outcome .buttons"), tag).to_be_in_viewport(ratio=1)
        assert tab.page.evaluate(FIND_MISFITS) == [], tag


def test_homework_leaves_room_for_the_board_in_every_language(visit, site):
    host = Member(site.url)
    host.open_room()
    tab = visit(f"#/room/{host.match}", url=site.url, **PHONE | {"size": (320, 568)})
    tab.page.fill("#name", "Maximiliane Oberschläger")
    tab.press("Enter")
    host.until_member(1)
    host.send("start", round=0, until=site.clock() + 86400, tries=3)
    tab.page.wait_for_selector("#board")
    while not tab.score:
        tab.wander(4)
    for tag in read_translations(WEB):
        tab.page.evaluate(SHOW, [tag, "", ["room.nextTry"]])
        assert tab.page.locator("#board").bounding_box()["width"] > 220, tag
        assert tab.page.evaluate(FIND_MISFITS) == [], tag
