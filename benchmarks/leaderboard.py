"""A leaderboard page with your own rank, over HTTP, among a million games by a million players.

python -m benchmarks.leaderboard. Beside it runs the plain COUNT that the score bands replace.
Then 100 leaderboards stay open, and ask as the page does.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from statistics import median

import httpx
import psutil
import sqlalchemy as sa

from tests.postgres import running_postgres
from tests.servers import scratch_database, tilefold_process, wait_until_warm
from tilefold.online.players import hash_of
from tilefold.online.storage.database import Database
from tilefold.online.storage.rankings import WIDE_BAND

GAMES = 1_000_000
OPEN_PAGES = 100
OPEN_SECONDS = 60
# What an open leaderboard asks for, and every how many seconds.
LOOKS = {"leaderboards/4x4/all": 3, "attempts/4x4": 20}
TOKEN = "benchmark" * 4
# Scores spread from 8 to 400,000, most of them low. The player who asks is last, the worst case.
FILL = [
    f"""INSERT INTO matches (id, kind, size, removed, owner, day, ended, score, top_tile, posted)
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {GAMES}),
      r(i, x) AS (SELECT i, CAST(i AS BIGINT) * 7919 % 100003 FROM n)
    SELECT 'm' || i, 'ranked', '4x4', false,
      CASE i WHEN 1 THEN :player ELSE 'p' || i END, :day, i,
      CASE i WHEN 1 THEN 4 ELSE 8 + 4 * (x * x / 100003 * x / 100003) END, 2048, true FROM r""",
    """INSERT INTO players (id, nickname, seen, copy_off, copy_revision, copy_bytes)
    SELECT owner, 'Player ' || id, 4e9, false, 0, 0 FROM matches""",
    "INSERT INTO devices SELECT owner, owner, '', 4e9, 0 FROM matches",
    "INSERT INTO entries SELECT owner, '4x4', id, score, ended FROM matches",
    *(
        f"INSERT INTO bands SELECT '4x4', {n}, score / {n}, count(*) FROM entries GROUP BY 3"
        for n in (1, WIDE_BAND)
    ),
    "ANALYZE",
]
COUNT = sa.text("SELECT count(*) FROM entries WHERE leaderboard = '4x4' AND score > 4")


def milliseconds(action, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return sorted(times)


def keep_open(client, server):
    """Each answer's delay in milliseconds, and the share of a core that the server process used."""
    due = sorted(
        (start + every * page / OPEN_PAGES, route)
        for route, every in LOOKS.items()
        for start in range(0, OPEN_SECONDS, every)
        for page in range(OPEN_PAGES)
    )
    process = psutil.Process(server.pid)
    began, used = time.perf_counter(), sum(process.cpu_times()[:2])

    def look(at, route):
        time.sleep(max(began + at - time.perf_counter(), 0))
        client.get(f"{server.url}api/{route}").raise_for_status()
        return 1000 * (time.perf_counter() - began - at)

    with ThreadPoolExecutor(20) as threads:
        delays = sorted(threads.map(look, *zip(*due, strict=True)))
    return delays, (sum(process.cpu_times()[:2]) - used) / (time.perf_counter() - began)


def measure(name, url):
    values = {"player": hash_of(TOKEN), "day": datetime.now(UTC).date()}
    with closing(Database(url)) as database:
        asyncio.run(database.write(lambda db: [db.execute(sa.text(sql), values) for sql in FILL]))
        counts = asyncio.run(database.read(lambda db: milliseconds(lambda: db.scalar(COUNT), 5)))
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with tilefold_process("--database", url) as server, httpx.Client(headers=headers) as client:
        wait_until_warm(server.url)
        page = f"{server.url}api/leaderboards/4x4/all"
        rank = client.get(page).json()["own"]["rank"]
        times = milliseconds(lambda: client.get(page).raise_for_status(), 200)
        delays, share = keep_open(client, server)
    print(
        f"{name}: rank {rank:,} in {median(times):.1f} ms (99% within {times[197]:.1f} ms); "
        f"counting alone takes {median(counts):.0f} ms. {OPEN_PAGES} open leaderboards: "
        f"{share:.0%} of a core, 99% answered within {delays[len(delays) * 99 // 100]:.0f} ms"
    )


if __name__ == "__main__":
    measure("SQLite", scratch_database())
    with running_postgres() as postgres:
        measure("PostgreSQL", postgres.new_database())
