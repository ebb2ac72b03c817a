"""From 4096 up, the page asks the strong player, and shows only the numbers of its tables."""

import pytest
from playwright.sync_api import expect

BLOCK = "16384,8192,1024,2/4096,2048,512,2/256,128,64,2/2,2,2,2"
COLUMN = "16384,512,0,2/8192,2,4,0/4096,4,8,0/2048,2,2,8"
OPEN = "8192,4096,4096,0/0,0,0,0/0,0,0,0/0,2,0,0"

pytestmark = pytest.mark.usefixtures("warm_server")


def test_the_analysis_board_tells_exact_chances_from_least_ones_and_from_none(visit):
    tab = visit(f"#/analysis?board={BLOCK}")
    advice, moves = tab.page.locator("#advice"), tab.page.locator("#hint-moves li")
    expect(advice).to_contain_text("Exact chance of a new 128")
    expect(advice).to_contain_text("Left and Up are about equal")
    expect(moves.locator(".chance")).to_have_text(["80.6%", "80.6%", "70.8%", "70.8%"])
    tab.screen.get_by_label("Type or paste").fill(COLUMN)
    expect(moves.first).to_have_text("Up≥92.8%")
    expect(moves.last).to_have_text("Right–")
    tab.screen.get_by_label("Type or paste").fill(OPEN)
    expect(advice).to_contain_text("strong player’s order")
    assert "%" not in advice.inner_text()


def test_advice_without_the_strong_player_says_so_and_has_no_number(visit):
    tab = visit()
    tab.page.route("**/api/hint", lambda route: route.abort())
    tab.go(f"#/analysis?board={COLUMN}").says("The strong player did not answer")
    assert "%" not in tab.page.inner_text("#advice")
    tab.page.unroute_all()
    tab.click("Try again")
    expect(tab.page.locator("#advice")).to_have_attribute("data-move", "up")


def test_a_hint_waits_for_the_strong_player_by_itself(visit):
    tab = visit(f"?board={COLUMN}")
    tab.page.route("**/api/hint", lambda route: route.fulfill(status=503, json={"code": "warming"}))
    tab.click("Hint")
    tab.says("warming up")
    tab.page.unroute_all()
    expect(tab.page.locator("#hint-moves li").first).to_have_text("Up≥92.8%")
    expect(tab.page.locator("#hint-arrow")).to_have_attribute("data-move", "up")
    assert "warming up" not in tab.screen.inner_text()
