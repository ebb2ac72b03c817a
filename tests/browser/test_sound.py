"""Sound where, as in WebKit on iOS, only a tap or a key lets it start."""

from tests.browser.tab import PHONE

WEBKIT = """window.notes = 0;
let tapping = false;
let state = "suspended";
const resumed = [];
window.interrupt = () => { state = "interrupted"; };
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    tapping = true;
    setTimeout(() => { tapping = false; });
  }, { capture: true });
}
Object.defineProperty(AudioContext.prototype, "state", { get: () => state });
Object.defineProperty(UserActivation.prototype, "isActive", { get: () => tapping });
AudioContext.prototype.resume = () => {
  if (tapping) setTimeout(() => {
    state = "running";
    for (const resolve of resumed.splice(0)) resolve();
  });
  return new Promise((resolve) => resumed.push(resolve));
};
window.running = () => state === "running";
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};"""


def test_a_tap_starts_the_sound_and_no_earlier_notes_play(visit):
    tab = visit("?board=0,0,0/0,2,0/0,0,0&seed=1", script=WEBKIT, settings={"sound": True}, **PHONE)
    tab.run("widgets/sound.js", "() => {}")

    def notes_after_swipes(*ways):
        for way in ways:
            board = tab.board
            tab.touch(tab.stroke("#board", 90 * way, 0))
            assert tab.board != board
        return tab.page.evaluate("() => notes")

    assert notes_after_swipes(1, -1) == 0
    tab.page.tap("#score")
    tab.until("() => running()")
    assert notes_after_swipes(1) == 1

    # After a phone call, the key that resumes the sound is heard, and the swipe before it is not.
    tab.page.evaluate("() => interrupt()")
    assert notes_after_swipes(-1) == 1
    tab.press("right")
    tab.until("() => running()")
    assert tab.page.evaluate("() => notes") == 2
