"""Nothing is lost."""

import json

import pytest
from playwright.sync_api import expect

from tests.games import SAMPLES, long_game, play
from tilefold import Game

ARCHIVED = """({ transact }) => transact(["games"], "readonly", (games) => games.getAll())"""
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
STORE_VERSION_1 = """({ summary, turns }) => new Promise((resolve) => {
  const request = indexedDB.open("tilefold", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games").put(summary, summary.notes.id);
    request.result.createObjectStore("turns").put(turns, summary.notes.id);
    request.result.createObjectStore("tile-sets");
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
FAIL_TO_OPEN = """window.failing = true;
const { open } = IDBFactory.prototype;
IDBFactory.prototype.open = function (...what) {
  if (failing) throw new DOMException("Lost", "UnknownError");
  return open.apply(this, what);
};"""
LONG = "?size=8x8&goal=endless&seed=1"


@pytest.mark.animated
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
    tab = visit(LONG)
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
    for _ in range(3):
        if tab.board != old:
            tab.click("Undo")
    assert tab.board == old
    while tab.page.locator("#redo").is_visible():
        tab.click("Redo")
    assert tab.board == new
    tab.go("?size=4x4")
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
    archived = [game["board"] for game in tab.run("services/storage/database.js", ARCHIVED)]
    tab.press("Control+z")
    assert [*archived, tab.board] == boards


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
    tab.open("My games").says("only the latest are listed")
    assert (tab.go().board, tab.warning.text_content()) == (board, "")


def test_blocked_storage_is_said_once_and_the_game_plays(visit):
    tab = visit("?seed=3", script=BLOCK)
    expect(tab.warning).to_contain_text("blocks storage")
    tab.button("Close", tab.warning).click()
    game = play(Game(seed=3), 10)
    tab.press(*(turn.move for turn in game.record.turns))
    tab.click("New game")
    tab.click("Undo")
    assert tab.shows(game)
    assert tab.warning.text_content() == ""


def test_full_storage_keeps_what_it_had_and_catches_up_when_there_is_room(visit):
    tab = visit(LONG)
    tab.page.evaluate(CIRCLE, 200)
    tab.page.evaluate(FILL)
    tab.page.evaluate(CIRCLE, 100)
    expect(tab.warning).to_contain_text("storage is full")
    assert tab.shows(long_game(300))
    assert long_game(200).score <= tab.another().score < tab.score
    tab.page.evaluate("() => localStorage.removeItem('f0')")
    tab.page.evaluate(CIRCLE, 4)
    expect(tab.warning).to_be_empty()
    assert tab.another().shows(long_game(304))


def test_with_storage_full_the_warning_outlasts_notices_and_a_reload_loses_nothing(visit):
    tab = visit()
    tab.wander(4)
    tab.page.evaluate(FILL)
    tab.wander(60)
    board, score = tab.board, tab.score
    tab.hand_over("drop", "notes.txt", b"hello")
    expect(tab.notice).to_contain_text("not a Tilefold file")
    for _ in range(2):
        expect(tab.warning).to_contain_text("storage is full")
        tab.page.reload()
        assert (tab.board, tab.score, tab.best) == (board, score, score)


def test_a_notice_that_has_to_be_read_comes_back_after_a_passing_one(visit):
    tab = visit("?board=2048,2048/0,0&goal=2048").go("?seed=wrong")
    tab.page.clock.install()
    tab.press("left")
    expect(tab.notice).to_have_text("You reached 4096.")
    tab.page.clock.fast_forward(10_000)
    expect(tab.notice).to_contain_text("seed is not valid")


def test_a_database_that_failed_to_open_is_tried_again_and_no_backup_is_short(visit):
    tab = visit()
    for _ in range(3):
        tab.click("New game")
        tab.wander()
    tab.until("() => Object.keys(localStorage).filter((key) => key.includes(':game:')).length == 2")
    tab.page.context.add_init_script(FAIL_TO_OPEN)
    tab.go().open("My games").says("could not be read")
    tab.go("#/you").click("Back up")
    tab.says("Nothing was saved")
    assert len(json.loads(tab.download("Back up the latest 2 games only"))["games"]) == 2
    tab.page.evaluate("() => { failing = false }")
    assert len(json.loads(tab.back_up())["games"]) == 3
    expect(tab.page.locator(".games > li")).to_have_count(3)


@pytest.mark.parametrize("damage", ["'{cut'", "'null'", """'{"version":1}'"""])
def test_damaged_data_is_set_aside(visit, damage):
    tab = visit(settings={"theme": "dark"})
    tab.wander(16)
    tab.go("api/health")
    # This only notes what the server has, and is made afresh.
    tab.page.evaluate("() => localStorage.removeItem('tilefold:copy')")
    keys = [
        key for key in tab.storage() if damage != """'{"version":1}'""" or "settings" not in key
    ]
    tab.page.evaluate(f"(keys) => keys.forEach((key) => localStorage[key] = {damage})", keys)
    expect(tab.go().warning).to_contain_text("set aside")
    assert list(tab.storage().values()).count(damage[1:-1]) == len(keys)
    tab.wander()
    board = tab.board
    tab.page.reload()
    assert (tab.board, tab.warning.text_content()) == (board, "")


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
    expect(tab.warning).to_contain_text("storage is full")


def test_data_from_a_newer_release_is_left_alone(visit):
    tab = visit()
    tab.page.evaluate("""() => localStorage['tilefold:bookmarks'] = '{"version":2}'""")
    stored = tab.storage()
    tab.page.reload()
    tab.wander()
    expect(tab.warning).to_contain_text("newer Tilefold")
    assert tab.storage() == stored


def with_stored(name):
    stored = (SAMPLES / name).read_text(encoding="utf-8")
    return f"if (!localStorage.length) Object.assign(localStorage, {stored})"


@pytest.mark.parametrize("version", [1, 2, 3])
def test_storage_of_every_version_opens_whole(visit, version):
    tab = visit(script=with_stored(f"local-storage-v{version}.json"))
    assert tab.shows(long_game(299))
    tab.click("Redo")
    assert tab.shows(long_game(300))
    assert (tab.page.get_attribute("html", "data-theme"), tab.warning.inner_text()) == ("dark", "")
    tab.says("2 rescues" if version == 3 else "sets no best score")
    assert (tab.go("?size=4x4").score, tab.best) == (76, 76)


def test_a_version_1_archive_opens_and_its_ranked_score_joins_the_best(visit):
    tab = visit("api/health", script=with_stored("local-storage-v1.json"))
    entry = json.loads((SAMPLES / "archive-v1.json").read_text(encoding="utf-8"))
    tab.page.evaluate(STORE_VERSION_1, entry)
    tab.go("?size=4x4")
    expect(tab.page.locator("#best")).to_have_text(str(entry["summary"]["score"]))
    assert tab.go(f"#/games/{entry['summary']['notes']['id']}").board == entry["summary"]["board"]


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
