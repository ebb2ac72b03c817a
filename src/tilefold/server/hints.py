"""The route that ranks moves."""

import asyncio
import contextlib
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field
from starlette.requests import HTTPConnection

from tilefold.core.board import Board
from tilefold.server.engine import HINTS_AT_ONCE, Engine, will_wait
from tilefold.server.hosts import Address
from tilefold.server.limits import client_of
from tilefold.server.messages import Strict
from tilefold.server.quotas import WorkSlots
from tilefold.server.refusals import RefusedError
from tilefold.server.workers import jobs

UNDER_WAY_PER_ADDRESS = 32
_IDLE = 10


class Question(Strict):
    board: str | list[Any] = Field(
        description="Board text, a board code, a list of rows, or a flat list.",
        examples=["2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0"],
    )
    four_chance: float = Field(0.1, ge=0, le=1)
    depth: int | None = Field(None, ge=1, le=2, description="Moves to look ahead.")
    seconds: float | None = Field(None, gt=0, le=0.25, description="Time to search for.")


class MoveValue(BaseModel):
    move: str
    value: float = Field(description="The expected further score.")


class Endgame(BaseModel):
    tile: int
    chances: dict[str, float] = Field(description="Of making the tile, for each solved move.")
    exact: bool = Field(
        description="True: with the best play that keeps the larger tiles in place. "
        "False: the chances are at least these."
    )


class Hint(BaseModel):
    moves: list[MoveValue] = Field(description="Legal moves, best first; empty when stuck.")
    endgame: Endgame | None = Field(None, description="Only where one was solved.")


def hint_routes(engine: Engine, address: Address) -> APIRouter:
    router = APIRouter()
    slots = WorkSlots(HINTS_AT_ONCE, UNDER_WAY_PER_ADDRESS)

    @router.post("/api/hint", response_model_exclude_none=True)
    async def hint(question: Question, connection: HTTPConnection) -> Hint:
        """Ranks the legal moves on a board."""
        question.board = str(Board.parse(question.board))
        await engine.ready(will_wait(connection))
        asked = question.model_dump_json().encode()
        async with slots.hold(client_of(connection)):
            parts = [part async for part in engine.hints.run(jobs.hint, asked)]
        return Hint.model_validate_json(b"".join(parts))

    @router.websocket("/api/hint/socket")
    async def hints(socket: WebSocket) -> None:
        """The same, a message each way. Any trouble closes the connection."""
        if not address.allows_origin(socket.headers):
            return await socket.close()
        await socket.accept()
        with contextlib.suppress(WebSocketDisconnect):
            try:
                while True:
                    text = await asyncio.wait_for(socket.receive_text(), _IDLE)
                    answer = await hint(Question.model_validate_json(text), socket)
                    await socket.send_text(answer.model_dump_json(exclude_none=True))
            except (ValueError, KeyError, RefusedError, TimeoutError):  # KeyError: a binary frame.
                await socket.close(1008)
        return None

    return router
