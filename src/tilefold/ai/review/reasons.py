"""Why one move was better than another, worked out from the two boards that they leave."""

from dataclasses import dataclass
from typing import Literal

from tilefold.ai.coach import facts
from tilefold.ai.coach.advice import rounded
from tilefold.core.board import Board
from tilefold.core.rules import Rules

Kind = Literal[
    "goal", "stuck", "corner", "stray", "exposed", "unlock", "merge", "room", "order", "points"
]

_CLEAR_ROUGHNESS = 3


@dataclass(frozen=True)
class Reason:
    """`played` and `best` are the same measure, taken after each of the two moves."""

    kind: Kind
    played: float
    best: float
    text: str
    moves: int = 0
    side: str | None = None


def explain(board: Board, move: str, best: str, rules: Rules, loss: float, goal: int = 0) -> Reason:
    played, better = board.slide(move).board, board.slide(best).board
    if played.top_tile < better.top_tile == goal:
        return Reason("goal", played.top_tile, goal, f"It passes up making {goal}.")
    return (
        _stuck(played, better, rules)
        or _corner(board, played, better, rules)
        or _merge(board, move, best)
        or _shape(played, better)
        or _points(int(rounded(loss, 0)))
    )


def _against(risk: float) -> str:
    return f"against {risk:.0%}" if risk else "against none"


def _stuck(played: Board, better: Board, rules: Rules) -> Reason | None:
    for moves in facts.HORIZONS:
        risk, lesser = (
            rounded(facts.stuck_risk(slid, moves, rules), 4) for slid in (played, better)
        )
        if risk - lesser >= facts.CLEAR_RISK:
            when = "at once" if moves == 1 else f"within {moves} moves"
            text = f"The risk of being stuck {when} is {risk:.0%}, {_against(lesser)}."
            return Reason("stuck", risk, lesser, text, moves)
    return None


def _corner(board: Board, played: Board, better: Board, rules: Rules) -> Reason | None:
    top = played.top_tile
    if top < facts.LARGE_TILE or not facts.cornered(better):
        return None
    if not facts.cornered(played):
        if facts.cornered(board) and top == board.top_tile:
            return Reason("corner", top, top, f"It pulls the {top} out of its corner.")
        if top == better.top_tile:
            return Reason("stray", top, top, f"It passes up putting the {top} in a corner.")
        return None
    risk, lesser = (rounded(facts.corner_risk(slid, rules), 4) for slid in (played, better))
    if risk - lesser >= facts.CLEAR_RISK:
        text = (
            "The risk that the next move must pull the top tile out of its corner is "
            f"{risk:.0%}, {_against(lesser)}."
        )
        return Reason("exposed", risk, lesser, text)
    side = facts.locked_side(better)
    if side and not facts.is_locked(played, side):
        text = f"It leaves the {facts.side_name(side)} free to slide; the better move locks it."
        return Reason("unlock", 0, 1, text, side=side)
    return None


def _merge(board: Board, move: str, best: str) -> Reason | None:
    offered = max(facts.made(board, move), facts.lined_up(board.slide(move).board))
    least = max(2 * offered, facts.worth_merging(board))
    if (tile := facts.made(board, best)) >= least:
        return Reason("merge", offered, tile, f"It passes up a merge into {tile}.", 1)
    if (tile := facts.lined_up(board.slide(best).board)) >= least:
        return Reason("merge", offered, tile, f"It passes up lining up two {tile // 2}s.", 2)
    return None


def _shape(played: Board, better: Board) -> Reason | None:
    free, freer = len(played.empty_cells), len(better.empty_cells)
    if free < freer and free <= len(played.shape.open_cells) // 4:
        return Reason("room", free, freer, f"Free cells after it: {free}, against {freer}.")
    rough, smoother = facts.roughness(played), facts.roughness(better)
    if rough - smoother >= _CLEAR_ROUGHNESS:
        text = "It leaves more small tiles beside large ones, where they are hard to merge."
        return Reason("order", rough, smoother, text)
    return None


def _points(loss: int) -> Reason:
    return Reason("points", loss, 0, "No single cause stands out; it plays out worse.")
