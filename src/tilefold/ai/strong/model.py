"""A strong network as the training loop sees it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.grid import grid_of
from tilefold.ai.common.learning import Learner, new_learner
from tilefold.ai.common.training import Learn, Training
from tilefold.ai.strong.exact3 import GEOMETRY, fit_to_solution, new_solver, set_ceilings
from tilefold.ai.strong.layouts import Layout
from tilefold.ai.strong.patterns import index_count
from tilefold.ai.strong.self_play import Learning, learn_by_self_play
from tilefold.ai.strong.weights import read_weights, write_weights
from tilefold.core.shapes import SHAPES


@dataclass(frozen=True)
class StrongModel:
    layout: Layout
    downgrading: bool = True

    @property
    def name(self) -> str:
        return self.layout.size

    @property
    def weight_count(self) -> int:
        return self.layout.weight_count

    @property
    def about(self) -> Mapping[str, object]:
        return self.layout.about

    def new_learner(self, seed: np.random.SeedSequence) -> Learner:
        # A smaller board makes no tile that is large enough to downgrade.
        downgrading = self.downgrading and SHAPES[self.layout.size].cell_count >= 14
        return new_learner(seed, index_count(self.layout.features), downgrading)

    def learning(self, training: Training) -> Learning:
        layout, arrays = self.layout, (training.weights, training.errors)
        return Learning(grid_of(layout.size), layout.features, layout.base, *arrays)

    def stages(self, training: Training, until: int) -> Iterator[tuple[int, Learn]]:
        network = self.learning(training)
        if self.layout.side == 3:
            solution = new_solver().solve_every_game()
            set_ceilings(solution, training.weights)
            yield until, partial(fit_to_solution, solution, GEOMETRY, network)
        else:
            yield until, partial(learn_by_self_play, network)

    def unpack(self, path: Path) -> tuple[NDArray[np.int16], float]:
        return read_weights(path, self.layout), self.layout.step

    def pack(self, training: Training, path: Path) -> None:
        write_weights(path, self.layout, training.weights, use=training.errors[1::2])
