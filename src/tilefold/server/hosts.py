"""Keeps other web sites from reaching a private server through a name that they control."""

import ipaddress
import re

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9.-]+))(?::[0-9]+)?")


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.removesuffix(".").rpartition(".")[2] == "localhost"


class LoopbackOnly:
    """Starlette's TrustedHostMiddleware cannot express all of 127.0.0.0/8, hence this one."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] != "lifespan" and not _names_loopback(scope):
            refusal = "This server answers only to localhost and other loopback names."
            answer = (
                PlainTextResponse(refusal, 400) if scope["type"] == "http" else WebSocketClose()
            )
        await answer(scope, receive, send)


def _names_loopback(scope: Scope) -> bool:
    host = _HOST.fullmatch(Headers(scope=scope).get("host", "").lower())
    return host is not None and is_loopback(host["ipv6"] or host["name"])
