"""A race's second player, so that their races can be removed; and an end for idle ranked games."""

import json
import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# Whoever joins does so in a journal's second row.
_SECOND_ROWS = """
SELECT matches.id, events.batch FROM matches JOIN events ON events.match = matches.id
WHERE matches.mode = 'race' AND events.serial = 2
"""


def upgrade() -> None:
    op.add_column("matches", sa.Column("guest", sa.Text))
    op.create_index("matches_by_guest", "matches", ["guest"])
    connection = op.get_bind()
    guests = [
        {"id": match, "guest": event[1]}
        for match, batch in connection.execute(sa.text(_SECOND_ROWS))
        for event in json.loads(batch)
        if event[0] == "Joined"
    ]
    if guests:
        connection.execute(sa.text("UPDATE matches SET guest = :guest WHERE id = :id"), guests)
    connection.execute(
        sa.text("UPDATE matches SET due = :due WHERE ended IS NULL AND due IS NULL"),
        {"due": time.time() + 30 * 86400},
    )
