"""A long game is sent whole, but it is replayed once, and its sending is paced."""

import io
import json
import time
import zlib

import pytest

import tilefold
from tests.games import long_game
from tests.journals import store_ranked_game
from tests.players import HTTP, Player, online
from tests.servers import scratch_database
from tilefold.online import loading
from tilefold.server import app

GAME = long_game(2500)
TURNS = [list(turn) for turn in GAME.record.turns]


def owner_of_long_game(registry, database_url):
    HTTP.get(f"{registry.url}api/health/database").raise_for_status()
    ann = Player(registry.url)
    assert ann.connect(store_ranked_game(database_url, ann.token, GAME))["turns"] == TURNS
    return ann


def test_a_long_game_is_resumed_repeated_and_replayed_whole(database_url):
    with online(database_url) as registry:
        ann = owner_of_long_game(registry, database_url)
        assert ann.board == GAME.board
        for _ in range(3):
            ann.send_move(1)
        assert [ann.receive()["turns"] for _ in range(3)] == [TURNS] * 3
        ann.move(4)
        ann.wish("resign")
        ann.until("state")
        ann.ask("POST", "entries", match=ann.match, nickname="Ann").raise_for_status()
        record = ann.ask("GET", f"entries/{ann.match}").content
    assert tilefold.load(io.BytesIO(record)).board == ann.board != GAME.board


def test_a_client_is_not_sent_the_turns_that_it_has(registry, database_url):
    ann = owner_of_long_game(registry, database_url)
    for known, left_out in ((TURNS[:1], 1), (TURNS, 2500), (TURNS[1:], 0), (TURNS * 2, 0), ([], 0)):
        crc32 = zlib.crc32(json.dumps(known, separators=(",", ":")).encode())
        state = ann.connect(ann.match, hello={"known_turns": {"count": len(known), "crc32": crc32}})
        assert (state["turns_left_out"], state["turns"]) == (left_out, TURNS[left_out:])


@pytest.mark.parametrize(("kept_turns", "rows_read_again"), [(10_000, 0), (1000, 2502)])
def test_coming_back_reads_no_row_again_unless_the_memory_is_full(
    monkeypatch, kept_turns, rows_read_again
):
    rows, decode, url = [], loading.decode, scratch_database()
    monkeypatch.setattr(loading, "decode", lambda batch: rows.append(batch) or decode(batch))
    monkeypatch.setattr(loading, "_KEPT_TURNS", kept_turns)
    with online(url) as registry:
        ann = owner_of_long_game(registry, url)
        ann.move()
        board = ann.board
        ann.socket.close()
        while registry._live:
            time.sleep(0.01)
        rows.clear()
        ann.connect(ann.match)
    assert (ann.board, len(rows)) == (board, rows_read_again)


def test_an_address_past_its_bytes_waits_and_small_games_do_not(monkeypatch):
    monkeypatch.setattr(app, "LONG_GAME_BYTES_AT_ONCE", 50_000)
    monkeypatch.setattr(app, "LONG_GAME_BYTES_PER_SECOND", 1)
    with online(url := scratch_database()) as registry:
        ann = owner_of_long_game(registry, url)
        ann.send_move(1)
        assert Player(registry.url).finish_attempt("5x5", 20) > 0
        with pytest.raises(TimeoutError):
            ann.socket.recv(0.2)
