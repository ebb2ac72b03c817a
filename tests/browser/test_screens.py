"""A tour of every screen and dialog on a small phone, by keyboard alone."""

import json
import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.games import play
from tests.players import Player
from tilefold import Game

LOST = [turn.move for turn in play(Game(seed=5), 1000).record.turns]
NOT_TRANSLATED = re.compile(
    r"http\S+|tilefold serve --host|Tilefold|Gabriele Cirulli|English|WASD|UTC|Rival"
)
HAS_FOCUS = "(element) => element === document.activeElement"
# Radio buttons and tabs are one stop for each group, and the arrow keys do the rest.
MARK_STOPS = """(top) => {
  const controls = [...top.querySelectorAll("button, input, select, textarea, [tabindex]")];
  const isStop = (element) => element.checkVisibility({ visibilityProperty: true })
    && !element.matches(":disabled, [type=radio]:not(:checked), [aria-selected=false], h2");
  window.missed = new Set(controls.filter(isStop));
  window.firstStop = document.activeElement;
  missed.delete(firstStop);
  top.addEventListener("focusin", ({ target }) => missed.delete(target));
  return missed.size;
}"""
WORDS = """(top) => [top.innerText, ...[...top.querySelectorAll("*")].flatMap((element) =>
  ["aria-label", "title", "alt"].map((name) => element.getAttribute(name) ?? ""))].join(" ")"""
TOO_WIDE = """() => [...document.querySelectorAll("dialog, dialog > .body")]
  .some((element) => element.scrollWidth > element.clientWidth)"""


class Tour:
    def __init__(self, tab, language):
        text = files("tilefold").joinpath(f"web/messages/{language}.json").read_text("utf-8")
        catalogue = json.loads(text)
        self.tab, self.language = tab, language
        self.words = catalogue["first"] | catalogue["later"]

    @property
    def top(self):
        return self.tab.page.locator("#play, dialog").last

    def button(self, key):
        return self.tab.button(self.words[key], self.top).first

    def reach(self, control):
        expect(control).to_be_visible()
        for _ in range(60):
            if control.evaluate(HAS_FOCUS):
                return
            self.tab.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    def use(self, *keys):
        for key in keys:
            self.reach(self.button(key))
            self.tab.press("Enter")

    def check(self, key):
        """Checks the screen on top, once it shows that message."""
        page = self.tab.page
        expect(self.top).to_contain_text(self.words[key])
        assert (self.tab.axe(), page.evaluate(TOO_WIDE)) == ([], False), key
        self.tab.press(*["Tab"] * (self.top.evaluate(MARK_STOPS) + 3))
        missed = "() => [...missed].filter((e) => e.isConnected).map((e) => e.outerHTML)"
        assert page.evaluate(missed) == [], key
        page.evaluate("() => firstStop.focus()")
        words = NOT_TRANSLATED.sub("", self.top.evaluate(WORDS))
        foreign = "[A-Za-z]{2,}" if self.language == "zh-CN" else r"\b[a-z]+\.[a-z]+\b|undefined"
        assert re.findall(foreign, words) == [], key

    def look_at(self, entry, key):
        self.use("menu", f"menu.{entry}")
        expect(self.tab.page.locator("dialog.menu")).to_have_count(0)
        self.check(key)

    def leave(self):
        self.tab.close_dialog()


@pytest.fixture(params=[("en", "light"), ("zh-CN", "dark")], ids=lambda pair: pair[0])
def tour(request, visit):
    language, theme = request.param
    options = {"locale": language, "color_scheme": theme, "reduced_motion": "reduce"}
    return Tour(visit("?seed=5", size=(320, 568), **options), language)


def test_the_screens_for_choosing(tour):
    tour.check("newGame")
    tour.use("menu")
    tour.check("menu.daily")
    tour.leave()
    for entry, key in [("board", "rows"), ("settings", "theme"), ("editor", "editor.help")]:
        tour.look_at(entry, key)
        tour.leave()
    tour.look_at("look", "set.new")
    tour.use("set.new")
    tour.check("set.help")
    tour.leave()
    tour.leave()
    assert tour.button("menu").evaluate(HAS_FOCUS)


@pytest.mark.usefixtures("warm_server")
def test_the_screens_of_the_coach_and_of_past_games(tour):
    tour.tab.press(*LOST[:20])
    tour.look_at("autoplay", "level.quick")
    tour.use("autoplay.close", "hint")
    tour.check("hint.best")
    tour.tab.press(*LOST[20:])
    tour.check("over")
    tour.use("review")
    tour.check("review.turningPoints")
    tour.use("review.next", "review.try")
    tour.check("try.ask")
    tour.leave()
    tour.leave()
    for entry, key in [("share", "share.game"), ("statistics", "statistics.mean")]:
        tour.look_at(entry, key)
        tour.leave()
    tour.look_at("games", "backup")
    tour.use("replay")
    tour.check("replay.playOn")


def test_the_screens_of_a_race(tour):
    tab = tour.tab
    tour.look_at("versus", "versus.start")
    tour.use("versus.start")
    expect(tab.page.locator(".countdown")).not_to_be_empty()
    tour.check("race.letters")
    tour.use("close")
    tour.use("menu", "menu.versus")
    tour.reach(tab.dialog.get_by_label(tour.words["versus.local"]))
    tab.press("right", "right")
    tour.use("versus.start")
    tour.check("invite.send")
    Player(tab.url).connect(tab.page.input_value("#invite").split("=")[1])
    tour.check("resign")
    tour.use("resign")
    tour.check("race.lost")


@pytest.mark.parametrize("entry", ["daily", "ranked"])
def test_the_screens_of_the_leaderboards(tour, entry):
    tab = tour.tab
    tour.look_at(entry, "play")
    tour.use("play")
    tour.check("ranked.end")
    tab.wander(16)
    tour.use("ranked.end", "ranked.finish")
    tour.check("ranked.post")
    tour.reach(tab.dialog.get_by_role("textbox"))
    tab.page.keyboard.type("Rival\n")
    tour.check("ranked.posted")
    tour.use("ranked.leaderboard")
    tour.check("ranked.remove")
