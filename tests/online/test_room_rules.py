"""The referee's rules for a room, and its results."""

import csv
import io
from typing import get_args

import pytest

from tests.games import SAMPLES
from tests.online.test_referee import after, ask, settle
from tilefold import Rules
from tilefold.online import events, referee, standings
from tilefold.online.events import Joined, Started
from tilefold.online.match import Match
from tilefold.online.requests import (
    Change,
    Join,
    Lock,
    Move,
    OutOfStepError,
    Rematch,
    Remove,
    Resign,
    Restart,
    Start,
    Stop,
)
from tilefold.server.catalogues import read_catalogues
from tilefold.server.rooms.results import as_text, results_csv
from tilefold.server.site import WEB

GUESTS = ("ann", "bo", "cy")


def lobby(goal=16):
    opening = referee.open_room("host", Rules("2x2", goal, four_chance=0), 60, now=0)
    return Match.of([*opening, *map(Joined, GUESTS)])


def begun(board, room=None):
    return (room or lobby()).after(Started(board, ["", "s", "s", "s"], 10, 70))


def move(room, player, direction, now=20):
    number = room.seats[room.seat_of(player)].number + 1
    return ask(room, player, Move(room.round, number, direction), now)


def places(room):
    return [(rank, it.seat, it.score) for rank, it in standings.ranked(room, room.outcomes())]


def refusal(room, player, request):
    with pytest.raises(OutOfStepError) as refused:
        referee.decide(room, player, request, 20)
    return refused.value.why


def test_everyone_gets_the_same_tiles_on_the_hosts_terms_and_each_round_has_new_ones():
    room = ask(ask(lobby(), "host", Change(Rules("5x5", 64), 120)), "host", Start(0), now=1)
    assert (room.rules, room.starts_at, room.deadline) == (Rules("5x5", 64), 4, 124)
    assert ask(room, "host", Start(0)) == room
    for player in GUESTS:
        for direction in ("left", "down", "right", "up") * 3:
            room = move(room, player, direction)
    assert len({seat.board for seat in room.seats[1:]} - {room.start}) == 1
    ended = ask(ask(room, "host", Stop(1)), "host", Change(Rules("3x3"), 60))
    assert ended.rules.size == "5x5"
    assert ask(ended, "host", Start(1)).seats[1].secret != room.seats[1].secret


def test_the_host_and_a_latecomer_watch_until_a_round_that_they_are_in():
    room = ask(ask(begun("2,0/2,0"), "late", Join(True)), "host", Join(True))
    assert [refusal(room, who, Move(1, 1, "up")) for who in ("host", "late")] == ["out_of_step"] * 2
    room = ask(ask(room, "host", Stop(1)), "host", Start(1))
    assert [seat.in_round for seat in room.seats] == [True] * 5


def test_the_quickest_to_the_goal_lead_and_the_round_ends_when_one_player_is_left():
    room = move(move(begun("8,0/8,0"), "ann", "right"), "cy", "up", now=21)
    assert refusal(room, "cy", Move(1, 2, "down")) == "out_of_step"
    assert (room.result, places(room)) == (None, [(1, 3, 16), (2, 1, 0), (2, 2, 0)])
    room = move(room, "bo", "up", now=22)
    assert (room.result, places(room)) == ((3, "goal", 22), [(1, 3, 16), (2, 2, 16), (3, 1, 0)])


def test_only_a_stuck_player_starts_again_on_the_same_tiles_and_the_best_try_counts():
    room = begun("4,4/32,4", lobby(goal=64))
    assert ask(room, "ann", Restart(1)) == room
    stuck = move(room, "ann", "left")
    room = ask(ask(stuck, "ann", Restart(1)), "ann", Restart(1))
    seat = room.seats[1]
    assert (seat.board, seat.score, seat.tries, places(room)[0]) == (room.start, 0, 2, (1, 1, 8))
    assert move(room, "ann", "left").seats[1].board == stuck.seats[1].board
    assert after(room, referee.tick(room, 70)).record_text(1) == stuck.record_text(1)


@pytest.mark.parametrize(
    "request_", [Start(0), Stop(0), Lock(True), Remove(2), Change(Rules(), 60), Resign(0)]
)
def test_a_guest_cannot_act_as_host(request_):
    assert refusal(lobby(), "ann", request_) == "out_of_step"


def test_whoever_is_removed_leaves_the_results_until_let_back_in():
    room = ask(move(begun("2,0/2,0"), "ann", "up"), "host", Remove(1))
    assert places(room) == [(1, 2, 0), (1, 3, 0)]
    assert {refusal(room, "ann", it) for it in (Join(True), Move(1, 2, "down"))} == {"removed"}
    assert places(ask(room, "host", Remove(1, removed=False)))[0] == (1, 1, 4)
    assert {refusal(room, "host", Remove(seat)) for seat in (-1, 0, 4)} == {"out_of_step"}


def test_a_room_can_be_locked_full_empty_played_out_or_closed(monkeypatch):
    locked = ask(lobby(), "host", Lock(True))
    assert (refusal(locked, "dee", Join(True)), ask(locked, "bo", Join(True))) == (
        "locked",
        locked,
    )
    assert (
        refusal(Match.of(referee.open_room("host", Rules(), 60, 0)), "host", Start(0)) == "nobody"
    )
    assert refusal(after(lobby(), referee.tick(lobby(), 7 * 86400)), "host", Start(0)) == "closed"
    monkeypatch.setattr(referee, "MAX_MEMBERS", 3)
    monkeypatch.setattr(referee, "MAX_ROOM_ROUNDS", 1)
    assert refusal(lobby(), "dee", Join(True)) == "full"
    assert refusal(ask(begun("2,0/2,0"), "host", Stop(1)), "host", Start(1)) == "rounds"


def test_most_players_can_start_a_round_but_only_while_the_host_is_away():
    one = ask(lobby(), "ann", Rematch(0))
    two = ask(one, "bo", Rematch(0))
    assert [it.round for it in (settle(one, away={0, 2, 3}), two, settle(two, away={0}))] == [
        0,
        0,
        1,
    ]


def test_the_tally_and_the_spreadsheet_cover_every_round_of_a_stored_room():
    room = move(move(begun("2,0/2,0"), "ann", "right"), "bo", "up")
    room = begun("8,0/8,0", ask(room, "host", Stop(1)))
    room = move(move(move(room, "bo", "right"), "ann", "up", now=22.4), "cy", "up", now=25)
    assert standings.tally(room) == [(1, 1, 4, 1), (2, 2, 3, 1), (3, 3, 2, 0)]
    words = read_catalogues(WEB)["en"]["later"]
    data = results_csv(room, {1: '李雷, "Li"', 2: "=1+1"}, words)
    assert (data[:3], data.count(b"\r\n")) == (b"\xef\xbb\xbf", 4)
    headings, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert headings[:6] == ["Rank", "Name", "Points", "Wins", "Round 1 place", "Round 1 score"]
    assert rows == [
        ["1", '李雷, "Li"', "4", "1", "2", "0", "2", "", "1", "16", "16", "12"],
        ["2", "'=1+1", "3", "1", "1", "4", "4", "", "3", "0", "8", ""],
        ["3", "Player 4", "2", "0", "", "", "", "", "2", "16", "16", "15"],
    ]


@pytest.mark.parametrize(
    "name", ["=A1", "+86", "-x", "@Ann", "＝1", "007", "1/2", "3月5日", "$5", "true", "Mar 5", "'x"]
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_other_names_are_left_alone():
    names = ["Ann", "李雷", "May", "Mark", "R2-D2", "🚀", "a=b"]
    assert [*map(as_text, names), as_text("a;=1")] == [*names, "a;'=1"]


def test_the_first_journal_of_a_room_still_reads():
    text = (SAMPLES / "room-journal-v1.json").read_text()
    happened = events.decode(text)
    later = {events.Replaced, events.Erased}
    assert {type(event) for event in happened} == {*get_args(events.Event)} - later
    assert standings.tally(Match.of(happened)) == [(1, 1, 3, 2), (2, 2, 1, 0)]
