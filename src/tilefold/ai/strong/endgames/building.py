"""Making the tables: each round follows the last one's best moves, and explores around them."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import canonical, pack
from tilefold.ai.strong.endgames.goal import EDGE, WALL, Goal
from tilefold.ai.strong.endgames.layers import Guide, Layer, explore, solve
from tilefold.ai.strong.endgames.tables import (
    FOUR_CHANCE,
    GOALS,
    LARGEST_FROM_NOTHING,
    Table,
    make_table,
)
from tilefold.ai.strong.layouts import Layout
from tilefold.ai.strong.network import Network, new_network

_LATE_LAYERS = 32
"""Past the first layer in which the goal can be met."""


class BuildRound(NamedTuple):
    width: float
    """As a share of the full width."""
    trust: float
    """In the round before. Low trust finds new lines of play; high trust fills the gaps in them."""
    edge_fixed: bool = False
    """Keeping four walls still leaves far fewer boards, so a narrow round finds good play."""


class Plan(NamedTuple):
    """How one table is made."""

    chance_scale: float
    """About a twentieth of the risk."""
    rounds: tuple[BuildRound, ...]
    kept: float
    """The share of the full width that goes into the table: what best play meets most often."""


_NARROW_START = (BuildRound(0.1, 0.0, True), BuildRound(0.15, 0.9, True))
PLANS = {
    9: Plan(
        chance_scale=0.01,
        rounds=(
            *(BuildRound(0.2, trust) for trust in (0.0, 0.7, 0.9)),
            *(BuildRound(1.0, trust) for trust in (0.8, 0.9, 0.99)),
        ),
        kept=0.25,
    ),
    8: Plan(
        chance_scale=0.001,
        rounds=(
            *_NARROW_START,
            *(
                BuildRound(0.25, 0.9, True),
                BuildRound(0.25, 0.9),
                BuildRound(0.5, 0.95),
                BuildRound(1.0, 0.99),
            ),
        ),
        kept=0.22,
    ),
    7: Plan(
        chance_scale=0.0002,
        rounds=(
            *_NARROW_START,
            BuildRound(0.2, 0.95),
            BuildRound(0.35, 0.98),
            BuildRound(0.6, 0.99),
        ),
        kept=0.18,
    ),
}
"""By anchor, the slowest first."""


def _layers(anchor: int) -> int:
    to_add = 2 << anchor if anchor <= LARGEST_FROM_NOTHING else 1 << anchor
    return to_add // 2 + _LATE_LAYERS


STEPS = sum((len(plan.rounds) + 1) * _layers(anchor) for anchor, plan in PLANS.items())
"""How often building every table calls `on_step`."""


def _starts(anchor: int) -> list[Layer]:
    """The two ways in which the network lays out the large tiles, and about how often."""
    beside = 0 if anchor <= LARGEST_FROM_NOTHING else anchor
    rows = ([WALL, beside, 0, 0], [beside, WALL, 0, 0])
    keys = [canonical(pack([WALL] * 4 + row + [0] * 8, 4)) for row in rows]
    return [Layer(np.array(keys, np.uint64), np.array([1, 0.1], np.float32))]


def _explore(
    anchor: int,
    goal: Goal,
    guide: Guide,
    width: float,
    earlier: Sequence[Layer],
    on_step: Callable[[], None],
) -> list[Layer]:
    found = explore(goal, FOUR_CHANCE, guide, _starts(anchor), int(width), earlier)
    layers = []
    for layer, _ in islice(found, _layers(anchor)):
        layers.append(layer)
        on_step()
    return layers


def _build_table(anchor: int, network: Network, width: int, on_step: Callable[[], None]) -> Table:
    plan = PLANS[anchor]
    solved: list[Layer] = []
    for share, trust, edge_fixed in plan.rounds:
        goal = GOALS[anchor]._replace(fixed=EDGE) if edge_fixed else GOALS[anchor]
        # With the edge fixed, few enough moves are left to try them all alike.
        network_scale = np.inf if edge_fixed and trust else 0.1
        guide = Guide(network, trust, plan.chance_scale, network_scale)
        layers = _explore(anchor, goal, guide, share * width, solved, on_step)
        solved = solve(goal, FOUR_CHANCE, layers)

    best_play = Guide(network, 1.0, plan.chance_scale / 10, network_scale=np.inf)
    likeliest = _explore(anchor, GOALS[anchor], best_play, plan.kept * width, solved, on_step)
    kept = []
    for met, known in zip(likeliest, solved, strict=True):
        among = np.isin(known.keys, met.keys, assume_unique=True)
        kept.append(Layer(known.keys[among], known.numbers[among]))
    return make_table(kept)


def build_tables(
    layout: Layout,
    weights: NDArray[np.int16],
    width: int,
    threads: int,
    on_step: Callable[[], None],
) -> dict[int, Table]:
    """`width` is the most afterstates of one sum that are solved. A thread makes a table."""
    stopped = threading.Event()

    def step() -> None:
        if stopped.is_set():
            raise InterruptedError
        on_step()

    def build(anchor: int) -> Table:
        return _build_table(anchor, new_network(layout, weights), width, step)

    with ThreadPoolExecutor(threads) as pool:
        try:
            return dict(zip(PLANS, pool.map(build, PLANS), strict=True))
        finally:
            # So that Ctrl+C need not wait for the tables.
            stopped.set()
