"""Limits on a request's body: how large it is, and how slowly it comes."""

import asyncio
import time
from collections.abc import Mapping

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilefold.server.refusals import RefusedError

SMALL_BODY = 16 * 2**10
LONGEST_PAUSE = 10.0
LEAST_BYTES_A_SECOND = 2 * 2**10


class BodyLimit:
    """Refuses a large request before it has been read. `larger` gives some routes more room."""

    def __init__(self, app: ASGIApp, larger: Mapping[str, int]) -> None:
        self.app = app
        self.larger = larger

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            limit = self.larger.get(scope["path"], SMALL_BODY)
            declared = int(Headers(scope=scope).get("content-length", 0))
            receive = _Body(receive, declared, limit).receive
        await self.app(scope, receive, send)


class _Body:
    def __init__(self, receive: Receive, declared: int, limit: int) -> None:
        self._receive = receive
        self._declared = declared
        self._limit = limit
        self._received = 0
        self._complete = False
        self._began = time.monotonic()

    async def receive(self) -> Message:
        if self._complete:
            # All that can still come is word that the client has gone.
            return await self._receive()
        self._check_size(self._declared)
        behind = time.monotonic() - self._began - self._received / LEAST_BYTES_A_SECOND
        try:
            async with asyncio.timeout(LONGEST_PAUSE - max(behind, 0)):
                message = await self._receive()
        except TimeoutError:
            raise RefusedError(408, "refused", "The request arrives too slowly.") from None
        self._received += len(message.get("body", b""))
        self._complete = not message.get("more_body")
        self._check_size(self._received)
        return message

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            detail = f"The request is over the limit of {self._limit:,} bytes."
            raise RefusedError(413, "refused", detail)
