"""True values on boards of up to eight open cells. A whole game is solved when first asked for."""

import hashlib
import threading
from functools import lru_cache

import numpy as np

from tilefold.ai.common.unpacked import Arrays, cached, read_only
from tilefold.ai.strong.exact.geometry import Form, form_of
from tilefold.ai.strong.exact.solver import SLOT, Solution, Solver, nothing_solved
from tilefold.core.board import Board
from tilefold.core.shapes import Shape

MOST_CELLS = 8
_USUAL_FOUR_CHANCE = 0.1
_KEPT_ON_DISK, _KEPT_IN_MEMORY = 3, 8

_solving = threading.Lock()
"""Threads that need the same game wait for one of them to solve it."""


def is_solvable(board: Board) -> bool:
    cells = len(board.shape.open_cells)
    # No game reaches a larger sum, so each such board would have to be solved afresh.
    if cells > MOST_CELLS or sum(board.cells) >= 4 << cells:
        return False
    # With fewer than four symmetries, eight cells take from 5 to 20 seconds and up to 400 MB.
    return cells < MOST_CELLS or len(form_of(board.shape).geometry.symmetries) + 1 >= 4


@lru_cache(_KEPT_IN_MEMORY)
def _solution(shape: Shape, four_chance: float) -> Solution:
    form = form_of(shape)

    def solve() -> Arrays:
        solution = Solver(form.geometry, four_chance, nothing_solved()).solve_every_game()
        return {"slots": solution.view(np.uint8)}

    if len(form.cells) < MOST_CELLS - 1:  # Solved in a tenth of a second at most.
        return read_only(solve())["slots"].view(SLOT)
    digest = hashlib.sha256(f"{form.name}, {float(four_chance)}".encode()).hexdigest()
    # The shapes that most people play are kept apart, so that no rare one can push them out.
    is_usual = not shape.blocks and four_chance == _USUAL_FOUR_CHANCE
    kind, kept = (f"solved{len(form.cells)}", 1) if is_usual else ("solved", _KEPT_ON_DISK)
    return cached(kind, digest, solve, kept)["slots"].view(SLOT)


def _packed(form: Form, board: Board) -> int:
    exponents = ((board.cells[cell] >> 1).bit_length() for cell in form.cells)
    return sum(exponent << 4 * place for place, exponent in enumerate(exponents))


def exact_values(board: Board, four_chance: float) -> dict[str, float]:
    """The points that each legal move can expect with perfect play, its own included."""
    form = form_of(board.shape)
    with _solving:
        known = _solution(board.shape, four_chance)
    # A board that no game meets, as after a swap, is solved until play rejoins what is known.
    solver = Solver(form.geometry, four_chance, known)
    slides = {move: board.slide(move) for move in board.legal_moves}
    return {
        move: slide.gained + solver.value(_packed(form, slide.board))
        for move, slide in slides.items()
    }
