"""The answer to every move that a player can try, so that the page has nothing to search.

Answers map a turn, such as "Lc2" (left, then a 2 on cell 12), to what follows. After a right move
that is more answers, or none once the aim is met. After a wrong one it is a list: the percentage
of tries that would still succeed, and then the turns that show the failure.
"""

from collections.abc import Iterator
from typing import TypeAlias

from tilefold.ai.puzzles.aims import CORNER, Aim
from tilefold.ai.puzzles.search import MOST_POSITIONS, PuzzleSearch
from tilefold.core.board import Board
from tilefold.core.errors import MalformedError

Answers: TypeAlias = dict[str, "Answers | list[int | str]"]
Tile = tuple[int, int]


def prove(board: Board, aim: Aim, positions: int = MOST_POSITIONS) -> Answers:
    """Refuses an aim that some series of new tiles can spoil."""
    search = PuzzleSearch(board, aim, positions)
    if not search.sure_moves(board, aim.moves - 1):
        raise MalformedError("No move is sure to meet the aim.")
    return _answers(search, board, aim.moves - 1)


def right_moves(answers: Answers) -> dict[str, Answers]:
    return {turn: after for turn, after in answers.items() if isinstance(after, dict)}


def move_of(turn: str) -> str:
    return {"L": "left", "R": "right", "U": "up", "D": "down"}[turn[0]]


def after_turn(board: Board, turn: str) -> Board:
    return board.slide(move_of(turn)).board.place(int(turn[1], 16), int(turn[2]))


def _turn(move: str, tile: Tile) -> str:
    return f"{move[0].upper()}{tile[0]:x}{tile[1]}"


def _tiles(slid: Board) -> list[Tile]:
    """Of tiles that serve equally, the first is dealt: a 2, somewhere in the upper half."""
    shuffle = sum(slid.cells) // 2
    cells = sorted(slid.empty_cells, key=lambda cell: (cell // 8, 3 * (cell + shuffle) % 8))
    return [(cell, value) for value in (2, 4) for cell in cells]


def _answers(search: PuzzleSearch, board: Board, moves: int) -> Answers:
    answers: Answers = {}
    for move in board.legal_moves:
        slid = board.slide(move).board
        if not search.is_sure(slid, moves):
            first, *rest = _failure(search, board, move, moves)
            # A chance that is not certain is never rounded to certainty.
            chance = round(1 - search.risk(slid, moves), 12)
            answers[first] = [min(max(round(100 * chance), 1), 99) if chance else 0, *rest]
        elif not moves or (not search.aim.lasts and search.is_sure(slid, 0)):
            answers[_turn(move, _tiles(slid)[0])] = {}
        else:
            tile = _hardest_tile(search, slid, moves)
            answers[_turn(move, tile)] = _answers(search, slid.place(*tile), moves - 1)
    return answers


def _hardest_tile(search: PuzzleSearch, slid: Board, moves: int) -> Tile:
    """The one that allows no short cut, and leaves the fewest right moves and the most wrong."""

    def ease(tile: Tile) -> tuple[bool, int, int]:
        board = slid.place(*tile)
        short_cut = not search.aim.lasts and search.is_sure(slid, moves - 1, tile)
        return short_cut, len(search.sure_moves(board, moves - 1)), -len(board.legal_moves)

    # A new tile can lock a row by itself, and would leave nothing to ask.
    tiles = _tiles(slid)
    if search.aim.kind == "lock":
        tiles = [tile for tile in tiles if not search.is_sure(slid, 0, tile)]
    return min(tiles, key=ease)


def _failure(search: PuzzleSearch, board: Board, move: str, moves: int) -> Iterator[str]:
    """A wrong move and then the best tries, each with the worst tile, until the aim is missed."""
    slid = board.slide(move).board
    left_corner = slid.cells[CORNER] < board.cells[CORNER] == board.top_tile
    tile = max(
        _tiles(slid),
        key=lambda tile: (
            round(search.risk(slid, moves, tile), 12),
            left_corner and tile[0] == CORNER,
        ),
    )
    yield _turn(move, tile)
    board = slid.place(*tile)
    if not moves or not board.legal_moves or (left_corner and search.aim.keeps_corner):
        return

    def badness(reply: str) -> tuple[float, int]:
        risk = search.risk(board.slide(reply).board, moves - 1)
        return round(risk, 12), -_progress(search.aim, board, reply)

    yield from _failure(search, board, min(board.legal_moves, key=badness), moves - 1)


def _progress(aim: Aim, board: Board, move: str) -> int:
    """Where every move is hopeless, the one that gets furthest is the one that a player tries."""
    slid = board.slide(move)
    cells = slid.board.cells
    keeps_corner = cells[CORNER] >= board.cells[CORNER]
    if aim.kind == "make":
        return slid.gained
    if aim.kind == "build":
        return slid.gained if keeps_corner else -1
    if aim.kind == "corner":
        return cells[CORNER]
    if aim.kind == "lock":
        return sum(map(bool, cells[CORNER:])) if keeps_corner else -1
    if aim.kind == "room":
        return cells.count(0)
    return keeps_corner
