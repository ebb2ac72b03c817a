"""What went well in a game. web/coach/praise.js mirrors this file."""

from typing import Any

from tilefold.ai.coach import facts
from tilefold.ai.review.grades import Verdict
from tilefold.core.board import Board

Praise = dict[str, Any]
"""`kind`, the values that go with it, and `text`."""

_CLEAR_SAVE = 0.15
_HOPELESS = 0.1
_LONG = 25
_NEARLY_ALWAYS = 0.9


class PraiseFinder:
    """Is shown each move, and remembers the best of them."""

    def __init__(self) -> None:
        self._goal: Praise | None = None
        self._save: Praise | None = None
        self._large = self._cornered = 0

    def note(
        self, turn: int, verdict: Verdict, next_best: float | None, slid: Board, winning: int
    ) -> None:
        """`next_best` is the chance of the second best move, if it is known."""
        if slid.top_tile == winning:
            text = f"You made {winning} at move {turn:,}."
            self._goal = {"kind": "goal", "tile": winning, "turn": turn, "text": text}
        elif verdict.sound == (verdict.move,) and next_best and slid.top_tile < verdict.goal:
            self._note_save(turn, verdict, next_best)
        if slid.top_tile >= facts.LARGE_TILE:
            self._large += 1
            self._cornered += facts.cornered(slid)

    def _note_save(self, turn: int, verdict: Verdict, other: float) -> None:
        least = self._save["chance"] - self._save["other"] if self._save else _CLEAR_SAVE
        # Avoiding an immediate loss earns no praise.
        if verdict.after and verdict.after - other > least and other >= _HOPELESS:
            text = (
                f"At move {turn:,} you found the one good move, {verdict.move}: "
                f"your chance of {verdict.goal} was {verdict.after:.0%}, "
                f"against {other:.0%} for the next best."
            )
            values = {"turn": turn, "move": verdict.move, "goal": verdict.goal}
            self._save = {"kind": "save", **values, "chance": verdict.after, "other": other}
            self._save["text"] = text

    def best(self) -> list[Praise]:
        corner = None
        if self._large >= _LONG and self._cornered >= _NEARLY_ALWAYS * self._large:
            # Rounded down, so that 100% means every move.
            share = 100 * self._cornered // self._large / 100
            text = f"Once it was {facts.LARGE_TILE} or more, your top tile was in a corner after "
            corner = {"kind": "corner", "share": share, "text": f"{text}{share:.0%} of your moves."}
        return list(filter(None, (self._goal, self._save, corner)))
