"""Making the tables: each round follows the last one's best moves, and explores around them."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from tilefold.ai.bitboard import canonical, pack
from tilefold.ai.endgames.goal import WALL
from tilefold.ai.endgames.layers import Guide, Layer, explore, solve
from tilefold.ai.endgames.tables import ANCHORS, FOUR_CHANCE, Table, make_table, table_goal
from tilefold.ai.network import Network

ROUNDS = ((0.2, 0.0), (0.2, 0.7), (0.2, 0.9), (1.0, 0.8), (1.0, 0.9))
"""Each round's share of the full width, and its trust in the round before."""
KEPT = 0.25
"""The share of the full width that goes into a table: what best play meets most often."""
_LATE_LAYERS = 32
"""Past the first layer in which the goal can be met."""
_CHANCE_SCALES = {8: 0.001, 9: 0.01}
"""For each anchor, about a twentieth of the risk."""


def _layers(anchor: int) -> int:
    return (1 << anchor) // 2 + _LATE_LAYERS


STEPS = (len(ROUNDS) + 1) * sum(map(_layers, ANCHORS))
"""How often building every table calls `on_step`."""


def _starts(anchor: int) -> list[Layer]:
    """The two ways in which the network lays out six large tiles, and about how often."""
    rows = ([WALL, anchor, 0, 0], [anchor, WALL, 0, 0])
    keys = [canonical(pack([WALL] * 4 + row + [0] * 8, 4)) for row in rows]
    return [Layer(np.array(keys, np.uint64), np.array([1, 0.1], np.float32))]


def _explore(
    anchor: int, guide: Guide, width: float, earlier: Sequence[Layer], on_step: Callable[[], None]
) -> list[Layer]:
    found = explore(table_goal(anchor), FOUR_CHANCE, guide, _starts(anchor), int(width), earlier)
    layers = []
    for layer, _ in islice(found, _layers(anchor)):
        layers.append(layer)
        on_step()
    return layers


def solve_widely(
    anchor: int, network: Network, width: int, on_step: Callable[[], None]
) -> list[Layer]:
    solved: list[Layer] = []
    for share, trust in ROUNDS:
        guide = Guide(network, trust, _CHANCE_SCALES[anchor], network_scale=0.1)
        layers = _explore(anchor, guide, share * width, solved, on_step)
        solved = solve(table_goal(anchor), FOUR_CHANCE, layers)
    return solved


def keep_likeliest(
    anchor: int, network: Network, width: float, solved: list[Layer], on_step: Callable[[], None]
) -> Table:
    guide = Guide(network, 1.0, _CHANCE_SCALES[anchor] / 10, network_scale=np.inf)
    kept = []
    for met, known in zip(_explore(anchor, guide, width, solved, on_step), solved, strict=True):
        among = np.isin(known.keys, met.keys, assume_unique=True)
        kept.append(Layer(known.keys[among], known.numbers[among]))
    return make_table(kept)


def build_table(anchor: int, network: Network, width: int, on_step: Callable[[], None]) -> Table:
    """`width` is the most afterstates of one sum that are solved."""
    solved = solve_widely(anchor, network, width, on_step)
    return keep_likeliest(anchor, network, KEPT * width, solved, on_step)
