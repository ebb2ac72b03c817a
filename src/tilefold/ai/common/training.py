"""A training run of any model: its threads, its progress and its checkpoints."""

import operator
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.learning import Learner
from tilefold.ai.common.native import big_zeros
from tilefold.ai.common.storage import read_arrays, unit_of, write_arrays

SETTLED_ERRORS = 8000
"""The sum of errors, in steps, that a weight read from a packed file is taken to have had."""
MOVES_PER_ROUND = 1_000_000
"""For each thread: about a second, which is how often progress is shown and Ctrl+C is heard."""

Learn = Callable[[Learner, int, float], tuple[int, int, float]]
"""Learns from at least so many moves at a rate. Gives a `TrainingRound`'s first three fields."""


class TrainingRound(NamedTuple):
    moves: int
    games: int
    """Games played from the start; `score` is their sum."""
    score: float
    seconds: float


class Model(Protocol):
    """What is trained. A run's weights belong to its `Training`."""

    @property
    def name(self) -> str: ...

    @property
    def weight_count(self) -> int: ...

    @property
    def about(self) -> Mapping[str, object]:
        """For a checkpoint's header."""

    def new_learner(self, seed: np.random.SeedSequence) -> Learner: ...

    def stages(self, training: "Training", until: int) -> Iterator[tuple[int, Learn]]:
        """How to learn up to each count of moves. The next is asked for when that is reached."""

    def unpack(self, path: Path) -> tuple[NDArray[np.int16], float | NDArray[np.float32]]:
        """The weights in a finished file, and the points in a unit of each."""

    def pack(self, training: "Training", path: Path) -> None: ...


def _are_numbers(array: NDArray[Any]) -> bool:
    return array.dtype == np.float32 and bool(np.isfinite(array).all())


class Training:
    """A model that is learning, and how many moves it has learned from."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.weights = big_zeros(model.weight_count, np.float32)
        # For each weight, the sum of its recent errors and the sum of their sizes.
        self.errors = big_zeros(2 * model.weight_count, np.float32)
        self.moves = 0

    def load(self, path: Path) -> None:
        with read_arrays(path, f"{self.model.name} training") as (arrays, header):
            unit = unit_of(header, in_version_1=1.0)
            seen, weights, errors = arrays["seen"], arrays["weights"], arrays["errors"]
            self.moves = operator.index(arrays["moves"])
            # With a weight that is not a number no move is best, and a round would never end.
            if self.moves < 0 or not (_are_numbers(weights) and _are_numbers(errors)):
                raise ValueError("A count or a weight is out of range.")
            self.weights[seen] = weights * unit
            self.errors.reshape(-1, 2)[seen] = errors * unit

    def start_from(self, path: Path) -> None:
        """Carry on from packed weights, which keep no count of moves."""
        units, step = self.model.unpack(path)
        np.multiply(units, step, out=self.weights, dtype=np.float32)
        # As if their errors had been cancelling out, so that the first surprise does not undo them.
        np.copyto(self.errors[1::2], SETTLED_ERRORS * step, where=units != 0)

    def pack(self, path: Path) -> None:
        self.model.pack(self, path)

    def save(self, path: Path) -> None:
        seen = np.flatnonzero((self.weights != 0) | (self.errors[1::2] > 0)).astype(np.uint32)
        arrays: dict[str, NDArray[Any]] = {
            "seen": seen,
            "weights": self.weights[seen],
            "errors": self.errors.reshape(-1, 2).take(seen, axis=0),
            "moves": np.array(self.moves, np.int64),
        }
        about = {**self.model.about, "unit": 1.0}
        write_arrays(path, f"{self.model.name} training", arrays, compress=False, about=about)

    def run(
        self, until: int, rate: float, seed: int, threads: int
    ) -> Generator[TrainingRound, None, None]:
        """Learn until `moves` reaches `until`. Between rounds it is safe to save or to stop."""
        if self.moves < until:
            for end, learn in self.model.stages(self, until):
                yield from self._run_stage(end, learn, rate, seed, threads)

    def _run_stage(
        self, until: int, learn: Learn, rate: float, seed: int, threads: int
    ) -> Iterator[TrainingRound]:
        # The move count is in the seed, so that a resumed run does not deal the same tiles again.
        seeds = np.random.SeedSequence([seed, self.moves]).spawn(threads)
        learners = [self.model.new_learner(child) for child in seeds]

        def work(learner: Learner) -> tuple[int, int, float]:
            return learn(learner, min(MOVES_PER_ROUND, -((self.moves - until) // threads)), rate)

        with ThreadPoolExecutor(threads) as pool:
            while self.moves < until:
                started = time.perf_counter()
                moves, games, scores = zip(*pool.map(work, learners), strict=True)
                self.moves += sum(moves)
                yield TrainingRound(
                    sum(moves), sum(games), sum(scores), time.perf_counter() - started
                )
