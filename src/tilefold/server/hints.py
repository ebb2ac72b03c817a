"""The route that ranks moves."""

import asyncio
import contextlib
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field

from tilefold.core.board import Board
from tilefold.server.engine import Engine, Pool
from tilefold.server.hosts import Address
from tilefold.server.messages import Strict
from tilefold.server.refusals import RefusedError

WORKERS = 4
PLACES = 32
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


class Hint(BaseModel):
    moves: list[MoveValue] = Field(description="Legal moves, best first; empty when stuck.")


def hint_routes(engine: Engine, address: Address) -> APIRouter:
    router = APIRouter()
    pool = Pool(WORKERS, PLACES)

    @router.post("/api/hint")
    async def hint(question: Question) -> Hint:
        """Ranks the legal moves on a board."""
        board = Board.parse(question.board)
        engine.check_ready()
        from tilefold.ai import rank_moves

        ranked = await pool.run(
            lambda: rank_moves(
                board, question.four_chance, depth=question.depth, seconds=question.seconds
            )
        )
        return Hint(moves=[MoveValue(move=entry.move, value=entry.value) for entry in ranked])

    @router.websocket("/api/hint/socket")
    async def hints(socket: WebSocket) -> None:
        """The same, a message each way, for autoplay. Any trouble closes the connection."""
        if not address.allows_origin(socket.headers):
            return await socket.close()
        await socket.accept()
        with contextlib.suppress(WebSocketDisconnect):
            try:
                while True:
                    text = await asyncio.wait_for(socket.receive_text(), _IDLE)
                    answer = await hint(Question.model_validate_json(text))
                    await socket.send_text(answer.model_dump_json())
            except (ValueError, KeyError, RefusedError, TimeoutError):  # KeyError: a binary frame.
                await socket.close(1008)
        return None

    return router
