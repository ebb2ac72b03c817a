"""Simulated players, who follow the coach's search but now and then slip."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.network import SLIP, Cells
from tilefold.ai.coach.search import CoachSearch, value_moves
from tilefold.ai.common.learning import uniform
from tilefold.ai.common.lines import slide
from tilefold.ai.common.native import inlined, kernel


class SimulatedPlayer(NamedTuple):
    depth: int
    slip: float


CAREFUL = SimulatedPlayer(1, SLIP)
PRACTISED = SimulatedPlayer(2, 0.0)
"""The careful player past a network's usual goal, where one who slips would have no chance."""


@inlined
def deal(cells: Cells, four_chance: float, random: NDArray[np.uint64]) -> None:
    empty = 0
    for exponent in cells:
        empty += exponent == 0
    passed = int(uniform(random) * empty)
    for cell in range(len(cells)):
        if not cells[cell]:
            if not passed:
                cells[cell] = 1 + (uniform(random) < four_chance)
                return
            passed -= 1


@inlined
def copy_cells(source: Cells, target: Cells) -> None:
    for cell in range(len(source)):
        target[cell] = source[cell]


@kernel
def choose(search: CoachSearch, player: SimulatedPlayer, random: NDArray[np.uint64]) -> int:
    """The player's move: the best that it sees or, when it slips, any. -1 when stuck."""
    value_moves(search, player.depth)
    slips = uniform(random) < player.slip
    choice, legal = -1, 0
    for move in range(len(search.values)):
        if search.values[move] >= 0:
            legal += 1
            better = choice < 0 or search.values[move] > search.values[choice]
            if uniform(random) * legal < 1 if slips else better:
                choice = move
    return choice


@kernel
def play(search: CoachSearch, move: int, random: NDArray[np.uint64]) -> None:
    slide(search.lines, move, search.boards[0], search.boards[1])
    copy_cells(search.boards[1], search.boards[0])
    deal(search.boards[0], search.four_chance, random)
