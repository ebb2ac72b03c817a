"""How often the computer gets out of crowded 4x4 boards: python -m benchmarks.endgames [GAMES]

Each start is played in all eight rotations and mirror images, with new small tiles for each game.
"""

import random
import sys
import time

import numpy as np

from tilefold import Board, Game
from tilefold.ai import rank_moves
from tilefold.ai.strong.player import warm_up

FIRST_SEED = 80_000
# The start, with ? for a small tile or none, and the tile to make.
STARTS = {
    "block": ("16384,8192,1024,2/4096,2048,512,2/256,128,64,2/2,2,2,2", 32768),
    "block, other small tiles": ("16384,8192,1024,?/4096,2048,512,?/256,128,64,?/?,?,?,2", 32768),
    "chain": ("32768,16384,8192,4096/256,512,1024,2048/128,64,32,16/0,4,4,8", 65536),
    "chain, other small tiles": ("16384,8192,4096,2048/128,256,512,1024/64,32,16,8/?,?,?,8", 32768),
    "last stretch to 16384": ("8192,4096,2048,1024/?,?,256,512/?,?,?,?/?,?,?,2", 16384),
    "last stretch to 32768": ("16384,8192,4096,2048/?,?,512,1024/?,?,?,?/?,?,?,2", 32768),
}


def start(text, seed):
    choose = random.Random(seed).choice
    rows = [row.split(",") for row in text.split("/")]
    grid = np.array([[choose("0224") if tile == "?" else tile for tile in row] for row in rows])
    view = np.rot90(grid.T if seed & 4 else grid, seed % 4)
    return Board.parse("/".join(map(",".join, view)))


def measure(name, text, goal, games):
    made, times = 0, []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game = Game(board=start(text, seed), seed=seed)
        while game.board.top_tile < goal and not game.over:
            started = time.thread_time()
            best = rank_moves(game.board)[0].move
            times.append(1000 * (time.thread_time() - started))
            game.move(best)
        made += game.board.top_tile >= goal
    print(
        f"{name}: {goal} in {made} of {games} games ({made / games:.1%}), "
        f"{np.mean(times):.2f} ms a move, slowest {max(times):.0f} ms",
        flush=True,
    )


if __name__ == "__main__":
    warm_up()
    for name, (text, goal) in STARTS.items():
        measure(name, text, goal, int(sys.argv[1]) if sys.argv[1:] else 400)
