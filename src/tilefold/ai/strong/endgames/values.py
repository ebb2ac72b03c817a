"""Turning an endgame's chances into points, so that they rank like any other values."""

from collections.abc import Mapping

from tilefold.ai.strong.endgames.odds import Odds
from tilefold.ai.strong.endgames.tables import AWKWARD_COST
from tilefold.core.board import Board

PRIZE = 4
"""Points credited for reaching the target tile, as a multiple of the sum of the tiles."""
NEAR = 0.0005
"""Of moves whose chances are this near the best, the one that merges furthest goes first. A solver
sees only walls, and cannot tell towards which of them to merge."""


def _furthest_merge(board: Board, move: str, least: int) -> int:
    """The largest tile made by merges that double move after move, with every gap blocked; or 0."""
    slide = board.slide(move)
    if slide.gained < least:
        return 0
    made, after = 1 << slide.gained.bit_length() - 1, slide.board
    for cell in after.empty_cells:
        after = after.place(cell, 2 << (cell + cell // 4) % 2)  # Chequered, so they do not merge.
    return max([made, *(_furthest_merge(after, reply, 2 * made) for reply in after.legal_moves)])


def values_of(board: Board, odds: Odds, searched: Mapping[str, float]) -> dict[str, float]:
    """A move that was not solved goes behind those that were, by its `searched` value."""
    prize, best = PRIZE * sum(board.cells), max(odds.chances.values())
    values = {move: prize * chance for move, chance in odds.chances.items() if chance}
    for move in values:
        behind = best - odds.chances[move]
        if behind <= NEAR + AWKWARD_COST:
            furthest = _furthest_merge(board, move, odds.tile // 16)
            # It does not matter where the new tile lies if it merges again at once.
            if furthest > odds.tile or (furthest == odds.tile and behind <= NEAR):
                values[move] = prize * best * (1 + 1e-6 * furthest.bit_length())
    scale = min(values.values()) / 2 / max(*searched.values(), 1.0)
    return {
        move: max(values.get(move, value * scale), float(board.slide(move).gained))
        for move, value in searched.items()
    }
