"""What the coach makes of one position. web/coach/advice.js mirrors this file."""

import math
from typing import NamedTuple

from numpy import uint64 as u64

from tilefold.ai.coach.chances import (
    FOUR_CHANCE,
    LAST_TOP,
    Profile,
    new_scorer,
    odds_after,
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

_ODDS_WEIGHT = 0.15
"""A move's value is multiplied by a casual player's odds, relative to the best, to this power."""
_SAFE = 2.5
"""Log odds above this, a chance of 92%, count as equal."""


class Option(NamedTuple):
    move: str
    chance: float | None
    """Of the goal after this move; None where chances have not been checked against outcomes."""
    value: float
    """The points that a careful player can still expect, this move's included; less on the classic
    board if it is hard for a casual player to go on from."""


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
    found = zip(shape.moves, search.values.tolist(), strict=True)
    values = {move: value for move, value in found if value >= 0}
    if not depth and is_classic(rules) and not is_expert(board):
        values = _for_casual_players(board, values)
    options = [Option(move, None, rounded(value, 2)) for move, value in values.items()]
    goal = 2 * board.top_tile
    can_win = goal == winning_tile(board, rules)

    def wins(option: Option) -> bool:
        return can_win and board.slide(option.move).board.top_tile == goal

    return Assessment(goal, sorted(options, key=lambda option: (not wins(option), -option.value)))


def _odds(board: Board, profile: Profile) -> dict[str, tuple[float, float] | None]:
    """`odds_after` each legal move; None for one that doubles the top tile."""
    data, exponents = shipped_chances(), exponents_of(board)
    scorer, packed = new_scorer(data.weights), bitboard.pack(exponents, 4)
    return {
        move: None
        if top_and_sum(slid)[0] > max(exponents)
        else odds_after(data, scorer, slid, profile)
        for move, slid in zip(bitboard.MOVES, map(u64, bitboard.slides(packed, 4)[0]), strict=True)
        if slid != packed
    }


def _for_casual_players(board: Board, values: dict[str, float]) -> dict[str, float]:
    """The search's careful player gets out of trouble that a casual one does not."""
    by_move = _odds(board, shipped_chances().casual)
    log_odds = {move: min(odds[1], _SAFE) for move, odds in by_move.items() if odds}
    # The odds of two different tiles do not compare.
    if len(log_odds) < len(values):
        return values
    best = max(log_odds.values(), default=0)
    return {
        move: value * math.exp(_ODDS_WEIGHT * (log_odds[move] - best))
        for move, value in values.items()
    }


def with_chances(
    assessment: Assessment, board: Board, rules: Rules, profile: Profile | None
) -> Assessment:
    """For such a player, where chances have been checked."""
    if not is_classic(rules) or is_expert(board):
        return assessment
    by_move, options, ceiling = _odds(board, profile or shipped_chances().beginner), [], 0.9999
    for option in assessment.moves:
        if odds := by_move[option.move]:
            # So that no move shows a higher chance than a better one, unless it is certain.
            ceiling = min(ceiling, rounded(odds[0] / (1 + math.exp(-odds[1])), 4))
        options.append(option._replace(chance=ceiling if odds else 1.0))
    return assessment._replace(moves=options)
