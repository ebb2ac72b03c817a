"""Taking a port, and finding out who has it."""

import http.client
import json
import socket

from tilefold.server import adapters

EVERY_ADDRESS = ("0.0.0.0", "::")
UNREAD_MILLISECONDS = 60_000


def listen(host: str, port: int) -> socket.socket:
    """Take the port before the server starts, so that a taken one can be explained."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Or what is waiting for a client that has stopped reading would stay in memory for good.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_MILLISECONDS)
    return listener


def ask_health(host: str, port: int) -> dict[str, object] | None:
    """The health report of the Tilefold on that port, or None if something else holds it."""
    connection = http.client.HTTPConnection(host, port, timeout=3)
    try:
        connection.request("GET", "/api/health")
        answer = json.loads(connection.getresponse().read(1024))
    except (OSError, ValueError, http.client.HTTPException):
        return None
    finally:
        connection.close()
    return answer if isinstance(answer, dict) and answer.get("name") == "tilefold" else None


def network_addresses() -> list[str]:
    """This machine's addresses as a phone could reach them, the likeliest first."""
    return [found.ip for found in adapters.local_addresses()]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
