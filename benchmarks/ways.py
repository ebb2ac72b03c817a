"""Whether the goals suit blocks and the tough dealer: python -m benchmarks.ways [GAMES]"""

import json
import random
import re
import sys
from statistics import fmean

from benchmarks.casual import casual_game
from tilefold import Game, Rules
from tilefold.ai import rank_moves
from tilefold.server.site import WEB

LAYOUT = re.compile(r'name: "(\w+)", size: "(\w+)", blocks: (\[.*?\])')
STYLES = ("masher", "grabber", "cornerer", "merger", "sorter", "swiper", "hurrier")


def casual(board, chance):
    """On any board: takes merges, sets up the next one, and keeps to the bottom left."""

    def liking(move):
        slide = board.slide(move)
        following = max(slide.board.slide(other).gained for other in board.shape.moves)
        habit = (
            -1e9 if move in ("up", "up-right") else 3 if "down" in move or move == "left" else -4
        )
        return slide.gained + 0.7 * following + habit + chance.gauss(0, 2)

    return max(board.legal_moves, key=liking)


def computer(board, _chance):
    return rank_moves(board)[0].move


def wins(rules, player, seed):
    game, chance = Game(rules, seed=seed), random.Random(seed)
    while not game.won and not game.over:
        game.move(player(game.board, chance))
    return game.won


def mean_score(style, dealer, games):
    rules = Rules(dealer=dealer)
    return fmean(casual_game(style, seed, 2**15, rules=rules).score for seed in range(games))


def main(games):
    print("Mean score on 4x4 with the tough dealer, as a share of the usual")
    for style in STYLES:
        share = mean_score(style, "tough", 3 * games) / mean_score(style, "random", 3 * games)
        print(f"  {style:<10} {share:.0%}", flush=True)

    ways = {"classic": Rules(), "tough": Rules(dealer="tough")}
    for name, size, blocks in LAYOUT.findall((WEB / "services/layouts.js").read_text()):
        ways[name] = Rules(size, blocks=json.loads(blocks))
    print("Games won: goal, a casual player, the computer")
    for name, rules in ways.items():
        counts = {casual: games, computer: games // 5}
        won = (fmean(wins(rules, it, seed) for seed in range(counts[it])) for it in counts)
        print(f"  {name:<10} {rules.goal:>5}", *(f"{share:>5.0%}" for share in won), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
