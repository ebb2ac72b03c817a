"""tilefold sign-in-code"""

import json
import time
from typing import TYPE_CHECKING, Annotated

import typer

from tilefold.cli.options import AsJson, DatabaseUrl
from tilefold.cli.output import printable
from tilefold.cli.players import in_database, storable
from tilefold.core.errors import TilefoldError, quoted

if TYPE_CHECKING:
    from sqlalchemy import Connection


def sign_in_code(
    who: Annotated[
        str | None, typer.Argument(help="A nickname, or an id that this command lists.")
    ] = None,
    database: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Give a player a new sign-in code. With no player, list those who were here last."""
    from tilefold.online.storage import players

    if who is not None:
        code = in_database(database, lambda db: _issue(db, storable(who)))
        advice = f"{code}\nType it under Settings, You, Sign in. Any earlier code has ended."
        print(json.dumps({"code": code}) if as_json else advice)
        return
    latest = in_database(database, players.latest_players)
    if as_json:
        print(json.dumps({"players": [one._asdict() for one in latest]}))
        return
    for one in latest:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(one.seen))
        print(printable(f"{one.id}  {when}  {one.games:>6,} games  {one.nickname or ''}".strip()))
    print("Run this again with one of those ids." if latest else "Nobody has played here yet.")


def _issue(connection: "Connection", who: str) -> str:
    from tilefold.online.storage import players, rankings

    found = players.with_public_id(connection, who) or rankings.find_players(connection, who)
    if len(found) != 1:
        problem = f"{len(found)} players have" if found else "No player has"
        raise TilefoldError(
            f"{problem} the nickname or id {quoted(who)}; `tilefold sign-in-code` alone lists ids."
        )
    return players.replace_sign_in_code(connection, found[0], time.time())
