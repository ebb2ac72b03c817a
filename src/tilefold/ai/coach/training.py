"""A training run of the coach: both networks learn, are cut down to size, and learn on."""

from collections.abc import Generator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.calibration import measure_scales
from tilefold.ai.coach.data import Coach, read_coach, write_coach
from tilefold.ai.coach.learning import Model, imitate, practise
from tilefold.ai.coach.network import CEILINGS, DESIGNS, FEATURES, WEIGHTS
from tilefold.ai.common.training import SETTLED_ERRORS, Learn, Round, Training
from tilefold.ai.strong import network3
from tilefold.ai.strong.network import LAYOUTS, PLAY_FEATURES, Network
from tilefold.ai.strong.self_play import Floats, Learner, new_learner
from tilefold.ai.strong.weights import SHIPPED, read_for_play, weights_path

KEPT = {"4x4": 305_000, "3x3": 80_000}
"""As many weights as keep the file under 500 kB."""
NARROW_AT = 80_000_000
"""After so many moves only the kept weights learn, and they make up for the rest."""
SMALL_BOARD_SHARE = 0.05
RATES = ((0.4, 1.0), (0.8, 0.3), (1.0, 0.06))
"""Up to each share of the run, the share of the given rate."""
_NOT_COUNTING = np.zeros((len(DESIGNS), 0), np.uint32)


class CoachTraining(Training):
    """`weights` holds the networks end to end, in the order of `DESIGNS`."""

    def __init__(self) -> None:
        # Of a layout, the inherited parts read only the name and the number of weights.
        super().__init__(LAYOUTS["4x4"]._replace(size="coach", learning_weights=2 * WEIGHTS))
        self._until = 0
        self._strong = read_for_play(weights_path(SHIPPED, LAYOUTS["3x3"]), LAYOUTS["3x3"])
        ceilings = self.weights[WEIGHTS + CEILINGS :][: network3.SUMS]
        ceilings[:] = network3.STEP * self._strong[network3.CEILINGS :]

    def start_from(self, path: Path) -> None:
        coach = read_coach(path)
        for number, (size, design) in enumerate(DESIGNS.items()):
            known = np.flatnonzero(coach.weights[size])
            self.weights[number * WEIGHTS + known] = design.step * coach.weights[size][known]
            self.errors[1::2][number * WEIGHTS + known] = SETTLED_ERRORS * design.step

    def run(
        self, until: int, rate: float, seed: int, threads: int, downgrading: bool
    ) -> Generator[Round, None, None]:
        self._until = until
        yield from super().run(min(until, NARROW_AT), rate, seed, threads, downgrading)
        if self.moves < until:
            self.weights[:] = self._narrowed()
            # A weight moves by its errors' sum over this, so these stay at 0, and unsaved.
            self.errors[1::2][self.weights == 0] = -np.inf
            yield from super().run(until, rate, seed, threads, downgrading)

    def pack(self, path: Path) -> None:
        weights = {}
        for size, learned in zip(DESIGNS, self._narrowed().reshape(-1, WEIGHTS), strict=True):
            weights[size] = np.rint(learned / DESIGNS[size].step).astype(np.int16)
        write_coach(path, Coach(weights, measure_scales(weights, self.moves // 8)))

    def _learning_function(self) -> Learn:
        def learn(
            weights: Floats, errors: Floats, learner: Learner, moves: int, rate: float
        ) -> tuple[int, int, float]:
            part = next(part for end, part in RATES if self.moves <= end * self._until)
            return self._learn(weights, errors, _NOT_COUNTING, learner, moves, rate * part)

        return learn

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
            Model(
                design,
                weights.reshape(len(DESIGNS), -1)[number],
                errors.reshape(len(DESIGNS), -1)[number],
                visits[number],
                np.zeros(design.side**2, np.uint8),
                np.zeros(2 * FEATURES, np.uint32),
            )
            for number, design in enumerate(DESIGNS.values())
        )
        teacher = Network(self._strong, 3, network3.STEP, np.zeros(PLAY_FEATURES, np.uint32))
        copied = imitate(small, teacher, learner, int(moves * SMALL_BOARD_SHARE), rate)
        played, games, score = practise(large, learner, moves - copied, rate)
        return copied + played, games, score

    def _narrowed(self) -> Floats:
        """The weights, less those that add least to the values of the boards met in play."""
        weights = np.array(self.weights).reshape(-1, WEIGHTS)
        if (np.count_nonzero(weights, axis=1) > list(KEPT.values())).any():
            visits = np.zeros(weights.shape, np.uint32)
            learner = new_learner(np.random.SeedSequence(self.moves), False)
            self._learn(weights, self.errors.copy(), visits, learner, self.moves // 8, 0.0)
            worth = visits * np.abs(weights)
            worth[1, CEILINGS : CEILINGS + network3.SUMS] = np.inf
            for row, order, kept in zip(
                weights, worth.argsort(kind="stable"), KEPT.values(), strict=True
            ):
                row[order[:-kept]] = 0
        return weights.ravel()
