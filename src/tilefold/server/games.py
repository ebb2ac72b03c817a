"""The routes that take a whole game: reading other programs' files, and the review."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from tilefold.core.errors import TilefoldError
from tilefold.formats.unpacking import MAX_BYTES
from tilefold.server.engine import Engine, will_wait
from tilefold.server.limits import ClientAllowance, client_of
from tilefold.server.quotas import Quota, WorkSlots
from tilefold.server.refusals import RefusedError, refusal_for
from tilefold.server.uploads import TimedStream, read_upload, while_connected
from tilefold.server.workers import jobs
from tilefold.server.workers.pool import WorkerPool

BURST = 60
PER_SECOND = 1
AT_ONCE = 8
UNDER_WAY_PER_ADDRESS = 8
IMPORT_SECONDS = 300

_LINES = "application/x-ndjson"
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_TAKES_A_FILE = {"requestBody": {"required": True, "content": _FILE}}


async def _until_answered() -> AsyncIterator[AsyncExitStack]:
    async with AsyncExitStack() as held:
        yield held


# What a route puts on this stack is let go when its answer has been sent, or its client has left.
Held = Annotated[AsyncExitStack, Depends(_until_answered)]


def game_routes(engine: Engine) -> APIRouter:
    # An import needs no computer player, so it works while that is loading.
    imports = WorkerPool(IMPORT_SECONDS, with_engine=False)
    slots = WorkSlots(AT_ONCE, UNDER_WAY_PER_ADDRESS)
    upload_memory = Quota(total=8 * MAX_BYTES, per_address=2 * MAX_BYTES)

    async def start(
        pool: WorkerPool, job: jobs.Job, request: Request, held: AsyncExitStack
    ) -> AsyncIterator[bytes]:
        """A slot is taken only once the file is here, so a stalled upload holds none."""
        client = client_of(request)
        file = await read_upload(request, held.enter_context(upload_memory.hold(client)))
        await while_connected(request, held.enter_async_context(slots.hold(client)))
        return await held.enter_async_context(aclosing(pool.run(job, file)))

    async def warm(request: Request) -> None:
        await engine.ready(will_wait(request))

    router = APIRouter()
    allowance = Depends(ClientAllowance(BURST, PER_SECOND))

    @router.post("/api/import", dependencies=[allowance], openapi_extra=_TAKES_A_FILE)
    async def import_game(request: Request, held: Held) -> Response:
        """Turns a game in any known format into a Tilefold record."""
        parts = await start(imports, jobs.import_game, request, held)
        record = await while_connected(request, _gather(parts))
        return TimedStream(record, media_type="application/json")

    @router.post(
        "/api/review",
        dependencies=[Depends(warm), allowance],
        responses={200: {"content": {_LINES: {}}}},
        openapi_extra=_TAKES_A_FILE,
    )
    async def review(request: Request, held: Held) -> Response:
        """Streams `{"done", "total"}` lines, then the review. Closing the connection cancels."""
        parts = await start(engine.reviews, jobs.review, request, held)
        await while_connected(request, anext(parts))
        headers = {"X-Accel-Buffering": "no"}
        return TimedStream(_ending_in_any_refusal(parts), media_type=_LINES, headers=headers)

    return router


async def _gather(parts: AsyncIterator[bytes]) -> list[bytes]:
    return [part async for part in parts]


async def _ending_in_any_refusal(parts: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """The status has been sent by now, so a refusal can only be the last line."""
    part = b"\n"
    try:
        async for part in parts:
            yield part
    except (TilefoldError, RefusedError) as error:
        line = refusal_for(error)[0].model_dump_json(exclude_none=True).encode() + b"\n"
        yield line if part.endswith(b"\n") else b"\n" + line
