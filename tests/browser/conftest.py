import socket

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.profiles import PATIENCE, Profiles
from tests.browser.tab import HOME_NAME, Tab
from tests.players import online
from tests.programs import launch_chromium
from tests.servers import scratch_database

expect.set_options(timeout=PATIENCE)
# Fewer processes pass fewer messages. Each tab still has a process of its own.
FEWER_PROCESSES = ("--in-process-gpu", "--enable-features=NetworkServiceInProcess2")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        home = f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1"
        yield launch_chromium(playwright, home, *FEWER_PROCESSES)


@pytest.fixture(scope="session")
def site_port():
    """Each test's `site` has the same address, so that the browser's cache serves them all."""
    # This never listens. It only keeps the system from giving the port to anyone else meanwhile.
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("", 0))
        yield holder.getsockname()[1]


@pytest.fixture(scope="session")
def profiles(browser, server, site_port):
    return Profiles(browser, server, f"http://127.0.0.1:{site_port}/")


@pytest.fixture
def visit(request, profiles, server):
    """Opens the game in an empty browser profile. Any uncaught error or policy breach fails.

    Drawing every frame doubles the cost of a move, so tiles slide only in tests marked `animated`.
    """
    motion = "no-preference" if request.node.get_closest_marker("animated") else "reduce"
    usual = {"locale": "en-US", "service_workers": "block", "reduced_motion": motion}
    profiles.faults.clear()

    def visit(query="", *, url=server, size=(900, 800), script=None, settings=None, **options):
        profile = profiles.take(url, usual | options, size)
        if script:
            profile.add_init_script(f"if (location.host) {{ {script} }}")
        if settings:
            Tab.preset(profile, settings)
        return Tab(profile.page, url).go(query)

    yield visit
    profiles.give_back()
    assert profiles.faults == []


@pytest.fixture
def site(profiles, site_port):
    with online(scratch_database(), port=site_port) as site:
        yield site
        profiles.give_back()
