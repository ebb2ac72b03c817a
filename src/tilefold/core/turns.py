"""What a turn does to a position. Solo games, replays and the referee all go through here."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from tilefold.core.board import Board, Slide
from tilefold.core.errors import IllegalTurnError, quoted
from tilefold.core.rules import Rules, default_goal

MOST_HELD = 2
POWER_UP_TARGETS = {"undo": 0, "swap": 2, "remove": 1}


class Turn(NamedTuple):
    """A move, and the tile that fell after it."""

    move: str
    cell: int
    value: int


class PowerUp(NamedTuple):
    """A turn that brings no tile. A swap's targets are two cells, and a removal's is a value."""

    name: str
    targets: tuple[int, ...] = ()


class Held(NamedTuple):
    """How many of each power-up the player has."""

    undo: int = 0
    swap: int = 0
    remove: int = 0


class Position(NamedTuple):
    board: Board
    score: int = 0
    moves: int = 0
    """The slides made, less those undone. They number the new tiles, so none can be re-rolled."""
    held: Held = Held()
    earlier: tuple["Position", ...] = ()
    """Where the Undo power-up leads, the nearest first."""


def first_position(rules: Rules, board: Board, score: int = 0) -> Position:
    return Position(board, score, held=Held(undo=2, swap=1) if rules.power_ups else Held())


def earning_tiles(rules: Rules) -> tuple[int, int, int]:
    """The tiles whose making earns an undo, a swap and a removal.

    >>> earning_tiles(Rules()), earning_tiles(Rules("3x3"))
    ((128, 256, 512), (16, 32, 64))
    """
    least = max(default_goal(rules.shape) // 16, 4)
    return least, 2 * least, 4 * least


def apply_turn(
    rules: Rules, position: Position, turn: Turn | PowerUp, slide: Slide | None = None
) -> Position:
    """The position after a turn. A caller that has worked out its `slide` may hand that in."""
    if isinstance(turn, Turn):
        after = _after_move(rules, position, turn, slide)
    elif not getattr(position.held, turn.name):
        raise IllegalTurnError(f"the player holds no {turn.name}", "power-up")
    elif turn.name == "undo":
        return _after_undo(position)
    else:
        change = _swapped if turn.name == "swap" else _without
        after = _spend(position, turn.name)._replace(board=change(position.board, *turn.targets))
    if not rules.power_ups:
        return after
    earlier = (position._replace(earlier=()), *position.earlier)
    return after._replace(earlier=earlier[:MOST_HELD])


def is_over(rules: Rules, position: Position) -> bool:
    """Nothing slides, and no power-up in hand can change that."""
    if _has_move(position.board):
        return False
    if position.held.undo and position.earlier and not is_over(rules, _after_undo(position)):
        return False
    return not any(map(_has_move, _boards_after_power_up(position)))


def _has_move(board: Board) -> bool:
    # Without blocks, some tile can always slide into a gap, which spares the search.
    return (not board.shape.blocks and 0 in board.cells) or bool(board.legal_moves)


def _boards_after_power_up(position: Position) -> Iterator[Board]:
    board = position.board
    tiles = {cell: value for cell, value in enumerate(board.cells) if value}
    values = set(tiles.values())
    if position.held.remove and len(values) > 1:
        yield from (_without(board, value) for value in values)
    if position.held.swap:
        yield from (
            _swapped(board, a, b) for a, b in combinations(tiles, 2) if tiles[a] != tiles[b]
        )


def _after_move(rules: Rules, position: Position, turn: Turn, slide: Slide | None) -> Position:
    board, (move, cell, value) = position.board, turn
    if move not in board.shape.moves:
        raise IllegalTurnError(f"{board.shape.size} has no move {quoted(move)}", "move")
    slid, gained, paths, merged = slide or board.slide(move)
    if not paths:
        raise IllegalTurnError(f"{move} slides nothing on {board}", "move")
    if cell not in board.shape.open_cells or slid.cells[cell]:
        raise IllegalTurnError(f"the new tile needs an empty cell, not {quoted(cell)}", "cell")
    if not ((value == 2 and rules.four_chance < 1) or (value == 4 and rules.four_chance > 0)):
        raise IllegalTurnError(f"these rules never deal a {quoted(value)}", "tile")
    held = position.held
    if rules.power_ups:
        made = [slid.cells[at] for at in merged]
        counts = zip(held, earning_tiles(rules), strict=True)
        held = Held(*(min(count + made.count(tile), MOST_HELD) for count, tile in counts))
    cells = list(slid.cells)
    cells[cell] = value
    dealt = Board(slid.shape, tuple(cells))
    return Position(dealt, position.score + gained, position.moves + 1, held)


def _after_undo(position: Position) -> Position:
    if not position.earlier:
        raise IllegalTurnError("there is nothing to undo", "power-up")
    # The undo stays spent, however far back the next one leads.
    back, *further = (_spend(earlier, "undo") for earlier in position.earlier)
    return back._replace(earlier=tuple(further))


def _spend(position: Position, name: str) -> Position:
    # An undo can take back the very move that earned it, and so find none to spend.
    left = max(getattr(position.held, name) - 1, 0)
    return position._replace(held=position.held._replace(**{name: left}))


def _swapped(board: Board, first: int, second: int) -> Board:
    cells = list(board.cells)
    a, b = (cells[cell] if 0 <= cell < len(cells) else 0 for cell in (first, second))
    if not a or not b or a == b:
        raise IllegalTurnError(
            f"a swap needs two different tiles, not cells {quoted(first)} and {quoted(second)}",
            "power-up",
        )
    cells[first], cells[second] = b, a
    return Board(board.shape, tuple(cells))


def _without(board: Board, value: int) -> Board:
    cells = tuple(0 if tile == value else tile for tile in board.cells)
    if cells == board.cells:
        raise IllegalTurnError(f"there is no {quoted(value)} to remove", "power-up")
    if not any(cells):
        raise IllegalTurnError(f"removing every {value} would empty the board", "power-up")
    return Board(board.shape, cells)
