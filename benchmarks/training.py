"""Training speed beside moporgic/TDL2048's: python -m benchmarks.training PATH_OF_ITS_BINARY

Each learns from scratch on one thread for about as many moves; the second half is timed.
"""

import re
import subprocess
import sys
from statistics import median

from tilefold.ai.common.training import Training
from tilefold.ai.strong.layouts import LAYOUTS
from tilefold.ai.strong.model import StrongModel

RUNS = 3
MOVES = 12_000_000
# Options, and the thousands of games that make about `MOVES` moves.
RIVALS = {
    "TDL2048, four 6-tuples, TC(0.5)": ("-n 4x6patt -a 1.0 -l 0.5", 6),
    "TDL2048, four 6-tuples, TD(0)": ("-n 4x6patt -a 0.1", 12),
}


def tilefold():
    rounds = list(Training(StrongModel(LAYOUTS["4x4"])).run(MOVES, 1.0, seed=0, threads=1))
    late = rounds[len(rounds) // 2 :]
    return sum(done.moves for done in late) / sum(done.seconds for done in late)


def rival(binary, options, thousands):
    log = subprocess.check_output([binary, *options.split(), "-t", str(thousands)], text=True)
    batches = re.findall(r"^\d+/\d+ (\d+)ms ([\d.]+)ops", log, re.MULTILINE)
    late = [(int(ms), float(speed)) for ms, speed in batches[len(batches) // 2 :]]
    return sum(ms * speed for ms, speed in late) / sum(ms for ms, _ in late)


if __name__ == "__main__":
    speeds = {name: [] for name in ("Tilefold", *RIVALS)}
    for _ in range(RUNS):
        speeds["Tilefold"].append(tilefold())
        for name, settings in RIVALS.items():
            speeds[name].append(rival(sys.argv[1], *settings))
    for name, runs in speeds.items():
        print(f"{name}: {median(runs):,.0f} moves/s ({min(runs):,.0f} to {max(runs):,.0f})")
