"""The cookie that gives a browser its token back once it has cleared its storage.

Safari clears what scripts have stored after a week away, but not a cookie that a server has set.
No other route reads it. It has no Path, so browsers send it only to addresses beside this one,
under whatever path a proxy serves them. A second one holds the tokens of those who have handed a
shared computer over with no sign-in code, since nothing else would lead back to their games.
"""

import re
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from tilefold.online.players import TOKEN, hash_of
from tilefold.online.storage.forgetting import KEEP_ABSENT_PLAYERS
from tilefold.server.tokens import Token

_ROUTE = "/api/cookie/token"
_SET_ASIDE_ROUTE = "/api/cookie/set-aside/tokens"
_VERSION = "1."
# Browsers drop a cookie of over 4,096 bytes. This is 51 of the page's tokens.
_MOST_CHARACTERS = 3900


class Kept(BaseModel):
    token: str | None


class SetAside(BaseModel):
    token: str
    at: int


def _name(request: Request) -> str:
    """Cookies ignore ports, so each origin has a name of its own, and can ask only for that."""
    kind = "-set-aside" if request.url.path.endswith(_SET_ASIDE_ROUTE) else ""
    return f"tilefold{kind}-{hash_of(request.headers.get('origin', ''))[:12]}"


def _set(request: Request, response: Response, value: str, seconds: int) -> None:
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        _name(request), value, seconds, path=None, secure=secure, httponly=True, samesite="strict"
    )


def _read_set_aside(request: Request) -> list[SetAside]:
    text = request.cookies.get(_name(request), "").removeprefix(_VERSION)
    entries = re.findall(r"([0-9]{1,12}):([^.]+)", text)
    return [SetAside(token=token, at=int(at)) for at, token in entries if re.match(TOKEN, token)]


def _write_set_aside(request: Request, response: Response, entries: list[SetAside]) -> None:
    text = "".join(f"{entry.at}:{entry.token}." for entry in entries)
    fitting = text[: text.rfind(".", 0, _MOST_CHARACTERS) + 1]
    _set(request, response, _VERSION + fitting, KEEP_ABSENT_PLAYERS if fitting else 0)


def cookie_routes(clock: Callable[[], float]) -> APIRouter:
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

    @router.put(_SET_ASIDE_ROUTE)
    async def set_aside(token: Token, request: Request, response: Response) -> Kept:
        """Adds the token to those that are set aside. The oldest make room."""
        others = [entry for entry in _read_set_aside(request) if entry.token != token]
        _write_set_aside(request, response, [SetAside(token=token, at=int(clock())), *others])
        return Kept(token=token)

    @router.post(_SET_ASIDE_ROUTE)
    async def list_set_aside(request: Request) -> list[SetAside]:
        """The tokens that are set aside, latest first."""
        return _read_set_aside(request)

    @router.delete(_SET_ASIDE_ROUTE)
    async def take_back(token: Token, request: Request, response: Response) -> Kept:
        """Takes the token out of those that are set aside."""
        others = [entry for entry in _read_set_aside(request) if entry.token != token]
        _write_set_aside(request, response, others)
        return Kept(token=None)

    return router
