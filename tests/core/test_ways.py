"""Blocks, the tough dealer and power-ups."""

import copy
import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games import any_games, any_rules, play
from tilefold import Board, Game, IllegalTurnError, MalformedError, Rules
from tilefold.core.dealer import SeededDealer
from tilefold.core.game import replay, standing_moves
from tilefold.core.record import read_record, write_record

EMPTY_ROWS = "/0,0,0,0/0,0,0,0"
STUCK = "2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2"


def with_power_ups(board):
    return Game(Rules(Board.parse(board).shape.size, power_ups=True), board=board, seed=1)


def held(game):
    return tuple(game.power_ups[name] for name in ("undo", "swap", "remove"))


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        ("2,x,0,2/2,2,x,4", "left", "2,x,2,0/4,0,x,4"),
        ("2,0/x,0/0,2/2,2", "up", "2,4/x,0/2,0/0,0"),
        ("2,0/0,x,2/0,2", "up-left", "2,2/0,x,0/0,2"),
    ],
)
def test_a_block_stops_a_slide_and_a_merge(before, move, after):
    assert str(Board.parse(before).slide(move).board) == after


def test_the_board_or_the_rules_may_name_the_blocks():
    drawn = Game(board="2,x,0/0,0,0")
    named = Game(Rules("2x3", blocks=[1, 1]), board="2,0,0/0,0,0")
    assert (drawn.rules, drawn.board) == (named.rules, named.board)
    assert Game(Rules("2x3", dealer="tough"), board=drawn.board).rules.blocks == (1,)
    assert (drawn.board.empty_cells, drawn.board.code) == ([2, 3, 4, 5], None)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Rules(blocks=[16]), "from 0 to 15, not 16"),
        (lambda: Rules(blocks=[True]), "not True"),
        (lambda: Rules(blocks="5,10"), "list of cells"),
        (lambda: Rules(blocks=range(14)), "three cells open"),
        (lambda: Rules("3x3", blocks=[1, 3, 5, 7]), "no tile could ever slide"),
        (lambda: Rules(dealer="evil"), "'random' or 'tough'"),
        (lambda: Rules(power_ups="yes"), "true or false"),
        (lambda: Game(Rules("2x3", blocks=[0]), board="2,0,0/0,0,0"), "does not fit"),
        (lambda: Game(Rules("2x3", blocks=[2]), board="2,x,0/0,0,0"), "does not fit"),
        (lambda: Board.parse("2,x/0,0").place(1, 2), "empty cell"),
        (lambda: Game().swap("a", 1), "whole numbers"),
    ],
)
def test_bad_arguments_name_the_cause(build, cause):
    with pytest.raises(MalformedError, match=cause):
        build()


@given(st.integers(0, 2**32 - 1))
def test_a_game_starts_with_a_move_even_where_cells_are_walled_in(seed):
    assert Game(Rules("2x4", blocks=[1, 3, 4, 5]), seed=seed).legal_moves


@given(any_rules(), st.integers(0, 2**32 - 1))
def test_any_rules_play_the_same_game_from_a_seed_and_leave_blocks_bare(rules, seed):
    game = play(Game(rules, seed=seed), 40)
    assert game.record == play(Game(rules, seed=seed), 40).record
    assert not any(game.board.cells[cell] for cell in rules.blocks)
    assert Board.parse(str(game.board)) == game.board
    dealt = sum(turn.value for turn in game.record.turns)
    assert sum(game.board.cells) == sum(game.record.start.cells) + dealt


@pytest.mark.parametrize(
    ("board", "cells"),
    [
        # In the first cell, it parts the two 4s.
        ("4,0,4/8,16,0", {1}),
        # Beside the 2, it could be merged.
        ("2,0,8/16,32,0", {5}),
        ("8,0/0,16", {1, 2}),
    ],
)
def test_the_tough_dealer_leaves_the_fewest_points(board, cells):
    dealt = {SeededDealer(seed, 0, tough=True).deal(Board.parse(board), 2) for seed in range(20)}
    assert dealt == {(cell, 2) for cell in cells}


def test_power_ups_are_earned_up_to_two_and_undo_takes_back_what_was():
    game = with_power_ups("128,128,64,64/256,256,0,0" + EMPTY_ROWS)
    assert held(game) == (2, 1, 0)
    game.move("left")
    assert held(game) == (2, 2, 1)
    assert game.undo()
    assert (held(game), game.score, game.moves_played, game.redo()) == ((1, 1, 0), 0, 0, False)
    assert not game.undo()
    game.move("left")
    assert held(game) == (2, 2, 1)
    assert game.undo()
    assert held(game) == (0, 1, 0)


def test_the_third_undo_is_refused_and_none_rerolls_a_tile():
    game = play(Game(Rules(power_ups=True), seed=1), 5)
    last = game.record.turns[-2:]
    assert [game.undo() for _ in range(3)] == [True, True, False]
    assert tuple(game.move(turn.move) for turn in last) == last
    record = json.loads(write_record(game.record))
    record["turns"].append(["undo"])
    with pytest.raises(IllegalTurnError, match=r"Turn 10 .* holds no undo"):
        replay(read_record(json.dumps(record)))


def test_swap_and_remove_bring_no_tile_and_no_points():
    game = with_power_ups("256,256,2,2/4,0,0,0" + EMPTY_ROWS)
    assert not any([game.swap(0, 1), game.swap(0, 15), game.swap(0, -12), game.remove(2)])
    assert game.swap(1, 4)
    assert (str(game.board), game.score, held(game)) == (
        "256,4,2,2/256,0,0,0" + EMPTY_ROWS,
        0,
        (2, 0, 0),
    )
    assert not game.swap(1, 4)
    game.move("up")
    before, score = game.board, game.score
    assert not any([game.remove(0), game.remove(64)])
    assert game.remove(2)
    assert (game.board.cells, game.score) == (tuple(it * (it != 2) for it in before.cells), score)
    assert game.undo()
    assert (game.board, held(game)) == (before, (1, 0, 1))
    assert not Game(board=STUCK).swap(0, 1)


def test_remove_never_empties_the_board():
    game = Game(Rules("2x2", four_chance=0, power_ups=True), board="8,8/0,0", seed=1)
    game.move("left")
    assert game.remove(16)
    game = Game(Rules("2x2", four_chance=0, power_ups=True), board="8,8/8,8", seed=1)
    game.move("left")
    assert (game.remove(2), game.remove(16), held(game)[2]) == (True, False, 1)


def test_a_stuck_board_is_over_only_when_no_power_up_could_free_it():
    assert Game(board=STUCK).over
    assert not with_power_ups(STUCK).over
    assert with_power_ups("2,4/8,16").over


def can_be_freed(game):
    if game.legal_moves:
        return True
    cells = game.board.cells
    tries = [("swap", *pair) for pair in combinations(range(len(cells)), 2)]
    for name, *targets in [("undo",), *(("remove", value) for value in set(cells)), *tries]:
        other = copy.deepcopy(game)
        used = getattr(other, name)(*targets)
        if used and (can_be_freed(other) if name == "undo" else other.legal_moves):
            return True
    return False


@given(any_games(power_ups=[True]))
def test_the_counts_the_end_and_the_standing_moves_add_up(game):
    assert all(0 <= count <= 2 for count in held(game))
    assert game.over != can_be_freed(game)
    moves = standing_moves(game.record)
    assert len(moves) == game.moves_played
    assert sum(before.board.slide(turn.move).gained for before, turn in moves) == game.score
