"""What the coach makes of one position. web/coach/advice.js mirrors this file."""

import math
from typing import NamedTuple

from tilefold.ai.coach.data import Coach
from tilefold.ai.coach.network import DESIGNS
from tilefold.ai.coach.scale import FOUR_CHANCES, chance_of, network_scale_name, rough_scale_name
from tilefold.ai.coach.search import careful_depth, full_value, new_search, value_moves
from tilefold.ai.common.downgrade import fit
from tilefold.ai.common.lines import exponents_of
from tilefold.core.board import Board
from tilefold.core.rules import Rules


class Option(NamedTuple):
    move: str
    chance: float
    """That the careful player reaches the goal after this move."""
    value: float
    """The points that it can still expect, this move's included."""


class Advice(NamedTuple):
    goal: int
    rough: bool
    """The chances may be far out: see docs/coach.md for where they are measured closely."""
    moves: list[Option]
    """The legal moves, best first."""


def rounded(number: float, digits: int) -> float:
    """Halves go up, as they do in JavaScript."""
    unit: int = 10**digits
    return math.floor(number * unit + 0.5) / unit


def usual_goal(rules: Rules) -> int:
    return int(Rules(rules.size).goal)


def aim(board: Board, rules: Rules) -> int:
    """The goal that chances refer to. A far goal is approached through the board's usual one, and
    then a tile at a time, since every move's chance of the far one would be the same: none.
    """
    usual = usual_goal(rules)
    first = usual if rules.goal == "endless" else min(rules.goal, usual)
    return max(first, 2 * board.top_tile)


def assess(coach: Coach, board: Board, rules: Rules, depth: int | None = None) -> Advice:
    """Every move's chance, looking `depth` moves ahead, or as far as a hint does."""
    shape, goal, exponents = board.shape, aim(board, rules), exponents_of(board)
    design = DESIGNS.get(shape.size)
    known = design and fit(exponents, design.top_exponent)
    cells = known or exponents
    search = new_search(shape, coach.weights[shape.size] if known else None, rules.four_chance)
    search.boards[0] = cells
    value_moves(search, depth or careful_depth(search))

    name = network_scale_name(shape.size, rules.four_chance) if known else rough_scale_name(shape)
    scale, full = coach.scales[name], full_value(search)
    seen_goal = goal.bit_length() - 1 - (max(exponents) - max(cells))
    seen_sum = sum(1 << exponent for exponent in cells if exponent)
    # The charge for leaving the corner is for people's sake. Past the usual goal the careful
    # player never slips, and gets back from there far more often than the charge implies.
    worths = (search.uncharged if goal > usual_goal(rules) else search.values).tolist()
    options, winners = [], set()
    for move, value, worth in zip(shape.moves, search.values.tolist(), worths, strict=True):
        if value >= 0:
            if 2 * board.top_tile == goal and board.slide(move).board.top_tile == goal:
                winners.add(move)
            chance = 1 if move in winners else chance_of(scale, seen_goal, seen_sum, worth / full)
            options.append(Option(move, rounded(chance, 4), rounded(value, 2)))
    options.sort(key=lambda option: (option.move not in winners, -option.value))
    # So that no move shows a higher chance than one that is ranked above it.
    for at in range(1, len(options)):
        options[at] = options[at]._replace(chance=min(options[at].chance, options[at - 1].chance))
    measured = known and goal <= usual_goal(rules) and rules.four_chance in FOUR_CHANCES
    return Advice(goal, not measured, options)
