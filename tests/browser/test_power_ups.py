"""Earning and spending power-ups, by every kind of input."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.devices import clear_storage, copy, games_in
from tests.browser.tab import PHONE
from tests.browser.test_history import IMPORT
from tests.browser.test_input import GAMEPAD
from tilefold import Board, Game, Rules
from tilefold.core.record import write_record

RICH = "256,256,2,4/128,128,x,0/8,0,0,0/0,2,0,0"
STUCK = "2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2"


def start(visit, board, **options):
    """The same game in the page and in Python."""
    tab = visit(f"?power_ups=on&goal=endless&seed=1&board={board}", **options)
    expect(tab.button("Swap")).to_be_visible()
    return tab, Game(Rules(goal="endless", power_ups=True), board=board, seed=1)


def tap_cells(tab, *cells):
    for cell in cells:
        tab.tap(tab.page.locator("#board [data-value]").nth(cell))


def check(tab, game):
    tab.wait_for_board(game.board)
    counts = [str(count) for count in game.power_ups.values()]
    expect(tab.page.locator(".actions .count")).to_have_text(counts)
    assert tab.score == game.score


@pytest.mark.animated
def test_a_game_by_touch_is_the_same_as_in_python_and_lasts(visit):
    board = RICH.replace("x", "0")
    tab, game = start(visit, board, settings={"undo": False}, **PHONE)
    tab.page.locator("#remove").click(force=True)
    tab.says("Make 512 to earn a Remove.")
    tab.press(game.move("left").move)
    tab.says("You earned a Remove!")
    check(tab, game)
    expect(tab.button("Swap")).to_have_accessible_description("2 left")

    tab.click("Swap")
    tap_cells(tab, 0)
    tab.click("Cancel")
    tap_cells(tab, 1)
    tab.click("Swap")
    tap_cells(tab, 1, 12)
    tab.says("Those two are the same.")
    check(tab, game)
    tap_cells(tab, 0)
    game.swap(1, 0)
    check(tab, game)
    tab.click("Remove")
    tap_cells(tab, 0)
    game.remove(2)
    check(tab, game)
    expect(tab.page.locator("#announcer")).to_contain_text("Removed every 2.")
    expect(tab.page.locator("#board .tile")).to_have_count(sum(map(bool, game.board.cells)))

    tab.page.reload()
    check(tab, game)
    for _ in range(3):
        tab.press("Control+z")
        game.undo()
    check(tab, game)
    assert game.power_ups == {"undo": 0, "swap": 2, "remove": 1}

    tab.menu("Share")
    saved = json.loads(tab.download("Save as a file"))
    assert len(saved.pop("times")) == 5
    assert saved == json.loads(write_record(game.record))
    tab.open("My games").says("1 move")
    tab.click("Replay")
    tab.says("Replay · Power-ups")
    tab.says("Move 1 of 1")
    tab.press(*["left"] * 5)
    tab.wait_for_board(board)
    tab.press(*["right"] * 5)
    tab.wait_for_board(game.board)


def test_keys_and_a_gamepad_choose_tiles_and_cancel(visit):
    tab, game = start(visit, RICH, script=GAMEPAD)
    tab.button("Swap").focus()
    tab.press("Enter")
    tab.says("Use the arrow keys and Enter.")
    tab.press("Enter", "Escape", "2", "down", "Enter")
    expect(tab.page.locator("#board [aria-selected=true]")).to_have_text("128")
    tab.press("right", "right", "Enter", "up", "Space")
    game.swap(4, 2)
    check(tab, game)

    tab.page.evaluate("() => dispatchEvent(new Event('gamepadconnected'))")
    a, b, left_shoulder, down, left = 0, 1, 4, 13, 14
    game.undo()
    game.swap(0, 4)
    for button in (b, left_shoulder, left, b, left_shoulder, a, down, a):
        tab.page.evaluate("(button) => hold(button, [0, 0])", button)
    check(tab, game)


def test_a_stuck_board_is_not_over_while_a_power_up_could_free_it(visit):
    tab, _ = start(visit, STUCK)
    tab.says("No move is left, but it is not over: Swap can free the board.")
    expect(tab.page.locator("#outcome")).to_be_hidden()
    tab.click("Hint")
    expect(tab.notice).to_have_text("No move is left.")
    tab.click("Swap")
    tap_cells(tab, 0, 1)
    expect(tab.notice).to_be_empty()
    tab.says("Make 128 to earn an Undo")
    tab.go("?power_ups=on&board=2,4/8,16").says("Game over")
    # Other games have none of it.
    tab.go("#/rules").tap(tab.page.locator("[data-way=classic]"))
    expect(tab.page.locator("#swap, .count, #power-up-line").filter(visible=True)).to_have_count(0)


def test_a_choice_ends_when_another_tab_changes_the_board(visit):
    tab, game = start(visit, RICH)
    tab.click("Swap")
    tap_cells(tab, 0)
    tab.another().press(game.move("left").move)
    tab.page.bring_to_front()
    check(tab, game)
    tap_cells(tab, 1)
    check(tab, game)
    expect(tab.button("Cancel")).to_be_hidden()


def test_such_games_outlast_a_backup_and_the_servers_copy(visit, site):
    tab = visit("?size=3x3&blocks=4&dealer=tough&power_ups=on", url=site.url)
    expect(tab.button("Swap")).to_be_visible()
    tab.wander()
    tab.click("Undo", "Swap")
    cells = Board.parse(tab.board).cells
    tap_cells(tab, *(cells.index(value) for value in sorted({*cells} - {0})[:2]))

    def state(tab):
        expect(tab.go().page.locator(".count")).to_have_count(3)
        return tab.board, tab.best, tab.page.locator(".count").all_text_contents(), games_in(tab)

    before, backup = state(tab), tab.back_up()
    assert "\u6000" in before[-1][0]
    copy(tab)
    clear_storage(tab)
    tab.go().wait_for_board(before[0])
    assert state(tab) == before
    elsewhere = visit("#/games")
    elsewhere.pick(IMPORT, ("backup", backup))
    expect(elsewhere.notice).to_contain_text("Backup restored")
    assert state(elsewhere) == before
