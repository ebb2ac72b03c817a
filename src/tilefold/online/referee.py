"""The rules of a match: a request and the time go in, events come out."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from tilefold.core.dealer import STARTING_TILES
from tilefold.core.rules import Rules, is_won
from tilefold.online.dealer import SecretDealer, new_secret
from tilefold.online.events import (
    Ended,
    Event,
    Joined,
    Kind,
    Moved,
    Offered,
    Opened,
    Reason,
    Started,
)
from tilefold.online.match import Match

COUNTDOWN = 3
WAIT_FOR_RIVAL = 3600
RANKED_IDLE = 30 * 86400
MAX_MOVES = 500_000


class Join(NamedTuple):
    pass


class Move(NamedTuple):
    round: int
    number: int
    move: str


class Resign(NamedTuple):
    round: int


class Rematch(NamedTuple):
    round: int


Request = Join | Move | Resign | Rematch


class OutOfStepError(Exception):
    """The request does not fit the match as it stands, so its sender must be told how it does."""


def day_of(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


def end_of(day: date) -> float:
    return (datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(1)).timestamp()


def open_race(player: str, rules: Rules, seconds: int, now: float) -> list[Event]:
    opened = Opened(
        "race", rules.size, rules.goal, rules.four_chance, seconds, now + WAIT_FOR_RIVAL
    )
    return [opened, Joined(player)]


def open_solo(player: str, size: str, now: float, daily_secret: str | None = None) -> list[Event]:
    """A daily game closes with its day, when its deal stops being a secret."""
    rules = Rules(size)
    secret = daily_secret or new_secret()
    deadline = end_of(day_of(now)) if daily_secret else None
    kind: Kind = "daily" if daily_secret else "ranked"
    return [
        Opened(kind, size, rules.goal, rules.four_chance, None, None),
        Joined(player),
        Started(_starting_board(rules, secret), [secret], now, deadline),
    ]


def tick(match: Match, now: float) -> list[Event]:
    if match.deadline is None or now < match.deadline:
        return []
    return [_on_points(match, "clock" if match.round else "abandoned", match.deadline)]


def abandon(match: Match, now: float) -> list[Event]:
    """A ranked game has no clock, but it ends, with its score, once it has long lain idle."""
    return [Ended(None, "abandoned", now)] if match.kind == "ranked" and not match.result else []


def decide(match: Match, player: str, request: Request, now: float) -> list[Event]:
    """Call `tick` first. A repeat gives no events."""
    seat = match.seat_of(player)
    if isinstance(request, Join):
        has_room = seat is None and not match.round and not match.result
        return [Joined(player), _new_round(match, now)] if has_room else []
    if seat is None or not match.round or request.round != match.round:
        raise OutOfStepError
    match request:
        case Move():
            return _move(match, seat, request, now)
        case Resign() if not match.result:
            return [Ended(1 - seat if match.kind == "race" else None, "resigned", now)]
        case Rematch() if match.result and match.kind == "race" and not match.seats[seat].offers:
            return [_new_round(match, now) if match.seats[1 - seat].offers else Offered(seat)]
    return []


def _move(match: Match, index: int, request: Move, now: float) -> list[Event]:
    seat = match.seats[index]
    if request.number <= seat.number:
        return []
    counting_down = match.kind == "race" and now < (match.starts_at or 0)
    if request.number > seat.number + 1 or match.result or counting_down:
        raise OutOfStepError
    if seat.number >= MAX_MOVES:
        return [_on_points(match, "limit", now)]
    slide = seat.board.slide(request.move)
    if not slide.paths:
        return [Moved(index, request.move, None, None)]
    dealer = SecretDealer(seat.secret, match.rules.four_chance)
    moved = Moved(
        index, request.move, *dealer.deal(slide.board, STARTING_TILES + seat.turns.length)
    )
    if match.kind == "race" and is_won(match.rules, slide.board):
        return [moved, Ended(index, "goal", now)]
    # Only a move that fills the board can lock it.
    if slide.board.cells.count(0) == 1:
        after = match.after(moved)
        if all(seat.stuck for seat in after.seats):
            return [moved, _on_points(after, "stuck", now)]
    return [moved]


def _on_points(match: Match, reason: Reason, at: float) -> Ended:
    scores = [seat.score for seat in match.seats]
    return Ended(scores.index(max(scores)) if len(set(scores)) > 1 else None, reason, at)


def _new_round(match: Match, now: float) -> Started:
    """Each player has a secret of their own, so the rival's board reveals nothing."""
    board = _starting_board(match.rules, new_secret())
    starts_at = now + COUNTDOWN
    return Started(board, [new_secret(), new_secret()], starts_at, starts_at + (match.seconds or 0))


def _starting_board(rules: Rules, secret: str) -> str:
    return str(SecretDealer(secret, rules.four_chance).start(rules.shape))
