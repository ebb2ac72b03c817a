"""Every refusal has one form: a code for programs and a sentence for people."""

from collections.abc import Mapping
from typing import Literal

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tilefold.core.errors import Cause, TilefoldError
from tilefold.online.errors import (
    BannedError,
    CopyOffError,
    DailyUsedError,
    NotFoundError,
    SignedOutError,
    TooManyMatchesError,
)
from tilefold.online.storage.database import DatabaseAwayError

Code = Literal[
    "refused",
    "busy",
    "warming",
    "broken",
    "limited",
    "database",
    "unknown",
    "banned",
    "signed_out",
    "tried",
    "off",
    "spent",
    "full",
]
DATABASE_AWAY = "The server's database is away; try again shortly."
_HEADERS = {408: {"Connection": "close"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


class Refusal(BaseModel):
    code: Code
    detail: str
    cause: Cause | None = None
    turn: int | None = None


class RefusedError(HTTPException):
    def __init__(self, status: int, code: Code, detail: str) -> None:
        super().__init__(status, detail, _HEADERS.get(status))
        self.code = code


def busy() -> RefusedError:
    return RefusedError(503, "busy", "The server is busy; try again in a moment.")


def first_fault(error: RequestValidationError | ValidationError) -> str:
    """Which field is wrong, and how."""
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))[:80] or 'message'}: {first['msg']}."


def answer_refusals(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, TilefoldError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    refusal, status, headers = refusal_for(error)
    # Starlette names the methods of only one of a path's routes.
    if status == 405 and (methods := request.app.openapi()["paths"].get(request.url.path)):
        headers = {"Allow": ", ".join(methods).upper()}
    return JSONResponse(refusal.model_dump(exclude_none=True), status, headers)


def refusal_for(error: Exception) -> tuple[Refusal, int, Mapping[str, str] | None]:
    """The refusal, and the status and headers to send it with."""
    if isinstance(error, DatabaseAwayError):
        # Its own message is for the operator's log.
        error = RefusedError(503, "database", DATABASE_AWAY)
    elif isinstance(error, TooManyMatchesError):
        error = RefusedError(429, "limited", str(error))
    elif isinstance(error, NotFoundError):
        error = RefusedError(404, "unknown", str(error))
    elif isinstance(error, BannedError):
        error = RefusedError(403, "banned", str(error))
    elif isinstance(error, SignedOutError):
        error = RefusedError(401, "signed_out", str(error))
    elif isinstance(error, CopyOffError):
        error = RefusedError(409, "off", str(error))
    elif isinstance(error, DailyUsedError):
        error = RefusedError(409, "tried", str(error))
    status, headers, detail = 422, None, str(error)
    if isinstance(error, HTTPException):
        status, headers, detail = error.status_code, error.headers, error.detail
    elif isinstance(error, RequestValidationError):
        detail = first_fault(error)
    refusal = Refusal(
        code=error.code if isinstance(error, RefusedError) else "refused",
        # Input quoted in the sentence may hold a lone surrogate, which UTF-8 cannot carry.
        detail=detail.encode(errors="replace").decode(),
    )
    if isinstance(error, TilefoldError):
        refusal.cause, refusal.turn = error.cause, error.turn
    return refusal, status, headers
