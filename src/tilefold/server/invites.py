"""Links that another device opens, each with its QR code."""

import segno
from fastapi import Request
from pydantic import BaseModel, Field

from tilefold.server.hosts import Address


class Invite(BaseModel):
    link: str
    qr: str = Field(description="The link as a QR code, in a data: address.")
    local_only: bool = Field(description="The server listens on loopback, so no friend can come.")


def invite_to(place: str, address: Address, request: Request) -> Invite:
    """`place` is what follows the page's address, such as `?match=ID`."""
    home = address.for_friends(str(request.base_url))
    link = f"{home or request.base_url}{place}"
    qr = segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
    return Invite(link=link, qr=qr, local_only=home is None)
