"""What a game shows, sounds and feels like."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.animated

NEARLY_WON = "?board=1024,1024,0,0/0,0,0,0/0,0,0,0/2,0,0,0"
# What a key sets moving, by class or id.
ANIMATED = """(key) => {
  dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
  return document.getAnimations().map(({ effect }) => effect.target)
    .map((element) => (element.closest(".confetti") ?? element).className.split(" ")[0]);
}"""
LISTEN = """window.heard = [];
window.felt = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (time) {
  heard.push(this.frequency.value);
  start.call(this, time);
};
navigator.vibrate = (pattern) => felt.push(pattern);"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_blocked_move_a_top_tile_and_a_win_move_unless_motion_is_reduced(visit, motion):
    tab = visit(reduced_motion=motion)
    for query, key, part in [
        ("?board=2,0/4,0", "ArrowLeft", "tiles"),
        ("?board=64,64,0/0,0,0/0,0,0", "ArrowLeft", "ring"),
    ]:
        moving = tab.go(query).page.evaluate(ANIMATED, key)
        assert moving == [] if motion == "reduce" else part in moving
    tab.go(NEARLY_WON).press("left")
    expect(tab.page.locator(".confetti")).to_have_count(0 if motion == "reduce" else 1)
    expect(tab.page.locator("[data-star]")).to_have_text("2048")


def test_passing_an_earlier_best_is_marked(visit):
    tab = visit()
    tab.wander(12)
    best = tab.best
    assert "New best" not in tab.screen.inner_text()
    tab.click("New game")
    while tab.score <= best:
        assert "New best" not in tab.screen.inner_text()
        tab.wander(4)
    tab.page.reload()
    tab.says("New best")


@pytest.mark.parametrize(("touch", "kind"), [(False, "keys"), (True, "finger")])
def test_only_a_first_visit_has_the_cue_and_it_has_no_words(visit, touch, kind):
    tab = visit(has_touch=touch, is_mobile=touch)
    cue = tab.page.locator("#cue")
    assert (cue.get_attribute("class"), cue.text_content()) == (kind, "")
    tab.wander()
    assert cue.count() == 0
    tab.click("New game")
    assert tab.go().page.locator("#cue").count() == 0


def test_a_backup_is_suggested_only_with_no_copy_and_never_after_the_first_game(visit):
    lose = """() => {
      for (let n = 0; document.getElementById("outcome").hidden; n++) {
        const key = `Arrow${["Left", "Down", "Right", "Up"][n % 4]}`;
        dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
      }
    }"""
    tab = visit("?size=4x5&goal=endless&seed=3", reduced_motion="reduce")
    tab.page.evaluate(lose)
    tab.page.wait_for_load_state("networkidle")
    tab.go("?size=4x5&goal=endless&seed=3").page.evaluate(lose)
    tab.page.wait_for_load_state("networkidle")
    assert "suggestedBackup" not in tab.storage()["tilefold:settings"]

    only_here = """localStorage["tilefold:keeping"] ??= '{"version":1,"off":"chosen"}'"""
    tab = visit("?size=4x5&goal=endless&seed=3", script=only_here)
    tab.page.evaluate(lose)
    tab.page.wait_for_load_state("networkidle")
    assert "suggestedBackup" not in tab.storage()["tilefold:settings"]
    tab.go("?size=4x5&goal=endless&seed=3").page.evaluate(lose)
    expect(tab.notice).to_contain_text("Back them up")


def test_sound_is_off_until_asked_for_and_a_larger_tile_sounds_higher(visit):
    tab = visit("?board=2,2,4,8/0,0,0,0", script=LISTEN, has_touch=True)
    tab.press("left", "Control+z", "up")
    assert tab.page.evaluate("() => [heard.length, felt.length]") == [0, 1]
    tab.open("Settings").choose("Sound", "Vibration")
    tab.until("() => heard.length === 1")
    tab.open("Play").press("up", "left", "left")
    _, blocked, first, second = tab.page.evaluate("() => heard")
    assert (blocked < first < second, tab.page.evaluate("() => felt.length")) == (True, 1)


@pytest.mark.parametrize(
    ("query", "title"),
    [(NEARLY_WON, "You win"), ("?board=1024,1024/4,8&four_chance=0&goal=4096", "Game over")],
)
def test_a_win_and_a_loss_offer_a_review_and_a_picture(visit, query, title):
    tab = visit(query)
    tab.press("left")
    expect(tab.page.locator("#outcome h2")).to_have_text(title)
    expect(tab.button("Review", tab.page.locator("#outcome"))).to_be_visible()
    tab.click("Share")
    picture = Image.open(io.BytesIO(tab.download("Save picture"))).convert("RGB")
    counts = {colour: count for count, colour in picture.getcolors(2**20)}
    assert picture.size == (900, 1120)
    assert counts[0xFF, 0xCB, 0x39] > 15_000, "The 2048's gold"


def test_the_first_lesson_is_offered_once_after_a_lost_game(visit):
    last_move = "?board=2,8/64,64&four_chance=1&goal=2048"
    tab = visit(NEARLY_WON)
    offer = tab.page.locator("#lesson-offer")
    tab.press("left")
    tab.says("You win")
    expect(offer).to_be_hidden()
    tab.go(last_move).press("left")
    tab.tap(offer)
    tab.until("() => document.querySelector('nav [aria-current]').textContent === 'Learn'")
    expect(tab.page.locator("#board")).to_be_visible()
    tab.go(last_move).press("left")
    tab.says("Game over")
    tab.page.wait_for_load_state("networkidle")
    expect(offer).to_be_hidden()
