"""Limits on what a client may send."""

from collections.abc import Mapping

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilefold.server.refusals import RefusedError

SMALL_BODY = 16 * 2**10


class BodyLimit:
    """Refuses a large request before it has been read. `larger` gives some routes more room."""

    def __init__(self, app: ASGIApp, larger: Mapping[str, int]) -> None:
        self.app = app
        self.larger = larger

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        limit = self.larger.get(scope["path"], SMALL_BODY)
        declared = int(Headers(scope=scope).get("content-length", 0))
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise RefusedError(413, "refused", f"The request is over the limit of {limit:,} bytes.")

        return await self.app(scope, receive_within_limit, send)
