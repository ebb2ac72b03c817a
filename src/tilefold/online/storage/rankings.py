"""Leaderboards: one entry a player, for each mode and period."""

from datetime import date
from typing import Any, Literal, NamedTuple, get_args

import sqlalchemy as sa

from tilefold.online.errors import NotFoundError
from tilefold.online.players import tidy
from tilefold.online.referee import day_of
from tilefold.online.storage import bans, names
from tilefold.online.storage.database import change_returning, lock_for_writing, upsert
from tilefold.online.storage.tables import bands, entries, matches, players, transfers

Mode = Literal["daily", "3x3", "4x4", "5x5"]
Period = Literal["day", "week", "all"]
PAGE = 50
WIDE_BAND = 1024


class Entry(NamedTuple):
    rank: int
    """Equal scores share one."""
    nickname: str
    score: int
    top_tile: int
    match: str
    sealed: bool
    """A daily game whose day has not ended; its replay would give the deal away."""
    you: bool


class Leaderboard(NamedTuple):
    top: list[Entry]
    own: Entry | None
    players: int


def name_of(mode: str, period: Period, day: date) -> str:
    return {"day": f"{mode}/{day}", "week": f"{mode}/{day:%G-W%V}", "all": mode}[period]


def post(
    connection: sa.Connection, player: str, match_id: str, nickname: str | None, now: float
) -> str:
    """Enter a finished game, under a new nickname or the player's own; returns which.

    It is entered once only, so a removed entry stays removed.
    """
    lock_for_writing(connection)
    bans.refuse_if_banned(connection, player)
    is_solo = matches.c.kind.in_(("daily", "ranked"))
    own = (matches.c.id == match_id, matches.c.owner == player, is_solo)
    match = connection.execute(matches.select().where(*own, matches.c.score > 0)).first()
    if not match:
        raise NotFoundError("You have no such finished game with a score.")
    mode = "daily" if match.kind == "daily" else match.size
    known = names.nickname_of(connection, player)
    if match.posted:
        as_good = (entries.c.leaderboard == mode, entries.c.score >= match.score)
        if known and connection.scalar(
            entries.select().where(entries.c.player == player, *as_good)
        ):
            return known
        raise NotFoundError("That game's entry has been removed, and cannot be made again.")
    if nickname is None and known:
        nickname = known
    else:
        nickname = names.set_nickname(connection, player, nickname or "", now)
    connection.execute(matches.update().where(*own).values(posted=True))
    day = match.day if mode == "daily" else day_of(match.ended)
    for period in get_args(Period):
        name = name_of(mode, period, day)
        mine = sa.and_(entries.c.player == player, entries.c.leaderboard == name)
        if match.score > (connection.scalar(sa.select(entries.c.score).where(mine)) or 0):
            _delete_entries(connection, mine)
            entry = {"match": match_id, "score": match.score, "ended": match.ended}
            connection.execute(entries.insert(), {"player": player, "leaderboard": name, **entry})
            _count(connection, name, match.score, 1)
    return nickname


def remove_player(connection: sa.Connection, player: str) -> int:
    """Remove a player's entries and nickname; returns how many entries there were."""
    lock_for_writing(connection)
    connection.execute(players.update().where(players.c.id == player).values(nickname=None))
    connection.execute(transfers.delete().where(transfers.c.player == player))
    return _delete_entries(connection, entries.c.player == player)


def move_entries(connection: sa.Connection, player: str, other: str) -> None:
    """`player` gets the entries of `other`. Where both have one, the better stays."""
    rival = entries.alias()
    for loser, winner in ((player, other), (other, player)):
        is_beaten = sa.exists().where(
            rival.c.player == winner,
            rival.c.leaderboard == entries.c.leaderboard,
            rival.c.score >= entries.c.score,
        )
        _delete_entries(connection, sa.and_(entries.c.player == loser, is_beaten))
    connection.execute(entries.update().where(entries.c.player == other).values(player=player))


def find_players(connection: sa.Connection, name_or_match: str) -> list[str]:
    """The player who entered the game with that id, or else everyone with that nickname."""
    entered = sa.select(matches.c.owner).where(matches.c.posted, matches.c.owner != "")
    by_match = entered.where(matches.c.id == name_or_match)
    by_name = sa.select(players.c.id).where(
        players.c.nickname.in_((name_or_match, tidy(name_or_match)))
    )
    return list(connection.scalars(by_match).all() or connection.scalars(by_name).all())


def leaderboard(
    connection: sa.Connection, mode: Mode, period: Period, today: date, player: str | None
) -> Leaderboard:
    name = name_of(mode, period, today)
    listed = (
        sa.select(entries, players.c.nickname, matches.c.top_tile, matches.c.day)
        .join(players, players.c.id == entries.c.player)
        .join(matches, matches.c.id == entries.c.match)
        .where(entries.c.leaderboard == name)
    )
    rows = connection.execute(listed.order_by(entries.c.score.desc(), entries.c.ended).limit(PAGE))
    own = connection.execute(listed.where(entries.c.player == player)).first() if player else None

    def entry(row: sa.Row[*tuple[Any, ...]], rank: int) -> Entry:
        sealed = mode == "daily" and row.day >= today
        return Entry(
            rank, row.nickname, row.score, row.top_tile, row.match, sealed, row.player == player
        )

    top: list[Entry] = []
    for place, row in enumerate(rows, 1):
        top.append(entry(row, top[-1].rank if top and top[-1].score == row.score else place))
    own_entry = entry(own, 1 + _above(connection, name, own.score)) if own else None
    return Leaderboard(top, own_entry, _sum(connection, name, WIDE_BAND, sa.true()))


def can_be_replayed(connection: sa.Connection, match_id: str, today: date) -> bool:
    match = connection.execute(
        matches.select().where(
            matches.c.id == match_id, sa.exists().where(entries.c.match == match_id)
        )
    ).first()
    return match is not None and (match.kind != "daily" or match.day < today)


def _above(connection: sa.Connection, name: str, score: int) -> int:
    """How many entries score more: the higher wide bands, and exact scores within its own."""
    wide = score // WIDE_BAND
    nearby = bands.c.band.between(score + 1, (wide + 1) * WIDE_BAND - 1)
    far_above = _sum(connection, name, WIDE_BAND, bands.c.band > wide)
    return far_above + _sum(connection, name, 1, nearby)


def _sum(connection: sa.Connection, name: str, width: int, which: sa.ColumnElement[bool]) -> int:
    total = sa.select(sa.func.sum(bands.c.players))
    chosen = (bands.c.leaderboard == name, bands.c.width == width, which)
    return int(connection.scalar(total.where(*chosen)) or 0)


def _delete_entries(connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    deletion = entries.delete().where(which)
    deleted = change_returning(connection, deletion, entries.c.leaderboard, entries.c.score)
    for name, score in deleted:
        _count(connection, name, score, -1)
    return len(deleted)


def _count(connection: sa.Connection, name: str, score: int, change: int) -> None:
    for width in (1, WIDE_BAND):
        key = {"leaderboard": name, "width": width, "band": score // width}
        insert = upsert(connection, bands).values(players=change, **key)
        more = {"players": bands.c.players + change}
        connection.execute(insert.on_conflict_do_update(index_elements=list(key), set_=more))
