"""Finds puzzles in the games of a player who slips now and then."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tilefold.ai.coach.advice import assess
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.facts import cornered, is_locked
from tilefold.ai.puzzles.aims import CORNER, Aim
from tilefold.ai.puzzles.answers import Answers, after_turn, move_of, prove, right_moves
from tilefold.ai.puzzles.search import Search, TooLargeError
from tilefold.core.board import Board
from tilefold.core.game import Game
from tilefold.core.rules import Rules

THEMES = {
    "make": {2: 20, 3: 30, 4: 30, 5: 20},
    "lock": {2: 30, 3: 45, 4: 25},
    "room": {2: 20, 3: 30, 4: 30, 5: 20},
    "hold": {2: 40, 3: 35, 4: 25},
    "corner": {2: 25, 3: 35, 4: 40},
    "survive": {2: 30, 3: 35, 4: 25, 5: 10},
}
"""Of each hundred puzzles of a theme, how many have each number of moves."""

_SLIPS = (0.03, 0.08, 0.15)
"""Each game has one of these chances of a random move. Careless games are richer in trouble."""
_LEAST_TOP_TILE = 64
_POSITIONS = 3_000_000
"""For each puzzle, so that proving them all again stays quick."""
_MOVES_APART = 30
_MOST_ANSWERS = 48
_NEAR_MISS = 96
"""A wrong move that succeeds more often than this, in percent, would feel right."""
_SOUND = 0.95
"""The answer keeps this share of the coach's best value, so that it teaches no bad habit."""


def images(board: Board) -> list[Board]:
    """The board turned and mirrored in all eight ways."""
    rows, found = board.rows, []
    for _ in range(4):
        rows = tuple(zip(*reversed(rows), strict=True))
        found += [sum(rows, ()), sum(reversed(rows), ())]
    return [Board(board.shape, cells) for cells in found]


def upright(board: Board) -> Board:
    """The image with its weight at the bottom left, which all eight images share."""

    def weight(image: Board) -> tuple[int, tuple[int, ...]]:
        pulls = (3**row * 2 ** (3 - column) for row in range(4) for column in range(4))
        return sum(tile * pull for tile, pull in zip(image.cells, pulls, strict=True)), image.cells

    return max(images(board), key=weight)


def mine(known: Sequence[Board], count: int, seed: int, games: int) -> Iterator[dict[str, Any]]:
    """Up to `count` new puzzles of each theme, as they are found in at most so many games."""
    wanted = Counter(
        (theme, list(Counter(lengths).elements())[100 * index // count])
        for theme, lengths in THEMES.items()
        for index in range(count)
    )
    seen = set(map(upright, known))
    chance = random.Random(seed)
    for _ in range(games):
        # Positions close together in a game look alike.
        resting = 0
        for board in _positions(chance):
            resting -= 1
            if resting > 0 or (board := upright(board)) in seen:
                continue
            if found := _puzzle_on(board, wanted):
                aim, answers = found
                wanted -= Counter([(aim.kind, aim.moves)])
                seen.add(board)
                resting = _MOVES_APART
                yield {"board": str(board), "aim": aim.as_json(), "answers": answers}
                if not wanted:
                    return


def difficulty(board: Board, answers: Answers) -> float:
    """Along the easiest solution: the bits of choice, and more where the obvious move is wrong."""
    right = right_moves(answers)
    if not right:
        return 0.0
    obvious = max(answers, key=lambda turn: (board.slide(move_of(turn)).gained, turn[0] in "LD"))
    here = math.log2(len(answers) / len(right)) + 2 * (obvious not in right)
    return here + min(difficulty(after_turn(board, turn), after) for turn, after in right.items())


def _positions(chance: random.Random) -> Iterator[Board]:
    game, slip = Game(seed=chance.getrandbits(32)), chance.choice(_SLIPS)
    while not game.over and not game.won:
        if game.board.top_tile >= _LEAST_TOP_TILE:
            yield game.board
        options = assess(shipped_coach(), game.board, game.rules, depth=1).moves
        game.move((chance.choice(options) if chance.random() < slip else options[0]).move)


def _aims(board: Board) -> Iterator[Aim]:
    """Those that suit the position, with their number of moves still to be found."""
    top, free = board.top_tile, len(board.empty_cells)
    if free <= 2:
        yield Aim("survive", 0)
    if not cornered(board) and board.cells.count(top) == 1 and free <= 7:
        yield Aim("corner", 0)
    if board.cells[CORNER] == top and free <= 8:
        yield Aim("hold", 0)
        if not is_locked(board, "bottom"):
            yield Aim("lock", 0)
    if free <= 6:
        for tile in (2 * top, top // 2, top // 4):
            smaller = sum(other for other in board.cells if other < tile)
            if tile >= _LEAST_TOP_TILE and tile not in board.cells and smaller >= tile:
                yield Aim("make", 0, tile)
    if free <= 1:
        yield from (Aim("room", 0, cells) for cells in (6, 5, 4))


def _puzzle_on(board: Board, wanted: Counter[tuple[str, int]]) -> tuple[Aim, Answers] | None:
    if len(board.legal_moves) < 3:
        return None
    for open_aim in _aims(board):
        longest = max((moves for kind, moves in wanted if kind == open_aim.kind), default=0)
        with suppress(TooLargeError):
            for aim in _with_one_answer(board, open_aim, longest):
                if (aim.kind, aim.moves) in wanted:
                    answers = prove(board, aim, _POSITIONS)
                    if _is_worth_solving(board, aim, answers):
                        return aim, answers
    return None


def _with_one_answer(board: Board, aim: Aim, longest: int) -> list[Aim]:
    """The aim in each number of moves for which just one first move is right, longest first.

    An aim that is to be reached gets no move to spare.
    """
    search = Search(board, aim, _POSITIONS)
    found: list[Aim] = []
    for moves in range(longest):
        sure = search.sure_moves(board, moves)
        if len(sure) == 1:
            found.insert(0, replace(aim, moves=moves + 1))
        if aim.lasts != bool(sure):
            break
    return found


def _all_answers(answers: Answers) -> Iterator[Answers | list[int | str]]:
    for after in answers.values():
        yield after
        if isinstance(after, dict):
            yield from _all_answers(after)


def _is_worth_solving(board: Board, aim: Aim, answers: Answers) -> bool:
    every = list(_all_answers(answers))
    near_miss = any(isinstance(after, list) and int(after[0]) > _NEAR_MISS for after in every)
    if near_miss or len(every) > _MOST_ANSWERS:
        return False
    # Anyone sees which moves leave the corner at once, so one that does not must be wrong too.
    traps = (after for after in answers.values() if isinstance(after, list) and len(after) > 1)
    if aim.kind == "hold" and not any(traps):
        return False
    # Every move should take some thought, and the long puzzles more.
    if difficulty(board, answers) < (1.2 if aim.lasts else 2.4) * (aim.moves - 1):
        return False
    values = {it.move: it.value for it in assess(shipped_coach(), board, Rules(), depth=2).moves}
    [first] = right_moves(answers)
    return values[move_of(first)] >= _SOUND * max(values.values())
