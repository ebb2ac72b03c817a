"""The routes that open matches. They are played over a WebSocket."""

import re
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from tilefold.core.rules import Rules
from tilefold.online.players import TOKEN, player_of
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import matches
from tilefold.online.storage.rankings import Mode
from tilefold.server.hosts import Address
from tilefold.server.invites import Invite, invite_to
from tilefold.server.limits import client_of
from tilefold.server.messages import Strict
from tilefold.server.refusals import RefusedError

MATCH_ID = r"^[0-9a-f]{16}$"
MatchId = Annotated[str, Path(pattern=MATCH_ID)]
_BEARER = HTTPBearer(auto_error=False, description="32 to 128 random letters, digits, - or _.")


async def _visitor(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> str | None:
    return player_of(bearer.credentials) if bearer and re.match(TOKEN, bearer.credentials) else None


Visitor = Annotated[str | None, Depends(_visitor)]


async def _player(visitor: Visitor) -> str:
    if visitor is None:
        raise RefusedError(401, "refused", "This needs a player's token: Authorization: Bearer ….")
    return visitor


Player = Annotated[str, Depends(_player)]


class Race(Strict):
    size: str = "4x4"
    goal: int | Literal["auto", "endless"] = "auto"
    seconds: int = Field(180, ge=1, le=3600)


class Solo(Strict):
    mode: Mode


class Opened(BaseModel):
    id: str


def match_routes(registry: MatchRegistry, address: Address) -> APIRouter:
    router = APIRouter()

    @router.post("/api/matches", status_code=201)
    async def open_race(race: Race, player: Player, request: Request) -> Opened:
        """Opens a race. The first other player to connect is the rival."""
        terms = (Rules(race.size, race.goal), race.seconds, registry.clock())
        details = (player, client_of(request), *terms)
        return Opened(id=await registry.database.write(lambda db: matches.open_race(db, *details)))

    @router.post("/api/attempts")
    async def open_attempt(solo: Solo, player: Player) -> Opened:
        """Gives today's daily attempt, or the ranked game in progress, opening one if need be."""
        opening = partial(matches.open_solo, player=player, mode=solo.mode, now=registry.clock())
        return Opened(id=await registry.database.write(opening))

    @router.get("/api/matches/{match_id}/invite")
    async def invite(match_id: MatchId, request: Request) -> Invite:
        """The link that a friend opens."""
        return invite_to(f"?match={match_id}", address, request)

    return router
