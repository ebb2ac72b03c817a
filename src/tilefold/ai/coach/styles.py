"""The family of simulated players that chances and levels are learned from, and checked on."""

import numpy as np

from tilefold.ai.coach.players import SimulatedPlayer

STYLES = {
    "masher": SimulatedPlayer(right=-5.0, up=-10.0, noise=1.0),
    "grabber": SimulatedPlayer(points=1.0, free=2.0, noise=2.0),
    "cornerer": SimulatedPlayer(pile=0.125, points=1.0, free=4.0, noise=2.0, slip=0.02),
    "merger": SimulatedPlayer(
        points=1.0, next_points=0.7, down=1.0, right=-6.0, up=-1e6, noise=2.0
    ),
    "sorter": SimulatedPlayer(free=12.0, order=1.0, noise=4.0),
    "builder": SimulatedPlayer(
        free=8.0, order=0.5, pairs=2.0, corner=20.0, up=-10.0, next_points=0.2, noise=3.0
    ),
    "stacker": SimulatedPlayer(snake=0.04, points=0.3, noise=2.0),
    "matcher": SimulatedPlayer(smooth=2.0, free=5.0, noise=2.0),
    "collector": SimulatedPlayer(merged=2.0, pairs=2.5, noise=2.0),
    "pupil": SimulatedPlayer(coach=0.01, noise=4.0),
    "expert": SimulatedPlayer(strong=0.003, noise=1.0),
    "planner": SimulatedPlayer(coach=0.01, depth=2.0, noise=1.0),
    "follower": SimulatedPlayer(coach=0.01, depth=3.0, noise=0.3),
}
"""Likings are scaled so that two styles can be added."""

HELD_OUT = {
    "swiper": SimulatedPlayer(merged=1.0, noise=3.0, slip=0.3),
    "hurrier": SimulatedPlayer(
        merged=1.5, pairs=1.0, corner=10.0, up=-10.0, noise=1.5, hurries_above=6.0
    ),
    "snaker": SimulatedPlayer(snake=0.02, free=3.0, up=-5.0, noise=3.0, slip=0.04),
    "smoother": SimulatedPlayer(smooth=1.0, merged=1.0, pairs=0.5, noise=1.0, slip=0.01),
    "tidier": SimulatedPlayer(
        smooth=1.5, order=0.4, merged=1.0, corner=15.0, noise=1.0, slip=0.005
    ),
    "dreamer": SimulatedPlayer(coach=0.01, smooth=0.5, noise=9.0, slip=0.06, hurries_above=9.0),
    "regular": SimulatedPlayer(coach=0.01, snake=0.002, noise=2.0, slip=0.03, hurries_above=8.0),
    "peeker": SimulatedPlayer(coach=0.01, depth=3.0, merged=0.3, noise=1.0, slip=0.01),
}
"""Nothing is learned from these."""

_SHARES = np.array([1, 1, 2, 2, 2, 2, 1.5, 1.5, 1.5, 4, 1, 2.8, 2.6])
"""How often each style is drawn. Following hints takes a hundred times as long to simulate."""
_SLIPS = (0.0, 0.0, 0.0, 0.005, 0.01, 0.02, 0.04, 0.06, 0.12, 0.3)
_MIXED = 0.4
_PLAIN_TRAITS = SimulatedPlayer._fields.index("coach")
_DROPPED = 0.1
"""How often a player ignores each of its style's plain traits."""
_CORNERS = 0.1
"""How often a player of any style has been told to keep a corner."""
_RANDOM_EVERY = 40
_EVERY_TRAIT = SimulatedPlayer(
    points=0.3, next_points=0.2, merged=1.5, free=5.0, pairs=1.5, order=0.5, smooth=1.5, pile=0.05,
    snake=0.015, corner=15.0, right=-3.0, up=-8.0, down=1.0, coach=0.005, noise=2.0,
)  # fmt: skip
_WITHOUT_STYLE = 0.45
"""The share of players who like a random few of `_EVERY_TRAIT`, as people do who fit no style."""
_KEPT = 0.35


def family(count: int, seed: int) -> list[SimulatedPlayer]:
    """Variations and mixtures of `STYLES`, and others, from random play to following every hint."""
    chance = np.random.default_rng(seed)
    styles = np.array(list(STYLES.values()))
    players = []
    for number in range(count):
        first, *others = chance.choice(styles, 3, p=_SHARES / _SHARES.sum())
        traits = first + sum(it * chance.random() * (chance.random() < _MIXED) for it in others)
        if chance.random() < _WITHOUT_STYLE:
            first = np.array(_EVERY_TRAIT)
            traits = (
                first * (chance.random(len(first)) < _KEPT) * chance.lognormal(0, 0.5, len(first))
            )
        traits *= chance.lognormal(0, 0.6, len(traits))
        traits[:_PLAIN_TRAITS] *= chance.random(_PLAIN_TRAITS) > _DROPPED
        base, player = SimulatedPlayer(*first.tolist()), SimulatedPlayer(*traits.tolist())
        players.append(
            player._replace(
                depth=base.depth,
                corner=player.corner + chance.lognormal(2.5, 0.6) * (chance.random() < _CORNERS),
                noise=base.noise * chance.lognormal(0, 0.8),
                slip=1.0 if number % _RANDOM_EVERY == 0 else float(chance.choice(_SLIPS)),
                hurries_above=float(chance.choice([16, 16, 16, 16, 9, 7, 5])),
            )
        )
    return players
