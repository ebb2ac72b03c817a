"""Time and memory to read long games, and to refuse: python -m benchmarks.files

Beside each runs json.loads on the same game's record.
"""

import contextlib
import gzip
import io
import json
import time
import tracemalloc

import tilefold
from tests.formats import writers
from tests.games import long_game
from tilefold.formats.unpacking import MAX_BYTES


def seconds(action, argument):
    start = time.perf_counter()
    with contextlib.suppress(tilefold.TilefoldError):
        action(argument)
    return time.perf_counter() - start


def megabytes(data):
    tracemalloc.start()
    tilefold.load(io.BytesIO(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    for turns in (50_000, 500_000):
        game = long_game(turns)
        record = writers.record(game).encode()
        verse = writers.verse(game).encode()
        times = [seconds(tilefold.load, io.BytesIO(data)) for data in (record, verse)]
        print(
            f"{turns:,} turns on 8x8: record {times[0]:.1f} s and {megabytes(record):.0f} MB, "
            f"2048verse {times[1]:.1f} s; json.loads alone {seconds(json.loads, record):.2f} s"
        )
    bomb = io.BytesIO(gzip.compress(bytes(4 * MAX_BYTES), 1))
    print(
        f"A gzip file four times over the limit is refused in {seconds(tilefold.load, bomb):.2f} s"
    )
