"""The routes that take a whole game: reading other programs' files, and the review."""

import io
import json
from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from tilefold.core.game import Game
from tilefold.core.record import write_record
from tilefold.formats.files import load
from tilefold.server.engine import Engine, Pool
from tilefold.server.limits import ClientAllowance
from tilefold.server.refusals import busy

BURST = 60
PER_SECOND = 1
AT_ONCE = 8

_LINES = "application/x-ndjson"
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_TAKES_A_FILE = {"requestBody": {"required": True, "content": _FILE}}


def game_routes(engine: Engine) -> APIRouter:
    # One thread, apart from the hints' own. Reviews take turns on it, a tenth of a second each.
    # Twice the places, because a cancelled request's last piece of work still holds one.
    pool = Pool(1, 2 * AT_ONCE)
    under_way = 0

    async def place() -> AsyncIterator[None]:
        """Held from before the file is read until the answer has been sent."""
        nonlocal under_way
        if under_way >= AT_ONCE:
            raise busy()
        under_way += 1
        try:
            yield
        finally:
            under_way -= 1

    async def warm() -> None:
        engine.check_ready()

    async def read_game(request: Request) -> Game:
        file = io.BytesIO(await request.body())
        return await pool.run(lambda: load(file))

    router = APIRouter()
    limits = [Depends(ClientAllowance(BURST, PER_SECOND)), Depends(place)]

    @router.post("/api/import", dependencies=limits, openapi_extra=_TAKES_A_FILE)
    async def import_game(request: Request) -> Response:
        """Turns a game in any known format into a Tilefold record."""
        game = await read_game(request)
        text = await pool.run(lambda: write_record(game.record))
        return Response(text, media_type="application/json")

    @router.post(
        "/api/review",
        dependencies=[Depends(warm), *limits],
        responses={200: {"content": {_LINES: {}}}},
        openapi_extra=_TAKES_A_FILE,
    )
    async def review(request: Request) -> StreamingResponse:
        """Streams `{"done", "total"}` lines, then the review. Closing the connection cancels."""
        from tilefold.ai.review.report import Reviewer

        reviewer = Reviewer(await read_game(request))

        async def lines() -> AsyncIterator[str]:
            while await pool.run(reviewer.work):
                yield json.dumps({"done": reviewer.done, "total": reviewer.total}) + "\n"
            yield await pool.run(lambda: json.dumps(reviewer.finish().to_dict())) + "\n"

        return StreamingResponse(lines(), media_type=_LINES, headers={"X-Accel-Buffering": "no"})

    return router
