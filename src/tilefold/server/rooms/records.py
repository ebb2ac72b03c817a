"""The routes that give a room's results and games: to its host, and a game also to its player."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response

from tilefold.core.record import Record, write_record
from tilefold.online.errors import NotFoundError
from tilefold.online.match import Match
from tilefold.online.registry import MatchRegistry
from tilefold.online.seat import HOST
from tilefold.online.storage import rooms
from tilefold.server.catalogues import read_catalogues
from tilefold.server.limits import Pacing
from tilefold.server.matches import MatchId
from tilefold.server.refusals import RefusedError
from tilefold.server.rooms.results import Results
from tilefold.server.site import WEB
from tilefold.server.tokens import Player

NO_ROOM = "There is no such room, or it has closed."
GAMES_AT_A_TIME = 20
_PRIVATE = {"Cache-Control": "no-store"}
_Term = Annotated[int | None, Query(ge=1, description="By default, the present one.")]
_Count = Annotated[int, Path(ge=0, lt=2**30)]


async def _room(registry: MatchRegistry, room: str) -> Match:
    loaded = await registry.loader.load(room)
    if not loaded or not loaded.match.policy.has_host:
        raise NotFoundError(NO_ROOM)
    return loaded.match


async def hosted_room(registry: MatchRegistry, room: str, player: str) -> Match:
    match = await _room(registry, room)
    if await registry.seat_of(room, match, player) != HOST:
        raise RefusedError(403, "refused", "Only the room's host may ask for this.")
    return match


def record_routes(registry: MatchRegistry, pacing: Pacing) -> APIRouter:
    router = APIRouter()
    database = registry.database
    catalogues = read_catalogues(WEB)
    # So that many large answers take no more of the event loop than one.
    one_at_a_time = asyncio.Lock()

    async def results_of(room: str, player: str, term: int | None) -> Results:
        match = await hosted_room(registry, room, player)
        terms = [*match.room.past_terms, match.term]
        if term and term > len(terms):
            raise NotFoundError("The room has had no such term.")
        return Results(database, room, match, terms[(term or 0) - 1])

    async def games_of(room: str, match: Match, seat: int, first: int, most: int) -> dict[int, str]:
        """A seat's best tries as records, by round. A round under way counts so far."""
        stored = await database.read(lambda db: rooms.stored_games(db, room, seat, first, most))
        unsaved = (*match.room.unsaved, match.latest_round())
        games = [*stored, *((it.facts, it.games[seat]) for it in unsaved if seat in it.games)]
        return {
            facts.number: turns.put_into(write_record(Record(facts.rules, facts.start)))
            for facts, turns in [game for game in games if game[0].number >= first][:most]
        }

    @router.get(
        "/api/rooms/{room}/results",
        response_class=Response,
        responses={200: {"content": {"text/csv": {}}}},
    )
    async def results(
        room: MatchId,
        player: Player,
        language: Annotated[str, Query(max_length=20)] = "en",
        term: _Term = None,
    ) -> Response:
        """A term's finished rounds, as CSV. Its headings are in `language`, or else English."""
        found = await results_of(room, player, term)
        words = catalogues.get(language, catalogues["en"])
        headers = _PRIVATE | {"Content-Disposition": 'attachment; filename="tilefold-room.csv"'}
        async with one_at_a_time:
            return Response(await found.as_csv(words), 200, headers, "text/csv")

    @router.get("/api/rooms/{room}/history")
    async def history(room: MatchId, player: Player, term: _Term = None) -> Response:
        """The same results, as JSON."""
        found = await results_of(room, player, term)
        async with one_at_a_time:
            return _json(await found.as_json())

    @router.get("/api/rooms/{room}/games")
    async def own_games(
        room: MatchId,
        player: Player,
        request: Request,
        after: Annotated[int, Query(ge=0, lt=2**30)] = 0,
    ) -> Response:
        """The player's best try in each round after that one, some at a time."""
        match = await _room(registry, room)
        if (seat := await registry.seat_of(room, match, player)) is None:
            raise RefusedError(403, "refused", "You have no seat in that room.")
        games = await games_of(room, match, seat, after + 1, GAMES_AT_A_TIME)
        ended = match.round - match.in_play
        through = min(max(games), ended) if len(games) == GAMES_AT_A_TIME else ended
        listed = ",".join(f'{{"round":{n},"record":{record}}}' for n, record in games.items())
        await pacing.wait_to_send(request, len(listed))
        more = str(through < ended).lower()
        return _json(f'{{"seat":{seat},"through":{through},"more":{more},"games":[{listed}]}}')

    @router.get("/api/rooms/{room}/games/{number}/{seat}")
    async def game(
        room: MatchId, number: _Count, seat: _Count, player: Player, request: Request
    ) -> Response:
        """A member's best try in a round that has ended, as a record. Only for the host."""
        match = await hosted_room(registry, room, player)
        has_ended = number <= match.round - match.in_play
        is_known = has_ended and seat < len(match.seats) and not match.seats[seat].erased
        games = await games_of(room, match, seat, number, 1) if is_known else {}
        if number not in games:
            raise NotFoundError("There is no such game, or its round has not ended.")
        await pacing.wait_to_send(request, len(games[number]))
        return _json(games[number])

    return router


def _json(text: str) -> Response:
    return Response(text, headers=_PRIVATE, media_type="application/json")
