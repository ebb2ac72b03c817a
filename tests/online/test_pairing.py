"""Racing anyone, and the computer rivals on the daily leaderboard."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

import tilefold
from tests.players import Player, online
from tilefold.online.storage.tables import events


@pytest.fixture
def sites(database_url):
    """Two servers that share only the database."""
    with online(database_url) as first, online(database_url) as second:
        yield first, second


def pair(player, method="POST"):
    return player.ask(method, "pairing").raise_for_status().json()["id"]


def test_presses_at_once_give_each_player_one_race(sites):
    players = [Player(sites[n % 2].url) for n in range(6)]
    with ThreadPoolExecutor(12) as threads:
        list(threads.map(pair, players * 2))
    races = [pair(player) for player in players]
    assert all(races)
    assert [races.count(race) for race in races] == [2] * 6
    for player, race in zip(players, races, strict=True):
        assert player.ask("GET", "matches").json() == [{"id": race}]


def test_only_those_who_still_wait_are_paired_and_strangers_see_only_names(sites):
    site = sites[0]
    ann, bo, cy = (Player(site.url) for _ in range(3))
    ann.ask("PUT", "player", nickname="Annika")
    assert pair(cy) is pair(cy) is pair(cy, "DELETE") is pair(bo) is None
    site.clock.ahead += 3
    assert pair(ann) is None
    race = pair(bo)
    assert race == pair(ann, "DELETE")
    assert cy.connect(race)["code"] == "unknown"
    ann.connect(race)
    assert [seat["name"] for seat in bo.connect(race)["seats"]] == ["Annika", None]
    bo.wish("resign")
    ann.until("state", round=1)
    assert ann.until("state")["result"] == {"winner": 0, "reason": "resigned"}
    assert pair(bo) is None

    ann.ask("DELETE", "player").raise_for_status()
    assert [seat["name"] for seat in bo.connect(race)["seats"]] == [None, None]
    engine = sa.create_engine(site.database.url)
    with engine.connect() as connection:
        assert "Annika" not in "".join(connection.scalars(sa.select(events.c.batch)))
    engine.dispose()


def test_every_process_shows_the_same_unranked_rivals_until_the_day_turns(sites):
    def leaderboard(site, mode="daily"):
        return Player(site.url).ask("GET", f"leaderboards/{mode}/day").json()

    today = leaderboard(sites[0])
    assert today == leaderboard(sites[1])
    assert (today["players"], today["top"]) == (0, [])
    assert sorted(it["level"] for it in today["rivals"]) == [2, 5, 7]
    assert leaderboard(sites[0], "4x4")["rivals"] == []
    sites[0].clock.ahead += 86400
    assert leaderboard(sites[0])["rivals"] != today["rivals"]


def test_an_entry_has_the_time_of_each_move_so_that_it_can_be_raced(registry):
    ann = Player(registry.url)
    ann.connect(ann.ask("POST", "attempts", mode="4x4").json()["id"])
    ann.move(8)
    registry.clock.ahead += 3600
    ann.move(16)
    ann.wish("resign")
    ann.until("state")
    ann.ask("POST", "entries", match=ann.match, nickname="Ann").raise_for_status()
    times = tilefold.load(io.BytesIO(ann.ask("GET", f"entries/{ann.match}").content)).record.times
    assert [time // 3_600_000 for time in sorted(times)[-2:]] == [0, 1]
