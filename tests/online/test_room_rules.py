"""The referee's rules for a room."""

import json
from typing import get_args

import pytest

from tests.games import SAMPLES
from tests.online.test_referee import after, ask, settle
from tilefold import Rules
from tilefold.online import events, hosting, joining, referee
from tilefold.online.events import Checkpointed, Joined, Named, Started
from tilefold.online.match import Match
from tilefold.online.policy import DAY
from tilefold.online.requests import (
    Answer,
    Claim,
    Close,
    Join,
    Lock,
    Move,
    NewProjectorLink,
    NewTerm,
    OutOfStepError,
    Rematch,
    Remove,
    Rename,
    Resign,
    Restart,
    SetTerms,
    Start,
    Stop,
    Title,
)
from tilefold.online.storage.checkpoints import read_state, write_state

GUESTS = ("ann", "bo", "cy")
NAMES = ["Ann", "Bo", "Cy"]


def lobby(goal=16):
    opening = referee.open_room("host", Rules("2x2", goal, four_chance=0), 60, now=0)
    return Match.of([*opening, *map(Joined, GUESTS), *map(Named, (1, 2, 3), NAMES)])


def begun(board, room=None):
    return (room or lobby()).after(Started(board, ["", "s", "s", "s"], 10, 70))


def move(room, player, direction, now=20):
    number = room.seats[room.seat_of(player)].number + 1
    return ask(room, player, Move(room.round, number, direction), now)


def places(room):
    return [place[:3] for place in room.places(room.outcomes())]


def names(room):
    return [seat.name for seat in room.seats[1:]]


def played(room=None):
    """After a round that Bo won from Ann, and in which Cy made no move."""
    return ask(
        move(move(begun("2,0/2,0", room), "ann", "right"), "bo", "up"),
        "host",
        Stop(room.round + 1 if room else 1),
    )


def refusal(room, player, request):
    with pytest.raises(OutOfStepError) as refused:
        referee.decide(room, player, request, 20)
    return refused.value.why


def test_everyone_gets_the_same_tiles_on_the_hosts_terms_and_each_round_has_new_ones():
    room = ask(ask(lobby(), "host", SetTerms(Rules("5x5", 64), 120)), "host", Start(0), now=1)
    assert (room.rules, room.starts_at, room.deadline) == (Rules("5x5", 64), 4, 124)
    assert ask(room, "host", Start(0)) == room
    for player in GUESTS:
        for direction in ("left", "down", "right", "up") * 3:
            room = move(room, player, direction)
    assert len({seat.board for seat in room.seats[1:]} - {room.start}) == 1
    ended = ask(ask(room, "host", Stop(1)), "host", SetTerms(Rules("3x3"), 60))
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
    "request_",
    [
        *(Start(0), Stop(0), Lock(True), Remove(2), SetTerms(Rules(), 60), Resign(0), Close()),
        *(Rename("X", 2), Answer(1, True), Title("X"), NewTerm(0), NewProjectorLink()),
    ],
)
def test_neither_a_guest_nor_a_stranger_can_act_as_host(request_):
    assert {refusal(lobby(), who, request_) for who in ("ann", "stranger")} == {"out_of_step"}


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
    visited = settle(lobby(), now=100 * DAY)
    assert referee.tick(lobby(), 179 * DAY) == referee.tick(visited, 279 * DAY) == []
    assert refusal(after(lobby(), referee.tick(lobby(), 180 * DAY)), "host", Start(0)) == "closed"
    closed = ask(move(begun("2,0/2,0"), "ann", "up"), "host", Close())
    assert (refusal(closed, "dee", Claim("Ann")), closed.tally()) == ("closed", [(1, 1, 1, 1)])
    monkeypatch.setattr(joining, "MAX_MEMBERS", 3)
    monkeypatch.setattr(hosting, "MAX_ROUNDS_IN_A_TERM", 1)
    assert refusal(lobby(), "dee", Join(True)) == "full"
    assert refusal(ask(begun("2,0/2,0"), "host", Stop(1)), "host", Start(1)) == "rounds"


def test_guests_can_go_on_with_a_lesson_only_while_its_host_is_away():
    def vote(room, *guests, now=20, away=frozenset({0})):
        for guest in guests:
            room = ask(room, guest, Rematch(room.round), now, away)
        return room

    assert vote(played(), "ann", "bo").round == 2
    assert vote(played(), "ann", away={0, 2, 3}).round == 1
    assert vote(lobby(), *GUESTS).round == 0
    assert vote(ask(played(), "host", NewTerm(1)), *GUESTS).round == 1
    assert vote(played(), *GUESTS, now=DAY).round == 1
    assert settle(vote(played(), *GUESTS, away=set()), away={0}).round == 1
    host_came_back = settle(vote(played(), "ann"))
    assert vote(host_came_back, "bo").round == 1


def test_a_guest_who_is_absent_does_not_hold_up_the_end_of_a_round():
    room = move(begun("8,0/8,0"), "ann", "up")
    assert settle(room).in_play
    assert settle(room, now=20, away={3}).result.reason == "goal"
    moved = move(room, "cy", "right")
    assert [settle(moved, now, away={3}).in_play for now in (19, 21)] == [True, False]
    assert settle(begun("8,0/8,0"), away={1, 2, 3}).in_play


def test_whoever_had_a_name_keeps_it_and_one_with_a_result_is_the_hosts_to_change():
    room = ask(ask(lobby(), "ann", Rename("BO")), "dee", Join(True, "Ｂo"))
    assert names(room) == ["BO (2)", "Bo", "Cy", "Ｂo (3)"]
    assert names(ask(lobby(), "ann", Join(True, "Her nickname"))) == NAMES
    for room in (played(), ask(played(), "host", Start(1))):
        assert refusal(room, "ann", Rename("Zed")) == "named"
        assert names(ask(room, "cy", Rename("Zed")))[2] == "Zed"
    renamed = ask(lobby(), "host", Rename("Kind", 1))
    assert (names(renamed)[0], refusal(renamed, "ann", Rename("Rude"))) == ("Kind", "named")


def test_a_pupil_on_another_device_gets_their_seat_only_from_the_host():
    asking = ask(played(), "phone", Join(True, "ann", may_claim=True), away={1})
    assert (asking.seat_of("phone"), names(asking)) == (None, NAMES)
    assert ask(asking, "host", Answer(1, False)).seat_of("phone") is None
    room = ask(ask(asking, "host", Answer(1, True)), "host", Answer(1, True))
    assert (room.seat_of("phone"), room.seat_of("ann"), room.room.claims) == (1, 1, ())
    room = ask(move(begun("2,0/2,0", room), "phone", "up"), "host", Stop(2))
    assert room.tally() == [(1, 1, 2, 1), (1, 2, 2, 1)]


def test_asking_for_a_seat_never_gives_the_hosts_and_tidies_a_spare_one_away():
    room = ask(ask(lobby(), "host", Join(True, "Miss Li")), "dee", Claim("Miss Li"))
    assert names(ask(room, "host", Answer(1, True)))[3] == "Miss Li (2)"
    twice = ask(lobby(), "phone", Join(True, "Ann", may_claim=True))
    assert names(twice)[3] == "Ann (2)"
    room = ask(ask(twice, "phone", Claim("Ann")), "host", Answer(1, True))
    assert (room.seat_of("phone"), room.term.seats) == (1, (1, 2, 3))


def test_two_pupils_take_turns_at_one_device_until_a_seat_has_moved_elsewhere():
    sister = Join(True, "Amy", instead_of=1, may_claim=True)
    room = ask(ask(played(), "ann", sister), "ann", sister)
    assert (names(room), room.seat_of("ann")) == ([*NAMES, "Amy"], 4)
    assert ask(room, "ann", Claim("Ann")).seat_of("ann") == 1
    room = ask(ask(room, "phone", Claim("Ann")), "host", Answer(1, True))
    assert ask(room, "ann", Claim("Ann")).seat_of("ann") == 4


def test_an_open_round_has_so_many_tries_for_whoever_comes_before_its_date():
    assert {refusal(lobby(), "host", Start(0, until)) for until in (19, 101 * DAY)} == {"date"}
    room = ask(ask(lobby(), "host", SetTerms(Rules("4x4", 8), 60)), "host", Start(0, 7 * DAY, 2))
    room = ask(room, "late", Join(True, "Late"), now=DAY)
    assert ask(room, "ann", Restart(1)) == room
    for player in ("ann", "late"):
        for direction in ("left", "down", "right", "up") * 8:
            room = move(room, player, direction, now=2 * DAY)
    best = room.seats[1].score
    assert room.seats[1].board == room.seats[4].board
    room = ask(room, "ann", Restart(1))
    room = move(room, "ann", room.start.legal_moves[0])
    assert ask(room, "ann", Restart(1)) == room
    assert settle(room, 3 * DAY, away={0, 1, 2, 3}).in_play
    room = after(room, referee.tick(room, 7 * DAY))
    assert [it[:3] for it in room.places(room.latest_round().outcomes)] == [
        (1, 1, best),
        (1, 4, best),
    ]


def test_points_stay_as_they_were_when_someone_is_removed_later_or_deletes_everything():
    first = played()
    assert (first.tally(), first.term.seats) == ([(1, 2, 2, 1), (2, 1, 1, 0)], (1, 2, 3))
    assert ask(first, "host", Remove(1)).tally() == [(1, 2, 1, 1)]
    assert after(first, referee.erase(first, {1}, 30)).tally() == [(1, 2, 2, 1)]
    later = ask(first, "host", Start(1)).after(Checkpointed())
    assert ask(later, "host", Remove(1)).tally() == [(1, 2, 2, 1)]


def test_a_new_term_keeps_the_members_and_starts_the_points_again():
    room = ask(ask(played(played()), "host", NewTerm(2)), "host", NewTerm(2))
    assert (room.tally(), names(room), room.room.past_terms) == ([], NAMES, ((1, 2, (1, 2, 3)),))
    assert played(room).after(Checkpointed()).tally() == played().tally()


def test_the_first_journal_of_a_room_still_reads():
    happened = events.decode((SAMPLES / "room-journal-v1.json").read_text())
    assert Match.of(happened).tally() == [(1, 1, 3, 2), (2, 2, 1, 0)]


def test_the_second_journal_and_the_first_checkpoint_still_read():
    happened = events.decode((SAMPLES / "room-journal-v2.json").read_text())
    assert {type(it) for it in happened} == {*get_args(events.Event)} - {events.Replaced}
    stored = json.loads((SAMPLES / "room-checkpoint-v1.json").read_text())
    games = {int(seat): turns for seat, turns in stored["games"].items()}
    at = [*map(type, happened)].index(Checkpointed) + 1
    loaded, replayed = read_state(stored["state"], games), Match.of(happened[:at])
    assert json.loads(write_state(loaded)) == json.loads(write_state(replayed))
    ends = [after(it, happened[at:-1]) for it in (loaded, replayed)]
    assert len({(it.record_text(1), *it.tally()) for it in ends}) == 1
