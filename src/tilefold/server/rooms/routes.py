"""The routes that open, find, list and delete rooms. A room is played over a WebSocket."""

from datetime import date
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from tilefold.online.errors import NotFoundError
from tilefold.online.players import clean_title
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import matches, rooms
from tilefold.server.hosts import Address
from tilefold.server.invites import Invite, invite_to
from tilefold.server.limits import GuessAllowance, client_of
from tilefold.server.matches import MatchId, MatchOpened
from tilefold.server.rooms.records import NO_ROOM, hosted_room
from tilefold.server.rooms.requests import RoomTerms, Text
from tilefold.server.tokens import Player

WRONG_CODES_AT_ONCE = 150
WRONG_CODES_PER_SECOND = 0.2


class NewRoom(RoomTerms):
    title: Text = ""


class RoomInvite(Invite):
    code: str = Field(description="Six digits, to type at the page's address with `join` added.")


class OwnRoom(BaseModel):
    id: str
    title: str
    opened: date
    seat: int = Field(description="The host's is 0.")
    name: str | None
    round: int
    round_ends: float | None = Field(description="Null unless a round is under way.")
    closed: bool
    expires: float = Field(description="When it closes if idle, or is deleted if closed.")


class OwnRooms(BaseModel):
    rooms: list[OwnRoom]


def room_routes(registry: MatchRegistry, address: Address) -> APIRouter:
    router = APIRouter()
    database = registry.database
    guesses = GuessAllowance(WRONG_CODES_AT_ONCE, WRONG_CODES_PER_SECOND)

    @router.post("/api/rooms", status_code=201)
    async def open_room(room: NewRoom, player: Player, request: Request) -> MatchOpened:
        """Opens a room, with the asker as its host."""
        details = (player, client_of(request), room.rules, room.seconds, registry.clock())
        title = clean_title(room.title)
        return MatchOpened(
            id=await database.write(lambda db: matches.open_room(db, *details, title))
        )

    @router.get("/api/rooms")
    async def own_rooms(player: Player) -> OwnRooms:
        """The rooms that the player hosts or plays in."""
        found = await database.read(partial(rooms.rooms_of, player=player))
        return OwnRooms(rooms=[OwnRoom(**room._asdict()) for room in found])

    @router.delete("/api/rooms/{room}")
    async def delete_room(room: MatchId, player: Player) -> MatchOpened:
        """Deletes the room with its names, results and games. Only its host may."""
        await hosted_room(registry, room, player)
        await registry.delete_room(room)
        return MatchOpened(id=room)

    @router.get("/api/room-codes/{code}")
    async def find_room(
        code: Annotated[str, Path(pattern=r"^[0-9]{6}$")], request: Request
    ) -> MatchOpened:
        """The room that has this code, if it is unlocked and its host has been there lately."""
        room = await database.read(partial(rooms.room_to_join, code=code, now=registry.clock()))
        guesses.judge(request, is_right=room is not None)
        if room is None:
            raise NotFoundError("No room can be joined with that code just now.")
        return MatchOpened(id=room)

    @router.get("/api/rooms/{room}/invite")
    async def invite(room: MatchId, request: Request) -> RoomInvite:
        """The ways into an open room."""
        code = await database.read(partial(matches.code_of, room=room))
        if code is None:
            raise NotFoundError(NO_ROOM)
        invite = await invite_to(f"#/room/{room}", address, request)
        return RoomInvite(**dict(invite), code=code)

    @router.get("/join", include_in_schema=False)
    @router.get("/join/", include_in_schema=False)
    async def join(request: Request) -> Response:
        """An address that is easy to type from a projector."""
        # Relative, since a proxy may serve the page under any name and path.
        return RedirectResponse("../#/room" if request.url.path.endswith("/") else "./#/room")

    return router
