"""Solving an endgame when it is met. With the walls fixed, few enough cells are left for that."""

import threading
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64

from tilefold.ai.common.bitboard import MOVES, Bits, slides
from tilefold.ai.strong.endgames.goal import WALL, Goal
from tilefold.ai.strong.endgames.layers import Guide, Layer, explore, solve
from tilefold.ai.strong.network import Network

WIDTH = 8000
MOST_LAYERS = 100
"""With `WIDTH`, this keeps the longest wait well under a second."""


class _Solution(NamedTuple):
    question: tuple[Goal, float]
    layers: dict[int, Layer]
    """By the sum of the tiles that are not walls."""


class _Last(threading.local):
    """The last complete solution: the next board of a game is in it, with the same chances."""

    solution: _Solution | None = None


_last = _Last()


def _chances_in(layer: Layer | None, afterstates: dict[str, int]) -> dict[str, float] | None:
    if layer is None:
        return None
    keys = np.array(list(afterstates.values()), np.uint64)
    if not np.isin(keys, layer.keys).all():
        return None
    return dict(
        zip(afterstates, layer.numbers[layer.keys.searchsorted(keys)].tolist(), strict=True)
    )


def fixed_chances(
    board: Bits, anchor: int, four_chance: float, network: Network
) -> tuple[dict[str, float], bool]:
    """The chance of merging the anchor for each move that shifts no wall, and whether it is exact.

    A game is followed until the tiles that are not walls sum to three times the anchor.
    """
    cells = [int(board) >> 4 * cell & 15 for cell in range(16)]
    fixed = sum(15 << 4 * cell for cell in range(16) if cells[cell] == WALL)
    total = sum(1 << tile for tile in cells if 0 < tile < WALL)
    goal = Goal(2 << anchor, fixed=u64(fixed))
    merging, afterstates = {}, {}
    for move, afterstate, gain in zip(MOVES, *slides(board, 4), strict=True):
        if gain >= goal.tile:
            merging[move] = 1.0
        elif afterstate != int(board) and not (afterstate ^ int(board)) & fixed:
            afterstates[move] = afterstate
    count = ((3 << anchor) - total) // 2 - 2
    if not afterstates or not 0 < count <= MOST_LAYERS:
        return merging, bool(merging)

    last = _last.solution
    earlier = last.layers if last and last.question == (goal, four_chance) else {}
    if known := _chances_in(earlier.get(total), afterstates):
        return merging | known, True
    start = np.unique(np.array(list(afterstates.values()), np.uint64))
    guide = Guide(network, trust=0.0, chance_scale=1.0, network_scale=np.inf)
    found = explore(
        goal, four_chance, guide, [Layer(start, np.ones(len(start), np.float32))], WIDTH
    )
    layers, complete = zip(*islice(found, count), strict=True)
    solved = solve(goal, four_chance, layers)
    if all(complete):
        by_sum = {total + 2 * step: layer for step, layer in enumerate(solved)}
        _last.solution = _Solution((goal, four_chance), by_sum)
    return merging | (_chances_in(solved[0], afterstates) or {}), all(complete)
