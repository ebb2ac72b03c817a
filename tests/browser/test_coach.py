"""Hints and autoplay in the page."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.casual import casual_game
from tests.games import play
from tests.servers import serving, without_engine
from tilefold import Board, Game
from tilefold.ai.coach.manner import usual_profile
from tilefold.ai.review.level import choices_of, profile_of
from tilefold.core.record import write_record
from tilefold.server.site import build_site

SCORES_200 = "() => Number(document.getElementById('score').textContent) > 200"


@pytest.mark.parametrize("size", ["4x4", "hex3"])
def test_a_hint_points_the_way_and_is_free_before_the_first_move(visit, size):
    tab = visit(f"?size={size}", size=(320, 568))
    tab.page.route("**/api/**", lambda route: route.abort())
    legal = Board.parse(tab.board).legal_moves
    tab.click("Hint")
    move = tab.page.get_attribute("#advice", "data-move")
    assert move == tab.page.get_attribute("#hint-arrow", "data-move")
    expect(tab.page.locator("#hint-moves li")).to_have_count(len(legal))
    numbers = len(legal) if size == "4x4" else 0
    assert tab.page.inner_text("#advice").count("%") == numbers
    tab.says("for a player like you" if numbers else "Best move first")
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
        (["More", "Analysis board", "Show the advice"], "Show hint", "#advice"),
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
    "board": {"shape": {"rowLengths": [2, 2], "blocks": []}, "cells": [2, 0, 0, 0]},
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
    # As when the server's copy brings a game from another device.
    tab.run("main.js", "({ session }) => session.refresh()")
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


def test_chances_are_for_the_moves_of_the_last_three_games_and_the_scores_of_more(visit):
    tab = visit()
    ask = ("services/player-profile.js", "(it) => it.playerProfile()")
    assert tab.run(*ask) is None
    games = [play(Game(seed=seed), 1000) for seed in (3, 2)]
    games += casual_game("cornerer", 1), casual_game("merger", 4)
    keep = """async ({ keepMatchGame }, [record, origin, key]) => {
      const { readRecord } = await import("~/core/record.js");
      await keepMatchGame(readRecord(JSON.parse(record)), origin, key);
    }"""
    # A race sets no best score, and its score is not counted here either.
    for at, origin in enumerate(["ranked", "daily", "race", "ranked"]):
        tab.run("services/keep-game.js", keep, [write_record(games[at].record), origin, f"a/{at}"])
    profiles = [
        profile_of(choices_of(it.rules, it.record.start, it.record.turns)) for it in games[1:]
    ]
    expected = usual_profile(profiles, [games[at].score for at in (0, 1, 3)])
    found = tab.go().run(*ask)
    assert [found["level"], *found["manner"]] == pytest.approx([expected.level, *expected.manner])
    board = "0,0,0,2/0,4,8,2/4,16,32,8/512,128,64,0"
    shown = []
    for player in (tab, visit()):
        player.go(f"#/analysis?board={board}").says("Chance of 1024 for a player like you")
        shown.append(player.page.locator("#hint-moves .chance").all_inner_texts())
    assert shown[0] != shown[1]
