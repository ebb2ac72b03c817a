"""The routes that open a room, find one, and give its results. It is played over a WebSocket."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from tilefold.online.errors import NotFoundError
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import matches
from tilefold.online.storage.roster import read_roster
from tilefold.server.catalogues import read_catalogues
from tilefold.server.hosts import Address
from tilefold.server.invites import Invite, invite_to
from tilefold.server.limits import GuessAllowance, client_of
from tilefold.server.matches import MatchId, Opened
from tilefold.server.rooms.messages import Terms
from tilefold.server.rooms.results import results_csv
from tilefold.server.site import WEB
from tilefold.server.tokens import Player

WRONG_CODES_AT_ONCE = 150
WRONG_CODES_PER_SECOND = 0.2
_NO_ROOM = "There is no such room, or it has closed."


class RoomInvite(Invite):
    code: str = Field(description="Six digits, to type at the page's address with `join` added.")


def room_routes(registry: MatchRegistry, address: Address) -> APIRouter:
    router = APIRouter()
    database = registry.database
    guesses = GuessAllowance(WRONG_CODES_AT_ONCE, WRONG_CODES_PER_SECOND)
    catalogues = read_catalogues(WEB)

    @router.post("/api/rooms", status_code=201)
    async def open_room(terms: Terms, player: Player, request: Request) -> Opened:
        """Opens a room, with the asker as its host."""
        details = (player, client_of(request), terms.rules, terms.seconds, registry.clock())
        return Opened(id=await database.write(lambda db: matches.open_room(db, *details)))

    @router.get("/api/room-codes/{code}")
    async def find_room(
        code: Annotated[str, Path(pattern=r"^[0-9]{6}$")], request: Request
    ) -> Opened:
        """The open room that has this code."""
        room = await database.read(partial(matches.room_with_code, code=code))
        guesses.judge(request, is_right=room is not None)
        if room is None:
            raise NotFoundError(_NO_ROOM)
        return Opened(id=room)

    @router.get("/api/rooms/{room}/invite")
    async def invite(room: MatchId, request: Request) -> RoomInvite:
        """The ways into an open room."""
        code = await database.read(partial(matches.code_of, room=room))
        if code is None:
            raise NotFoundError(_NO_ROOM)
        invite = await invite_to(f"#/room/{room}", address, request)
        return RoomInvite(**dict(invite), code=code)

    @router.get(
        "/api/rooms/{room}/results",
        response_class=Response,
        responses={200: {"content": {"text/csv": {}}}},
    )
    async def results(
        room: MatchId, language: Annotated[str, Query(max_length=20)] = "en"
    ) -> Response:
        """The rounds that have ended, as CSV. Its headings are in `language`, or else English."""
        loaded = await registry.loader.load(room)
        if not loaded or not loaded.match.policy.has_host:
            raise NotFoundError(_NO_ROOM)
        roster = await database.read(partial(read_roster, match=loaded.match))
        words = catalogues["en"]["later"] | catalogues.get(language, catalogues["en"])["later"]
        headers = {
            "Content-Disposition": 'attachment; filename="tilefold-room.csv"',
            "Cache-Control": "no-store",
        }
        return Response(results_csv(loaded.match, roster.names, words), 200, headers, "text/csv")

    @router.get("/join", include_in_schema=False)
    @router.get("/join/", include_in_schema=False)
    async def join(request: Request) -> Response:
        """An address that is easy to type from a projector."""
        # Relative, since a proxy may serve the page under any name and path.
        return RedirectResponse("../#/room" if request.url.path.endswith("/") else "./#/room")

    return router
