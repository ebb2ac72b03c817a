"""One place in a match: who has it, and their game in the latest round."""

from typing import NamedTuple

from tilefold.core.board import Board
from tilefold.core.rules import Rules
from tilefold.core.turns import Position, Turn, apply_turn
from tilefold.online import events
from tilefold.online.turn_list import TurnList

HOST = 0
"""The seat of whoever opened the match."""


class Try(NamedTuple):
    board: Board
    score: int
    turns: TurnList


class Seat(NamedTuple):
    player: str
    """The latest to be given it. In a room, those who had it before may still use it."""
    board: Board
    name: str | None = None
    name_is_fixed: bool = False
    """It has a result, or the host gave it, so only the host can change it."""
    wins: int = 0
    plays: bool = True
    """Whether they will be in the next round."""
    removed: bool = False
    erased: bool = False
    # The rest begins afresh with each round.
    secret: str = ""
    """Deals this round's tiles; empty for whoever is not in the round."""
    score: int = 0
    number: int = 0
    """Of the latest move in the round, counting those that slid nothing."""
    has_played: bool = False
    """Whether the journal holds a move of theirs in this round."""
    turns: TurnList = TurnList()
    offers: bool = False
    finished_at: float | None = None
    tries: int = 1
    earlier: Try | None = None
    """The best of this round's earlier tries."""

    @property
    def stuck(self) -> bool:
        return not self.board.legal_moves

    @property
    def is_member(self) -> bool:
        return not self.removed and not self.erased

    @property
    def in_round(self) -> bool:
        return bool(self.secret) and not self.removed

    @property
    def best(self) -> Try:
        """The try that counts."""
        if self.earlier and self.earlier.score >= self.score and self.finished_at is None:
            return self.earlier
        return Try(self.board, self.score, self.turns)

    @property
    def may_rename(self) -> bool:
        return not self.name or not (self.name_is_fixed or self.has_played)

    def for_new_round(self, start: Board, secret: str) -> "Seat":
        is_fixed = self.name_is_fixed or self.has_played
        lasting = (self.name, is_fixed, self.wins, self.plays, self.removed, self.erased)
        return Seat(self.player, start, *lasting, secret)

    def after_move(self, rules: Rules, moved: events.Moved) -> "Seat":
        number = moved.number or self.number + 1
        if moved.cell is None or moved.value is None:
            return self._replace(number=number, has_played=self.has_played or moved.number is None)
        turn = Turn(moved.move, moved.cell, moved.value)
        after = apply_turn(rules, Position(self.board, self.score), turn)
        return self._replace(
            board=after.board,
            score=after.score,
            number=number,
            has_played=True,
            turns=self.turns.plus(*turn),
        )

    def after(self, start: Board, event: events.SeatEvent) -> "Seat":
        match event:
            case events.Offered():
                return self._replace(offers=True)
            case events.Finished(_, at):
                return self._replace(finished_at=at)
            case events.Chose(_, plays):
                return self._replace(plays=plays)
            case events.Removed(_, removed):
                return self._replace(removed=removed)
            case events.Named(_, name, by_host):
                return self._replace(name=name, name_is_fixed=self.name_is_fixed or by_host)
            case events.Restarted():
                again = self._replace(earlier=self.best, tries=self.tries + 1)
                return again._replace(board=start, score=0, turns=TurnList())
