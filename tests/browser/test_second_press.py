"""A press too many does nothing that the player did not aim at."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.test_versus import wait_for_start


def double_tap(tab, x, y, brought):
    """The second tap lands once `brought` is there, but is timed as if the machine were quick."""
    session = tab.page.context.new_cdp_session(tab.page)
    start = time.time()
    for delay in (0, 0.35):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + delay}
            session.send("Input.dispatchTouchEvent", touch)
        expect(brought).to_be_visible()
        tab.page.wait_for_timeout(350)


@pytest.mark.parametrize("how", ["pointer", "keyboard"])
def test_space_does_not_press_new_game_again(visit, how):
    tab = visit()
    if how == "pointer":
        tab.click("New game")
    else:
        tab.button("New game").press("Enter")
        tab.wander()
    board = tab.board
    bookmarks = tab.storage()["tilefold:bookmarks"]
    tab.press("Space", "Enter")
    assert (tab.board, tab.storage()["tilefold:bookmarks"]) == (board, bookmarks)


@pytest.mark.animated
def test_a_double_tap_does_not_reach_the_control_that_the_first_tap_brought(visit):
    tab = visit("?versus=local", size=(360, 700), has_touch=True, is_mobile=True)
    wait_for_start(tab)
    resign = tab.button("Player 2: Resign")
    box = resign.bounding_box()
    tab.click("Player 1: Resign")
    tab.answer("Player 1: Resign")
    tab.page.wait_for_timeout(500)
    tab.rest()
    double_tap(tab, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, resign)
    assert tab.dialog.count() == 0
    tab.page.wait_for_timeout(500)
    tab.click("Player 1: Resign")
    tab.answer("Cancel")
    expect(tab.page.locator(".tally")).to_have_text(["0 wins", "1 win"])


def test_a_double_tap_on_a_card_changes_nothing_on_the_screen_that_it_opens(visit):
    tab = visit("#/compete/race", has_touch=True)
    box = tab.screen.get_by_label("The computer").bounding_box()
    card = tab.open("Compete").screen.get_by_role("link", name="Race").bounding_box()
    top = max(box["y"], card["y"])
    bottom = min(box["y"] + box["height"], card["y"] + card["height"])
    assert top < bottom, "The opponents no longer lie where the card was."
    double_tap(tab, box["x"] + 10, (top + bottom) / 2, tab.screen.get_by_label("The computer"))
    expect(tab.screen.get_by_label("The computer")).not_to_be_checked()


def test_new_game_undo_redo_stays_with_the_real_game(visit):
    tab = visit()
    tab.wander()
    board = tab.board
    tab.click("New game", "Undo")
    tab.press("Control+y")
    assert (tab.board, tab.page.locator("#redo").is_hidden()) == (board, True)


def test_undo_on_a_fresh_board_of_another_size_stays_there(visit):
    tab = visit()
    tab.wander()
    board = tab.go("?size=3x3").board
    tab.press("Control+z")
    assert tab.board == board
    expect(tab.button("Undo")).to_have_attribute("aria-disabled", "true")
