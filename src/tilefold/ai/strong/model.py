"""A strong network as the training loop sees it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.learning import Learner, new_learner
from tilefold.ai.common.training import Learn, Training
from tilefold.ai.strong.exact3 import imitate, set_ceilings, solve
from tilefold.ai.strong.network import Layout
from tilefold.ai.strong.patterns import index_count
from tilefold.ai.strong.self_play import practise
from tilefold.ai.strong.weights import read_weights, write_weights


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
        return {"patterns": self.layout.patterns}

    def new_learner(self, seed: np.random.SeedSequence) -> Learner:
        return new_learner(seed, index_count(self.layout.features), self.downgrading)

    def stages(self, training: Training, until: int) -> Iterator[tuple[int, Learn]]:
        network = self.layout.features, training.weights, training.errors
        if self.layout.side == 4:
            yield until, partial(practise, *network)
        else:
            solution = solve()
            set_ceilings(solution, training.weights)
            yield until, partial(imitate, solution, *network)

    def unpack(self, path: Path) -> tuple[NDArray[np.int16], float]:
        return read_weights(path, self.layout), self.layout.step

    def pack(self, training: Training, path: Path) -> None:
        write_weights(path, self.layout, training.weights, use=training.errors[1::2])
