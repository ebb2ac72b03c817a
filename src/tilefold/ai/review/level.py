"""The level of a game's player. web/coach/manner.js mirrors the part before 4096."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

import numpy as np

from tilefold.ai.coach.advice import is_classic, is_expert, rounded
from tilefold.ai.coach.chances import FOUR_CHANCE, LAST_TOP, Profile, new_scorer
from tilefold.ai.coach.data import shipped_chances, shipped_coach
from tilefold.ai.coach.manner import FEWEST_MOVES, Choices, choices_in, profile_from
from tilefold.ai.coach.search import new_search
from tilefold.ai.common import bitboard
from tilefold.ai.common.lines import exponents_of
from tilefold.ai.review.grades import Verdict
from tilefold.core.board import Board
from tilefold.core.record import Turn
from tilefold.core.rules import Rules

_STRONG_LEVEL = 617_000
"""The strong player's mean score."""
_HALVING_SHARE = 0.00015
"""A player who gives up this share of a board's value with each move scores half of that. It and
the square root are fitted to six simulated players, with mean scores of 50,000 to 170,000."""
_EVEN_AT = 1000
"""So many expert moves say as much about a level as the game before them."""


def _in_hundreds(level: float) -> int:
    return 100 * int(rounded(level / 100, 0))


def choices_of(rules: Rules, board: Board, turns: Sequence[Turn]) -> Choices | None:
    """Of the moves before 4096. None if they are too few, or the rules are not classic."""
    if not is_classic(rules):
        return None
    boards, moves = [], []
    for move, cell, value in turns:
        if is_expert(board):
            break
        boards.append(bitboard.pack(exponents_of(board), 4))
        moves.append(bitboard.MOVES.index(move))
        board = board.slide(move).board.place(cell, value)
    if len(moves) < FEWEST_MOVES:
        return None
    search = new_search(board.shape, shipped_coach().weights["4x4"], FOUR_CHANCE)
    played = np.array(boards, np.uint64), np.array(moves, np.int64)
    return choices_in(search, new_scorer(shipped_chances().weights), *played)


def profile_of(choices: Choices | None) -> Profile | None:
    if choices is None:
        return None
    level, manner = profile_from(shipped_chances(), choices)
    return Profile(_in_hundreds(level), tuple(rounded(it, 2) for it in manner))


def whole_level(rules: Rules, profile: Profile | None, verdicts: Sequence[Verdict]) -> int | None:
    """With what the strong player made of the moves from 4096 up."""
    early = int(profile.level) if profile else None
    shares = [verdict.share for verdict in verdicts if verdict.goal > 2 << LAST_TOP]
    if not is_classic(rules) or not shares or (early is None and len(shares) < _EVEN_AT):
        return early
    late = _STRONG_LEVEL / (1 + sqrt(fmean(shares) / _HALVING_SHARE))
    weight = len(shares) / (len(shares) + _EVEN_AT)
    return _in_hundreds(late**weight * (early or late) ** (1 - weight))
