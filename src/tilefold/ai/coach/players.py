"""Simulated 4x4 players. Each likes some traits of a move, sees them through noise, and slips.

styles.py lists them. Those that keep a corner use the bottom left one.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.coach.network import Cells, top_of
from tilefold.ai.coach.search import CoachSearch, careful_depth, new_search, value_moves
from tilefold.ai.coach.traits import line_traits
from tilefold.ai.common.bitboard import Bits, count_cells, empty_cells, slides, unpack
from tilefold.ai.common.learning import add_tile, uniform
from tilefold.ai.common.native import inlined, kernel
from tilefold.ai.strong.network import Network, evaluate, new_network
from tilefold.ai.strong.weights import SHIPPED, read_for_play
from tilefold.core.shapes import SHAPES

LEFT, RIGHT, UP, DOWN = range(4)
LONGEST_GAME = 1 << 15
_PILE = np.array([2.0 ** (cell // 4) / 1.4 ** (cell % 4) for cell in range(16)])
_SNAKE = 1.3 ** np.array([0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12])


class SimulatedPlayer(NamedTuple):
    """How much it likes each trait. Every field is a float, so that one compiled kernel serves."""

    points: float = 0.0
    next_points: float = 0.0
    """What left or down would score next."""
    merged: float = 0.0
    """The exponents of the tiles that the move makes."""
    free: float = 0.0
    pairs: float = 0.0
    """The exponents of equal neighbours."""
    order: float = 0.0
    """Rows and columns that only rise or only fall."""
    smooth: float = 0.0
    """Neighbours that are alike."""
    pile: float = 0.0
    snake: float = 0.0
    corner: float = 0.0
    right: float = 0.0
    up: float = 0.0
    down: float = 0.0
    coach: float = 0.0
    """The coach's value, looking `depth` moves ahead."""
    strong: float = 0.0
    """The strong player's network, with no search."""
    depth: float = 1.0
    """1 or 2; any more means as far as a hint looks."""
    noise: float = 0.0
    slip: float = 0.0
    """The share of moves that are random."""
    hurries_above: float = 16.0
    """With more free cells than this, it goes left or down without looking."""


class Simulator(NamedTuple):
    """What one thread needs to simulate games."""

    search: CoachSearch
    strong: Network
    random: NDArray[np.uint64]
    cells: Cells
    likings: NDArray[np.float64]
    """For each move of the last board; minus infinity where it is illegal."""
    boards: NDArray[np.uint64]
    moves: NDArray[np.int64]
    """The last game: the board before each move, and the move."""


def new_simulator(coach_weights: NDArray[np.int16], seed: int) -> Simulator:
    return Simulator(
        new_search(SHAPES["4x4"], coach_weights, 0.1),
        new_network(*read_for_play(SHIPPED, "4x4")),
        np.random.SeedSequence(seed).generate_state(1, np.uint64).astype(np.uint64),
        np.zeros(16, np.uint8),
        np.zeros(4),
        np.zeros(LONGEST_GAME, np.uint64),
        np.zeros(LONGEST_GAME, np.int64),
    )


@inlined
def _ranks(board: Bits) -> int:
    """The sum of the exponents. A merge into 2^n lowers it by n - 2."""
    ranks = 0
    for cell in range(16):
        ranks += int(np.int64(board >> u64(4 * cell) & u64(15)))
    return ranks


@inlined
def _liking(
    player: SimulatedPlayer, simulator: Simulator, board: Bits, slid: Bits, gain: float
) -> float:
    cells = simulator.cells
    unpack(slid, 4, cells)
    free = int(np.int64(count_cells(empty_cells(slid, 4))))
    liking = player.points * gain + player.free * free
    if player.next_points:
        following = slides(slid, 4)[1]
        liking += player.next_points * max(following[LEFT], following[DOWN])
    if player.merged:
        merges = free - int(np.int64(count_cells(empty_cells(board, 4))))
        liking += player.merged * (_ranks(board) - _ranks(slid) + 3 * merges)
    if player.pairs or player.smooth or player.order:
        pairs, rough, disorder = line_traits(cells)
        liking += player.pairs * pairs - player.smooth * rough - player.order * disorder
    if player.pile or player.snake:
        for cell in range(16):
            place = player.pile * _PILE[cell] + player.snake * _SNAKE[cell]
            liking += place * (1 << int(cells[cell]) & ~1)
    if player.corner:
        liking += player.corner * (cells[12] == top_of(cells))
    if player.strong:
        liking += player.strong * (gain + evaluate(simulator.strong, slid))
    return liking


@inlined
def _normal_noise(random: NDArray[np.uint64]) -> float:
    return math.sqrt(-2 * math.log(1 - uniform(random))) * math.cos(math.tau * uniform(random))


@kernel
def choose(player: SimulatedPlayer, simulator: Simulator, board: Bits) -> int:
    """The player's move, or -1 when it is stuck. `simulator.likings` has what it makes of each."""
    options, gains = slides(board, 4)
    if player.coach:
        unpack(board, 4, simulator.search.boards[0])
        value_moves(
            simulator.search,
            careful_depth(simulator.search) if player.depth > 2 else int(player.depth),
        )
    slips = uniform(simulator.random) < player.slip
    hurries = count_cells(empty_cells(board, 4)) > player.hurries_above
    choice, most = -1, -np.inf
    for move in range(4):
        liking = -np.inf
        if options[move] != board:
            liking = _liking(player, simulator, board, options[move], gains[move])
            liking += (0.0, player.right, player.up, player.down)[move]
            if player.coach:
                liking += player.coach * simulator.search.values[move]
            liking += player.noise * _normal_noise(simulator.random)
            urge = liking
            if slips or (hurries and move in (LEFT, DOWN)):
                urge = 1e9 * (1 + uniform(simulator.random))
            if urge > most:
                choice, most = move, urge
        simulator.likings[move] = liking
    return choice


@kernel
def deal(simulator: Simulator, slid: Bits) -> Bits:
    """A new tile; or, on an empty board, a new game's two."""
    return add_tile(slid if slid else add_tile(slid, 4, simulator.random), 4, simulator.random)


@kernel
def play_on(
    player: SimulatedPlayer, simulator: Simulator, slid: Bits, goal: int
) -> tuple[int, float, bool]:
    """From a board that awaits its new tile, until the end or the tile `goal`.

    Gives the number of moves, their points, and whether the goal was made.
    """
    score = 0.0
    for turn in range(LONGEST_GAME):
        board = deal(simulator, slid)
        move = choose(player, simulator, board)
        if move < 0:
            return turn, score, False
        simulator.boards[turn], simulator.moves[turn] = board, move
        options, gains = slides(board, 4)
        slid = options[move]
        score += gains[move]
        if gains[move] >= goal:
            unpack(slid, 4, simulator.cells)
            if 1 << top_of(simulator.cells) >= goal:
                return turn + 1, score, True
    return LONGEST_GAME, score, False
