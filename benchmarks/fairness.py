"""What one costly client does to everyone else, on loopback: python -m benchmarks.fairness

The costly client is a process of its own, at 127.0.0.2. Meanwhile another client asks for the
server's health, plays moves and has a 100-move game reviewed. The first row is the idle server.
It needs Linux.
"""

import argparse
import contextlib
import gzip
import json
import socket
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

from benchmarks.memory import megabytes
from tests.formats import writers
from tests.games import long_game, play
from tests.journals import store_ranked_game
from tests.players import HTTP, Player
from tests.postgres import running_postgres
from tests.servers import scratch_database, tilefold_process, wait_until_warm
from tilefold import Game

COSTLY = "127.0.0.2"
TOKEN = "c" * 32
SHORT_GAME = writers.record(play(Game(seed=5), 100))


class Setting(NamedTuple):
    url: str
    long_matches: list[str]
    long_record: str
    too_long: bytes


def http_client(setting):
    transport = httpx.HTTPTransport(local_address=COSTLY)
    return httpx.Client(base_url=f"{setting.url}api/", transport=transport, timeout=120)


@contextlib.contextmanager
def seated(setting, match):
    address = f"ws{setting.url[4:]}api/matches/{match}/socket"
    options = {"proxy": None, "max_size": None, "max_queue": None, "source_address": (COSTLY, 0)}
    with connect(address, **options) as connection:
        connection.send(json.dumps({"type": "hello", "token": TOKEN}))
        connection.recv()
        yield connection


def nothing(_):
    time.sleep(3)


def six_million_turns(setting):
    with http_client(setting) as client:
        answer = client.post("import", content=setting.too_long)
    return f"{answer.json()['cause']!r} after {answer.elapsed.total_seconds():.2f} s"


def eight_stalled_uploads(setting):
    place = urlsplit(setting.url)
    with contextlib.ExitStack() as stack:
        for _ in range(8):
            upload = socket.create_connection((place.hostname, place.port), None, (COSTLY, 0))
            stack.enter_context(upload).sendall(
                b"POST /api/review HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n\r\n{"
            )
        time.sleep(3)


def eight_long_reviews(setting):
    def review(_):
        with (
            contextlib.suppress(httpx.ReadTimeout),
            client.stream("POST", "review", content=setting.long_record, timeout=6) as answer,
        ):
            for _ in answer.iter_lines():
                if time.monotonic() > end:
                    return

    end = time.monotonic() + 6
    with http_client(setting) as client, ThreadPoolExecutor(8) as threads:
        list(threads.map(review, range(8)))


def opening_three_long_games(setting):
    def visit(match):
        start = time.perf_counter()
        with seated(setting, match):
            return time.perf_counter() - start

    with ThreadPoolExecutor(3) as threads:
        return f"all open after {max(threads.map(visit, setting.long_matches)):.2f} s"


def thirty_repeats(setting):
    with seated(setting, setting.long_matches[0]) as connection:
        start = time.perf_counter()
        for _ in range(30):
            connection.send(json.dumps({"type": "move", "round": 1, "number": 1, "move": "up"}))
        size = sum(len(connection.recv()) for _ in range(30))
        return f"{size / 1e6:.0f} MB in {time.perf_counter() - start:.2f} s"


def five_reconnections(setting):
    start = time.perf_counter()
    for _ in range(5):
        with seated(setting, setting.long_matches[1]):
            pass
        time.sleep(0.2)
    return f"{(time.perf_counter() - start) / 5 - 0.2:.2f} s each"


def removing_the_player(setting):
    with http_client(setting) as client:
        answer = client.delete("player", headers={"Authorization": f"Bearer {TOKEN}"})
    return f"{answer.status_code} after {answer.elapsed.total_seconds():.2f} s"


LOADS = (
    nothing,
    six_million_turns,
    eight_stalled_uploads,
    eight_long_reviews,
    opening_three_long_games,
    thirty_repeats,
    five_reconnections,
    removing_the_player,
)


def slowest(action, pause, load):
    """The longest that the action took while the load lasted."""
    times = []
    time.sleep(0.1)  # For the load to take hold.
    while not times or not load.done():
        start = time.perf_counter()
        try:
            action()
        except httpx.HTTPStatusError as error:
            return f"refused ({error.response.status_code})"
        times.append(time.perf_counter() - start)
        time.sleep(pause)
    return f"{1000 * max(times):.0f} ms"


def peak_growth(server, load, before):
    peak = before
    while not load.done():
        peak = max(peak, megabytes([server]))
        time.sleep(0.05)
    return f"+{peak - before} MB"


def review_short_game(url):
    HTTP.post(f"{url}api/review", content=SHORT_GAME).raise_for_status()


def measure(server, costly_client, load, setting):
    player = Player(server.url)
    player.connect(player.ask("POST", "attempts", mode="5x5").json()["id"])
    before = megabytes([server])
    running = costly_client.submit(load, setting)
    with ThreadPoolExecutor(4) as threads:
        health, move, review, memory = (
            threads.submit(slowest, lambda: HTTP.get(f"{server.url}api/health"), 0.02, running),
            threads.submit(slowest, player.move, 0.05, running),
            threads.submit(slowest, lambda: review_short_game(server.url), 0.7, running),
            threads.submit(peak_growth, server, running, before),
        )
    print(
        f"{load.__name__.replace('_', ' ')}: health {health.result()}, move {move.result()}, "
        f"review {review.result()}, memory {memory.result()}; {running.result() or ''}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--source", type=Path, help="serve from this `src` folder, to compare")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        costly_client = stack.enter_context(ProcessPoolExecutor(1))
        costly_client.submit(int).result()
        database = scratch_database()
        if options.postgresql:
            database = stack.enter_context(running_postgres()).new_database()
        server = stack.enter_context(tilefold_process("--database", database, cwd=options.source))
        wait_until_warm(server.url)
        HTTP.get(f"{server.url}api/health/database").raise_for_status()
        review_short_game(server.url)
        game = long_game(100_000)
        head = writers.record(Game(seed=1)).removesuffix("]}")
        setting = Setting(
            server.url,
            [store_ranked_game(database, TOKEN, game) for _ in range(3)],
            writers.record(game),
            gzip.compress((head + ",".join(['["up",0,2]'] * 6_000_000) + "]}").encode()),
        )
        del game
        print(f"At rest: {megabytes([server])} MB")
        for load in LOADS:
            measure(server, costly_client, load, setting)
            time.sleep(1)


if __name__ == "__main__":
    main()
