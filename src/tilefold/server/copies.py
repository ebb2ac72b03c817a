"""The routes of a player's copy. docs/api.md describes the exchange."""

from collections.abc import AsyncIterator
from typing import Literal

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import copies
from tilefold.server.budgets import Budgets
from tilefold.server.limits import CHANGES, ClientAllowance, client_of
from tilefold.server.messages import Strict
from tilefold.server.quotas import Quota
from tilefold.server.tokens import DeviceLabel, Player, Token

MAX_BODY = 4 * 2**20
# A player sends every seven seconds, and a school of a thousand may share one address.
EXCHANGES = (3000, 300)
_WAITING_BYTES = (256 * 2**20, 64 * 2**20)
# PostgreSQL's text cannot hold it.
_NO_NUL = r"^[^\x00]*$"
_SAFE_INTEGER = 2**53


class SentChange(Strict):
    key: str = Field(min_length=1, max_length=400, pattern=r"^[!-~]*$")
    data: str = Field(pattern=_NO_NUL)
    turns: str = Field("", pattern=_NO_NUL)
    keep: int = Field(0, ge=0, le=MAX_BODY, description="Characters of the stored turns to keep.")
    base: int = Field(0, ge=0, le=_SAFE_INTEGER, description="The revision that has those.")


class Exchange(Strict):
    since: int = Field(0, ge=0, le=_SAFE_INTEGER, description="The last answer's revision.")
    changes: list[SentChange] = Field([], max_length=copies.ITEMS_AT_A_TIME)


class SentItem(BaseModel):
    key: str
    revision: int
    data: str
    turns: str


class Exchanged(BaseModel):
    revision: int
    items: list[SentItem] = Field(description="What is newer than `since`, oldest first.")
    more: bool = Field(description="More items follow, and no change was looked at.")
    stored: dict[str, int] = Field(description="The revision of each change that was stored.")
    lost: bool = Field(description="The server has lost items. Begin again from 0.")
    known: bool = Field(description="The server holds something of this player.")
    full: Literal["player", "address", "server"] | None


class Switch(Strict):
    on: bool


def copy_routes(registry: MatchRegistry, budgets: Budgets) -> APIRouter:
    router = APIRouter()
    stored = copies.Copies(registry.database)
    memory = Quota(*_WAITING_BYTES)

    async def hold_memory(request: Request) -> AsyncIterator[None]:
        with memory.hold(client_of(request)) as take:
            take(len(await request.body()))
            yield

    limits = [Depends(ClientAllowance(*EXCHANGES)), Depends(hold_memory)]

    @router.post("/api/copy", dependencies=limits)
    async def exchange(
        sent: Exchange, token: Token, label: DeviceLabel, request: Request
    ) -> Exchanged:
        """Stores this device's changes, and gives those of the player's other devices."""
        address, server = budgets.left_for(request), await budgets.left_on_server()
        changes = [copies.Change(**dict(change)) for change in sent.changes]
        free_bytes = min(address, server)
        outcome = await stored.exchange(
            copies.Request(token, label, sent.since, changes, free_bytes, registry.clock())
        )
        budgets.spend(request, outcome.grown)
        full = outcome.out_of_space and ("address" if address < server else "server")
        items = [item._asdict() for item in outcome.items]
        return Exchanged.model_validate(
            outcome._asdict()
            | {"items": items, "full": "player" if outcome.over_own_budget else full or None}
        )

    @router.put("/api/copy", dependencies=[Depends(ClientAllowance(*CHANGES))])
    async def switch(wanted: Switch, player: Player) -> Switch:
        """Turning the copy off deletes it, and stops all of the player's devices making another."""
        now = registry.clock()
        await registry.database.write(lambda db: copies.switch(db, player, wanted.on, now))
        return wanted

    return router
