"""Players with devices and a copy of their games; a match's participants, kind and size.

A player was the hash of a token. That hash stays as their id, and names their first device.
"""

import json
import time

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_JOININGS = """
SELECT matches.id, events.batch FROM matches JOIN events ON events.match = matches.id
WHERE matches.mode IN ('race', 'room')
AND (events.batch LIKE '%"Joined"%' OR events.batch LIKE '%"Replaced"%')
ORDER BY matches.id, events.serial
"""
_SOLO_PARTICIPANTS = """
INSERT INTO participants (match, seat, player)
SELECT id, 0, owner FROM matches WHERE mode NOT IN ('race', 'room', 'removed')
"""
_PLAYERS = """
INSERT INTO players (id, nickname, seen, last_daily, copy_off, copy_revision, copy_bytes)
SELECT known.player, nicknames.nickname, :now,
  (SELECT max(day) FROM matches WHERE owner = known.player AND mode = 'daily'), :no, 0, 0
FROM (
  SELECT player FROM nicknames UNION SELECT player FROM participants
  UNION SELECT player FROM bans UNION SELECT player FROM transfers
) AS known LEFT JOIN nicknames ON nicknames.player = known.player
"""
_DEVICES = """
INSERT INTO devices (token_hash, player, label, seen, copy_revision)
SELECT id, id, '', seen, 0 FROM players
"""
# The addresses go, because their hashes had no key.
_SPLIT_MODE = """
UPDATE matches SET address = NULL, removed = (mode = 'removed'),
  kind = CASE WHEN mode IN ('race', 'room', 'daily') THEN mode ELSE 'ranked' END,
  size = CASE WHEN mode = 'daily' THEN '4x4' WHEN mode IN ('3x3', '4x4', '5x5') THEN mode END
"""


def upgrade() -> None:
    _create_tables()
    connection = op.get_bind()
    _add_participants(connection)
    connection.execute(sa.text(_PLAYERS), {"now": time.time(), "no": False})
    op.execute(_DEVICES)
    op.drop_table("nicknames")
    with op.batch_alter_table("transfers") as transfers:
        transfers.drop_column("sealed_token")
    _split_mode()


def _create_tables() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("nickname", sa.Text),
        sa.Column("code_hash", sa.Text),
        sa.Column("seen", sa.Double, nullable=False),
        sa.Column("last_daily", sa.Date),
        sa.Column("copy_off", sa.Boolean, nullable=False),
        sa.Column("copy_revision", sa.BigInteger, nullable=False),
        sa.Column("copy_bytes", sa.BigInteger, nullable=False),
    )
    op.create_index("players_by_code", "players", ["code_hash"], unique=True)
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("player", sa.Text),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("seen", sa.Double, nullable=False),
        sa.Column("copy_revision", sa.BigInteger, nullable=False),
    )
    op.create_index("devices_by_player", "devices", ["player"])
    op.create_table(
        "participants",
        sa.Column("match", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player", sa.Text),
        sa.Column("erased_from", sa.Integer),
    )
    op.create_index("participants_by_player", "participants", ["player"])
    op.create_table(
        "copies",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("bytes", sa.Integer, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("turns", sa.Text, nullable=False),
    )
    op.create_index("copies_by_revision", "copies", ["player", "revision"])


def _add_participants(connection: sa.Connection) -> None:
    seated: dict[str, list[str]] = {}
    for match, batch in connection.execute(sa.text(_JOININGS)):
        players = seated.setdefault(match, [])
        for name, *fields in json.loads(batch):
            if name == "Replaced":
                del players[1:]
            if name in ("Joined", "Replaced"):
                players.append(fields[0])
    rows = [
        {"match": match, "seat": seat, "player": player}
        for match, players in seated.items()
        for seat, player in enumerate(players)
    ]
    if rows:
        adding = "INSERT INTO participants (match, seat, player) VALUES (:match, :seat, :player)"
        connection.execute(sa.text(adding), rows)
    op.execute(_SOLO_PARTICIPANTS)


def _split_mode() -> None:
    for index in ("matches_by_guest", "matches_by_owner", "matches_by_end"):
        op.drop_index(index, "matches")
    for name, kind in (("kind", sa.Text()), ("size", sa.Text()), ("removed", sa.Boolean())):
        op.add_column("matches", sa.Column(name, kind))
    op.execute(_SPLIT_MODE)
    with op.batch_alter_table("matches") as matches:
        matches.alter_column("kind", nullable=False)
        matches.alter_column("removed", nullable=False)
        matches.drop_column("mode")
        matches.drop_column("guest")
    op.create_index("matches_by_owner", "matches", ["owner", "kind", "day"])
    op.create_index("matches_by_end", "matches", ["kind", "posted", "ended"])
    op.create_index("matches_by_removal", "matches", ["removed"])
