"""What each computer rival scores in a default race: python -m benchmarks.rivals"""

import random
import re
from statistics import fmean, stdev

from tilefold import Game
from tilefold.ai.coach.advice import assess
from tilefold.ai.coach.data import shipped_coach
from tilefold.server.site import WEB

RACES = 50
SECONDS = 180
PLAYERS = {
    "random": lambda game: random.choice(game.legal_moves),
    "quick": lambda game: assess(shipped_coach(), game.board, game.rules, 1).moves[0].move,
    "careful": lambda game: assess(shipped_coach(), game.board, game.rules).moves[0].move,
}


def race(player, rate, seed):
    game = Game(seed=seed)
    while game.moves_played + 1 < SECONDS * rate and not (game.over or game.won):
        game.move(player(game))
    return game


if __name__ == "__main__":
    random.seed(1)
    table = (WEB / "services/race-terms.js").read_text()
    for level, player, rate in re.findall(r'(\w+): { player: "(\w+)", rate: ([\d.]+) }', table):
        games = [race(PLAYERS[player], float(rate), seed) for seed in range(RACES)]
        scores = [game.score for game in games]
        spread = 2 * stdev(scores) / RACES**0.5
        print(
            f"{level:7}{rate:>4} moves/s: mean {fmean(scores):,.0f} ± {spread:.0f}, "
            f"2048 in {fmean(game.won for game in games):.0%}"
        )
