"""Judging 4x4 moves from 4096 up, which the coach has not learned, by the strong player."""

from tilefold.ai.coach.advice import Assessment, Option, rounded
from tilefold.ai.coach.facts import HORIZONS, stuck_risk
from tilefold.ai.review.grades import ERRORS, EndgameChances, Verdict, judge
from tilefold.ai.strong.doubt import MOST_WORK
from tilefold.ai.strong.player import advise, rank_moves
from tilefold.core.board import Board
from tilefold.core.rules import Rules, is_variant

_CHECKING_DEPTH = 2
_QUICK_WORK = 20_000
_MOST_EXCUSED = 0.99
"""A move that a table puts behind can be good, but not the best."""


def judge_expert(board: Board, rules: Rules, score: int, move: str) -> Verdict:
    """Only a move that a quick look faults gets a hint's whole search, which is far slower."""
    verdict = _judge_by(_QUICK_WORK, board, rules, score, move)
    return _judge_by(MOST_WORK, board, rules, score, move) if verdict.grade in ERRORS else verdict


def _judge_by(most_work: int, board: Board, rules: Rules, score: int, move: str) -> Verdict:
    ranked, odds = advise(board, rules.four_chance, most_work=most_work)
    values, best = dict(ranked), ranked[0]
    if odds:
        # A table has gaps, which understate a move's chance. So it costs what the search agrees to.
        searched = dict(rank_moves(board, rules.four_chance, depth=_CHECKING_DEPTH))
        for other in values.keys() - (odds.chances.keys() if odds.exact else {best.move}):
            kept = min(searched[other] / max(searched[best.move], 1), _MOST_EXCUSED)
            # But no gap explains a risk of being stuck, which is known exactly.
            if chance := odds.chances.get(best.move):
                risk = stuck_risk(board.slide(other).board, max(HORIZONS), rules)
                kept = min(kept, (1 - risk) / chance)
            values[other] = max(values[other], kept * best.value)
    options = [Option(move, None, value) for move, value in values.items()]
    verdict = judge(Assessment(2 * board.top_tile, options), "4x4", score, move)
    # The endgames are solved for a random dealer and no power-ups.
    if odds and best.move in odds.chances and not is_variant(rules):
        after = rounded(odds.chances[move], 4) if move in odds.chances else None
        before = rounded(odds.chances[best.move], 4)
        verdict.endgame = EndgameChances(odds.tile, before, after, odds.exact)
    return verdict
