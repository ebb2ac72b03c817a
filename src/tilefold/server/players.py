"""The routes of a player's identity: the nickname, and the link to another device."""

from typing import Any

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import bans, matches, names, transfers
from tilefold.server.hosts import Address
from tilefold.server.invites import Invite, invite_to
from tilefold.server.limits import CHANGES, LOOKS, ClientAllowance
from tilefold.server.messages import Strict
from tilefold.server.tokens import DeviceLabel, Player, Token


class Profile(BaseModel):
    nickname: str | None
    games: int = Field(description="Daily games, ranked games and races on this server.")
    banned: bool


class OwnProfile(Profile):
    transfer: transfers.State | None = Field(description="The latest link, until it expires.")


class OfferedProfile(Profile):
    you: bool = Field(description="The link is the asker's own.")


class Naming(Strict):
    nickname: str = Field(max_length=200)


class Named(BaseModel):
    nickname: str


class Removed(BaseModel):
    entries: int


class Offer(Invite):
    code: str
    seconds: int = Field(description="How long the link works.")


class Code(Strict):
    code: str = Field(max_length=200, pattern=r"^[\w-]*$")


class Claimed(BaseModel):
    token: str


def _profile(db: sa.Connection, player: str) -> dict[str, Any]:
    return {
        "nickname": names.nickname_of(db, player),
        "games": matches.count_games(db, player),
        "banned": bans.is_banned(db, player),
    }


def player_routes(registry: MatchRegistry, address: Address) -> APIRouter:
    router = APIRouter()
    database = registry.database
    looks, changes = [Depends(ClientAllowance(*LOOKS))], [Depends(ClientAllowance(*CHANGES))]

    @router.get("/api/player", dependencies=looks)
    async def profile(player: Player) -> OwnProfile:
        """What the server knows of the player."""

        def look(db: sa.Connection) -> OwnProfile:
            transfer = transfers.state_of(db, player, registry.clock())
            return OwnProfile(**_profile(db, player), transfer=transfer)

        return await database.read(look)

    @router.put("/api/player", dependencies=changes)
    async def rename(naming: Naming, player: Player) -> Named:
        """Sets the player's nickname, on every leaderboard."""
        details = (player, naming.nickname, registry.clock())
        return Named(nickname=await database.write(lambda db: names.set_nickname(db, *details)))

    @router.delete("/api/player", dependencies=changes)
    async def delete_everything(player: Player, token: Token) -> Removed:
        """Deletes all that the server holds of the player, and signs their other devices out."""
        return Removed(entries=await registry.forget_player(player, token))

    @router.post("/api/transfers", status_code=201, dependencies=changes)
    async def offer(player: Player, request: Request) -> Offer:
        """A link that signs one other device in. It replaces any earlier link."""
        code = await database.write(lambda db: transfers.offer(db, player, registry.clock()))
        # After the #, so that the code reaches no proxy's log.
        invite = await invite_to(f"#/compete/identity?code={code}", address, request)
        return Offer(**invite.model_dump(), code=code, seconds=transfers.SECONDS)

    @router.delete("/api/transfers", dependencies=changes)
    async def withdraw(player: Player) -> dict[str, bool]:
        """Stops the player's link from working. `withdrawn` is false if it has been used."""
        return {"withdrawn": await database.write(lambda db: transfers.withdraw(db, player))}

    @router.post("/api/transfers/preview", dependencies=changes)
    async def preview(given: Code, player: Player, token: Token) -> OfferedProfile:
        """Whose identity a link gives, without using it up."""

        def look(db: sa.Connection) -> OfferedProfile:
            owner = transfers.owner_of(db, given.code, token, registry.clock())
            return OfferedProfile(**_profile(db, owner), you=owner == player)

        return await database.read(look)

    @router.post("/api/transfers/claim", dependencies=changes)
    async def claim(given: Code, token: Token, label: DeviceLabel) -> Claimed:
        """Uses a link up, and gives this device a token of its own to play with from now on."""
        details = (given.code, token, label, registry.clock())
        return Claimed(token=await database.write(lambda db: transfers.claim(db, *details)))

    return router
