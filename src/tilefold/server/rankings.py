"""The leaderboards' routes."""

import asyncio
import contextlib
from datetime import date

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from tilefold.online.errors import NotFoundError
from tilefold.online.referee import day_of
from tilefold.online.registry import MatchRegistry
from tilefold.online.rivals import daily_results
from tilefold.online.storage import matches, rankings
from tilefold.online.storage.database import DatabaseAwayError
from tilefold.online.storage.rankings import Mode, Period
from tilefold.server.limits import CHANGES, LOOKS, ClientAllowance, Pacing
from tilefold.server.matches import MATCH_ID, MatchId, MatchOpened
from tilefold.server.messages import Strict
from tilefold.server.tokens import OptionalPlayer, Player

_TOKEN_OPTIONAL: dict[str, object] = {"security": [{}]}


class _FromStorage(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class SentEntry(_FromStorage):
    rank: int
    nickname: str
    score: int
    top_tile: int
    match: str
    sealed: bool = Field(description="A daily game that cannot be replayed until its day ends.")
    you: bool


class SentRivalResult(_FromStorage):
    level: int = Field(description="The computer rival's place on the ladder, from 1.")
    score: int
    top_tile: int


class SentLeaderboard(_FromStorage):
    rivals: list[SentRivalResult] = Field(description="On today's daily tiles. They have no rank.")
    top: list[SentEntry]
    own: SentEntry | None
    players: int
    today: date = Field(description="The server's day, which turns at midnight UTC.")


class SentAttempt(_FromStorage):
    id: str
    day: date
    score: int | None = Field(description="Null until the game ends.")
    top_tile: int | None


class Unposted(BaseModel):
    id: str
    mode: str
    score: int | None = Field(description="Null until the game ends.")


class OwnStatus(_FromStorage):
    today: date
    latest: SentAttempt | None
    unposted: SentAttempt | None = Field(description="The best finished game not yet entered.")
    to_post: SentAttempt | None = Field(description="The game that is most worth entering.")
    streak: int = Field(description="Days in a row with a daily score.")
    tried_today: bool = Field(description="Today's daily game was begun, even if since deleted.")


class Posting(Strict):
    match: str = Field(pattern=MATCH_ID)
    nickname: str | None = Field(None, max_length=200, description="By default, the player's own.")


class Posted(BaseModel):
    nickname: str


def ranking_routes(registry: MatchRegistry, pacing: Pacing) -> APIRouter:
    router = APIRouter()
    database = registry.database
    looks, changes = [Depends(ClientAllowance(*LOOKS))], [Depends(ClientAllowance(*CHANGES))]

    rivals_by_day: dict[date, list[SentRivalResult]] = {}
    playing = asyncio.Lock()

    async def rivals_on(day: date) -> list[SentRivalResult]:
        """They play once a day in each process, when first asked for."""
        # A database that only reads can still show the people.
        with contextlib.suppress(DatabaseAwayError):
            async with playing:
                if day not in rivals_by_day:
                    secret = await database.write(lambda db: matches.daily_secret(db, day))
                    results = await asyncio.to_thread(daily_results, secret)
                    rivals_by_day.clear()
                    rivals_by_day[day] = [SentRivalResult.model_validate(it) for it in results]
        return rivals_by_day.get(day, [])

    @router.get(
        "/api/leaderboards/{mode}/{period}", dependencies=looks, openapi_extra=_TOKEN_OPTIONAL
    )
    async def leaderboard(mode: Mode, period: Period, player: OptionalPlayer) -> SentLeaderboard:
        """The first 50 entries and, given a token, the player's own."""
        today = day_of(registry.clock())
        found = await database.read(
            lambda db: rankings.leaderboard(db, mode, period, today, player)
        )
        rivals = await rivals_on(today) if mode == "daily" else []
        return SentLeaderboard.model_validate({**found._asdict(), "today": today, "rivals": rivals})

    @router.get("/api/attempts", dependencies=looks)
    async def unposted(player: Player) -> list[Unposted]:
        """The player's daily and ranked games that are in play, or have a score to post."""
        found = await database.read(lambda db: matches.unposted_games(db, player))
        return [Unposted(id=match, mode=mode, score=score) for match, mode, score in found]

    @router.get("/api/matches", dependencies=looks)
    async def open_races(player: Player) -> list[MatchOpened]:
        """Up to three of the player's races that have not ended."""
        found = await database.read(lambda db: matches.open_races(db, player, registry.clock()))
        return [MatchOpened(id=match) for match in found]

    @router.get("/api/matches/{match_id}/record", dependencies=changes)
    async def own_record(match_id: MatchId, player: Player, request: Request) -> Response:
        """The player's own game in a match's latest round, as a Tilefold record."""
        loaded = await registry.loader.load(match_id)
        seat = await registry.seat_of(match_id, loaded.match, player) if loaded else None
        if not loaded or not loaded.match.round or seat is None:
            raise NotFoundError("You have no such game.")
        await pacing.wait_to_send(request, loaded.match.seats[seat].turns.characters)
        return Response(loaded.match.record_text(seat), media_type="application/json")

    @router.get("/api/attempts/{mode}", dependencies=looks)
    async def standing(mode: Mode, player: Player) -> OwnStatus:
        """The player's latest game in this mode, and their daily streak."""
        today = day_of(registry.clock())

        def look(db: sa.Connection) -> OwnStatus:
            return OwnStatus.model_validate(
                {
                    "today": today,
                    "latest": matches.latest_attempt(db, player, mode),
                    "unposted": matches.best_unposted(db, player, mode),
                    "to_post": matches.worth_posting(db, player, mode, today),
                    "streak": matches.streak(db, player, today),
                    "tried_today": matches.has_tried_daily(db, player, today),
                }
            )

        return await database.read(look)

    @router.post("/api/entries", dependencies=changes)
    async def post_entry(posting: Posting, player: Player) -> Posted:
        """Enters one of the player's finished games, with the score that the server holds."""
        entry = (player, posting.match, posting.nickname, registry.clock())
        return Posted(nickname=await database.write(lambda db: rankings.post(db, *entry)))

    @router.get("/api/entries/{match_id}", dependencies=changes)
    async def replay(match_id: MatchId, request: Request) -> Response:
        """An entry's game, as a Tilefold record."""
        today = day_of(registry.clock())
        is_public = await database.read(lambda db: rankings.can_be_replayed(db, match_id, today))
        loaded = await registry.loader.load(match_id) if is_public else None
        if not loaded:
            raise NotFoundError(
                "There is no such entry, or it is a daily game whose day has not ended."
            )
        await pacing.wait_to_send(request, loaded.match.seats[0].turns.characters)
        return Response(loaded.match.record_text(0), media_type="application/json")

    return router
