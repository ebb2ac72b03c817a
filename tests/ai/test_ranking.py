import csv
import math
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games import boards, play
from tilefold import Board, Game, Rules
from tilefold.ai import rank_moves
from tilefold.ai.strong import memo
from tilefold.ai.strong.autoplay import Autoplay
from tilefold.ai.strong.player import StrongPlayer, advise
from tilefold.ai.strong.search import MAX_DEPTH
from tilefold.core.errors import TilefoldError
from tilefold.core.shapes import SHAPES

OPEN = Board.parse("2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0")


def new_tiles(afterstate, four_chance):
    empty = afterstate.empty_cells
    for cell in empty:
        yield afterstate.place(cell, 2), (1 - four_chance) / len(empty)
        yield afterstate.place(cell, 4), four_chance / len(empty)


def computer_plays(game, moves):
    while game.moves_played < moves and (ranked := rank_moves(game.board, game.rules.four_chance)):
        assert game.move(ranked[0].move)
    return game


@given(boards(), st.sampled_from([0, 0.1, 0.5, 1]))
def test_any_board_gets_its_legal_moves_best_first(board, four_chance):
    # Eight cells would take seconds to solve for each other chance.
    four_chance = 0.1 if len(board.cells) == 8 else four_chance
    ranked = rank_moves(board, four_chance)
    assert sorted(move for move, _ in ranked) == sorted(board.legal_moves)
    assert ranked == sorted(ranked, key=lambda entry: -entry.value)
    assert all(board.slide(move).gained <= value < math.inf for move, value in ranked)


@pytest.mark.parametrize("text", ["2,4/4,2", "2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2", "0,0/0,0"])
def test_a_stuck_board_has_no_moves(text):
    assert rank_moves(Board.parse(text)) == []


@pytest.mark.parametrize("size", ["4x4", "3x3", "4x3", "2x5", "hex2"])
@pytest.mark.parametrize("four_chance", [0, 0.1, 1])
def test_two_moves_deep_is_the_average_of_one_move_deep(size, four_chance):
    board = play(Game(Rules(size), seed=3), 14).board

    def best(board):
        return max((value for _, value in rank_moves(board, four_chance, depth=1)), default=0)

    # The rule of thumb is scaled by the sum of the tiles, which the new tile changes a little.
    tolerance = 1e-6 if size in ("4x4", "3x3", "4x3") else 0.05
    caution = 3 if size == "4x4" else 1
    ranked = rank_moves(board, four_chance, depth=2)
    assert ranked
    for move, value in ranked:
        slide = board.slide(move)
        dealt = new_tiles(slide.board, four_chance)
        further = sum(best(after) ** (1 / caution) * chance for after, chance in dealt) ** caution
        assert value == pytest.approx(slide.gained + further, rel=tolerance)


@pytest.mark.parametrize("four_chance", [0, 0.5, 1])
def test_a_deep_search_solves_2x2(four_chance):
    @cache
    def exact(board, move):
        slide = board.slide(move)
        return slide.gained + sum(
            chance * max((exact(after, reply) for reply in after.legal_moves), default=0)
            for after, chance in new_tiles(slide.board, four_chance)
        )

    board = Board.parse("4,2/0,2")
    expected = {move: exact(board, move) for move in board.legal_moves}
    assert dict(rank_moves(board, four_chance, depth=MAX_DEPTH)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "fatal"),
    [
        ("64,2,16,8/128,256,512,16/1024,64,32,8/0,16,128,16", "left"),
        ("256,2,8/128,64,16/0,32,8", "left"),
        ("4,16,32/0,64,8", "left"),
    ],
)
def test_certain_death_is_worth_nothing_and_comes_last(text, fatal):
    ranked = rank_moves(Board.parse(text))
    assert ranked[-1] == (fatal, 0)
    assert ranked[0].value > 0


@pytest.mark.parametrize("tile", [2**14, 2**15, 2**16, 2**17, 2**43])
def test_huge_twins_are_merged(tile):
    board = Board.parse(f"{tile},{tile},64,16/2,4,8,32/4,2,4,2/2,4,2,0")
    best = rank_moves(board)[0]
    assert board.slide(best.move).gained == 2 * tile < best.value


def test_play_goes_on_beside_huge_tiles():
    game = Game(board="131072,65536,32768,0/0,0,0,0/0,0,2,0/0,0,0,2", seed=1)
    assert computer_plays(game, 600).moves_played == 600


def test_a_board_with_every_tile_up_to_65536_is_still_ranked():
    board = Board.parse("65536,32768,16384,8192/512,1024,2048,4096/256,128,64,32/4,4,8,16")
    assert rank_moves(board)[0].move == "right"


@pytest.mark.parametrize("size", ["4x4", "5x5", "hex3"])
def test_the_computer_wins(size):
    assert computer_plays(Game(Rules(size), seed=1), 1100).won


@pytest.mark.parametrize("size", ["3x3", "2x5"])
def test_the_computer_far_outscores_chance_on_small_boards(size):
    scores = [computer_plays(Game(Rules(size), seed=seed), 300).score for seed in range(4)]
    by_chance = [play(Game(Rules(size), seed=seed), 300).score for seed in range(4)]
    assert sum(scores) > 3 * sum(by_chance)


def test_3x3_is_within_a_point_a_move_of_perfect(cases):
    losses = []
    with (cases / "exact-3x3.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            best = rank_moves(Board.parse(row.pop("board")))[0].move
            losses.append(max(float(v) for v in row.values() if v != "-") - float(row[best]))
    assert statistics.fmean(losses) <= 1


@pytest.mark.parametrize(("size", "blocks"), [("2x4", []), ("3x4", []), ("4x5", [1, 7])])
def test_either_orientation_gets_the_same_play(size, blocks):
    turned = {"left": "up", "up": "left", "right": "down", "down": "right"}
    game = Game(Rules(size, blocks=blocks), seed=2)
    for _ in range(30):
        rows = [row.split(",") for row in str(game.board).split("/")]
        tall = Board.parse("/".join(map(",".join, zip(*rows, strict=True))))
        ranked = rank_moves(game.board)
        assert [(turned[move], value) for move, value in rank_moves(tall)] == ranked
        game.move(ranked[0].move)


def test_answers_depend_on_neither_threads_nor_earlier_searches():
    positions = [play(Game(Rules(size), seed=5), 20).board for size in SHAPES] + [OPEN] * 8
    alone = [rank_moves(board) for board in positions]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(rank_moves, positions[::-1] * 3)) == alone[::-1] * 3


@pytest.mark.parametrize("size", ["4x4", "8x8"])
def test_a_search_by_the_clock_gives_a_whole_depth(size):
    board = Game(Rules(size), seed=2).board
    timed = rank_moves(board, seconds=0.01)
    assert any(timed == rank_moves(board, depth=depth) for depth in range(1, 12))
    assert rank_moves(board, depth=2, seconds=60) == rank_moves(board, depth=2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": str(OPEN)}, "Board.parse"),
        *(({"four_chance": bad}, "chance of a 4") for bad in (-0.1, 2, math.nan, "0.1")),
        *(({"depth": bad}, "depth") for bad in (0, 33, 2.0, True)),
        *(({"seconds": bad}, "seconds") for bad in (0, 61, math.nan, math.inf, "1", True)),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(TilefoldError, match=cause):
        rank_moves(**{"board": OPEN} | arguments)


def test_it_does_not_gamble_on_the_next_tile():
    # Up looks a little better to the network, but a 4 would then end the game.
    board = Board.parse("0,4,32,128/2,32,64,1024/4,16,128,256/2,8,16,64")
    assert rank_moves(board)[0].move == "left"


def test_a_doubtful_board_gets_far_more_work_than_a_safe_one_and_no_more_than_the_limit():
    def work_on(text, **options):
        advise(Board.parse(text), **options)
        return int(memo._per_thread.memo.counts[memo.WORK])

    scattered = "4,8,2,0/4,512,2,4/8192,64,2048,2/2,32,4096,2"
    assert work_on(scattered) > 10 * work_on("8192,4096,2048,512/4,8,32,64/2,2,0,4/0,0,0,2")
    assert work_on(scattered, most_work=1000) < 2100


def test_3x4_is_played_by_its_network():
    games = Autoplay(StrongPlayer(), Rules("3x4"), 1000, depth=1).series(range(6), threads=1)
    assert sum(game.board.top_tile == 2048 for game, _ in games) >= 4
