import math

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE, READ_BOARD
from tilefold import Game

LONE = "0,0,0/0,2,0/0,0,0"
LONE_HEXAGON = "0,0/0,2,0/0,0"
SEND_KEY = """(key) => !document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }))"""
# `hold` keeps a button or the stick down until the page has looked at it three times.
GAMEPAD = """const pad = { index: 1, mapping: "standard", axes: [0, 0], buttons: [] };
// A pedal rests at one end of its axis, and its buttons' numbers mean nothing.
const pedal = { index: 0, mapping: "", axes: [-1, 0], buttons: { 12: { pressed: true } } };
let looked = () => {};
navigator.getGamepads = () => { looked(); return [pedal, pad, null]; };
window.hold = async (button, axes) => {
  const held = { buttons: { [button]: { pressed: true } }, axes };
  for (const state of [held, { buttons: [], axes: [0, 0] }]) {
    Object.assign(pad, state);
    for (let n = 0; n < 3; n++) await new Promise((resolve) => { looked = resolve; });
  }
};"""


def after(board, *moves):
    game = Game(board=board, seed=1)
    for move in moves:
        game.move(move)
    return str(game.board)


@pytest.mark.parametrize(
    ("board", "keys"),
    [
        (LONE, {"left": "AH", "right": "DL", "up": "WK", "down": "SJ"}),
        (
            LONE_HEXAGON,
            {"left": "AH", "right": "DL"}
            | {"up-left": "Q", "up-right": "E", "down-left": "Z", "down-right": "C"},
        ),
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
    assert (tab.page.input_value("input:focus"), tab.board) == ("wasd", LONE)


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
    tab = visit(f"?board={LONE}&seed=1", **PHONE | {"size": (390, 844)})
    tab.touch(tab.stroke("#new-game", 14, 0))
    tab.touch(tab.stroke(".today", 0, -60))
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


@pytest.mark.parametrize(
    "path", [[(0, 9), (-3, 19), (-40, 21), (-120, 22)], [(1, 15), (2, 30), (-45, 34), (-130, 30)]]
)
def test_a_swipe_that_begins_with_a_hook_goes_where_it_ends(visit, path):
    tab = visit(f"?board={LONE}&seed=1", **PHONE)
    x, y = tab.middle("#board")
    tab.touch([(x + across, y + down) for across, down in [(0, 0), *path]])
    tab.wait_for_board(after(LONE, "left"))


@pytest.mark.parametrize("resting_on", ["#board", ".scores", "nav"])
def test_a_resting_finger_neither_zooms_nor_stops_a_swipe(visit, resting_on):
    tab = visit(f"?board={LONE}&seed=1", **PHONE)
    x, y = tab.middle(resting_on)
    tab.touch([(x - 100, y)] * 5, tab.stroke("#board", 120, 0))
    tab.wait_for_board(after(LONE, "right"))
    assert tab.page.evaluate("() => visualViewport.scale") == 1


def test_a_gamepad_moves_undoes_and_presses_the_button_in_focus(visit):
    tab = visit("?board=0,0,0/4,4,0/0,0,0&seed=1&goal=8", script=GAMEPAD)
    start = tab.board
    tab.page.evaluate("() => dispatchEvent(new Event('gamepadconnected'))")

    def hold(button=None, axes=(0, 0)):
        tab.page.evaluate("(held) => hold(...held)", [button, axes])

    hold(13)
    assert tab.board == after(start, "down")
    hold(1)
    assert tab.board == start
    hold(axes=(0.9, 0.2))
    assert tab.board == after(start, "right")
    tab.says("You win")
    hold(0)
    expect(tab.page.locator("#outcome")).to_be_hidden()


def test_a_pad_of_unknown_layout_makes_no_move_and_takes_no_seat(visit):
    tab = visit("api/health", script=GAMEPAD)
    tab.page.clock.install()
    tab.go("?versus=local").says("3:00")
    tab.page.clock.fast_forward(3000)
    boards = [tab.board, tab.page.evaluate(READ_BOARD, "rival-board")]
    tab.page.evaluate("() => dispatchEvent(new Event('gamepadconnected'))")
    for button in (13, 15):
        tab.page.evaluate("(button) => hold(button, [0, 0])", button)
    tab.page.evaluate("() => hold(12, [0, 0])")
    assert tab.board != boards[0]
    assert tab.page.evaluate(READ_BOARD, "rival-board") == boards[1]


def test_a_phone_is_told_of_no_keys(visit):
    tab = visit("?size=hex3", **PHONE)
    expect(tab.page.locator("#pad button")).to_have_text([""] * 6, use_inner_text=True)
    expect(tab.page.locator("#how-to")).to_contain_text("Swipe to slide the tiles.")
