"""Boards, rules and settings, and that no choice displaces a game in progress."""

import re

import pytest
from playwright.sync_api import expect

POSITION = "2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0"


def choose(tab, *labels, button):
    tab.tap(tab.page.locator("#rules"))
    tab.tap(tab.screen.get_by_role("link", name="Your own"))
    tab.choose(*labels)
    tab.click(button)


def test_each_set_of_rules_keeps_its_own_game_and_best(visit):
    tab = visit()
    tab.wander(16)
    classic = (tab.board, tab.best)
    choose(tab, "Hex 3", "50%", button="Play")
    assert (tab.board.count("/"), tab.best) == (4, 0)
    tab.press(*"qdzaec" * 3)
    hexagon = (tab.board, tab.best)
    choose(tab, "3×3", button="Play")
    tab.page.reload()
    choose(tab, "4×4", "10%", button="Resume")
    assert (tab.board, tab.best) == classic
    choose(tab, "Hex 3", "50%", button="Resume")
    assert (tab.board, tab.best) == hexagon


def test_a_card_shows_its_game_and_best_and_one_tap_plays(visit):
    tab = visit()
    tab.wander(16)
    classic, score = tab.board, tab.score
    tab.go("?size=5x5&goal=endless").wander(16)

    def card(name):
        tab.go("#/rules")
        return tab.screen.get_by_role("button", name=re.compile(f"^{name}"))

    expect(card("5×5 · Endless")).to_contain_text("In progress")
    expect(card("Classic")).to_contain_text(f"Best: {score}In progress: {score}")
    # The form does not carry Endless over to another size.
    tab.go("#/rules/own").choose("4×4")
    tab.says(f"In progress: {score}")
    for name, label in [("Power-ups",) * 2, ("Tough",) * 2, ("Big", "5×5"), ("Eye", "Blocks")]:
        tab.tap(card(name))
        expect(tab.page.locator("#rules")).to_contain_text(label)
    assert (tab.board.count("x"), tab.best) == (1, 0)
    for name, faces in [("Dynasties", 11), ("Classic", 0)]:
        tab.tap(card(name))
        tab.wait_for_board(classic)
        expect(tab.page.locator("#legend li")).to_have_count(faces)


def test_blocks_are_tapped_and_a_layout_with_no_game_is_refused(visit):
    tab = visit("#/rules/own?size=2x3")
    tab.screen.get_by_label("Blocks").select_option(label="Tap your own")
    tab.click("Row 1, column 2: empty", "Row 2, column 1: empty", "Row 2, column 3: empty")
    tab.says("no tile could ever slide")
    tab.choose("Power-ups", "Tough dealer")
    tab.page.reload()
    tab.click("Play")
    assert [cell == "x" for cell in re.split("[,/]", tab.board)] == [0, 1, 0, 1, 0, 0]
    expect(tab.page.locator("#rules")).to_contain_text("2×3 · Blocks · Power-ups · Tough")
    board = tab.board
    for query, why in [
        ("?blocks=16", "blocks are not valid"),
        ("?size=2x2&blocks=0,1", "three cells open"),
        ("?board=2,0/0,0&blocks=0", "blocks are not valid"),
        ("?dealer=kind", "random or tough"),
        ("?power_ups=2", "on or off"),
    ]:
        expect(tab.go(query).notice).to_contain_text(why)
        assert tab.board == board


def test_any_rectangle_and_goal_can_be_chosen_with_a_live_preview(visit):
    tab = visit("#/rules/own")
    tab.screen.get_by_label("Rows").select_option("2")
    tab.screen.get_by_label("Columns").select_option("3")
    expect(tab.screen.locator(".cell")).to_have_count(6)
    expect(tab.screen.get_by_label("Winning tile")).to_have_value("32")
    tab.screen.get_by_label("Winning tile").select_option("8")
    tab.page.reload()
    tab.click("Play")
    assert [len(row.split(",")) for row in tab.board.split("/")] == [3, 3]
    expect(tab.page.locator("#rules")).to_contain_text("2×3 · to 8")
    # The tiles are random, and a game this small can be lost before its first 8.
    tab.wander(40)
    while tab.page.locator("#outcome-title").inner_text() == "Game over":
        tab.click("Try again")
        tab.wander(40)
    tab.says("You win")


def test_another_winning_tile_says_that_the_game_is_kept_and_leads_back(visit):
    tab = visit()
    tab.wander(16)
    board, kept = tab.board, f"Your 4×4 game ({tab.score} points) is kept."
    tab.go("#/rules/own").screen.get_by_label("Winning tile").select_option("4096")
    tab.says(kept)
    tab.click("Play")
    expect(tab.notice).to_have_text(kept)
    expect(tab.page.locator("#rules")).to_contain_text("4×4 · to 4096")
    tab.button("Back to it").click()
    tab.wait_for_board(board)


def test_a_set_position_does_not_displace_the_game_in_progress(visit):
    tab = visit()
    tab.wander()
    board = tab.board
    for leave in (
        lambda: tab.click("Back to your game"),
        lambda: (choose(tab, "5×5", button="Play"), choose(tab, "4×4", button="Resume")),
        lambda: (tab.click("New game"), tab.button("Back to it").click()),
    ):
        tab.go(f"?board={POSITION}").wander()
        tab.says("Set position: sets no best score")
        leave()
        tab.wait_for_board(board)


def test_an_address_that_names_a_size_resumes_the_game_that_waits(visit):
    tab = visit("?size=5x5")
    tab.wander()
    board = tab.board
    assert tab.go("?size=4x4").go("?size=5x5").board == board


@pytest.mark.parametrize("waiting", [False, True], ids=["current", "waiting"])
def test_deleting_a_game_in_progress_and_undoing_that_puts_it_back(visit, waiting):
    tab = visit("?size=5x5")
    tab.wander()
    board = tab.board
    tab.go("?size=3x3" if waiting else "").open("My games").click("Delete", "Undo")
    expect(tab.button("Delete")).to_be_visible()
    tab.open("Play")
    if waiting:
        choose(tab, "5×5", button="Resume")
    assert tab.board == board


def test_with_undo_off_only_new_game_can_be_taken_back(visit):
    tab = visit()
    tab.open("Settings").page.get_by_label("Allow undo").uncheck()
    tab.open("Play").wander()
    board = tab.board
    tab.press("Control+z")
    assert (tab.board, tab.page.locator("#undo").is_hidden()) == (board, True)
    tab.click("New game", "Undo")
    assert tab.board == board


def test_settings_work_by_keyboard_and_keep_keys_from_the_board(visit):
    tab = visit()
    board = tab.board
    tab.open("Settings").screen.get_by_label("Language").focus()
    tab.page.get_by_label("Language").select_option("zh-CN")
    expect(tab.screen.get_by_label("语言")).to_be_focused()
    expect(tab.screen.locator("h1")).to_have_text("设置")
    tab.press("Tab", "Tab", "right", "right")
    assert tab.page.get_attribute("html", "data-theme") == "dark"
    assert tab.open("游戏").board == board


def test_switching_away_from_a_set_position_and_back_returns_to_it(visit):
    tab = visit("?seed=5")
    tab.wander()
    board = tab.board
    choose(tab, "5×5", button="Play")
    choose(tab, "4×4", button="Resume")
    assert tab.board == board
