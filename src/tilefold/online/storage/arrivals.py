"""Who is connecting to a match. After a restart a whole room does at once, and shares one read."""

import asyncio
import contextlib
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from tilefold.online.errors import SignedOutError
from tilefold.online.players import hash_of
from tilefold.online.storage.bans import banned_among
from tilefold.online.storage.database import Database
from tilefold.online.storage.participants import id_in_match
from tilefold.online.storage.players import player_of
from tilefold.online.storage.tables import devices, former_ids, players

# Older SQLite takes at most 999 values in a statement, and some are given twice.
_AT_A_TIME = 400


class Arrival(NamedTuple):
    token: str
    match: str


class Identity(NamedTuple):
    player: str = ""
    """The id by which the match's journal knows them."""
    refusal: str = ""
    """The code to turn them away with, if any."""


class Arrivals:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Arrival, asyncio.Future[Identity]]] = []
        self._reading: asyncio.Task[None] | None = None

    async def identify(self, token: str, match: str) -> Identity:
        answer: asyncio.Future[Identity] = asyncio.get_running_loop().create_future()
        self._waiting.append((Arrival(token, match), answer))
        if not self._reading or self._reading.done():
            self._reading = asyncio.create_task(self._read_all())
        return await asyncio.shield(answer)

    async def _read_all(self) -> None:
        while batch := self._waiting[:_AT_A_TIME]:
            del self._waiting[:_AT_A_TIME]
            arrivals, answers = zip(*batch, strict=True)
            try:
                found = await self._database.read(partial(_identify_all, arrivals=arrivals))
            except Exception as error:
                for answer in answers:
                    answer.set_exception(error)
            else:
                for answer, identity in zip(answers, found, strict=True):
                    answer.set_result(identity)


def _identify_all(connection: sa.Connection, arrivals: Sequence[Arrival]) -> list[Identity]:
    by_token = _players_of(connection, {it.token for it in arrivals})
    ids = list(by_token.values())
    banned = banned_among(connection, ids)
    merged = _among(connection, former_ids.c.player, ids)

    def identity(token: str, match: str) -> Identity:
        if not (player := by_token.get(token)):
            return Identity(refusal="signed_out")
        if player in banned:
            return Identity(refusal="banned")
        return Identity(id_in_match(connection, player, match) if player in merged else player)

    return [identity(*arrival) for arrival in arrivals]


def _players_of(connection: sa.Connection, tokens: Collection[str]) -> dict[str, str]:
    """As `player_of` gives them, without the tokens that have been signed out."""
    hashes = {hash_of(token): token for token in tokens}
    rows = connection.execute(devices.select().where(devices.c.token_hash.in_(hashes))).all()
    found = {hashes.pop(row.token_hash): row.player for row in rows}
    # The rest are new players, except in the rare case that a player has had that id.
    taken = _among(connection, players.c.id, hashes) | _among(connection, former_ids.c.id, hashes)
    for hashed, token in hashes.items():
        with contextlib.suppress(SignedOutError):
            found[token] = player_of(connection, token) if hashed in taken else hashed
    return {token: player for token, player in found.items() if player}


def _among(connection: sa.Connection, column: sa.Column[str], values: Collection[str]) -> set[str]:
    return set(connection.scalars(sa.select(column).where(column.in_(values)))) if values else set()
