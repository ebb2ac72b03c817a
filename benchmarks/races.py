"""Online races under load, on loopback: python -m benchmarks.races --help

Beside them runs a bare WebSocket echo under the same load, the floor for this machine. "Stolen" is
the processor time that a virtual machine's host gave to others; a quiet run has next to none.
"""

import argparse
import asyncio
import json
import os
import random
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil
import uvloop
from websockets.asyncio.client import connect

from benchmarks.memory import megabytes
from tests.postgres import free_port, running_postgres
from tests.servers import scratch_database, tilefold_process, wait_until_warm

RATE = 4
ECHO = """
import asyncio, sys, uvloop
from websockets.asyncio.server import serve
async def echo(socket):
    async for text in socket:
        await socket.send(text)
async def main():
    async with serve(echo, "127.0.0.1", int(sys.argv[1]), compression=None):
        print(flush=True)
        await asyncio.Future()
uvloop.run(main())
"""


class Player:
    def __init__(self):
        self.token = secrets.token_hex(32)
        self.seat = None
        self.due = {}
        self.delays = []

    async def join(self, address, **hello):
        self.socket = await connect(address, proxy=None, compression=None, ping_interval=None)
        await self.socket.send(json.dumps({"type": "hello", "token": self.token, **hello}))
        state = json.loads(await self.socket.recv())
        self.seat = state.get("you")
        return state

    async def play(self, start, moves):
        """Sends on a schedule, and times from it, so that a slow server cannot slow the load."""
        listening = asyncio.create_task(self._listen(moves))
        for number in range(1, moves + 1):
            self.due[number] = start + number / RATE
            await asyncio.sleep(self.due[number] - time.monotonic())
            self.due[number] = min(self.due[number], time.monotonic())
            move = ("left", "down", "right", "up")[number % 4]
            await self.socket.send(
                json.dumps({"type": "move", "round": 1, "number": number, "move": move})
            )
        await asyncio.wait([listening], timeout=10)
        listening.cancel()

    async def _listen(self, moves):
        while len(self.delays) < moves:
            message = json.loads(await self.socket.recv())
            if "number" in message and message.get("seat") == self.seat:
                self.delays.append(time.monotonic() - self.due.pop(message["number"]))


def stolen_seconds():
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def busy_seconds(processes):
    return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in processes)


async def load(players, seconds, processes):
    start, chance = time.monotonic() + 3.5, random.Random(1)
    playing = asyncio.gather(
        *(p.play(start + chance.random() / RATE, seconds * RATE) for p in players)
    )
    memory = []
    await asyncio.sleep(3.5)
    stolen_before, busy_before = stolen_seconds(), busy_seconds(processes)
    for _ in range(3):
        await asyncio.sleep(seconds / 3)
        memory.append(await asyncio.to_thread(megabytes, processes))
    stolen = (stolen_seconds() - stolen_before) / seconds / os.cpu_count()
    busy = (busy_seconds(processes) - busy_before) / seconds
    await playing
    await asyncio.gather(*(player.socket.close() for player in players))
    delays = sorted(1000 * delay for player in players for delay in player.delays)
    median, p99 = (delays[int(share * len(delays))] for share in (0.5, 0.99))
    return (
        f"median {median:.1f} ms, 99% within {p99:.1f} ms, memory by thirds {memory} MB, "
        f"servers using {busy:.0%} of a core, {stolen:.1%} stolen"
    )


async def race(servers, count, seconds):
    players, matches = [Player() for _ in range(count)], []
    async with httpx.AsyncClient() as client:
        for index, player in enumerate(players):
            # With two servers, the two players of every race are on different ones.
            url = servers[index % len(servers)].url
            if index % 2 == 0:
                terms = {"size": "5x5", "goal": "endless", "seconds": 3600}
                headers = {"Authorization": f"Bearer {player.token}"}
                match = (await client.post(f"{url}api/matches", json=terms, headers=headers)).json()
            matches.append(f"ws{url[4:]}api/matches/{match['id']}/socket")
            await player.join(matches[-1])
    report = await load(players, seconds, servers)
    lost = 0
    for player, address in zip(players, matches, strict=True):
        stored = (await player.join(address))["seats"][player.seat]["number"]
        lost += seconds * RATE - min(stored, len(player.delays))
        await player.socket.close()
    # Or the next run would meet the limit on open races.
    for player, address in zip(players[::2], matches[::2], strict=True):
        await player.join(address)
        await player.socket.send(json.dumps({"type": "resign", "round": 1}))
        await player.socket.close()
    return f"{report}, {lost} moves lost"


async def echo(count, seconds):
    port = free_port()
    with subprocess.Popen(
        [sys.executable, "-c", ECHO, str(port)], stdout=subprocess.PIPE
    ) as server:
        try:
            server.stdout.readline()
            players = [Player() for _ in range(count)]
            for player in players:
                await player.join(f"ws://127.0.0.1:{port}/")
            return await load(players, seconds, [server])
        finally:
            server.kill()


def run(scenario, description, players):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--players", type=int, nargs="+", default=[players])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--postgresql", action="store_true", help="with two server processes")
    options = parser.parse_args()
    print("Bare echo:", uvloop.run(echo(options.players[0], 6)))
    with ExitStack() as stack:
        if options.postgresql:
            urls = [stack.enter_context(running_postgres()).new_database()] * 2
        else:
            urls = [scratch_database()]
        servers = [stack.enter_context(tilefold_process("--database", url)) for url in urls]
        for server in servers:
            wait_until_warm(server.url)
        for count in options.players:
            report = uvloop.run(scenario(servers, count, options.seconds))
            print(f"{count} players:", report, flush=True)


if __name__ == "__main__":
    run(race, __doc__, players=500)
