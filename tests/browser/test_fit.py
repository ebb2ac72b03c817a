"""Every screen on the narrowest phone, in the languages that are longest or run the other way."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_coach_me import COACHED
from tests.browser.test_screens import LOST
from tests.players import Member, Player
from tilefold.server.catalogues import read_translations
from tilefold.server.site import WEB

LANGUAGES = [tag for tag in ("de", "ru", "ar") if tag in read_translations(WEB)]
NARROW = {"size": (320, 568), "has_touch": True, "is_mobile": True}
FIND_MISFITS = f"""() => {{
  {Path(__file__).with_name("fit.js").read_text(encoding="utf-8")}
  return findMisfits();
}}"""
# The language that a closing page sends to the copy can come back in the middle of the next step.
SEND_NOTHING_ON_LEAVING = """const send = fetch;
window.fetch = (url, options) => options?.keepalive ? new Promise(() => {}) : send(url, options)"""
# A change of language draws the screen anew, so the steps to a state are taken again in each.
# A step presses an arrow key, or the control with that message. The last is a message to wait for.
SHOW = r"""async ([tag, address, steps]) => {
  const [words, { changeSettings }, navigation] = await Promise.all(
    ["messages", "storage/settings", "navigation"].map((it) => import(`~/services/${it}.js`)));
  const { messages } = await words.fetchCatalogue(tag);
  const pattern = (key) => Object.values(messages[key].other ? messages[key] : [messages[key]])
    .map((text) => text.replace(/[$()*+.?[\\\]^|]/g, "\\$&").replace(/{\w+}/g, ".*")).join("|");
  async function until(find, key) {
    for (const end = Date.now() + 20_000; Date.now() < end; await new Promise(setTimeout)) {
      const found = find(document.querySelector("dialog") ?? document.body);
      if (found) return found;
    }
    throw new Error(`${key} never showed at ${location.hash}: ${document.body.innerText}`);
  }
  if (address) navigation.rememberAddress(address);
  if (tag === words.language) navigation.placeListeners.tell();
  changeSettings({ language: tag });
  await words.loadLaterMessages();
  for (const key of steps.slice(0, -1)) {
    if (key.startsWith("Arrow")) {
      await until((top) => top.querySelector("#board"), "the board");
      dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
      continue;
    }
    const name = new RegExp(`^(${pattern(key)})$`);
    const isIt = (it) => it.checkVisibility() && [it.ariaLabel, ...[it, ...it.childNodes]
      .map((node) => node.textContent)].some((text) => name.test(text));
    const controls = (top) => [...top.querySelectorAll("a, button, summary, label")];
    (await until((top) => controls(top).findLast(isIt), key)).click();
  }
  const sign = new RegExp(pattern(steps.at(-1)));
  await until((top) => !document.querySelector("main > .status") && sign.test(top.innerText),
    steps.at(-1));
}"""


def every_screen(tab):
    """Sets up each state once, and gives its address, if it has another, and its steps."""
    yield "#/", "newGame"
    yield "#/", "menu menu.autoplay"
    yield "#/rules", "way.layouts"
    yield "#/rules/own?size=3x3&blocks=4", "blocks.tap"
    yield "#/analysis?edit=1", "editor.help"
    yield "#/settings", "set.new"
    yield "#/settings", "set.new set.help"
    yield "#/learn", "learn.lessons"
    yield "#/learn/lessons/avoid?step=2", "ArrowLeft wrong.see"
    yield "#/learn/lessons/merge?step=1", "ArrowLeft lesson.continue"
    yield "#/learn/themes/lock", "puzzle.proved"
    yield "#/learn/puzzles/hold-1", "hint learn.try"
    yield "#/learn/run", "run.pitch"
    yield "#/learn/practice?board=2,4,0,0/0,0,0,0/0,0,0,0/8,0,0,0", "practice.counts"
    yield "#/compete", "compete.pitch"
    for rival in ("anyone", "computer", "local", "online"):
        yield f"#/compete/race?rival={rival}", f"versus.{rival}.help"
    yield "#/race?rival=local", "race.player"
    yield "#/compete/daily", "daily.help"
    yield "#/compete/ranked", "ranked.help"
    yield "#/you/sign-in", "signIn.help"

    tab.go("?seed=5#/").play_at_once(LOST[:20])
    yield "#/", "menu menu.autoplay handOver.ask"
    yield "#/", "hint hint.scale"
    yield "#/analysis", "analysis.help"
    tab.go("#/").play_at_once(LOST[20:])
    yield "#/", "over"
    yield "#/", "review review.turningPoints"
    yield "#/", "review review.next review.show review.playOut"
    yield "#/", "review replay replay.playOn"
    yield "#/", "share share.game"
    yield "#/games", "games.result"
    yield "#/games/statistics", "statistics.everything statistics.tiles"
    yield "#/learn/mistakes", "mistakes.show learn.try"
    yield "#/you", "code.make"
    yield "#/you", "someoneElse someoneElse.help"
    yield "#/you", "link.offer link.withdraw"

    tab.go("?seed=1#/").press("left", "down", "Control+z")
    yield "#/", "newGame"
    tab.go("?board=1024,1024,0,0/0,0,0,0/0,0,0,0/2,0,0,0#/").press("left")
    yield "#/", "keepPlaying"
    tab.go("?power_ups=on&blocks=5&seed=1#/")
    yield "#/", "swap swap.choose"
    tab.go("?size=hex3&goal=endless#/")
    yield "#/", "menu menu.autoplay level.quick"
    tab.go(f"{COACHED}#/")
    yield "#/", "ArrowLeft stop.show stop.anyway"

    tab.go("#/race?rival=online").page.wait_for_selector("#invite")
    yield "", "invite.send"
    rival = Player(tab.url)
    rival.connect(tab.page.input_value("#invite").split("=")[1])
    yield "", "resign race.resignSure"
    rival.wish("resign")
    yield "", "rematch"

    yield "#/room", "room.hostHelp"
    tab.go("#/room/new").page.wait_for_selector("#invite")
    room = tab.address
    guest = Member(tab.url).join(room.split("/")[-1], "Ann")
    yield room, "room.homework room.openRound"
    yield f"{room}/projector", "room.players"
    yield f"{room}/manage", "room.projectorHelp"
    tab.page.evaluate(SHOW, ["en", room, ["room.start", "room.stop"]])
    yield room, "room.stop room.stopSure"
    tab.page.evaluate(SHOW, ["en", room, ["room.stop", "room.stop", "room.download"]])
    yield room, "room.download"
    yield f"{room}/history", "room.historyHelp"
    guest.open_room()
    yield f"#/room/{guest.match}", "room.nameHelp"
    tab.page.fill("#name", "Bo")
    tab.press("Enter")
    tab.page.wait_for_selector("#name", state="hidden")
    guest.until_member(1)
    guest.wish("start")
    yield "", "room.round"


@pytest.mark.skipif(not LANGUAGES, reason="there is no German, Russian or Arabic")
def test_no_text_is_cut_or_overlaps_at_320_px(visit, site, monkeypatch):
    monkeypatch.setattr("tilefold.online.rounds.COUNTDOWN", 0)
    tab = visit(url=site.url, script=SEND_NOTHING_ON_LEAVING, **NARROW)
    misfits = []
    for address, steps in every_screen(tab):
        for tag in LANGUAGES:
            tab.page.evaluate(SHOW, [tag, address, steps.split()])
            misfits += (f"{tag}, {steps}: {it}" for it in tab.page.evaluate(FIND_MISFITS))
    assert misfits == []


def test_a_notice_leaves_room_for_the_win_cards_buttons_in_every_language(visit):
    tab = visit("?board=1024,1024,0,0/0,0,0,0/0,0,0,0/2,0,0,0", **NARROW)
    tab.play_at_once(["left"])
    three_lines = "({ setNotice }) => setNotice('test', { text: '1\\n2\\n3' })"
    for tag in read_translations(WEB):
        tab.page.evaluate(SHOW, [tag, "#/", ["keepPlaying"]])
        tab.run("widgets/notices.js", three_lines)
        # The panel scrolls, so a button can be cut off without lying under the notice.
        expect(tab.page.locator("#outcome .buttons"), tag).to_be_in_viewport(ratio=1)
        assert tab.page.evaluate(FIND_MISFITS) == [], tag
