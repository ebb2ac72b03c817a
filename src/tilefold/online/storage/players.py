"""Players and their devices. Nothing is stored of a token until something is stored for it."""

import hmac
from typing import NamedTuple

import sqlalchemy as sa

from tilefold.core.errors import MalformedError
from tilefold.online.errors import NotFoundError, SignedOutError
from tilefold.online.players import (
    PUBLIC_ID_LENGTH,
    SIGN_IN_CODE_LENGTH,
    hash_of,
    new_sign_in_code,
    public_id,
    read_sign_in_code,
)
from tilefold.online.storage.database import lock_for_writing, upsert
from tilefold.online.storage.tables import copies, devices, former_ids, players, transfers

MAX_DEVICES = 100
_ID_LENGTH = 16
_LISTED = 50
_DEVICE = sa.select(devices.c.player).where(devices.c.token_hash == sa.bindparam("hash"))
_PLAYER = sa.union_all(
    *(sa.select(it.c.id).where(it.c.id == sa.bindparam("hash")) for it in (players, former_ids))
)


class Device(NamedTuple):
    id: str
    label: str
    seen: float
    you: bool


class ListedPlayer(NamedTuple):
    id: str
    nickname: str | None
    seen: float
    games: int
    """In their copy."""


def player_of(connection: sa.Connection, token: str) -> str:
    """A token that the server has not met is a new player, whose id is the token's hash."""
    asked = {"hash": hash_of(token)}
    device = connection.execute(_DEVICE, asked).first()
    if device and device.player:
        return str(device.player)
    # A player outlives their first device, whose token must not lead back to them.
    if device or connection.scalar(_PLAYER, asked):
        # The two may have been stored between the two questions.
        if not device and (player := connection.scalar(_DEVICE, asked)):
            return str(player)
        raise SignedOutError
    return asked["hash"]


def ids_of(player: str) -> sa.CompoundSelect[str]:
    """Their own, and those of the players who have been merged into them."""
    former = sa.select(former_ids.c.id).where(former_ids.c.player == player)
    return sa.union_all(sa.select(sa.literal(player, sa.Text)), former)


def note_visit(connection: sa.Connection, player: str, now: float) -> None:
    """Stores the player, with their first device, if they are new."""
    if connection.execute(players.update().where(players.c.id == player).values(seen=now)).rowcount:
        return
    for table, row in (
        (players, {"id": player}),
        (devices, {"token_hash": player, "player": player}),
    ):
        adding = upsert(connection, table).values(seen=now, **row)
        connection.execute(adding.on_conflict_do_nothing())


def device_id(token_hash: str) -> str:
    return token_hash[:_ID_LENGTH]


def devices_of(connection: sa.Connection, player: str, token: str) -> list[Device]:
    """The latest first."""
    own = devices.select().where(devices.c.player == player).order_by(devices.c.seen.desc())
    return [
        Device(device_id(row.token_hash), row.label, row.seen, row.token_hash == hash_of(token))
        for row in connection.execute(own)
    ]


def token_for(asker_token: str, code: str) -> str:
    """A new device's token. Asking again gives the same, in case the answer was lost."""
    return hmac.new(asker_token.encode(), code.encode(), "sha256").hexdigest()


def add_device(connection: sa.Connection, player: str, token: str, label: str, now: float) -> None:
    lock_for_writing(connection)
    token_hash = hash_of(token)
    others = (devices.c.player == player, devices.c.token_hash != token_hash)
    if connection.execute(sa.select(sa.func.count()).where(*others)).scalar_one() >= MAX_DEVICES:
        # Refusing would shut out someone who has lost them all.
        oldest = sa.select(devices.c.token_hash).where(*others).order_by(devices.c.seen).limit(1)
        sign_out_where(connection, devices.c.token_hash == connection.scalar(oldest), now)
    row = {"player": player, "label": label, "seen": now}
    adding = upsert(connection, devices).values(token_hash=token_hash, **row)
    connection.execute(adding.on_conflict_do_update(index_elements=["token_hash"], set_=row))
    note_visit(connection, player, now)


def sign_out(connection: sa.Connection, player: str, device: str, now: float) -> None:
    """Any link to another device ends too, since that device may have made it."""
    lock_for_writing(connection)
    named = sa.func.substr(devices.c.token_hash, 1, _ID_LENGTH) == device
    if not sign_out_where(connection, sa.and_(devices.c.player == player, named), now):
        raise NotFoundError("You have no such device.")
    connection.execute(transfers.delete().where(transfers.c.player == player))


def sign_out_where(connection: sa.Connection, which: sa.ColumnElement[bool], now: float) -> int:
    """Only the token's hash stays, so that the device can be told."""
    forgetting = devices.update().where(which).values(player=None, label="", copy_revision=0)
    return connection.execute(forgetting.values(seen=now)).rowcount


def signed_out_among(connection: sa.Connection, token_hashes: list[str]) -> set[str]:
    which = (devices.c.token_hash.in_(token_hashes), devices.c.player.is_(None))
    return set(connection.scalars(sa.select(devices.c.token_hash).where(*which)))


def replace_sign_in_code(connection: sa.Connection, player: str, now: float) -> str:
    code = new_sign_in_code()
    set_sign_in_code(connection, player, code, now)
    return code


def set_sign_in_code(connection: sa.Connection, player: str, code: str, now: float) -> None:
    lock_for_writing(connection)
    signs = read_sign_in_code(code)
    is_taken = sa.exists().where(players.c.code_hash == hash_of(signs), players.c.id != player)
    if len(signs) != SIGN_IN_CODE_LENGTH or connection.scalar(sa.select(is_taken)):
        raise MalformedError(f"A sign-in code is {SIGN_IN_CODE_LENGTH} random letters and digits.")
    note_visit(connection, player, now)
    own = players.update().where(players.c.id == player)
    connection.execute(own.values(code_hash=hash_of(signs)))


def latest_players(connection: sa.Connection) -> list[ListedPlayer]:
    # A deleted game has no turns.
    is_game = (copies.c.player == players.c.id, copies.c.turns != "")
    games = sa.select(sa.func.count()).where(*is_game).scalar_subquery()
    latest = sa.select(players.c.id).order_by(players.c.seen.desc()).limit(_LISTED).correlate(None)
    listed = sa.select(players.c.id, players.c.nickname, players.c.seen, games)
    rows = connection.execute(
        listed.where(players.c.id.in_(latest)).order_by(players.c.seen.desc())
    )
    return [ListedPlayer(public_id(player), *details) for player, *details in rows]


def with_public_id(connection: sa.Connection, text: str) -> list[str]:
    named = sa.func.substr(players.c.id, 1, PUBLIC_ID_LENGTH) == text
    return list(connection.scalars(sa.select(players.c.id).where(named)))


def has_sign_in_code(connection: sa.Connection, player: str) -> bool:
    return bool(connection.scalar(sa.select(players.c.code_hash).where(players.c.id == player)))


def owner_of_sign_in_code(connection: sa.Connection, code: str) -> str:
    known = players.c.code_hash == hash_of(read_sign_in_code(code))
    if player := connection.scalar(sa.select(players.c.id).where(known)):
        return str(player)
    raise NotFoundError("No player has that sign-in code. It may have been replaced.")
