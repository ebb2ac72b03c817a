"""What the review is worth: python -m benchmarks.review FOLDER_WITH_exact-3x3.tsv [--beside COMMIT]

`--beside` has an earlier Tilefold review the same games, and compares its first turning points.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import fmean, geometric_mean, stdev

import numpy as np

from benchmarks.casual import FIRST_SEED, casual_game, mean_score, score_after
from tilefold import Board, Game, save
from tilefold.ai import rank_moves
from tilefold.ai.coach.styles import HELD_OUT
from tilefold.ai.review import review

PLAY_OUTS = 50
FIRST_POINTS = """
import json, sys, tilefold
from tilefold.ai.review import review
for line in sys.stdin:
    points = review(tilefold.load(line.strip())).to_dict()["turning_points"]
    print(json.dumps(points[:1]), flush=True)
"""


def verdict_on(board, move):
    game = Game(board=board, seed=0)
    game.move(move)
    return review(game).moves[0]


@contextmanager
def reviewer_at(commit):
    """Gives a function from a game to a list of its first turning point, if it has one."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        earlier = os.environ | {"PYTHONPATH": f"{folder}/src"}
        with subprocess.Popen([sys.executable, "-c", FIRST_POINTS], env=earlier, **pipes) as child:

            def first_point(game):
                save(game, f"{folder}/game.json")
                print(f"{folder}/game.json", file=child.stdin, flush=True)
                return json.loads(child.stdout.readline())

            yield first_point


def gain(name, point, seed):
    """How much more the same player scores after the better move than after its own."""
    board, tries = Board.parse(point["board"]), range(seed * PLAY_OUTS, (seed + 1) * PLAY_OUTS)
    better, own = (
        fmean(score_after(name, board, point[which], other) for other in tries)
        for which in ("best", "move")
    )
    return better - own


def report_turning_points(name, games, earlier):
    """Of games lost before 2048. One with no turning point counts as gaining nothing."""
    gains, earlier_gains, late = [], [], []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game = casual_game(name, seed)
        if not game.won:
            first = review(game).to_dict()["turning_points"][:1]
            late.append(any(point["turn"] > game.moves_played - 5 for point in first))
            gains.append(sum(gain(name, point, seed) for point in first))
            if earlier:
                earlier_gains.append(sum(gain(name, point, seed) for point in earlier(game)))
    beside = f" (the earlier review's {fmean(earlier_gains):,.0f})" if earlier else ""
    print(
        f"{name}, {len(gains)} lost games: the first turning point gains {fmean(gains):,.0f}"
        f"{beside}, and is in the last five moves in {fmean(late):.0%}"
    )


def report_levels(games):
    means, levels = [], []
    for name, player in HELD_OUT.items():
        slow = player.depth > 1
        seeds = range(FIRST_SEED, FIRST_SEED + (games // 4 if slow else games))
        played = [casual_game(name, seed, until=1 << 15) for seed in seeds]
        judged = [review(game).to_dict()["level"] for game in played]
        levels.append([level for level in judged if level])
        means.append(mean_score(name, 60 if slow else 2000))
        spread = stdev(levels[-1]) / stdev(game.score for game in played)
        print(
            f"{name}: mean score {means[-1]:,.0f}; level {fmean(levels[-1]):,.0f}, at most "
            f"{max(levels[-1]):,}, varying {spread:.2f} as much as the score"
        )
    true_ranks = np.argsort(np.argsort(means))
    agreements = []
    for first in range(0, min(map(len, levels)) - 2, 3):
        ranks = np.argsort(np.argsort([geometric_mean(it[first : first + 3]) for it in levels]))
        agreements.append(np.corrcoef(true_ranks, ranks)[0, 1])
    print(
        f"Ranking by three games: Spearman {fmean(agreements):.2f}, at worst {min(agreements):.2f}"
    )


def computer_game(seed, random_share, moves):
    """The strong player's game, with that share of its moves replaced by random ones."""
    game, chance = Game(seed=seed), random.Random(seed)
    while game.moves_played < moves and not game.over:
        slips = chance.random() < random_share
        game.move(chance.choice(game.legal_moves) if slips else rank_moves(game.board)[0].move)
    return game


def against_exact_values(folder):
    """The share of mistakes and blunders that lose 2%, and of 20% losses that are graded so."""
    moves = []
    with Path(folder, "exact-3x3.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            board = Board.parse(row.pop("board"))
            values = {move: float(value) for move, value in row.items() if value != "-"}
            best = max(values.values())
            for move, value in values.items():
                flagged = verdict_on(board, move).grade in ("mistake", "blunder")
                moves.append((flagged, (best - value) / best if best else 0))
    return (
        fmean(loss >= 0.02 for flagged, loss in moves if flagged),
        fmean(flagged for flagged, loss in moves if loss >= 0.2),
    )


def report_grades(cases):
    right, found = against_exact_values(cases)
    print(f"3x3: {right:.1%} of mistakes and blunders truly lose 2% or more")
    print(f"3x3: {found:.1%} of the moves that truly lose 20% are graded so")
    for share in (0, 0.05, 0.3, 1):
        marks = [review(computer_game(seed, share, 1000)).accuracy for seed in range(10)]
        print(f"The strong player, {share:.0%} random: accuracy {fmean(marks):.0f}")


def report_long_games():
    for moves in (1000, 15_000):
        game, started = computer_game(FIRST_SEED, 0, moves), time.process_time()
        report, seconds = review(game).to_dict(), time.process_time() - started
        print(
            f"{game.moves_played:,} of the strong player's moves: level {report['level']:,}, "
            f"accuracy {report['accuracy']:.0f}, reviewed in {seconds:.1f} s of processor time"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("cases")
    parser.add_argument("parts", nargs="*", default=["grades", "points", "levels", "long"])
    parser.add_argument("--games", type=int, default=100, help="for each player")
    parser.add_argument("--beside", metavar="COMMIT")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    if "grades" in options.parts:
        report_grades(options.cases)
    if "points" in options.parts:
        with reviewer_at(options.beside) if options.beside else nullcontext() as earlier:
            # The best of them hardly ever loses before 2048.
            for name in [name for name, player in HELD_OUT.items() if player.depth == 1]:
                report_turning_points(name, options.games, earlier)
    if "levels" in options.parts:
        report_levels(options.games)
    if "long" in options.parts:
        report_long_games()
