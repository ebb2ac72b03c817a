import pytest
from playwright.sync_api import expect

from tests.browser.test_history import my_games
from tests.players import Player, online
from tests.servers import scratch_database


@pytest.fixture
def site():
    with online(scratch_database()) as site:
        yield site


def play_and_end(tab, button="Play"):
    tab.click(button)
    expect(tab.button("End game")).to_be_visible()
    tab.wander(16)
    for answer in ("Cancel", "End it"):
        tab.click("End game")
        tab.answer(answer)
    tab.says("Game over")


def test_the_daily_asks_for_a_name_only_at_the_end_and_shows_it_as_text(visit, site):
    tab = visit(url=site.url, size=(320, 568))
    tab.tap(tab.screen.get_by_role("link", name="Today’s challenge"))
    tab.says("Play the first game")
    assert tab.screen.get_by_role("textbox").count() == 0
    play_and_end(tab)
    score = tab.score
    assert tab.axe() == []
    for name, answer in [("\u200b", "visible characters"), ("<i>李\u202e雷", "<i>李雷")]:
        tab.screen.get_by_label("Nickname").fill(name)
        tab.press("Enter")
        tab.says(answer)
    tab.click("Leaderboard")
    expect(tab.screen.locator(".you bdi")).to_have_text("<i>李雷")
    result = tab.screen.get_by_label("Share").input_value()
    assert f"2030-01-02: {score} points" in result
    assert "1-day streak" in result
    tab.click("Replay")
    tab.says("once the day has ended")
    assert tab.axe() == []
    tab.click("Remove my entries")
    tab.answer("Delete")
    tab.says("Play the first game")
    assert tab.open("Play").best == score
    expect(my_games(tab)).to_contain_text("Daily challenge")


def test_the_first_screen_tells_how_the_daily_stands(visit, site):
    tab = visit("#/compete/daily", url=site.url)
    play_and_end(tab)
    score = tab.score
    tab.open("Play").says(f"{score} points today. 1-day streak.")


def test_a_ranked_game_is_left_resumed_and_ranked_beside_replayable_entries(visit, site):
    rival = Player(site.url)
    rival.finish_attempt("5x5", 100, "Rival")
    tab = visit(url=site.url)
    tab.open("Compete", "Ranked").choose("5×5")
    tab.says("Rival")
    tab.click("Play")
    expect(tab.button("End game")).to_be_visible()
    tab.click("Back")
    play_and_end(tab, "Resume")
    tab.click("Leaderboard")
    tab.screen.get_by_label("Nickname, to post").fill("Me")
    tab.choose("4×4")
    expect(tab.screen).not_to_contain_text("Rival")
    tab.choose("5×5")
    expect(tab.screen.get_by_label("Nickname, to post")).to_have_value("Me")
    tab.click("Post score")
    tab.says("Your rank: 2 of 2")
    tab.click("Replay")
    assert tab.board == str(rival.board)
