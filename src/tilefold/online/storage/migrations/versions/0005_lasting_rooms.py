"""Rooms that last: names that belong to seats, checkpoints, and past rounds with their games.

A room showed its members' nicknames. Each journal gets one more row, which gives every seat the
name that it showed, and puts the room's closing off to 180 days.
"""

import json
import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_OLD_IDLE = 7 * 86400
_NEW_IDLE = 180 * 86400
_WANTED = ("Joined", "Removed", "Erased", "Locked", "Started", "Ended")
_ROOMS = "SELECT id, due, ended FROM matches WHERE kind = 'room' AND NOT removed"
_ROWS = f"""
SELECT batch FROM events WHERE match = :match
AND ({" OR ".join(f"batch LIKE '%{name}%'" for name in _WANTED)}) ORDER BY serial
"""
_NICKNAMES = """
SELECT seat, nickname FROM participants JOIN players ON players.id = participants.player
WHERE match = :match AND nickname IS NOT NULL ORDER BY seat
"""
_ADD_ROW = """
INSERT INTO events (match, serial, batch)
VALUES (:match, :serial, :batch)
"""
_ADD_ROOM = """
INSERT INTO rooms (match, title, locked, host_seen, round, in_play)
VALUES (:match, '', :locked, :seen, :round, :in_play)
"""
_NOTE_SEAT = """
UPDATE participants SET name = :name, is_current = :is_current
WHERE match = :match AND seat = :seat AND player != ''
"""
_COPY_PARTICIPANTS = """
INSERT INTO new_participants (match, seat, player, is_current, erased_from)
SELECT match, seat, coalesce(player, ''), player IS NOT NULL, erased_from FROM participants
"""


def upgrade() -> None:
    _create_tables()
    op.execute(_COPY_PARTICIPANTS)
    op.drop_table("participants")
    op.rename_table("new_participants", "participants")
    op.create_index("participants_by_player", "participants", ["player"])
    connection = op.get_bind()
    for room in connection.execute(sa.text(_ROOMS)).all():
        _upgrade_room(connection, *room)


def _key(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _create_tables() -> None:
    op.create_table(
        "new_participants",
        *(_key("match", sa.Text), _key("seat"), _key("player", sa.Text)),
        sa.Column("name", sa.Text),
        *_required(is_current=sa.Boolean),
        sa.Column("erased_from", sa.Integer),
    )
    op.create_table(
        "rooms",
        _key("match", sa.Text),
        *_required(title=sa.Text, locked=sa.Boolean, host_seen=sa.Double),
        *_required(round=sa.Integer, in_play=sa.Boolean),
    )
    op.create_table(
        "checkpoints",
        _key("match", sa.Text),
        *_required(serial=sa.Integer, is_trimmed=sa.Boolean, state=sa.Text),
    )
    op.create_index("checkpoints_by_trimming", "checkpoints", ["is_trimmed"])
    op.create_table(
        "room_rounds",
        *(_key("match", sa.Text), _key("round")),
        *_required(rules=sa.Text, start=sa.Text, began=sa.Double),
        sa.Column("tries", sa.Integer),
        *_required(places=sa.Text),
    )
    op.create_table(
        "room_games",
        *(_key("match", sa.Text), _key("seat"), _key("round")),
        *_required(turns=sa.Text, earlier_turns=sa.Text),
    )


def _upgrade_room(connection: sa.Connection, match: str, due: float, ended: float | None) -> None:
    own = {"match": match}
    room: dict[str, Any] = {"locked": False, "round": 0, "in_play": False, "seen": 0}
    seats, removed = 0, dict[int, bool]()
    for batch in connection.scalars(sa.text(_ROWS), own).all():
        for name, *fields in json.loads(batch):
            seats += name == "Joined"
            room["round"] += name == "Started"
            if name in ("Started", "Ended"):
                room["in_play"] = name == "Started"
            if name == "Started":
                room["seen"] = fields[2]
            if name == "Locked":
                room["locked"] = fields[0]
            if name == "Removed":
                removed[fields[0]] = fields[1]

    nicknames = {row.seat: row.nickname for row in connection.execute(sa.text(_NICKNAMES), own)}
    names = _names_shown(nicknames, removed)
    added: list[list[object]] = [["Named", seat, name] for seat, name in names.items()]
    # A ban used to put the host out for good.
    if removed.pop(0, False):
        added.append(["Removed", 0, False])
    if ended is None:
        if not room["in_play"]:
            room["seen"] = due - _OLD_IDLE
            later = "UPDATE matches SET due = :due WHERE id = :match"
            connection.execute(sa.text(later), {**own, "due": room["seen"] + _NEW_IDLE})
        added += [["Visited", room["seen"]], ["ProjectorLinked", secrets.token_hex(16)]]

    last = connection.scalar(sa.text("SELECT max(serial) FROM events WHERE match = :match"), own)
    batch = json.dumps(added, separators=(",", ":"))
    connection.execute(sa.text(_ADD_ROW), {**own, "serial": last + 1, "batch": batch})
    connection.execute(sa.text(_ADD_ROOM), own | room)
    rows = [
        {**own, "seat": seat, "name": names.get(seat), "is_current": not removed.get(seat)}
        for seat in range(seats)
    ]
    connection.execute(sa.text(_NOTE_SEAT), rows)


def _names_shown(nicknames: dict[int, str], removed: dict[int, bool]) -> dict[int, str]:
    """A second Li was "Li (2)". Removed guests held no name, so they come last."""
    names: dict[int, str] = {}
    for seat in sorted(nicknames, key=lambda seat: (removed.get(seat, False), seat)):
        name, number = nicknames[seat], 1
        while name in names.values():
            number += 1
            name = f"{nicknames[seat]} ({number})"
        names[seat] = name
    return names
