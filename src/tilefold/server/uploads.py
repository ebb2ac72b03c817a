"""Taking a file from a client and streaming an answer back, however slowly that client goes."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import TypeVar

from fastapi import Request
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect
from starlette.types import Message, Send

Result = TypeVar("Result")

LONGEST_UNREAD = 60.0


async def read_upload(request: Request, take_memory: Callable[[int], None]) -> bytearray:
    file = bytearray()
    async for chunk in request.stream():
        take_memory(len(chunk))
        file += chunk
    return file


async def while_connected(request: Request, work: Awaitable[Result]) -> Result:
    """Cancels the work if the client leaves. The request's body must have been read."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        working.cancel()
        await asyncio.wait([working])
    if working.cancelled():
        raise ClientDisconnect
    return working.result()


class TimedStream(StreamingResponse):
    """Gives up on a client that stops reading, which would otherwise keep its slot for good."""

    async def stream_response(self, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(LONGEST_UNREAD):
                await send(message)

        with contextlib.suppress(TimeoutError):
            await super().stream_response(send_in_time)
