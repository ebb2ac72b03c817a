"""Whether the goals suit blocks and the tough dealer: python -m benchmarks.ways [GAMES]"""

import json
import re
import sys
from statistics import fmean

from benchmarks.casual import cornerer, hurrier, merger, play_on, sorter
from tilefold import Game, Rules
from tilefold.ai import rank_moves
from tilefold.server.site import WEB

LAYOUT = re.compile(r'name: "(\w+)", size: "(\w+)", blocks: (\[.*?\])')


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


def at_random(board, chance):
    return chance.choice(board.legal_moves)


def played(rules, player, games):
    return [play_on(Game(rules, seed=seed), player, seed) for seed in range(games)]


def main(games):
    print("Mean score on 4x4 with the tough dealer, as a share of the usual")
    for player in (cornerer, merger, sorter, hurrier, at_random):
        tough, usual = (
            fmean(game.score for game in played(Rules(goal="endless", dealer=it), player, games))
            for it in ("tough", "random")
        )
        print(f"  {player.__name__:<10} {tough / usual:.0%}")

    ways = {"classic": Rules(), "tough": Rules(dealer="tough")}
    for name, size, blocks in LAYOUT.findall((WEB / "services/layouts.js").read_text()):
        ways[name] = Rules(size, blocks=json.loads(blocks))
    print("Games won: goal, a casual player, the computer")
    for name, rules in ways.items():
        counts = {casual: games, computer: games // 5}
        won = (fmean(game.won for game in played(rules, *it)) for it in counts.items())
        print(f"  {name:<10} {rules.goal:>5}", *(f"{share:>5.0%}" for share in won), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
