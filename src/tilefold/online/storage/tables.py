"""The tables as they are today. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),  # the hash of their first device's token
    Column("nickname", Text),
    Column("code_hash", Text),  # of their sign-in code
    Column("seen", Double, nullable=False),
    Column("last_daily", Date),  # it outlasts the game, so that deleting gives no second try
    Column("copy_off", Boolean, nullable=False, default=False),
    Column("copy_revision", BigInteger, nullable=False, default=0),  # the latest in their copy
    Column("copy_bytes", BigInteger, nullable=False, default=0),
    Index("players_by_code", "code_hash", unique=True),
)

# Players who have been merged into others. Journals and `participants` still name these ids.
former_ids = Table(
    "former_ids",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Index("former_ids_by_player", "player"),
)

devices = Table(
    "devices",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player", Text),  # null once it has been signed out
    Column("label", Text, nullable=False, default=""),  # its browser and system
    Column("seen", Double, nullable=False),
    Column("copy_revision", BigInteger, nullable=False, default=0),  # the latest that it was sent
    Index("devices_by_player", "player"),
)

# The copy of what a player's browsers hold. The server reads neither `data` nor `turns`.
copies = Table(
    "copies",
    metadata,
    Column("player", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("bytes", Integer, nullable=False),
    Column("data", Text, nullable=False),
    Column("turns", Text, nullable=False),
    Index("copies_by_revision", "player", "revision"),
)

# What is looked up about a match. Its events are the whole truth.
matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),  # an `events.Kind`
    Column("size", Text),  # of a daily or ranked game
    Column("removed", Boolean, nullable=False, default=False),  # its journal is being deleted
    Column("owner", Text, nullable=False),  # who opened it; empty once they have been forgotten
    Column("day", Date, nullable=False),
    Column("address", Text),  # a keyed hash, for an open race's or room's first two days
    Column("due", Double),  # when the sweep should look at it, while it is open
    Column("ended", Double),
    Column("score", BigInteger),
    Column("top_tile", BigInteger),
    Column("posted", Boolean, nullable=False, default=False),
    Column("code", Text),  # an open room's short code
    Index("matches_by_code", "code", unique=True),
    Index("matches_by_owner", "owner", "kind", "day"),
    Index("matches_by_address", "address"),
    Index("matches_by_due", "due"),
    Index("matches_by_end", "kind", "posted", "ended"),
    Index("matches_by_removal", "removed"),
)

# Who has each seat of each match, by the id in its journal. In a room, several players may.
participants = Table(
    "participants",
    metadata,
    Column("match", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player", Text, primary_key=True),  # empty in a row that marks the seat for erasing
    Column("name", Text),  # in a room
    Column("is_current", Boolean, nullable=False, default=False),
    Column("erased_from", Integer),  # the serial from which on the seat has been erased
    Index("participants_by_player", "player"),
)

# What is looked up about a room, beyond its row in `matches`.
rooms = Table(
    "rooms",
    metadata,
    Column("match", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("host_seen", Double, nullable=False),
    Column("round", Integer, nullable=False),
    Column("in_play", Boolean, nullable=False),
)

# Each room's latest. With the next two tables, it takes the place of the events before it.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("match", Text, primary_key=True),
    Column("serial", Integer, nullable=False),
    Column("is_trimmed", Boolean, nullable=False),  # those events have been deleted
    Column("state", Text, nullable=False),
    Index("checkpoints_by_trimming", "is_trimmed"),
)

# A row is written once another round or term has begun, and never changes.
room_rounds = Table(
    "room_rounds",
    metadata,
    Column("match", Text, primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("rules", Text, nullable=False),
    Column("start", Text, nullable=False),
    Column("began", Double, nullable=False),
    Column("tries", Integer),
    Column("places", Text, nullable=False),
)

# Each seat's best try. In a round under way: the present try, and the best before it.
room_games = Table(
    "room_games",
    metadata,
    Column("match", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("turns", Text, nullable=False),
    Column("earlier_turns", Text, nullable=False),
)

# The key is what puts events in one order, however many processes add to a match.
events = Table(
    "events",
    metadata,
    Column("match", Text, primary_key=True),
    Column("serial", Integer, primary_key=True, autoincrement=False),
    Column("batch", Text, nullable=False),
    sqlite_with_rowid=False,
)

days = Table(
    "days",
    metadata,
    Column("day", Date, primary_key=True),
    Column("secret", Text, nullable=False),
)

# Who waits for anyone to race. A row counts for a few seconds.
pairings = Table(
    "pairings",
    metadata,
    Column("player", Text, primary_key=True),
    Column("expires", Double, nullable=False),
    Column("match", Text),  # once they have been paired
)

bans = Table(
    "bans",
    metadata,
    Column("player", Text, primary_key=True),
    Column("nickname", Text, nullable=False),  # as it was at the ban
)

# Each player's latest link to another device.
transfers = Table(
    "transfers",
    metadata,
    Column("player", Text, primary_key=True),
    Column("digest", Text, nullable=False),  # of the link's code
    Column("expires", Double, nullable=False),
    Column("claimed_by", Text),  # the hash of the token that asked
    Index("transfers_by_digest", "digest"),
    Index("transfers_by_expiry", "expires"),
)

# Each player's best game on each leaderboard.
entries = Table(
    "entries",
    metadata,
    Column("player", Text, primary_key=True),
    Column("leaderboard", Text, primary_key=True),
    Column("match", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("ended", Double, nullable=False),
    Index("entries_by_match", "match"),
)
Index("entries_by_score", entries.c.leaderboard, entries.c.score.desc(), entries.c.ended)

# How many entries lie in each band of scores, so that a rank is a short sum and not a long count.
bands = Table(
    "bands",
    metadata,
    Column("leaderboard", Text, primary_key=True),
    Column("width", Integer, primary_key=True, autoincrement=False),
    Column("band", BigInteger, primary_key=True, autoincrement=False),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)
