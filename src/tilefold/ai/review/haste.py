"""Errors that were made in a hurry. web/coach/haste.js mirrors this file."""

from collections.abc import Sequence

from tilefold.ai.review.grades import ERRORS, Verdict

HASTE = 500
"""A move that took fewer milliseconds than this was hardly looked at."""


def hasty_errors(verdicts: Sequence[Verdict], times: Sequence[int | None]) -> list[int]:
    """Their turns, counted from 1, the costliest first."""
    hasty = [
        index
        for index, (verdict, time) in enumerate(zip(verdicts, times, strict=False))
        # 0 says nothing: it is a first move's time, and any quick move's on a clock of seconds.
        if time and time < HASTE and verdict.grade in ERRORS
    ]
    return [index + 1 for index in sorted(hasty, key=lambda index: -verdicts[index].loss)]
