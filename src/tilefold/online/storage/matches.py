"""Opening matches, finding a player's own, and finding those that are overdue."""

import hmac
import secrets
from datetime import date, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from tilefold.core.rules import Rules
from tilefold.online import referee
from tilefold.online.dealer import new_secret
from tilefold.online.errors import DailyUsedError, TooManyMatchesError
from tilefold.online.events import Event, Kind, encode
from tilefold.online.match import Match
from tilefold.online.policy import POLICIES
from tilefold.online.seat import HOST
from tilefold.online.storage.bans import refuse_if_banned
from tilefold.online.storage.database import lock_for_writing, upsert
from tilefold.online.storage.names import nickname_of
from tilefold.online.storage.participants import participants_of, set_participants
from tilefold.online.storage.players import ids_of, note_visit
from tilefold.online.storage.rooms import note_room
from tilefold.online.storage.tables import days, events, matches, participants, players

MAX_OPEN_MATCHES = 1000
MAX_MATCHES_OF_A_PLAYER = 50_000
# It is never stored, so whoever reads the database cannot try every address against a hash.
_ADDRESS_KEY = secrets.token_bytes(32)
_AT_A_TIME = 200
_TRIES_FOR_A_CODE = 20
_RACES_LISTED = 3


class Attempt(NamedTuple):
    """One of a player's daily or ranked games."""

    id: str
    day: date
    score: int | None
    """None until it ends."""
    top_tile: int | None


def open_race(
    connection: sa.Connection, player: str, address: str, rules: Rules, seconds: int, now: float
) -> str:
    refuse_if_banned(connection, player)
    opening = referee.open_race(player, rules, seconds, now)
    return _insert(connection, now, opening, _within_limit(connection, address))


def open_paired_race(
    connection: sa.Connection, pair: tuple[str, str], address: str, now: float
) -> str:
    for player in pair:
        note_visit(connection, player, now)
    names = {player: nickname_of(connection, player) for player in pair}
    opening = referee.open_paired_race(names, now)
    return _insert(connection, now, opening, _within_limit(connection, address))


def open_room(
    connection: sa.Connection,
    host: str,
    address: str,
    rules: Rules,
    seconds: int,
    now: float,
    title: str = "",
) -> str:
    lock_for_writing(connection)
    refuse_if_banned(connection, host)
    address = _within_limit(connection, address)
    for _ in range(_TRIES_FOR_A_CODE):
        code = str(100_000 + secrets.randbelow(900_000))
        if not connection.scalar(sa.select(matches.c.id).where(matches.c.code == code)):
            opening = referee.open_room(host, rules, seconds, now, title)
            return _insert(connection, now, opening, address, code)
    raise TooManyMatchesError("This server has too many open rooms.")


def code_of(connection: sa.Connection, room: str) -> str | None:
    """None unless it is an open room."""
    code: str | None = connection.scalar(sa.select(matches.c.code).where(matches.c.id == room))
    return code


def _within_limit(connection: sa.Connection, address: str) -> str:
    """The address as it is stored, if it may open one more match."""
    address = hmac.new(_ADDRESS_KEY, address.encode(), "sha256").hexdigest()[:16]
    count = sa.select(sa.func.count()).where(matches.c.address == address)
    if connection.execute(count).scalar_one() >= MAX_OPEN_MATCHES:
        raise TooManyMatchesError(f"One address may have {MAX_OPEN_MATCHES:,} open matches.")
    return address


def open_solo(connection: sa.Connection, player: str, mode: str, now: float) -> str:
    """Today's daily attempt, or the ranked game in progress; a new one if there is none."""
    lock_for_writing(connection)
    refuse_if_banned(connection, player)
    today = referee.day_of(now)
    which = matches.c.day == today if mode == "daily" else matches.c.ended.is_(None)
    own = sa.select(matches.c.id).where(*_own(player, mode), which)
    if existing := connection.scalar(own):
        return str(existing)
    if mode != "daily":
        return _insert(connection, now, referee.open_solo(player, mode, now))
    if has_tried_daily(connection, player, today):
        raise DailyUsedError("You have had today's try. The next begins at midnight UTC.")
    note_visit(connection, player, now)
    connection.execute(players.update().where(players.c.id == player).values(last_daily=today))
    secret = daily_secret(connection, today)
    return _insert(connection, now, referee.open_solo(player, "4x4", now, secret))


def daily_secret(connection: sa.Connection, day: date) -> str:
    """What deals that day's tiles. Whoever needs it first makes it."""
    making = upsert(connection, days).values(day=day, secret=new_secret())
    connection.execute(making.on_conflict_do_nothing())
    return str(connection.scalar(sa.select(days.c.secret).where(days.c.day == day)))


def has_tried_daily(connection: sa.Connection, player: str, today: date) -> bool:
    last = connection.scalar(sa.select(players.c.last_daily).where(players.c.id == player))
    return bool(last == today)


def _own(player: str, mode: str) -> list[sa.ColumnElement[bool]]:
    """A mode is "daily", or the size of a ranked game."""
    if mode == "daily":
        return [matches.c.owner == player, matches.c.kind == "daily"]
    return [matches.c.owner == player, matches.c.kind == "ranked", matches.c.size == mode]


def _insert(
    connection: sa.Connection,
    now: float,
    opening: list[Event],
    address: str | None = None,
    code: str | None = None,
) -> str:
    match, match_id = Match.of(opening), secrets.token_hex(8)
    owner = match.seats[HOST].player
    if count_games(connection, owner) >= MAX_MATCHES_OF_A_PLAYER:
        raise TooManyMatchesError(f"A player may have {MAX_MATCHES_OF_A_PLAYER:,} online games.")
    note_visit(connection, owner, now)
    set_participants(connection, match_id, participants_of(match))
    if match.policy.has_host:
        note_room(connection, match_id, match)
    row = {"kind": match.kind, "size": match.rules.size if match.policy.is_solo else None}
    row |= {"owner": owner, "address": address}
    due = match.deadline or match.policy.idles_until(now)
    connection.execute(
        matches.insert().values(id=match_id, day=referee.day_of(now), due=due, code=code, **row)
    )
    connection.execute(events.insert(), {"match": match_id, "serial": 1, "batch": encode(opening)})
    return match_id


def latest_attempt(connection: sa.Connection, player: str, mode: str) -> Attempt | None:
    order = (matches.c.ended.desc().nulls_first(), matches.c.day.desc())
    row = connection.execute(_attempts(player, mode).order_by(*order)).first()
    return Attempt(*row) if row else None


def best_unposted(connection: sa.Connection, player: str, mode: str) -> Attempt | None:
    unposted = _attempts(player, mode).where(matches.c.score > 0, ~matches.c.posted)
    row = connection.execute(unposted.order_by(matches.c.score.desc())).first()
    return Attempt(*row) if row else None


def worth_posting(connection: sa.Connection, player: str, mode: str, today: date) -> Attempt | None:
    """Today's daily game; else the player's best game; else their last ranked game.

    Each counts until it is entered. Other games are left out, or all would be offered in turn.
    """
    finished = _attempts(player, mode).add_columns(matches.c.posted).where(matches.c.score > 0)

    def first_by(column: sa.Column[Any]) -> Attempt | None:
        row = connection.execute(finished.order_by(column.desc())).first()
        return Attempt(*row[:-1]) if row and not row.posted else None

    last, best = first_by(matches.c.ended), first_by(matches.c.score)
    if mode == "daily":
        return last if last and last.day == today else best
    return best or last


def _attempts(player: str, mode: str) -> sa.Select[*tuple[Any, ...]]:
    columns = (matches.c[name] for name in Attempt._fields)
    return sa.select(*columns).where(*_own(player, mode)).limit(1)


def unposted_games(connection: sa.Connection, player: str) -> list[tuple[str, str, int | None]]:
    """The id, mode and score of daily and ranked games that are in play, or can be posted."""
    own = (matches.c.owner == player, matches.c.kind.in_(("daily", "ranked")), ~matches.c.posted)
    is_wanted = sa.or_(matches.c.score > 0, matches.c.ended.is_(None))
    rows = connection.execute(matches.select().where(*own, is_wanted))
    return [(row.id, "daily" if row.kind == "daily" else row.size, row.score) for row in rows]


def open_races(connection: sa.Connection, player: str, now: float) -> list[str]:
    """The player's races that are under way or wait for a rival, the last to end first."""
    kinds = [kind for kind, policy in POLICIES.items() if policy.is_head_to_head]
    own = sa.select(participants.c.match).where(participants.c.player.in_(ids_of(player)))
    is_open = (matches.c.kind.in_(kinds), matches.c.ended.is_(None), matches.c.due > now)
    found = sa.select(matches.c.id).where(matches.c.id.in_(own), *is_open)
    return list(connection.scalars(found.order_by(matches.c.due.desc()).limit(_RACES_LISTED)))


def count_games(connection: sa.Connection, player: str) -> int:
    own = participants.c.player.in_(ids_of(player))
    return connection.execute(sa.select(sa.func.count()).where(own)).scalar_one()


def streak(connection: sa.Connection, player: str, today: date) -> int:
    """Days in a row with a daily score. Today, until it has one, does not break the run."""
    own = (*_own(player, "daily"), matches.c.score > 0)
    played = set(connection.scalars(sa.select(matches.c.day).where(*own)))
    last = today if today in played else today - timedelta(1)
    return next(n for n in range(len(played) + 1) if last - timedelta(n) not in played)


def overdue(connection: sa.Connection, now: float) -> dict[str, Kind]:
    """Each one's id and kind."""
    due = sa.select(matches.c.id, matches.c.kind).where(matches.c.due <= now).limit(_AT_A_TIME)
    return {row.id: row.kind for row in connection.execute(due)}
