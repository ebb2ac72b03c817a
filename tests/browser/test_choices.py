"""Boards, rules, settings and the position editor."""

from playwright.sync_api import expect


def choose(tab, *labels, button):
    tab.menu("Board and rules")
    for label in labels:
        tab.dialog.get_by_label(label, exact=True).check()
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


def test_any_rectangle_and_goal_can_be_chosen_with_a_live_preview(visit):
    tab = visit()
    tab.menu("Board and rules")
    tab.dialog.get_by_label("Rows").select_option("2")
    tab.dialog.get_by_label("Columns").select_option("3")
    expect(tab.dialog.locator(".cell")).to_have_count(6)
    expect(tab.dialog.get_by_label("Winning tile")).to_have_value("32")
    tab.dialog.get_by_label("Winning tile").select_option("8")
    tab.click("Play")
    assert [len(row.split(",")) for row in tab.board.split("/")] == [3, 3]
    tab.wander(40)
    expect(tab.page.get_by_text("You win")).to_be_visible()


def test_the_editor_plays_and_links_a_position(visit):
    tab = visit("?size=hex2&goal=16", permissions=["clipboard-read", "clipboard-write"])
    tab.menu("Set up a position")
    tab.click("Clear")
    tab.click("Play from here")
    expect(tab.status).to_contain_text("at least one tile")
    for _ in range(3):
        tab.dialog.get_by_label("Row 1, column 1").click()
    tab.dialog.get_by_role("radio", name="4", exact=True).check()
    tab.dialog.get_by_label("Row 2, column 3").click()
    tab.click("Copy link")
    expect(tab.status).to_have_text("Copied.")
    link = tab.page.evaluate("() => navigator.clipboard.readText()")
    tab.click("Play from here")
    assert tab.board == visit(url=link).board == "8,0/0,0,4/0,0"
    assert link.endswith("&goal=16")


def test_with_undo_off_only_new_game_can_be_taken_back(visit):
    tab = visit()
    tab.menu("Settings")
    tab.page.get_by_label("Allow undo").uncheck()
    tab.click("Done")
    tab.wander()
    board = tab.board
    tab.press("Control+z")
    assert (tab.board, tab.page.locator("#undo").is_hidden()) == (board, True)
    tab.click("New game")
    tab.click("Undo")
    assert tab.board == board


def test_a_dialog_works_by_keyboard_and_keeps_keys_from_the_board(visit):
    tab = visit()
    board = tab.board
    tab.page.focus("#menu")
    tab.press("Enter")
    tab.button("Board and rules").focus()
    tab.press("Enter")
    expect(tab.page.get_by_role("tab", name="Board")).to_be_focused()
    tab.press("Tab", "right")
    expect(tab.dialog.get_by_label("5×5")).to_be_focused()
    tab.press("Shift+Tab", "left", "Tab", "right", "right")
    assert tab.page.get_attribute("html", "data-theme") == "dark"
    tab.close_dialog()
    expect(tab.page.locator("#menu")).to_be_focused()
    assert tab.board == board


def test_back_closes_one_dialog_at_a_time(visit):
    tab = visit()
    tab.menu("Board and rules")
    tab.click("Set up a position")
    for left in (1, 0):
        tab.page.evaluate("() => history.back()")
        expect(tab.page.locator("dialog")).to_have_count(left)
    assert tab.page.url == tab.url


def test_switching_away_from_a_set_position_and_back_returns_to_it(visit):
    tab = visit("?seed=5")
    tab.wander()
    board = tab.board
    choose(tab, "5×5", button="Play")
    choose(tab, "4×4", button="Resume")
    assert tab.board == board


def test_one_press_of_back_leaves_after_a_reload_too(visit):
    tab = visit("api/health").go()
    tab.menu("Settings")
    tab.page.reload(wait_until="networkidle")
    tab.page.evaluate("() => history.back()")
    tab.page.wait_for_url("**/api/health")


def test_closed_dialogs_add_no_steps_to_the_way_back(visit):
    tab = visit("api/health").go()
    for _ in range(2):
        tab.menu("Settings")
        tab.page.reload()
        tab.menu("Share")
        tab.close_dialog()
    tab.page.evaluate("() => history.back()")
    tab.page.wait_for_url("**/api/health")
