"""Where 4x4 games end: python -m benchmarks.stages RESULTS [--start SUM] [--to SUM] [--trials N]

A stage is passed when the board's different tiles of 1024 or more add up to the next of `MARKS`.
A trial starts from a real position at the mark `--start`, and plays until it is lost or passes
`--to`. A trial's position and new tiles depend only on its number, so two versions of the player
can be compared trial by trial. Each trial adds a line to RESULTS, and the same command carries on.
"""

import argparse
import json
import math
import time
from itertools import pairwise
from pathlib import Path

from tilefold import Board, Game
from tilefold.ai import rank_moves
from tilefold.ai.strong.player import warm_up

_TO_32768 = (0, 16384, 24576, 28672, 30720, 31744)
MARKS = (*_TO_32768, *(32768 + mark for mark in _TO_32768), 65536)
POOL = Path(__file__).with_name("stage_starts.txt")
FIRST_SEED = 1_000_000
"""Far from the seeds of `benchmarks.games`, which no tuning may use."""


def last_mark(board):
    large = sum({tile for tile in board.cells if tile >= 1024})
    return max(mark for mark in MARKS if mark <= large)


def play(trial, board, to):
    """`passed` has each mark from the start on, with the board there."""
    game = Game(board=board, seed=FIRST_SEED + trial)
    passed, times = {last_mark(game.board): str(game.board)}, []
    while max(passed) < to and not game.over:
        started = time.thread_time()
        best = rank_moves(game.board)[0].move
        times.append(time.thread_time() - started)
        game.move(best)
        for mark in MARKS[MARKS.index(max(passed)) + 1 : MARKS.index(last_mark(game.board)) + 1]:
            passed[mark] = str(game.board)
    pace = {"moves": len(times), "seconds": sum(times), "slowest": max(times)}
    return {"trial": trial, "to": to, "passed": list(passed.items()), "end": str(game.board)} | pace


def read(path):
    """The trials by their first mark, last mark and number."""
    lines = map(json.loads, path.read_text().splitlines())
    return {(line["passed"][0][0], line["to"], line["trial"]): line for line in lines}


def rate(successes, trials):
    """With Wilson's 95% interval."""
    middle = (successes + 1.96**2 / 2) / (trials + 1.96**2)
    spread = math.sqrt(successes * (1 - successes / trials) + 1.96**2 / 4) / (trials + 1.96**2)
    low, high = middle - 1.96 * spread, middle + 1.96 * spread
    return f"{successes} of {trials}, {successes / trials:.1%} ({low:.1%} to {high:.1%})"


def succeeded(trial):
    return trial["to"] in dict(trial["passed"])


def report(trials):
    for start, goal in pairwise(MARKS):
        tried = [
            dict(it["passed"]) for it in trials if start in dict(it["passed"]) and goal <= it["to"]
        ]
        if tried:
            print(f"{start} to {goal}: {rate(sum(goal in passed for passed in tried), len(tried))}")
    each = sum(it["seconds"] for it in trials) / sum(it["moves"] for it in trials)
    print(
        f"All the way: {rate(sum(map(succeeded, trials)), len(trials))}; {1000 * each:.2f} ms a "
        f"move, slowest {1000 * max(it['slowest'] for it in trials):.0f} ms"
    )


def compare(ours, others):
    leads = [
        succeeded(trial) - succeeded(others[key])
        for key, trial in ours.items()
        if key in others and trial["passed"][0][1] == others[key]["passed"][0][1]
    ]
    saved, lost = leads.count(1), leads.count(-1)
    # Agresti and Min's 95% interval, which keeps a width when no trial differs.
    count = len(leads) + 2
    lead = (saved - lost) / count
    spread = 1.96 * math.sqrt(saved + lost + 1 - count * lead**2) / count
    print(
        f"On {len(leads)} shared trials: {saved} saved, {lost} lost, "
        f"{lead:+.1%} ({lead - spread:+.1%} to {lead + spread:+.1%})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--start", type=int, choices=MARKS, default=28672, metavar="SUM")
    parser.add_argument("--to", type=int, choices=MARKS, default=32768, metavar="SUM")
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--pool", type=Path, default=POOL, help="the starts, a board a line")
    parser.add_argument("--collect", action="store_true", help="add later marks' boards to it")
    parser.add_argument("--against", type=Path, help="another player's results")
    options = parser.parse_args()

    boards = map(Board.parse, options.pool.read_text().splitlines()) if options.start else ()
    starts = [board for board in boards if last_mark(board) == options.start]
    if options.to <= options.start or (options.start and not starts):
        parser.error("--start must be below --to, and the pool must have boards at that mark.")
    options.results.touch()
    keys = [(options.start, options.to, trial) for trial in range(options.trials)]
    warm_up()
    for _, _, trial in sorted(set(keys) - read(options.results).keys()):
        result = play(trial, starts[trial % len(starts)] if starts else None, options.to)
        with options.results.open("a") as file:
            print(json.dumps(result), file=file)
        if options.collect:
            with options.pool.open("a") as file:
                file.writelines(
                    f"{board}\n" for board in dict.fromkeys(it for _, it in result["passed"][1:])
                )
    done = {key: trial for key, trial in read(options.results).items() if key in keys}
    report(list(done.values()))
    if options.against:
        compare(done, read(options.against))


if __name__ == "__main__":
    main()
