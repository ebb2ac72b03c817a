"""What is known of a room's members outside its journal."""

from typing import NamedTuple

import sqlalchemy as sa

from tilefold.online.match import Match
from tilefold.online.storage.bans import banned_among
from tilefold.online.storage.names import nicknames_of


class Roster(NamedTuple):
    names: dict[int, str]
    """By seat. A name that is in use already gets a number, as in "Li (2)"."""
    banned: set[str]


def read_roster(connection: sa.Connection, match: Match) -> Roster:
    players = [seat.player for seat in match.seats]
    nicknames = nicknames_of(connection, players)
    names: dict[int, str] = {}
    in_use: set[str] = set()
    for index, seat in enumerate(match.seats):
        if not seat.erased and (nickname := nicknames.get(seat.player)):
            name, number = nickname, 1
            while name in in_use:
                number += 1
                name = f"{nickname} ({number})"
            names[index] = name
            if not seat.removed:
                in_use.add(name)
    return Roster(names, banned_among(connection, players))
