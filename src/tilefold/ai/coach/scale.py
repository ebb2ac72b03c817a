"""The one scale: from a move's value to a careful player's chance of reaching the goal.

The chances are measured by calibration.py. web/coach/scale.js mirrors this file.
"""

from tilefold.core.shapes import Shape

UNIT = 4096
"""Worths and chances are stored as whole numbers, with this standing for 1."""
FIRST_GOAL = 3
"""The exponent of the least goal that the rules allow."""
SPAN = 1.25
"""The sums of tiles that a goal's curves cover, as a multiple of the goal."""
FOUR_CHANCES = (0.1, 0.0, 0.5)
"""Those that the page offers. A network has a scale for each; the rule of thumb, for the first."""

Curve = list[tuple[int, int]]
"""(worth, chance) points, both rising. A worth is a value as a share of `search.full_value`."""
Scale = list[list[Curve]]
"""For each goal from the first, a curve for each equal band of the sum of tiles."""


def network_scale_name(size: str, four_chance: float) -> str:
    """The scale that was measured with the nearest chance of a 4."""
    nearest = min(FOUR_CHANCES, key=lambda measured: abs(measured - four_chance))
    return f"{size} {nearest:.0%}"


def rough_scale_name(shape: Shape) -> str:
    """The rule of thumb's scale. A rectangle plays the same on its side."""
    size = shape.size
    return f"rough {size if size.startswith('hex') else min(size, size[::-1])}"


def chance_of(scale: Scale, goal: int, tile_sum: int, worth: float) -> float:
    """The chance of the tile 2^`goal`. Goals beyond those measured are like the last that was."""
    curves = scale[min(goal - FIRST_GOAL, len(scale) - 1)]
    place = min(max(tile_sum / (SPAN * 2**goal) * len(curves) - 0.5, 0), len(curves) - 1)
    band = int(place)
    lower, upper = (
        _read(curves[at], worth * UNIT) for at in (band, min(band + 1, len(curves) - 1))
    )
    return (lower + (upper - lower) * (place - band)) / UNIT


def _read(curve: Curve, worth: float) -> float:
    last_worth = last_chance = 0
    for next_worth, next_chance in curve:
        if worth < next_worth:
            part = (worth - last_worth) / (next_worth - last_worth)
            return last_chance + (next_chance - last_chance) * part
        last_worth, last_chance = next_worth, next_chance
    return last_chance
