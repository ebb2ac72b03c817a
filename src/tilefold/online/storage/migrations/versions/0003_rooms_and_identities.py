"""Rooms' codes, banned players, and the one-time links that take an identity to another device."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("matches", sa.Column("code", sa.Text))
    op.create_index("matches_by_code", "matches", ["code"], unique=True)
    op.create_table(
        "bans",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("nickname", sa.Text, nullable=False),
    )
    op.create_table(
        "transfers",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("sealed_token", sa.Text, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
        sa.Column("claimed_by", sa.Text),
    )
    op.create_index("transfers_by_digest", "transfers", ["digest"])
    op.create_index("transfers_by_expiry", "transfers", ["expires"])
