"""Whether the coach's chances come true, and what its help is worth: python -m benchmarks.coach"""

import argparse
import sys
from statistics import fmean

import numpy as np

from benchmarks.casual import FIRST_SEED, casual_game, share_doubled
from tilefold import Game, Rules
from tilefold.ai.coach.advice import assess, with_chances
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.coach.manner import JUDGED_GAMES, SCORED_GAMES, usual_profile
from tilefold.ai.coach.styles import HELD_OUT
from tilefold.ai.review.grades import ERRORS, judge
from tilefold.ai.review.level import choices_of, profile_of

CLASSIC = Rules()
SAMPLE_EVERY = 30
CASUAL = ("cornerer", "merger", "sorter", "hurrier")
"""They reach 512 or 1024 in most games, and seldom 2048. The last is held out."""
WEAKER = ("snaker", "smoother", "tidier", "dreamer")
"""Held out, and with more errors to stop."""


def stated_chances(name, games):
    """For moves from 128 up: the chance that hints state, the review's, and the outcome."""
    earlier, scores = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game = casual_game(name, seed, until=1 << 15)
        own = profile_of(choices_of(game.rules, game.record.start, game.record.turns))
        recent = usual_profile(earlier[-JUDGED_GAMES:], scores[-SCORED_GAMES:]) if earlier else None
        earlier += [own] if own else []
        scores.append(game.score)
        board = game.record.start
        for number, (move, cell, value) in enumerate(game.record.turns):
            slid = board.slide(move).board
            is_sampled = (number + seed) % SAMPLE_EVERY == 0
            if is_sampled and 128 <= board.top_tile == slid.top_tile < 4096:
                assessment = assess(shipped_coach(), board, CLASSIC)
                both = (with_chances(assessment, board, CLASSIC, it) for it in (recent, own))
                stated = [judge(it, "4x4", 0, move).after for it in both]
                yield *stated, game.board.top_tile > board.top_tile
            board = slid.place(cell, value)


def worst_fifth(stated, outcomes):
    """The largest gap between the two, over five groups of one size, in order of stated chance."""
    fifths = np.array_split(np.argsort(stated), 5)
    return max(abs(stated[fifth].mean() - outcomes[fifth].mean()) for fifth in fifths)


def area_under_curve(stated, outcomes):
    """How often a move that was followed by the tile had a higher chance than one that was not."""
    missed, made = np.sort(stated[outcomes == 0]), stated[outcomes == 1]
    below = missed.searchsorted(made, "left") + missed.searchsorted(made, "right")
    return below.mean() / 2 / len(missed)


def report_chances(name, games):
    *both, outcomes = np.array(list(stated_chances(name, games))).T
    hints, review = (
        f"{100 * worst_fifth(stated, outcomes):.1f} points out at worst, "
        f"AUC {area_under_curve(stated, outcomes):.3f}"
        for stated in both
    )
    print(f"{name}, {len(outcomes):,} moves: hints {hints}; the review {review}")


def report_limit(name, games):
    """The AUC of the player's own continuations, which no stated chance can beat by much."""
    shares = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        record = casual_game(name, seed, until=4096).record
        board = record.start
        for number, (move, cell, value) in enumerate(record.turns):
            slid = board.slide(move).board
            if (number + seed) % 48 == 0 and 128 <= board.top_tile == slid.top_tile:
                shares.append([share_doubled(name, slid, tries) for tries in (100, 20)])
            board = slid.place(cell, value)
    # The outcomes are those of 20 further continuations.
    stated, made = np.repeat(shares, 20, axis=0).T
    outcomes = np.arange(len(made)) % 20 < np.rint(20 * made)
    print(f"{name}: its own continuations have an AUC of {area_under_curve(stated, outcomes):.3f}")


def coached_game(name, seed, stopped):
    """Whether it is won, and how many moves were stopped for having one of these grades."""
    stops = 0

    def coach(board, move):
        nonlocal stops
        verdict = judge(assess(shipped_coach(), board, CLASSIC), "4x4", 0, move)
        stops += verdict.grade in stopped
        return verdict.grade in stopped and verdict.sound

    return casual_game(name, seed, coach=coach).won, stops


def report_coaching(games):
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    for label, stopped in (("Coach me", ERRORS[1:]), ("Strict", ERRORS)):
        results = {
            name: [coached_game(name, seed, stopped) for seed in seeds] for name in CASUAL + WEAKER
        }
        results["the first four"] = [game for name in CASUAL for game in results[name]]
        for name, played in results.items():
            wins, stops = np.mean(played, axis=0)
            print(f"{label}, {name}: {wins:.0%} wins, {stops:.1f} stops a game")


def report_hints(games):
    wins = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game = Game(seed=seed)
        while not game.won and not game.over:
            game.move(assess(shipped_coach(), game.board, CLASSIC).moves[0].move)
        wins.append(game.won)
    print(f"Following every hint reaches 2048 in {fmean(wins):.1%} of {games} games")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=["chances", "limit", "coaching", "hints"])
    parts = parser.parse_args().parts
    sys.stdout.reconfigure(line_buffering=True)
    if "chances" in parts:
        for player in HELD_OUT:
            report_chances(player, 800 if HELD_OUT[player].depth > 1 else 2000)
    if "limit" in parts:
        for player in ("swiper", *WEAKER):
            report_limit(player, 200)
    if "coaching" in parts:
        report_coaching(100)
    if "hints" in parts:
        report_hints(300)
