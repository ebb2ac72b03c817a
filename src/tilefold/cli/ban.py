"""tilefold ban"""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from tilefold.cli.options import AsJson, DatabaseUrl
from tilefold.cli.output import printable
from tilefold.cli.players import Everyone, in_database, players_called, storable
from tilefold.core.errors import TilefoldError, quoted

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from tilefold.online.storage.bans import Ban


def ban(
    who: Annotated[
        str | None,
        typer.Argument(help="A name or an entry's id; with --lift, a name or a ban's id."),
    ] = None,
    lift: Annotated[bool, typer.Option("--lift", help="Let the player back in.")] = False,
    database: DatabaseUrl = None,
    everyone: Everyone = False,
    as_json: AsJson = False,
) -> None:
    """Remove a player, and shut them out of online play. With no player, list the bans."""
    from tilefold.online.storage import bans

    if who is None:
        if lift or everyone:
            raise TilefoldError("Name a player; `tilefold ban` alone lists the bans.")
        found, entries, label = in_database(database, bans.listed), 0, ""
    elif lift:
        found, entries = in_database(database, lambda db: _lift(db, who, everyone)), 0
        label = "Ban lifted: "
    else:
        found, entries = in_database(database, lambda db: _ban(db, who, everyone))
        label = "Banned: "
    if as_json:
        listed = [{"id": one.id, "nickname": one.nickname} for one in found]
        print(json.dumps({"bans": listed, "entries": entries}))
        return
    lines = [printable(f"{label}{one.id} {one.nickname}".strip()) for one in found]
    if entries:
        lines.append(f"Entries removed: {entries}")
    print("\n".join(lines) or "Nobody is banned.")


def _ban(connection: "Connection", who: str, everyone: bool) -> "tuple[list[Ban], int]":
    """The bans, and how many entries went with them."""
    from tilefold.online.storage import bans, names, participants, rankings
    from tilefold.online.storage.database import lock_for_writing

    # Or the player could take another name between the search and the ban.
    lock_for_writing(connection)
    earlier = bans.find(connection, storable(who))
    if earlier and not rankings.find_players(connection, storable(who)):
        return earlier, 0
    is_nickname = bool(rankings.find_players(connection, storable(who)))
    guests = [] if is_nickname else participants.guests_named(connection, storable(who))
    if len(guests) > 1 and not everyone:
        raise TilefoldError(f"{len(guests)} guests of rooms are called {quoted(who)}; give --all.")
    players = guests or players_called(connection, who, everyone)
    called = storable(who) if guests else ""
    added = [
        bans.add(connection, p, called or names.nickname_of(connection, p) or "") for p in players
    ]
    return added, sum(rankings.remove_player(connection, player) for player in players)


def _lift(connection: "Connection", who: str, everyone: bool) -> "list[Ban]":
    from tilefold.online.storage import bans

    found = bans.find(connection, storable(who))
    if not found:
        raise TilefoldError(f"No ban has the nickname or id {quoted(who)}.")
    if len(found) > 1 and not everyone:
        raise TilefoldError(
            f"{len(found)} banned players were called {quoted(who)}; "
            "give an id that `tilefold ban` lists, or --all."
        )
    for one in found:
        bans.lift(connection, one.player)
    return found
