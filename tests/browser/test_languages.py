"""Choosing a language, and what follows from it. Most languages here are made for the test."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.devices import as_program, copy
from tests.browser.tab import PHONE
from tests.browser.test_offline import CONTROLLED
from tests.servers import serving, without_engine
from tilefold.server.site import WEB, build_site

FORMS = {form: f"{form} {{count}}" for form in ("one", "few", "many", "other")}
LANGUAGES = {
    **{tag: {} for tag in ("zh-TW", "es", "pt-BR")},
    "ru": {
        "newGame": "Новая игра",
        "theme": "Тема",
        "rescues": FORMS | {"0": "none"},
        "heard.score": {"by": "score", "few": "few {score}", "other": "other {score}"},
    },
    "ar": {"language.direction": "rtl"},
}
PREFERENCES = {
    "zh-HK": "zh-TW",
    "zh-Hant": "zh-TW",
    "zh-Hans-HK": "zh-CN",
    "zh-SG": "zh-CN",
    "zh": "zh-CN",
    "pt-PT": "pt-BR",
    "ES-mx": "es",
    "nl,ru-UA,en": "ru",
    "en-GB,ru": "en",
    "nl,en-US@posix,": "en",
}
CHOOSE = """(list) => {
  Object.defineProperty(navigator, "languages", { value: list.split(","), configurable: true });
  return chooseLanguage("")[0];
}"""
# Every text that the New game button has ever had.
WATCH = """window.seen = new Set();
new MutationObserver(() => seen.add(document.getElementById("new-game")?.textContent ?? ""))
  .observe(document, { childList: true, subtree: true });"""
# While `held` has a list for them, a language's words wait there, or what a closing page sends.
HOLD_BACK = """window.held = {};
const send = fetch;
window.fetch = async (url, options) => {
  const list = held[options?.keepalive ? "leaving" : String(url).split("/").at(-2)];
  if (list) await new Promise((go) => list.push(go));
  return send(url, options);
};"""
KEPT = """async () => (await (await caches.open((await caches.keys()).at(-1))).keys())
  .flatMap(({ url }) => url.match(/messages\\/(.*)/)?.[1] ?? []).sort().join(" ")"""
# The text that holds a sign, from left to right as it is drawn.
AS_DRAWN = """(sign) => {
  const node = document.evaluate(`//main//text()[contains(., "${sign}")]`, document).iterateNext();
  return [...node.data].map((character, at) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return { character, box: range.getBoundingClientRect() };
  }).filter(({ box }) => box.width).sort((a, b) => a.box.x - b.box.x)
    .map((it) => it.character).join("");
}"""
MIRRORED = """() => [...document.querySelectorAll(":is(.board-box, #pad) *")]
  .filter((it) => getComputedStyle(it).scale.startsWith("-")).length"""


@pytest.fixture(scope="module")
def languages(tmp_path_factory):
    web = shutil.copytree(WEB, tmp_path_factory.mktemp("languages") / "web")
    for folder in (web / "messages").iterdir():
        if folder.name not in ("en", "zh-CN"):
            shutil.rmtree(folder)
    for tag, messages in LANGUAGES.items():
        (web / "messages" / tag).mkdir()
        (web / "messages" / tag / "first.json").write_text(json.dumps(messages))
    return build_site(web, served=False)


def choose(tab, tag):
    tab.page.locator("#language").select_option(tag)


def test_a_visitor_gets_only_their_language_and_keeps_each_that_they_use(visit, languages):
    with serving(without_engine(languages)) as url:
        tab = visit(url=url, locale="ru-RU", service_workers="allow", script=WATCH)
        page = tab.page
        assert page.evaluate("() => [...seen].filter(Boolean)") == ["Новая игра"]
        assert not re.search("New game|新游戏", languages.files["index.html"].decode())
        tab.until(CONTROLLED)
        assert page.evaluate(KEPT) == "ru/all.json ru/first.js"
        tab.click("ru")
        expect(page.locator("#language")).to_be_focused()
        tab.says("Тема")
        choose(tab, "zh-CN")
        tab.says("主题")
        expect(page.locator("#language")).to_be_focused()
        tab.until(f"async () => (await ({KEPT})()).endsWith('zh-CN/first.js')")
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    tab.go()
    assert page.evaluate("() => [...seen].filter(Boolean)") == ["新游戏"]
    choose(tab.open("设置"), "es")
    tab.says("检查网络")
    expect(page.locator("#language")).to_have_value("zh-CN")
    choose(tab, "ru")
    tab.says("Тема")
    # As a backup can do: the setting names a language that was never fetched.
    tab.run("services/storage/settings.js", "(it) => it.changeSettings({ language: 'es' })")
    page.reload()
    expect(page.locator("#language")).to_have_value("zh-CN")


def test_nothing_that_arrives_late_undoes_a_newer_choice(visit, site):
    tab = visit(url=site.url, script=HOLD_BACK)
    page = tab.page

    def release(name):
        tab.until("(name) => held[name]?.length", name)
        page.evaluate("(name) => { held[name].forEach((go) => go()); delete held[name]; }", name)

    def set_elsewhere(tag):
        change = "(it, language) => it.changeSettings({ language })"
        tab.run("services/storage/settings.js", change, tag)

    def shows(tag):
        expect(page.locator("html")).to_have_attribute("lang", tag)

    # A screen that waits for words which are no longer wanted still gets all of its own.
    page.evaluate("() => { held.de = []; }")
    set_elsewhere("de")
    page.click("#tab-settings")
    set_elsewhere("en")
    release("de")
    tab.says("High contrast")

    # Neither a second choice nor leaving the screen waits for the first choice's words.
    page.evaluate("() => { held.fr = []; held.es = []; }")
    choose(tab, "fr")
    choose(tab, "es")
    page.click("#tab-play")
    release("es")
    shows("es")
    release("fr")

    # A server's refusal is JSON too, but holds no words.
    page.click("#tab-settings")
    page.route("**/ko/all.json", lambda route: route.fulfill(status=404, json={"detail": ""}))
    choose(tab, "ko")
    expect(tab.screen.locator(".status.bad")).to_be_visible()
    expect(page.locator("#language")).to_have_value("es")

    # What a page sends as it closes reaches the server only after the next page's choice.
    page.click("#tab-play")
    tab.wander(4)
    copy(tab)
    choose(tab.go("#/settings"), "fr")
    shows("fr")
    page.evaluate("() => { held.leaving = []; dispatchEvent(new Event('pagehide')); }")
    choose(tab, "es")
    shows("es")
    copy(tab)
    with page.expect_response("**/api/copy"):
        release("leaving")
    copy(tab)
    assert json.loads(tab.storage()["tilefold:settings"])["language"] == "es"
    assert '"es"' in as_program(tab).everything()["setting/language"]


def test_regions_plurals_numbers_and_names(visit, languages):
    with serving(without_engine(languages)) as url:
        tab = visit("#/settings", url=url, locale="es-MX")
        page = tab.page

        def say(tag, texts):
            choose(tab, tag)
            expect(page.locator("html")).to_have_attribute("lang", tag)
            return tab.run("services/messages.js", f"({{ t, number }}) => {texts}")

        assert say("es", "number(12345.5)") == "12,345.5"
        assert {it: page.evaluate(CHOOSE, it) for it in PREFERENCES} == PREFERENCES
        rescues = "[0, 3, 11, 21, 1002].map((count) => t('rescues', { count }))"
        assert say("ru", rescues) == ["none", "few 3", "many 11", "one 21", "few 1\xa0002"]
        assert say("ru", "t('heard.score', { score: number(1024) })") == "few 1\xa0024"
        assert say("ru", "t('reachedIn', { tile: 2048, count: 21 })") == "2048 in 21 moves."
        assert say("en", "t('race.wins', { name: 'ليلى' })") == "\u2068ليلى\u2069 wins"
        assert say("ar", "t('race.wins', { name: number(12) })") == "\u206812\u2069 wins"


def test_arabic_mirrors_the_page_but_no_move_or_number(visit):
    query = "?board=0,0,0,0/0,512,512,0/0,0,0,0&seed=1"
    tab = visit(query, locale="ar-EG", settings={"directionButtons": True}, **PHONE)
    page = tab.page

    def is_left(selector):
        return tab.middle(selector)[0] < tab.middle("#board")[0]

    assert is_left("#tab-settings")
    assert is_left("#pad .left")
    assert page.evaluate(AS_DRAWN, "\u00d7") == "3\u00d74"
    for move_left in (
        lambda: tab.press("left"),
        lambda: tab.press("a"),
        lambda: tab.touch(tab.stroke("#board", -80, 0)),
        lambda: tab.tap(page.locator("#pad .left")),
    ):
        move_left()
        expect(page.locator("#score")).to_have_text("1024")
        assert is_left("#board [data-value='1024']")
        assert is_left(".tile:has-text('1024')")
        tab.press("Control+z")
        expect(page.locator("#score")).to_have_text("0")

    tab.go("?board=0,2,4,8/0,4,8,16/0,2,4,8/0,4,8,16").click("تلميح")
    expect(page.locator("#advice")).to_have_attribute("data-move", "left")
    assert is_left("#hint-arrow")
    assert page.evaluate(MIRRORED) == 0
