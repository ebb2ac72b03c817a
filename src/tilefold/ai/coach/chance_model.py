"""How chances and levels are learned from the games of simulated players."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.coach.chance_fitting import fit_regressions
from tilefold.ai.coach.chances import (
    LAST_TOP,
    PATTERNS,
    STAGE_WEIGHTS,
    STAGES,
    STEP,
    stage_of,
    top_and_sum,
)
from tilefold.ai.coach.data import read_chances, shipped_coach, write_chances
from tilefold.ai.coach.players import Simulator, new_simulator, play_on
from tilefold.ai.coach.styles import family
from tilefold.ai.common.bitboard import slides
from tilefold.ai.common.learning import Floats, Learner, adjust, draw, new_learner, total
from tilefold.ai.common.native import kernel
from tilefold.ai.common.training import Learn, Training
from tilefold.ai.strong.patterns import Features, features_of, index_count, write_features

PLAYERS = 400
TRACE_DECAY = 0.8
RATES = ((0.5, 1.0), (0.8, 0.4), (1.0, 0.15))
"""Up to each share of the run, the share of the given rate."""
KEPT = 240_000
"""As many weights as keep the coach's download under 700 kB."""
_NETWORK = STAGES * STAGE_WEIGHTS
_SUMS = 24
_BIASES = STAGES * _SUMS
"""For each player, by top tile and sum. They leave the network only what a board itself adds."""
_BIAS_READS = 4
"""A bias is read so many times, since `total` adds four weights at once."""


@kernel
def _learn_game(
    features: Features,
    weights: Floats,
    errors: Floats,
    indexes: NDArray[np.uint32],
    simulator: Simulator,
    length: int,
    biases: int,
    rate: float,
) -> None:
    """Move each board's chance towards its lambda-return, last first."""
    target, later_top, count = 0.0, 0, features.learned + _BIAS_READS
    for turn in range(length - 1, -1, -1):
        slid = slides(simulator.boards[turn], 4)[0][simulator.moves[turn]]
        top, tiles = top_and_sum(slid)
        target = 1.0 if top < later_top else target
        later_top = top
        if top > LAST_TOP:
            continue
        write_features(features, features.learned, slid, indexes)
        stage = stage_of(top)
        bias = biases + stage * _SUMS + min((tiles * 16 >> top) - 16, _SUMS - 1)
        for feature in range(count):
            inside = feature < features.learned
            indexes[feature] = indexes[feature] + stage * STAGE_WEIGHTS if inside else bias
        chance = 1 / (1 + math.exp(-total(weights, indexes, count)))
        # A chance's steepest slope is a quarter.
        adjust(weights, errors, indexes, count, f32(4 * (target - chance)), f32(rate))
        target = chance + TRACE_DECAY * (target - chance)


class ChanceModel:
    name = "chances"
    weight_count = _NETWORK + PLAYERS * _BIASES

    def __init__(self) -> None:
        self.about: Mapping[str, object] = {}
        self._features = features_of(4, PATTERNS)
        # Those who look ahead are too slow to simulate for so long.
        self._players = [it for it in family(2 * PLAYERS, seed=0) if it.depth == 1][:PLAYERS]

    def new_learner(self, seed: np.random.SeedSequence) -> Learner:
        return new_learner(seed, index_count(self._features))

    def unpack(self, path: Path) -> tuple[NDArray[np.int16], float]:
        return np.pad(read_chances(path).weights, (0, PLAYERS * _BIASES)), STEP

    def stages(self, training: Training, until: int) -> Iterator[tuple[int, Learn]]:
        network = self._features, training.weights, training.errors

        def learn(learner: Learner, moves: int, rate: float) -> tuple[int, int, float]:
            rate *= next(part for end, part in RATES if training.moves <= end * until)
            simulator = new_simulator(shipped_coach().weights["4x4"], 0)._replace(
                random=learner.random
            )
            played, games, score = 0, 0, 0.0
            while played < moves:
                number = draw(learner.random) % PLAYERS
                length, points, _ = play_on(self._players[number], simulator, u64(0), 2 << LAST_TOP)
                biases = _NETWORK + number * _BIASES
                _learn_game(*network, learner.indexes[0], simulator, length, biases, rate)
                played, games, score = played + length, games + 1, score + points
            return played, games, score

        yield until, learn

    def pack(self, training: Training, path: Path) -> None:
        weights = np.rint(training.weights[:_NETWORK] / STEP).astype(np.int16)
        worth = np.abs(weights) * training.errors[1 : 2 * _NETWORK : 2]
        weights[worth.argsort(kind="stable")[:-KEPT]] = 0
        write_chances(path, fit_regressions(weights, training.moves))
