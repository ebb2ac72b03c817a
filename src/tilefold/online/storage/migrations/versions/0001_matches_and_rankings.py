"""Matches and rankings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("address", sa.Text),
        sa.Column("due", sa.Double),
        sa.Column("ended", sa.Double),
        sa.Column("score", sa.BigInteger),
        sa.Column("top_tile", sa.BigInteger),
        sa.Column("posted", sa.Boolean, nullable=False),
    )
    op.create_index("matches_by_owner", "matches", ["owner", "mode", "day"])
    op.create_index("matches_by_address", "matches", ["address"])
    op.create_index("matches_by_due", "matches", ["due"])
    op.create_index("matches_by_end", "matches", ["mode", "ended"])
    op.create_table(
        "events",
        sa.Column("match", sa.Text, primary_key=True),
        sa.Column("serial", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("batch", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "days",
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("secret", sa.Text, nullable=False),
    )
    op.create_table(
        "nicknames",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("nickname", sa.Text, nullable=False),
    )
    op.create_table(
        "entries",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("leaderboard", sa.Text, primary_key=True),
        sa.Column("match", sa.Text, nullable=False),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("ended", sa.Double, nullable=False),
    )
    op.create_index("entries_by_match", "entries", ["match"])
    op.create_index("entries_by_score", "entries", ["leaderboard", sa.text("score DESC"), "ended"])
    op.create_table(
        "bands",
        sa.Column("leaderboard", sa.Text, primary_key=True),
        sa.Column("width", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("band", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("players", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
