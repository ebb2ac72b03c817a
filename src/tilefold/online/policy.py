"""How the kinds of match differ. Other code asks a match's policy, and never its kind."""

from typing import Literal, NamedTuple

from tilefold.online.events import Kind

HOUR = 3600
DAY = 24 * HOUR


class Policy(NamedTuple):
    starter: Literal["opening", "players", "host"]
    """What begins a round: opening the match, both players being there, or its host."""
    shared_tiles: bool = False
    """Whether all seats have one deal. If not, a rival's board says nothing of one's own tiles."""
    may_restart: bool = False
    """Whether a stuck player may begin the same deal again."""
    all_hear_moves: bool = True
    """If not, a move is told only to its own seat."""
    is_private: bool = False
    """Only those for whom it was opened may connect."""
    has_checkpoints: bool = False
    """For a match that goes on for too long to be replayed whole."""
    waits: float | None = None
    """How many seconds it stays open before a round."""
    idles: float | None = None
    """For a game with no clock: how long it stays open without a move."""
    kept: float | None = None
    """How long it is kept after its end. None where that depends on its score being posted."""

    @property
    def is_solo(self) -> bool:
        return self.starter == "opening"

    @property
    def is_head_to_head(self) -> bool:
        """Two seats. Each player sees the other's board."""
        return self.starter == "players"

    @property
    def has_host(self) -> bool:
        return self.starter == "host"

    def waits_until(self, now: float) -> float | None:
        return self.waits and now + self.waits

    def idles_until(self, now: float) -> float | None:
        return self.idles and now + self.idles


POLICIES: dict[Kind, Policy] = {
    "daily": Policy("opening", is_private=True),
    "ranked": Policy("opening", is_private=True, idles=30 * DAY),
    "race": Policy("players", waits=HOUR, kept=7 * DAY),
    "paired": Policy("players", is_private=True, waits=30, kept=7 * DAY),
    "room": Policy(
        "host",
        shared_tiles=True,
        may_restart=True,
        all_hear_moves=False,
        has_checkpoints=True,
        waits=180 * DAY,
        kept=90 * DAY,
    ),
}
