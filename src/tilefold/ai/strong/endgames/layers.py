"""Solving an endgame layer by layer.

A new tile adds 2 or 4 to the sum of the tiles, and a slide adds nothing, so afterstates fall into
layers by their sum. A pass forwards lists each layer's afterstates, with how often play gets there
(their flow), and keeps the likeliest. A pass backwards gives each its chance of reaching the goal.
An afterstate that was not kept counts as lost, so no chance is ever overstated.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import (
    Bits,
    canonical,
    count_cells,
    empty_cells,
    first_cell,
    slides,
)
from tilefold.ai.common.downgrade import scale_down
from tilefold.ai.common.native import inlined, kernel
from tilefold.ai.strong.endgames.goal import WALL, Goal, worth
from tilefold.ai.strong.network import Network, evaluate

_SLOT = np.dtype(
    [("key", "u8"), ("flow", "f4"), ("network_value", "f4"), ("chance", "f4")], align=True
)
_MOST_SUCCESSORS = 30
"""Room in the next layer for each afterstate of this one. They have up to about twenty."""


class Layer(NamedTuple):
    """Afterstates of one sum, with a number for each: its flow or its chance."""

    keys: NDArray[np.uint64]
    numbers: NDArray[np.float32]


EMPTY = Layer(np.zeros(0, np.uint64), np.zeros(0, np.float32))


class Guide(NamedTuple):
    """How the flow divides among a board's moves."""

    network: Network
    trust: float
    """The share that goes by an earlier solution's chances. The rest goes by the network."""
    chance_scale: float
    """A move this far behind the best in chance gets an eighth as much."""
    network_scale: float
    """The same, as a share of the network's best value. Infinity treats all moves alike."""


@inlined
def _key(goal: Goal, afterstate: Bits) -> Bits:
    return afterstate if goal.fixed else canonical(afterstate)


@inlined
def _allowed(goal: Goal, board: Bits, afterstate: Bits) -> Any:
    return afterstate != board and not (afterstate ^ board) & goal.fixed


@inlined
def _place(slots: NDArray[Any], key: Bits) -> Bits:
    """Where `key` is in a hash table, or the free slot where it belongs."""
    last = u64(len(slots) - 1)
    place = (key ^ key >> u64(31)) * u64(0x9E3779B97F4A7C15) >> u64(36) & last
    while slots[place].key != key and slots[place].key:
        place = place + u64(1) & last
    return place


@kernel
def _enter(slots: NDArray[Any], layer: Layer, as_flow: bool) -> None:
    for index in range(len(layer.keys)):
        slot = slots[_place(slots, layer.keys[index])]
        slot.key = layer.keys[index]
        if as_flow:
            slot.flow += layer.numbers[index]
        else:
            slot.chance = layer.numbers[index]


def _hash_table(chances: Layer, room: int) -> NDArray[Any]:
    slots = np.zeros(1 << (2 * len(chances.keys) + room).bit_length(), _SLOT)
    _enter(slots, chances, False)
    return slots


@kernel
def _network_value(network: Network, goal: Goal, key: Bits) -> float:
    """The network's opinion, with five tiles in place of the walls, in the better of two orders."""
    smallest = 0
    while 1 << smallest < goal.tile:
        smallest += 1
    falling = rising = key
    seen = 0
    for shift in range(60, -4, -4):
        if key >> u64(shift) & u64(15) == u64(WALL):
            falling -= u64(WALL - smallest - 4 + seen) << u64(shift)
            rising -= u64(WALL - smallest - (seen + 1) % 5) << u64(shift)
            seen += 1
    return max(evaluate(network, scale_down(falling)), evaluate(network, scale_down(rising)))


@inlined
def _share(behind: float) -> float:
    """Falls slowly, so that a move which only looks bad is still explored."""
    return 1 / (1 + behind) ** 3


@kernel
def _spread(
    goal: Goal, guide: Guide, layer: Layer, four: int, chance: float, slots: NDArray[Any],
    room: int, places: NDArray[np.uint64], values: NDArray[np.float64],
) -> int:  # fmt: skip
    """Pass a layer's flow on through one kind of new tile. Returns the room left in `slots`."""
    for index in range(len(layer.keys)):
        cells = empty_cells(layer.keys[index], 4)
        flow = layer.numbers[index] * chance / np.int64(count_cells(cells))
        while cells and room >= 4:
            board = layer.keys[index] | first_cell(cells) << u64(four)
            cells &= cells - u64(1)
            replies, gains = slides(board, 4)
            count, best_value, best_chance = 0, 0.0, 0.0
            for move in range(4):
                if gains[move] >= goal.tile or not _allowed(goal, board, replies[move]):
                    continue
                key = _key(goal, replies[move])
                places[count] = _place(slots, key)
                slot = slots[places[count]]
                room -= slot.key == 0
                slot.key = key
                if slot.network_value == 0 and guide.network_scale < np.inf:
                    slot.network_value = _network_value(guide.network, goal, key)
                values[count] = 1 + slot.network_value + gains[move]
                best_value = max(best_value, values[count])
                best_chance = max(best_chance, slot.chance)
                count += 1
            if max(gains) >= goal.tile:
                continue
            by_network = by_chance = 0.0
            for reply in range(count):
                values[reply] = _share((1 - values[reply] / best_value) / guide.network_scale)
                by_network += values[reply]
                by_chance += _share(
                    (best_chance - slots[places[reply]].chance) / guide.chance_scale
                )
            trust = guide.trust if best_chance else 0.0
            for reply in range(count):
                slot = slots[places[reply]]
                share = trust * _share((best_chance - slot.chance) / guide.chance_scale) / by_chance
                slot.flow += flow * (share + (1 - trust) * values[reply] / by_network)
    return room


def explore(
    goal: Goal,
    four_chance: float,
    guide: Guide,
    starts: Sequence[Layer],
    width: int,
    earlier: Sequence[Layer] = (),
) -> Iterator[tuple[Layer, bool]]:
    """Layer after layer without end: at most `width` afterstates, and whether that is all of them.

    `starts` gives the flow that enters the first layers, and `earlier` an earlier solution.
    """
    scratch = np.zeros(4, np.uint64), np.zeros(4)
    last = before = EMPTY
    entering, known = iter(starts), iter(earlier)
    while True:
        start = next(entering, EMPTY)
        room = _MOST_SUCCESSORS * max(len(last.keys), len(before.keys)) + 1000
        slots = _hash_table(next(known, EMPTY), room + len(start.keys))
        _enter(slots, start, True)
        for layer, four, chance in ((last, 0, 1 - four_chance), (before, 1, four_chance)):
            if chance:
                room = _spread(goal, guide, layer, four, chance, slots, room, *scratch)
        reached = np.flatnonzero(slots["flow"])
        keys, flows = slots["key"][reached], slots["flow"][reached]
        if len(keys) > width:
            kept = flows > np.partition(flows, -width - 1)[-width - 1]
            keys, flows = keys[kept], flows[kept]
        order = np.argsort(keys)
        before, last = last, Layer(keys[order], flows[order])
        yield last, len(reached) <= width and room >= 4


@kernel
def _back_up(
    goal: Goal, four_chance: float, layer: Layer, after_two: NDArray[Any], after_four: NDArray[Any]
) -> None:
    for index in range(len(layer.keys)):
        cells = empty_cells(layer.keys[index], 4)
        count, total = np.int64(count_cells(cells)), 0.0
        while cells:
            for four in range(2):
                board = layer.keys[index] | first_cell(cells) << u64(four)
                slots = after_four if four else after_two
                replies, gains = slides(board, 4)
                best = 0.0
                for move in range(4):
                    if gains[move] >= goal.tile:
                        best = max(best, worth(goal, replies[move]))
                    elif _allowed(goal, board, replies[move]):
                        best = max(best, slots[_place(slots, _key(goal, replies[move]))].chance)
                total += best * (four_chance if four else 1 - four_chance)
            cells &= cells - u64(1)
        layer.numbers[index] = total / count


def solve(goal: Goal, four_chance: float, layers: Sequence[Layer]) -> list[Layer]:
    """The same afterstates, with their chances."""
    solved = [Layer(layer.keys, np.zeros_like(layer.numbers)) for layer in layers]
    after_two = after_four = _hash_table(EMPTY, 1)
    for layer in reversed(solved):
        _back_up(goal, four_chance, layer, after_two, after_four)
        after_two, after_four = _hash_table(layer, 1), after_two
    return solved
