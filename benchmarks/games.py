"""Whole 4x4 games at the defaults: python -m benchmarks.games RESULTS [--peer BINARY]

Each game adds a line to RESULTS, and the same command carries on from there. The peer is
macroxue/2048-ai (`make 2048`) at depth 5, which plays its games between ours. Run it once
beforehand, in its own folder, so that it works out its tables and saves them there.
"""

import argparse
import json
import re
import resource
import subprocess
import time
from pathlib import Path

from tilefold import Game
from tilefold.ai import rank_moves
from tilefold.ai.common.results import Result, summarise
from tilefold.ai.strong.player import warm_up


def our_game(seed):
    game, thinking = Game(seed=seed), 0.0
    while True:
        started = time.thread_time()
        ranked = rank_moves(game.board)
        thinking += time.thread_time() - started
        if not ranked:
            result = Result(
                seed, game.score, game.board.top_tile, game.moves_played, True, thinking
            )
            return result, str(game.board)
        game.move(ranked[0].move)


def peer_game(binary, seed):
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    command = [binary.resolve(), "-d5", str(seed)]
    output = subprocess.check_output(command, cwd=binary.parent, text=True)
    thinking = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    found = re.search(r"score (\d+) max (\d+).*\ngame# \d+ moves (\d+)", output)
    return Result(seed, *map(int, found.groups()), True, thinking), None


def report(player, results):
    summary = summarise(results, 1)
    low, high = summary["interval"]
    tiles = (2048, 8192, 16384, 32768, 65536)
    reached = (f"{tile} in {sum(game.top_tile >= tile for game in results)}" for tile in tiles)
    print(
        f"{player}: {len(results)} games, mean {summary['mean']:,.0f} ({low:,.0f} to {high:,.0f}), "
        f"median {summary['median']:,.0f}, {', '.join(reached)}, "
        f"{summary['ms_per_move']:.2f} ms a move"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=91_000)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--peer-every", type=int, default=1, help="our games for each of its")
    options = parser.parse_args()

    played = {"tilefold": {}, "macroxue": {}}
    options.results.touch()
    for line in map(json.loads, options.results.read_text().splitlines()):
        played[line["player"]][line["result"][0]] = Result(*line["result"])
    warm_up()
    for seed in range(options.seed, options.seed + options.games):
        with_peer = options.peer and seed % options.peer_every == 0
        for player in ("tilefold", "macroxue") if with_peer else ("tilefold",):
            if seed in played[player]:
                continue
            result, board = (
                our_game(seed) if player == "tilefold" else peer_game(options.peer, seed)
            )
            played[player][seed] = result
            with options.results.open("a") as file:
                print(json.dumps({"player": player, "result": result, "board": board}), file=file)
    for player, results in played.items():
        if len(results) > 1:
            report(player, list(results.values()))


if __name__ == "__main__":
    main()
