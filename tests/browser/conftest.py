import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tab import HOME_NAME, Tab
from tests.browser.tour import Tour
from tests.players import online
from tests.programs import launch_chromium
from tests.servers import scratch_database

PATIENCE = 20_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1")


@pytest.fixture
def visit(browser, server):
    """Opens the game in a new browser profile. Any uncaught error or policy breach fails."""
    contexts = []
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def visit(query="", *, url=server, size=(900, 800), script=None, settings=None, **options):
        options = {"locale": "en-US", "service_workers": "block"} | options
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", note_breach)
        if script:
            context.add_init_script(f"if (location.host) {{ {script} }}")
        if settings:
            Tab.preset(context, settings)
        return Tab(context.new_page(), url).go(query)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(params=[("en", "light", 360, 32), ("zh-CN", "dark", 320, 16)], ids=lambda it: it[0])
def tour(request, visit):
    language, theme, width, font = request.param
    options = {"locale": language, "color_scheme": theme, "reduced_motion": "reduce"}
    tab = visit("?seed=5", size=(width, width * 16 // 9), **options)
    tab.set_system_font(font)
    return Tour(tab, language)


@pytest.fixture
def site():
    with online(scratch_database()) as site:
        yield site
