"""A room at its limits after a restart, on loopback: python -m benchmarks.old_room --help

The room is put straight into a database, in the middle of its last round and just before its next
checkpoint. A new server then starts, all guests come back as their pages would, and the host
fetches the results.
"""

import argparse
import asyncio
import gc
import json
import random
import time
import zlib
from contextlib import ExitStack, closing
from functools import partial
from urllib.parse import urlsplit

import httpx
import psutil
import uvloop

from benchmarks.races import Player
from tests.postgres import running_postgres
from tests.servers import scratch_database, tilefold_process
from tilefold import Rules
from tilefold.online import events, hosting, joining, referee, rounds
from tilefold.online.match import CHECKPOINT_AFTER, Match
from tilefold.online.players import hash_of
from tilefold.online.requests import Move
from tilefold.online.storage import checkpoints, matches, tables
from tilefold.online.storage.database import Database

RULES = Rules("8x8", "endless")
MOVES_IN_EARLIER_ROUNDS = (5, 40)
EVENTS_IN_A_ROW = 20
# The page's, in services/match-connection.js.
LONGEST_RETRY = 0.5


def one_game(match, started, length):
    """A guest's seat after each move, and the moves. All guests have the same tiles."""
    match = match.after(started._replace(starts_at=0))
    seats, moves = [match.seats[1]], []
    while len(moves) < length:
        legal = seats[-1].board.legal_moves
        request = Move(match.round, len(moves) + 1, legal[len(moves) % len(legal)])
        moves += referee.decide(match, seats[-1].player, request, 1)
        match = match.after(moves[-1])
        seats.append(match.seats[1])
    return seats, moves


def store_room(host, guests, round_count, played, connection):
    """Gives its id, and the turns that each guest has made in the last round."""
    now, chance, opener = time.time(), random.Random(1), hash_of(host.token)
    room = matches.open_room(connection, opener, "", RULES, 3600, now)
    joined = [events.Joined(hash_of(guest.token)) for guest in guests]
    named = [events.Named(n, f"同学 number {n}") for n in range(1, len(guests) + 1)]
    match = Match.of([*referee.open_room(opener, RULES, 3600, now), *joined, *named])
    started, unsaved = rounds.begin(match, now), (CHECKPOINT_AFTER - 100) // len(guests)
    seats, moves = one_game(match, started, played + unsaved)
    for number in range(1, round_count + 1):
        is_last = number == round_count
        match = match.after(started)
        lengths = (played if is_last else chance.randint(*MOVES_IN_EARLIER_ROUNDS) for _ in guests)
        moved = (
            seats[length]._replace(player=seat.player, name=seat.name)
            for seat, length in zip(match.seats[1:], lengths, strict=True)
        )
        checkpoints.save(connection, room, match, 2)
        match = match.after(events.Checkpointed())._replace(seats=(match.seats[0], *moved))
        match = match if is_last else match.after(rounds.end(match, "clock", now))
    checkpoints.save(connection, room, match, 2)
    later = [move._replace(seat=n + 1) for move in moves[played:] for n in range(len(guests))]
    batches = [[events.Checkpointed()]]
    batches += [later[at : at + EVENTS_IN_A_ROW] for at in range(0, len(later), EVENTS_IN_A_ROW)]
    rows = [(room, serial, events.encode(batch)) for serial, batch in enumerate(batches, 2)]
    connection.execute(tables.events.insert().values(rows))
    return room, seats[-1].turns


async def longest_wait(player, work):
    """The work's result, its seconds, and the longest that a ping waited meanwhile."""
    task, began, longest = asyncio.ensure_future(work), time.monotonic(), 0
    while not task.done():
        sent = time.monotonic()
        await player.socket.send('{"type": "ping"}')
        while json.loads(await player.socket.recv())["type"] != "pong":
            pass
        longest = max(longest, time.monotonic() - sent)
        await asyncio.sleep(0.005)
    return task.result(), time.monotonic() - began, longest


async def come_back(guest, url, address, known_turns):
    """As a page does: at its next try it asks whether the server is up, and then connects."""
    await asyncio.sleep(random.uniform(0, LONGEST_RETRY))
    server = urlsplit(url)
    reader, writer = await asyncio.open_connection(server.hostname, server.port)
    writer.write(f"GET /api/health HTTP/1.1\r\nHost: {server.netloc}\r\n\r\n".encode())
    assert b" 200 " in await reader.readuntil(b"}")
    writer.close()
    state = await guest.join(address, known_turns=known_turns)
    return state["turns_left_out"] + len(state["turns"])


async def measure(server, host, guests, room, turns):
    url, process = server.url, psutil.Process(server.pid)
    spent = sum(process.cpu_times()[:2])
    address, began = f"ws{url[4:]}api/matches/{room}/socket", time.monotonic()
    known = {"count": turns.length, "crc32": zlib.crc32(f"[{turns.text}]".encode())}
    lengths = await asyncio.gather(*(come_back(guest, url, address, known) for guest in guests))
    print(f"{len(guests)} guests back in {time.monotonic() - began:.2f} s")
    print(f"the server's processor time: {sum(process.cpu_times()[:2]) - spent:.2f} s")
    assert set(lengths) == {turns.length}
    outsider = Player()
    await outsider.join(address)
    await asyncio.sleep(3)
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {host.token}"}) as client:
        for route in ("results", "history"):
            asking = client.get(f"{url}api/rooms/{room}/{route}", timeout=60)
            answer, seconds, longest = await longest_wait(outsider, asking)
            size = len(answer.raise_for_status().content) / 1e6
            print(
                f"{route}: {size:.1f} MB in {seconds:.2f} s, longest ping {1000 * longest:.0f} ms"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=joining.MAX_MEMBERS)
    parser.add_argument("--rounds", type=int, default=hosting.MAX_ROUNDS_IN_A_TERM)
    parser.add_argument("--moves", type=int, default=540, help="each, in the last round so far")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    host, guests = Player(), [Player() for _ in range(options.guests)]
    with ExitStack() as stack:
        postgres = options.postgresql and stack.enter_context(running_postgres())
        url = postgres.new_database() if postgres else scratch_database()
        with closing(Database(url)) as database:
            storing = partial(store_room, host, guests, options.rounds, options.moves)
            room, turns = asyncio.run(database.write(storing))
        server = stack.enter_context(tilefold_process("--database", url))
        httpx.get(f"{server.url}api/health", timeout=30).raise_for_status()
        # Or this process, which reads for every guest, would take longer than the server.
        gc.disable()
        uvloop.run(measure(server, host, guests, room, turns))


if __name__ == "__main__":
    main()
