"""Links that another device opens, each with its QR code."""

import asyncio
from urllib.parse import urlsplit

import segno
from fastapi import Request
from pydantic import BaseModel, Field

from tilefold.server import adapters, network
from tilefold.server.hosts import Address, is_loopback
from tilefold.server.limits import client_of


class Link(BaseModel):
    link: str
    qr: str = Field(description="The link as a QR code, in a data: address.")


class Choice(Link):
    adapter: str = Field(description="The name of the network adapter that has this address.")


class Invite(Link):
    local_only: bool = Field(description="The server listens on loopback, so no friend can come.")
    choices: list[Choice] = Field(
        description="The link at each of the server's addresses, if the asker may choose one."
    )


async def invite_to(place: str, address: Address, request: Request) -> Invite:
    """`place` is what follows the page's address, such as `?match=ID`."""
    # Asking the system for its routes, and drawing the codes, would hold up every match.
    return await asyncio.to_thread(
        _invite, place, address, str(request.base_url), client_of(request)
    )


def _invite(place: str, address: Address, asked_at: str, client: str) -> Invite:
    home = address.for_friends(asked_at)
    link = f"{home or asked_at}{place}"
    choices = []
    for ip, adapter in _addresses_to_offer(address, home, client):
        other = f"{network.url(ip, address.port)}{place}"
        choices.append(Choice(link=other, qr=_qr(other), adapter=adapter))
    return Invite(link=link, qr=_qr(link), local_only=home is None, choices=choices)


def _addresses_to_offer(
    address: Address, home: str | None, client: str
) -> list[adapters.LocalAddress]:
    """Only to someone at this machine: any other visitor came by an address that works."""
    if address.public_url or address.host not in network.EVERY_ADDRESS:
        return []
    found = adapters.local_addresses()
    own = {ip for ip, _ in found}
    is_here = is_loopback(client) or client in own
    return found if is_here and len(found) > 1 and urlsplit(home).hostname in own else []


def _qr(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
