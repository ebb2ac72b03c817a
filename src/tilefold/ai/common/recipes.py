"""The steps of training that made each shipped network."""

from typing import NamedTuple


class TrainingStep(NamedTuple):
    moves: int
    """The total to reach, earlier steps included."""
    rate: float
    seed: int = 0
    downgrading: bool = True


RECIPES = {
    "4x4": (
        TrainingStep(798_642_575, 1, downgrading=False),
        TrainingStep(1_874_631_389, 0.3, downgrading=False),
        TrainingStep(2_360_197_053, 0.08, downgrading=False),
        TrainingStep(3_306_135_989, 0.1),
        TrainingStep(3_947_406_089, 0.04),
        TrainingStep(4_400_000_000, 0.015),
        TrainingStep(4_600_000_000, 0.005),
    ),
    "3x3": (TrainingStep(60_000_000, 1),),
    "3x4": (
        TrainingStep(100_000_000, 1, seed=1),
        TrainingStep(600_000_000, 0.4, seed=1),
        TrainingStep(1_100_000_000, 0.2, seed=1),
        TrainingStep(1_550_000_000, 0.08, seed=1),
        TrainingStep(1_850_000_000, 0.025, seed=1),
        TrainingStep(2_000_000_000, 0.008, seed=1),
        TrainingStep(3_400_000_000, 0.1, seed=1),
        TrainingStep(4_200_000_000, 0.03, seed=1),
        TrainingStep(4_600_000_000, 0.008, seed=1),
    ),
    "coach": (TrainingStep(400_000_000, 1),),
    "chances": (TrainingStep(150_000_000, 0.1),),
}
