"""The coach's small expectimax, on any shape. web/coach/search.js mirrors it sum for sum."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.network import (
    COARSE,
    DESIGNS,
    FEATURES,
    SLIP,
    Cells,
    Design,
    after_charge,
    ceiling_index,
    feature_index,
    in_corner,
    prize_exponent,
    top_of,
)
from tilefold.ai.common.lines import (
    Lines,
    PenaltyScale,
    depth_after,
    lines_of,
    penalty_scale_of,
    rule_of_thumb,
    slide,
)
from tilefold.ai.common.native import inlined, kernel
from tilefold.ai.strong.network3 import share
from tilefold.core.shapes import Shape

DEEPEST = 4
ILLEGAL = -1.0
LEAVING = 2.0
"""Top tiles charged for choosing to take that tile from its corner, where people cannot follow."""
_NO_NETWORK = DESIGNS["4x4"]._replace(prize=0.0, charge=0.0, slip=SLIP)


class CoachSearch(NamedTuple):
    """What one thread needs to search boards of one shape."""

    lines: Lines
    design: Design
    weights: NDArray[np.int16]
    """Empty where there is no network, and the rule of thumb values the leaves."""
    four_chance: float
    boards: NDArray[np.uint8]
    """The board to search from, then scratch space for each level."""
    values: NDArray[np.float64]
    """What `value_moves` found."""
    uncharged: NDArray[np.float64]
    """The same, before the charge for leaving the corner."""
    replies: NDArray[np.float64]
    """Scratch space for each level."""


def new_search(shape: Shape, weights: NDArray[np.int16] | None, four_chance: float) -> CoachSearch:
    return CoachSearch(
        lines_of(shape),
        _NO_NETWORK if weights is None else DESIGNS[shape.size],
        np.zeros(0, np.int16) if weights is None else weights,
        four_chance,
        np.zeros((DEEPEST + 1, len(shape.open_cells)), np.uint8),
        np.zeros(len(shape.moves)),
        np.zeros(len(shape.moves)),
        np.zeros((DEEPEST, len(shape.moves))),
    )


@kernel
def careful_depth(search: CoachSearch) -> int:
    """How many moves a hint looks ahead: more where the board is crowded, which costs little."""
    cells = search.boards[0]
    empty = 0
    for exponent in cells:
        empty += exponent == 0
    if empty > 15:
        return 1
    if len(cells) > 16 or empty > 3:
        return 2
    if len(search.values) > 4:  # Six moves branch too fast for a fourth.
        return 3
    return 4 if empty <= (3 if len(cells) <= 9 else 1) else 3


@inlined
def _leaf(search: CoachSearch, penalty_scale: PenaltyScale, cells: Cells) -> float:
    if not len(search.weights):
        return rule_of_thumb(search.lines, penalty_scale, cells)
    units = 0
    for feature in range(FEATURES):
        index = feature_index(search.design, cells, feature)
        units += search.weights[index] + search.weights[np.uint32(index | COARSE)]
    value = search.design.step * units
    if search.design.side == 3:
        value = search.design.step * search.weights[ceiling_index(cells)] * share(value)
    return max(value, 1.0)


@kernel
def _value(
    search: CoachSearch, penalty_scale: PenaltyScale, goal: int, level: int, move: int, depth: int
) -> float:
    """The worth of a move from `boards[level]`, looking `depth` moves ahead, this one included."""
    design, cells = search.design, search.boards[level + 1]
    gained = slide(search.lines, move, search.boards[level], cells)
    if gained < 0:
        return ILLEGAL
    top = top_of(cells)
    if top >= goal:
        further = design.prize
    elif depth == 1:
        further = _leaf(search, penalty_scale, cells)
    else:
        further, empty = 0.0, 0
        for cell in range(len(cells)):
            if cells[cell]:
                continue
            empty += 1
            for four in range(2):
                chance = search.four_chance if four else 1 - search.four_chance
                if not chance:
                    continue
                cells[cell] = 1 + four
                deeper = max(depth_after(depth, chance), 1)
                replies, first = search.replies[level], 0
                for reply in range(len(replies)):
                    replies[reply] = _value(
                        search, penalty_scale, goal, level + 1, reply, min(deeper, 1)
                    )
                    first = reply if replies[reply] > replies[first] else first
                # The best reply by one-move value comes first; others only if they might beat it.
                best, summed, legal = 0.0, 0.0, 0
                for passed in range(len(replies)):
                    reply = (first + passed) % len(replies)
                    value = replies[reply]
                    if deeper > 1 and value >= best:
                        value = _value(search, penalty_scale, goal, level + 1, reply, deeper)
                    if value >= 0:
                        best, summed, legal = max(best, value), summed + value, legal + 1
                if legal:
                    further += chance * ((1 - design.slip) * best + design.slip * summed / legal)
            cells[cell] = 0
        further /= empty
    return gained + (after_charge(design, cells, top, further) if design.charge else further)


@kernel
def value_moves(search: CoachSearch, depth: int) -> None:
    """Fill `search.values` for `search.boards[0]`, in the order of the shape's moves."""
    cells = search.boards[0]
    penalty_scale = PenaltyScale(0.0, 0.0) if len(search.weights) else penalty_scale_of(cells)
    design, values, top = search.design, search.values, top_of(cells)
    goal = prize_exponent(design, top)
    leaving, can_stay = 0, False
    for move in range(len(values)):
        values[move] = _value(search, penalty_scale, goal, int(np.int64(0)), move, depth)
        search.uncharged[move] = values[move]
        if values[move] >= 0 and design.charge and in_corner(design, cells, top):
            stays = in_corner(design, search.boards[1], top_of(search.boards[1]))
            leaving |= (not stays) << move
            can_stay |= stays
    for move in range(len(values)):
        if can_stay and leaving >> move & 1:
            values[move] = max(values[move] - LEAVING * (1 << top), values[move] / 2)
