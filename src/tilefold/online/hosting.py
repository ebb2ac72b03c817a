"""What a room's host may do, and what follows from who is there."""

import secrets
from collections.abc import Mapping, Set

from tilefold.online import events, joining, requests, rounds
from tilefold.online.events import Event
from tilefold.online.match import Match
from tilefold.online.policy import DAY, HOUR
from tilefold.online.requests import OutOfStepError
from tilefold.online.seat import HOST

MAX_ROUNDS_IN_A_TERM = 500
MAX_TERMS = 50
MAX_OPEN_DAYS = 100
# Guests can go on with a lesson whose host has dropped out, but not hold one of their own.
_GUESTS_MAY_VOTE_FOR = HOUR
_NOTE_VISIT_EVERY = 600
# Seconds until a round stops waiting for a guest. One who has moved may only be changing networks.
_ABSENT_AFTER = 3
_ABSENT_AFTER_PLAYING = 20


def new_projector_link() -> Event:
    return events.ProjectorLinked(secrets.token_hex(16))


def decide(match: Match, request: requests.HostRequest, now: float) -> list[Event]:
    room = match.room
    match request:
        case requests.Start() if request.round == match.round and not match.in_play:
            return [_start(match, request, now)]
        case requests.SetTerms(rules, seconds) if (rules, seconds) != match.next_terms:
            return [events.Changed(rules, seconds)]
        case requests.Stop() if request.round == match.round and match.in_play:
            return [rounds.end(match, "stopped", now)]
        case requests.Lock(locked) if locked != room.locked:
            return [events.Locked(locked)]
        case requests.Title(title) if title != room.title:
            return [events.Titled(title)]
        case requests.Remove(seat, removed):
            if not HOST < seat < len(match.seats) or match.seats[seat].erased:
                raise OutOfStepError
            if match.seats[seat].removed != removed:
                return rounds.with_end_if_decided(match, [events.Removed(seat, removed)], now)
        case requests.Answer(claim, granted):
            return joining.answer(match, claim, granted)
        case requests.NewProjectorLink():
            return [new_projector_link()]
        case requests.NewTerm() if request.round == match.round and match.rounds_in_term:
            if match.in_play or len(room.past_terms) + 1 >= MAX_TERMS:
                raise OutOfStepError("out_of_step" if match.in_play else "terms")
            return [events.TermBegan()]
        case requests.Close():
            return close(match, now)
    return []


def close(match: Match, now: float) -> list[Event]:
    ending: list[Event] = [rounds.end(match, "stopped", now)] if match.in_play else []
    return [] if match.room.closed_at else [*ending, events.Closed(now)]


def expel(match: Match, players: Set[str], now: float) -> list[Event]:
    """Puts banned guests out. The host keeps their seat, since nobody could let them back in."""
    seats = {match.seat_numbers[player] for player in players if match.has_member(player)} - {HOST}
    removals: list[Event] = [events.Removed(seat, True) for seat in sorted(seats)]
    return rounds.with_end_if_decided(match, removals, now) if removals else []


def votes_until(match: Match) -> float | None:
    """Until when guests can agree on another round while the host is away."""
    follows_a_round = 0 < match.rounds_in_term < MAX_ROUNDS_IN_A_TERM and not match.tries
    may = follows_a_round and not match.room.closed_at
    return match.result.at + _GUESTS_MAY_VOTE_FOR if may and match.result else None


def follow_attendance(match: Match, away: Mapping[int, float], now: float) -> list[Event]:
    """`away` has the seats that are not connected, each with the time since when."""
    if match.room.closed_at:
        return []
    happened: list[Event] = []
    if HOST not in away and now > match.room.visited_at + _NOTE_VISIT_EVERY:
        happened.append(events.Visited(now))
    if match.in_play:
        absent = {
            n
            for n, since in away.items()
            if now - since > (_ABSENT_AFTER_PLAYING if match.seats[n].has_played else _ABSENT_AFTER)
        }
        return rounds.with_end_if_decided(match, happened, now, absent) if absent else happened
    if not any(seat.offers for seat in match.seats):
        return happened
    if HOST not in away or now > (votes_until(match) or 0):
        return [*happened, events.OffersDropped()]
    here = [s for n, s in enumerate(match.seats) if s.plays and not s.removed and n not in away]
    offers = sum(seat.offers for seat in here)
    return [rounds.begin(match, now)] if offers > max(1, len(here) / 2) else []


def _start(match: Match, request: requests.Start, now: float) -> Event:
    if match.rounds_in_term >= MAX_ROUNDS_IN_A_TERM:
        raise OutOfStepError("rounds")
    if request.until is not None:
        if not now < request.until <= now + MAX_OPEN_DAYS * DAY:
            raise OutOfStepError("date")
        return rounds.begin_open(match, now, request.until, request.tries)
    if not any(seat.plays and not seat.removed for seat in match.seats):
        raise OutOfStepError("nobody")
    return rounds.begin(match, now)
