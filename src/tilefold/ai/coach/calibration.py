"""Measures the scale: the careful player plays on from many boards, and its wins are counted."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.network import tile_sum, top_of
from tilefold.ai.coach.players import (
    CAREFUL,
    PRACTISED,
    SimulatedPlayer,
    choose,
    copy_cells,
    deal,
    play,
)
from tilefold.ai.coach.scale import (
    FIRST_GOAL,
    FOUR_CHANCES,
    SPAN,
    UNIT,
    Curve,
    Scale,
    network_scale_name,
    rough_scale_name,
)
from tilefold.ai.coach.search import (
    CoachSearch,
    careful_depth,
    full_value,
    new_search,
    value_moves,
)
from tilefold.ai.common.learning import uniform
from tilefold.ai.common.lines import slide
from tilefold.ai.common.native import inlined, kernel
from tilefold.core.shapes import SHAPES, Shape

STAGES = 64
LONGEST_BURST = 12
ONE_SLIP = 0.7
"""The share of a practised player's games that have one random move, in place of a burst."""
SAMPLE_EVERY = 40
"""Neighbouring moves are much alike. Slips are sampled more, being the only bad moves."""
# The groups that become a curve's points, by rank. They are narrow where it is steep.
_EDGES = (0, 0.004, 0.01, 0.02, 0.04, 0.08, 0.16, 0.3, 0.5, 0.7, 0.88, 0.97, 1)
_SMALLEST_GROUP = 60
_SAMPLE = np.dtype([("sum", "i4"), ("top", "i4"), ("reached", "i4"), ("worth", "f4")])


class Plan(NamedTuple):
    player: SimulatedPlayer
    moves: int
    bands: int
    first_goal: int
    last_goal: int
    """Games stop at this exponent, since on big boards they hardly end."""


@kernel
def _sample_games(
    search: CoachSearch,
    plan: Plan,
    kept: NDArray[np.uint8],
    samples: NDArray[np.void],
    random: NDArray[np.uint64],
) -> int:
    """Fill `samples` from games that start anew, or from a kept board made untidy."""
    cells = search.boards[0]
    lowest = _stage(1 << plan.first_goal - 1, plan)
    played = count = 0
    while played < plan.moves and count < len(samples):
        copy_cells(kept[lowest + int((STAGES - lowest) * uniform(random))], cells)
        if not top_of(cells):
            deal(cells, search.four_chance, random)
            deal(cells, search.four_chance, random)
        burst = int(uniform(random) ** 2 * LONGEST_BURST)
        first, turn, stage = count, 0, _stage(tile_sum(cells), plan)
        if not plan.player.slip and uniform(random) < ONE_SLIP:
            # Hints rate every move of a tidy board, so the bad ones need measuring too.
            burst, turn = 1, -int(uniform(random) * 2 * SAMPLE_EVERY)
        while top_of(cells) < plan.last_goal:
            move = choose(
                search, SimulatedPlayer(1, 1.0) if 0 <= turn < burst else plan.player, random
            )
            if move < 0:
                break
            slipped = search.values[move] < _most(search.values)
            sampled = turn <= burst or uniform(random) * (4 if slipped else SAMPLE_EVERY) < 1
            if sampled and turn >= burst - 1 and count < len(samples):
                value_moves(search, min(careful_depth(search), 2))
                samples[count].worth = search.values[move] / full_value(search)
                samples[count].sum = tile_sum(cells)
                slide(search.lines, move, cells, search.boards[1])
                samples[count].top = top_of(search.boards[1])
                count += 1
            play(search, move, random)
            turn += 1
            if turn > burst + SAMPLE_EVERY // 4 and _stage(tile_sum(cells), plan) > stage:
                stage = _stage(tile_sum(cells), plan)
                copy_cells(cells, kept[stage])
        played += max(turn, 0) + 1
        for sample in range(first, count):
            samples[sample].reached = top_of(cells)
    return count


@inlined
def _stage(tiles: int, plan: Plan) -> int:
    """By the sum of the tiles; on a curve, so that each goal has some stages and the last most."""
    return min(int(STAGES * (tiles / 2**plan.last_goal) ** 0.4), STAGES - 1)


@inlined
def _most(values: NDArray[np.float64]) -> float:
    most = 0.0
    for value in values:
        most = max(most, value)
    return most


def measure_scales(weights: Mapping[str, NDArray[np.int16]], moves: int) -> dict[str, Scale]:
    """Each of the 4x4 network's scales is measured on that many moves, and the rest on fewer."""
    scales = {}
    for size, usual, some in (("4x4", 11, moves), ("3x3", 8, moves // 10)):
        plans = (
            Plan(CAREFUL, some, 20, FIRST_GOAL, usual),
            # A player who never slips meets bad boards only at a game's start, so games that
            # stop at the next tile measure the low chances far better than longer ones.
            Plan(PRACTISED, some // 4, 20, usual + 1, usual + 1),
            Plan(PRACTISED, moves // 32, 20, usual + 2, usual + 3),
        )
        for chance in FOUR_CHANCES:
            scales[network_scale_name(size, chance)] = [
                row for plan in plans for row in _measure(SHAPES[size], weights[size], chance, plan)
            ]
    for shape in SHAPES.values():
        if (name := rough_scale_name(shape)) not in scales:
            plan = Plan(CAREFUL, moves // 150, 5, FIRST_GOAL, 13)
            scales[name] = _measure(shape, None, FOUR_CHANCES[0], plan)
    return scales


def _measure(
    shape: Shape, weights: NDArray[np.int16] | None, four_chance: float, plan: Plan
) -> Scale:
    samples = np.zeros(plan.moves // 2 + 1, _SAMPLE)
    kept = np.zeros((STAGES, shape.cell_count), np.uint8)
    random = np.ones(1, np.uint64)
    search = new_search(shape, weights, four_chance)
    samples = samples[: _sample_games(search, plan, kept, samples, random)]
    scale: Scale = []
    for goal in range(plan.last_goal, plan.first_goal - 1, -1):
        short = samples[samples["top"] < goal]
        bands = np.minimum(short["sum"] * (plan.bands / (SPAN * 2**goal)), plan.bands - 1)
        groups = [short[bands.astype(int) == band] for band in range(plan.bands)]
        curves = _fill([_curve(group["worth"], group["reached"] >= goal) for group in groups])
        # A small goal on a big board passes too quickly to be sampled; the next one stands in.
        scale.insert(0, curves if curves[0] or not scale else scale[0])
    return scale


def _curve(worths: NDArray[np.float32], successes: NDArray[np.bool_]) -> Curve:
    """The share of successes in groups of like worth; groups are pooled until the shares rise."""
    order = np.argsort(worths, kind="stable")
    pools: list[NDArray[np.float64]] = []
    for start, end in pairwise(round(edge * len(order)) for edge in _EDGES):
        group = order[start:end]
        pools.append(np.array([len(group), worths[group].sum(), successes[group].sum()], float))
        while len(pools) > 1 and (
            pools[-2][0] < _SMALLEST_GROUP
            or pools[-2][2] * pools[-1][0] > pools[-1][2] * pools[-2][0]
        ):
            pools[-2:] = [pools[-2] + pools[-1]]
    points = [
        (round(UNIT * worth / count), round(UNIT * won / count))
        for count, worth, won in pools
        if count >= _SMALLEST_GROUP
    ]
    # A flat end says no more than its first point.
    while len(points) > 1 and points[-1][1] == points[-2][1]:
        points.pop()
    return points


def _fill(curves: list[Curve]) -> list[Curve]:
    """A band with too few samples takes the curve of the nearest that has enough."""
    known = [band for band, curve in enumerate(curves) if curve] or [0]
    return [curves[min(known, key=lambda other: abs(other - band))] for band in range(len(curves))]
