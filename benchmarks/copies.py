"""A room while 1,000 solo players copy their games: python -m benchmarks.copies --help

Each solo player sends what the page does, as often as it does: the latest turns of a game, its
notes, and now and then a best score. They have a process of their own, so that they do not delay
the room's stopwatches, and all come from one address.
"""

import asyncio
import json
import random
import secrets
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from urllib.parse import urlsplit

import uvloop

from benchmarks.races import run
from benchmarks.room import room

PLAYERS = 1000
EVERY = 7
MOVES_A_SECOND = 3
TURN = "Ā333"
UNSETTLED = 200
NOTES = "n" * 420
# Long enough for every solo player to have begun, and for the room to fill.
MARGIN = 2 * EVERY


async def post(url, token, body):
    """By hand, since a client library would take more of this machine than the server does."""
    address, content = urlsplit(url), json.dumps(body).encode()
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    head = (
        f"POST /api/copy HTTP/1.1\r\nHost: {address.netloc}\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
        "Connection: close\r\n\r\n"
    )
    writer.write(head.encode() + content)
    answer = await reader.read()
    writer.close()
    return json.loads(answer.partition(b"\r\n\r\n")[2])


async def play(url, first, end, delays):
    """Gives the number of changes that were not stored."""
    token, turns, since, start, missed = secrets.token_hex(32), TURN * 400, 0, {}, 0
    for count, due in enumerate(range(0, int(end - first), EVERY)):
        await asyncio.sleep(first + due - time.monotonic())
        turns += TURN * (EVERY * MOVES_A_SECOND)
        changes = [
            {"key": "game/1", "data": NOTES, "turns": turns[start.get("keep", 0) :], **start}
        ]
        changes += [{"key": "best/4x4", "data": str(count)}] * (count % 3 == 0)
        answer = await post(url, token, {"since": since, "changes": changes})
        delays.append(time.monotonic() - first - due)
        missed += len(changes) - len(answer["stored"])
        since = answer["revision"]
        start = {"keep": len(turns) - UNSETTLED, "base": answer["stored"]["game/1"]}
    return missed


async def copy_for(urls, seconds):
    now, chance, delays = time.monotonic(), random.Random(1), []
    missed = await asyncio.gather(
        *(
            play(urls[number % len(urls)], now + EVERY * chance.random(), now + seconds, delays)
            for number in range(PLAYERS)
        )
    )
    delays.sort()
    median, p99 = (1000 * delays[int(share * len(delays))] for share in (0.5, 0.99))
    return (
        f"{len(delays)} copies: median {median:.0f} ms, 99% within {p99:.0f} ms, "
        f"{sum(missed)} changes not stored"
    )


def solo_players(urls, seconds):
    return uvloop.run(copy_for(urls, seconds))


async def room_beside_copies(servers, count, seconds):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        urls = [server.url for server in servers]
        copying = process.submit(solo_players, urls, seconds + MARGIN + EVERY)
        await asyncio.sleep(EVERY / 2)
        return f"{await room(servers, count, seconds)}\n{await asyncio.wrap_future(copying)}"


if __name__ == "__main__":
    run(room_beside_copies, __doc__, players=100)
