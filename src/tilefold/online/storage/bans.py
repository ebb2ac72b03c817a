"""Players whom the operator has shut out of online play."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from tilefold.online.errors import BANNED, BannedError
from tilefold.online.players import public_id, tidy
from tilefold.online.storage.database import upsert
from tilefold.online.storage.tables import bans, former_ids


class Ban(NamedTuple):
    player: str
    nickname: str
    """As it was at the ban. Only the operator sees it, to find the ban by."""

    @property
    def id(self) -> str:
        return public_id(self.player)


def listed(connection: sa.Connection) -> list[Ban]:
    rows = connection.execute(bans.select().order_by(bans.c.nickname, bans.c.player))
    return [Ban(*row) for row in rows]


def find(connection: sa.Connection, name_or_id: str) -> list[Ban]:
    """The ban with that id, or else all with that nickname."""
    every, name = listed(connection), tidy(name_or_id)
    by_id = [ban for ban in every if ban.id == name]
    return by_id or [ban for ban in every if name and ban.nickname == name]


def banned_among(connection: sa.Connection, players: Collection[str]) -> set[str]:
    """A former id, as a journal has it, is banned with its player."""
    own = sa.select(bans.c.player).where(bans.c.player.in_(players))
    former = sa.select(former_ids.c.id).join(bans, bans.c.player == former_ids.c.player)
    return set(connection.scalars(own.union(former.where(former_ids.c.id.in_(players)))))


def is_banned(connection: sa.Connection, player: str) -> bool:
    return bool(banned_among(connection, [player]))


def refuse_if_banned(connection: sa.Connection, player: str) -> None:
    if is_banned(connection, player):
        raise BannedError(BANNED)


def add(connection: sa.Connection, player: str, nickname: str) -> Ban:
    """A ban that is there already stays as it is."""
    banning = upsert(connection, bans).values(player=player, nickname=nickname)
    connection.execute(banning.on_conflict_do_nothing())
    return Ban(*connection.execute(bans.select().where(bans.c.player == player)).one())


def move(connection: sa.Connection, player: str, other: str) -> None:
    """If `other` is banned, `player` is in their place."""
    if ban := connection.execute(bans.select().where(bans.c.player == other)).first():
        add(connection, player, ban.nickname)
        lift(connection, other)


def lift(connection: sa.Connection, player: str) -> None:
    connection.execute(bans.delete().where(bans.c.player == player))
