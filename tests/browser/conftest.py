from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.profiles import PATIENCE, Profiles
from tests.browser.tab import HOME_NAME, Tab
from tests.browser.tour import Tour
from tests.players import online
from tests.programs import launch_chromium
from tests.servers import scratch_database

expect.set_options(timeout=PATIENCE)
# Fewer processes pass fewer messages. Each tab still has a process of its own.
FEWER_PROCESSES = ("--in-process-gpu", "--enable-features=NetworkServiceInProcess2")
profiles_of = cache(Profiles)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        home = f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1"
        yield launch_chromium(playwright, home, *FEWER_PROCESSES)


@pytest.fixture
def visit(request, browser, server):
    """Opens the game in an empty browser profile. Any uncaught error or policy breach fails.

    Drawing every frame doubles the cost of a move, so tiles slide only in tests marked `animated`.
    """
    motion = "no-preference" if request.node.get_closest_marker("animated") else "reduce"
    usual = {"locale": "en-US", "service_workers": "block", "reduced_motion": motion}
    profiles, taken = profiles_of(browser, server), []

    def visit(query="", *, url=server, size=(900, 800), script=None, settings=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        profile = profiles.take(url, usual | options | {"viewport": viewport})
        taken.append(profile)
        if script:
            profile.add_init_script(f"if (location.host) {{ {script} }}")
        if settings:
            Tab.preset(profile, settings)
        return Tab(profile.page, url).go(query)

    yield visit
    for profile in taken:
        profiles.give_back(profile)
    assert [fault for profile in taken for fault in profile.take_faults()] == []


@pytest.fixture(params=[("en", "light", 360, 32), ("zh-CN", "dark", 320, 16)], ids=lambda it: it[0])
def tour(request, visit):
    language, theme, width, font = request.param
    tab = visit("?seed=5", size=(width, width * 16 // 9), locale=language, color_scheme=theme)
    tab.set_system_font(font)
    return Tour(tab, language)


@pytest.fixture
def site():
    with online(scratch_database()) as site:
        yield site
