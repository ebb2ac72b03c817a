"""The routes that open matches. They are played over a WebSocket."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Request
from pydantic import BaseModel, Field

from tilefold.core.rules import Rules
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import matches, pairings
from tilefold.online.storage.rankings import Mode
from tilefold.server.hosts import Address
from tilefold.server.invites import Invite, invite_to
from tilefold.server.limits import client_of
from tilefold.server.messages import Strict
from tilefold.server.tokens import Player

MATCH_ID = r"^[0-9a-f]{16}$"
MatchId = Annotated[str, Path(pattern=MATCH_ID)]


class Race(Strict):
    size: str = "4x4"
    goal: int | Literal["auto", "endless"] = "auto"
    blocks: list[int] = Field([], max_length=64)
    seconds: int = Field(180, ge=1, le=3600)

    @property
    def rules(self) -> Rules:
        return Rules(self.size, self.goal, blocks=self.blocks)


class Solo(Strict):
    mode: Mode


class MatchOpened(BaseModel):
    id: str


class Pairing(BaseModel):
    id: str | None = Field(description="The race, once there is a rival.")


def match_routes(registry: MatchRegistry, address: Address) -> APIRouter:
    router = APIRouter()

    @router.post("/api/matches", status_code=201)
    async def open_race(race: Race, player: Player, request: Request) -> MatchOpened:
        """Opens a race. The first other player to connect is the rival."""
        details = (player, client_of(request), race.rules, race.seconds, registry.clock())
        return MatchOpened(
            id=await registry.database.write(lambda db: matches.open_race(db, *details))
        )

    @router.post("/api/pairing")
    async def ask_for_anyone(player: Player, request: Request) -> Pairing:
        """Pairs the player with one who waits, or else has them wait for two seconds."""
        details = (player, client_of(request), registry.clock())
        return Pairing(id=await registry.database.write(lambda db: pairings.ask(db, *details)))

    @router.delete("/api/pairing")
    async def stop_waiting(player: Player) -> Pairing:
        """Ends the wait, unless the player has just been paired."""
        leaving = partial(pairings.leave, player=player, now=registry.clock())
        return Pairing(id=await registry.database.write(leaving))

    @router.post("/api/attempts")
    async def open_attempt(solo: Solo, player: Player) -> MatchOpened:
        """Gives today's daily attempt, or the ranked game in progress, opening one if need be."""
        opening = partial(matches.open_solo, player=player, mode=solo.mode, now=registry.clock())
        return MatchOpened(id=await registry.database.write(opening))

    @router.get("/api/matches/{match_id}/invite")
    async def invite(match_id: MatchId, request: Request) -> Invite:
        """The link that a friend opens."""
        return await invite_to(f"?match={match_id}", address, request)

    return router
