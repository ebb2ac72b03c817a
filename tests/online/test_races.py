"""Races through the real server, on both databases."""

import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.players import HTTP, Player, online
from tests.postgres import free_port
from tests.servers import run_async, scratch_database, tilefold_process
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import matches
from tilefold.online.storage.database import Database
from tilefold.server import running, sockets
from tilefold.server.hosts import Address
from tilefold.server.network import network_addresses


def meet(first_url, second_url=None, **terms):
    ann, bo = Player(first_url), Player(second_url or first_url)
    assert ann.connect(ann.open_race(size="6x6", **terms))["round"] == 0
    bo.connect(ann.match)
    ann.until("state", round=1)
    return ann, bo


def race_on(registry, **terms):
    players = meet(registry.url, **terms)
    registry.clock.ahead += 3
    return players


def without_countdown(database_url):
    """A process of its own, whose clock cannot be put forward."""
    code = "import tilefold.online.rounds as it; it.COUNTDOWN = 0\n"
    code += "import tilefold.cli; tilefold.cli.main()"
    return tilefold_process("--database", database_url, command=[sys.executable, "-c", code])


def test_a_burst_is_played_and_seen_by_the_rival_and_a_watcher(registry):
    ann, bo = race_on(registry)
    watcher = Player(registry.url)
    assert watcher.connect(ann.match)["you"] is None
    last = ann.move(50)
    assert bo.until("moved", number=50) == watcher.until("moved", number=50) == last
    watcher.send_move(1)
    assert watcher.until("state")["refused"]
    assert watcher.state["seats"][0]["board"] == str(ann.board)


def test_a_repeat_counts_once_and_a_gap_resyncs(registry):
    ann, _ = race_on(registry)
    ann.move(3)
    board = ann.board
    for number, refused in ((3, False), (5, True)):
        ann.send_move(number)
        assert (ann.receive()["refused"], ann.number, ann.board) == (refused, 3, board)


def test_the_server_ends_the_race_on_time_by_itself(registry):
    ann, bo = race_on(registry, seconds=1)
    assert bo.until("state")["result"] == {"winner": None, "reason": "clock"}
    ann.until("state")
    ann.send_move(1)
    assert ann.receive()["refused"]


def test_malformed_messages_get_an_error_and_harm_nothing(registry):
    ann, _ = race_on(registry)
    for text in [
        "{",
        "[]",
        b"\xff",
        " " * 2000,
        '{"type": "score", "score": 1}',
        '{"type": "move", "round": 1, "number": "1", "move": "up"}',
        '{"type": "move", "round": 1, "number": 1, "move": "up-left"}',
        '{"type": "move", "round": 1, "number": 1, "move": "up", "seat": 1}',
        f'{{"type": "hello", "token": "{ann.token}"}}',
    ]:
        ann.socket.send(text)
        assert ann.receive()["code"] == "malformed"
    assert ann.move()["number"] == 1
    assert [Player(registry.url).connect(match)["code"] for match in ("0" * 16, "%00")] == [
        "unknown"
    ] * 2


def test_abandoned_matches_expire_and_are_cleared_away(database_url):
    with online(database_url) as registry:
        ann = Player(registry.url)
        match = ann.open_race()

        def sweep_after(seconds):
            registry.clock.ahead += seconds
            with closing(Database(database_url)) as database:
                assert run_async(MatchRegistry(database, registry.clock).sweep())

        sweep_after(3601)
        assert Player(registry.url).connect(match)["result"]["reason"] == "abandoned"
    with online(database_url) as registry:
        sweep_after(3602 + 7 * 86400)
        assert ann.connect(match, registry.url)["code"] == "unknown"


def test_limits_on_rate_matches_and_connections(monkeypatch):
    monkeypatch.setattr(matches, "MAX_OPEN_MATCHES", 1)
    monkeypatch.setattr(sockets, "MAX_PER_ADDRESS", 2)
    with online(scratch_database()) as registry:
        ann, bo = race_on(registry)
        assert Player(registry.url).connect(ann.match)["code"] == "busy"
        assert ann.ask("POST", "matches", size="4x4").status_code == 429
        ann.socket.socket.sendall(b"\x81\x80\0\0\0\0" * 2 * sockets.BURST)  # Empty text frames.
        assert ann.until("error", code="limited")
        bo.wish("resign")
        bo.until("state")
        assert ann.ask("POST", "matches", size="4x4").status_code == 201


@pytest.mark.parametrize(("proxies", "status"), [([], 429), (["127.0.0.1"], 201)])
def test_forwarded_addresses_count_only_from_a_named_proxy(monkeypatch, proxies, status):
    monkeypatch.setattr(matches, "MAX_OPEN_MATCHES", 1)
    with online(scratch_database(), proxies=proxies) as registry:
        for address in ("127.0.0.2", "127.0.0.3"):
            headers = {"Authorization": f"Bearer {'a' * 32}", "X-Forwarded-For": address}
            response = HTTP.post(f"{registry.url}api/matches", json={}, headers=headers)
    assert response.status_code == status


def test_origins_are_checked_and_the_invitation_uses_the_public_address():
    with online(scratch_database(), Address(public_url="https://play.example/2048")) as registry:
        ann = Player(registry.url)
        match = ann.open_race()
        for origin in (registry.url[:-1], "https://play.example"):
            assert ann.connect(match, origin=origin)["type"] == "state"
        for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
            with pytest.raises(InvalidStatus, match="403"):
                ann.connect(match, origin=origin)
        invite = ann.ask("GET", f"matches/{match}/invite").json()
    assert (invite["link"], invite["local_only"]) == (
        f"https://play.example/2048/?match={match}",
        False,
    )


def test_a_server_on_the_network_invites_to_its_network_address():
    links = [f"http://{address}:1/" for address in network_addresses()] or [None]
    assert Address("0.0.0.0", 1).for_friends("http://localhost:1/") == links[0]
    assert Address("0.0.0.0", 1).for_friends("http://desk.home:1/") == "http://desk.home:1/"
    assert Address().for_friends("http://localhost:1/") is None


def test_a_move_that_cannot_be_stored_is_not_acknowledged_and_no_token_is_stored(tmp_path):
    with (
        online(f"sqlite:///{tmp_path}/db") as registry,
        closing(sqlite3.connect(tmp_path / "db")) as db,
    ):
        ann, _ = race_on(registry)
        db.execute("CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'x'); END")
        ann.send_move(1, ann.board.legal_moves[0])
        assert ann.receive()["code"] == "database"
        db.execute("DROP TRIGGER full")
        ann.connect(ann.match)
        assert ann.move()["number"] == 1
        assert ann.token not in "".join(db.iterdump())


def test_kill_9_loses_no_acknowledged_move(database_url):
    with without_countdown(database_url) as server:
        ann, bo = meet(server.url)
        bo.move(10)
        for number in range(1, 41):
            ann.send_move(number)
        ann.until("moved", seat=0, number=20)
        server.kill()
    board = bo.board
    with tilefold_process("--database", database_url) as server:
        assert ann.connect(ann.match, server.url)["seats"][0]["number"] >= 20
        bo.connect(ann.match, server.url)
        assert (bo.board, bo.move()["number"]) == (board, 11)
        assert ann.move()["number"] > 20


def test_a_clean_shutdown_tells_the_players_and_logs_no_token():
    with tilefold_process(stderr=subprocess.PIPE) as server:
        ann, bo = meet(server.url)
        server.terminate()
        with pytest.raises(ConnectionClosed, match="1012"):
            ann.receive()
        log = server.communicate(timeout=60)[1]
    assert f"race {ann.match} began" in log
    assert not any(text in log for text in (ann.token, bo.token, "Traceback"))


@pytest.mark.slow
def test_a_race_across_two_processes_outlives_one_and_a_database_restart(postgres):
    url = postgres.new_database()
    with ExitStack() as stack:
        first, second = (stack.enter_context(without_countdown(url)) for _ in range(2))
        ann, bo = meet(first.url, second.url)
        for number in range(1, 41):
            for player in (ann, bo):
                player.send_move(number)
        for player in (ann, bo):
            seen = [player.until("moved") for _ in range(80)]
            for seat in (0, 1):
                assert [m["number"] for m in seen if m["seat"] == seat] == list(range(1, 41))

        first.kill()
        board = ann.board
        ann.connect(ann.match, second.url)
        assert ann.board == board
        assert ann.move() == bo.until("moved")

        third = stack.enter_context(tilefold_process("--database", url))
        ann.connect(ann.match, third.url)
        postgres.stop()
        try:
            bo.send_move(41)
            assert bo.receive()["code"] == "database"
        finally:
            postgres.start()
        bo.connect(bo.match)
        assert bo.move() == ann.until("moved")
        assert ann.move()["number"] == 42


def test_with_the_database_away_only_online_play_says_so():
    with online(f"postgresql://nobody@127.0.0.1:{free_port()}/none") as registry:
        ann = Player(registry.url)
        assert ann.ask("POST", "matches", size="4x4").json()["code"] == "database"
        assert ann.connect("0" * 16)["code"] == "database"
        statuses = [
            HTTP.get(registry.url + path).status_code
            for path in ("", "api/health", "api/health/database")
        ]
    assert statuses == [200, 200, 503]


def test_a_connection_that_answers_no_ping_is_dropped(monkeypatch):
    monkeypatch.setattr(running, "PING_EVERY", 0.1)
    with online(scratch_database()) as registry:
        address = ("127.0.0.1", urlsplit(registry.url).port)
        with socket.create_connection(address, timeout=30) as silent:
            silent.sendall(
                f"GET /api/matches/{'0' * 16}/socket HTTP/1.1\r\nHost: localhost\r\n"
                "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
            )
            assert silent.makefile("rb").read().endswith(b"keepalive ping timeout")


def test_nothing_starts_against_someone_who_has_left_and_those_who_ask_are_told(registry):
    ann, bo = Player(registry.url), Player(registry.url)
    match = ann.open_race()
    assert bo.connect(match, hello={"presence": True})["round"] == 0
    assert bo.receive() == {"type": "presence", "away": [0]}
    assert ann.connect(match)["round"] == bo.until("state")["round"] == 1
    ann.wish("resign")
    ann.wish("rematch")
    while not ann.until("state")["seats"][0]["offers"]:
        pass
    ann.socket.close()
    bo.until("presence", away=[0])
    bo.wish("rematch")
    assert bo.until("state")["round"] == 1
    assert ann.connect(match)["round"] == 2


def test_a_move_that_has_waited_past_its_expiry_is_not_played(registry):
    ann, _ = race_on(registry)
    ann.send("move", round=1, number=1, move="up", expires=registry.clock() - 1)
    assert (ann.receive()["refused"], ann.number) == (True, 0)
    ann.send("move", round=1, number=1, move="up", expires=registry.clock() + 60)
    assert ann.receive()["type"] == "moved"
