import random
from statistics import fmean, geometric_mean

import pytest

from benchmarks.casual import casual_game, share_doubled
from benchmarks.coach import coached_game
from benchmarks.review import against_exact_values, computer_game, verdict_on
from tests.games import play
from tilefold import Board, Game, Rules
from tilefold.ai.coach.advice import assess
from tilefold.ai.coach.data import shipped_coach
from tilefold.ai.review import review
from tilefold.ai.review.grades import ERRORS, Verdict, accuracy
from tilefold.ai.review.habits import recurring_habit
from tilefold.ai.review.imitation import cost_to, imitate
from tilefold.ai.review.level import choices_of, profile_of
from tilefold.ai.review.moments import turning_points
from tilefold.ai.review.praise import PraiseFinder
from tilefold.ai.review.reasons import Reason, explain

ROOM = Reason("room", 1, 2, "")


def hinted(game, moves, slip=0):
    chance = random.Random(0)
    while game.moves_played < moves and not game.over and not game.won:
        hint = assess(shipped_coach(), game.board, game.rules).moves[0].move
        game.move(chance.choice(game.legal_moves) if chance.random() < slip else hint)
    return game


def verdicts_of(*chances):
    """Each move's chance before and after it. Any fall is an error."""
    return [
        Verdict("up", "left", "mistake" if a < b else "best", 9, b - a, 0, (), ROOM, 2048, b, a)
        for b, a in chances
    ]


def points_of(verdicts, lost=True, cost=None):
    """The turning points and then the last chance, each as its turn and whether it is blamed."""
    errors = {index: index + 1 for index, verdict in enumerate(verdicts) if verdict.grade in ERRORS}
    points, last = turning_points(verdicts, errors, lost, cost)
    return [point and (point.turn, point.decisive) for point in (*points, last)]


def test_grades_agree_with_the_exact_3x3_values(cases):
    assert min(against_exact_values(cases)) >= 0.95


def test_accuracy_falls_as_random_moves_replace_the_hints():
    clean, some, many, all_ = (
        fmean(review(hinted(Game(seed=seed), 600, share)).accuracy for seed in (0, 1))
        for share in (0, 0.05, 0.3, 1)
    )
    assert clean == 100 > some > many > all_


def test_a_thousand_easy_moves_do_not_hide_five_fatal_ones():
    easy = Verdict("up", "up", "best", 1000, 0, 0, (), stake=0.5)
    fatal = Verdict("up", "left", "blunder", 1000, 800, 0.8, (), stake=0.8)
    assert accuracy([easy] * 1000 + [fatal] * 5) < 65


def test_only_and_near_equal_moves_are_never_errors():
    assert verdict_on(Board.parse("2,4/0,0"), "down").grade == "forced"
    opening = Board.parse("0,0,0,0/0,2,0,0/0,0,0,0/0,0,0,2")
    assert {verdict_on(opening, move).grade for move in opening.legal_moves} <= {"best", "good"}


def test_the_tile_that_fell_makes_no_difference():
    games = [Game(board="2,2,8/4,16,32/8,64,128", seed=seed) for seed in range(30)]
    assert len({game.move("left") for game in games}) > 1
    assert len({str(review(game).moves) for game in games}) == 1


def test_stopping_a_few_moves_lets_a_casual_player_win():
    wins, stops = zip(*(coached_game("sorter", seed, ERRORS) for seed in range(4)), strict=True)
    assert not any(casual_game("sorter", seed).won for seed in range(4))
    assert sum(wins) >= 2
    assert fmean(stops) < 80


@pytest.mark.parametrize("size", ["4x4", "3x3", "hex2", "4x5"])
def test_a_lost_game_has_explained_turning_points(size):
    game = play(Game(Rules(size), seed=3), 5000)
    points = review(game).turning_points
    assert 1 <= len(points) <= 3
    for point in points:
        assert point.board == play(Game(Rules(size), seed=3), point.turn - 1).board
        assert point.verdict.reason.text
        before, after = point.verdict.before, point.verdict.after
        assert before > after if size == "4x4" else before is after is None


def test_levels_rank_players_and_are_given_only_where_they_were_checked():
    def level(game):
        return review(game).to_dict()["level"]

    weak, casual, good = (
        geometric_mean(level(casual_game(name, seed)) for seed in range(3))
        for name in ("swiper", "tidier", "regular")
    )
    assert weak < 2500 < casual < 12_000 < good < level(computer_game(0, 0, 1000))
    assert level(play(Game(seed=1), 20)) is level(play(Game(Rules("5x5"), seed=1), 99)) is None


def test_experts_are_judged_by_the_strong_player_and_its_tables():
    board = Board.parse("16384,512,0,2/8192,2,4,0/4096,4,8,0/2048,2,2,8")
    left = verdict_on(board, "left")
    assert (left.best, left.before, left.endgame.tile) == ("up", None, 512)
    assert (left.endgame.before, left.endgame.after) == pytest.approx((0.928, 0.248), abs=0.001)
    assert verdict_on(board, "right").grade == "blunder"
    game = Game(board="8192,4096,4096,0/0,0,0,0/0,0,0,0/0,2,0,0", seed=1)
    game.move("left")
    game.move("left")
    report = review(game).to_dict()
    assert (report["outcome"], report["goal"], report["turning_points"]) == ("reached", 16384, [])


def test_a_gap_in_a_table_makes_no_move_an_error():
    # Played on from there, Left makes the 512 more than nine times in ten.
    left = verdict_on(Board.parse("16384,512,0,2/8192,2,4,0/4096,4,8,0/2048,2,2,8"), "left")
    assert (left.grade, left.endgame.after < 0.5) == ("good", True)


def test_no_gap_in_a_table_excuses_a_risk_of_being_stuck():
    board = Board.parse("2,4,2,4/32,8,2,8/64,128,256,512/1024,2048,4096,16384")
    down = verdict_on(board, "down")
    assert (down.grade, down.best, down.reason.kind) == ("blunder", "up", "stuck")


def test_the_same_error_costs_a_player_more_if_their_habits_then_lose_the_game():
    board = Board.parse("2,64,4,0/4,16,8,2/32,128,32,16/2,16,4,0")
    costs, truths = [], []
    for name in ("smoother", "regular"):
        record = casual_game(name, 0).record
        choices = choices_of(record.rules, record.start, record.turns)
        costs.append(cost_to(imitate(choices, profile_of(choices)), board, "down", "up"))
        down, up = (share_doubled(name, board.slide(move).board, 300) for move in ("down", "up"))
        truths.append(down - up)
    assert truths[0] > truths[1] + 0.2
    assert costs[0] > 1.5 * costs[1]


def test_the_risk_of_being_stuck_comes_true_with_the_tough_dealer():
    rules = Rules(dealer="tough")
    game = next(
        game
        for game in (play(Game(rules, seed=seed), 999, seed) for seed in range(50))
        if (last := review(game).moves[-1]).reason and last.reason.moves == 1
    )
    reason = review(game).moves[-1].reason
    move = game.record.turns[-1].move
    game.undo()
    tries = [game.fork(seed) for seed in range(400)]
    assert reason.kind == "stuck"
    assert fmean(it.move(move) and it.over for it in tries) == pytest.approx(
        reason.played, abs=0.05
    )


def test_a_much_better_move_is_credited_though_another_is_best():
    verdict = verdict_on(Board.parse("2,4,8,2/2,2,4,32/128,32,2,4/256,128,32,8"), "down")
    assert verdict.grade in ERRORS
    # Up saves the game too, but gives up most of the chance that Down does.
    assert verdict.better == ("left", "right")


def steady(chance, moves=9):
    return [(chance, chance)] * moves


def test_the_costliest_error_comes_first_and_is_blamed_only_if_never_made_up():
    chances = [*steady(0.8, 50), (0.8, 0.5), *steady(0.8), (0.8, 0.4), *steady(0.4)]
    assert points_of(verdicts_of(*chances)) == [(61, True), (51, False), None]
    assert points_of(verdicts_of(*chances), lost=False) == [(61, False), (51, False), None]
    chances[50] = (0.8, 0.2)
    assert points_of(verdicts_of(*chances)) == [(51, False), (61, False), None]


def test_the_cost_to_the_player_outranks_the_points_lost():
    verdicts = verdicts_of(*steady(0.8), (0.8, 0.7), *steady(0.8), (0.8, 0.2), *steady(0.8))
    assert points_of(verdicts)[0][0] == 20
    assert points_of(verdicts, cost=lambda turn, *_: {10: 2, 20: 1}[turn])[0][0] == 10


def test_a_fatal_last_move_is_blamed_but_leads_only_if_every_earlier_error_was_slight():
    fatal = [*steady(0.5), (0.5, 0.05)]
    assert points_of(verdicts_of(*steady(0.5), (0.5, 0.2), *fatal)) == [(10, False), (20, True)]
    assert points_of(verdicts_of((0.5, 0.45), *fatal)) == [(11, True), (1, False), (11, True)]


def test_the_last_way_out_is_the_last_that_was_real():
    assert points_of(verdicts_of(*steady(0.6), (0.6, 0.1), (0.2, 0), (0.01, 0)))[-1][0] == 11
    assert points_of(verdicts_of(*steady(0.41), (0.41, 0.36)))[-1] is None
    assert points_of(verdicts_of(*steady(0.44), (0.44, 0.2), (0.32, 0.17)))[-1] is None


def test_no_move_is_blamed_for_a_tile_that_a_later_one_threw_away():
    chances = [*steady(0.8, 50), (0.8, 0.2), *steady(0.2), (0.2, 0)]
    assert points_of(verdicts_of(*chances)) == [(51, False), (61, True)]


def test_a_fall_that_leaves_most_of_the_chance_did_not_cost_the_game():
    assert points_of(verdicts_of((0.76, 0.62), *steady(0.6))) == [(1, False), None]


def test_a_move_in_a_game_already_lost_is_no_turning_point():
    assert points_of(verdicts_of((0.6, 0.6), (0.03, 0.02), *steady(0.04), (0.04, 0))) == [None]


def test_one_lesson_is_not_told_twice():
    assert points_of(verdicts_of((0.8, 0.1), (0.7, 0.4)), lost=False) == [(1, False), None]


def test_a_game_lost_while_following_the_hints_blames_no_move():
    games = (hinted(Game(Rules("2x4"), seed=seed), 999) for seed in range(99))
    report = review(next(game for game in games if not game.won)).to_dict()
    assert (report["outcome"], report["last_chance"]) == ("lost", None)
    assert (report["turning_points"], report["habit"]) == ([], None)


def test_a_habit_must_recur_and_be_in_most_of_the_games():
    assert recurring_habit([{"corner": 2}]) is None
    assert recurring_habit([]) is None
    habit = recurring_habit([{"corner": 9, "merge": 2}, {"merge": 1, "room": 1}, {"room": 1}])
    assert (habit.kind, habit.count, habit.games) == ("merge", 3, 2)


def test_a_won_game_is_praised_and_nothing_cost_it():
    game = hinted(Game(Rules(goal=256), seed=1), 999)
    report = review(game).to_dict()
    assert (report["goal"], report["outcome"]) == (256, "reached")
    assert report["went_well"][0]["text"] == f"You made 256 at move {game.moves_played}."
    game.move(game.legal_moves[0])
    report = review(game).to_dict()
    assert (report["goal"], report["outcome"], report["went_well"][0]["tile"]) == (512, "open", 256)


def test_one_move_out_of_the_corner_is_not_praised_as_none():
    praise, verdict = PraiseFinder(), verdicts_of((0.5, 0.5))[0]
    for turn in range(1000):
        slid = Board.parse("64,0,0/0,0,0/0,0,2" if turn else "0,64,0/0,0,0/0,0,2")
        praise.note(turn, verdict, None, slid, 256)
    assert [it["share"] for it in praise.best()] == [0.99]


def test_praise_and_habits_agree_with_the_moves():
    kinds = set()
    for name in ("cornerer", "merger", "builder"):
        report = review(casual_game(name, 0)).to_dict()
        moves, habit = report["moves"], report["habit"]
        reasons = [move["reason"]["kind"] for move in moves if move["grade"] in ERRORS]
        assert not habit or habit["count"] == reasons.count(habit["kind"])
        for praise in report["went_well"]:
            kinds.add(praise["kind"])
            if praise["kind"] == "save":
                assert moves[praise["turn"] - 1]["sound"] == (praise["move"],)
    assert kinds >= {"corner", "save"}


def test_a_game_with_no_moves_has_an_empty_review():
    assert review(Game()).to_dict()["moves"] == []
    assert review(Game(board="2,4/4,2")).to_dict()["outcome"] == "lost"


@pytest.mark.parametrize(
    ("board", "move", "best", "kind", "words"),
    [
        ("2,0,0/0,0,0/128,128,0", "up", "left", "goal", "making 256"),
        ("2,8/0,32", "left", "down", "stuck", "stuck at once is 100%, against 10%"),
        ("64,0,0,0/0,0,0,0/2,0,0,0/0,0,0,0", "down", "up", "corner", "64 out of its corner"),
        ("0,64,0,0/0,0,0,0/0,2,0,0/0,0,0,0", "up", "left", "stray", "putting the 64 in a corner"),
        ("0,0,0,0/0,8,2,16/16,32,8,16/256,128,64,32", "left", "down", "exposed", "corner is 20%"),
        ("0,0,0,0/0,0,0,0/0,0,0,2/64,32,8,0", "left", "down", "unlock", "bottom row"),
        ("0,0,0,0/32,32,0,0/0,2,0,0/0,0,0,0", "down", "left", "merge", "merge into 64"),
        ("0,0,0,0/0,0,0,0/0,0,8,0/8,2,0,0", "right", "left", "merge", "lining up two 8s"),
        ("2,2,8/4,16,16/0,8,4", "down", "left", "room", "1, against 3"),
        ("0,0,0/0,0,2/16,0,0", "left", "right", "points", "No single cause"),
        ("0,0,0,0/0,0,0,0/0,0,2,0/16,0,0,0", "left", "up", "order", "beside large ones"),
    ],
)
def test_reasons_are_worked_out_from_the_boards(board, move, best, kind, words):
    reason = explain(Board.parse(board), move, best, Rules(), 7, 256)
    assert (reason.kind, words in reason.text) == (kind, True), reason
