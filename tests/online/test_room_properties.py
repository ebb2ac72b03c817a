"""Whatever anyone asks of a room, in whatever order."""

import json
import random
from contextlib import suppress

import pytest

from tests.online.test_referee import after
from tilefold import Rules
from tilefold.online import events, joining, referee, requests
from tilefold.online.match import Match
from tilefold.online.storage.checkpoints import read_state, write_state

PLAYERS = ["host", "a", "b", "c", "d", "e"]
NAMES = ["Li", "li", "Li (2)", "Bo"]


def any_request(room, player, chance, now):
    own, seat, name = room.seat_of(player), chance.randrange(-1, 6), chance.choice(NAMES)
    if own is not None and chance.random() < 0.6:
        move = chance.choice(room.rules.shape.moves)
        return requests.Move(room.round, room.seats[own].number + 1, move)
    of_round = (requests.Start, requests.Stop, requests.Restart, requests.Rematch, requests.NewTerm)
    return chance.choice(
        [
            *(kind(room.round) for kind in of_round),
            requests.Start(room.round, now + 200, 2),
            requests.SetTerms(Rules(chance.choice(["2x2", "2x3"]), 16), 100),
            requests.Join(chance.random() < 0.8, name, chance.choice([None, own]), True),
            requests.Claim(chance.choice([name, None])),
            requests.Answer(room.room.claims_made, True),
            requests.Rename(name, chance.choice([None, seat])),
            requests.Remove(seat, chance.random() < 0.4),
        ]
    )


def through_a_checkpoint(room):
    games = {
        n: (seat.turns.text, seat.earlier.turns.text if seat.earlier else "")
        for n, seat in enumerate(room.seats)
    }
    return read_state(json.loads(write_state(room)), games)


@pytest.mark.parametrize("seed", range(5))
def test_names_stay_distinct_the_host_stays_host_and_a_checkpoint_loses_nothing(seed):
    chance = random.Random(seed)
    room = loaded = Match.of(referee.open_room("host", Rules("2x2", 16), 100, 0))
    for now in range(1, 1500):
        player = chance.choice([*PLAYERS, "host"])
        away = {seat: now - 30 for seat in range(len(room.seats)) if chance.random() < 0.3}
        happened = referee.tick(room, now)
        if not happened and chance.random() < 0.004:
            happened = referee.erase(room, {chance.randrange(1, 6)}, now)
        with suppress(requests.OutOfStepError):
            request = any_request(room, player, chance, now)
            happened = happened or referee.decide(room, player, request, now, away.keys())
        happened = happened or referee.follow_attendance(room, away, now)
        stored = events.decode(events.encode(happened))
        room, loaded = after(room, happened), after(loaded, stored)
        if room.needs_checkpoint or chance.random() < 0.05:
            tally = room.tally()
            room = room.after(events.Checkpointed())
            loaded = through_a_checkpoint(loaded.after(events.Checkpointed()))
            assert room.tally() == loaded.tally() == tally
            assert write_state(room) == write_state(loaded)
        names = [joining.name_key(seat.name) for seat in room.seats if seat.name]
        assert len(names) == len(set(names))
        assert [player for player, seat in room.seat_numbers.items() if seat == 0] == ["host"]
    assert (room.round > 3, len(room.seats) > 3, bool(room.room.past_terms)) == (True,) * 3
    assert [it.best.turns.text for it in room.seats] == [it.best.turns.text for it in loaded.seats]
