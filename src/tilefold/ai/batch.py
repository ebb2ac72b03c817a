"""Many games of one shape in arrays, stepped together. Each is dealt as a seeded `Game` is."""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.line_search import Lines, lines_of
from tilefold.ai.native import inlined, kernel
from tilefold.core.board import neighbours
from tilefold.core.dealer import SEEDS, STARTING_TILES
from tilefold.core.rules import Rules


class Batch(NamedTuple):
    """The rules, and then arrays with a row for each game."""

    lines: Lines
    neighbours: NDArray[np.uint8]
    """For each of `lines.axes`, the pairs of cells next to each other, the one ahead first."""
    opposites: NDArray[np.uint8]
    """For each of `lines.axes`, the move that goes the other way."""
    four_chance: float
    boards: NDArray[np.uint8]
    """Exponents, in reading order."""
    legal: NDArray[np.int8]
    """1 for each move that slides something."""
    seeds: NDArray[np.uint32]
    dealt: NDArray[np.int64]
    """How many tiles the game has had."""
    scores: NDArray[np.int64]


def new_batch(rules: Rules, games: int) -> Batch:
    lines = lines_of(rules.shape)
    pairs = [set(of_move) for of_move in neighbours(rules.size).values()]
    # A pair given twice does no harm, so an axis with fewer pairs repeats some.
    most = max(map(len, pairs))
    padded = [np.resize(sorted(pairs[move]), (most, 2)) for move in lines.axes]
    opposites = [pairs.index({pair[::-1] for pair in pairs[move]}) for move in lines.axes]
    return Batch(
        lines,
        np.array(padded, np.uint8),
        np.array(opposites, np.uint8),
        rules.four_chance,
        boards=np.zeros((games, rules.shape.cell_count), np.uint8),
        legal=np.zeros((games, len(pairs)), np.int8),
        seeds=np.zeros(games, np.uint32),
        dealt=np.zeros(games, np.int64),
        scores=np.zeros(games, np.int64),
    )


@inlined
def _mix(x: Any) -> Any:
    """As in core/dealer.py."""
    low = u64(SEEDS - 1)
    x &= low
    x = (x ^ x >> u64(16)) * u64(0x85EBCA6B) & low
    x = (x ^ x >> u64(13)) * u64(0xC2B2AE35) & low
    return x ^ x >> u64(16)


@inlined
def _deal(batch: Batch, game: int) -> None:
    board = batch.boards[game]
    key, index = _mix(u64(batch.seeds[game]) ^ u64(0x9E3779B9)), u64(2 * batch.dealt[game])
    batch.dealt[game] += 1
    empty = 0
    for cell in range(len(board)):
        empty += board[cell] == 0
    wanted = np.int64(_mix(key + _mix(index)) * u64(empty) >> u64(32))
    # Counted to the end, since the processor could not foresee where a search would stop.
    passed = chosen = 0
    for cell in range(len(board)):
        passed += board[cell] == 0
        chosen += passed <= wanted
    board[chosen] = 1 + (_mix(key + _mix(index + u64(1))) < batch.four_chance * SEEDS)


@inlined
def _find_legal_moves(batch: Batch, game: int) -> bool:
    """False when there is none."""
    board, any_legal = batch.boards[game], False
    for axis in range(len(batch.neighbours)):
        pairs = batch.neighbours[axis]
        forward = backward = False
        for pair in range(len(pairs)):
            ahead, behind = board[pairs[pair, 0]], board[pairs[pair, 1]]
            forward |= (behind != 0) & ((ahead == 0) | (ahead == behind))
            backward |= (ahead != 0) & ((behind == 0) | (ahead == behind))
        batch.legal[game, batch.lines.axes[axis]] = forward
        batch.legal[game, batch.opposites[axis]] = backward
        any_legal |= forward | backward
    return any_legal


@kernel
def step(
    batch: Batch,
    moves: NDArray[np.int64],
    starting: NDArray[np.bool_],
    gains: NDArray[np.float64],
    over: NDArray[np.bool_],
) -> None:
    """Begin the games that are `starting`, from their seeds, and make a move in each of the others.

    `gains` and `over` come in as zeros. Nothing checks that `moves` are in range.
    """
    for game in range(len(moves)):
        board = batch.boards[game]
        if starting[game]:
            for cell in range(len(board)):
                board[cell] = 0
            batch.dealt[game] = batch.scores[game] = 0
            for _ in range(STARTING_TILES):
                _deal(batch, game)
        elif batch.legal[game, moves[game]]:
            gains[game] = _slide(batch.lines, moves[game], board)
            batch.scores[game] += np.int64(gains[game])
            _deal(batch, game)
        else:
            continue
        over[game] = not _find_legal_moves(batch, game)


@inlined
def _slide(lines: Lines, move: int, board: NDArray[np.uint8]) -> float:
    """In place, and with no branch on a tile, which on unrelated boards is often mispredicted."""
    cells = lines.cells[move]
    gained = start = u64(0)
    for end in lines.ends[move]:
        filled, mergeable = start, u64(0)
        for place in range(start, u64(end)):
            exponent = u64(board[cells[place]])
            board[cells[place]] = 0
            is_tile = u64(exponent != 0)
            merges = is_tile & u64(exponent == mergeable)
            # An empty cell is written onto an empty cell.
            board[cells[filled - merges]] = exponent + merges
            gained += merges << exponent + u64(1)
            filled += is_tile - merges
            mergeable = mergeable * (u64(1) - is_tile) + exponent * (u64(1) - merges)
        start = u64(end)
    return float(gained)
