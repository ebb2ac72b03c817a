"""Walks through screens by keyboard, and checks each for access, fit and language."""

import re

import pytest
from playwright.sync_api import expect

from tilefold.server.catalogues import read_catalogues
from tilefold.server.site import WEB

NOT_TRANSLATED = re.compile(
    r"http\S+|tilefold serve --host|Tilefold|Gabriele Cirulli|English|WASD|UTC|Rival|/join"
    r"|Chrome, \w+"
)
HAS_FOCUS = "(found) => found.includes(document.activeElement)"
# The rules that another theme, width and language can break. The rest, and the order of Tab, are
# checked in English alone.
RULES_OF_LOOKS = ("color-contrast", "link-in-text-block", "target-size")
# Radio buttons are one stop for each group, and the arrow keys do the rest.
MARK_STOPS = """(top) => {
  const controls = top.querySelectorAll("a, button, input, select, textarea, summary, [tabindex]");
  const isStop = (element) => element.checkVisibility({ visibilityProperty: true })
    && !element.matches(":disabled, [type=radio]:not(:checked), [tabindex='-1']");
  window.missed = new Set([...controls].filter(isStop));
  window.firstStop = document.activeElement;
  missed.delete(firstStop);
  top.addEventListener("focusin", ({ target }) => missed.delete(target));
  return missed.size;
}"""
WORDS = """(top) => [top.innerText.replace(top.querySelector("#language")?.innerText ?? "", ""),
  ...[...top.querySelectorAll("*")].flatMap((element) =>
  ["aria-label", "title", "alt"].map((name) => element.getAttribute(name) ?? ""))].join(" ")"""
TOO_WIDE = """(top) => [...top.querySelectorAll("a, button, label, input, select, h1, h2, p")]
  .filter((element) => element.offsetWidth > 1).filter((element) => {
    const { left, right } = element.getBoundingClientRect();
    const spills = element.scrollWidth > element.clientWidth + 1;
    return (spills && !element.matches("input, select")) || left < 0 || right > innerWidth;
  }).map((element) => element.outerHTML)"""


class Tour:
    def __init__(self, tab, language):
        self.tab, self.language = tab, language
        self.words = read_catalogues(WEB)[language]

    @property
    def top(self):
        return self.tab.page.locator("body, dialog").last

    def reach(self, control):
        expect(control).to_be_visible()
        for _ in range(60):
            if control.evaluate_all(HAS_FOCUS):
                return
            self.tab.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    def use(self, *keys):
        for key in keys:
            name = self.words[key]
            card = self.top.locator(".link-card, .way, #rules", has_text=name)
            self.reach(self.tab.button(name, self.top).or_(card).last)
            self.tab.press("Enter")

    def check_tab_stops(self, key):
        page = self.tab.page
        self.tab.press(*["Tab"] * (self.top.evaluate(MARK_STOPS) + 3))
        missed = "() => [...missed].filter((e) => e.isConnected).map((e) => e.outerHTML)"
        assert page.evaluate(missed) == [], key
        page.evaluate("() => firstStop.focus()")

    def check(self, key):
        """Checks the screen, once it shows that message."""
        expect(self.top).to_contain_text(self.words[key].split("{")[0], use_inner_text=True)
        rules = () if self.language == "en" else RULES_OF_LOOKS
        assert (self.tab.axe(*rules), self.top.evaluate(TOO_WIDE)) == ([], []), key
        if self.language == "en":
            self.check_tab_stops(key)
        words = NOT_TRANSLATED.sub("", self.top.evaluate(WORDS))
        foreign = "[A-Za-z]{2,}" if self.language == "zh-CN" else r"\b[a-z]+\.[a-z]+\b|undefined"
        assert re.findall(foreign, words) == [], key

    def walk(self, *stops):
        """Each stop is the controls to use, and last the message to wait for."""
        for *controls, key in stops:
            self.use(*controls)
            self.check(key)
