"""tilefold serve"""

import errno
import ipaddress
import threading
import webbrowser
from contextlib import nullcontext
from typing import Annotated

import typer

from tilefold.cli.options import DatabaseUrl
from tilefold.core.errors import TilefoldError, quoted
from tilefold.server import network


def serve(
    host: Annotated[
        str, typer.Option(help="Address to listen on; 0.0.0.0 lets in phones on your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="Saved games belong to the address and port.")
    ] = 20480,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only serve.")] = False,
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that invitations carry.")
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="IP", help="A proxy, or network, whose X-Forwarded-For is trusted."),
    ] = None,
    max_gigabytes: Annotated[
        float, typer.Option(min=0, max=1e6, help="A database this large takes nothing new.")
    ] = 20,
) -> None:
    """Serve the game and open it in the browser."""
    proxies = [_check_proxy(address) for address in proxy or []]
    here = "127.0.0.1" if host in network.EVERY_ADDRESS else host
    try:
        listener = network.listen(host, port)
    except OSError as error:
        _check_already_serving(error, host, here, port)
        print(f"Tilefold is already running at {network.url(here, port)}")
        if not no_browser:
            webbrowser.open(network.url(here, port))
        return

    from tilefold.online.registry import MatchRegistry
    from tilefold.online.storage.database import Database
    from tilefold.online.storage.server_lock import only_server
    from tilefold.server import running
    from tilefold.server.app import create_app
    from tilefold.server.engine import Engine
    from tilefold.server.hosts import Address
    from tilefold.server.site import build_site

    bound, port = listener.getsockname()[:2]
    address = Address(bound, port, public_url)
    storage = Database(database)
    with only_server(storage.file) if storage.file else nullcontext():
        site = build_site(home=f"{public_url.rstrip('/')}/" if public_url else "")
        app = create_app(site, Engine(), MatchRegistry(storage), address, max_gigabytes)
        _announce(host, here, port, public_url, no_browser)
        running.run(app, listener, proxies)


def _announce(host: str, here: str, port: int, public_url: str | None, no_browser: bool) -> None:
    print(f"Tilefold is at {network.url(here, port)} (Ctrl+C stops it)", flush=True)
    if public_url:
        print(f"On another device, open {public_url}", flush=True)
    elif host in network.EVERY_ADDRESS:
        outside = " or ".join(network.url(ip, port) for ip in network.network_addresses())
        advice = f"open {outside}" if outside else "nothing can be opened: no network was found"
        print(f"On a phone on the same network, {advice}", flush=True)
    if not no_browser:
        # Some browsers block until closed. The port is ours already, so an early request waits.
        threading.Thread(
            target=webbrowser.open, args=[network.url(here, port)], daemon=True
        ).start()


def _check_proxy(address: str) -> str:
    try:
        return str(ipaddress.ip_network(address, strict=False))
    except ValueError:
        raise TilefoldError(
            f"--proxy takes an IP address or network, not {quoted(address)}."
        ) from None


def _check_already_serving(error: OSError, host: str, here: str, port: int) -> None:
    """Raise, with the cause, unless the port is held by a Tilefold that will do."""
    if error.errno != errno.EADDRINUSE:
        cause = str(error.strerror).partition(" (while")[0]
        raise TilefoldError(f"Cannot listen on {host}:{port} ({cause}); check --host and --port.")
    health = network.ask_health(here, port)
    if not health:
        raise TilefoldError(f"Another program is using port {port}; choose another with --port.")
    if host in network.EVERY_ADDRESS and health.get("loopback_only"):
        raise TilefoldError(
            f"Tilefold is already running on port {port} for this computer only; "
            "stop it first, or choose another --port."
        )
