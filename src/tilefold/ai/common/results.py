"""The results of a series of games: their summary, and a comparison with another player's."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple, TypedDict


class Result(NamedTuple):
    seed: int
    score: int
    top_tile: int
    moves: int
    over: bool
    """False when a limit ended the game."""
    thinking: float
    """Processor seconds spent choosing moves."""


class Summary(TypedDict):
    games: int
    unfinished: int
    mean: float
    interval: tuple[float, float] | None
    """Holds the true mean with 95% confidence; None for one game."""
    median: float
    lowest: int
    highest: int
    tile_rates: dict[int, float]
    """The share of games that reached each tile."""
    moves: int
    moves_per_second: float
    ms_per_move: float


class Difference(TypedDict):
    """By how much one player outscored another on the same seeds."""

    mean: float
    interval: tuple[float, float] | None
    wins: int
    losses: int


def _student_t(freedom: int) -> float:
    """The two-sided 95% point of Student's t, within 1%."""
    return {1: 12.71, 2: 4.30}.get(freedom) or 1.96 + 2.4 / freedom + 3.7 / freedom**2


def _interval(samples: Sequence[int]) -> tuple[float, float] | None:
    if len(samples) < 2:
        return None
    mean = statistics.fmean(samples)
    spread = _student_t(len(samples) - 1) * statistics.stdev(samples) / math.sqrt(len(samples))
    return mean - spread, mean + spread


def compare(results: Sequence[Result], others: Sequence[Result]) -> Difference:
    """Seed by seed, so that whatever luck the two share drops out."""
    other_scores = {result.seed: result.score for result in others}
    leads = [result.score - other_scores[result.seed] for result in results]
    return Difference(
        mean=statistics.fmean(leads),
        interval=_interval(leads),
        wins=sum(lead > 0 for lead in leads),
        losses=sum(lead < 0 for lead in leads),
    )


def summarise(results: Sequence[Result], seconds: float) -> Summary:
    scores = [result.score for result in results]
    tops = [result.top_tile for result in results]
    games, moves = len(results), sum(result.moves for result in results)
    interval = _interval(scores)
    tiles = (
        1 << exponent for exponent in range(min(tops).bit_length() - 1, max(tops).bit_length())
    )
    return Summary(
        games=games,
        unfinished=sum(not result.over for result in results),
        mean=statistics.fmean(scores),
        interval=interval and (max(interval[0], 0.0), interval[1]),
        median=statistics.median(scores),
        lowest=min(scores),
        highest=max(scores),
        tile_rates={tile: sum(top >= tile for top in tops) / games for tile in tiles},
        moves=moves,
        moves_per_second=moves / seconds,
        ms_per_move=1000 * sum(result.thinking for result in results) / max(moves, 1),
    )
