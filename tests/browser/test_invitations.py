"""The host picks which of the computer's addresses an invitation carries."""

import segno
from playwright.sync_api import expect

from tests.players import online
from tests.servers import scratch_database
from tilefold.server import adapters
from tilefold.server.hosts import Address

ADDRESSES = [("10.20.4.17", "Wi-Fi"), ("192.168.56.1", "VirtualBox Host-Only Network")]


def expect_invitation_at(tab, ip):
    expect(tab.screen.get_by_label("Try another address")).to_have_value(ip)
    link = tab.page.input_value("#invite")
    assert link.startswith(f"http://{ip}:20480/")
    code = segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
    assert tab.page.get_attribute(".qr", "src") == code


def test_the_chosen_address_goes_into_rooms_races_and_device_links(visit, monkeypatch):
    found = [adapters.LocalAddress(*address) for address in ADDRESSES]
    monkeypatch.setattr(adapters, "local_addresses", lambda: found)
    with online(scratch_database(), Address("0.0.0.0")) as site:
        tab = visit("?versus=room", url=site.url)
        expect_invitation_at(tab, "10.20.4.17")
        tab.screen.get_by_label("Try another address").select_option("192.168.56.1")
        expect_invitation_at(tab, "192.168.56.1")
        tab.says("192.168.56.1:20480/join")

        expect_invitation_at(tab.go("?versus=online"), "192.168.56.1")

        # The chosen address has gone, as when a laptop changes networks.
        found[1] = adapters.LocalAddress("172.20.10.2", "Ethernet")
        tab.go("#/compete/identity").screen.get_by_label("Your name").fill("Ann")
        tab.click("Save")
        tab.click("Show a link and QR code")
        expect_invitation_at(tab, "10.20.4.17")
        tab.screen.get_by_label("Try another address").select_option("172.20.10.2")
        expect_invitation_at(tab, "172.20.10.2")
