"""Which address an invitation carries, and the server's names behind a proxy."""

import socket
import sys
from urllib.parse import urljoin

import httpx
import ifaddr
import pytest
from starlette.datastructures import Headers

from tests.players import HTTP, Player, online
from tests.servers import scratch_database, tilefold_process
from tilefold.core.errors import TilefoldError
from tilefold.server import adapters
from tilefold.server.adapters import LocalAddress, default_routes, rank_addresses
from tilefold.server.hosts import Address

WIFI, VIRTUALBOX = LocalAddress("10.20.4.17", "Wi-Fi"), LocalAddress("192.168.56.1", "vboxnet0")
TABLES = {
    "linux": "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
    "tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n"
    "wlan0\t00000000\t0104140A\t0003\t0\t0\t600\t00000000\t0\t0\t0\n"
    "eth0\t00000000\t0104140A\t0003\t0\t0\t90\t00000000\t0\t0\t0\n"
    "vboxnet0\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n",
    "darwin": "Destination        Gateway            Flags               Netif Expire\n"
    "0/1                10.8.0.1           UGSc                utun4\n"
    "default            link#21            UCSIg           bridge100      !\n"
    "default            10.20.4.1          UGScg                 en0\n",
    "win32": "网络目标        网络掩码          网关       接口   跃点数\r\n"
    "          0.0.0.0          0.0.0.0        10.20.4.1       10.20.4.17     35\r\n"
    "          0.0.0.0          0.0.0.0            在链路上        198.18.0.1      5\r\n"
    "          0.0.0.0        128.0.0.0         10.8.0.1         10.8.0.2      1\r\n"
    "          0.0.0.0          0.0.0.0        10.20.4.1     默认\r\n",
}


def adapter(name, ip):
    return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("::1", 0, 0), 64, name)])


@pytest.mark.parametrize(
    ("platform", "routes"),
    [("linux", ["eth0", "wlan0"]), ("darwin", ["en0"]), ("win32", ["198.18.0.1", "10.20.4.17"])],
)
def test_default_routes_are_read_from_each_systems_table(platform, routes):
    assert default_routes(TABLES[platform], platform) == routes


@pytest.mark.parametrize(
    ("name", "ip", "has_best_route"),
    [
        ("vboxnet0", "192.168.56.1", False),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", False),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1", False),
        ("bridge100", "10.0.2.1", False),
        ("docker0", "10.0.0.1", False),
        ("Meta", "198.18.0.1", True),
        ("utun4", "10.8.0.2", True),
        ("WireGuard Tunnel", "10.2.0.2", True),
    ],
)
def test_wifi_comes_before_virtual_machines_and_vpns_with_or_without_a_route(
    name, ip, has_best_route
):
    found = [adapter("lo", "127.0.0.1"), adapter(name, ip), adapter("Wi-Fi", "10.20.4.17")]
    found.append(adapter("unplugged", "169.254.3.3"))
    for routes in ([], ["Wi-Fi"], [WIFI.ip]):
        assert rank_addresses(found, [name] * has_best_route + routes) == [WIFI, (ip, name)]


@pytest.mark.parametrize("name", ["eth1", "Hyper-V Virtual Ethernet Adapter"])
def test_the_default_route_decides_between_other_adapters(name):
    found = [adapter("eth0", "10.0.0.2"), adapter(name, "172.20.0.5")]
    assert rank_addresses(found, [name, "eth0"])[0].adapter == name


@pytest.mark.skipif(sys.platform not in TABLES, reason="No routing table is read here.")
def test_this_machines_routes_name_its_own_adapters():
    found = list(ifaddr.get_adapters())
    known = {it.name for it in found} | {ip.ip for it in found for ip in it.ips}
    routes = adapters._read_default_routes()
    if not routes:
        pytest.skip("This machine has no default route.")
    assert set(routes) <= known


def test_only_someone_at_the_server_is_offered_its_other_addresses(monkeypatch):
    monkeypatch.setattr(adapters, "local_addresses", lambda: [WIFI, VIRTUALBOX])
    with online(scratch_database(), Address("0.0.0.0", 1), proxies=["127.0.0.1"]) as site:
        match = Player(site.url).open_race()

        def invite(host, client):
            headers = {"Host": host, "X-Forwarded-For": client}
            answer = HTTP.get(f"{site.url}api/matches/{match}/invite", headers=headers).json()
            return answer["link"], [choice["link"] for choice in answer["choices"]]

        links = [f"http://{ip}:1/?match={match}" for ip, _ in (WIFI, VIRTUALBOX)]
        assert invite("localhost:1", "127.0.0.1") == (links[0], links)
        assert invite("0.0.0.0:1", "::ffff:127.0.0.1") == (links[0], links)
        assert invite("192.168.56.1:1", "192.168.56.1") == (links[1], links)
        assert invite("10.20.4.17:1", "10.20.4.99") == (links[0], [])


def test_no_redirect_names_the_address_behind_the_proxy():
    with online(scratch_database()) as site:
        for typed in ("join", "join/"):
            location = HTTP.get(site.url + typed).headers["Location"]
            page = "https://example.org/2048/"
            assert urljoin(page + typed, location) == f"{page}#/room"
        assert HTTP.get(f"{site.url}api/health/").status_code == 404


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="There is no IPv6 here.")
@pytest.mark.slow
def test_an_ipv4_proxy_is_trusted_by_a_server_on_both_kinds_of_address():
    with tilefold_process("--host", "::", "--proxy", "127.0.0.1") as server:
        headers = {"Host": "example.org", "X-Forwarded-Proto": "https"}
        route = f"{server.url}api/matches/{Player(server.url).open_race()}/invite"
        trusted = HTTP.get(route, headers=headers).json()["link"]
        other = httpx.get(route.replace("127.0.0.1", "[::1]"), headers=headers).json()["link"]
    assert trusted.startswith("https://example.org/")
    assert other.startswith("http://example.org/")


@pytest.mark.parametrize(
    ("public_url", "host", "origin", "allowed"),
    [
        ("https://example.org:443/", "127.0.0.1:1", "https://example.org", True),
        ("HTTP://Example.org:80/2048", "127.0.0.1:1", "http://example.org", True),
        ("http://[2001:DB8:0::1]:08080", "127.0.0.1:1", "http://[2001:db8::1]:8080", True),
        (None, "example.org:443", "https://example.org", True),
        ("https://example.org:80/", "127.0.0.1:1", "https://example.org", False),
        ("https://example.org/", "127.0.0.1:1", "https://example.org:8443", False),
        (None, "", "null", False),
        (None, "example.org", "http://[", False),
    ],
)
def test_origins_are_compared_as_browsers_write_them(public_url, host, origin, allowed):
    headers = Headers({"host": host, "origin": origin})
    assert Address(public_url=public_url).allows_origin(headers) == allowed


def test_a_public_address_with_an_impossible_port_is_refused():
    with pytest.raises(TilefoldError, match="--public-url takes"):
        Address(public_url="https://example.org:99999/")
