import numpy as np
import pytest

from tilefold import Board
from tilefold.ai.common import bitboard
from tilefold.ai.common.lines import exponents_of
from tilefold.ai.common.training import Training
from tilefold.ai.strong import exact3
from tilefold.ai.strong.layouts import LAYOUTS
from tilefold.ai.strong.model import StrongModel
from tilefold.ai.strong.player import StrongPlayer
from tilefold.ai.strong.weights import SHIPPED

LARGE = StrongModel(LAYOUTS["4x4"])


def mean_score(training, moves, rate=1.0, threads=1):
    rounds = list(training.run(training.moves + moves, rate, 0, threads))
    return sum(done.score for done in rounds) / sum(done.games for done in rounds)


@pytest.mark.slow
def test_two_threads_learn():
    training = Training(LARGE)
    at_first = mean_score(training, 20_000, threads=2)
    mean_score(training, 600_000, threads=2)
    assert mean_score(training, 200_000, threads=2) > 2 * at_first


def test_a_resumed_run_learns_exactly_what_the_unbroken_one_does(tmp_path):
    unbroken = Training(LARGE)
    mean_score(unbroken, 20_000)
    unbroken.save(tmp_path / "checkpoint")
    resumed = Training(LARGE)
    resumed.load(tmp_path / "checkpoint")
    assert mean_score(resumed, 20_000) == mean_score(unbroken, 20_000)
    assert np.array_equal(resumed.weights, unbroken.weights)


@pytest.mark.slow
def test_training_goes_on_from_the_shipped_weights():
    training = Training(LARGE)
    training.start_from(SHIPPED / "4x4.weights")
    assert mean_score(training, 600_000, rate=0.05) > 100_000


def exact_value(solver, board, move):
    slide = board.slide(move)
    return slide.gained + solver.value(bitboard.pack(exponents_of(slide.board), 3))


@pytest.mark.slow
def test_the_solver_agrees_with_the_core_on_an_ending():
    def by_the_core(board, move):
        slide = board.slide(move)
        empty = slide.board.empty_cells
        return slide.gained + sum(
            chance * max((by_the_core(after, reply) for reply in after.legal_moves), default=0)
            for cell in empty
            for tile, chance in ((2, 0.9 / len(empty)), (4, 0.1 / len(empty)))
            for after in [slide.board.place(cell, tile)]
        )

    board = Board.parse("1024,64,512/32,256,128/2,2,4")
    value = exact_value(exact3.new_solver(), board, "left")
    assert value == pytest.approx(by_the_core(board, "left"))


def test_imitation_pulls_the_network_towards_the_solution(tmp_path):
    # Solving from an opening takes most of a minute, so every game here restarts at one ending.
    ending = Board.parse("1024,512,256/0,0,128/0,4,4")
    solver = exact3.new_solver()
    solver.value(bitboard.pack(exponents_of(ending), 3))
    training = Training(StrongModel(LAYOUTS["3x3"]))
    exact3.set_ceilings(solver.solution, training.weights)
    learner = training.model.new_learner(np.random.SeedSequence(0))
    network = training.model.learning(training)
    board = ending.place(3, 2)

    def worst_error():
        training.pack(tmp_path / "3x3.weights")
        ranked = StrongPlayer(tmp_path).rank_moves(board, depth=1)
        return max(abs(value - exact_value(solver, board, move)) for move, value in ranked)

    before = worst_error()
    for _ in range(3000):
        learner.restart[0] = bitboard.pack(exponents_of(ending), 3)
        exact3.fit_to_solution(solver.solution, exact3.GEOMETRY, network, learner, 1, 1.0)
    assert worst_error() < before / 10
