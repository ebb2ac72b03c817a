"""Each move's time: the clock, its splits, and the real pace of a replay."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.test_history import IMPORT, my_games
from tests.formats import writers
from tests.games import SAMPLES, play
from tilefold import Game
from tilefold.core.game import replay

# The page's steady clock stands still until a test moves it on.
STEADY = "window.now = 0; performance.now = () => now;"
SET_HIDDEN = """(hidden) => {
  if (hidden) Object.defineProperty(document, "hidden", { value: true, configurable: true });
  else delete document.hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}"""
CIRCLE = ("left", "down", "right", "up")
TIMED = (SAMPLES / "record-v1-timed.json").read_bytes()


def wait(tab, time):
    tab.page.evaluate("(time) => { now += time }", time)


def think_and_move(tab, time):
    wait(tab, time)
    before = tab.board
    for move in CIRCLE:
        tab.press(move)
        if tab.board != before:
            return


def saved_record(tab):
    tab.menu("Share")
    return json.loads(tab.download("Save as a file"))


def with_times(game, times):
    return writers.record(replay(replace(game.record, times=tuple(times)))).encode()


def test_only_time_at_the_board_counts(visit):
    tab = visit("?seed=1", script=STEADY, settings={"clock": True})
    think_and_move(tab, 60_000)
    think_and_move(tab, 1200)

    wait(tab, 300)
    tab.page.evaluate(SET_HIDDEN, True)
    wait(tab, 60_000)
    tab.page.evaluate(SET_HIDDEN, False)
    think_and_move(tab, 400)

    wait(tab, 2000)
    tab.open("Settings")
    wait(tab, 60_000)
    expect(tab.open("Play").page.get_by_role("timer")).to_have_text("0:03")
    wait(tab, 2000)
    tab.page.reload()
    expect(tab.page.get_by_role("timer")).to_have_text("0:05")
    tab.page.evaluate("() => { Date.now = () => 1e12 }")
    think_and_move(tab, 500)
    assert saved_record(tab)["times"] == [0, 1200, 700, 4500]


def test_undo_does_not_turn_the_clock_back(visit):
    tab = visit("?seed=1", script=STEADY, settings={"clock": True})
    for time in (0, 1000, 20_000, 40_000):
        think_and_move(tab, time)
    tab.click("Undo")
    tab.press("Control+z")
    expect(tab.page.get_by_role("timer")).to_have_text("1:01")
    think_and_move(tab, 3000)
    expect(tab.page.get_by_role("timer")).to_have_text("1:04")
    assert saved_record(tab)["times"] == [0, 1000, 20_000, 43_000]


def test_time_on_a_move_outlasts_other_games_and_a_quicker_win_is_told(visit):
    tab = visit("?goal=16", script=STEADY, settings={"clock": True})
    timer = tab.page.get_by_role("timer")
    think_and_move(tab, 0)
    wait(tab, 50_000)
    tab.click("New game", "Undo")
    expect(timer).to_have_text("0:50")
    think_and_move(tab.go("?size=3x3"), 0)
    tab.go("?goal=16")
    expect(timer).to_have_text("0:50")
    for is_quicker in (False, True):
        while not tab.page.locator("#outcome").is_visible():
            think_and_move(tab, 0)
        expect(tab.page.locator("#fastest")).to_have_text(
            "Your fastest yet, by 50.0 s!" if is_quicker else ""
        )
        tab.press("left", "up")
        expect(tab.button("Keep playing")).to_be_focused()
        tab.click("Try again")


def test_splits_are_against_the_quickest_game_of_your_own(visit):
    tab = visit(script=STEADY)
    expect(tab.page.locator("#clock")).to_be_hidden()
    tab.open("Settings").choose("Show a clock")
    splits = tab.open("Play").page.locator("#splits li")

    def time_to_16(pace):
        moves = 0
        while "16" not in tab.board.replace("/", ",").split(","):
            think_and_move(tab, pace)
            moves += 1
        return pace * (moves - 1) / 1000

    best = time_to_16(1000)
    expect(splits).to_have_text([f"160:{best:02.0f}"])
    tab.click("New game")
    expect(splits).to_have_count(0)
    quick = time_to_16(10)
    expect(splits).to_contain_text([f"{best - quick + 1e-6:.1f} s ahead of your best"])
    # A game with a chosen seed is compared, but sets no best.
    tab.go("?seed=1")
    time_to_16(0)
    tab.click("New game")
    slow = time_to_16(200)
    expect(splits).to_contain_text([f"{slow - quick + 1e-6:.1f} s behind your best"])
    assert tab.axe() == []


def test_the_win_card_gives_moves_and_time_and_stops_the_clock(visit):
    tab = visit("?board=0,0,0,1024/0,0,0,512/0,0,0,512/0,0,0,0&seed=1", script=STEADY)
    tab.press("up")
    wait(tab, 3_723_000)
    tab.press("up")
    tab.says("2048 in 2 moves. Time: 1:02:03.")
    wait(tab, 60_000)
    tab.click("Keep playing")
    think_and_move(tab, 100)
    assert saved_record(tab)["times"] == [0, 3_723_000, 100]


def test_times_last_through_an_import_the_archive_and_a_backup(visit):
    first, second = visit("#/games"), visit("#/games")
    first.pick(IMPORT, ("game", TIMED))
    first.says("Move 38 of 38")
    second.pick(IMPORT, ("backup", first.back_up()))
    second.tap(my_games(second).get_by_role("link").first)
    second.click("Share")
    assert json.loads(second.download("Save as a file")) == json.loads(TIMED)
    # Without its times, as a link carries it, it is the same game.
    second.open("My games").pick(IMPORT, ("game", (SAMPLES / "record-v1.json").read_bytes()))
    second.says("Move 38 of 38")
    expect(my_games(second)).to_have_count(1)


def test_bad_times_are_refused(visit):
    tab = visit("#/games")
    for name, times in enumerate([[1], [-1] * 40, ["1"] * 40, [0.5] * 40, None]):
        tab.hand_over("drop", str(name), json.dumps(json.loads(TIMED) | {"times": times}).encode())
        expect(tab.notice).to_contain_text(re.compile(f"“{name}”: .*damaged"))


def test_a_replay_can_run_at_the_real_pace(visit):
    tab = visit("#/games", script=STEADY)
    tab.pick(IMPORT, ("game", with_times(play(Game(seed=5), 4), (0, 1111, 2222, 60_000))))
    tab.says("· 1:03")
    tab.screen.get_by_label("Speed").select_option(label="Real pace")
    tab.page.reload()
    tab.says("· 1:03")
    tab.page.evaluate("""() => {
      const later = setTimeout;
      window.waits = [];
      setTimeout = (task, time) => waits.push(time) && later(task, 20);
    }""")
    tab.click("Play")
    # The steady clock stands still here, so each wait reaches from the start. None is over 10 s.
    tab.until("() => [1111, 3333, 13_333].every((time) => waits.includes(time))")
