"""Whether a game was lost to its moves or to its tiles. web/coach/luck.js mirrors this file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tilefold.ai.coach.advice import rounded
from tilefold.ai.review.grades import Verdict
from tilefold.ai.review.moments import fall
from tilefold.core.record import Turn

Kind = Literal["play", "luck", "both"]

_HEALTHY = 0.8
"""The last decline starts where the chance last stood at this share of its highest."""
_MOSTLY = 2
_CRUEL_TILE = 0.1
_TEXTS: dict[Kind, str] = {
    "play": "It was the moves more than the tiles",
    "luck": "It was the tiles more than the moves",
    "both": "It was both the moves and the tiles",
}


@dataclass(frozen=True)
class BadTile:
    turn: int
    cell: int
    value: int
    before: float
    after: float


@dataclass(frozen=True)
class Luck:
    """From move `since` the chance fell from `chance` to nothing, so `play + tiles` is `chance`."""

    kind: Kind
    since: int
    chance: float
    play: float
    """What the moves gave up, against the best ones."""
    tiles: float
    """What the new tiles took; below 0 when they gave more back."""
    worst_tile: BadTile | None
    text: str


def luck_of(verdicts: Sequence[Verdict], turns: Sequence[Turn], hopeless: float) -> Luck | None:
    """For a lost game; None if its last goal was never within reach."""
    stage = [index for index, verdict in enumerate(verdicts) if verdict.goal == verdicts[-1].goal]
    peak = max(verdicts[index].before for index in stage)
    if peak < hopeless:
        return None
    start = max(index for index in stage if verdicts[index].before >= _HEALTHY * peak)
    play, worst, most = 0.0, None, _CRUEL_TILE
    for index in range(start, len(verdicts)):
        verdict, turn = verdicts[index], turns[index]
        play += fall(verdict)
        after = verdicts[index + 1].before if index + 1 < len(verdicts) else 0.0
        if verdict.after - after > most:
            most = verdict.after - after
            worst = BadTile(index + 1, turn.cell, turn.value, verdict.after, after)
    chance = verdicts[start].before
    play, tiles = rounded(play, 4), rounded(chance - play, 4)
    kind: Kind = "play" if play > _MOSTLY * tiles else "luck" if tiles > _MOSTLY * play else "both"
    text = f"{_TEXTS[kind]} that lost the {chance:.0%} chance you had at move {start + 1:,}."
    return Luck(kind, start + 1, chance, play, tiles, worst, text)
