"""The cookie that gives a browser its token back once it has cleared its storage.

Safari clears what scripts have stored after a week away, but not a cookie that a server has set.
No other route reads it. It has no Path, so browsers send it only to addresses beside this one,
under whatever path a proxy serves them.
"""

import re

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from tilefold.online.players import TOKEN, hash_of
from tilefold.online.storage.forgetting import KEEP_ABSENT_PLAYERS
from tilefold.server.tokens import Token

_ROUTE = "/api/cookie/token"
_VERSION = "1."


class Kept(BaseModel):
    token: str | None


def _name(request: Request) -> str:
    """Cookies ignore ports, so each origin has a name of its own, and can ask only for that."""
    return f"tilefold-{hash_of(request.headers.get('origin', ''))[:12]}"


def _set(request: Request, response: Response, value: str, seconds: int) -> None:
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        _name(request), value, seconds, path=None, secure=secure, httponly=True, samesite="strict"
    )


def cookie_routes() -> APIRouter:
    router = APIRouter()

    @router.put(_ROUTE)
    async def keep(token: Token, request: Request, response: Response) -> Kept:
        """Puts the token into the cookie."""
        _set(request, response, _VERSION + token, KEEP_ABSENT_PLAYERS)
        return Kept(token=token)

    # Not GET, for which browsers send no Origin.
    @router.post(_ROUTE)
    async def give_back(request: Request) -> Kept:
        """The token in the cookie, if there is one."""
        token = request.cookies.get(_name(request), "").removeprefix(_VERSION)
        return Kept(token=token if re.fullmatch(TOKEN, token) else None)

    @router.delete(_ROUTE)
    async def drop(request: Request, response: Response) -> Kept:
        """Removes the cookie."""
        _set(request, response, "", 0)
        return Kept(token=None)

    return router
