"""Nothing is lost."""

import json

import pytest
from playwright.sync_api import expect

from tests.games import SAMPLES, long_game, play
from tilefold import Game

SHELF = """({ transact }) => transact(["games"], "readonly", (games) => games.getAll())"""
BLOCK = """for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, {
  get() { throw new DOMException("Blocked", "SecurityError"); } });"""
FILL = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`f${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
CIRCLE = """(count) => {
  for (let n = 0; n < count; n++) {
    const key = `Arrow${["Left", "Down", "Right", "Up"][n % 4]}`;
    dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
  }
}"""
LONG = "?size=8x8&goal=endless&seed=1"


def test_the_game_its_undo_history_and_the_best_survive_a_reload(visit):
    tab = visit()
    start = tab.board
    tab.wander(16)
    last, best = tab.board, tab.best
    tab.press("Control+z")
    tab.page.reload()
    assert tab.board != last
    tab.click("Redo")
    assert (tab.board, tab.best, tab.score) == (last, best, best)
    tab.press(*["Meta+z"] * 20)
    assert (tab.board, tab.score, tab.best) == (start, 0, best)
    tab.press(*["Control+Shift+z", "Control+y"] * 10)
    assert tab.board == last


def test_a_long_game_can_change_course_across_a_page_of_turns(visit):
    tab = visit(LONG, reduced_motion="reduce")
    tab.page.evaluate(CIRCLE, 520)
    game = long_game(520)
    assert tab.shows(game)
    tab.press(*["Control+z"] * 12)
    for _ in range(12):
        game.undo()
    play(game, 10)
    tab.press(*(turn.move for turn in game.record.turns[-10:]))
    tab.page.reload()
    assert tab.shows(game)
    assert max(map(len, tab.storage().values())) < 1000


def test_undo_after_new_game_brings_the_old_game_back(visit):
    tab = visit()
    tab.wander()
    old = tab.board
    tab.click("New game")
    tab.click("New game")
    tab.wander(2)
    new = tab.board
    tab.page.reload()
    while tab.board != old:
        tab.click("Undo")
    while tab.page.locator("#redo").is_visible():
        tab.click("Redo")
    assert tab.board == new
    tab.go("?size=3x3")
    tab.click("Undo")
    assert tab.board == new


def test_every_game_played_stays_stored(visit):
    tab = visit()
    boards = []
    for _ in range(4):
        tab.wander()
        boards.append(tab.board)
        tab.click("New game")
    tab.until("() => Object.keys(localStorage).filter((key) => key.includes(':game:')).length == 2")
    assert [game["board"] for game in tab.run("storage/database.js", SHELF)] == boards[:3]


def test_chosen_starts_set_no_best(visit):
    for query in ("?seed=1", "?board=2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0"):
        tab = visit(query)
        tab.wander(12)
        assert tab.score > tab.best == 0


def test_two_tabs_follow_one_game(visit):
    first = visit()
    second = first.another()
    first.wander()
    second.wait_for_board(first.board)
    second.click("New game")
    first.wait_for_board(second.board)


def test_a_tab_that_missed_the_news_cannot_overwrite_progress(visit):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    first = visit("?seed=3", script=deaf)
    stale = first.another()
    game = play(Game(seed=3), 11)
    *early, last = (turn.move for turn in game.record.turns)
    first.press(*early)
    stale.until(
        "(saved) => Object.entries(saved).every(([key, text]) => localStorage[key] === text)",
        first.storage(),
    )
    assert stale.score == 0
    stale.press(last)
    assert stale.shows(game)


def test_a_blocked_database_alone_is_not_taken_for_a_game_unsaved(visit):
    tab = visit(script=BLOCK.replace('"localStorage", ', ""))
    tab.wander()
    board = tab.board
    tab.menu("My games")
    expect(tab.notice).to_contain_text("storage for past games")
    assert tab.go().board == board


def test_blocked_storage_is_said_once_and_the_game_plays(visit):
    tab = visit("?seed=3", script=BLOCK)
    expect(tab.notice).to_contain_text("blocks storage")
    tab.click("Close")
    game = play(Game(seed=3), 10)
    tab.press(*(turn.move for turn in game.record.turns))
    tab.click("New game")
    tab.click("Undo")
    assert tab.shows(game)
    assert tab.notice.text_content() == ""


def test_full_storage_keeps_what_it_had_and_catches_up_when_there_is_room(visit):
    tab = visit(LONG, reduced_motion="reduce")
    tab.page.evaluate(CIRCLE, 200)
    tab.page.evaluate(FILL)
    tab.page.evaluate(CIRCLE, 100)
    expect(tab.notice).to_contain_text("storage is full")
    assert tab.shows(long_game(300))
    assert long_game(200).score <= tab.another().score < tab.score
    tab.page.evaluate("() => localStorage.removeItem('f0')")
    tab.page.evaluate(CIRCLE, 4)
    tab.page.reload()
    assert tab.shows(long_game(304))


@pytest.mark.parametrize("damage", ["'{cut'", "'null'", """'{"version":1}'"""])
def test_damaged_data_is_set_aside(visit, damage):
    tab = visit(settings={"theme": "dark"})
    tab.wander(16)
    keys = [
        key for key in tab.storage() if damage != """'{"version":1}'""" or "settings" not in key
    ]
    tab.page.evaluate(f"(keys) => keys.forEach((key) => localStorage[key] = {damage})", keys)
    tab.page.reload()
    expect(tab.notice).to_contain_text("set aside")
    assert list(tab.storage().values()).count(damage[1:-1]) == len(keys)
    tab.wander()
    board = tab.board
    tab.page.reload()
    assert (tab.board, tab.notice.text_content()) == (board, "")


def test_damaged_bookmarks_do_not_lose_the_game(visit):
    tab = visit()
    tab.wander()
    board = tab.board
    tab.page.evaluate("() => localStorage['tilefold:bookmarks'] = '?'")
    tab.page.reload()
    assert tab.board == board
    # A second kind of trouble is not hidden by the first.
    tab.page.evaluate(FILL)
    tab.wander()
    expect(tab.notice).to_contain_text("storage is full")


def test_data_from_a_newer_release_is_left_alone(visit):
    tab = visit()
    tab.page.evaluate("""() => localStorage['tilefold:bookmarks'] = '{"version":2}'""")
    stored = tab.storage()
    tab.page.reload()
    tab.wander()
    expect(tab.notice).to_contain_text("newer Tilefold")
    assert tab.storage() == stored


def test_version_1_storage_opens_whole(visit):
    stored = json.loads((SAMPLES / "local-storage-v1.json").read_text(encoding="utf-8"))
    tab = visit(script=f"Object.assign(localStorage, {json.dumps(stored)})")
    assert tab.shows(long_game(299))
    tab.click("Redo")
    assert tab.shows(long_game(300))
    assert (tab.page.get_attribute("html", "data-theme"), tab.notice.text_content()) == ("dark", "")


def test_persistence_is_asked_for_once_there_is_something_to_lose(visit):
    count = "navigator.storage.persist = async () => { sessionStorage.asked += '!' }"
    tab = visit("?size=6x6", script=f"sessionStorage.asked ??= ''; {count}")
    tab.page.wait_for_load_state("networkidle")
    tab.wander(4)
    assert tab.page.evaluate("() => sessionStorage.asked") == ""
    for _ in range(2):
        tab.wander(30)
        tab.page.reload(wait_until="networkidle")
    assert tab.page.evaluate("() => sessionStorage.asked") == "!"
