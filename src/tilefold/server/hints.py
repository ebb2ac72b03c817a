"""The route that ranks moves."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from tilefold.core.board import Board
from tilefold.server.engine import Engine, Pool

WORKERS = 4
PLACES = 32


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    board: str = Field(examples=["2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0"])
    four_chance: float = Field(0.1, ge=0, le=1)
    depth: int | None = Field(None, ge=1, le=2, description="Moves to look ahead.")
    seconds: float | None = Field(None, gt=0, le=0.25, description="Time to search for.")


class MoveValue(BaseModel):
    move: str
    value: float = Field(description="The expected further score.")


class Hint(BaseModel):
    moves: list[MoveValue] = Field(description="Legal moves, best first; empty when stuck.")


def hint_routes(engine: Engine) -> APIRouter:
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

    return router
