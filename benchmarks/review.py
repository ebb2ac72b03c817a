"""The review's calibration: python -m benchmarks.review FOLDER_WITH_exact-3x3.tsv"""

import csv
import random
import sys
from pathlib import Path
from statistics import fmean

from tilefold import Board, Game
from tilefold.ai import rank_moves
from tilefold.ai.review import review
from tilefold.ai.review.grades import judge

GAMES = 10
MOVES = 2000


def computer_game(seed, random_share, moves):
    """The computer's game, with that share of its moves replaced by random ones."""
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
                flagged = judge(board, 0, move, 0.1).grade in ("mistake", "blunder")
                moves.append((flagged, (best - value) / best if best else 0))
    return (
        fmean(loss >= 0.02 for flagged, loss in moves if flagged),
        fmean(flagged for flagged, loss in moves if loss >= 0.2),
    )


if __name__ == "__main__":
    right, found = against_exact_values(sys.argv[1])
    print(f"3x3: {right:.1%} of mistakes and blunders truly lose 2% or more")
    print(f"3x3: {found:.1%} of the moves that truly lose 20% are graded so")
    for share in (0, 0.05, 0.3, 1):
        marks = [review(computer_game(seed, share, MOVES)).accuracy for seed in range(GAMES)]
        spread = f"{min(marks):.0f} to {max(marks):.0f}"
        print(f"4x4, {share:.0%} random: accuracy {fmean(marks):.0f} ({spread})")
