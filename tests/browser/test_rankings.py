import pytest
from playwright.sync_api import expect

from tests.browser.test_history import shown_in_dialog
from tests.players import Player, online
from tests.servers import scratch_database


@pytest.fixture
def hall():
    with online(scratch_database()) as hall:
        yield hall


def play_and_end(tab, button="Play"):
    tab.click(button)
    expect(tab.button("End game")).to_be_visible()
    tab.wander(16)
    for name in ("End game", "Cancel", "End game", "End it"):
        tab.click(name)
    expect(tab.dialog).to_contain_text("Game over")


def test_the_daily_asks_for_a_name_only_at_the_end_and_shows_it_as_text(visit, hall):
    tab = visit(url=hall.url, size=(320, 568))
    tab.menu("Daily challenge")
    expect(tab.dialog).to_contain_text("Play the first game")
    assert tab.dialog.get_by_role("textbox").count() == 0
    play_and_end(tab)
    score = tab.score
    assert tab.axe() == []
    for name, answer in [("\u200b", "visible characters"), ("<i>李\u202e雷", "posted as <i>李雷")]:
        tab.dialog.get_by_label("Nickname").fill(name)
        tab.press("Enter")
        expect(tab.dialog).to_contain_text(answer)
    tab.click("Leaderboard")
    expect(tab.dialog.locator(".you bdi")).to_have_text("<i>李雷")
    result = tab.dialog.get_by_label("Share").input_value()
    assert f"2030-01-02: {score} points" in result
    assert "1-day streak" in result
    tab.click("Replay")
    expect(tab.status).to_contain_text("once the day has ended")
    assert tab.axe() == []
    tab.click("Remove my entries")
    tab.click("Delete")
    expect(tab.dialog).to_contain_text("Play the first game")


def test_a_ranked_game_is_left_resumed_and_ranked_beside_replayable_entries(visit, hall):
    rival = Player(hall.url)
    rival.finish_attempt("5x5", 100, "Rival")
    tab = visit(url=hall.url)
    for button in ("Play", "Resume"):
        tab.menu("Ranked")
        tab.dialog.get_by_label("5×5").check()
        expect(tab.dialog).to_contain_text("Rival")
        if button == "Play":
            tab.click("Play")
            expect(tab.button("End game")).to_be_visible()
            tab.click("Close")
    play_and_end(tab, "Resume")
    tab.click("Leaderboard")
    tab.dialog.get_by_label("Nickname, to post").fill("Me")
    tab.dialog.get_by_label("4×4").check()
    expect(tab.dialog).not_to_contain_text("Rival")
    tab.dialog.get_by_label("5×5").check()
    expect(tab.dialog.get_by_label("Nickname, to post")).to_have_value("Me")
    tab.click("Post score")
    expect(tab.dialog).to_contain_text("Your rank: 2 of 2")
    tab.click("Replay")
    assert shown_in_dialog(tab) == str(rival.board)
