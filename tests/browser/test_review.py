"""The review screen."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.casual import casual_game
from tests.browser.test_history import IMPORT
from tests.games import play
from tilefold import Board, Game, Rules
from tilefold.ai.review import review
from tilefold.ai.review.habits import recurring_habit
from tilefold.core.record import write_record
from tilefold.server.catalogues import read_catalogues
from tilefold.server.site import WEB

LOST = casual_game("cornerer", 1)
COLUMN = "16384,512,0,2/8192,2,4,0/4096,4,8,0/2048,2,2,8"


def play_through(tab, game):
    tab.play_at_once(turn.move for turn in game.record.turns)


def open_review(tab, game):
    tab.go("#/games").pick(IMPORT, ("game", write_record(game.record).encode()))
    tab.click("Review")


def after(board, move, more=0):
    game = Game(board=board, seed=1)
    game.move(move)
    return play(game, more)


def test_the_review_leads_with_the_turning_point_and_asks_before_it_tells(visit):
    report = review(LOST).to_dict()
    first = report["turning_points"][0]
    tab = visit("?seed=1", size=(360, 700))
    tab.page.route("**/api/**", lambda route: route.abort())
    play_through(tab, LOST)
    tab.click("Review")
    expect(tab.screen.locator("h1")).to_contain_text(f"Move {first['turn']} ")
    tab.says(f"Your chance of {first['goal']} fell from {first['before']:.0%}")
    expect(tab.page.locator("#turning-points li")).to_have_count(len(report["turning_points"]))
    expect(tab.page.locator("#level dd")).to_have_text(f"{report['level']:,}")
    coach = tab.screen.locator(".coach")
    assert first["best"].capitalize() not in coach.inner_text()
    assert (tab.board, tab.page.locator("#hint-arrow").count()) == (first["board"], 0)
    left = Board.parse(first["board"]).slide(first["move"]).board
    pictured = coach.locator("figure .tile").all_text_contents()
    assert sorted(map(int, pictured)) == sorted(filter(None, left.cells))
    tab.press(first["move"])
    expect(coach.locator(".status.bad")).to_contain_text("the move from the game")
    tab.press(first["best"])
    expect(coach.locator(".status:has(.tick):not(.bad)")).to_contain_text("You found it")
    assert tab.axe() == []
    tab.click("Play it out")
    tab.says("the coach’s moves")
    tab.click("Previous")
    tab.page.reload()
    tab.click("Show me")
    second = report["moves"][int(tab.address.split("=")[1]) - 1]
    expect(tab.page.locator("#hint-arrow")).to_have_attribute("data-move", second["best"])

    sound = next(turn for turn, it in enumerate(report["moves"], 1) if it["grade"] == "best")
    tab.go(f"{tab.address.split('=')[0]}={sound}").says(f"Move {sound} was the best move")
    board = tab.board
    tab.click("Play on from here")
    assert tab.board == board
    tab.says("Copy of a game")


def test_a_move_that_saves_the_game_is_credited_though_another_is_best(visit):
    tab = visit()
    open_review(tab, after("2,4,8,2/2,2,4,32/128,32,2,4/256,128,32,8", "down"))
    tab.says("risk of being stuck at once was 90%")
    tab.press("right")
    expect(tab.screen.locator(".status:has(.tick)")).to_contain_text("Right is much better, though")


def test_the_coach_calls_tiles_what_the_board_shows(visit):
    board = "2,4,8,2/2,2,4,32/128,32,2,4/256,128,32,8"
    tab = visit(f"?board={board}", settings={"look": "dynasties"})
    tab.click("Hint")
    tab.says("Chance of Yuan (512) for a player like you")
    open_review(tab, after(board, "down"))
    tab.says("Your chance of Yuan (512) fell")
    tab.click("Show me")
    tab.says("keeps your chance of Yuan (512)")


def test_a_good_move_that_costs_this_player_much_is_not_called_a_little_worse(visit):
    game = casual_game("swiper", 9204)
    moves = enumerate(review(game).moves, 1)
    turn = next(at for at, it in moves if it.grade == "good" and it.before - it.after > 0.1)
    tab = visit()
    open_review(tab, game)
    tab.go(f"{tab.address.split('?')[0]}?move={turn}").says("was best. That keeps your chance")


def test_a_board_whose_chances_are_unchecked_gets_none(visit):
    tab = visit()
    open_review(tab, play(Game(Rules("3x3"), seed=1), 1000))
    tab.says("Your score, from the first move to the last")
    assert "chance" not in tab.screen.inner_text().lower()
    assert tab.page.locator("#level").count() == 0


@pytest.mark.usefixtures("warm_server")
def test_from_4096_up_the_strong_player_reviews_or_nothing_is_graded(visit):
    tab = visit()
    game = after(COLUMN, "left", 3)
    tab.page.route(
        "**/api/review", lambda route: route.fulfill(status=503, json={"code": "warming"})
    )
    open_review(tab, game)
    tab.says("warming up")
    for broken in ('{"done": 1, "total": 4}\n{"mov', json.dumps({"code": "busy"}) + "\n"):
        tab.page.route("**/api/review", lambda route, _, body=broken: route.fulfill(body=body))
        if "busy" in broken:
            tab.click("Try again")
        tab.says("server is busy" if "busy" in broken else "cannot be reached")
    tab.says("From move 1 on, nothing is graded")
    tab.click("See the last move (4)")
    tab.says("Move 4 is not graded")
    assert not re.search("%|Blunders", tab.screen.inner_text())
    tab.page.unroute_all()
    tab.click("Try again")
    expect(tab.page.locator("#turning-points")).to_contain_text("Blunder")
    tab.go(f"{tab.address.split('?')[0]}?move=1").says("≥24.8%")


def test_a_long_game_keeps_its_end_among_its_moments(visit):
    # The early errors are the costlier ones.
    moves = [{"reason": {}, "share": 1 / turn} for turn in range(1, 15_001)]
    report = {"moves": moves, "turning_points": [{"turn": 7}]}
    ask = "({ momentsOf }, report) => momentsOf(JSON.parse(report))"
    moments = visit().run("screens/review/moments.js", ask, json.dumps(report))
    assert (moments[:2], moments[-3:]) == ([1, 7], [14_998, 14_999, 15_000])
    assert len(moments) < 70


def test_the_review_names_a_habit_of_recent_games(visit):
    tab = visit()
    games = {seed: play(Game(seed=seed), 1000) for seed in (1, 2, 5)}
    for seed, game in games.items():
        play_through(tab.go(f"?seed={seed}"), game)
    tab.click("Review")
    habit = recurring_habit([review(game).to_dict()["habits"] for game in games.values()])
    what = read_catalogues(WEB)["en"][f"habit.{habit.kind}"]
    tab.says(what)
    tab.says(f"That happened in {habit.games} of your last 3 games")
    links = tab.screen.locator(f"a[href='#/learn/habits/{habit.kind}']")
    expect(links).to_have_count(1)
