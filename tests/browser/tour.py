"""Checks a state of the page for access, fit and language."""

import re
from pathlib import Path

from tilefold.server.catalogues import read_translations
from tilefold.server.site import WEB

NOT_TRANSLATED = re.compile(
    r"http\S+|tilefold serve --host|Tilefold|Gabriele Cirulli|English|WASD|UTC|Rival|/join"
    r"|Chrome, \w+|(\b[A-Z\d]{4}\b\W?){4,}|hex\d|size"
)
# These are the longest, or have another script or direction. States are set up in the last, so
# that any English in its notices shows.
LANGUAGES = [tag for tag in ("de", "ru", "ar", "zh-CN") if tag in read_translations(WEB)]
MESSAGE_KEY = r"\b[a-z]+\.[a-z]+\b|undefined"
# The rules that another theme, width and language can break. The rest, and the order of Tab, are
# checked in English alone.
RULES_OF_LOOKS = ("color-contrast", "link-in-text-block", "target-size")
# Radio buttons are one stop for each group, and the arrow keys do the rest.
MARK_STOPS = """() => {
  const top = document.querySelector("dialog") ?? document.body;
  const controls = top.querySelectorAll("a, button, input, select, textarea, summary, [tabindex]");
  const isStop = (element) => element.checkVisibility({ visibilityProperty: true })
    && !element.matches(":disabled, [type=radio]:not(:checked), [tabindex='-1']");
  window.missed = new Set([...controls].filter(isStop));
  window.firstStop = document.activeElement;
  missed.delete(firstStop);
  top.addEventListener("focusin", ({ target }) => missed.delete(target));
  // Each part of a date is a stop.
  return missed.size + 7 * [...missed].filter((it) => it.type === "datetime-local").length;
}"""
MISSED = "() => [...missed].filter((it) => it.isConnected).map((it) => it.outerHTML)"
WORDS = """(top) => [top.innerText.replace(top.querySelector("#language")?.innerText ?? "", ""),
  ...[...top.querySelectorAll("*")].flatMap((element) =>
  ["aria-label", "title", "alt"].map((name) => element.getAttribute(name) ?? ""))].join(" ")"""
TOO_WIDE = """(top) => [...top.querySelectorAll("a, button, label, input, select, h1, h2, p")]
  .filter((element) => element.offsetWidth > 1).filter((element) => {
    const { left, right } = element.getBoundingClientRect();
    const spills = element.scrollWidth > element.clientWidth + 1;
    return (spills && !element.matches("input, select")) || left < 0 || right > innerWidth;
  }).map((element) => element.outerHTML)"""


def script(file, call):
    source = Path(__file__).with_name(file).read_text(encoding="utf-8")
    return f"(argument) => {{ {source}; return {call}(argument); }}"


SHOW, FIND_MISFITS = script("show.js", "show"), script("fit.js", "findMisfits")
INSPECT = f"""(tag) => {{
  const top = document.querySelector("dialog") ?? document.body;
  // Twice the usual font may break a word.
  const misfits = tag === "en" ? [] : ({FIND_MISFITS})();
  return [[...misfits, ...({TOO_WIDE})(top).map((it) => `too wide: ${{it}}`)], ({WORDS})(top)];
}}"""


def show(tab, address, steps, tag="zh-CN"):
    """By keyboard."""
    taken = 0
    while taken := tab.page.evaluate(SHOW, [tag, address, steps.split(), taken]):
        tab.press("Enter")


class Tour:
    """English is seen with a keyboard and twice the usual font; the others at 320 px, by touch."""

    def __init__(self, tab):
        self.tab, self.page = tab, tab.page
        self.devtools = tab.page.context.new_cdp_session(tab.page)

    def become(self, theme, width, font, touch):
        self.page.emulate_media(color_scheme=theme)
        self.page.set_viewport_size({"width": width, "height": width * 16 // 9})
        self.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        self.tab.set_system_font(font, self.devtools)

    def missed_by_tab_key(self):
        self.tab.press(*["Tab"] * (self.page.evaluate(MARK_STOPS) + 3))
        missed = self.page.evaluate(MISSED)
        self.page.evaluate("() => firstStop.focus()")
        return [f"Tab misses {control}" for control in missed]

    def faults(self, address, steps):
        self.become("light", 360, 32, touch=False)
        show(self.tab, address, steps, "en")
        found, words = self.page.evaluate(INSPECT, "en")
        found += [
            *self.tab.axe(),
            *re.findall(MESSAGE_KEY, NOT_TRANSLATED.sub("", words)),
            *self.missed_by_tab_key(),
        ]
        yield from (f"en, {address} {steps}: {fault}" for fault in found)

        self.become("dark", 320, 16, touch=True)
        for tag in LANGUAGES:
            self.page.evaluate(SHOW, [tag, address, steps.split()])
            found, words = self.page.evaluate(INSPECT, tag)
            if tag == "zh-CN":
                found += self.tab.axe(*RULES_OF_LOOKS)
                found += re.findall("[A-Za-z]{2}[ -~]*", NOT_TRANSLATED.sub("", words))
            yield from (f"{tag}, {address} {steps}: {fault}" for fault in found)
