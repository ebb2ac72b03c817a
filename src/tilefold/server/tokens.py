"""Who is asking: route parameters that read the player's token from a request."""

import re
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tilefold.online.players import TOKEN, player_of
from tilefold.server.refusals import RefusedError

_BEARER = HTTPBearer(auto_error=False, description="32 to 128 random letters, digits, - or _.")
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


async def _token(bearer: _Bearer) -> str:
    if not bearer or not re.match(TOKEN, bearer.credentials):
        raise RefusedError(401, "refused", "This needs a player's token: Authorization: Bearer ….")
    return bearer.credentials


async def _player(bearer: _Bearer) -> str:
    return player_of(await _token(bearer))


async def _player_if_any(bearer: _Bearer) -> str | None:
    return player_of(bearer.credentials) if bearer else None


Token = Annotated[str, Depends(_token)]
Player = Annotated[str, Depends(_player)]
OptionalPlayer = Annotated[str | None, Depends(_player_if_any)]
