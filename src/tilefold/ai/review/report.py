"""A whole game's review."""

import heapq
import time
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any, get_args

from tilefold.ai.review.grades import ERRORS, Grade, Verdict, accuracy, judge
from tilefold.ai.review.reasons import explain
from tilefold.core.board import Board
from tilefold.core.game import Game

_TURNING_POINTS = 3
_EXPLAINED = 12
_SAME_MOMENT = 2
_ENDGAME = 20


@dataclass(frozen=True)
class TurningPoint:
    turn: int
    """Counted from 1."""
    board: Board
    verdict: Verdict


@dataclass(frozen=True)
class Review:
    accuracy: float
    moves: list[Verdict]
    turning_points: list[TurningPoint]
    """The costliest errors, in the order played."""

    @property
    def grades(self) -> dict[str, int]:
        counts = Counter(verdict.grade for verdict in self.moves)
        return {grade: counts[grade] for grade in get_args(Grade)}

    def to_dict(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "grades": self.grades,
            "turning_points": [
                {"turn": point.turn, "board": str(point.board), **asdict(point.verdict)}
                for point in self.turning_points
            ],
            "moves": [asdict(verdict) for verdict in self.moves],
        }


class Reviewer:
    """Reviews a little at a time, so that a caller can show progress, or stop."""

    def __init__(self, game: Game) -> None:
        record = game.record
        self.total = game.moves_played
        self._turns = record.turns
        self._four_chance = record.rules.four_chance
        self._board, self._score = record.start, record.start_score
        self._verdicts: list[Verdict] = []
        self._errors: list[TurningPoint] = []

    @property
    def done(self) -> int:
        return len(self._verdicts)

    def work(self, seconds: float = 0.1) -> bool:
        """Judge moves for about that long; True while some remain."""
        deadline = time.monotonic() + seconds
        while self.done < self.total and time.monotonic() < deadline:
            turn = self._turns[self.done]
            verdict = judge(self._board, self._score, turn.move, self._four_chance)
            self._verdicts.append(verdict)
            if verdict.grade in ERRORS:
                self._errors.append(TurningPoint(self.done, self._board, verdict))
            slide = self._board.slide(turn.move)
            self._board = slide.board.place(turn.cell, turn.value)
            self._score += slide.gained
        return self.done < self.total

    def finish(self) -> Review:
        while self.work():
            pass
        costliest = _costliest(self._errors, _EXPLAINED)
        if not self._board.legal_moves:
            # By the end there is less left to lose, yet that is where the game was lost.
            last = _costliest([e for e in self._errors if e.turn > self.total - _ENDGAME], 1)
            costliest = last + [error for error in costliest if error not in last]
        for error in costliest:
            verdict = error.verdict
            verdict.reason = explain(
                error.board, verdict.move, verdict.best, self._four_chance, verdict.loss
            )
        points = sorted(_apart_first(costliest)[:_TURNING_POINTS], key=lambda error: error.turn)
        return Review(accuracy(self._verdicts), self._verdicts, points)


def _costliest(errors: list[TurningPoint], count: int) -> list[TurningPoint]:
    return heapq.nlargest(count, errors, key=lambda error: error.verdict.loss)


def _apart_first(errors: list[TurningPoint]) -> list[TurningPoint]:
    """Missing the same good move twice in a row is one lesson, not two."""
    apart: list[TurningPoint] = []
    for error in errors:
        if all(abs(error.turn - other.turn) > _SAME_MOMENT for other in apart):
            apart.append(error)
    return apart + [error for error in errors if error not in apart]


def review(game: Game) -> Review:
    """Grade every move played so far."""
    return Reviewer(game).finish()
