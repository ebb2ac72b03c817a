"""The routes of a player's devices: signing one in, by code or link, and signing one out."""

from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Path, Request
from pydantic import BaseModel, Field

from tilefold.online.players import public_id, read_sign_in_code
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import players, relinking, transfers
from tilefold.server.budgets import Budgets
from tilefold.server.hosts import Address
from tilefold.server.invites import Invite, invite_to
from tilefold.server.limits import CHANGES, LOOKS, ClientAllowance
from tilefold.server.messages import Strict
from tilefold.server.players import PlayerFacts, profile_of
from tilefold.server.tokens import DeviceLabel, Player, Token

_DEVICE_ID = r"^[0-9a-f]{16}$"
_DeviceId = Annotated[str, Field(pattern=_DEVICE_ID)]


class SentDevice(BaseModel):
    id: str
    label: str = Field(description="Its browser and system, if known.")
    seen: float
    you: bool


class Devices(BaseModel):
    player: str = Field(description="Names the player to the operator. It opens nothing.")
    former: list[str] = Field(description="The same of players who were merged into this one.")
    has_code: bool
    devices: list[SentDevice]


class DeviceIds(Strict):
    devices: list[_DeviceId] = Field(min_length=2, max_length=players.MAX_DEVICES)
    signed_out: list[_DeviceId] = Field(
        [], max_length=players.MAX_DEVICES, description="Those that the asker has signed out."
    )


class OfferedPlayer(PlayerFacts):
    you: bool = Field(description="The code is the asker's own.")


class NewCode(Invite):
    code: str


class Offer(NewCode):
    seconds: int = Field(description="How long the link works.")


class LinkCode(Strict):
    code: str = Field(max_length=200, pattern=r"^[\w-]*$")


class SignInCode(Strict):
    code: str = Field(max_length=200)


class SignedIn(BaseModel):
    token: str


def device_routes(registry: MatchRegistry, address: Address, budgets: Budgets) -> APIRouter:
    router = APIRouter()
    database, clock = registry.database, registry.clock
    looks, changes = [Depends(ClientAllowance(*LOOKS))], [Depends(ClientAllowance(*CHANGES))]
    storing = [*changes, Depends(budgets)]

    @router.get("/api/devices", dependencies=looks)
    async def devices(player: Player, token: Token) -> Devices:
        """The devices that are signed in, and whether the player has a sign-in code."""

        def look(db: sa.Connection) -> Devices:
            found = [SentDevice(**it._asdict()) for it in players.devices_of(db, player, token)]
            has_code = players.has_sign_in_code(db, player)
            own = public_id(player)
            former = [public_id(it) for it in db.scalars(players.ids_of(player)) if it != player]
            return Devices(player=own, former=former, has_code=has_code, devices=found)

        return await database.read(look)

    @router.post("/api/relink", dependencies=storing)
    async def relink(listed: DeviceIds, token: Token, label: DeviceLabel) -> dict[str, bool]:
        """On a server that has lost them, devices that bring the same list become one player."""
        details = (token, set(listed.devices), set(listed.signed_out), label, clock())
        return {"relinked": await database.write(lambda db: relinking.relink(db, *details))}

    @router.delete("/api/devices/{device}", dependencies=changes)
    async def sign_out(
        device: Annotated[str, Path(pattern=_DEVICE_ID)], player: Player
    ) -> dict[str, bool]:
        """The device's token stops working."""
        await database.write(lambda db: players.sign_out(db, player, device, clock()))
        return {"signed_out": True}

    @router.post("/api/sign-in-code", status_code=201, dependencies=storing)
    async def make_code(player: Player, request: Request) -> NewCode:
        """A lasting code that signs any device in. It replaces any earlier one."""
        code = await database.write(lambda db: players.replace_sign_in_code(db, player, clock()))
        # After the #, so that the code reaches no proxy's log.
        invite = await invite_to(f"#/you/sign-in?code={code}", address, request)
        return NewCode(**dict(invite), code=code)

    @router.put("/api/sign-in-code", dependencies=storing)
    async def set_code(given: SignInCode, player: Player) -> SignInCode:
        """The same with a code of the asker's making, which they can save before it counts."""
        await database.write(lambda db: players.set_sign_in_code(db, player, given.code, clock()))
        return given

    @router.post("/api/sign-in/preview", dependencies=changes)
    async def preview_code(given: SignInCode, player: Player) -> OfferedPlayer:
        """Whose sign-in code it is."""

        def look(db: sa.Connection) -> OfferedPlayer:
            owner = players.owner_of_sign_in_code(db, given.code)
            return OfferedPlayer(**profile_of(db, owner), you=owner == player)

        return await database.read(look)

    @router.post("/api/sign-in", dependencies=changes)
    async def sign_in(given: SignInCode, asker: Token, label: DeviceLabel) -> SignedIn:
        """Gives this device a token of its own, to play as the code's owner from now on."""
        token = players.token_for(asker, read_sign_in_code(given.code))

        def add(db: sa.Connection) -> None:
            owner = players.owner_of_sign_in_code(db, given.code)
            players.add_device(db, owner, token, label, clock())

        await database.write(add)
        return SignedIn(token=token)

    @router.post("/api/transfers", status_code=201, dependencies=storing)
    async def offer(player: Player, request: Request) -> Offer:
        """A link that signs one other device in. It replaces any earlier link."""
        code = await database.write(lambda db: transfers.offer(db, player, clock()))
        invite = await invite_to(f"#/you/sign-in?link={code}", address, request)
        return Offer(**dict(invite), code=code, seconds=transfers.SECONDS)

    @router.delete("/api/transfers", dependencies=changes)
    async def withdraw(player: Player) -> dict[str, bool]:
        """Stops the player's link from working. `withdrawn` is false if it has been used."""
        return {"withdrawn": await database.write(lambda db: transfers.withdraw(db, player))}

    @router.post("/api/transfers/preview", dependencies=changes)
    async def preview_link(given: LinkCode, player: Player, token: Token) -> OfferedPlayer:
        """Whose link it is, without using it up."""

        def look(db: sa.Connection) -> OfferedPlayer:
            owner = transfers.owner_of(db, given.code, token, clock())
            return OfferedPlayer(**profile_of(db, owner), you=owner == player)

        return await database.read(look)

    @router.post("/api/transfers/claim", dependencies=changes)
    async def claim(given: LinkCode, token: Token, label: DeviceLabel) -> SignedIn:
        """Uses a link up, and gives this device a token of its own to play with from now on."""
        details = (given.code, token, label, clock())
        return SignedIn(token=await database.write(lambda db: transfers.claim(db, *details)))

    return router
