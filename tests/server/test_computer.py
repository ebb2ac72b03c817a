"""The routes for hints, imports and reviews."""

import json
import os
import shutil
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import tilefold
from tests.formats import writers
from tests.games import long_game, play
from tests.servers import serving, tilefold_process, wait_until_warm, without_engine
from tilefold import Board, Game
from tilefold.ai import rank_moves
from tilefold.server import games
from tilefold.server.site import build_site

BOARD = "2,2,0,0/0,8,0,0/0,0,4,0/0,0,0,0"
GAME = play(Game(seed=5), 40)


@pytest.fixture
def client(warm_server):
    with httpx.Client(base_url=f"{warm_server}api/", timeout=60) as client:
        yield client


def test_a_hint_is_what_rank_moves_gives(client):
    moves = client.post("hint", json={"board": BOARD, "four_chance": 0.5}).json()["moves"]
    assert moves == [entry._asdict() for entry in rank_moves(Board.parse(BOARD), 0.5)]
    for same in (Board.parse(BOARD).rows, Board.parse(BOARD).cells, Board.parse(BOARD).code):
        assert (
            client.post("hint", json={"board": same, "four_chance": 0.5}).json()["moves"] == moves
        )
    assert client.post("hint", json={"board": "2,4/4,2"}).json() == {"moves": []}


def test_a_hint_in_an_endgame_gives_its_chances(client):
    board = "16384,8192,1024,2/4096,2048,512,2/256,128,64,2/2,2,2,2"
    endgame = client.post("hint", json={"board": board}).json()["endgame"]
    assert (endgame["tile"], endgame["exact"]) == (128, True)
    assert endgame["chances"]["left"] == pytest.approx(0.806, abs=0.0005)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"board": "2,3/0,0"}', 422, "'3'"),
        ('{"board": "\\ud800,0/0,0"}', 422, ""),
        ('{"board": 4}', 422, "board"),
        ('{"board": "2,0/0,0", "depth": 99}', 422, "depth"),
        ('{"board": "2,0/0,0", "four_chance": NaN}', 422, "four_chance"),
        ('{"board": "2,0/0,0", "seed": 1}', 422, "seed"),
        ("{", 422, "JSON"),
        (" " * 20_000, 413, "limit"),
    ],
    ids=range(8),
)
def test_a_bad_question_gets_a_clear_refusal(client, body, status, cause):
    response = client.post("hint", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, response.json()["code"]) == (status, "refused")
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("bad", ["{", b"{}", '{"board": "3"}'])
def test_the_socket_gives_the_same_hints_and_closes_on_a_bad_question(client, warm_server, bad):
    with connect(f"ws{warm_server[4:]}api/hint/socket", proxy=None) as socket:
        socket.send(json.dumps({"board": BOARD}))
        assert json.loads(socket.recv()) == client.post("hint", json={"board": BOARD}).json()
        socket.send(bad)
        with pytest.raises(ConnectionClosed, match="1008"):
            socket.recv()


def test_a_body_with_no_stated_length_is_limited_too(client):
    assert client.post("hint", content=iter([b" " * 9000] * 3)).status_code == 413


@pytest.mark.slow
def test_damaged_weights_are_reported_to_whoever_asks(tmp_path):
    unwanted = shutil.ignore_patterns("4x4.weights")
    shutil.copytree(Path(tilefold.__file__).parent, tmp_path / "tilefold", ignore=unwanted)
    (tmp_path / "tilefold/ai/strong/shipped/4x4.weights").write_text("not weights")
    with tilefold_process(cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}) as server:
        wait_until_warm(server.url)
        refusal = httpx.post(f"{server.url}api/hint", json={"board": BOARD}).json()
        assert httpx.get(f"{server.url}api/health").json()["computer_player"] == "broken"
    assert refusal["code"] == "broken"
    assert "4x4.weights is damaged" in refusal["detail"]


def test_an_import_becomes_a_record_and_a_fault_names_its_turn(client):
    record = client.post("import", content=writers.verse(GAME)).json()
    assert record["turns"] == [list(turn) for turn in GAME.record.turns]
    refusal = client.post("import", content=writers.verse(GAME)[:-1]).json()
    assert (refusal["cause"], refusal["turn"]) == ("cut", 40)


def test_imports_need_no_engine_and_are_limited_per_client(monkeypatch):
    monkeypatch.setattr(games, "BURST", 2)
    monkeypatch.setattr(games, "PER_SECOND", 1e-6)
    app = without_engine(build_site())
    with serving(app, proxies=["127.0.0.1"]) as url, httpx.Client(base_url=url) as client:
        answers = [
            client.post("api/import", content="replay_%&", headers={"X-Forwarded-For": address})
            for address in ["127.0.0.2"] * 3 + ["127.0.0.3"]
        ]
        hint = client.post("api/hint", json={"board": BOARD}, headers={"Prefer": "wait=0"})
        assert hint.json()["code"] == "warming"
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200]


def test_reviews_report_progress_and_abandoned_ones_keep_no_slot(client):
    text = writers.record(long_game(3000))
    for _ in range(games.AT_ONCE + 1):
        with client.stream("POST", "review", content=text) as response:
            lines = response.iter_lines()
            progress = json.loads(next(lines))
            assert 0 < progress["done"] < progress["total"] == 3000
    *_, last = client.post("review", content=writers.record(GAME)).iter_lines()
    assert len(json.loads(last)["moves"]) == 40
