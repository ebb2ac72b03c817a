"""Hints, autoplay and the review in the page."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.games import play
from tests.servers import serving, without_engine
from tilefold import Board, Game
from tilefold.ai.review import review
from tilefold.ai.review.habits import recurring_habit
from tilefold.server.catalogues import read_catalogues
from tilefold.server.site import WEB, build_site

LOST = play(Game(seed=5), 1000)
SCORES_200 = "() => Number(document.getElementById('score').textContent) > 200"


def play_through(tab, game):
    tab.play_at_once(turn.move for turn in game.record.turns)


@pytest.mark.parametrize("size", ["4x4", "hex3"])
def test_a_hint_points_the_way_and_is_free_before_the_first_move(visit, size):
    tab = visit(f"?size={size}", size=(320, 568))
    tab.page.route("**/api/**", lambda route: route.abort())
    legal = Board.parse(tab.board).legal_moves
    tab.click("Hint")
    move = tab.page.get_attribute("#advice", "data-move")
    assert move == tab.page.get_attribute("#hint-arrow", "data-move")
    expect(tab.page.locator("#hint-moves li")).to_contain_text(["%"] * len(legal))
    tab.says("for a player like you")
    assert (move in legal, tab.axe()) == (True, [])
    tab.press(move)
    assert tab.page.locator("#hint-arrow, #advice").count() == 0
    tab.page.reload()
    tab.wander(40)
    assert tab.score == tab.best > 0


def test_a_hint_gives_its_reason(visit):
    tab = visit("?board=0,0,0,0/0,0,0,0/2,0,0,0/1024,1024,8,2")
    tab.click("Hint")
    expect(tab.page.locator("#advice h2")).to_have_text("Left makes 2048")
    expect(tab.page.locator("#hint-moves li").first).to_contain_text("100%")


@pytest.mark.parametrize(
    ("ask", "agree", "shown"),
    [
        (["Hint"], "Show hint", "#advice"),
        (["More", "Review this game"], "Review", ".review"),
        (["More", "Analysis board", "Show the chances"], "Show hint", "#advice"),
    ],
    ids=["hint", "review", "analysis"],
)
def test_help_that_would_forfeit_the_best_score_asks_first(visit, ask, agree, shown):
    tab = visit()
    tab.wander()
    for answer in ("Cancel", agree):
        expect(tab.page.locator("#assisted")).to_be_hidden()
        tab.click(*ask)
        expect(tab.dialog).to_contain_text("sets no best score")
        tab.answer(answer)
        expect(tab.page.locator(shown)).to_have_count(int(answer == agree))
        tab.open("Play")
    tab.says("Assisted game")


def test_a_late_hint_is_not_shown_for_a_changed_board(visit):
    tab = visit()
    held = []
    tab.page.context.route("**/coach.bin", lambda route: held.append(route))
    tab.click("Hint")
    tab.says("Working…")
    for _ in range(1000):
        if not held:
            tab.page.wait_for_timeout(20)
    tab.wander(4)
    held[0].continue_()
    tab.run("services/coach.js", "({ askMove }, seen) => askMove(seen, 1)", SEEN)
    assert tab.page.locator("#hint-arrow").count() == 0
    assert tab.page.locator("#assisted").is_hidden()


SEEN = {
    "board": {"shape": {"rowLengths": [2, 2]}, "cells": [2, 0, 0, 0]},
    "rules": {"size": "2x2", "goal": 16, "four_chance": 0.1},
}


@pytest.mark.parametrize(
    ("answer", "message"),
    [({"status": 404}, "could not be loaded"), ({"body": b"TFCOACH and so on"}, "damaged")],
)
def test_missing_or_damaged_coach_data_is_explained_and_play_goes_on(visit, answer, message):
    tab = visit("?seed=5")
    tab.page.context.route("**/coach.bin", lambda route: route.fulfill(**answer))
    game = Game(seed=5)
    for _ in range(2):
        tab.press(game.move(game.legal_moves[0]).move)
        assert tab.shows(game)
        tab.click("Hint")
        tab.says(message)
    tab.page.context.unroute_all()
    tab.click("Try again")
    expect(tab.page.locator("#advice")).to_be_visible()


def test_the_strong_level_says_why_it_waits_and_stays_chosen_for_the_servers_return(visit):
    site = build_site()
    with serving(without_engine(site)) as url:
        tab = visit(url=url)
        tab.menu("Autoplay")
        tab.page.get_by_label("Level").select_option("strong")
        tab.says("warming up")
    tab.says("cannot be reached")
    with serving(without_engine(site), urlsplit(url).port):
        tab.click("Try again")
        tab.says("warming up")
        expect(tab.page.get_by_label("Level")).to_have_value("strong")
        tab.click("Pause")


@pytest.mark.usefixtures("warm_server")
@pytest.mark.parametrize("level", ["careful", "strong"])
@pytest.mark.animated
def test_autoplay_pauses_plays_past_the_goal_and_gives_way(visit, level):
    tab = visit("?size=5x5&goal=8")
    tab.menu("Autoplay")
    tab.page.get_by_label("Level").select_option(level)
    tab.page.get_by_label("Speed").select_option(label="Fastest")
    tab.until(SCORES_200)
    tab.click("Pause")
    board = tab.board
    tab.page.wait_for_timeout(200)
    assert tab.board == board
    tab.click("Play")
    expect(tab.button("Pause")).to_be_visible()
    # The list has the focus, but the key is the board's.
    tab.page.get_by_label("Level").press("ArrowUp")
    expect(tab.button("Play", tab.screen)).to_be_visible()
    board = tab.board
    tab.page.wait_for_timeout(200)
    assert (tab.board, tab.best, tab.page.get_by_label("Level").input_value()) == (board, 0, level)


def test_autoplay_asks_before_taking_over_a_game_that_the_player_began(visit):
    tab = visit()
    tab.wander()
    tab.menu("Autoplay")
    expect(tab.dialog).to_contain_text("no best score")
    tab.answer("Cancel")
    # The bar is left open, over another game.
    tab.click("New game")
    tab.wander()
    tab.click("Play")
    expect(tab.dialog).to_contain_text("no best score")
    assert tab.page.locator("#assisted").is_hidden()
    tab.answer("Hand it over")
    tab.says("Assisted game")


def test_the_review_leads_with_the_turning_point_and_asks_before_it_tells(visit):
    report = review(LOST).to_dict()
    points = [*report["turning_points"], *filter(None, [report["last_chance"]])]
    first = max(points, key=lambda point: point["decisive"])
    tab = visit("?seed=5", size=(360, 700))
    tab.page.route("**/api/**", lambda route: route.abort())
    play_through(tab, LOST)
    tab.click("Review")
    expect(tab.screen.locator("h1")).to_contain_text(f"Move {first['turn']} ")
    expect(tab.page.locator("#turning-points li")).to_have_count(len(report["turning_points"]))
    coach = tab.screen.locator(".coach")
    assert first["best"].capitalize() not in coach.inner_text()
    assert (tab.board, tab.page.locator("#hint-arrow").count()) == (first["board"], 0)
    tab.press(first["move"])
    tab.says("the move from the game")
    tab.press(first["best"])
    tab.says("You found it")
    assert tab.axe() == []
    tab.click("Play it out")
    tab.says("the coach’s moves")
    tab.click("Next")
    tab.page.reload()
    tab.click("Show me")
    second = report["moves"][int(tab.address.split("=")[1]) - 1]
    expect(tab.page.locator("#hint-arrow")).to_have_attribute("data-move", second["best"])
    board = tab.board
    tab.click("Play on from here")
    assert tab.board == board
    tab.says("Copy of a game")


def test_the_review_names_a_habit_of_recent_games(visit):
    tab = visit()
    games = {seed: play(Game(seed=seed), 1000) for seed in (1, 2, 5)}
    for seed, game in games.items():
        play_through(tab.go(f"?seed={seed}"), game)
    tab.click("Review")
    habit = recurring_habit([review(game).to_dict()["habits"] for game in games.values()])
    what = read_catalogues(WEB)["en"]["later"][f"habit.{habit.kind}"]
    tab.says(f"You {what} in {habit.games} of your last 3 games")
