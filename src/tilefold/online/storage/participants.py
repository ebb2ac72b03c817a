"""Who has a part in which match, copied from the journals so that it can be looked up."""

from collections import defaultdict
from collections.abc import Mapping, Set
from typing import Any, NamedTuple

import sqlalchemy as sa

from tilefold.online.match import Match
from tilefold.online.players import tidy
from tilefold.online.seat import HOST
from tilefold.online.storage.players import ids_of
from tilefold.online.storage.tables import former_ids, participants

BEING_ERASED = ""
"""Stands for the player, in the row that marks a seat for erasing."""


class Participant(NamedTuple):
    player: str
    name: str | None = None
    is_current: bool = True
    """The seat is the one that they play from, and they have not been removed."""


BySeat = Mapping[int, Set[Participant]]


def participants_of(match: Match) -> BySeat:
    """Whoever waits for a seat in a room comes under their request's number, below zero."""
    found: dict[int, set[Participant]] = defaultdict(set)
    owners = ((seat.player, n) for n, seat in enumerate(match.seats) if not seat.erased)
    for player, n in (*match.seat_numbers.items(), *owners):
        is_current = match.seat_of(player) == n and match.seats[n].is_member
        found[n].add(Participant(player, match.seats[n].name, is_current))
    for claim in match.room.claims:
        found[-claim.number].add(Participant(claim.player, None, False))
    return dict(found)


def changed_participants(before: Match, after: Match) -> BySeat:
    old, new = participants_of(before), participants_of(after)
    return {n: new.get(n, set()) for n in old.keys() | new.keys() if old.get(n) != new.get(n)}


def set_participants(connection: sa.Connection, match: str, seats: BySeat) -> None:
    """Replaces the rows of those seats."""
    own = (participants.c.match == match, participants.c.seat.in_(seats))
    connection.execute(participants.delete().where(*own, participants.c.player != BEING_ERASED))
    rows = [{"match": match, "seat": n, **it._asdict()} for n in seats for it in seats[n]]
    if rows:
        connection.execute(participants.insert(), rows)


def guests_named(connection: sa.Connection, name: str) -> list[str]:
    """The players who have that name in some room."""
    named = (participants.c.name == tidy(name), participants.c.is_current)
    player = sa.func.coalesce(former_ids.c.player, participants.c.player)
    both = participants.outerjoin(former_ids, former_ids.c.id == participants.c.player)
    return list(connection.scalars(sa.select(player).select_from(both).where(*named).distinct()))


def seat_preference(player: str) -> list[sa.ColumnElement[Any]]:
    """Merged players may have two seats in a match. The first in this order is the one to use."""
    row = participants.c
    return [~row.is_current, row.seat != HOST, row.player != player, row.seat.desc()]


def id_in_match(connection: sa.Connection, player: str, match: str) -> str:
    """The id by which that match's journal knows the player."""
    own = (participants.c.match == match, participants.c.player.in_(ids_of(player)))
    found = sa.select(participants.c.player).where(*own).order_by(*seat_preference(player))
    return connection.scalar(found.limit(1)) or player
