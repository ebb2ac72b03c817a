"""A tour of every screen on a small phone, by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_appearance import set_system_font
from tests.games import play
from tests.players import Member, Player
from tilefold import Game
from tilefold.server.catalogues import read_catalogues
from tilefold.server.site import WEB

LOST = [turn.move for turn in play(Game(seed=5), 1000).record.turns]
NOT_TRANSLATED = re.compile(
    r"http\S+|tilefold serve --host|Tilefold|Gabriele Cirulli|English|WASD|UTC|Rival|/join"
)
HAS_FOCUS = "(element) => element === document.activeElement"
# Radio buttons are one stop for each group, and the arrow keys do the rest.
MARK_STOPS = """(top) => {
  const controls = top.querySelectorAll("a, button, input, select, textarea, summary, [tabindex]");
  const isStop = (element) => element.checkVisibility({ visibilityProperty: true })
    && !element.matches(":disabled, [type=radio]:not(:checked), main");
  window.missed = new Set([...controls].filter(isStop));
  window.firstStop = document.activeElement;
  missed.delete(firstStop);
  top.addEventListener("focusin", ({ target }) => missed.delete(target));
  return missed.size;
}"""
WORDS = """(top) => [top.innerText, ...[...top.querySelectorAll("*")].flatMap((element) =>
  ["aria-label", "title", "alt"].map((name) => element.getAttribute(name) ?? ""))].join(" ")"""
TOO_WIDE = """(top) => [...top.querySelectorAll("a, button, label, input, select, h1, h2, p")]
  .filter((element) => element.offsetWidth > 1).filter((element) => {
    const { left, right } = element.getBoundingClientRect();
    const spills = element.scrollWidth > element.clientWidth + 1;
    return (spills && !element.matches("input, select")) || left < 0 || right > innerWidth;
  }).map((element) => element.outerHTML)"""


class Tour:
    def __init__(self, tab, language):
        catalogue = read_catalogues(WEB)[language]
        self.tab, self.language = tab, language
        self.words = catalogue["first"] | catalogue["later"]

    @property
    def top(self):
        return self.tab.page.locator("body, dialog").last

    def reach(self, control):
        expect(control).to_be_visible()
        for _ in range(60):
            if control.evaluate(HAS_FOCUS):
                return
            self.tab.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    def use(self, *keys):
        for key in keys:
            name = self.words[key]
            card = self.top.locator(".link-card, #rules", has_text=name)
            self.reach(self.tab.button(name, self.top).or_(card).last)
            self.tab.press("Enter")

    def check(self, key):
        """Checks the screen, once it shows that message."""
        page = self.tab.page
        expect(self.top).to_contain_text(self.words[key], use_inner_text=True)
        assert (self.tab.axe(), self.top.evaluate(TOO_WIDE)) == ([], []), key
        self.tab.press(*["Tab"] * (self.top.evaluate(MARK_STOPS) + 3))
        missed = "() => [...missed].filter((e) => e.isConnected).map((e) => e.outerHTML)"
        assert page.evaluate(missed) == [], key
        page.evaluate("() => firstStop.focus()")
        words = NOT_TRANSLATED.sub("", self.top.evaluate(WORDS))
        foreign = "[A-Za-z]{2,}" if self.language == "zh-CN" else r"\b[a-z]+\.[a-z]+\b|undefined"
        assert re.findall(foreign, words) == [], key

    def walk(self, *stops):
        """Each stop is the controls to use, and last the message to wait for."""
        for *controls, key in stops:
            self.use(*controls)
            self.check(key)


@pytest.fixture(params=[("en", "light", 360, 32), ("zh-CN", "dark", 320, 16)], ids=lambda it: it[0])
def tour(request, visit):
    language, theme, width, font = request.param
    options = {"locale": language, "color_scheme": theme, "reduced_motion": "reduce"}
    tab = visit("?seed=5", size=(width, width * 16 // 9), **options)
    set_system_font(tab, font)
    return Tour(tab, language)


def test_the_screens_for_choosing(tour):
    tour.walk(
        ["newGame"],
        ["menu", "menu.autoplay"],
        ["rules", "rows"],
        ["menu.editor", "editor.help"],
        ["nav.settings", "theme"],
        ["set.new", "set.help"],
    )


def test_the_screens_of_the_coach_and_of_past_games(tour):
    tour.tab.press(*LOST[:20])
    tour.walk(["menu", "menu.autoplay", "level.quick"], ["autoplay.close", "hint", "hint.deeper"])
    tour.tab.press(*LOST[20:])
    tour.walk(
        ["over"],
        ["review", "review.turningPoints"],
        ["review.next", "review.show", "review.playOut"],
        ["nav.games", "backup"],
        ["statistics", "statistics.none"],
        ["games", "replay", "replay.playOn"],
        ["share", "share.game"],
    )


def test_the_screens_of_a_race(tour):
    tour.walk(
        ["nav.compete", "compete.races"],
        ["compete.local", "versus.start"],
        ["versus.start", "race.letters"],
        ["nav.compete", "compete.online", "versus.start", "invite.localOnly"],
    )
    Player(tour.tab.url).connect(tour.tab.page.input_value("#invite").split("=")[1])
    tour.walk(["resign"], ["resign", "race.resignSure"], ["resign", "race.lost"])


def test_the_screens_of_a_room(tour):
    tour.walk(["nav.compete", "room.title", "room.hostHelp"], ["room.open", "invite.localOnly"])
    Member(tour.tab.url).join(tour.tab.address.split("/")[-1], "Rival")
    tour.walk(["room.start", "room.stop", "room.stop", "room.download"])


@pytest.mark.parametrize("card", ["daily.today", "ranked"])
def test_the_screens_of_the_leaderboards(tour, card):
    tab = tour.tab
    tour.walk(["nav.compete", card, "ranked.leaderboard"], ["play", "ranked.end"])
    tab.wander(16)
    tour.walk(["ranked.end", "ranked.finish", "ranked.post"])
    tour.reach(tab.screen.get_by_role("textbox"))
    tab.page.keyboard.type("Rival\n")
    tour.walk(["ranked.posted"], ["ranked.leaderboard", "ranked.remove"])
