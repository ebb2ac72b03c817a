"""The copy of what a player's browsers hold: pieces of text by key, which only the page reads.

Every change gets a later revision than any before, so a device asks for what is newer than it has
seen. A change is stored only if its sender has seen the item that it replaces. Otherwise the sender
is given that item, merges the two, and sends the result.
"""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa

from tilefold.core.errors import TilefoldError
from tilefold.online.errors import CopyOffError
from tilefold.online.players import hash_of
from tilefold.online.storage.database import Database, upsert
from tilefold.online.storage.players import note_visit, player_of
from tilefold.online.storage.tables import copies, devices, players

MAX_BYTES_OF_A_PLAYER = 256 * 2**20
ITEMS_AT_A_TIME = 200
_BYTES_AT_A_TIME = 256 * 2**10
# About what a row and its index entries take, beside its text.
_BYTES_FOR_A_ROW = 200
_NOTE_VISIT_EVERY = 3600
_REQUESTS_IN_A_COMMIT = 12
_PAUSE_BETWEEN_COMMITS = 0.02


class Change(NamedTuple):
    key: str
    data: str
    """Empty to remove the item."""
    turns: str
    keep: int
    """So many characters of the stored turns come before `turns`."""
    base: int
    """The revision that they are kept from."""


class Item(NamedTuple):
    key: str
    revision: int
    data: str
    turns: str


class Request(NamedTuple):
    token: str
    label: str
    since: int
    changes: Sequence[Change]
    free_bytes: int
    """The bytes that the address and the server can still take."""
    now: float


class ExchangeResult(NamedTuple):
    revision: int = 0
    items: Sequence[Item] = ()
    more: bool = False
    stored: Mapping[str, int] = {}
    lost: bool = False
    """The server has less than it once gave this device, as after a restore."""
    known: bool = False
    grown: int = 0
    over_own_budget: bool = False
    out_of_space: bool = False


_OWN = copies.c.player == sa.bindparam("player")
_DEVICE = devices.select().where(devices.c.token_hash == sa.bindparam("hash"))
_LOCK_PLAYER = (
    players.select()
    .where(players.c.id == _DEVICE.with_only_columns(devices.c.player).scalar_subquery())
    .with_for_update()
)
_NEWER = (copies.c.revision > sa.bindparam("since"), _OWN)
_SIZES = sa.select(copies.c.revision, copies.c.bytes).where(*_NEWER).order_by(copies.c.revision)
_ITEMS = sa.select(*(copies.c[name] for name in Item._fields)).order_by(copies.c.revision)
_ITEMS_UP_TO = _ITEMS.where(*_NEWER, copies.c.revision <= sa.bindparam("last"))
_STORED = copies.select().where(_OWN, copies.c.key.in_(sa.bindparam("keys", expanding=True)))
_UPDATE_PLAYER = players.update().where(players.c.id == sa.bindparam("which"))
_UPDATE_DEVICE = devices.update().where(devices.c.token_hash == sa.bindparam("which"))


class Copies:
    """Many players' changes share one commit, so that moves in matches seldom wait for one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        adding = upsert(database, copies)
        replaced = {name: adding.excluded[name] for name in ("revision", "bytes", "data", "turns")}
        self._put = adding.on_conflict_do_update(index_elements=["player", "key"], set_=replaced)
        self._waiting: list[tuple[Request, asyncio.Future[ExchangeResult | Exception]]] = []
        self._working: asyncio.Task[None] | None = None

    async def exchange(self, request: Request) -> ExchangeResult:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((request, done))
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        outcome: ExchangeResult | Exception = await asyncio.shield(done)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _work(self) -> None:
        while self._waiting:
            batch = self._take_batch()
            work = partial(self._exchange_all, [request for request, _ in batch])
            try:
                outcomes = await self._database.write_beside_moves(work)
            except Exception as error:
                # The waiting requests would fail too, each after its own timeout.
                batch, self._waiting = batch + self._waiting, []
                outcomes = [error] * len(batch)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                done.set_result(outcome)
            await asyncio.sleep(_PAUSE_BETWEEN_COMMITS)

    def _take_batch(self) -> list[tuple[Request, "asyncio.Future[ExchangeResult | Exception]"]]:
        count = changes = 0
        for request, _ in self._waiting[:_REQUESTS_IN_A_COMMIT]:
            count, changes = count + 1, changes + len(request.changes)
            if changes >= ITEMS_AT_A_TIME:
                break
        batch, self._waiting = self._waiting[:count], self._waiting[count:]
        return batch

    def _exchange_all(
        self, requests: list[Request], connection: sa.Connection
    ) -> list[ExchangeResult | Exception]:
        outcomes: list[ExchangeResult | Exception] = []
        for request in requests:
            try:
                outcomes.append(self._exchange(connection, request))
            except TilefoldError as refusal:
                outcomes.append(refusal)
        return outcomes

    def _exchange(self, connection: sa.Connection, request: Request) -> ExchangeResult:
        asked, since = {"hash": hash_of(request.token)}, request.since
        player = connection.execute(_LOCK_PLAYER, asked).first()
        # Read after the lock, so that it cannot have been signed out by a deletion meanwhile.
        device = connection.execute(_DEVICE, asked).first()
        if not player or not device or not device.player:
            newcomer = player_of(connection, request.token)
            if since or not request.changes or request.free_bytes <= 0:
                return ExchangeResult(lost=bool(since), out_of_space=bool(request.changes))
            note_visit(connection, newcomer, request.now)
            player = connection.execute(_LOCK_PLAYER, asked).one()
            device = connection.execute(_DEVICE, asked).one()
        if player.copy_off:
            raise CopyOffError("This player keeps their games only on their devices.")
        if since > device.copy_revision:
            return ExchangeResult(lost=True, known=True)

        items, more = _newer_items(connection, player, since)
        outcome = ExchangeResult(items[-1].revision if more else player.copy_revision, items, more)
        if request.changes and not more:
            outcome = self._store(connection, player, request, outcome)
        is_stale = device.seen < request.now - _NOTE_VISIT_EVERY or device.label != request.label
        if outcome.stored or is_stale:
            row = {"copy_revision": max(outcome.revision, player.copy_revision)}
            row |= {"copy_bytes": player.copy_bytes + outcome.grown, "seen": request.now}
            connection.execute(_UPDATE_PLAYER, {"which": player.id, **row})
        if outcome.revision > device.copy_revision or is_stale:
            row = {"copy_revision": max(outcome.revision, device.copy_revision)}
            row |= {"seen": request.now, "label": request.label}
            connection.execute(_UPDATE_DEVICE, {"which": device.token_hash, **row})
        return outcome._replace(known=True)

    def _store(
        self,
        connection: sa.Connection,
        player: sa.Row[*tuple[Any, ...]],
        request: Request,
        outcome: ExchangeResult,
    ) -> ExchangeResult:
        changes = {change.key: change for change in request.changes}
        found = connection.execute(_STORED, {"player": player.id, "keys": list(changes)})
        before = {row.key: row for row in found}
        # From the clock, so that a database restored from a backup never uses one again.
        revision = max(player.copy_revision, int(request.now * 1e6))
        rows, stored, grown = [], {}, 0
        for key, data, turns, keep, base in changes.values():
            old = before.get(key)
            if (old and old.revision > request.since) or (
                keep and (not old or old.revision != base)
            ):
                continue
            turns = old.turns[:keep] + turns if old else turns
            size = _BYTES_FOR_A_ROW + len((key + data + turns).encode())
            growth = size - (old.bytes if old else 0)
            if growth > 0 and player.copy_bytes + grown + growth > MAX_BYTES_OF_A_PLAYER:
                outcome = outcome._replace(over_own_budget=True)
            elif growth > 0 and grown + growth > request.free_bytes:
                outcome = outcome._replace(out_of_space=True)
            else:
                revision, grown = revision + 1, grown + growth
                stored[key] = revision
                item = Item(key, revision, data, turns)
                rows.append({"player": player.id, "bytes": size, **item._asdict()})
        if not rows:
            return outcome
        connection.execute(self._put, rows)
        return outcome._replace(revision=revision, stored=stored, grown=grown)


def _newer_items(
    connection: sa.Connection, player: sa.Row[*tuple[Any, ...]], since: int
) -> tuple[list[Item], bool]:
    """The oldest of them, and whether more follow."""
    if since >= player.copy_revision:
        return [], False
    asked = {"player": player.id, "since": since}
    sizes = connection.execute(_SIZES.limit(ITEMS_AT_A_TIME + 1), asked).all()
    last = total = 0
    for revision, size in sizes[:ITEMS_AT_A_TIME]:
        if total < _BYTES_AT_A_TIME:
            last, total = revision, total + size
    items = [Item(*row) for row in connection.execute(_ITEMS_UP_TO, asked | {"last": last})]
    return items, len(items) < len(sizes)


def switch(connection: sa.Connection, player: str, on: bool, now: float) -> None:
    """While it is off, no device of the player's can store a copy."""
    own = players.update().where(players.c.id == player)
    if not on:
        note_visit(connection, player, now)
        delete(connection, player)
    connection.execute(own.values(copy_off=not on))


def delete(connection: sa.Connection, player: str) -> None:
    connection.execute(players.update().where(players.c.id == player).values(copy_bytes=0))
    connection.execute(devices.update().where(devices.c.player == player).values(copy_revision=0))
    connection.execute(copies.delete().where(copies.c.player == player))
