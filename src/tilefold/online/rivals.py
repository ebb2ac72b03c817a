"""Three of the ladder's rivals play the daily tiles. Mirrors their part of web/core/rivals.js.

It is plain Python, so that an idle server does not load Numba for three short games a day.
"""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from tilefold.core.board import Board, Slide
from tilefold.core.dealer import STARTING_TILES
from tilefold.core.rules import Rules
from tilefold.online.dealer import SecretDealer


class Style(NamedTuple):
    """How much a rival likes each trait of a move."""

    points: float = 0
    next_points: float = 0
    free: float = 0
    pairs: float = 0
    order: float = 0
    corner: float = 0
    right: float = 0
    up: float = 0


class Rival(NamedTuple):
    slip: float
    noise: float
    style: Style


class RivalResult(NamedTuple):
    level: int
    score: int
    top_tile: int


RIVALS = {
    2: Rival(0.15, 2, Style(points=1, free=2)),
    5: Rival(0.02, 2, Style(points=1, next_points=0.7, right=-6, up=-1000)),
    7: Rival(0.01, 3, Style(free=8, order=0.5, pairs=2, corner=20, up=-10, next_points=0.2)),
}
"""By their level on the ladder."""
_BOTTOM_LEFT = 12


def daily_results(secret: str) -> list[RivalResult]:
    """The best first. They follow from the day's secret alone, so all processes agree."""
    return sorted((_play(level, secret) for level in RIVALS), key=lambda it: -it.score)


def liking(style: Style, move: str, slide: Slide) -> float:
    board = slide.board
    following = style.next_points and max(board.slide(it).gained for it in ("left", "down"))
    return (
        style.points * slide.gained
        + style.next_points * following
        + style.free * board.cells.count(0)
        + style.corner * (board.cells[_BOTTOM_LEFT] == board.top_tile)
        + style.right * (move == "right")
        + style.up * (move == "up")
        + (_liking_of_lines(style, board) if style.pairs or style.order else 0)
    )


def _liking_of_lines(style: Style, board: Board) -> float:
    pairs = disorder = 0
    for line in board.shape.lines["left"] + board.shape.lines["up"]:
        neighbours = list(pairwise(board.cells[cell].bit_length() for cell in line))
        pairs += sum(a for a, b in neighbours if a == b)
        rises = sum(b * b - a * a for a, b in neighbours if b > a)
        falls = sum(a * a - b * b for a, b in neighbours if a > b)
        disorder += min(rises, falls)
    return style.pairs * pairs - style.order * disorder


def _play(level: int, secret: str) -> RivalResult:
    rules, (slip, noise, style) = Rules("4x4"), RIVALS[level]
    dealer, chance = SecretDealer(secret, rules.four_chance), Random(f"{secret} {level}")
    board, score, tiles = dealer.start(rules.shape), 0, STARTING_TILES
    while slides := {move: it for move in board.shape.moves if (it := board.slide(move)).paths}:
        if chance.random() < slip:
            move = chance.choice(list(slides))
        else:
            move = max(slides, key=lambda it: chance.gauss(liking(style, it, slides[it]), noise))
        slid = slides[move]
        board = slid.board.place(*dealer.deal(slid.board, tiles))
        score, tiles = score + slid.gained, tiles + 1
    return RivalResult(level, score, board.top_tile)
