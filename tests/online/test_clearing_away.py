"""What is abandoned expires, and what a player removes is gone."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from tests.games import long_game
from tests.journals import store_ranked_game
from tests.players import Member, Player, online
from tests.servers import run_async
from tilefold.online.players import hash_of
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
    games, races = [ann.match, ann.open_race()], []
    for host, guest in ((ann, bo), (bo, ann)):
        races.append(race(host, guest))
        host.wish("resign")
        host.until("state")
    for mode in ("daily", "4x4"):
        ann.finish_attempt(mode, 20, "Ann")
        games.append(ann.match)
    assert ann.ask("DELETE", "player").json() == {"entries": 6}
    assert ann.ask("DELETE", "player").json() == {"entries": 0}
    # That today's try is used is all that stays, and only until the day ends.
    assert ann.ask("POST", "attempts", mode="daily").json()["code"] == "tried"
    assert bo.ask("GET", "leaderboards/daily/day").json()["own"]["rank"] == 1
    registry.clock.ahead += DAY
    run_async(MatchRegistry(database, registry.clock).sweep())
    left = everything(database)
    assert [trace for trace in (hash_of(ann.token), "Ann", *games) if trace in left] == []
    assert '"unknown"' in still_open.recv(30)
    assert ann.connect(games[-1])["code"] == "unknown"
    assert [bo.connect(match)["result"]["reason"] for match in races] == ["resigned"] * 2
    assert ann.connect(races[0])["you"] is None
    bo.ask("DELETE", "player")
    assert not any(trace in everything(database) for trace in (hash_of(bo.token), *races))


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
    run_async(database.write(lambda db: removal.mark_games_of(db, hash_of(ann.token))))
    run_async(database.write(removal.delete_some_marked))
    # One that slides nothing is answered without the database.
    ann.send_move(1, ann.board.legal_moves[0])
    assert ann.receive()["code"] == ann.connect(long_match)["code"] == "unknown"
    run_async(MatchRegistry(database, registry.clock).sweep())
    assert long_match not in everything(database)
    assert "Moved" not in everything(database)


def test_a_guest_who_deletes_everything_leaves_a_room_and_its_journal(registry, database_url):
    host = Member(registry.url)
    host.open_room()
    ann, bo = (Member(registry.url).join(host.match, name) for name in ("Ann", "Bo"))
    host.wish("start")
    for guest in (ann, bo):
        guest.until("room", round=1)
    registry.clock.ahead += 3
    for _ in range(10):
        ann.move(2)
        bo.move(2)
    host.send("stop", round=1)
    host.until("standings", final=True)
    ann.ask("DELETE", "player").raise_for_status()
    assert hash_of(ann.token) not in everything(registry.database)
    ann.ask("PUT", "player", nickname="Later")
    host.until_member(ann.seat, removed=True)
    assert host.refusal("remove", seat=ann.seat, removed=False) == "out_of_step"

    def seats_with_games(connection):
        return connection.scalars(sa.select(tables.room_games.c.seat)).all()

    left = everything(registry.database)
    assert [trace for trace in ("Ann", '"Moved"') if trace in left] == []
    games = (host.ask("GET", f"rooms/{host.match}/games/1/{it.seat}") for it in (ann, bo))
    assert [game.status_code for game in games] == [404, 200]
    assert run_async(registry.database.read(seats_with_games)) == [bo.seat]
    results = host.ask("GET", f"rooms/{host.match}/results").text
    assert [line.split(",")[1] for line in results.splitlines()[1:]] == ["Bo"]
    with online(database_url) as afresh:
        host.url = afresh.url
        assert host.ask("GET", f"rooms/{host.match}/results").text == results


def test_moves_that_slide_nothing_are_answered_and_not_stored(registry, database, database_url):
    ann = start_ranked(registry.url)

    def push_left(times):
        for _ in range(times):
            ann.send_move(ann.number + 1, "left")
            moved = ann.until("moved")
        return moved

    while push_left(1)["cell"] is not None:
        pass
    before = everything(database)
    assert (push_left(40)["cell"], everything(database)) == (None, before)
    ann.send_move(ann.number + 1, ann.board.legal_moves[0])
    number = ann.until("moved")["number"]
    with online(database_url) as afresh:
        assert ann.connect(ann.match, afresh.url)["seats"][0]["number"] == number > 40


def test_what_nobody_can_reach_expires_and_what_is_posted_stays(registry, database):
    poster, shy, idle, named = (Player(registry.url) for _ in range(4))
    poster.finish_attempt("4x4", 20, "Poster")
    shy.finish_attempt("daily", 20)
    scoreless = idle.ask("POST", "attempts", mode="daily").json()["id"]
    named.ask("PUT", "player", nickname="Unused")
    link = hash_of(named.ask("POST", "transfers").json()["code"])
    room = named.ask("POST", "rooms", size="4x4").json()["id"]
    traces = [
        scoreless,
        link,
        room,
        shy.match,
        "Unused",
        hash_of(shy.token),
        "Poster",
        poster.match,
    ]

    def left_after(days):
        registry.clock.ahead += days * DAY
        while run_async(MatchRegistry(database, registry.clock).sweep()):
            pass
        stored = everything(database)
        return [trace for trace in traces if trace in stored]

    def addresses():
        stored = sa.select(tables.matches.c.address).where(tables.matches.c.address.is_not(None))
        return run_async(database.read(lambda db: db.scalars(stored).all()))

    (address,) = addresses()
    assert address not in hash_of("127.0.0.1")
    assert (left_after(2), addresses()) == (traces[2:], [])
    assert left_after(360) == traces[3:]
    assert left_after(5) == traces[4:]
    assert left_after(35) == traces[6:]
