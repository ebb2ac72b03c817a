"""What is looked up about rooms without loading them, and the rounds that they have played."""

import json
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from tilefold.core.board import Board
from tilefold.core.rules import Rules, rules_fields
from tilefold.online.match import Match
from tilefold.online.policy import HOUR, POLICIES
from tilefold.online.room import RoundFacts
from tilefold.online.standings import Place
from tilefold.online.storage.database import upsert
from tilefold.online.storage.participants import seat_preference
from tilefold.online.storage.players import ids_of
from tilefold.online.storage.tables import matches, participants, room_games, room_rounds, rooms
from tilefold.online.turn_list import TurnList

CODE_WORKS_FOR = HOUR
_LISTED = 200
_POLICY = POLICIES["room"]
_FACTS = [room_rounds.c[name] for name in ("round", "rules", "start", "began", "tries")]


class ListedRoom(NamedTuple):
    id: str
    title: str
    opened: date
    seat: int
    name: str | None
    round: int
    round_ends: float | None
    closed: bool
    expires: float


def note_room(connection: sa.Connection, match_id: str, match: Match) -> None:
    room = match.room
    row = {"title": room.title, "locked": room.locked, "host_seen": room.visited_at}
    row |= {"round": match.round, "in_play": match.in_play}
    adding = upsert(connection, rooms).values(match=match_id, **row)
    connection.execute(adding.on_conflict_do_update(index_elements=["match"], set_=row))


def expiry(closed_at: float | None, deadline: float | None, in_play: bool) -> float:
    """When an open room closes if it lies idle, or when a closed one is deleted."""
    if closed_at:
        return closed_at + (_POLICY.kept or 0)
    return (deadline or 0) + in_play * (_POLICY.waits or 0)


def room_to_join(connection: sa.Connection, code: str, now: float) -> str | None:
    """A code can be guessed, so it works only while the host is likely to see who comes."""
    is_open = (~rooms.c.locked, rooms.c.host_seen > now - CODE_WORKS_FOR)
    found = sa.select(matches.c.id).join(rooms, rooms.c.match == matches.c.id)
    room: str | None = connection.scalar(found.where(matches.c.code == code, *is_open))
    return room


def rooms_of(connection: sa.Connection, player: str) -> list[ListedRoom]:
    """The open ones first, each by the host's latest visit."""
    own = (
        sa.select(rooms, *matches.c["day", "due", "ended"], *participants.c["seat", "name"])
        .join(matches, matches.c.id == rooms.c.match)
        .join(participants, participants.c.match == rooms.c.match)
        .where(participants.c.player.in_(ids_of(player)), participants.c.is_current)
        .where(~matches.c.removed)
        .order_by(matches.c.ended.is_not(None), rooms.c.host_seen.desc(), *seat_preference(player))
    )
    first_seats: dict[str, sa.Row[*tuple[Any, ...]]] = {}
    for row in connection.execute(own.limit(_LISTED)):
        first_seats.setdefault(row.match, row)
    return [
        ListedRoom(
            id=row.match,
            title=row.title,
            opened=row.day,
            seat=row.seat,
            name=row.name,
            round=row.round,
            round_ends=row.due if row.in_play else None,
            closed=row.ended is not None,
            expires=expiry(row.ended, row.due, row.in_play),
        )
        for row in first_seats.values()
    ]


def add_round(
    connection: sa.Connection, match_id: str, facts: RoundFacts, places: Iterable[Place]
) -> None:
    row = {"round": facts.number, "began": facts.began, "tries": facts.tries}
    texts = {"rules": json.dumps(rules_fields(facts.rules)), "start": str(facts.start)}
    connection.execute(
        room_rounds.insert().values(match=match_id, places=places_text(places), **row, **texts)
    )


def places_text(places: Iterable[Place]) -> str:
    return json.dumps(list(places), separators=(",", ":"))


def stored_rounds(
    connection: sa.Connection, match_id: str, first: int, last: int
) -> list[tuple[RoundFacts, str]]:
    """Each with its places as JSON, which takes too long to read all at once."""
    wanted = (room_rounds.c.match == match_id, room_rounds.c.round.between(first, last))
    rows = sa.select(*_FACTS, room_rounds.c.places).where(*wanted).order_by(room_rounds.c.round)
    return [(_facts_in(row), row.places) for row in connection.execute(rows)]


def stored_games(
    connection: sa.Connection, match_id: str, seat: int, first: int, most: int
) -> list[tuple[RoundFacts, TurnList]]:
    """A seat's best tries, from that round on."""
    same_round = sa.and_(*(room_games.c[key] == room_rounds.c[key] for key in ("match", "round")))
    rows = (
        sa.select(*_FACTS, room_games.c.turns)
        .join(room_games, same_round)
        .where(room_games.c.match == match_id, room_games.c.seat == seat)
        .where(room_games.c.round >= first)
        .order_by(room_games.c.round)
    )
    return [(_facts_in(it), TurnList.of(it.turns)) for it in connection.execute(rows.limit(most))]


def _facts_in(row: sa.Row[*tuple[Any, ...]]) -> RoundFacts:
    rules = Rules(**json.loads(row.rules))
    return RoundFacts(row.round, rules, Board.parse(row.start), row.began, row.tries)
