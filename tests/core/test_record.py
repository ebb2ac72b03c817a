import json

import pytest
from hypothesis import given

from tests.games import SAMPLES, any_games, games
from tilefold import Game, IllegalTurnError, MalformedError, load
from tilefold.core.game import replay
from tilefold.core.record import read_record, write_record

SAMPLE = (SAMPLES / "record-v1.json").read_text()


def read(**changes):
    return replay(read_record(json.dumps(json.loads(SAMPLE) | changes)))


@given(games() | any_games())
def test_a_record_round_trips(game):
    again = replay(read_record(write_record(game.record)))
    assert (again.record, again.board, again.score) == (game.record, game.board, game.score)
    assert (again.power_ups, again.over) == (game.power_ups, game.over)


def test_version_1_opens_whole():
    game = read()
    assert (game.moves_played, game.record.undone, game.record.undos) == (38, 2, 2)
    assert json.loads(write_record(game.record)) == json.loads(SAMPLE)


def test_version_2_opens_whole_and_its_seed_still_deals_it():
    text = (SAMPLES / "record-v2.json").read_text()
    game = replay(read_record(text))
    assert json.loads(write_record(game.record)) == json.loads(text)
    again = Game(game.rules, seed=game.record.seed)
    for name, *numbers in json.loads(text)["turns"]:
        assert getattr(again, name)(*numbers) if name in game.power_ups else again.move(name)
    assert again.record == game.record == load(SAMPLES / "link-v2.txt").record


def test_times_are_kept_until_their_moves_give_way_to_others():
    text = (SAMPLES / "record-v1-timed.json").read_text()
    game, times = replay(read_record(text)), tuple(json.loads(text)["times"])
    assert json.loads(write_record(game.record)) == json.loads(text)
    assert game.fork().record.times == times[:38]
    game.move(next(move for move in game.legal_moves if move != game.record.turns[38].move))
    assert game.record.times == (*times[:38], None)
    while game.undo():
        pass
    game.move(next(move for move in game.legal_moves if move != game.record.turns[0].move))
    assert "times" not in write_record(game.record)


def test_the_dealer_still_deals_the_sample_from_its_seed():
    record = read().record
    game = Game(record.rules, seed=record.seed)
    assert game.board == record.start
    assert tuple(game.move(turn.move) for turn in record.turns) == record.turns


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "other"}, "not a Tilefold record"),
        ({"version": 3}, "newer Tilefold"),
        ({"version": "1"}, "must be a whole number, not the text '1'"),
        ({"version": 0}, "counts from 1"),
        ({"rules": {"size": "4x4"}}, "no 'goal'"),
        ({"start": "2,x,0,0/0,0,0,0/0,0,0,0/0,0,0,0"}, "different blocks"),
        ({"turns": [["swap", 1]], "undone": 0}, "Turn 1 should be"),
        ({"undone": 41}, "'undone' must be 0 to 40"),
        ({"start_score": -1}, "start_score"),
        ({"assisted": "yes"}, "assisted"),
        ({"seed": 1.5}, "seed"),
        ({"times": [1]}, "40 turns, but 1 'times'"),
        ({"times": "fast"}, "'times' must be a list"),
        ({"times": [5, -1] * 20}, "time of turn 2"),
        ({"times": [10**9 + 1] * 40}, "time of turn 1"),
        ({"turns": [["left", 1, 2], ["left", True, 2]]}, "Turn 2"),
    ],
)
def test_a_malformed_record_names_the_cause(changes, cause):
    with pytest.raises(MalformedError, match=cause):
        read(**changes)


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        (["left", 5, 2], "slides nothing"),
        (["up-left", 5, 2], "no move 'up-left'"),
        (["right", 3, 2], "empty cell"),
        (["right", -1, 2], "empty cell"),
        (["right", 5, 8], "never deal a 8"),
        (["swap", 0, 1], "holds no swap"),
        (["undo"], "holds no undo"),
    ],
)
def test_an_illegal_turn_is_named(turn, cause):
    with pytest.raises(IllegalTurnError, match=f"Turn 1 .*{cause}"):
        read(start="2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0", turns=[turn], undone=0)
