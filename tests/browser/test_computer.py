import pytest
from playwright.sync_api import expect

from tests.servers import serving, without_engine
from tilefold import Board
from tilefold.ai import rank_moves
from tilefold.server.site import build_site

pytestmark = pytest.mark.usefixtures("warm_server")


@pytest.mark.parametrize("size", ["4x4", "hex3"])
def test_a_hint_points_the_way_and_marks_the_game(visit, size):
    tab = visit(f"?size={size}", size=(320, 568))
    ranked = rank_moves(Board.parse(tab.board))
    tab.click("Hint")
    expect(tab.page.locator("#hint-arrow")).to_have_attribute("data-move", ranked[0].move)
    expect(tab.page.locator("#hint-moves li")).to_have_count(len(ranked))
    assert tab.axe() == []
    tab.press(ranked[0].move)
    assert tab.page.locator("#hint-arrow, #hint-moves").count() == 0
    tab.page.reload()
    tab.wander(40)
    assert tab.score > tab.best == 0
    expect(tab.page.get_by_text("Assisted game")).to_be_visible()


def test_a_late_hint_is_not_shown_for_a_changed_board(visit):
    tab = visit()
    held = []
    tab.page.route("**/api/hint", lambda route: held.append(route))
    with tab.page.expect_request("**/api/hint") as asked:
        tab.click("Hint")
    assert set(asked.value.post_data_json) == {"board", "four_chance"}
    with tab.page.expect_event("requestfailed"):
        tab.wander(4)
        held[0].continue_()
    assert tab.page.locator("#hint-arrow").count() == 0
    assert tab.page.locator("#assisted").is_hidden()


def test_asking_too_early_or_with_the_server_gone_says_why(visit):
    with serving(without_engine(build_site())) as url:
        tab = visit(url=url)
        tab.click("Hint")
        expect(tab.notice).to_contain_text("warming up")
    expect(tab.notice).to_contain_text("cannot be reached")


def test_autoplay_pauses_plays_past_the_goal_and_gives_way(visit):
    tab = visit("?goal=8")
    tab.menu("Autoplay")
    tab.page.get_by_label("Speed").select_option(label="Fastest")
    tab.until("() => Number(document.getElementById('score').textContent) > 200")
    tab.click("Pause")
    board = tab.board
    tab.page.wait_for_timeout(200)
    assert tab.board == board
    tab.click("Play")
    expect(tab.button("Pause")).to_be_visible()
    tab.press("left")
    expect(tab.button("Play")).to_be_visible()
    board = tab.board
    tab.page.wait_for_timeout(200)
    assert (tab.board, tab.best) == (board, 0)


def test_autoplay_waits_before_taking_over_a_game_that_the_player_began(visit):
    tab = visit()
    tab.wander()
    tab.menu("Autoplay")
    expect(tab.notice).to_contain_text("no best score")
    expect(tab.button("Play")).to_be_focused()
    assert tab.page.locator("#assisted").is_hidden()
