import json
from functools import cache

import numpy as np
import pytest

from tests.ai.test_ranking import new_tiles
from tilefold import Board, Game
from tilefold.ai import rank_moves
from tilefold.ai.common import bitboard
from tilefold.ai.common.downgrade import fit, scale_down
from tilefold.ai.common.storage import write_arrays
from tilefold.ai.strong.endgames.tables import FILE_NAME, Table, read_tables, write_tables
from tilefold.ai.strong.player import StrongPlayer, advise
from tilefold.ai.strong.weights import SHIPPED
from tilefold.core.errors import TilefoldError

BLOCK = "16384,8192,1024,2/4096,2048,512,2/256,128,64,2/2,2,2,2"
CHAIN = "32768,16384,8192,4096/256,512,1024,2048/128,64,32,16/0,4,4,8"
SNAKE = "16384,8192,4096,2048/8,32,512,1024/2,4,8,4/0,0,2,2"


def views(text):
    grid = np.array(Board.parse(text).rows)
    turned = (np.rot90(face, turns) for face in (grid, grid.T) for turns in range(4))
    return [Board.parse(view.tolist()) for view in turned]


def makes(tile, board, seed):
    game = Game(board=board, seed=seed)
    while game.board.top_tile < tile and not game.over:
        game.move(rank_moves(game.board)[0].move)
    return game.board.top_tile >= tile


def test_all_eight_views_of_a_board_share_one_number_that_is_one_of_them():
    packed = [
        bitboard.pack([max(tile.bit_length() - 1, 0) for tile in view.cells], 4)
        for view in views(SNAKE)
    ]
    assert {bitboard.canonical(view) for view in packed} == {max(packed)}


def test_the_block_has_the_chance_that_macroxue_publishes():
    moves, odds = advise(Board.parse(BLOCK))
    assert (odds.tile, odds.exact) == (128, True)
    assert odds.chances[moves[0].move] == pytest.approx(0.806, abs=0.0005)


@pytest.mark.parametrize("four_chance", [0, 0.1, 0.5])
def test_an_exact_chance_is_what_trying_everything_by_the_rules_gives(four_chance):
    start = Board.parse("16384,8192,1024,0/4096,2048,512,4/256,128,64,32/2,2,4,16")

    def walls(board):
        return [tile * (tile > 64) for tile in board.cells]

    @cache
    def chances(board):
        found = {}
        for move in board.legal_moves:
            after = board.slide(move).board
            if board.slide(move).gained >= 128:
                found[move] = 1
            elif walls(after) == walls(start):
                found[move] = sum(
                    chance * max(chances(dealt).values(), default=0)
                    for dealt, chance in new_tiles(after, four_chance)
                    if chance
                )
        return found

    odds = advise(start, four_chance).odds
    assert odds.exact
    assert 0.1 < max(odds.chances.values()) < 0.999
    assert odds.chances == pytest.approx(chances(start), abs=1e-4)


@pytest.mark.parametrize("text", [BLOCK, SNAKE])
def test_every_view_is_solved_alike_and_ranked_by_chance(text):
    answers = [advise(view) for view in views(text)]
    expected = sorted(answers[0].odds.chances.values(), reverse=True)
    for view, (moves, odds) in zip(views(text), answers, strict=True):
        assert sorted(move for move, _ in moves) == sorted(view.legal_moves)
        leaders = [odds.chances[move] for move, _ in moves[: len(expected)]]
        assert leaders == pytest.approx(expected, abs=1e-5)


def test_a_table_serves_any_five_larger_tiles_in_any_order():
    other = "4096,65536,2048,32768/8,32,512,8192/2,4,8,4/0,0,2,2"
    odds = advise(Board.parse(SNAKE)).odds
    assert (odds.tile, odds.exact) == (1024, False)
    assert max(odds.chances.values()) > 0.75
    assert advise(Board.parse(other)).odds == odds


def test_a_table_is_not_used_where_it_does_not_hold():
    assert advise(Board.parse(SNAKE), 0.2).odds is None
    assert advise(Board.parse(SNAKE), depth=2).odds is None
    assert advise(Board.parse(SNAKE.replace("8192", "4096"))).odds is None


@pytest.mark.parametrize(
    ("text", "tile"),
    [
        ("16384,8192,4096,1024/256,16,8,2/2,4,2,0/0,0,0,2", 256),
        ("16384,8192,4096,2048/512,16,8,2/2,4,2,0/0,0,0,2", 512),
        ("16384,8192,4096,2048/1024,16,8,2/2,4,2,0/0,0,0,2", 512),
        ("16384,8192,4096,1024/1024,16,8,2/2,4,2,0/0,0,0,2", 512),
    ],
)
def test_a_table_takes_over_as_soon_as_five_walls_stand(text, tile):
    odds = advise(Board.parse(text)).odds
    assert odds.tile == tile
    assert max(odds.chances.values()) > 0.95


def test_equal_tiles_that_can_meet_are_merged_and_not_taken_for_walls():
    board = Board.parse("16384,8192,4096,1024/2,1024,0,0/2,4,2,0/0,0,0,2")
    moves, odds = advise(board)
    assert (moves[0].move, odds) == ("right", None)


def test_an_answer_does_not_depend_on_what_was_solved_before():
    game, boards = Game(board=BLOCK, seed=1), []
    for _ in range(6):
        boards.append(game.board)
        game.move(rank_moves(game.board)[0].move)
    in_order = [advise(board) for board in boards]
    for board, answer in zip(boards, in_order, strict=True):
        advise(Board.parse(CHAIN))
        assert advise(board) == answer


def test_a_finished_chain_is_collapsed_in_every_view():
    assert all(makes(65536, view, seed) for seed, view in enumerate(views(CHAIN)))


@pytest.mark.parametrize("text", [BLOCK, SNAKE])
def test_most_endgames_end_in_32768(text):
    assert sum(makes(32768, view, seed) for seed, view in enumerate(views(text) * 2)) >= 10


@pytest.mark.parametrize("row", ["128,128,256,512", "512,256,128,128"])
def test_a_chain_that_ends_short_of_the_top_is_merged_with_the_row_left_in_place(row):
    for seed, view in enumerate(views(f"16384,8192,4096,1024/{row}/2,8,4,2/2,4,0,0")):
        game = Game(board=view, seed=seed)
        for _ in range(8):
            game.move(rank_moves(game.board)[0].move)
        assert (16384, 8192, 4096, 2048) in [seen.rows[0] for seen in views(str(game.board))]


def test_a_gap_that_is_about_to_fill_is_not_closed():
    real, seen = [14, 13, 12, 10, 9, 9, *[0] * 10], [13, 12, 11, 9, 8, 8, *[0] * 10]
    assert scale_down(bitboard.pack(real, 4), True) == bitboard.pack(seen, 4)
    assert fit(real, 13, skip_filling_gaps=True) == seen


def test_advice_is_json():
    report = json.loads(json.dumps(advise(Board.parse(SNAKE)).to_dict()))
    assert set(report["endgame"]) == {"tile", "chances", "exact"}


def small_tables(anchors=(8, 9)):
    keys = np.array([1, 300, 2**64 - 1], np.uint64)
    return {anchor: Table(keys, np.array([anchor, 256, 65535], np.uint16)) for anchor in anchors}


def as_lists(tables):
    return {anchor: [part.tolist() for part in table] for anchor, table in tables.items()}


def test_tables_are_read_as_written_and_so_is_the_first_released_version(tmp_path, request):
    write_tables(tmp_path / "t", small_tables((7, 8, 9)))
    assert as_lists(read_tables(tmp_path / "t")) == as_lists(small_tables((7, 8, 9)))
    sample = request.path.with_name("samples") / "v2.endgames"
    assert as_lists(read_tables(sample)) == as_lists(small_tables())


def test_a_table_that_came_out_empty_is_left_out(tmp_path):
    empty = Table(np.zeros(0, np.uint64), np.zeros(0, np.uint16))
    write_tables(tmp_path / "t", small_tables() | {9: empty})
    assert list(read_tables(tmp_path / "t")) == [8]


def test_a_folders_own_tables_are_used_and_their_damage_is_named(tmp_path):
    (tmp_path / "4x4.weights").symlink_to(SHIPPED / "4x4.weights")
    arrays = {name: np.zeros((2, 3), np.uint8) for name in ("steps256", "chances256")}
    write_arrays(tmp_path / FILE_NAME, "4x4 endgames", arrays, compress=False)
    player = StrongPlayer(tmp_path)
    with pytest.raises(TilefoldError, match=r"4x4\.endgames is damaged"):
        player.advise(Board.parse(SNAKE))
    write_tables(tmp_path / FILE_NAME, small_tables())
    assert player.advise(Board.parse(SNAKE)).odds is None
    without_table = Board.parse("16384,8192,4096,1024/256,16,8,2/2,4,2,0/0,0,0,2")
    assert player.advise(without_table).odds is None
