"""The coach as the training loop sees it: both networks learn, are cut to size, and learn on."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.data import Coach, read_coach, write_coach
from tilefold.ai.coach.learning import LearningNetwork, imitate, practise
from tilefold.ai.coach.network import CEILINGS, DESIGNS, FEATURES, WEIGHTS
from tilefold.ai.common.learning import Floats, Learner, new_learner
from tilefold.ai.common.training import Learn, Training
from tilefold.ai.strong import network3
from tilefold.ai.strong.network import new_network
from tilefold.ai.strong.weights import SHIPPED, read_for_play

KEPT = {"4x4": 305_000, "3x3": 80_000}
"""As many weights as keep the file under 500 kB."""
NARROW_AT = 80_000_000
"""After so many moves only the kept weights learn, and they make up for the rest."""
SMALL_BOARD_SHARE = 0.05
RATES = ((0.4, 1.0), (0.8, 0.3), (1.0, 0.06))
"""Up to each share of the run, the share of the given rate."""
_NOT_COUNTING = np.zeros((len(DESIGNS), 0), np.uint32)


class CoachModel:
    """Its weights are the networks' end to end, in the order of `DESIGNS`."""

    name = "coach"
    weight_count = len(DESIGNS) * WEIGHTS

    def __init__(self) -> None:
        self.about: Mapping[str, object] = {}
        self._teacher_layout, self._teacher_weights = read_for_play(SHIPPED, "3x3")

    def new_learner(self, seed: np.random.SeedSequence) -> Learner:
        return new_learner(seed, 2 * FEATURES)

    def unpack(self, path: Path) -> tuple[NDArray[np.int16], Floats]:
        weights = read_coach(path).weights
        steps = np.array([design.step for design in DESIGNS.values()], np.float32)
        return np.concatenate([weights[size] for size in DESIGNS]), steps.repeat(WEIGHTS)

    def stages(self, training: Training, until: int) -> Iterator[tuple[int, Learn]]:
        weights, errors = training.weights, training.errors

        def learn(learner: Learner, moves: int, rate: float) -> tuple[int, int, float]:
            part = next(part for end, part in RATES if training.moves <= end * until)
            return self._learn(weights, errors, _NOT_COUNTING, learner, moves, rate * part)

        ceilings = weights[WEIGHTS + CEILINGS :][: network3.SUMS]
        ceilings[:] = network3.STEP * self._teacher_weights[-network3.SUMS :]
        yield min(until, NARROW_AT), learn
        if training.moves < until:
            weights[:] = self._narrowed(training)
            # A weight moves by its errors' sum over this, so these stay at 0, and unsaved.
            errors[1::2][weights == 0] = -np.inf
            yield until, learn

    def pack(self, training: Training, path: Path) -> None:
        weights = {}
        for size, learned in zip(
            DESIGNS, self._narrowed(training).reshape(-1, WEIGHTS), strict=True
        ):
            weights[size] = np.rint(learned / DESIGNS[size].step).astype(np.int16)
        write_coach(path, Coach(weights))

    def _learn(
        self,
        weights: Floats,
        errors: Floats,
        visits: NDArray[np.uint32],
        learner: Learner,
        moves: int,
        rate: float,
    ) -> tuple[int, int, float]:
        large, small = (
            LearningNetwork(
                design,
                weights.reshape(len(DESIGNS), -1)[number],
                errors.reshape(len(DESIGNS), -1)[number],
                visits[number],
                np.zeros(design.side**2, np.uint8),
                np.zeros(2 * FEATURES, np.uint32),
            )
            for number, design in enumerate(DESIGNS.values())
        )
        teacher = new_network(self._teacher_layout, self._teacher_weights)
        copied = imitate(small, teacher, learner, int(moves * SMALL_BOARD_SHARE), rate)
        played, games, score = practise(large, learner, moves - copied, rate)
        return copied + played, games, score

    def _narrowed(self, training: Training) -> Floats:
        """The weights, less those that add least to the values of the boards met in play."""
        weights = np.array(training.weights).reshape(-1, WEIGHTS)
        if (np.count_nonzero(weights, axis=1) > list(KEPT.values())).any():
            visits = np.zeros(weights.shape, np.uint32)
            learner = self.new_learner(np.random.SeedSequence(training.moves))
            self._learn(weights, training.errors.copy(), visits, learner, training.moves // 8, 0.0)
            worth = visits * np.abs(weights)
            worth[1, CEILINGS : CEILINGS + network3.SUMS] = np.inf
            for row, order, kept in zip(
                weights, worth.argsort(kind="stable"), KEPT.values(), strict=True
            ):
                row[order[:-kept]] = 0
        return weights.ravel()
