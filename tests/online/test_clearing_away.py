"""What is abandoned expires, and what a player removes is gone."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from tests.games import long_game
from tests.journals import store_ranked_game
from tests.players import Player
from tests.servers import run_async
from tilefold.online.players import player_of
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import removal, tables
from tilefold.online.storage.database import Database

DAY = 86400


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


def everything(database):
    def dump(connection):
        return [connection.execute(sa.select(t)).all() for t in tables.metadata.sorted_tables]

    return str([tuple(row) for rows in run_async(database.read(dump)) for row in rows])


def start_ranked(url):
    player = Player(url)
    player.connect(player.ask("POST", "attempts", mode="5x5").json()["id"])
    return player


def race(host, guest):
    host.connect(host.open_race())
    guest.connect(host.match)
    host.until("state", round=1)
    return host.match


def test_a_ranked_game_ends_after_thirty_days_without_a_move(registry, database):
    def sweep_after(days):
        registry.clock.ahead += days * DAY
        run_async(MatchRegistry(database, registry.clock).sweep())

    idle, active, unplayed = (start_ranked(registry.url) for _ in range(3))
    idle.move(20)
    sweep_after(20)
    active.move()
    sweep_after(11)
    assert active.connect(active.match)["result"] is None
    assert unplayed.match not in everything(database)
    assert idle.connect(idle.match)["result"] == {"winner": None, "reason": "abandoned"}
    assert idle.ask("POST", "entries", match=idle.match, nickname="Ann").is_success
    assert idle.ask("POST", "attempts", mode="5x5").json()["id"] != idle.match


def test_removing_a_player_leaves_nothing_of_them_and_all_of_the_others(registry, database):
    ann, bo = start_ranked(registry.url), Player(registry.url)
    still_open = ann.socket
    bo.finish_attempt("daily", 20, "Bo")
    games = [ann.match, ann.open_race()]
    for host, guest in ((ann, bo), (bo, ann)):
        games.append(race(host, guest))
        host.wish("resign")
        host.until("state")
    for mode in ("daily", "4x4"):
        ann.finish_attempt(mode, 20, "Ann")
        games.append(ann.match)
    assert ann.ask("DELETE", "player").json() == {"entries": 6}
    assert ann.ask("DELETE", "player").json() == {"entries": 0}
    left = everything(database)
    assert [trace for trace in (player_of(ann.token), "Ann", *games) if trace in left] == []
    assert '"unknown"' in still_open.recv(30)
    assert ann.connect(games[-1])["code"] == "unknown"
    assert bo.ask("GET", "leaderboards/daily/day").json()["own"]["rank"] == 1


def test_a_rival_may_finish_a_race_that_is_under_way(registry):
    ann, bo = Player(registry.url), Player(registry.url)
    race(ann, bo)
    ann.ask("DELETE", "player").raise_for_status()
    registry.clock.ahead += 3
    bo.move(30)
    registry.clock.ahead += 180
    bo.send_move(31)
    assert bo.until("state")["result"] == {"winner": 1, "reason": "clock"}


def test_a_removal_that_was_cut_off_takes_no_move_and_is_finished_later(
    registry, database, database_url
):
    ann = start_ranked(registry.url)
    long_match = store_ranked_game(database_url, ann.token, long_game(2500))
    run_async(database.write(lambda db: removal.mark_games_of(db, player_of(ann.token))))
    run_async(database.write(removal.delete_some_marked))
    ann.send_move(1)
    assert ann.receive()["code"] == ann.connect(long_match)["code"] == "unknown"
    run_async(MatchRegistry(database, registry.clock).sweep())
    assert everything(database) == "[]"
