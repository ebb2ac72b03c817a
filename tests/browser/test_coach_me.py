"""Coach me: the stop, its rescues and its own best score; and what other help costs."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.review import verdict_on
from tests.browser.tab import PHONE
from tilefold import Board, Game
from tilefold.ai.review.grades import ERRORS

# Left is a mistake here, and Up is the only sound move.
CROWDED = "0,8,4,0/8,512,4,2/8,64,32,4/32,2,4,16"
COACHED = f"?coach=on&seed=1&board={CROWDED}"
# Up is only an inaccuracy here.
CORNER = "0,0,2,0/0,2,8,0/2,8,4,2/256,16,8,4"
# Left ends the game.
ALMOST_LOST = "?board=2,8/64,64&four_chance=1&goal=2048"
STOPPED_CLOCK = "window.now = 1e4; performance.now = () => now"
# Plays the coach's worst move at every turn, and follows it when stopped.
PLAY_WORST = """async ({ askVerdicts }, rules) => {
  const { asBoard } = await import("~/core/played-board.js");
  const byId = (id) => document.getElementById(id);
  const board = () => [...byId("board").querySelectorAll("[role=row]")]
    .map((row) => [...row.querySelectorAll("[data-value]")].map((cell) => cell.dataset.value))
    .join("/");
  let stops = 0;
  while (byId("outcome").hidden) {
    const before = board();
    const { move } = (await askVerdicts({ board: asBoard(before), rules })).at(-1);
    const key = `Arrow${move[0].toUpperCase()}${move.slice(1)}`;
    dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
    while (board() === before && !byId("coach-stop")) await new Promise((go) => setTimeout(go));
    if (!byId("coach-stop")) continue;
    stops++;
    byId("stop-show").click();
    byId("stop-follow").click();
  }
  return stops;
}"""


def after(board, move):
    game = Game(board=board, seed=1)
    game.move(move)
    return game


def shift_clock(tab, milliseconds):
    tab.page.evaluate("(step) => { now += step }", milliseconds)


def test_a_mistake_is_stopped_before_it_is_made_and_the_player_decides(visit):
    tab = visit(COACHED, script=STOPPED_CLOCK)
    stop, rescues = tab.page.locator("#coach-stop"), tab.page.locator("#coach-pitch")
    # These come before the coach has loaded.
    tab.play_at_once(["left", "up", "right"])
    expect(stop).to_contain_text("That leaves you short of room.")
    expect(tab.button("Try another move")).to_be_focused()
    assert (tab.page.locator(".outlined").count() > 0, tab.axe()) == (True, [])
    # A run of keys is dropped for as long as it lasts.
    for _ in range(8):
        shift_clock(tab, 200)
        tab.press("up")
    assert (tab.board, tab.score, "coach" in tab.page.url) == (CROWDED, 0, False)

    tab.page.reload()
    expect(tab.page.get_by_label("Coach me")).to_be_checked()
    assert (tab.board, stop.count()) == (CROWDED, 0)
    tab.press("left")
    tab.button("Play anyway").click()
    assert tab.shows(after(CROWDED, "left"))
    expect(rescues).to_have_text("0 rescues")

    tab.press("Control+z", "left")
    expect(stop).to_be_visible()
    tab.press("Enter")
    assert (stop.count(), tab.page.locator(".outlined").count()) == (0, 0)
    tab.press("left")
    shift_clock(tab, 1000)
    tab.press("up")
    assert (tab.shows(after(CROWDED, "up")), stop.count()) == (True, 0)
    expect(rescues).to_have_text("1 rescue")


def test_a_swipe_is_stopped_offline_and_the_better_move_is_shown_on_request(visit):
    tab = visit(service_workers="allow", **PHONE)
    tab.until("() => navigator.serviceWorker.controller?.state === 'activated'")
    tab.page.context.set_offline(True)
    tab.go(COACHED)
    place = tab.page.locator("#board").bounding_box()
    tab.touch(tab.stroke("#board", -120, 0))
    expect(tab.page.locator("#coach-stop")).to_be_in_viewport(ratio=1)
    assert tab.page.locator("#board").bounding_box() == place
    tab.button("Show me").dblclick()
    expect(tab.page.locator("#hint-arrow")).to_have_attribute("data-move", "up")
    assert tab.board == CROWDED
    tab.page.wait_for_timeout(460)
    tab.click("Play Up")
    assert tab.shows(after(CROWDED, "up"))


def test_strict_stops_inaccuracies_and_nothing_is_stopped_from_4096_up(visit):
    tab = visit(f"?coach=on&seed=1&board={CORNER}")
    tab.press("up")
    tab.wait_for_board(after(CORNER, "up").board)
    tab.press("Control+z")
    tab.choose("Strict")
    tab.press("up")
    expect(tab.page.locator("#coach-stop")).to_contain_text("That lets your 256 leave its corner.")
    marked = tab.page.locator("#board .outlined")
    assert (marked.get_attribute("data-value"), tab.board) == ("256", CORNER)

    expert = "16384,512,0,2/8192,2,4,0/4096,4,8,0/2048,2,2,8"
    tab.go(f"?seed=1&board={expert}").says("From 4096 up, no move is stopped")
    for move in Game(board=expert).legal_moves:
        tab.press(move)
        assert tab.shows(after(expert, move))
        tab.press("Control+z")


@pytest.mark.parametrize("switch", ["Strict", "Coach me"])
def test_a_stopped_move_is_no_rescue_once_it_is_made_with_the_coach_turned_down(visit, switch):
    tab = visit(f"?coach=on&seed=1&board={CORNER}")
    tab.choose("Strict")
    tab.press("up")
    tab.click("Try another move")
    tab.choose(switch)
    tab.press("up")
    tab.wait_for_board(after(CORNER, "up").board)
    expect(tab.page.locator("#coach-pitch")).to_contain_text("0 rescues")


def test_a_move_that_wins_is_never_stopped(visit):
    board = "2,0,2,2/32,8,8,4/64,64,16,8/32,64,32,16"
    assert verdict_on(Board.parse(board), "down").grade in ERRORS
    tab = visit(f"?coach=on&seed=1&goal=128&board={board}")
    tab.choose("Strict")
    tab.press("down")
    tab.says("You win")


def test_a_coached_game_has_its_own_best_and_ends_with_its_rescues(visit):
    tab = visit("?size=3x3&goal=32&coach=on")
    rules = {"size": "3x3", "goal": 32, "four_chance": 0.1}
    scores = []
    for _ in range(2):
        stops = tab.run("services/coach.js", PLAY_WORST, rules)
        expect(tab.page.locator("#outcome-detail")).to_contain_text(f", with {stops} rescue")
        scores.append(tab.score)
        assert tab.best == max(scores)
        if len(scores) == 1:
            tab.click("Try again")
    expect(tab.page.locator("#rescue-history li")).to_have_count(2)
    assert tab.axe() == []
    tab.open("My games").says(f"Coached, with {stops} rescue")
    backup = json.loads(tab.back_up())
    assert backup["bests"] == {"3x3/32/0.1/coached": max(scores)}
    assert [game["header"]["assisted"] for game in backup["games"]] == [True, True]
    tab.open("Play").click("Try again")
    tab.choose("Coach me")
    assert tab.best == 0


def test_it_is_offered_after_the_first_loss_and_takes_over_no_game_unasked(visit):
    tab = visit(ALMOST_LOST)
    offer, switch = tab.page.locator("#coach-offer"), tab.page.get_by_label("Coach me")
    tab.press("left")
    tab.tap(offer)
    expect(switch).to_be_checked()
    tab.go(f"{ALMOST_LOST}&coach=off").press("left")
    tab.says("Game over")
    expect(offer).to_be_hidden()

    tab.go("?size=4x4").wander(12)
    best = tab.best
    for answer in ("Cancel", "Coach me"):
        expect(switch).not_to_be_checked()
        tab.tap(switch)
        tab.answer(answer)
    tab.says("Coached best")
    assert json.loads(tab.storage()["tilefold:bests"])["scores"]["4x4/2048/0.1"] == best
    expect(tab.go("?coach=yes").notice).to_contain_text("must be on or off")


def test_play_goes_on_and_says_so_while_the_coach_is_missing(visit):
    tab = visit()
    tab.page.context.route("**/coach.bin", lambda route: route.abort())
    tab.go(COACHED).says("Your moves are not being checked")
    tab.press("left")
    assert tab.shows(after(CROWDED, "left"))
    tab.page.context.unroute_all()
    tab.click("Try again")
    tab.press("Control+z", "left")
    expect(tab.page.locator("#coach-stop")).to_be_visible()


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_made_while_the_check_loads_outlasts_other_changes(visit, arrives):
    tab, held = visit(), []
    tab.page.context.route("**/checked-moves.js", lambda route: held.append(route))
    tab.go(COACHED).play_at_once(["up"])
    tab.run("services/storage/settings.js", "(it) => it.changeSettings({ clock: true })")
    expect(tab.page.locator("#clock")).to_be_visible()
    held[0].continue_() if arrives else held[0].abort()
    tab.wait_for_board(after(CROWDED, "up").board)


def test_a_key_takes_a_coached_game_back_from_autoplay(visit):
    tab = visit("?coach=on&size=6x6")
    tab.menu("Autoplay")
    tab.page.get_by_label("Speed").select_option(label="Fastest")
    tab.until("() => Number(document.getElementById('score').textContent) > 50")
    tab.press("left")
    expect(tab.button("Pause")).to_have_count(0)


@pytest.mark.parametrize("goal", [16, 2048], ids=["won", "lost"])
def test_a_review_is_free_at_the_end_until_moves_are_undone(visit, goal):
    tab = visit(f"?size={'4x4' if goal == 16 else '2x3'}&goal={goal}")
    tab.play_at_once(["left", "down", "right", "up"] * 200)
    expect(tab.page.locator("#outcome")).to_be_visible()
    best = tab.best
    if goal == 16:
        tab.click("Hint")
        expect(tab.dialog).to_contain_text("sets no best score")
        tab.answer("Cancel")
    tab.click("Review")
    expect(tab.page.locator(".review")).to_be_visible()
    expect(tab.open("Play").page.locator("#assisted")).to_be_hidden()
    tab.press("Control+z")
    tab.says("Undone after its review: sets no best score")
    tab.wander(12)
    tab.says("Assisted game")
    assert tab.best == best
