"""Simulated casual players: stand-ins for people, each with habits of its own.

A player takes a board and a `random.Random`, and gives a legal move. None looks past its own move.
`HELD_OUT` had no part in tuning the coach.
"""

import random
from itertools import pairwise

from tilefold import Game


def _slides(board):
    return {move: slide for move in board.shape.moves if (slide := board.slide(move)).paths}


def _best(slides, liking):
    return max(slides, key=lambda move: liking(move, slides[move]))


def cornerer(board, chance):
    """Has heard of the corner: piles tiles at the bottom left, and now and then slips."""
    slides = _slides(board)
    if chance.random() < 0.02:
        return chance.choice(list(slides))

    def liking(_move, slide):
        cells = slide.board.cells
        piled = sum(tile * 2 ** (cell // 4) * 1.4 ** -(cell % 4) for cell, tile in enumerate(cells))
        return piled / 8 + slide.gained + 4 * cells.count(0) + chance.gauss(0, 2)

    return _best(slides, liking)


def merger(board, chance):
    """Goes for merges and sets up the next one, and swipes up only when it must."""
    slides = _slides(board)

    def liking(move, slide):
        following = max(slide.board.slide(other).gained for other in ("left", "down"))
        habit = {"down": 3, "left": 2, "right": -4, "up": -1e9}[move]
        return slide.gained + 0.7 * following + habit + chance.gauss(0, 2)

    return _best(slides, liking)


def sorter(board, chance):
    """Likes free cells, and rows and columns in order, but has no corner of its own."""

    def liking(_move, slide):
        ranks = [[tile.bit_length() for tile in row] for row in slide.board.rows]
        disorder = 0
        for line in (*ranks, *zip(*ranks, strict=True)):
            steps = [b * b - a * a for a, b in pairwise(line)]
            disorder += min(sum(s for s in steps if s > 0), -sum(s for s in steps if s < 0))
        return 12 * slide.board.cells.count(0) - disorder + chance.gauss(0, 4)

    return _best(_slides(board), liking)


def hurrier(board, chance):
    """Swipes up and right without looking while there is room, and looks once it is crowded."""
    slides = _slides(board)
    usual = [move for move in ("up", "right") if move in slides]
    if usual and board.cells.count(0) > 6:
        return chance.choice(usual)

    def liking(move, slide):
        rows = slide.board.rows
        lines = (*rows, *zip(*rows, strict=True))
        pairs = sum(a.bit_length() for line in lines for a, b in pairwise(line) if a == b)
        at_home = rows[0][3] == slide.board.top_tile
        made = sum(slide.board.cells[cell].bit_length() for cell in slide.merged)
        return 1.5 * made + pairs + 10 * at_home - 10 * (move == "down") + chance.gauss(0, 1.5)

    return _best(slides, liking)


TUNED_ON = (cornerer, merger, sorter)
HELD_OUT = (hurrier,)


def play_on(game, player, seed):
    """Plays until the goal or the end."""
    chance = random.Random(seed)
    while not game.won and not game.over:
        game.move(player(game.board, chance))
    return game


def casual_game(player, seed):
    return play_on(Game(seed=seed), player, seed)
