"""Rooms through the real server."""

from contextlib import ExitStack, closing
from functools import partial

import pytest

from tests.commands import run_command
from tests.online.test_races import without_countdown
from tests.players import Member, Player, online
from tests.servers import run_async, scratch_database
from tilefold import Rules
from tilefold.online import presence
from tilefold.online.events import Joined, encode
from tilefold.online.loading import MatchLoader
from tilefold.online.players import hash_of
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import bans
from tilefold.online.storage.database import Database
from tilefold.online.storage.journal import Addition, Journal
from tilefold.online.storage.matches import open_room
from tilefold.online.storage.notifications import JournalRow, Notifications
from tilefold.server.rooms import feed, routes


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr(feed, "_AWAY_AFTER", 0.01)


@pytest.fixture
def site():
    with online(scratch_database()) as site:
        yield site


def gather(urls, names, **terms):
    """The host and the guests, spread over those servers."""
    host = Member(urls[0])
    host.open_room(**{"size": "6x6"} | terms)
    return host, [
        Member(urls[n % len(urls)]).join(host.match, name) for n, name in enumerate(names)
    ]


def start(host, guests):
    following = host.state["round"] + 1
    host.wish("start")
    for member in (host, *guests):
        member.until("room", round=following)


def scores(member, wanted):
    """Waits for standings with those scores, by seat."""
    while True:
        told = member.until("standings")
        if {seat: score for _, seat, score, *_ in told["places"]} == wanted:
            return told


def score_of(member):
    return member.connect(member.match)["you"]["score"]


def test_a_round_is_played_ranked_and_downloaded(database_url):
    with online(database_url) as site:
        host, (ann, li, other_li) = everyone = gather([site.url], ["Ann", "李雷", "李雷"])
        host.until_member(3, name="李雷 (2)", here=True)
        start(*everyone)
        site.clock.ahead += 3
        assert ann.move(8) | {"seat": 2} == li.move(8)
        li.move(40)
        other_li.send("ping")
        while (heard := other_li.receive()["type"]) != "pong":
            assert heard != "moved"
        live = scores(host, {1: score_of(ann), 2: score_of(li), 3: 0})
        assert ([line[1] for line in live["places"]], live["boards"][0]) == (
            [2, 1, 3],
            str(li.board),
        )
        host.wish("stop")
        assert len(li.until("room", ended="stopped")["turns"]) > 30
        final = ann.until("standings", final=True)
        assert (len(final["places"]), final["tally"]) == (2, [[1, 2, 2, 1], [2, 1, 1, 0]])
        results = host.ask("GET", f"rooms/{host.match}/results?language=zh-CN")
    assert results.headers["content-type"] == "text/csv; charset=utf-8"
    assert [row.split(",")[1] for row in results.text.splitlines()[:3]] == ["名字", "李雷", "Ann"]
    assert results.text.splitlines()[3] == "未参赛,李雷 (2),0,0,未参赛,,,"


def test_what_one_member_does_sends_the_others_no_state(site):
    host, (ann, bo) = gather([site.url], ["Ann", "Bo"], size="2x2", goal="endless")
    start(host, [ann, bo])
    site.clock.ahead += 3
    ann.move(60)
    ann.wish("restart")
    assert ann.until("room")["you"]["tries"] == 2
    Member(site.url).join(host.match, "Late")
    while 3 not in bo.members:
        assert bo.receive()["type"] in ("members", "standings")


def test_the_host_locks_removes_and_sees_who_has_left(site):
    host, (ann, bo) = gather([site.url], ["Ann", "Bo"])
    assert ann.refusal("lock") == "out_of_step"
    host.send("terms", size="1x1")
    assert host.until("error")["code"] == "malformed"
    host.send("lock")
    ann.until("room", locked=True)
    stranger = Member(site.url)
    assert stranger.connect(host.match)["you"] is None
    assert stranger.refusal("join") == "locked"
    host.send("remove", seat=1)
    assert ann.until("room")["you"]["removed"]
    host.until_member(2, here=True)
    bo.socket.close()
    host.until_member(2, here=False)


def test_a_ban_puts_a_guest_out_and_keeps_a_host_out_only_until_it_is_lifted(site, monkeypatch):
    monkeypatch.setattr(feed, "CHECK_EVERY", 0.1)
    host, (ann, bo) = gather([site.url], ["Ann", "Bo"])
    database = ("--database", str(site.database.url))
    assert "Banned" in run_command("ban", "Bo", *database).stdout
    host.until_member(2, removed=True)
    run_async(site.database.write(partial(bans.add, player=hash_of(host.token), nickname="")))
    assert host.until("error")["code"] == "banned"
    run_async(site.database.write(partial(bans.lift, player=hash_of(host.token))))
    host.connect(host.match)
    start(host, [ann])
    assert bo.connect(host.match)["code"] == "banned"
    asks = [("rooms", {"size": "4x4"}), ("matches", {"size": "4x4"}), ("attempts", {"mode": "4x4"})]
    assert {bo.ask("POST", route, **body).json()["code"] for route, body in asks} == {"banned"}


def test_only_wrong_codes_are_counted(monkeypatch):
    monkeypatch.setattr(routes, "WRONG_CODES_AT_ONCE", 3)
    monkeypatch.setattr(routes, "WRONG_CODES_PER_SECOND", 1e-6)
    with online(scratch_database()) as site:
        host, _ = gather([site.url], [])
        invite = host.ask("GET", f"rooms/{host.match}/invite").json()
        assert invite["link"] == f"{site.url}#/room/{host.match}"
        right, wrong = invite["code"], "000000"
        answers = [
            host.ask("GET", f"room-codes/{it}") for it in [right] * 5 + [wrong] * 4 + [right]
        ]
    assert answers[0].json() == {"id": host.match}
    assert [answer.status_code for answer in answers] == [200] * 5 + [404] * 3 + [429] * 2


def test_an_idle_room_closes_gives_up_its_code_and_is_cleared_away(site):
    host = Member(site.url)
    room = host.ask("POST", "rooms", size="4x4").json()["id"]
    code = host.ask("GET", f"rooms/{room}/invite").json()["code"]
    for days, listed in ((179, [False]), (2, [True]), (88, [True]), (2, [])):
        site.clock.ahead += days * 86400
        with closing(Database(str(site.database.url))) as database:
            run_async(MatchRegistry(database, site.clock).sweep())
        assert host.ask("GET", f"room-codes/{code}").status_code == 404
        assert host.ask("GET", f"rooms/{room}/results").status_code == (200 if listed else 404)
        assert [it["closed"] for it in host.ask("GET", "rooms").json()["rooms"]] == listed
    assert host.ask("GET", f"rooms/{Player(site.url).open_race()}/results").status_code == 404


def test_a_process_that_has_fallen_behind_a_room_stores_its_row_at_the_first_try(postgres):
    async def append_late(database):
        room = await database.write(lambda db: open_room(db, "host", "", Rules(), 60, 0))
        journal = Journal(database, Notifications(database))

        def row(serial, player):
            return Addition(JournalRow(room, serial, encode([Joined(player)])), None, None)

        assert await journal.append(row(2, "ann"))
        assert not await journal.append(row(2, "bo"))
        assert await journal.append(row(2, "bo"), lambda missed: row(2 + len(missed), "bo"))
        return (await MatchLoader(database).load(room)).match

    with closing(Database(postgres.new_database())) as database:
        assert run_async(append_late(database)).seat_numbers == {"host": 0, "ann": 1, "bo": 2}


@pytest.mark.slow
def test_a_room_across_two_processes_outlives_kill_9_of_the_hosts(postgres, monkeypatch):
    monkeypatch.setattr(presence, "_REPEAT_EVERY", 0.3)
    url = postgres.new_database()
    with ExitStack() as stack:
        first = stack.enter_context(without_countdown(url))
        second = stack.enter_context(online(url))
        second.clock.ahead = 0
        host, guests = gather([first.url, second.url], ["Ann", "Bo", "Cy", "Dee"])
        ann, bo, _, dee = guests
        bo.until_member(1, name="Ann", here=True)
        start(host, guests)
        for number in range(1, 31):
            for guest in guests:
                guest.send_move(number)
        for guest in guests:
            guest.until("moved", number=30)
        first.kill()
        monkeypatch.setattr(presence, "_LAPSES_AFTER", 0)
        board = ann.board
        ann.connect(host.match, second.url)
        assert ann.board == board == bo.board
        assert ann.move()["number"] == 31
        bo.until_member(0, here=False)
        second.clock.ahead += 180
        bo.until("room", ended="clock")
        for guest in (bo, dee):
            guest.wish("rematch")
        assert ann.until("room", round=2)["you"]["in_round"]
