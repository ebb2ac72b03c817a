from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from tests.games import games, play
from tilefold import Board, Game, MalformedError, Rules
from tilefold.core.dealer import SeededDealer
from tilefold.core.game import replay
from tilefold.core.shapes import SHAPES


@pytest.mark.parametrize("size", SHAPES)
def test_every_board_starts_with_two_tiles_and_a_goal_within_reach(size):
    game = Game(Rules(size), seed=1)
    assert len(game.board.cells) - len(game.board.empty_cells) == 2
    assert game.rules.goal <= 2 ** len(game.board.cells)
    assert (game.score, game.won, game.over) == (0, False, False)


def test_a_move_that_slides_nothing_changes_nothing():
    game = Game(board="2,4/0,0", seed=1)
    before = game.record
    assert not game.move("left")
    assert game.record == before
    assert game.legal_moves == ("down",)


def test_a_move_can_win_and_lock_the_board_at_once():
    game = Game(Rules("2x2", 16, 0), board="8,8/4,32")
    game.move("left")
    assert (str(game.board), game.score, game.won, game.over) == ("16,2/4,32", 16, True, True)


def test_an_endless_game_is_never_won():
    assert not Game(Rules("2x2", "endless"), board="4096,0/0,0").won


def test_tiles_fall_uniformly_with_one_four_in_ten():
    board = Board.parse("2,0,0,0/0,4,0,0/0,0,8,0/0,0,0,0")
    by_turn = [SeededDealer(7, 0.1).deal(board, number) for number in range(13_000)]
    by_seed = [SeededDealer(seed, 0.1).deal(board, 2) for seed in range(13_000)]
    for tiles in (by_turn, by_seed):
        cells = Counter(cell for cell, _ in tiles)
        assert sorted(cells) == board.empty_cells
        assert sum((n - 1000) ** 2 / 1000 for n in cells.values()) < 32.9  # chi-square, p = 0.001
        assert 1200 < sum(value == 4 for _, value in tiles) < 1400


@given(games())
def test_redo_undoes_undo(game):
    before = (game.board, game.score)
    undone = sum(game.undo() for _ in range(game.moves_played + 1))
    assert (game.board, game.score) == (game.record.start, 0)
    assert all(game.redo() for _ in range(undone))
    assert (game.board, game.score) == before


def test_undo_cannot_reroll_a_tile():
    game = Game(board="0,0,0/0,2,0/0,0,0", seed=3)
    first = game.move("left")
    for move in ("up", "left"):
        game.undo()
        again = game.move(move)
    assert again == first
    assert not game.redo()


def test_undo_cannot_reroll_a_tile_from_another_dealer():
    record = replace(play(Game(seed=1), 20).record, seed=None)
    for _ in range(5):
        game = replay(record)
        assert all(game.undo() for _ in range(3))
        assert tuple(game.move(turn.move) for turn in record.turns[-3:]) == record.turns[-3:]
        assert (game.record.turns, game.record.seed) == (record.turns, None)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Rules("9x9"), "size"),
        (lambda: Rules(goal=4), "goal"),
        (lambda: Rules(goal=100), "goal"),
        (lambda: Rules(four_chance=float("nan")), "chance"),
        (lambda: Rules(four_chance="0.1"), "chance"),
        (lambda: Game(seed=2**32), "seed"),
        (lambda: Game(seed=True), "seed"),
        (lambda: Game("4x4"), "Rules"),
        (lambda: Game(board="0,0/0,0"), "at least one tile"),
        (lambda: Game(Rules("3x3"), board="2,0/0,0"), "2x2 but the rules say 3x3"),
        (lambda: Game(Rules("hex2")).move("up"), "up-left"),
        (lambda: Board.parse("2,0/0,0").place(0, 2), "empty cell, not 0"),
        (lambda: Board.parse("2,0/0,0").place(-1, 2), "empty cell, not -1"),
        (lambda: Board.parse("2,0/0,0").place(1, 3), "power of two"),
    ],
)
def test_bad_arguments_name_the_cause(build, cause):
    with pytest.raises(MalformedError, match=cause):
        build()


def test_a_fork_deals_other_tiles_and_leaves_its_game_alone():
    game = play(Game(seed=7), 300)
    game.undo()
    before, move = game.record, game.legal_moves[0]
    forks = [game.fork(seed) for seed in range(40)]
    assert {(fork.board, fork.score, fork.redo()) for fork in forks} == {
        (game.board, game.score, False)
    }
    assert len({fork.move(move) for fork in forks}) > 1
    while forks[0].undo():
        pass
    assert forks[0].board == before.start
    assert game.record == before


def test_a_fork_with_the_games_own_seed_still_deals_other_tiles():
    assert play(Game(seed=7).fork(7), 30).board != play(Game(seed=7), 30).board


def test_forks_without_a_seed_differ_from_each_other():
    game = Game(seed=7)
    assert len({play(game.fork(), 30).board for _ in range(5)}) > 1


def test_a_numpy_integer_is_a_seed():
    record = Game(seed=np.uint32(7)).record
    assert (record, type(record.seed)) == (Game(seed=7).record, int)
