"""How well and how fast the computer plays: python -m benchmarks.strength [EXACT_3X3_TSV]

The 4x4 figures come from `tilefold autoplay`; this measures the rest, in about twenty minutes.
"""

import csv
import resource
import sys
import time
from pathlib import Path
from statistics import fmean, stdev

from tilefold import Board, Game, Rules
from tilefold.ai import rank_moves
from tilefold.ai.common.results import summarise
from tilefold.ai.strong.autoplay import Autoplay
from tilefold.ai.strong.player import StrongPlayer, warm_up

GAMES = 200


def start_up():
    started = time.perf_counter()
    warm_up()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"warm_up: {time.perf_counter() - started:.1f} s, peak memory {megabytes:.0f} MB")


def loss_on_3x3(path):
    losses = []
    started = time.thread_time()
    with path.open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            best = rank_moves(Board.parse(row.pop("board")))[0].move
            losses.append(max(float(v) for v in row.values() if v != "-") - float(row[best]))
    each = 1000 * (time.thread_time() - started) / len(losses)
    print(
        f"3x3: loses {fmean(losses):.2f} points a move against exact values, {each:.2f} ms a move"
    )


def slowest_hint(size):
    game, times = Game(Rules(size), seed=1), []
    for _ in range(2000):
        started = time.thread_time()
        best = rank_moves(game.board)[0].move
        times.append(1000 * (time.thread_time() - started))
        game.move(best)
    print(f"{size}: {fmean(times):.2f} ms a move, slowest {max(times):.1f} ms")


def luck_in(game):
    """How much more the new tiles were worth to the network than their mean. It averages 0."""
    board, luck = game.record.start, 0
    for move, cell, value in game.record.turns:
        slide = board.slide(move)
        luck -= dict(rank_moves(board, depth=2))[move] - slide.gained
        board = slide.board.place(cell, value)
        luck += max((ranked.value for ranked in rank_moves(board, depth=1)), default=0)
    return luck


def games(size, stop_at_goal, count=GAMES, without_luck=False):
    rules = Rules(size)
    computer = Autoplay(StrongPlayer(), rules, 100_000, stop_at_goal)
    computer.warm_up()
    played, results = zip(*computer.series(range(count), threads=1), strict=True)
    summary = summarise(results, 1)
    wins = sum(result.top_tile >= rules.goal for result in results)
    low, high = summary["interval"]
    score = "" if stop_at_goal else f"mean {summary['mean']:,.0f} ({low:,.0f} to {high:,.0f}), "
    print(
        f"{size}: {rules.goal} in {wins} of {count} games, {score}"
        f"{summary['ms_per_move']:.2f} ms a move",
        flush=True,
    )
    if without_luck:
        scores = [game.score - luck_in(game) for game in played]
        print(f"  less luck: {fmean(scores):,.0f} ± {1.96 * stdev(scores) / count**0.5:,.0f}")


if __name__ == "__main__":
    start_up()
    if sys.argv[1:]:
        loss_on_3x3(Path(sys.argv[1]))
    slowest_hint("8x8")
    slowest_hint("hex4")
    games("3x3", stop_at_goal=False)
    games("3x4", stop_at_goal=False, count=400, without_luck=True)
    games("5x5", stop_at_goal=True)
    games("hex3", stop_at_goal=True)
