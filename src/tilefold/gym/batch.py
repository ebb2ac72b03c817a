"""Many games of one shape in arrays, stepped together. Each is dealt as a seeded `Game` is.

Every inner loop runs over the games and does the same to each, with no branch, so the processor
handles dozens of games in one instruction. That is why all games run the code for every
move, and a flag says which of them it applies to.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint8 as u8
from numpy import uint32 as u32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.native import inlined, kernel
from tilefold.core.board import neighbours
from tilefold.core.dealer import SEEDS, STARTING_TILES
from tilefold.core.rules import Rules

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


class Batch(NamedTuple):
    """The rules, and then arrays with a column for each game."""

    pairs: Bytes
    """For each move, its pairs of neighbouring cells. In a line, the pair at the wall is first."""
    pair_counts: Bytes
    longest_line: int
    four_chance: float
    boards: Bytes
    """Exponents, with a row for each cell."""
    legal: Bytes
    """A row for each move: 1 where it slides something."""
    seeds: NDArray[np.uint32]
    dealt: NDArray[np.uint32]
    """How many tiles the game has had."""
    scores: NDArray[np.int64]
    scratch: Bytes
    """Three rows to work in, since a kernel cannot allocate."""


def new_batch(rules: Rules, games: int) -> Batch:
    shape, pairs = rules.shape, neighbours(rules.shape).values()
    counts = np.array([len(of_move) for of_move in pairs], np.uint8)
    return Batch(
        np.array([np.resize(of_move, (counts.max(), 2)) for of_move in pairs], np.uint8),
        counts,
        max(len(line) for lines in shape.lines.values() for line in lines),
        rules.four_chance,
        boards=np.zeros((shape.cell_count, games), np.uint8),
        legal=np.zeros((len(pairs), games), np.uint8),
        seeds=np.zeros(games, np.uint32),
        dealt=np.zeros(games, np.uint32),
        scores=np.zeros(games, np.int64),
        scratch=np.zeros((3, games), np.uint8),
    )


def begin(batch: Batch, starting: Flags, exponents: Bytes | None = None) -> None:
    """Begin those games, from their seeds or all on one board, and leave the others as they are."""
    batch.boards[:, starting] = batch.dealt[starting] = batch.scores[starting] = 0
    for _ in range(STARTING_TILES):
        _deal(batch, starting.astype(np.uint8))
    if exponents is not None:
        batch.boards[:, starting] = exponents[:, np.newaxis]
    _find_legal_moves(batch)


@kernel
def step(batch: Batch, moves: Bytes, starting: Flags, gains: NDArray[np.int64]) -> None:
    """Begin the games that are `starting`, from their seeds, and make a move in each of the others.

    `gains` comes in as zeros. Nothing checks that `moves` are in range.
    """
    chosen = batch.scratch[0]
    for game in range(len(moves)):
        chosen[game] = starting[game]
        if starting[game]:
            for cell in range(len(batch.boards)):
                batch.boards[cell, game] = 0
            batch.dealt[game] = batch.scores[game] = 0
    for _ in range(STARTING_TILES - 1):
        _deal(batch, chosen)

    _add_tile_scores(batch.boards, gains, -1)
    for move in range(len(batch.legal)):
        for game in range(len(moves)):
            chosen[game] = (moves[game] == move) & (not starting[game])
        pairs = batch.pairs[move, : batch.pair_counts[move]]
        _close_gaps(batch.boards, pairs, chosen, batch.longest_line - 1)
        _merge(batch.boards, pairs, chosen)
        _close_gaps(batch.boards, pairs, chosen, batch.longest_line // 2)
    _add_tile_scores(batch.boards, gains, 1)

    for game in range(len(moves)):
        batch.scores[game] += gains[game]
        chosen[game] = starting[game] | batch.legal[moves[game], game]
    _deal(batch, chosen)
    _find_legal_moves(batch)


@kernel
def _close_gaps(boards: Bytes, pairs: Bytes, chosen: Bytes, gaps: int) -> None:
    """Slides tiles towards the wall. Each pass closes one gap in every line."""
    for _ in range(gaps):
        for pair in range(len(pairs)):
            ahead, behind = boards[pairs[pair, 0]], boards[pairs[pair, 1]]
            for game in range(len(chosen)):
                front, back = ahead[game], behind[game]
                slides = (chosen[game] != 0) & (front == 0)
                ahead[game] = back if slides else front
                behind[game] = front if slides else back


@kernel
def _merge(boards: Bytes, pairs: Bytes, chosen: Bytes) -> None:
    for pair in range(len(pairs)):
        ahead, behind = boards[pairs[pair, 0]], boards[pairs[pair, 1]]
        for game in range(len(chosen)):
            front, back = ahead[game], behind[game]
            merges = (chosen[game] != 0) & (front != 0) & (front == back)
            ahead[game] = front + u8(merges)
            behind[game] = u8(0) if merges else back


@kernel
def _add_tile_scores(boards: Bytes, totals: NDArray[np.int64], sign: int) -> None:
    """Adds value times exponent for each tile. A move changes that sum by just its score."""
    for cell in range(len(boards)):
        exponents = boards[cell]
        for game in range(len(totals)):
            exponent = np.int64(exponents[game])
            worth = exponent << exponent
            totals[game] += worth if sign > 0 else -worth


@inlined
def _mix(x: Any) -> Any:
    """As in core/dealer.py."""
    x = u32(x)
    x = u32((x ^ x >> u32(16)) * u32(0x85EBCA6B))
    x = u32((x ^ x >> u32(13)) * u32(0xC2B2AE35))
    return u32(x ^ x >> u32(16))


@kernel
def _deal(batch: Batch, chosen: Bytes) -> None:
    # `gaps` first counts the empty cells, and then how many to pass before the new tile's.
    gaps, tiles = batch.scratch[1], batch.scratch[2]
    for game in range(len(chosen)):
        gaps[game] = 0
    for cell in range(len(batch.boards)):
        exponents = batch.boards[cell]
        for game in range(len(chosen)):
            gaps[game] += u8(exponents[game] == 0)
    for game in range(len(chosen)):
        key, index = _mix(batch.seeds[game] ^ u32(0x9E3779B9)), batch.dealt[game] * u32(2)
        gaps[game] = u64(_mix(key + _mix(index))) * u64(gaps[game]) >> u64(32)
        is_four = _mix(key + _mix(index + u32(1))) < batch.four_chance * SEEDS
        tiles[game] = chosen[game] << u8(is_four)
        batch.dealt[game] += chosen[game]
    for cell in range(len(batch.boards)):
        exponents = batch.boards[cell]
        for game in range(len(chosen)):
            exponent, left, tile = exponents[game], gaps[game], tiles[game]
            exponents[game] = tile if (exponent == 0) & (left == 0) else exponent
            # Below 0 it wraps to 255, which is more than any board has cells.
            gaps[game] = left - u8(exponent == 0)


@kernel
def _find_legal_moves(batch: Batch) -> None:
    for move in range(len(batch.legal)):
        legal, pairs = batch.legal[move], batch.pairs[move]
        for game in range(len(legal)):
            legal[game] = 0
        for pair in range(batch.pair_counts[move]):
            ahead, behind = batch.boards[pairs[pair, 0]], batch.boards[pairs[pair, 1]]
            for game in range(len(legal)):
                front, back = ahead[game], behind[game]
                legal[game] |= u8((back != 0) & ((front == 0) | (front == back)))
