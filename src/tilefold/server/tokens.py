"""Who is asking: route parameters that read the player's token from a request."""

import re
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tilefold.online.players import TOKEN
from tilefold.online.storage.database import Database
from tilefold.online.storage.players import player_of
from tilefold.server.refusals import RefusedError

# Browsers name others beside themselves, so the first that is found counts.
_BROWSERS = {
    "MicroMessenger": "WeChat",
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    **{name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac")},
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}
_BEARER = HTTPBearer(auto_error=False, description="32 to 128 random letters, digits, - or _.")
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


async def _token(bearer: _Bearer) -> str:
    if not bearer or not re.match(TOKEN, bearer.credentials):
        raise RefusedError(401, "refused", "This needs a player's token: Authorization: Bearer ….")
    return bearer.credentials


async def _player_if_any(bearer: _Bearer, request: Request) -> str | None:
    return await _look_up(bearer.credentials, request) if bearer else None


async def _player(bearer: _Bearer, request: Request) -> str:
    return await _look_up(await _token(bearer), request)


async def _look_up(token: str, request: Request) -> str:
    database: Database = request.app.state.database
    return await database.read(lambda db: player_of(db, token))


async def _device_label(request: Request) -> str:
    """Such as "Safari, iPhone": enough to tell one's own devices apart, and no more."""
    agent = request.headers.get("user-agent", "")
    found = (
        next((name for sign, name in names.items() if sign in agent), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, found))


DeviceLabel = Annotated[str, Depends(_device_label)]
Token = Annotated[str, Depends(_token)]
Player = Annotated[str, Depends(_player)]
OptionalPlayer = Annotated[str | None, Depends(_player_if_any)]
