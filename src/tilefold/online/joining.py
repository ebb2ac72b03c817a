"""Who gets a seat in a room, and under which name."""

import unicodedata
from collections.abc import Set

from tilefold.online import events, requests
from tilefold.online.events import Event
from tilefold.online.match import Match
from tilefold.online.requests import OutOfStepError
from tilefold.online.seat import HOST

MAX_MEMBERS = 500
MAX_PLAYERS = 5000
MAX_CLAIMS = 100


def join(match: Match, player: str, request: requests.Join, away: Set[int]) -> list[Event]:
    own, name = match.seat_of(player), request.name
    if own is not None and (own != request.instead_of or own == HOST):
        seat = match.seats[own]
        chose = [] if seat.plays == request.plays else [events.Chose(own, request.plays)]
        return [*(rename(match, own, name) if name and not seat.name else []), *chose]
    if match.room.locked:
        raise OutOfStepError("locked")
    # Someone who is playing under that name just now is another person.
    if name and request.may_claim and seat_named(match, name) in away:
        return claim(match, player, name)
    return [*withdraw(match, player), *_new_seat(match, player, name, request.plays)]


def claim(match: Match, player: str, name: str) -> list[Event]:
    """The answer does not tell whether anyone has that name, since a stranger may be asking."""
    seat, earlier = seat_named(match, name), match.room.claim_of(player)
    if match.seat_of(player) == HOST:
        raise OutOfStepError
    if earlier and earlier.name == name:
        return []
    withdrawn = withdraw(match, player)
    if seat is not None and seat == match.seat_of(player):
        return withdrawn
    # Two who take turns at one device need no host, until the seat has been used elsewhere.
    if seat is not None and match.seats[seat].player == player:
        return [*withdrawn, events.Seated(seat, player)]
    if len(match.room.claims) - len(withdrawn) >= MAX_CLAIMS:
        raise OutOfStepError("full")
    return [*withdrawn, events.Claimed(match.room.claims_made + 1, player, name)]


def withdraw(match: Match, player: str) -> list[Event]:
    earlier = match.room.claim_of(player)
    return [events.Unclaimed(earlier.number, withdrawn=True)] if earlier else []


def answer(match: Match, number: int, granted: bool) -> list[Event]:
    """The host's. A name that no guest has gets a new seat."""
    asked = next((it for it in match.room.claims if it.number == number), None)
    if not asked or not granted:
        return [events.Unclaimed(number)] if asked else []
    seat, own = seat_named(match, asked.name), match.seat_of(asked.player)
    if seat is None:
        return [events.Unclaimed(number), *_new_seat(match, asked.player, asked.name, True)]
    if len(match.seat_numbers) >= MAX_PLAYERS:
        raise OutOfStepError("full")
    happened: list[Event] = [events.Unclaimed(number), events.Seated(seat, asked.player)]
    if own is not None:
        # They had come in as "Li (2)", and that seat has no result.
        spare = match.seats[own]
        if spare.may_rename and name_key(spare.name or "").startswith(f"{name_key(asked.name)} ("):
            happened.append(events.Removed(own, True))
    return happened


def rename(match: Match, seat: int, name: str, by_host: bool = False) -> list[Event]:
    free = _free_name(match, name, seat)
    return [] if free == match.seats[seat].name else [events.Named(seat, free, by_host)]


def seat_named(match: Match, name: str) -> int | None:
    return seats_by_name(match).get(name_key(name))


def seats_by_name(match: Match) -> dict[str, int]:
    """The guests'. Nobody can ask for the host's seat."""
    guests = ((n, seat) for n, seat in enumerate(match.seats) if n != HOST and seat.is_member)
    return {name_key(seat.name): n for n, seat in guests if seat.name}


def _new_seat(match: Match, player: str, name: str | None, plays: bool) -> list[Event]:
    seat = len(match.seats)
    if seat > MAX_MEMBERS:
        raise OutOfStepError("full")
    named = [events.Named(seat, _free_name(match, name, seat))] if name else []
    return [events.Joined(player), *named, *([] if plays else [events.Chose(seat, False)])]


def _free_name(match: Match, name: str, own: int) -> str:
    """Whoever has a name keeps it, and the next gets a number, as in "Li (2)"."""
    taken = {name_key(seat.name) for n, seat in enumerate(match.seats) if seat.name and n != own}
    free, number = name, 1
    while name_key(free) in taken:
        number += 1
        free = f"{name} ({number})"
    return free


def name_key(name: str) -> str:
    """Names that differ only in case or width are the same."""
    return unicodedata.normalize("NFKC", name).casefold()
