"""How a round begins and ends."""

from collections.abc import Set
from functools import reduce

from tilefold.core.rules import Rules
from tilefold.online.dealer import SecretDealer, new_secret
from tilefold.online.events import Ended, Event, Reason, Started
from tilefold.online.match import Match

COUNTDOWN = 3


def begin(match: Match, now: float) -> Started:
    deal = new_secret()
    secrets = [
        (deal if match.policy.shared_tiles else new_secret()) if it.plays and not it.removed else ""
        for it in match.seats
    ]
    starts_at = now + COUNTDOWN
    rules, seconds = match.next_terms
    return Started(starting_board(rules, deal), secrets, starts_at, starts_at + (seconds or 0))


def begin_open(match: Match, now: float, until: float, tries: int) -> Started:
    """A round that each member plays when they like."""
    deal = new_secret()
    secrets = [deal if seat.plays else "" for seat in match.seats]
    return Started(starting_board(match.next_terms.rules, deal), secrets, now, until, tries, deal)


def starting_board(rules: Rules, secret: str) -> str:
    return str(SecretDealer(secret, rules.four_chance).start(rules.shape))


def end(match: Match, reason: Reason, at: float) -> Ended:
    places = match.places(match.outcomes())
    has_winner = len(places) > 1 and places[1].rank > 1
    return Ended(places[0].seat if has_winner else None, reason, at)


def with_end_if_decided(
    match: Match, happened: list[Event], now: float, absent: Set[int] = frozenset()
) -> list[Event]:
    """Those events, and the round's end if someone has finished and at most one still plays."""
    after = reduce(Match.after, happened, match)
    if not after.in_play or after.tries:
        return happened
    players = {n: seat for n, seat in enumerate(after.seats) if seat.in_round}
    finished = {n for n, seat in players.items() if seat.finished_at is not None}
    if players and (not finished or len(players.keys() - finished - absent) > 1):
        return happened
    return [*happened, end(after, "goal" if finished else "stopped", now)]
