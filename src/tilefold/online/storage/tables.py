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

REMOVED = "removed"
"""The mode of a match whose journal is being deleted."""

# What is looked up about a match. Its events are the whole truth.
matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("mode", Text, nullable=False),  # "race", "room", "daily", a ranked size, or REMOVED
    Column("owner", Text, nullable=False),
    Column("day", Date, nullable=False),
    Column("address", Text),  # hashed, and kept only while a race or room is open
    Column("due", Double),  # when the sweep should look at it, while it is open
    Column("ended", Double),
    Column("score", BigInteger),
    Column("top_tile", BigInteger),
    Column("posted", Boolean, nullable=False, default=False),
    Column("guest", Text),  # a race's second player
    Column("code", Text),  # an open room's short code
    Index("matches_by_code", "code", unique=True),
    Index("matches_by_guest", "guest"),
    Index("matches_by_owner", "owner", "mode", "day"),
    Index("matches_by_address", "address"),
    Index("matches_by_due", "due"),
    Index("matches_by_end", "mode", "ended"),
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

nicknames = Table(
    "nicknames",
    metadata,
    Column("player", Text, primary_key=True),
    Column("nickname", Text, nullable=False),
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
    Column("sealed_token", Text, nullable=False),
    Column("expires", Double, nullable=False),
    Column("claimed_by", Text),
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
