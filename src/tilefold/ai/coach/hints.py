"""Why a hint's move is the one to make. web/coach/hints.js mirrors this file.

A reason is something that the move does and another legal move does not, the next best if possible.
Only the page shows these reasons; tests and benchmarks use this version to check its answers.
"""

from typing import Any

from tilefold.ai.coach import facts
from tilefold.ai.coach.advice import Advice, rounded
from tilefold.core.board import Board

HintReason = dict[str, Any]
"""`kind`, the values that go with it, and `text`, which follows the move's name in English."""


def hint_reason(board: Board, advice: Advice, four_chance: float) -> HintReason | None:
    if not advice.moves:
        return None
    best, *others = (option.move for option in advice.moves)
    if not others:
        return {"kind": "only", "text": "is the only move"}
    if facts.made(board, best) == advice.goal:
        return {"kind": "goal", "tile": advice.goal, "text": f"makes {advice.goal}"}
    reasons = (_against(board, best, other, four_chance) for other in others)
    return next(filter(None, reasons), None)


def _against(board: Board, best: str, other: str, four_chance: float) -> HintReason | None:
    better, worse = board.slide(best).board, board.slide(other).board
    for moves in facts.HORIZONS:
        risk, greater = (facts.stuck_risk(slid, moves, four_chance) for slid in (better, worse))
        if not risk and rounded(greater, 4) >= facts.CLEAR_RISK:
            text = f"is safe, where {other} has a {greater:.0%} risk of being stuck soon"
            values = {"other": other, "risk": rounded(greater, 4), "moves": moves}
            return {"kind": "safe", **values, "text": text}
    top, side = better.top_tile, facts.locked_side(better)
    still_locked = side and facts.is_locked(board, side)
    if top >= facts.LARGE_TILE and facts.cornered(better) and not facts.cornered(worse):
        if not facts.cornered(board) or top > board.top_tile:
            return {"kind": "to-corner", "tile": top, "text": f"puts your {top} in a corner"}
        if not still_locked:
            return {"kind": "corner", "tile": top, "text": f"keeps your {top} in its corner"}
    if side and not facts.is_locked(worse, side):
        if still_locked:
            text = f"keeps your {facts.side_name(side)} locked"
            return {"kind": "locked", "side": side, "text": text}
        return {"kind": "lock", "side": side, "text": f"locks your {facts.side_name(side)}"}
    least = max(facts.worth_merging(board), 2 * facts.made(board, other))
    if (tile := facts.made(board, best)) >= least:
        return {"kind": "merge", "tile": tile, "text": f"merges two {tile // 2}s"}
    if (tile := facts.lined_up(better)) >= max(least, 2 * facts.lined_up(worse)):
        return {"kind": "line-up", "tile": tile, "text": f"lines up two {tile // 2}s"}
    free = better.cells.count(0)
    if worse.cells.count(0) < free <= board.shape.cell_count // 2 and all(
        board.slide(move).board.cells.count(0) <= free for move in board.shape.moves
    ):
        return {"kind": "room", "free": free, "text": f"leaves the most room: {free} free cells"}
    return None
