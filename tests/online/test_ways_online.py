"""Blocks in rooms and races."""

from tests.online.test_referee import ask
from tests.online.test_rooms import gather, start
from tests.players import online
from tests.servers import scratch_database
from tilefold import Board, Rules
from tilefold.core.game import replay
from tilefold.core.record import read_record
from tilefold.online import events, referee
from tilefold.online.match import Match
from tilefold.online.requests import Move


def test_a_room_is_played_around_blocks_and_refuses_a_layout_with_no_game():
    with online(scratch_database()) as site:
        host, (ann,) = gather([site.url], ["Ann"], size="3x3", blocks=[4], goal="endless")
        start(host, [ann])
        site.clock.ahead += 3
        ann.move(8)
        state = ann.connect(ann.match)
        refused = host.ask("POST", "rooms", size="2x2", blocks=[0, 3])
    assert (state["rules"]["blocks"], Board.parse(state["you"]["board"])) == ([4], ann.board)
    assert ann.board.shape.blocks == (4,)
    assert (refused.is_client_error, "three cells open" in refused.text) == (True, True)


def test_a_race_ends_when_both_are_stuck_though_walled_in_cells_are_empty():
    rules = Rules("2x6", "endless", 0, blocks=[1, 3, 6, 7, 8, 9])
    opening = [*referee.open_race("ann", rules, 60, now=0), events.Joined("bo")]
    opening.append(events.Started("0,x,0,x,8,0/x,x,x,x,16,32", ["a", "c"], 0, 60))
    race = Match.of(events.decode(events.encode(opening)))
    for seat, player in enumerate(("ann", "bo")):
        while moves := race.seats[seat].board.legal_moves:
            race = ask(race, player, Move(1, race.seats[seat].number + 1, moves[0]), 5)
    assert (race.result.reason, bool(race.seats[1].board.empty_cells)) == ("stuck", True)
    game = replay(read_record(race.record_text(1)))
    assert (game.rules, game.board) == (rules, race.seats[1].board)
