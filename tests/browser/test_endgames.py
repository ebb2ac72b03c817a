"""What the page says of a solved endgame."""

import pytest
from playwright.sync_api import expect

BLOCK = "16384,8192,1024,2/4096,2048,512,2/256,128,64,2/2,2,2,2"
SNAKE = "16384,8192,4096,2048/8,32,512,1024/2,4,8,4/0,0,2,2"

pytestmark = pytest.mark.usefixtures("warm_server")


def test_the_analysis_board_calls_an_exact_chance_exact(visit):
    tab = visit(f"#/analysis?board={BLOCK}")
    tab.click("Deeper look")
    status = tab.page.locator("#advice .status")
    expect(status).to_contain_text("Exact chances of making a new 128")
    expect(status).to_contain_text("Left 80.6%")
    expect(status).to_contain_text("agrees")  # Left and up tie, and the coach says up.


def test_a_hint_calls_a_tables_chance_a_least_one(visit):
    tab = visit(f"?board={SNAKE}")
    tab.click("Hint")
    tab.click("Deeper look")
    expect(tab.page.locator("#advice .status")).to_contain_text("making a new 1024 is at least 8")
