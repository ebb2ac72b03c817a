"""tilefold remove"""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from tilefold.cli.options import AsJson, DatabaseUrl
from tilefold.cli.players import Everyone, in_database, players_called

if TYPE_CHECKING:
    from sqlalchemy import Connection


def remove(
    who: Annotated[
        str, typer.Argument(help="A nickname, or the id of one of the player's entries.")
    ],
    database: DatabaseUrl = None,
    everyone: Everyone = False,
    as_json: AsJson = False,
) -> None:
    """Remove a player's entries and nickname from the leaderboards."""
    from tilefold.online.storage import rankings

    def work(connection: "Connection") -> int:
        players = players_called(connection, who, everyone)
        return sum(rankings.remove_player(connection, player) for player in players)

    count = in_database(database, work)
    print(json.dumps({"entries": count}) if as_json else f"Entries removed: {count}")
