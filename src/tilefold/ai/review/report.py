"""A whole game's review. web/coach/review.js mirrors this file."""

import time
from collections import Counter
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, get_args

from tilefold.ai.coach.advice import assess, is_expert, winning_tile, with_chances
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.manner import FEWEST_MOVES
from tilefold.ai.review.expert import judge_expert
from tilefold.ai.review.grades import ERRORS, Grade, Verdict, accuracy, judge
from tilefold.ai.review.habits import Habit, count_habits, recurring_habit
from tilefold.ai.review.imitation import cost_to, imitate
from tilefold.ai.review.level import choices_of, profile_of, whole_level
from tilefold.ai.review.moments import Cost, TurningPoint, turning_points
from tilefold.ai.review.praise import Praise, PraiseFinder
from tilefold.ai.review.reasons import explain
from tilefold.core.board import Board
from tilefold.core.game import Game, standing_moves


@dataclass(frozen=True)
class ReviewSummary:
    level: int | None
    """The score that such play usually makes."""
    goal: int
    """The tile that the game was last heading for."""
    outcome: str
    """Whether that tile was `reached`, or the game `lost`, or it is still `open`."""
    habits: dict[str, int]
    habit: Habit | None
    went_well: list[Praise]


@dataclass(frozen=True)
class Review:
    accuracy: float
    moves: list[Verdict]
    turning_points: list[TurningPoint]
    """The moment at which the game was lost, if it was, and then the costliest others."""
    _last_chance: TurningPoint | None
    _summary: ReviewSummary

    @property
    def grades(self) -> dict[str, int]:
        counts = Counter(verdict.grade for verdict in self.moves)
        return {grade: counts[grade] for grade in get_args(Grade)}

    def to_dict(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "grades": self.grades,
            **asdict(self._summary),
            "turning_points": [_spell_out(point) for point in self.turning_points],
            "last_chance": self._last_chance and _spell_out(self._last_chance),
            "moves": [asdict(verdict) for verdict in self.moves],
        }


def _spell_out(point: TurningPoint) -> dict[str, Any]:
    place = {"turn": point.turn, "board": str(point.board), "decisive": point.decisive}
    return place | asdict(point.verdict)


class Reviewer:
    """Reviews a little at a time, so that a caller can show progress, or stop."""

    def __init__(self, game: Game) -> None:
        record = game.record
        self.total = game.moves_played
        self._coach = shipped_coach()
        self._rules = record.rules
        self._moves, self._last_board = standing_moves(record), game.board
        self._verdicts: list[Verdict] = []
        self._errors: dict[int, Board] = {}
        self._praise = PraiseFinder()
        self._choices = choices_of(record.rules, record.start, [turn for _, turn in self._moves])
        self._profile = profile_of(self._choices)

    @property
    def done(self) -> int:
        return len(self._verdicts)

    def work(self, seconds: float = 0.1) -> bool:
        """Judge moves for about that long; True while some remain."""
        deadline = time.monotonic() + seconds
        while self.done < self.total and time.monotonic() < deadline:
            self._judge_next()
        return self.done < self.total

    def _judge_next(self) -> None:
        (board, score, *_), turn = self._moves[self.done]
        rules = self._rules
        next_best, winning = None, winning_tile(board, rules)
        if is_expert(board):
            verdict = judge_expert(board, rules, score, turn.move)
        else:
            assessment = assess(self._coach, board, rules)
            assessment = with_chances(assessment, board, rules, self._profile)
            verdict = judge(assessment, "" if rules.blocks else rules.size, score, turn.move)
            next_best = next((option.chance for option in assessment.moves[1:]), None)
        if verdict.grade in ERRORS:
            self._errors[self.done] = board
            verdict.reason = explain(board, turn.move, verdict.best, rules, verdict.loss, winning)
        self._verdicts.append(verdict)
        slide = board.slide(turn.move)
        self._praise.note(self.done, verdict, next_best, slide.board, winning)

    def _own_cost(self) -> Cost | None:
        """None unless the whole game has this player's chances."""
        if self._choices is None or self._profile is None or self._verdicts[-1].before is None:
            return None
        return partial(cost_to, imitate(self._choices, self._profile))

    def finish(self) -> Review:
        while self.work():
            pass
        verdicts, board = self._verdicts, self._last_board
        goal = verdicts[-1].goal if verdicts else 2 * board.top_tile
        outcome = "reached" if board.top_tile >= goal else "open" if board.legal_moves else "lost"
        lost = outcome == "lost" and bool(verdicts)
        habits = count_habits(verdicts)
        summary = ReviewSummary(
            level=whole_level(self._rules, self._profile, verdicts),
            goal=goal,
            outcome=outcome,
            habits=habits,
            habit=recurring_habit([habits]),
            went_well=self._praise.best(),
        )
        points, last_chance = turning_points(verdicts, self._errors, lost, self._own_cost())
        return Review(accuracy(verdicts), verdicts, points, last_chance, summary)


def warm_up() -> None:
    """Load and compile everything, so that no later review has to."""
    game = Game(seed=0)
    while game.moves_played < FEWEST_MOVES:
        game.move(game.legal_moves[0])
    review(game)


def review(game: Game) -> Review:
    """Grade every slide that stands. Power-ups are not judged."""
    return Reviewer(game).finish()
