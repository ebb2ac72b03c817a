"""The routes of a player: their nickname, merging another in, and deleting everything."""

from typing import Any

import sqlalchemy as sa
from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from tilefold.online.errors import NotFoundError, SignedOutError
from tilefold.online.players import TOKEN
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import bans, matches, merging, names, players, transfers
from tilefold.online.storage.database import lock_for_writing
from tilefold.server.budgets import Budgets
from tilefold.server.limits import CHANGES, LOOKS, ClientAllowance
from tilefold.server.messages import Strict
from tilefold.server.tokens import Player, Token


class PlayerFacts(BaseModel):
    nickname: str | None
    games: int = Field(description="Daily games, ranked games and races on this server.")
    banned: bool


class OwnFacts(PlayerFacts):
    transfer: transfers.State | None = Field(description="The latest link, until it expires.")


class Naming(Strict):
    nickname: str = Field(max_length=200)


class StoredName(BaseModel):
    nickname: str


class Merge(Strict):
    token: str = Field(pattern=TOKEN, description="Of one of the other player's devices.")
    keep_devices: bool = Field(False, description="Its devices become the asker's own.")


class DeletedEntries(BaseModel):
    entries: int


def profile_of(db: sa.Connection, player: str) -> dict[str, Any]:
    return {
        "nickname": names.nickname_of(db, player),
        "games": matches.count_games(db, player),
        "banned": bans.is_banned(db, player),
    }


def player_routes(registry: MatchRegistry, budgets: Budgets) -> APIRouter:
    router = APIRouter()
    database = registry.database
    looks, changes = [Depends(ClientAllowance(*LOOKS))], [Depends(ClientAllowance(*CHANGES))]

    @router.get("/api/player", dependencies=looks)
    async def profile(player: Player) -> OwnFacts:
        """What the server knows of the player."""

        def look(db: sa.Connection) -> OwnFacts:
            transfer = transfers.state_of(db, player, registry.clock())
            return OwnFacts(**profile_of(db, player), transfer=transfer)

        return await database.read(look)

    @router.put("/api/player", dependencies=[*changes, Depends(budgets)])
    async def rename(naming: Naming, player: Player) -> StoredName:
        """Sets the player's nickname, on every leaderboard."""
        details = (player, naming.nickname, registry.clock())
        return StoredName(
            nickname=await database.write(lambda db: names.set_nickname(db, *details))
        )

    @router.post("/api/player/merge", dependencies=changes)
    async def merge(other: Merge, token: Token) -> PlayerFacts:
        """Takes over another player's matches, scores, seats and ban, and deletes their copy."""

        def work(db: sa.Connection) -> PlayerFacts:
            # Or a merge the other way round could pass between looking them up and this one.
            lock_for_writing(db)
            player = players.player_of(db, token)
            try:
                merged = players.player_of(db, other.token)
            except SignedOutError:
                raise NotFoundError("The other player's token has been signed out.") from None
            merging.merge_players(db, player, merged, other.keep_devices, registry.clock())
            return PlayerFacts(**profile_of(db, player))

        return await database.write(work)

    @router.delete("/api/player", dependencies=changes)
    async def delete_everything(player: Player, token: Token) -> DeletedEntries:
        """Deletes all that the server holds of the player, and signs their other devices out."""
        return DeletedEntries(entries=await registry.forget_player(player, token))

    return router
