"""What one browser test leaves behind does not reach the next."""

import pytest

from tests.browser.profiles import Profiles

OPTIONS = {"service_workers": "block"}
LEAVE_THINGS = """() => new Promise((resolve) => {
  addEventListener("pagehide", () => { localStorage.late = sessionStorage.late = 1; });
  document.cookie = "kept=1";
  history.pushState(null, "", "#further");
  indexedDB.open("kept").onsuccess = () => resolve();
})"""
LEFT = """async () => [localStorage.length, sessionStorage.length, history.length,
  (await indexedDB.databases()).length, "scripted" in window, innerWidth]"""


@pytest.fixture
def own(browser, server):
    own = Profiles(browser, server)
    yield own
    for profile in own.idle:
        profile.context.close()


def test_a_profile_that_is_used_again_is_empty(own, server):
    profile = own.take(server, OPTIONS)
    profile.context.add_init_script("window.scripted = true")
    profile.page.goto(server)
    other = profile.context.new_page()
    other.goto(server)
    for page in (profile.page, other):
        page.evaluate(LEAVE_THINGS)
    for routed in (profile.page, profile.context):
        routed.route("**/api/health", lambda route: route.abort())
    own.give_back()
    assert own.take(server, OPTIONS, (320, 568)) is profile
    assert (profile.context.pages, profile.context.cookies()) == ([profile.page], [])
    assert profile.page.evaluate(LEFT) == [0, 0, 1, 0, False, 320]

    profile.page.clock.install()
    own.give_back()
    assert (own.idle, profile.page.is_closed()) == ([], True)
