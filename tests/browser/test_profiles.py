"""What one browser test leaves behind does not reach the next."""

import pytest

from tests.browser.profiles import Profiles

OPTIONS = {"service_workers": "block"}
LEAVE_THINGS = """() => new Promise((resolve) => {
  addEventListener("pagehide", () => { localStorage.late = sessionStorage.late = 1; });
  history.pushState(null, "", "#further");
  indexedDB.open("kept").onsuccess = () => resolve();
})"""
LEFT = """async () => [localStorage.length, sessionStorage.length, history.length,
  (await indexedDB.databases()).length, "scripted" in window]"""


@pytest.fixture
def own(browser, server):
    own = Profiles(browser, server)
    yield own
    for profile in own.idle:
        profile.context.close()


def test_a_profile_that_is_used_again_is_empty(own, server):
    profile = own.take(server, OPTIONS)
    profile.add_init_script("window.scripted = true")
    profile.page.goto(server)
    profile.page.evaluate(LEAVE_THINGS)
    own.give_back(profile)
    assert own.take(server, OPTIONS) is profile
    assert profile.page.evaluate(LEFT) == [0, 0, 1, 0, False]

    profile.page.clock.install()
    own.give_back(profile)
    assert (own.idle, profile.page.is_closed()) == ([], True)
