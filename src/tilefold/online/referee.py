"""The rules of a match, for any number of seats: a request and the time go in, events come out.

A race is a room of two, in which nobody is the host and nobody may start again.
"""

from collections.abc import Set
from datetime import UTC, date, datetime, timedelta
from functools import reduce

from tilefold.core.dealer import STARTING_TILES
from tilefold.core.rules import Rules, is_won
from tilefold.online import events, requests
from tilefold.online.dealer import SecretDealer, new_secret
from tilefold.online.events import Ended, Event, Joined, Kind, Moved, Opened, Reason, Started
from tilefold.online.match import HOST, Match
from tilefold.online.policy import POLICIES
from tilefold.online.requests import Move, OutOfStepError, Rematch, Request, Resign
from tilefold.online.standings import ranked

COUNTDOWN = 3
MAX_MOVES = 500_000
MAX_MEMBERS = 500
MAX_ROOM_ROUNDS = 50


def day_of(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


def end_of(day: date) -> float:
    return (datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(1)).timestamp()


def open_race(player: str, rules: Rules, seconds: int, now: float) -> list[Event]:
    return [Opened("race", rules, seconds, POLICIES["race"].waits_until(now)), Joined(player)]


def open_room(host: str, rules: Rules, seconds: int, now: float) -> list[Event]:
    opened = Opened("room", rules, seconds, POLICIES["room"].waits_until(now))
    return [opened, Joined(host), events.Chose(HOST, False)]


def open_solo(player: str, size: str, now: float, daily_secret: str | None = None) -> list[Event]:
    """A daily game closes with its day, when its deal stops being a secret."""
    rules = Rules(size)
    secret = daily_secret or new_secret()
    deadline = end_of(day_of(now)) if daily_secret else None
    kind: Kind = "daily" if daily_secret else "ranked"
    return [
        Opened(kind, rules, None, None),
        Joined(player),
        Started(_starting_board(rules, secret), [secret], now, deadline),
    ]


def tick(match: Match, now: float) -> list[Event]:
    if match.deadline is None or now < match.deadline:
        return []
    if match.policy.has_host and not match.in_play:
        return [events.Closed(match.deadline)]
    return [_end(match, "clock" if match.round else "abandoned", match.deadline)]


def abandon(match: Match, now: float) -> list[Event]:
    """A ranked game has no clock, but it ends, with its score, once it has long lain idle."""
    return [Ended(None, "abandoned", now)] if match.policy.idles and not match.result else []


def start_if_agreed(match: Match, away: Set[int], now: float) -> list[Event]:
    """The round that its players are waiting for. It never starts against someone who is away."""
    if match.in_play or match.policy.is_solo:
        return []
    if match.policy.is_head_to_head:
        agreed = match.round and all(seat.offers for seat in match.seats)
        wanted = agreed if match.result else len(match.seats) == 2
        return [_new_round(match, now)] if wanted and not away else []
    # While a room's host is away, most of its players can agree to another round.
    if HOST not in away or match.closed_at or match.round >= MAX_ROOM_ROUNDS:
        return []
    here = [s for n, s in enumerate(match.seats) if s.plays and not s.removed and n not in away]
    offers = sum(seat.offers for seat in here)
    return [_new_round(match, now)] if offers > max(1, len(here) / 2) else []


def expel(match: Match, players: Set[str], now: float) -> list[Event]:
    """Puts those players out of a room."""
    seats = [match.seat_numbers[player] for player in players if match.has_member(player)]
    return _settled(match, [events.Removed(seat, True) for seat in seats], now) if seats else []


def erase(match: Match, seats: Set[int], now: float) -> list[Event]:
    """Empties the seats of players who have deleted everything. The others play on."""
    erased: list[Event] = []
    for index, seat in enumerate(match.seats):
        if index in seats and not seat.erased:
            is_shown = match.policy.is_head_to_head
            board, score = (seat.board, seat.score) if is_shown else (match.start, 0)
            erased.append(events.Erased(index, str(board), score))
    return _settled(match, erased, now) if erased and match.policy.has_host else erased


def seat_guest(match: Match, player: str, away: Set[int]) -> list[Event]:
    """Whoever connects to a race that has not begun takes its second seat, unless it is in use."""
    if (
        not match.policy.is_head_to_head
        or match.round
        or match.result
        or match.seat_of(player) is not None
    ):
        return []
    if len(match.seats) < 2:
        return [Joined(player)]
    return [events.Replaced(player)] if 1 in away else []


def decide(match: Match, player: str, request: Request, now: float) -> list[Event]:
    """Call `tick` first, and `start_if_agreed` afterwards. A repeat gives no events."""
    seat = match.seat_of(player)
    is_room = match.policy.has_host
    if match.closed_at:
        raise OutOfStepError("closed")
    if seat is not None and match.seats[seat].removed:
        raise OutOfStepError("removed")
    match request:
        case Move() if seat is not None and request.round == match.round > 0:
            return _move(match, seat, request, now)
        case Resign() if seat is not None and request.round == match.round > 0 and not is_room:
            winner = None if match.policy.is_solo else 1 - seat
            return [] if match.result else [Ended(winner, "resigned", now)]
        case Rematch() if seat is not None and request.round == match.round:
            is_between = (
                not match.in_play if is_room else match.policy.is_head_to_head and match.result
            )
            is_new = is_between and not match.seats[seat].offers
            return [events.Offered(seat)] if is_new else []
        case requests.Restart() if (
            seat is not None and request.round == match.round and match.policy.may_restart
        ):
            own = match.seats[seat]
            may = match.in_play and own.in_round and own.stuck and own.finished_at is None
            return [events.Restarted(seat)] if may else []
        case requests.Join(plays) if is_room:
            return _join(match, player, seat, plays)
    if is_room and seat == HOST and isinstance(request, requests.HostRequest):
        return _host_request(match, request, now)
    raise OutOfStepError


def _join(match: Match, player: str, seat: int | None, plays: bool) -> list[Event]:
    if seat is not None:
        return [] if match.seats[seat].plays == plays else [events.Chose(seat, plays)]
    if match.locked:
        raise OutOfStepError("locked")
    if len(match.seats) > MAX_MEMBERS:
        raise OutOfStepError("full")
    return [Joined(player)] if plays else [Joined(player), events.Chose(len(match.seats), False)]


def _host_request(match: Match, request: requests.HostRequest, now: float) -> list[Event]:
    match request:
        case requests.Start() if request.round == match.round and not match.in_play:
            if match.round >= MAX_ROOM_ROUNDS:
                raise OutOfStepError("rounds")
            if not any(seat.plays and not seat.removed for seat in match.seats):
                raise OutOfStepError("nobody")
            return [_new_round(match, now)]
        case requests.Change(rules, seconds) if (rules, seconds) != match.next_terms:
            return [events.Changed(rules, seconds)]
        case requests.Stop() if request.round == match.round and match.in_play:
            return [_end(match, "stopped", now)]
        case requests.Lock(locked) if locked != match.locked:
            return [events.Locked(locked)]
        case requests.Remove(seat, removed):
            if not HOST < seat < len(match.seats) or match.seats[seat].erased:
                raise OutOfStepError
            if match.seats[seat].removed != removed:
                return _settled(match, [events.Removed(seat, removed)], now)
    return []


def _move(match: Match, index: int, request: Move, now: float) -> list[Event]:
    seat = match.seats[index]
    if request.number <= seat.number:
        return []
    counting_down = not match.policy.is_solo and now < (match.starts_at or 0)
    is_done = match.result or not seat.secret or seat.finished_at is not None
    if request.number > seat.number + 1 or is_done or counting_down:
        raise OutOfStepError
    if seat.number >= MAX_MOVES:
        return [_end(match, "limit", now)]
    slide = seat.board.slide(request.move)
    if not slide.paths:
        return [Moved(index, request.move, None, None, request.number)]
    dealer = SecretDealer(seat.secret, match.rules.four_chance)
    cell, value = dealer.deal(slide.board, STARTING_TILES + seat.turns.length)
    moved = Moved(index, request.move, cell, value, request.number)
    if not match.policy.is_solo and is_won(match.rules, slide.board):
        return _settled(match, [moved, events.Finished(index, now)], now)
    # Only a move that fills the board can lock it, unless blocks wall a part off.
    may_lock = match.rules.blocks or slide.board.cells.count(0) == 1
    if may_lock and not match.policy.may_restart:
        after = match.after(moved)
        if all(seat.stuck for seat in after.seats):
            return [moved, _end(after, "stuck", now)]
    return [moved]


def _settled(match: Match, happened: list[Event], now: float) -> list[Event]:
    """Those events, and the round's end if they leave no place to play for."""
    after = reduce(Match.after, happened, match)
    if not after.in_play:
        return happened
    players = [seat for seat in after.seats if seat.in_round]
    finished = sum(seat.finished_at is not None for seat in players)
    if finished < max(len(players) - 1, 1) and players:
        return happened
    return [*happened, _end(after, "goal" if finished else "stopped", now)]


def _end(match: Match, reason: Reason, at: float) -> Ended:
    places = ranked(match, match.outcomes())
    has_winner = len(places) > 1 and places[1].rank > 1
    return Ended(places[0].outcome.seat if has_winner else None, reason, at)


def _new_round(match: Match, now: float) -> Started:
    deal = new_secret()
    if match.policy.shared_tiles:
        secrets = [deal if seat.plays and not seat.removed else "" for seat in match.seats]
    else:
        secrets = [new_secret() for _ in match.seats]
    starts_at = now + COUNTDOWN
    rules, seconds = match.next_terms
    return Started(_starting_board(rules, deal), secrets, starts_at, starts_at + (seconds or 0))


def _starting_board(rules: Rules, secret: str) -> str:
    return str(SecretDealer(secret, rules.four_chance).start(rules.shape))
