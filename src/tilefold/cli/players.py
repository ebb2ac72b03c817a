"""What the operator's commands share: the database, and finding a player in it."""

import asyncio
import logging
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from tilefold.core.errors import TilefoldError, quoted

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from tilefold.online.storage.database import Result, Work

Everyone = Annotated[bool, typer.Option("--all", help="Everyone with that nickname.")]


def in_database(url: str | None, work: "Work[Result]") -> "Result":
    """One transaction, beside any servers that are running."""
    from tilefold.online.storage.database import Database

    # The error is printed once, by the command line.
    logging.getLogger("tilefold").disabled = True
    with closing(Database(url, create=False)) as database:
        return asyncio.run(database.write(work))


def storable(who: str) -> str:
    """An argument can hold bytes that are not UTF-8, which no database takes."""
    return who.encode(errors="replace").decode()


def players_called(connection: "Connection", who: str, everyone: bool) -> list[str]:
    """By nickname or by an entry's id. Several are refused, unless `everyone` is meant."""
    from tilefold.online.storage import rankings

    players = rankings.find_players(connection, storable(who))
    if not players:
        raise TilefoldError(f"No player or entry has the nickname or id {quoted(who)}.")
    if len(players) > 1 and not everyone:
        raise TilefoldError(
            f"{len(players)} players are called {quoted(who)}; give an entry's id, or --all."
        )
    return players
