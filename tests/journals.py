"""Long online games, put straight into a server's database: playing one would take an hour."""

import secrets
from datetime import date

import sqlalchemy as sa

from tilefold.online.events import Joined, Moved, Opened, Started, encode
from tilefold.online.players import hash_of
from tilefold.online.storage import tables
from tilefold.online.storage.participants import Participant, set_participants


def store_ranked_game(database_url, token, game):
    """Stores it as still in play, with a row for each move, and returns its id."""
    match, record, player = secrets.token_hex(8), game.record, hash_of(token)
    opening = [
        Opened("ranked", record.rules, None, None),
        Joined(player),
        Started(str(record.start), ["secret"], 0, None),
    ]
    batches = [opening, *([Moved(0, *turn)] for turn in record.turns)]
    engine = sa.create_engine(database_url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        row = {"id": match, "kind": "ranked", "size": "5x5", "owner": player, "day": date.today()}
        connection.execute(tables.matches.insert(), row)
        set_participants(connection, match, {0: {Participant(player)}})
        connection.execute(
            tables.events.insert(),
            [
                {"match": match, "serial": serial, "batch": encode(batch)}
                for serial, batch in enumerate(batches, 1)
            ],
        )
    engine.dispose()
    return match
