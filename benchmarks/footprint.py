"""Memory and start-up, on Linux: python -m benchmarks.footprint [--cap-with COMMAND]

COMMAND runs a program under a memory cap, with {} for the megabytes. With systemd, it is
"systemd-run --user --scope -p MemorySwapMax=0 -p MemoryMax={}M".
"""

import argparse
import os
import shlex
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import httpx

from benchmarks.memory import megabytes
from tests.formats import writers
from tests.games import long_game
from tests.players import Member, Player
from tests.servers import TILEFOLD, tilefold_process, wait_until_warm
from tilefold.server.workers.pool import IDLE_SECONDS

NO_DATA = "2,2,0,0,0/0,0,0,0,0/0,0,4,0,0/0,0,0,0,0/0,0,0,0,0"
LATE = "16384,512,0,2/8192,2,4,0/4096,4,8,0/2048,2,2,8"
CRAMPED = "16384,8192,1024,2/4096,2048,512,2/256,128,64,2/2,2,2,2"
RUNS = 7


def hint_seconds(board):
    started = time.perf_counter()
    subprocess.run([*TILEFOLD, "hint", board], check=True, capture_output=True)
    return time.perf_counter() - started


def report_commands():
    runs = [(hint_seconds(NO_DATA), hint_seconds(LATE)) for _ in range(RUNS)]
    plain, late = map(median, zip(*runs, strict=True))
    print(
        f"tilefold hint: {plain:.2f} s with no data, {late:.2f} s late ({late / plain:.2f} times)"
    )


def play_online(url):
    """A room of 30, ten races and an import of 20,000 moves."""
    host = Member(url)
    host.open_room(size="6x6")
    players = [Member(url).join(host.match, f"Guest {number}") for number in range(30)]
    host.wish("start")
    for guest in players:
        guest.until("room", round=1)
    for _ in range(10):
        racers = Player(url), Player(url)
        race = racers[0].open_race(size="6x6")
        for racer in racers:
            racer.connect(race)
            racer.send("join")
        players += racers
    for racer in players[30:]:
        racer.until("state", round=1)
    time.sleep(max(player.state["starts_at"] - player.state["now"] for player in players))
    for player in players:
        player.move(50)
    file = writers.record(long_game(20_000))
    httpx.post(f"{url}api/import", content=file, timeout=60).raise_for_status()


def ask_hints(url):
    def ask(board):
        httpx.post(f"{url}api/hint", json={"board": board}, timeout=60).raise_for_status()

    wait_until_warm(url)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(ask, [LATE, CRAMPED, NO_DATA, "2,0,0/0,0,0/0,4,2"] * 10))


def report_server():
    with tilefold_process() as server:
        httpx.get(server.url, timeout=60).raise_for_status()
        print(f"An idle server: {megabytes([server])} MB")
        started = time.perf_counter()
        wait_until_warm(server.url)
        print(f"Its first hint: {time.perf_counter() - started:.1f} s")
        ask_hints(server.url)
        print(f"After 40 hints: {megabytes([server])} MB")
        time.sleep(IDLE_SECONDS + 5)
        print(f"Once the workers have left: {megabytes([server])} MB")


def report_caps(cap_with):
    for cap, work in ((256, play_online), (512, ask_hints)):
        command = [*shlex.split(cap_with.format(cap)), *TILEFOLD]
        with tempfile.TemporaryDirectory() as empty:
            first_run = os.environ | {"XDG_CACHE_HOME": empty, "NUMBA_CACHE_DIR": empty}
            with tilefold_process(command=command, env=first_run) as server:
                work(server.url)
                print(f"{work.__name__} works under {cap} MB, with nothing cached")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--cap-with", metavar="COMMAND")
    if cap_with := parser.parse_args().cap_with:
        report_caps(cap_with)
    else:
        report_commands()
        report_server()
