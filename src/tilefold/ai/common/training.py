"""A training run: its threads, its progress and its checkpoints."""

import operator
import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.native import big_zeros
from tilefold.ai.common.storage import read_arrays, write_arrays
from tilefold.ai.strong.exact3 import imitate, set_ceilings, solve
from tilefold.ai.strong.network import Layout
from tilefold.ai.strong.self_play import Floats, Learner, new_learner, practise
from tilefold.ai.strong.weights import checked_unit, description, read_weights, write_weights

SETTLED_ERRORS = 8000
"""The sum of errors, in steps, that a weight read from a packed file is taken to have had."""
MOVES_PER_ROUND = 1_000_000
"""For each thread: about a second, which is how often progress is shown and Ctrl+C is heard."""

Learn = Callable[[Floats, Floats, Learner, int, float], tuple[int, int, float]]
"""A function like `learning.practise`."""


class Round(NamedTuple):
    moves: int
    games: int
    """Games played from the start; `score` is their sum."""
    score: float
    seconds: float


def _are_numbers(array: NDArray[Any]) -> bool:
    return array.dtype == np.float32 and bool(np.isfinite(array).all())


class Training:
    """A network that is learning, and how many moves it has learned from."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.weights = big_zeros(layout.learning_weights, np.float32)
        # For each weight, the sum of its recent errors and the sum of their sizes.
        self.errors = big_zeros(2 * layout.learning_weights, np.float32)
        self.moves = 0

    @staticmethod
    def resume(layout: Layout, path: Path) -> "Training":
        training = Training(layout)
        training.load(path)
        return training

    def load(self, path: Path) -> None:
        with read_arrays(path, f"{self.layout.size} training") as (arrays, header):
            unit = checked_unit(path, self.layout, header, 1.0)
            seen, weights, errors = arrays["seen"], arrays["weights"], arrays["errors"]
            self.moves = operator.index(arrays["moves"])
            # With a weight that is not a number no move is best, and a round would never end.
            if self.moves < 0 or not (_are_numbers(weights) and _are_numbers(errors)):
                raise ValueError("A count or a weight is out of range.")
            self.weights[seen] = weights * unit
            self.errors.reshape(-1, 2)[seen] = errors * unit

    @staticmethod
    def from_weights(layout: Layout, path: Path) -> "Training":
        training = Training(layout)
        training.start_from(path)
        return training

    def start_from(self, path: Path) -> None:
        """Carry on from packed weights, which keep no count of moves."""
        units = read_weights(path, self.layout)
        np.multiply(units, np.float32(self.layout.step), out=self.weights)
        # As if their errors had been cancelling out, so that the first surprise does not undo them.
        self.errors[1::2][units != 0] = SETTLED_ERRORS * self.layout.step

    def pack(self, path: Path) -> None:
        write_weights(path, self.layout, self.weights, use=self.errors[1::2])

    def save(self, path: Path) -> None:
        seen = np.flatnonzero((self.weights != 0) | (self.errors[1::2] > 0)).astype(np.uint32)
        arrays: dict[str, NDArray[Any]] = {
            "seen": seen,
            "weights": self.weights[seen],
            "errors": self.errors.reshape(-1, 2).take(seen, axis=0),
            "moves": np.array(self.moves, np.int64),
        }
        about = description(self.layout, 1.0)
        write_arrays(path, f"{self.layout.size} training", arrays, compress=False, about=about)

    def _learning_function(self) -> Learn:
        if self.layout.side == 4:
            return practise
        solution = solve()
        set_ceilings(solution, self.weights)
        return partial(imitate, solution)

    def run(
        self, until: int, rate: float, seed: int, threads: int, downgrading: bool
    ) -> Generator[Round, None, None]:
        """Learn until `moves` reaches `until`. Between rounds it is safe to save or to stop."""
        if self.moves >= until:
            return
        learn = self._learning_function()
        # The move count is in the seed, so that a resumed run does not deal the same tiles again.
        seeds = np.random.SeedSequence([seed, self.moves]).spawn(threads)
        learners = [new_learner(child, downgrading) for child in seeds]

        def work(learner: Learner) -> tuple[int, int, float]:
            share = min(MOVES_PER_ROUND, -((self.moves - until) // threads))
            return learn(self.weights, self.errors, learner, share, rate)

        with ThreadPoolExecutor(threads) as pool:
            while self.moves < until:
                started = time.perf_counter()
                moves, games, scores = zip(*pool.map(work, learners), strict=True)
                self.moves += sum(moves)
                yield Round(sum(moves), sum(games), sum(scores), time.perf_counter() - started)
