"""A browser either plays, or says that it is too old. tsc's `lib` keeps newer calls out."""

import pytest
from playwright.sync_api import expect

CHROME_108 = """for (const name of ["with", "toSorted", "toReversed", "toSpliced"]) {
  delete Array.prototype[name];
  delete Object.getPrototypeOf(Int8Array.prototype)[name];
}
delete AbortSignal.any;"""
TOO_OLD = {
    "Safari 15": "delete HTMLScriptElement.supports",
    "Safari 16.3": "HTMLScriptElement.supports = (type) => type !== 'importmap'",
    "Chrome 107": "CSS.supports = (_, value) => !value.includes('dvh')",
    "Firefox 124": "delete Intl.Segmenter",
}


def test_the_last_chrome_for_windows_7_plays(visit):
    tab = visit("?board=2,2/0,0", script=CHROME_108)
    tab.press("left", "down")
    assert tab.score >= 4
    assert tab.page.locator(".too-old").count() == 0


@pytest.mark.parametrize("name", TOO_OLD)
def test_an_older_browser_is_told_so_and_nothing_starts(browser, server, name):
    with browser.new_context(color_scheme="dark", locale="zh-SG") as context:
        context.add_init_script(TOO_OLD[name])
        page = context.new_page()
        page.goto(f"{server}?seed=1", wait_until="commit")
        expect(page.locator("body > *")).to_contain_text(["版本过旧"])
        expect(page.locator("body > :visible")).to_have_count(1)
        # The script that sets the theme has not run, and the words must still be light on dark.
        expect(page.locator(".too-old").first).to_have_css("color", "rgb(243, 235, 224)")
        state = "() => [document.readyState, localStorage.length, location.search]"
        assert page.evaluate(state) == ["complete", 0, "?seed=1"]
