"""The rules of a match, for any number of seats: a request and the time go in, events come out.

What only a room has is in `joining` and `hosting`.
"""

from collections.abc import Mapping, Set
from datetime import UTC, date, datetime, timedelta
from functools import reduce

from tilefold.core.dealer import STARTING_TILES
from tilefold.core.rules import Rules, is_won
from tilefold.online import events, hosting, joining, requests, rounds
from tilefold.online.dealer import SecretDealer, new_secret
from tilefold.online.events import Ended, Event, Joined, Kind, Moved, Opened, Started
from tilefold.online.match import Match
from tilefold.online.policy import POLICIES
from tilefold.online.requests import Move, OutOfStepError, Rematch, Request, Resign
from tilefold.online.seat import HOST

MAX_MOVES = 500_000
# Strangers agree on nothing, so they get the page's default race.
_PAIRED_TERMS = (Rules("4x4", 512), 180)


def day_of(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


def end_of(day: date) -> float:
    return (datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(1)).timestamp()


def open_race(player: str, rules: Rules, seconds: int, now: float) -> list[Event]:
    return [Opened("race", rules, seconds, POLICIES["race"].waits_until(now)), Joined(player)]


def open_paired_race(names: Mapping[str, str | None], now: float) -> list[Event]:
    """`names` has the two players, each with the name that they have chosen, if any."""
    return [
        Opened("paired", *_PAIRED_TERMS, POLICIES["paired"].waits_until(now)),
        *map(Joined, names),
        *(events.Named(seat, name) for seat, name in enumerate(names.values()) if name),
    ]


def open_room(host: str, rules: Rules, seconds: int, now: float, title: str = "") -> list[Event]:
    return [
        Opened("room", rules, seconds, POLICIES["room"].waits_until(now)),
        Joined(host),
        events.Chose(HOST, False),
        events.Titled(title),
        events.Visited(now),
        hosting.new_projector_link(),
    ]


def open_solo(player: str, size: str, now: float, daily_secret: str | None = None) -> list[Event]:
    """A daily game closes with its day, when its deal stops being a secret."""
    rules = Rules(size)
    secret = daily_secret or new_secret()
    deadline = end_of(day_of(now)) if daily_secret else None
    kind: Kind = "daily" if daily_secret else "ranked"
    return [
        Opened(kind, rules, None, None),
        Joined(player),
        Started(rounds.starting_board(rules, secret), [secret], now, deadline),
    ]


def tick(match: Match, now: float) -> list[Event]:
    if match.deadline is None or now < match.deadline:
        return []
    if match.policy.has_host and not match.in_play:
        return [events.Closed(match.deadline)]
    return [rounds.end(match, "clock" if match.round else "abandoned", match.deadline)]


def abandon(match: Match, now: float) -> list[Event]:
    """A ranked game has no clock, but it ends, with its score, once it has long lain idle."""
    return [Ended(None, "abandoned", now)] if match.policy.idles and not match.result else []


def follow_attendance(match: Match, away: Mapping[int, float], now: float) -> list[Event]:
    """What follows from who is there. A race never starts against someone who is away."""
    if match.policy.has_host:
        return hosting.follow_attendance(match, away, now)
    if match.in_play or match.policy.is_solo:
        return []
    agreed = match.round and all(seat.offers for seat in match.seats)
    wanted = agreed if match.result else len(match.seats) == 2
    return [rounds.begin(match, now)] if wanted and not away else []


def erase(match: Match, seats: Set[int], now: float) -> list[Event]:
    """Empties the seats of players who have deleted everything. The others play on.

    A request for a seat is given as its number below zero.
    """
    erased: list[Event] = [
        events.Unclaimed(claim.number) for claim in match.room.claims if -claim.number in seats
    ]
    for index, seat in enumerate(match.seats):
        if index in seats and not seat.erased:
            is_shown = match.policy.is_head_to_head
            board, score = (seat.board, seat.score) if is_shown else (match.start, 0)
            erased.append(events.Erased(index, str(board), score))
    if not erased or not match.policy.has_host:
        return erased
    if HOST in seats:
        return [*erased, events.Titled(""), *hosting.close(reduce(Match.after, erased, match), now)]
    return rounds.with_end_if_decided(match, erased, now)


def seat_guest(match: Match, player: str, away: Set[int]) -> list[Event]:
    """Whoever connects to a race that has not begun takes its second seat, unless it is in use."""
    is_invitation = match.policy.is_head_to_head and not match.round and not match.result
    if not is_invitation or match.policy.is_private or match.seat_of(player) is not None:
        return []
    if len(match.seats) < 2:
        return [Joined(player)]
    return [events.Replaced(player)] if 1 in away else []


def decide(
    match: Match, player: str, request: Request, now: float, away: Set[int] = frozenset()
) -> list[Event]:
    """Call `tick` first, and `follow_attendance` afterwards. A repeat gives no events."""
    seat, policy = match.seat_of(player), match.policy
    if match.room.closed_at:
        raise OutOfStepError("closed")
    # It may be the next pupil at a removed guest's device, and the host decides.
    if isinstance(request, requests.Claim) and policy.has_host:
        name = request.name
        return joining.claim(match, player, name) if name else joining.withdraw(match, player)
    if seat is not None and match.seats[seat].removed:
        raise OutOfStepError("removed")
    if isinstance(request, requests.Join) and policy.has_host:
        return joining.join(match, player, request, away)
    if seat is None:
        raise OutOfStepError
    match request:
        case Move() if request.round == match.round > 0:
            return _move(match, seat, request, now)
        case Resign() if request.round == match.round > 0 and not policy.has_host:
            winner = None if policy.is_solo else 1 - seat
            return [] if match.result else [Ended(winner, "resigned", now)]
        case Rematch() if request.round == match.round:
            return [events.Offered(seat)] if _may_offer(match, seat, away, now) else []
        case requests.Restart() if request.round == match.round and policy.may_restart:
            return [events.Restarted(seat)] if _may_restart(match, seat) else []
        case requests.Rename(name, whose) if policy.has_host:
            return _rename(match, seat, seat if whose is None else whose, name)
    if policy.has_host and seat == HOST and isinstance(request, requests.HostRequest):
        return hosting.decide(match, request, now)
    raise OutOfStepError


def _may_offer(match: Match, seat: int, away: Set[int], now: float) -> bool:
    if match.seats[seat].offers:
        return False
    if match.policy.has_host:
        return HOST in away and now <= (hosting.votes_until(match) or 0)
    return match.policy.is_head_to_head and bool(match.result)


def _may_restart(match: Match, index: int) -> bool:
    seat = match.seats[index]
    if not match.in_play or not seat.in_round or seat.finished_at is not None:
        return False
    # A try that is one of a few may be given up.
    return seat.tries < match.tries and seat.turns.length > 0 if match.tries else seat.stuck


def _rename(match: Match, asker: int, seat: int, name: str) -> list[Event]:
    is_allowed = asker in (HOST, seat) and 0 <= seat < len(match.seats)
    if not is_allowed or match.seats[seat].erased:
        raise OutOfStepError
    if asker != HOST and not match.seats[seat].may_rename:
        raise OutOfStepError("named")
    return joining.rename(match, seat, name, by_host=asker == HOST)


def _move(match: Match, index: int, request: Move, now: float) -> list[Event]:
    seat, policy = match.seats[index], match.policy
    if request.number <= seat.number:
        return []
    counting_down = not policy.is_solo and now < (match.starts_at or 0)
    is_done = match.result or not seat.secret or seat.finished_at is not None
    if request.number > seat.number + 1 or is_done or counting_down:
        raise OutOfStepError
    if seat.number >= MAX_MOVES:
        # One guest must not be able to end a round for a whole room.
        if policy.has_host:
            raise OutOfStepError
        return [rounds.end(match, "limit", now)]
    slide = seat.board.slide(request.move)
    if not slide.paths:
        return [Moved(index, request.move, None, None, request.number)]
    dealer = SecretDealer(seat.secret, match.rules.four_chance)
    cell, value = dealer.deal(slide.board, STARTING_TILES + seat.turns.length)
    at = round(1000 * (now - (match.starts_at or now))) if policy.is_solo else None
    moved = Moved(index, request.move, cell, value, request.number, at)
    if not policy.is_solo and is_won(match.rules, slide.board):
        return rounds.with_end_if_decided(match, [moved, events.Finished(index, now)], now)
    # Only a move that fills the board can lock it, unless blocks wall a part off.
    may_lock = match.rules.blocks or slide.board.cells.count(0) == 1
    if may_lock and not policy.may_restart:
        after = match.after(moved)
        if all(seat.stuck for seat in after.seats):
            return [moved, rounds.end(after, "stuck", now)]
    return [moved]
