"""tilefold remove"""

import asyncio
import json
import logging
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from tilefold.cli.options import AsJson, DatabaseUrl
from tilefold.core.errors import TilefoldError, quoted

if TYPE_CHECKING:
    from sqlalchemy import Connection


def remove(
    who: Annotated[
        str, typer.Argument(help="A nickname, or the id of one of the player's entries.")
    ],
    database: DatabaseUrl = None,
    everyone: Annotated[bool, typer.Option("--all", help="Everyone with that nickname.")] = False,
    as_json: AsJson = False,
) -> None:
    """Remove a player's entries and nickname from the leaderboards."""
    from tilefold.online.storage import rankings
    from tilefold.online.storage.database import Database

    def work(connection: "Connection") -> int:
        players = rankings.find_players(connection, who)
        if not players:
            raise TilefoldError(f"No entry has the nickname or id {quoted(who)}.")
        if len(players) > 1 and not everyone:
            raise TilefoldError(
                f"{len(players)} players are called {quoted(who)}; give an entry's id, or --all."
            )
        return sum(rankings.remove_player(connection, player) for player in players)

    # The error is printed once, by the command line.
    logging.getLogger("tilefold").disabled = True
    with closing(Database(database, create=False)) as storage:
        count = asyncio.run(storage.write(work))
    print(json.dumps({"entries": count}) if as_json else f"Entries removed: {count}")
