"""What the modes of 2048-next mean. Its replays name one, such as `spawn50_3x3_pow2_no_undo`."""

import re
from collections.abc import Sequence

from tilefold.core.record import Turn
from tilefold.core.rules import Rules

# A limit on undo or on time does not change what a move does. The other modes do: capped, combo,
# diag, dirlock, fib, item, nox, obstacle and stone. So may one that is added later.
_PLAIN = re.compile(r"(standard|classic|board|practice|(limit|timed)\d+s?)(_|$)")
_PERCENT_OF_TWOS = re.compile(r"spawn(100|[0-9]{1,2})_")
_CHOSEN_CHANCE = "spawn_custom_"


def is_playable(mode: str) -> bool:
    return bool(_PLAIN.match(mode) or _PERCENT_OF_TWOS.match(mode)) or mode.startswith(
        _CHOSEN_CHANCE
    )


def rules_of(mode: str, size: str, turns: Sequence[Turn]) -> Rules:
    if twos := _PERCENT_OF_TWOS.match(mode):
        return Rules(size, four_chance=(100 - int(twos[1])) / 100)
    if mode.startswith(_CHOSEN_CHANCE) and turns:
        # The replay leaves out the chance that the player chose, so its tiles have to tell.
        # Rounding must not rule out a tile that fell.
        share = sum(turn.value == 4 for turn in turns) / len(turns)
        return Rules(size, four_chance=round(share, 2) if 0.01 < share < 0.99 else share)
    return Rules(size)
