"""Whether the coach's chances come true, and how its hints do: python -m benchmarks.coach"""

import random
import sys
from collections import defaultdict
from statistics import fmean

import numpy as np

from benchmarks.casual import HELD_OUT, TUNED_ON
from benchmarks.review import FIRST_SEED, cornered
from tilefold import Game, Rules
from tilefold.ai.coach.advice import assess
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.network import SLIP
from tilefold.ai.coach.players import CAREFUL, PRACTISED, choose, play
from tilefold.ai.coach.search import new_search
from tilefold.ai.common.lines import exponents_of

HINTED_GAMES = 500
FIRST_LATER_SEED = 9000
"""Past 2048, the coach was also tuned on boards from lower seeds."""
TRIES = 4
FEWEST_IN_A_TENTH = 25
GAMES_ON_3X3 = 8000
"""They are short and mostly lost, so it takes many to fill the upper tenths."""


def careful_player_reaches(goal, board, move, rules, dice):
    """Plays the move and then on, as the player whom the chances are about."""
    weights = shipped_coach().weights.get(rules.size)
    search = new_search(board.shape, weights, rules.four_chance)
    search.boards[0] = exponents_of(board)
    number, exponent = board.shape.moves.index(move), goal.bit_length() - 1
    past_usual = weights is not None and goal > Rules(rules.size).goal
    while number >= 0:
        play(search, number, dice)
        if exponent in search.boards[0].data:
            return True
        number = choose(search, PRACTISED if past_usual else CAREFUL, dice)
    return False


def positions(players, rules, games, past_goal=False):
    """Boards from the players' games, spread out, with more from the crowded ends."""
    first = FIRST_LATER_SEED if past_goal else FIRST_SEED
    for seed in range(first, first + games):
        game, chance = Game(rules, seed=seed), random.Random(seed)
        while not game.over and (past_goal or not game.won):
            crowded = game.board.cells.count(0) <= 1
            if game.won == past_goal and chance.random() < (0.1 if crowded else 0.02):
                yield game.board
            game.move(players[seed % len(players)](game.board, chance))


def tenths(boards, rules, most=400):
    """For each tenth of the scale: the moves tried, their stated chance, and the share achieved."""
    groups, dice = defaultdict(list), np.array([FIRST_SEED], np.uint64)
    for board in boards:
        advice = assess(shipped_coach(), board, rules)
        for move, chance, _ in advice.moves:
            groups[min(int(10 * chance), 9)].append((chance, (advice.goal, board, move, rules)))
    for _, group in sorted(groups.items()):
        if len(group) >= FEWEST_IN_A_TENTH:
            picked = random.Random(0).sample(group, min(len(group), most))
            tries = (careful_player_reaches(*ask, dice) for _, ask in picked for _ in range(TRIES))
            yield len(picked), fmean(chance for chance, _ in picked), fmean(tries)


def report_scale(name, boards, rules, most=400):
    rows = list(tenths(boards, rules, most))
    worst = max(abs(stated - achieved) for _, stated, achieved in rows)
    print(f"{name}: {len(rows)} tenths, the worst {100 * worst:.1f} points out")
    print("  " + ", ".join(f"{stated:.0%}: {got:.0%} of {count}" for count, stated, got in rows))


def slipping(rules, slip, depth=1):
    def player(board, chance):
        if chance.random() < slip:
            return chance.choice(board.legal_moves)
        return assess(shipped_coach(), board, rules, depth).moves[0].move

    return player


def report_hints(games):
    wins, leaves = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game = Game(seed=seed)
        while not game.won and not game.over:
            board = game.board
            advice = assess(shipped_coach(), board, game.rules)
            if game.moves_played % 50 == 49:
                stays = [cornered(board.slide(option.move).board) for option in advice.moves]
                leaves.append(cornered(board) and any(stays) and not stays[0])
            game.move(advice.moves[0].move)
        wins.append(game.won)
    print(f"Following every hint reaches 2048 in {sum(wins)} games of {games}")
    print(f"{fmean(leaves):.1%} of hints leave the corner")


def report_scales():
    classic = Rules()
    careful = [slipping(classic, SLIP)]
    report_scale("Casual players", positions(TUNED_ON, classic, 300), classic)
    report_scale("The held-out player", positions(HELD_OUT, classic, 200), classic)
    report_scale("The careful player", positions(careful, classic, 100), classic)
    later = positions([slipping(classic, 0.01, depth=2)], classic, 120, past_goal=True)
    report_scale("Past 2048", later, classic)
    others = [Rules(goal=512), Rules("3x3"), Rules("3x4"), Rules("hex3")]
    others += [Rules(size, four_chance=chance) for size in ("4x4", "3x3") for chance in (0, 0.5)]
    for rules in others:
        players = [slipping(rules, 0.05), slipping(rules, 0.3)]
        most = 400 if rules.size in shipped_coach().weights else 100
        games = GAMES_ON_3X3 if rules.size == "3x3" else most
        report_scale(rules, positions(players, rules, games), rules, most)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    report_scales()
    report_hints(HINTED_GAMES)
