"""Where the server is: the names and origins that it answers, and its address for friends."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tilefold.core.errors import TilefoldError, quoted
from tilefold.server import network

# The limits on length keep every link short enough for a QR code.
_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]{2,45})\]|(?P<name>[a-z0-9._-]{1,254}))(:[0-9]{1,5})?")
_PUBLIC_URL = re.compile(rf"https?://{_HOST.pattern}(/[^?#\s]{{0,500}})?", re.IGNORECASE)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.removesuffix(".").rpartition(".")[2] == "localhost"


def _is_public_url(text: str) -> bool:
    return bool(_PUBLIC_URL.fullmatch(text) and text.isprintable() and _host_and_port(text))


def _host_and_port(url: str) -> tuple[str, int | None] | None:
    """As a browser has them in an origin: no default port, and IPv6 in its shortest form."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
        if ":" in host:
            host = str(ipaddress.IPv6Address(host))
    except ValueError:  # The port is too high, or what stands in brackets is no IPv6 address.
        return None
    return (host, None if port == _DEFAULT_PORTS.get(parts.scheme) else port) if host else None


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    """The address that the socket is bound to."""
    port: int = 20480
    public_url: str | None = None

    def __post_init__(self) -> None:
        if self.public_url is not None and not _is_public_url(self.public_url):
            raise TilefoldError(
                "--public-url takes an address such as https://example.org/2048/, "
                f"not {quoted(self.public_url)}."
            )

    @property
    def loopback_only(self) -> bool:
        return is_loopback(self.host)

    def allows_host(self, headers: Headers) -> bool:
        """A private server must not be reachable through a name that another site controls."""
        host = _HOST.fullmatch(headers.get("host", "").lower())
        name = host and (host["ipv6"] or host["name"])
        if not name or not self.loopback_only:
            return bool(name)
        public = _host_and_port(self.public_url or "")
        return is_loopback(name) or (public is not None and name == public[0])

    def allows_origin(self, headers: Headers) -> bool:
        """Browsers always send an origin; a program that sends none is no other site's page."""
        origin = headers.get("origin", "")
        asked_at = f"{origin.partition(':')[0]}://{headers.get('host', '')}"
        ours = {_host_and_port(asked_at), _host_and_port(self.public_url or "")}
        return not origin or _host_and_port(origin) in ours - {None}

    def for_friends(self, asked_at: str) -> str | None:
        """The page's address from another device; None if there is none."""
        if self.public_url:
            return self.public_url.removesuffix("/") + "/"
        if self.loopback_only:
            return None
        name = urlsplit(asked_at).hostname or "localhost"
        if not is_loopback(name) and name not in network.EVERY_ADDRESS:
            return asked_at
        return next((network.url(ip, self.port) for ip in network.network_addresses()), None)


class HostCheck:
    """Starlette's TrustedHostMiddleware cannot express all of 127.0.0.0/8, hence this one."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self.app = app
        self.address = address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] != "lifespan" and not self.address.allows_host(Headers(scope=scope)):
            refusal = "This server does not answer to that name; see --host and --public-url."
            answer = (
                PlainTextResponse(refusal, 400) if scope["type"] == "http" else WebSocketClose()
            )
        await answer(scope, receive, send)
