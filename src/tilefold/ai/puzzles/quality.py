"""How hard a proved puzzle is, and whether it is worth a player's time."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from tilefold.ai.coach.advice import assess
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.puzzles.aims import Aim
from tilefold.ai.puzzles.answers import Answers, after_turn, move_of, right_moves
from tilefold.core.board import Board
from tilefold.core.rules import Rules

_MOST_ANSWERS = 48
_NEAR_MISS = 92
"""A wrong move that succeeds more often than this, in percent, would feel right."""
_SOUND = 0.95
"""The answer keeps this share of the coach's best value, so that it teaches no bad habit."""
_LOOK_AHEAD = 12
"""How many places a puzzle may jump, so as not to follow one with the same solution."""


def solution(answers: Answers) -> str:
    """The first letters of one solution's moves."""
    return next((turn[0] + solution(after) for turn, after in right_moves(answers).items()), "")


def difficulty(board: Board, answers: Answers) -> float:
    """Bits of choice along the easiest solution, and more where a wrong move is tempting."""
    right = right_moves(answers)
    if not right:
        return 0.0
    obvious = max(answers, key=lambda turn: (board.slide(move_of(turn)).gained, turn[0] in "LD"))
    closest = max(int(after[0]) if isinstance(after, list) else 0 for after in answers.values())
    here = math.log2(len(answers) / len(right)) + 2 * (obvious not in right) + closest / 100
    return here + min(difficulty(after_turn(board, turn), after) for turn, after in right.items())


def is_worth_solving(board: Board, aim: Aim, answers: Answers) -> bool:
    # Sliding a tile straight back is worth asking for only when much is at stake.
    if aim.moves == 1 and board.top_tile < 512:
        return False
    every = list(_all_answers(answers))
    near_miss = any(isinstance(after, list) and int(after[0]) > _NEAR_MISS for after in every)
    if near_miss or len(every) > _MOST_ANSWERS:
        return False
    if aim.lasts and not _matters_to_the_end(answers, aim.moves, aim):
        return False
    if difficulty(board, answers) < (1.5 if aim.lasts else 2.5) * (aim.moves - 1):
        return False
    values = {it.move: it.value for it in assess(shipped_coach(), board, Rules(), depth=2).moves}
    return all(values[move_of(it)] >= _SOUND * max(values.values()) for it in right_moves(answers))


def easiest_first(puzzles: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """By theme, by moves, and then by difficulty, but seldom two alike in a row."""

    def group(puzzle: dict[str, Any]) -> tuple[str, int]:
        return puzzle["aim"]["kind"], puzzle["aim"]["moves"]

    for _, alike in groupby(sorted(puzzles, key=group), group):
        waiting = sorted(alike, key=lambda it: difficulty(Board.parse(it["board"]), it["answers"]))
        last = ""
        while waiting:
            near = waiting[:_LOOK_AHEAD]
            puzzle = next((it for it in near if solution(it["answers"]) != last), near[0])
            waiting.remove(puzzle)
            last = solution(puzzle["answers"])
            yield puzzle


def _all_answers(answers: Answers) -> Iterator[Answers | list[int | str]]:
    for after in answers.values():
        yield after
        if isinstance(after, dict):
            yield from _all_answers(after)


def _matters_to_the_end(answers: Answers, moves: int, aim: Aim) -> bool:
    """Whether each solution passes a wrong move that fails only at the last, so none is padding."""
    for turn, after in answers.items():
        if isinstance(after, list) and len(after) == moves:
            last = str([turn, *after[1:]][-1])
            # Anyone sees a move that leaves the corner at once. The trap is being forced to.
            if aim.kind != "hold" or (moves > 1 and last in ("Uc2", "Rc2")):
                return True
    right = right_moves(answers).values()
    return bool(right) and all(_matters_to_the_end(after, moves - 1, aim) for after in right)
