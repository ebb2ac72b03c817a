"""Finds puzzles in the games of a player who slips now and then."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from tilefold.ai.coach.facts import is_locked
from tilefold.ai.puzzles.aims import CORNER, Aim
from tilefold.ai.puzzles.answers import Answers, prove
from tilefold.ai.puzzles.games import games
from tilefold.ai.puzzles.quality import is_worth_solving, solution
from tilefold.ai.puzzles.search import PuzzleSearch, TooLargeError
from tilefold.ai.puzzles.symmetry import images
from tilefold.core.board import Board

THEMES = {
    "make": {2: 20, 3: 30, 4: 30, 5: 20},
    "lock": {2: 25, 3: 50, 4: 25},
    "room": {2: 25, 3: 30, 4: 30, 5: 15},
    "hold": {2: 50, 3: 40, 4: 10},
    "corner": {1: 6, 2: 18, 3: 30, 4: 38, 5: 8},
    "survive": {2: 35, 3: 30, 4: 25, 5: 10},
}
"""Of each hundred puzzles of a theme, how many have each number of moves."""

_POSITIONS = 3_000_000
"""For each puzzle, so that proving them all again stays quick."""
_MOVES_APART = 30
_MOST_FREE_CELLS = {"survive": 2, "hold": 9, "lock": 8, "make": 6, "room": 1}


class _Quota:
    """What is still wanted. No solution and no top tile may take over a theme."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._taken: Counter[tuple[str, int | str]] = Counter()
        self.wanted = Counter(
            (theme, list(Counter(lengths).elements())[100 * index // count])
            for theme, lengths in THEMES.items()
            for index in range(count)
        )

    def longest(self, theme: str, top_tile: int) -> int:
        """The most moves of any such puzzle that is wanted; 0 if none is."""
        if self._taken[theme, top_tile] >= 0.45 * self._count:
            return 0
        return max((moves for kind, moves in self.wanted if kind == theme), default=0)

    def take(self, board: Board, aim: Aim, answers: Answers) -> bool:
        moves = solution(answers)
        if self._taken[aim.kind, moves] >= 0.1 * self._count:
            return False
        self._taken.update([(aim.kind, moves), (aim.kind, board.top_tile)])
        self.wanted -= Counter([(aim.kind, aim.moves)])
        return True


def mine(
    known: Sequence[Board], count: int, seed: int, most_games: int
) -> Iterator[dict[str, Any]]:
    """Up to `count` new puzzles of each theme, as they are found in at most so many games."""
    quota = _Quota(count)
    seen = set(map(images, known))
    for positions in islice(games(seed), most_games):
        # Positions close together in a game look alike.
        rests_until = 0
        for turn, board in enumerate(positions):
            for aim, answers in _puzzles_on(board, quota) if turn >= rests_until else ():
                if images(board) not in seen and quota.take(board, aim, answers):
                    seen.add(images(board))
                    rests_until = turn + _MOVES_APART
                    yield {"board": str(board), "aim": aim.as_json(), "answers": answers}
        if not quota.wanted:
            return


def _themes(board: Board) -> list[str]:
    """Those that may suit the position."""
    cells, free = board.cells, board.cells.count(0)
    second, top = sorted(cells)[-2:]
    if all(cells[corner] < top for corner in (0, 3, CORNER, CORNER + 3)):
        return ["corner"] if second < top and free <= 8 else []
    # A board that is built as the lessons teach is easier to read, and more like the player's own.
    if cells[CORNER : CORNER + 2] != (top, second):
        # Narrow escapes are too rare on such boards.
        return ["survive"] if cells[CORNER] == top and free <= _MOST_FREE_CELLS["survive"] else []
    return [theme for theme, most in _MOST_FREE_CELLS.items() if free <= most]


def _aims(board: Board, theme: str) -> list[Aim]:
    """The theme's aims on the board, with their number of moves still to be found."""
    if theme == "make":
        top = board.top_tile
        tiles = [tile for tile in (2 * top, top // 2) if tile >= 128 and tile not in board.cells]
        return [Aim(theme, 0, tile) for tile in tiles]
    if theme == "room":
        return [Aim(theme, 0, cells) for cells in (6, 5, 4)]
    return [] if theme == "lock" and is_locked(board, "bottom") else [Aim(theme, 0)]


def _puzzles_on(board: Board, quota: _Quota) -> Iterator[tuple[Aim, Answers]]:
    for theme in _themes(board):
        longest = quota.longest(theme, board.top_tile)
        for open_aim in _aims(board, theme) if longest else ():
            with suppress(TooLargeError):
                for aim in _with_one_answer(board, open_aim, longest):
                    if (theme, aim.moves) in quota.wanted and len(board.legal_moves) >= 3:
                        answers = prove(board, aim, _POSITIONS)
                        if is_worth_solving(board, aim, answers):
                            yield aim, answers


def _with_one_answer(board: Board, aim: Aim, longest: int) -> list[Aim]:
    """The aim in each number of moves for which just one first move is right, longest first.

    An aim that is to be reached gets no move to spare.
    """
    search = PuzzleSearch(board, aim, _POSITIONS)
    found: list[Aim] = []
    for moves in range(longest):
        sure = search.sure_moves(board, moves)
        if len(sure) == 1:
            found.insert(0, replace(aim, moves=moves + 1))
        if aim.lasts != bool(sure):
            break
    return found
