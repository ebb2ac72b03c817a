"""What the review is worth: python -m benchmarks.review FOLDER_WITH_exact-3x3.tsv [--beside COMMIT]

It uses only released names, so `--beside` can put an earlier Tilefold through the same games.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.casual import HELD_OUT, TUNED_ON, casual_game, play_on
from tilefold import Board, Game
from tilefold.ai import rank_moves
from tilefold.ai.review import review

ERRORS = ("inaccuracy", "mistake", "blunder")
FIRST_SEED = 5000
"""The coach was tuned on lower seeds."""
PLAY_OUTS = 6


def verdict_on(board, move):
    game = Game(board=board, seed=0)
    game.move(move)
    return review(game).moves[0]


def cornered(board):
    return board.top_tile in (board.cells[cell] for cell in (0, 3, 12, 15))


def mended_game(player, seed):
    """A game in which each error gives way to the best move; and whether each left the corner."""
    game, chance, mends = Game(seed=seed), random.Random(seed), []
    while not game.won and not game.over:
        board = game.board
        move = player(board, chance)
        verdict = verdict_on(board, move)
        if verdict.grade in ERRORS:
            kept = cornered(board) and cornered(board.slide(move).board)
            move = verdict.best
            mends.append(kept and not cornered(board.slide(move).board))
        game.move(move)
    return game, mends


def report_mends(player, seeds):
    games, mends = zip(*(mended_game(player, seed) for seed in seeds), strict=True)
    mends = [mend for some in mends for mend in some]
    print(
        f"{player.__name__}: wins {fmean(casual_game(player, seed).won for seed in seeds):.0%} "
        f"alone and {fmean(game.won for game in games):.0%} mended; "
        f"{len(mends) / sum(game.moves_played for game in games):.1%} of moves are mended, "
        f"and {fmean(mends):.1%} of the mends leave the corner"
    )


def gain(player, point, seed):
    """How much more the same player scores, on the same tiles, after the better move."""
    scores = []
    for move in (point.verdict.best, point.verdict.move):
        game = Game(board=point.board, seed=seed)
        game.move(move)
        scores.append(play_on(game, player, seed).score)
    return scores[0] - scores[1]


def turning_points_of(player, seeds):
    """For each turning point of its games: the gain, and whether it is in the last five moves."""
    for seed in seeds:
        game = casual_game(player, seed)
        for point in review(game).turning_points:
            tries = range(seed * PLAY_OUTS, (seed + 1) * PLAY_OUTS)
            late = point.turn > game.moves_played - 5
            yield fmean(gain(player, point, other) for other in tries), late


def ends_on_a_fatal_error(game):
    """Whether the review blames one of the last five moves, as a turning point or not."""
    last = review(game).to_dict().get("last_chance")
    return bool(last and last["decisive"])


def report_turning_points(name, points):
    gains, late = zip(*points, strict=True)
    print(
        f"{name}: {len(gains)} turning points gain {fmean(gains):,.0f} points "
        f"(± {1.96 * stdev(gains) / sqrt(len(gains)):,.0f}); {fmean(late):.1%} are in the last five"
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


def measure(cases, games):
    right, found = against_exact_values(cases)
    print(f"3x3: {right:.1%} of mistakes and blunders truly lose 2% or more")
    print(f"3x3: {found:.1%} of the moves that truly lose 20% are graded so")
    for share in (0, 0.05, 0.3, 1):
        marks = [review(computer_game(seed, share, 1000)).accuracy for seed in range(10)]
        print(f"The strong player, {share:.0%} random: accuracy {fmean(marks):.0f}")
    game, started = computer_game(0, 0, 1000), time.process_time()
    review(game)
    print(f"Reviewing 1,000 moves takes {time.process_time() - started:.2f} s of processor time")
    seeds, everyone = range(FIRST_SEED, FIRST_SEED + games), []
    for player in (*TUNED_ON, *HELD_OUT):
        report_mends(player, seeds)
        points = list(turning_points_of(player, seeds))
        report_turning_points(player.__name__, points)
        everyone += points
    report_turning_points("All", everyone)
    played = (casual_game(player, seed) for player in (*TUNED_ON, *HELD_OUT) for seed in seeds)
    print(f"A last chance is blamed in {fmean(map(ends_on_a_fatal_error, played)):.0%} of games")


def measure_commit(commit, cases, games):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        command = [sys.executable, "-m", "benchmarks.review", cases, f"--games={games}"]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": f"{folder}/src"}, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("cases")
    parser.add_argument("--games", type=int, default=160, help="for each casual player")
    parser.add_argument("--beside", metavar="COMMIT")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    measure(options.cases, options.games)
    if options.beside:
        print(f"At {options.beside}:")
        measure_commit(options.beside, options.cases, options.games)
