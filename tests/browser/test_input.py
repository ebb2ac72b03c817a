import math

import pytest
from playwright.sync_api import expect

from tilefold import Game

LONE = "0,0,0/0,2,0/0,0,0"
LONE_HEXAGON = "0,0/0,2,0/0,0"
PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}
SEND_KEY = """(key) => !document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }))"""


def after(board, *moves):
    game = Game(board=board, seed=1)
    for move in moves:
        game.move(move)
    return str(game.board)


@pytest.mark.parametrize(
    ("board", "keys"),
    [
        (LONE, {"left": "AH", "right": "DL", "up": "WK", "down": "SJ"}),
        (LONE_HEXAGON, {"left": "A", "up-left": "Q", "up-right": "E", "down-right": "C"}),
    ],
)
def test_letters_go_by_position_even_under_an_input_method(visit, board, keys):
    tab = visit(f"?board={board}&seed=1")
    for move, letters in keys.items():
        for letter in letters:
            assert tab.page.evaluate(SEND_KEY, {"key": "Process", "code": f"Key{letter}"})
            assert tab.board == after(board, move)
            tab.press("Control+z")


def test_shortcuts_and_text_fields_keep_their_keys(visit):
    tab = visit(f"?board={LONE}")
    for held in ("ctrlKey", "metaKey", "altKey"):
        for key, code in (("ArrowLeft", "ArrowLeft"), ("d", "KeyD")):
            assert not tab.page.evaluate(SEND_KEY, {"key": key, "code": code, held: True})
    tab.page.evaluate("() => document.body.appendChild(document.createElement('input')).focus()")
    tab.page.keyboard.type("wasd")
    assert (tab.page.input_value("input"), tab.board) == ("wasd", LONE)


def test_letter_keys_can_be_turned_off(visit):
    tab = visit(f"?board={LONE}&seed=1", settings={"letterKeys": False})
    tab.press("a", "up")
    assert tab.board == after(LONE, "up")


def test_arrows_alone_play_a_hexagon(visit):
    tab = visit(f"?board={LONE_HEXAGON}&seed=1")
    tab.press("up", "left", "right")
    assert tab.board == after(LONE_HEXAGON, "up-left", "right")
    tab.page.keyboard.down("ArrowDown")
    tab.press("left", "right")
    tab.page.keyboard.up("ArrowDown")
    tab.press("left")
    assert tab.board == after(LONE_HEXAGON, "up-left", "right", "down-left", "down-right", "left")


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        (LONE, ["right", "down", "left", "up"]),
        (LONE_HEXAGON, ["right", "down-right", "down-left", "left", "up-left", "up-right"]),
    ],
)
def test_swipes_go_every_way(visit, board, moves):
    tab = visit(f"?board={board}&seed=1", **PHONE)
    for index, move in enumerate(moves):
        angle = 2 * math.pi * index / len(moves) + 0.2
        tab.touch(tab.stroke("#board", 90 * math.cos(angle), 90 * math.sin(angle)))
        tab.wait_for_board(after(board, move))
        tab.press("Control+z")
    assert tab.page.evaluate("() => scrollY") == 0


def test_a_swipe_from_a_button_moves_and_does_not_press_it(visit):
    tab = visit(f"?board={LONE}&seed=1", **PHONE)
    tab.touch(tab.stroke("#new-game", 14, 0))
    tab.touch(tab.stroke("#how-to", 0, -60))
    tab.wait_for_board(after(LONE, "right", "up"))
    tab.page.tap("#undo")
    tab.wait_for_board(after(LONE, "right"))


def test_a_drag_moves_once_and_before_release(visit):
    tab = visit(f"?board={LONE}&seed=1")
    x, y = tab.middle("#new-game")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 24, y)
    assert tab.board == after(LONE, "right")
    tab.page.mouse.move(x - 24, y)
    tab.page.mouse.up()
    assert tab.board == after(LONE, "right")


def test_a_pinch_zooms_and_moves_nothing(visit):
    tab = visit(f"?board={LONE}", **PHONE)
    x, y = tab.middle("#board")
    tab.touch(*([(x + side * (20 + 12 * step), y) for step in range(10)] for side in (-1, 1)))
    tab.until("() => visualViewport.scale > 1")
    assert tab.board == LONE


def test_direction_buttons_move(visit):
    tab = visit(f"?board={LONE}&seed=1", settings={"directionButtons": True})
    tab.click("Down")
    assert tab.board == after(LONE, "down")


def test_a_key_pressed_before_the_page_has_fully_loaded_is_played_once(visit):
    tab = visit("api/health")
    held = []
    tab.page.route("**/main.js", lambda route: held.append(route))
    tab.page.goto(tab.url, wait_until="commit")
    tab.page.locator("#board .tile").first.wait_for()
    game = Game(board=tab.board)
    move = game.legal_moves[0]
    tab.press(move)
    held[0].continue_()
    tab.page.wait_for_load_state()
    assert tab.board != str(game.board)
    tab.click("Undo")
    assert tab.board == str(game.board)


def test_a_phone_is_told_of_no_keys(visit):
    tab = visit("?size=hex3", **PHONE)
    expect(tab.page.locator("#pad button")).to_have_text([""] * 6, use_inner_text=True)
    expect(tab.page.locator("#how-to")).to_contain_text("Swipe to slide the tiles.")
