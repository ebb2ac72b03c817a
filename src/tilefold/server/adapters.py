"""This machine's network addresses, in the order in which a phone is likely to reach them."""

import os
import re
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr
from cachetools.func import ttl_cache

# Each matches a device's name on Linux and macOS, or its description on Windows.
_VPN = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wintun|tailscale|zerotier", re.I)
_VIRTUAL = re.compile(r"^(vbox|vmnet|docker|podman|br-|bridge|virbr|lx[cd]br)|virtual", re.I)
# Reserved for benchmarks. Clash and similar VPNs use it, under a name of their own choosing.
_VPN_RANGE = IPv4Network("198.18.0.0/15")

# The command that prints the routing table, and a default route's line in what it prints.
_ROUTES = {
    "linux": (
        ["cat", "/proc/net/route"],
        r"^(?P<adapter>\S+)\t0{8}\t(\S+\t){4}(?P<metric>\d+)\t0{8}\t",
    ),
    "darwin": (
        ["/usr/sbin/netstat", "-rn", "-f", "inet"],
        # A route with the flag I serves only those who ask for that adapter.
        r"^default +\S+ +[^I\s]+ +(\d+ +)*(?P<adapter>\S+)(?P<metric>)",
    ),
    "win32": (
        [os.path.expandvars(r"%SystemRoot%\System32\route.exe"), "print", "-4"],
        r"^ *0\.0\.0\.0 +0\.0\.0\.0 .* (?P<adapter>\d+(\.\d+){3}) +(?P<metric>\d+)\s*$",
    ),
}


class LocalAddress(NamedTuple):
    ip: str
    adapter: str
    """As the system's settings name it, such as "Wi-Fi" or "en0"."""


def default_routes(table: str, platform: str) -> list[str]:
    """The adapters that have a default route, best first. Windows gives their addresses."""
    routes = re.finditer(_ROUTES[platform][1], table, re.MULTILINE)
    return [route["adapter"] for route in sorted(routes, key=lambda it: int(it["metric"] or 0))]


def _read_default_routes() -> list[str]:
    """The table itself is read, since a VPN hides the real adapter from a test connection."""
    if sys.platform not in _ROUTES:
        return []
    try:
        table = subprocess.check_output(_ROUTES[sys.platform][0], timeout=3)
    except (OSError, subprocess.SubprocessError):
        return []
    return default_routes(table.decode(errors="replace"), sys.platform)


def rank_addresses(adapters: list[ifaddr.Adapter], routes: list[str]) -> list[LocalAddress]:
    """The default route's adapter, other real ones, those of virtual machines, and then VPNs."""
    ranks: dict[LocalAddress, tuple[bool, int, bool, IPv4Address]] = {}
    for adapter in adapters:
        for found in (found for found in adapter.ips if found.is_IPv4):
            ip = IPv4Address(found.ip)
            if ip.is_loopback or ip.is_link_local:
                continue
            is_vpn = ip in _VPN_RANGE or bool(_VPN.search(adapter.nice_name))
            is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
            own = (n for n, route in enumerate(routes) if route in (adapter.name, str(ip)))
            rank = (is_vpn, next(own, len(routes)), is_virtual, ip)
            ranks[LocalAddress(str(ip), found.nice_name)] = rank
    return sorted(ranks, key=ranks.__getitem__)


@ttl_cache(maxsize=1, ttl=5)
def local_addresses() -> list[LocalAddress]:
    """Kept only briefly, since a laptop changes networks while the server runs."""
    return rank_addresses(list(ifaddr.get_adapters()), _read_default_routes())
