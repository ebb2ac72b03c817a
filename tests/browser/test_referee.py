"""The page's referee, for races on one device, is held to the server's."""

import json
import random
from contextlib import suppress

from tests.online.test_referee import after
from tilefold import Rules
from tilefold.online import referee, rounds
from tilefold.online.events import Joined, Moved, Started
from tilefold.online.match import Match
from tilefold.online.requests import Move, OutOfStepError, Resign

SECONDS = 20
START = "2,0/2,0"
PLAYERS = ("ann", "bo")
# The page is dealt the tiles that the server dealt. If it takes a move that the server refused, it
# deals its own, and the scores or boards then differ.
REFEREE = """async ({ Race }, races) => {
  const { Game } = await import("~/core/game.js");
  const { boardText, parseBoard } = await import("~/core/board.js");
  const outcomes = JSON.parse(races).map(([rules, start, seconds, requests]) => {
    const games = [0, 1].map(() => new Game(rules, { board: parseBoard(start) }));
    const race = new Race(rules, seconds, 0, { games });
    return requests.map(([seat, move, now, tile]) => {
      const game = games[seat];
      game.move = tile ? () => game.play({ move, ...tile }) : Game.prototype.move;
      race.tick(now);
      if (move) race.move(seat, move, now);
      else race.resign(seat);
      return [race.result, games.map(({ board }) => boardText(board))];
    });
  });
  return JSON.stringify(outcomes);
}"""


def refereed_by_the_server(seed):
    """A random race, with what stands after each request. Some come too early or late."""
    chance = random.Random(seed)
    rules = Rules("2x2", chance.choice([16, 64]), 0.1)
    started = Started(START, [f"a{seed}", f"b{seed}"], rounds.COUNTDOWN, rounds.COUNTDOWN + SECONDS)
    match = Match.of([*referee.open_race("ann", rules, SECONDS, 0), Joined("bo"), started])
    requests, states = [], []
    for now in range(2000, 25_000, chance.choice([125, 1000])):
        seat = chance.randrange(2)
        move = chance.choice(rules.shape.moves) if chance.random() > 0.004 else None
        request = Move(1, match.seats[seat].number + 1, move) if move else Resign(1)
        match, happened = after(match, referee.tick(match, now / 1000)), []
        with suppress(OutOfStepError):
            happened = referee.decide(match, PLAYERS[seat], request, now / 1000)
        match = after(match, happened)
        dealt = [it for it in happened if isinstance(it, Moved) and it.value]
        tile = dealt and {"cell": dealt[0].cell, "value": dealt[0].value}
        result = match.result and {"winner": match.result.winner, "reason": match.result.reason}
        requests.append([seat, move, now, tile or None])
        states.append([result, [str(seat.board) for seat in match.seats]])
    return [vars(rules), START, SECONDS, requests], states


def test_the_pages_referee_decides_as_the_servers_does(visit):
    races, expected = zip(*map(refereed_by_the_server, range(150)), strict=True)
    # Playwright is slow to pass many small values, and quick with one text.
    assert json.loads(visit().run("core/race.js", REFEREE, json.dumps(races))) == list(expected)
    results = [states[-1][0] for states in expected]
    assert {result["reason"] for result in results} == {"goal", "stuck", "clock", "resigned"}
    assert {result["winner"] for result in results} == {0, 1, None}
