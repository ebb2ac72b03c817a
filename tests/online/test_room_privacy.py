"""What a room tells, and keeps, of its members. test_permissions.py has who may do what."""

import json

import pytest

from tests.online.test_clearing_away import everything
from tests.online.test_rooms import gather, start
from tests.players import HTTP, Member, online
from tests.servers import scratch_database
from tilefold.online.players import hash_of
from tilefold.server.rooms import feed

NAMES = ["Annabel", "Bartholomew", "Rudolph"]


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(feed, "EVERY", 0.1)
    monkeypatch.setattr(feed, "CHECK_EVERY", 0.1)
    with online(scratch_database()) as site:
        yield site


@pytest.fixture
def room(site):
    """After one round, with the third guest removed."""
    host, guests = gather([site.url], NAMES)
    start(host, guests)
    site.clock.ahead += 3
    for guest in guests:
        guest.move(4)
    host.wish("stop")
    host.send("remove", seat=3)
    host.until_member(3, removed=True)
    return host, *guests


def heard_by(member):
    """All that has come, and that a request then brings."""
    member.send("resign", round=-1)
    heard = [member.receive()]
    while not heard[-1].get("refused"):
        heard.append(member.receive())
    return heard


def names_in(heard):
    return [name for name in NAMES if name in json.dumps(heard)]


def test_only_members_and_the_projector_are_told_of_names_scores_and_boards(site, room):
    host, ann, _, removed = room
    key = host.state["host"]["projector"]
    stranger, guesser, projector, newcomer = (Member(site.url) for _ in range(4))
    first = [
        stranger.connect(host.match),
        guesser.connect(host.match, hello={"projector": key[:-1]}),
    ]
    shown = [projector.connect(host.match, hello={"projector": key}), projector.until("members")]
    assert (names_in(shown), shown[0]["host"]) == (NAMES[:2], None)
    removed.connect(host.match)

    newcomer.connect(host.match)
    newcomer.send("join", name="Spy", plays=False)
    assert names_in(newcomer.until("members")) == NAMES[:2]
    host.until_member(4, name="Spy", plays=False)

    host.send("new_projector_link")
    projector.until("room", role=None)
    start(host, [ann])
    ann.until("standings", round=2)
    for outsider in (stranger, guesser, projector, removed):
        heard = heard_by(outsider)
        assert {message["type"] for message in heard} == {"room"}
        assert names_in(heard) == (NAMES[2:] if outsider is removed else [])
    assert (names_in(first), set(stranger.state["start"])) == ([], set("0,/"))
    assert (ann.state["host"], key in json.dumps(first)) == (None, False)


def test_a_guest_gets_their_own_games_even_once_removed(site, room):
    host, ann, _, removed = room
    stranger, path = Member(site.url), f"rooms/{host.match}"
    for guest in (ann, removed):
        (game,) = guest.ask("GET", f"{path}/games").json()["games"]
        assert game["record"] == host.ask("GET", f"{path}/games/1/{guest.seat}").json()
    listed = [len(it.ask("GET", "rooms").json()["rooms"]) for it in (host, ann, removed, stranger)]
    assert listed == [1, 1, 0, 0]


def test_a_name_stays_in_its_room(site, room):
    host, ann, *_ = room
    before = host.results()
    other_host, _ = gather([site.url], [])
    same_browser = Member(site.url)
    same_browser.token = ann.token
    same_browser.join(other_host.match, "Next pupil")
    assert ann.ask("GET", "player").json()["nickname"] is None
    ann.ask("PUT", "player", nickname="Public").raise_for_status()
    assert (host.results(), names_in(before)) == (before, NAMES[:2])

    # A program from before names belonged to seats.
    same_browser.connect(gather([site.url], [])[0].match)
    same_browser.send("join")
    assert same_browser.until("room", role="guest")["you"]["name"] == "Public"


def test_a_code_works_while_the_room_is_unlocked_and_its_host_has_been_there_lately(site):
    host, _ = gather([site.url], [])
    code = host.ask("GET", f"rooms/{host.match}/invite").json()["code"]

    def works():
        return HTTP.get(f"{site.url}api/room-codes/{code}").is_success

    for locked in (True, False):
        host.send("lock", locked=locked)
        host.until("room", locked=locked)
        assert works() != locked
    ann = Member(site.url).join(host.match, "Ann")
    ann.until_member(0, here=True)
    host.socket.close()
    host.connect(host.match, hello={"passive": True})
    ann.until_member(0, here=False)
    site.clock.ahead += 3601
    assert (ann.refusal("lock"), works()) == ("out_of_step", False)
    host.connect(host.match)
    assert works()
    host.send("close")
    host.until("room", closed=True)
    assert not works()


def test_asking_for_a_seat_tells_a_stranger_nothing_and_leaves_no_trace(site, room):
    host, *_ = room
    host.send("lock")
    stranger = Member(site.url)
    stranger.connect(host.match)
    answers = []
    for name in ("Annabel", "Nobody"):
        stranger.send("claim", name=name)
        answers.append(stranger.until("room", claim=name) | {"claim": None, "now": None})
        assert stranger.refusal("join", name=name, may_claim=True) == "locked"
    assert answers[0] == answers[1]
    assert host.connect(host.match)["host"]["claims"] == [
        {"claim": 2, "name": "Nobody", "seat": None}
    ]
    stranger.ask("DELETE", "player").raise_for_status()
    left = everything(site.database)
    assert ("Nobody" in left, hash_of(stranger.token) in left) == (False, False)


def test_nobody_sees_anothers_board_before_an_open_round_closes(site, room):
    host, ann, bo, _ = room
    host.send("start", round=1, until=site.clock() + 86400, tries=2)
    ann.until("room", round=2)
    ann.move(12)
    for member in (host, bo):
        while not (told := member.until("standings", round=2))["places"]:
            pass
        assert told["boards"] == []
    path = f"rooms/{host.match}"
    assert host.ask("GET", f"{path}/games/2/1").status_code == 404
    assert len(host.ask("GET", f"{path}/history").json()["rounds"]) == 1
    assert [it["round"] for it in bo.ask("GET", f"{path}/games").json()["games"]] == [1]
    site.clock.ahead += 86400
    assert bo.until("standings", final=True, round=2)["boards"] == [str(ann.board)]
    assert host.ask("GET", f"{path}/games/2/1").is_success


def test_a_deleted_room_leaves_nothing(site, room):
    host, ann, *_ = room
    start(host, [ann])
    host.ask("DELETE", f"rooms/{host.match}").raise_for_status()
    assert ann.until("error")["code"] == "unknown"
    left = everything(site.database)
    assert (names_in(left), host.match in left) == ([], False)


def test_a_host_who_deletes_everything_closes_their_room(site, room):
    host, ann, *_ = room
    host.ask("DELETE", "player").raise_for_status()
    assert ann.until("room", closed=True)
    assert hash_of(host.token) not in everything(site.database)
    assert host.ask("GET", f"rooms/{host.match}/results").status_code == 403
