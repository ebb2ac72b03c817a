"""A room's state at one row of its journal, so that loading it replays only the rows after that.

Earlier rounds and all games go into tables of their own, so a checkpoint does not grow with the
room's age. The rows before it are then deleted, which makes it a stored format: a field that is
added needs a default.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa

from tilefold.core.board import Board
from tilefold.core.rules import Rules, rules_fields
from tilefold.core.shapes import Shape
from tilefold.online import events
from tilefold.online.match import Match, Terms
from tilefold.online.room import Room, SchoolTerm
from tilefold.online.seat import Seat, Try
from tilefold.online.storage import rooms, tables
from tilefold.online.storage.database import upsert
from tilefold.online.storage.tables import checkpoints, room_games
from tilefold.online.turn_list import TurnList

VERSION = 1
_ROWS_AT_A_TIME = 2000


class Loaded(NamedTuple):
    match: Match
    serial: int
    """Of the last row that it includes."""


def save(connection: sa.Connection, match_id: str, match: Match, serial: int) -> None:
    """`match` is as it was before the row, which holds only `Checkpointed`."""
    for played in match.room.unsaved:
        rooms.add_round(connection, match_id, played.facts, match.places(played.outcomes))
    if games := [{"match": match_id, **row} for row in _games_in(match)]:
        adding = upsert(connection, room_games)
        both = {name: adding.excluded[name] for name in ("turns", "earlier_turns")}
        key = list(room_games.primary_key)
        connection.execute(adding.on_conflict_do_update(index_elements=key, set_=both), games)
    erased = room_games.c.seat.in_([n for n, seat in enumerate(match.seats) if seat.erased])
    connection.execute(room_games.delete().where(room_games.c.match == match_id, erased))
    state = write_state(match.after(events.Checkpointed()))
    row = {"serial": serial, "is_trimmed": False, "state": state}
    adding = upsert(connection, checkpoints).values(match=match_id, **row)
    connection.execute(adding.on_conflict_do_update(index_elements=["match"], set_=row))


def load(connection: sa.Connection, match_id: str, after: int) -> Loaded | None:
    """None unless there is one after that serial."""
    own = checkpoints.c.match == match_id
    while row := connection.execute(
        checkpoints.select().where(own, checkpoints.c.serial > after)
    ).first():
        state = json.loads(row.state)
        latest = sa.select(room_games).where(
            room_games.c.match == match_id,
            room_games.c.seat.in_(range(len(state["seats"]))),
            room_games.c.round == state["round"],
        )
        games = {it.seat: (it.turns, it.earlier_turns) for it in connection.execute(latest)}
        # The games belong to it only if no other has been saved in between.
        if connection.scalar(sa.select(checkpoints.c.serial).where(own)) == row.serial:
            return Loaded(read_state(state, games), row.serial)
    return None


def trim_some(connection: sa.Connection) -> bool:
    """Deletes rows that a checkpoint has replaced, the oldest first. True while more may remain."""
    due = sa.select(checkpoints.c.match, checkpoints.c.serial).where(~checkpoints.c.is_trimmed)
    if not (found := connection.execute(due.limit(1)).first()):
        return False
    serial, own = tables.events.c.serial, tables.events.c.match == found.match
    first = connection.scalar(sa.select(sa.func.min(serial)).where(own)) or found.serial
    end = min(first + _ROWS_AT_A_TIME, found.serial)
    connection.execute(tables.events.delete().where(own, serial < end))
    if end == found.serial:
        same = (checkpoints.c.match == found.match, checkpoints.c.serial == end)
        connection.execute(checkpoints.update().where(*same).values(is_trimmed=True))
    return True


def _games_in(match: Match) -> Iterator[dict[str, object]]:
    for played in match.room.unsaved:
        for n, turns in played.games.items():
            yield {
                "seat": n,
                "round": played.facts.number,
                "turns": turns.text,
                "earlier_turns": "",
            }
    for n, seat in enumerate(match.seats):
        if seat.has_played:
            earlier = seat.earlier.turns.text if seat.earlier else ""
            yield {
                "seat": n,
                "round": match.round,
                "turns": seat.turns.text,
                "earlier_turns": earlier,
            }


def write_state(match: Match) -> str:
    """Without the turns."""
    seats = [
        seat._asdict() | {"turns": None, "earlier": seat.earlier and seat.earlier[:2]}
        for seat in match.seats
    ]
    room = match.room._asdict() | {"totals": list(match.room.totals.items())}
    state = {"version": VERSION, **match._asdict(), "seats": seats, "room": room}
    # Only solo games have these.
    del state["times"]
    return json.dumps(state, separators=(",", ":"), default=_as_json)


def _as_json(value: Board | Rules) -> object:
    return rules_fields(value) if isinstance(value, Rules) else value.cells


def read_state(state: Mapping[str, Any], games: Mapping[int, tuple[str, str]]) -> Match:
    """`games` has the latest round's turns by seat: of the present try, and of the best before."""
    room = Room(**state["room"])
    room = room._replace(
        claims=tuple(map(events.Claimed._make, room.claims)),
        past_terms=tuple(SchoolTerm(first, last, tuple(s)) for first, last, s in room.past_terms),
        totals={seat: (points, wins) for seat, (points, wins) in state["room"]["totals"]},
        unsaved=(),
    )
    rules, (next_rules, next_seconds) = Rules(**state["rules"]), state["next_terms"]
    shape = rules.shape
    return Match(**{name: state[name] for name in state.keys() - {"version"}})._replace(
        rules=rules,
        start=Board(shape, tuple(state["start"])),
        next_terms=Terms(Rules(**next_rules), next_seconds),
        seats=tuple(
            _seat(shape, it, *games.get(n, ("", ""))) for n, it in enumerate(state["seats"])
        ),
        result=state["result"] and events.Ended(*state["result"]),
        room=room,
    )


def _seat(shape: Shape, fields: Mapping[str, Any], turns: str, earlier_turns: str) -> Seat:
    earlier = fields["earlier"]
    return Seat(**fields)._replace(
        board=Board(shape, tuple(fields["board"])),
        # After a new term has begun, the round's games are stored but no longer in the seats.
        turns=TurnList.of(turns if fields["has_played"] else ""),
        earlier=earlier
        and Try(Board(shape, tuple(earlier[0])), earlier[1], TurnList.of(earlier_turns)),
    )
