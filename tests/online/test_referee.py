from functools import reduce

import pytest

from tilefold import Board, MalformedError, Rules
from tilefold.core.game import replay
from tilefold.core.record import read_record
from tilefold.online import events, referee
from tilefold.online.dealer import SecretDealer
from tilefold.online.events import Ended, Joined, Moved, Started
from tilefold.online.match import Match
from tilefold.online.players import clean_nickname
from tilefold.online.requests import Move, OutOfStepError, Rematch, Resign


def race(board="2,0/2,0", goal=16, four_chance=0):
    opening = referee.open_race("ann", Rules("2x2", goal, four_chance), 60, now=0)
    return Match.of([*opening, Joined("bo"), Started(board, ["a", "b"], 10, 70)])


def after(match, happened):
    return reduce(Match.after, happened, match)


def settle(match, now=20, away=frozenset()):
    return after(match, referee.follow_attendance(match, dict.fromkeys(away, 0), now))


def ask(match, player, request, now=20, away=frozenset()):
    return settle(after(match, referee.decide(match, player, request, now, away)), now, away)


def arrive(match, player, now=20, away=frozenset()):
    return settle(after(match, referee.seat_guest(match, player, away)), now, away)


def test_the_second_player_starts_the_countdown_and_later_ones_only_watch():
    match = Match.of(referee.open_race("ann", Rules(), 180, now=0))
    assert arrive(match, "ann") == match
    match = arrive(match, "bo", now=50)
    assert (match.starts_at, match.deadline) == (53, 233)
    first, second = match.seats
    assert first.board == second.board
    assert first.secret != second.secret
    assert arrive(match, "cy", away={1}) == match


def test_a_race_waits_for_its_host_and_a_guest_who_left_gives_up_the_seat():
    match = arrive(Match.of(referee.open_race("ann", Rules(), 180, now=0)), "bo", away={0})
    assert (match.round, arrive(match, "cy", away={0})) == (0, match)
    match = settle(arrive(match, "cy", away={0, 1}))
    assert (match.round, match.seat_of("bo"), match.seat_of("cy")) == (1, None, 1)


def test_an_invitation_that_expires_is_over_for_good():
    match = Match.of([*referee.open_race("ann", Rules(), 180, now=0), Joined("bo")])
    match = after(match, referee.tick(match, 3600))
    assert match.result == Ended(None, "abandoned", 3600)
    assert ask(ask(match, "ann", Rematch(0)), "bo", Rematch(0)).round == 0


def test_the_first_to_the_goal_wins_whatever_the_score():
    assert ask(race("8,0/8,0"), "bo", Move(1, 1, "up")).result == Ended(1, "goal", 20)


def test_at_the_clock_the_higher_score_wins_and_equal_scores_draw():
    assert referee.tick(race(), 69.9) == []
    assert referee.tick(race(), 71) == [Ended(None, "clock", 70)]
    assert referee.tick(ask(race(), "bo", Move(1, 1, "up")), 70) == [Ended(1, "clock", 70)]


def test_a_race_goes_on_until_both_are_stuck():
    match = ask(race("4,4/32,4", goal=64), "ann", Move(1, 1, "left"))
    assert (match.seats[0].stuck, match.result) == (True, None)
    assert ask(match, "bo", Move(1, 1, "left")).result == Ended(None, "stuck", 20)


def test_a_move_that_slides_nothing_takes_a_number_and_a_repeat_counts_once():
    assert referee.decide(race(), "ann", Move(1, 1, "left"), 20) == [
        Moved(0, "left", None, None, 1)
    ]
    match = ask(race(), "ann", Move(1, 1, "up"))
    assert ask(match, "ann", Move(1, 1, "right")) == match


@pytest.mark.parametrize(
    ("player", "move", "now"),
    [
        ("ann", Move(1, 2, "up"), 20),
        ("ann", Move(2, 1, "up"), 20),
        ("ann", Move(1, 1, "up"), 9.9),
        ("cy", Move(1, 1, "up"), 20),
        ("cy", Resign(1), 20),
    ],
)
def test_gaps_early_moves_and_strangers_are_out_of_step(player, move, now):
    with pytest.raises(OutOfStepError):
        referee.decide(race(), player, move, now)


def test_a_rematch_needs_both_and_keeps_the_tally():
    match = ask(race(), "ann", Resign(1))
    for _ in range(2):
        match = ask(match, "ann", Rematch(1))
    assert match.round == 1
    match = ask(match, "bo", Rematch(1))
    assert (match.round, match.result, [seat.wins for seat in match.seats]) == (2, None, [0, 1])
    assert not {"a", "b"} & {seat.secret for seat in match.seats}


def test_a_whole_game_survives_storage_and_is_a_legal_record():
    history = referee.open_solo("ann", "3x3", 0)
    match = Match.of(history)
    while not match.result:
        seat = match.seats[0]
        history += referee.decide(
            match, "ann", Move(1, seat.number + 1, seat.board.legal_moves[0]), 1
        )
        match = Match.of(events.decode(events.encode(history)))
    game = replay(read_record(match.record_text(0)))
    assert (game.over, game.score, game.record.seed) == (True, match.seats[0].score, None)


def test_the_secret_dealer_is_even():
    board = Board.parse("0,0/0,0")
    tiles = [SecretDealer("s", 0.1).deal(board, number) for number in range(4000)]
    assert all(900 < sum(cell == n for cell, _ in tiles) < 1100 for n in range(4))
    assert 330 < sum(value == 4 for _, value in tiles) < 470


@pytest.mark.parametrize(
    "name", ["李雷", "<b>Zoë</b>", "علی\u200cرضا", "क्\u200dष", "👩🏽\u200d🚀 ❤\ufe0f"]
)
def test_any_script_makes_a_nickname(name):
    assert clean_nickname(name) == name


@pytest.mark.parametrize(
    "hidden",
    "\u200b\u200d\u202e\u2066\u3164\u2800\ufe0f\u034f\x00\ud800\U000e0041\U0001d159\ufffc\U00013441\uffff",
    ids=ascii,
)
def test_invisible_characters_cannot_disguise_one(hidden):
    assert clean_nickname(f"{hidden}A{hidden}nn{hidden}") == "Ann"
    with pytest.raises(MalformedError, match="visible"):
        clean_nickname(f"{hidden} {hidden}")


@pytest.mark.parametrize(
    "unit", ["\u1100", "\u1161", "\u0d4e", "क्", "가", "e\u0301", "🇸🇪", "👩🏽\u200d🚀"], ids=ascii
)
def test_a_nickname_is_measured_by_what_takes_up_room(unit):
    assert clean_nickname(unit * 24)
    with pytest.raises(MalformedError, match="1 to 24"):
        clean_nickname(unit * 25)


def test_joiners_cannot_make_one_character_of_many_emoji():
    with pytest.raises(MalformedError, match="1 to 24"):
        clean_nickname("\u200d".join("🚀" * 100))
