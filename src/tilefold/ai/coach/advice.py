"""What the coach makes of one position. web/coach/advice.js mirrors this file."""

import math
from typing import NamedTuple

from numpy import uint64 as u64

from tilefold.ai.coach.chances import (
    BEGINNER,
    FOUR_CHANCE,
    LAST_TOP,
    Profile,
    chance_after,
    new_scorer,
    top_and_sum,
)
from tilefold.ai.coach.data import Coach, shipped_chances
from tilefold.ai.coach.network import DESIGNS
from tilefold.ai.coach.search import careful_depth, new_search, value_moves
from tilefold.ai.common import bitboard
from tilefold.ai.common.downgrade import fit
from tilefold.ai.common.lines import exponents_of
from tilefold.core.board import Board
from tilefold.core.rules import Rules, default_goal, is_variant
from tilefold.core.shapes import SHAPES


class Option(NamedTuple):
    move: str
    chance: float | None
    """Of the goal after this move; None where chances have not been checked against outcomes."""
    value: float
    """The points that a careful player can still expect, this move's included."""


class Assessment(NamedTuple):
    goal: int
    """The next tile: twice the top one."""
    moves: list[Option]
    """The legal moves, best first."""


def rounded(number: float, digits: int) -> float:
    """Halves go up, as they do in JavaScript."""
    unit: int = 10**digits
    return math.floor(number * unit + 0.5) / unit


def winning_tile(board: Board, rules: Rules) -> int:
    """The rules' goal or the board's usual one, whichever is lower; past that, the next tile."""
    usual = default_goal(board.shape)
    first = usual if rules.goal == "endless" else min(rules.goal, usual)
    return max(first, 2 * board.top_tile)


def is_expert(board: Board) -> bool:
    """Whether the board is beyond the coach, and one for the strong player."""
    return board.shape == SHAPES["4x4"] and board.top_tile > 1 << LAST_TOP


def is_classic(rules: Rules) -> bool:
    """Whether chances and levels were learned under these rules."""
    return rules.size == "4x4" and rules.four_chance == FOUR_CHANCE and not is_variant(rules)


def assess(coach: Coach, board: Board, rules: Rules, depth: int | None = None) -> Assessment:
    """Every move's value, looking `depth` moves ahead, or as far as a hint does. No chances yet."""
    shape, exponents = board.shape, exponents_of(board)
    design = None if shape.blocks else DESIGNS.get(shape.size)
    known = design and fit(exponents, design.top_exponent)
    search = new_search(shape, coach.weights[shape.size] if known else None, rules.four_chance)
    search.boards[0] = known or exponents
    value_moves(search, depth or careful_depth(search))
    values = zip(shape.moves, search.values.tolist(), strict=True)
    options = [Option(move, None, rounded(value, 2)) for move, value in values if value >= 0]
    goal = 2 * board.top_tile
    can_win = goal == winning_tile(board, rules)

    def wins(option: Option) -> bool:
        return can_win and board.slide(option.move).board.top_tile == goal

    return Assessment(goal, sorted(options, key=lambda option: (not wins(option), -option.value)))


def with_chances(
    assessment: Assessment, board: Board, rules: Rules, profile: Profile | None
) -> Assessment:
    """For such a player, where chances have been checked."""
    if not is_classic(rules) or is_expert(board):
        return assessment
    data, exponents = shipped_chances(), exponents_of(board)
    scorer, options, ceiling = new_scorer(data.weights), [], 0.9999
    slid = bitboard.slides(bitboard.pack(exponents, 4), 4)[0]
    for option in assessment.moves:
        after = u64(slid[bitboard.MOVES.index(option.move)])
        if top_and_sum(after)[0] > max(exponents):
            options.append(option._replace(chance=1.0))
        else:
            # So that no move shows a higher chance than a better one, unless it is certain.
            chance = chance_after(data, scorer, after, profile or BEGINNER)
            ceiling = min(ceiling, rounded(chance, 4))
            options.append(option._replace(chance=ceiling))
    return assessment._replace(moves=options)
