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
    seconds(tilefold.load, io.BytesIO(data))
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
    too_long = {
        "Zeros that unzip to four times the limit": bytes(4 * MAX_BYTES),
        "A record of six million turns": b'{"format":"tilefold-record","turns":['
        + b'["up",0,2],' * 6_000_000,
        "A 2048verse replay of twenty million turns": b"4x4-1_" + b"\xff00" * 20_000_000,
        "An RPL1 replay of 60 MB": b"REPLAY_v1RPL_B64_" + b"A" * 60_000_000,
    }
    for name, content in too_long.items():
        data = gzip.compress(content, 1)
        taken = seconds(tilefold.load, io.BytesIO(data))
        print(f"{name}: refused in {taken:.2f} s and {megabytes(data):.0f} MB")
