"""Every place has an address, and loads or says why not."""

from playwright.sync_api import expect

from tests.browser.tab import Tab

# WebKit's rule, with the longer span of its older versions.
SAFARIS_LIMIT = """const times = [];
for (const name of ["pushState", "replaceState"]) {
  const change = history[name].bind(history);
  history[name] = (...given) => {
    if (times.push(Date.now()) > 100 && Date.now() - times.at(-101) <= 30_000) {
      throw new DOMException("More than 100 times per 30 seconds", "SecurityError");
    }
    change(...given);
  };
}"""
FLOOD = """({ currentAddress, rememberAddress }) => {
  for (let n = 0; n < 120; n++) rememberAddress(currentAddress());
}"""
# The address, straight after a change on the analysis board and then a step.
EDIT_AND = """() => {
  document.querySelector("main button[aria-pressed]").click();
  STEP;
  return location.hash;
}"""


def test_reload_back_and_forward_work_on_every_screen(visit):
    tab = visit("api/health").go("?board=8,8/4,2&four_chance=1&goal=32")
    tab.press("left")
    steps = [
        (lambda: tab.tap(tab.page.locator("#rules")), "Board and rules"),
        (lambda: tab.tap(tab.screen.get_by_role("link", name="Your own")), "Your own"),
        (lambda: tab.click("Set up a position"), "Analysis board"),
        (lambda: tab.open("Compete"), "Compete"),
        (lambda: tab.tap(tab.screen.get_by_role("link", name="Ranked")), "Ranked"),
        (lambda: tab.open("Settings"), "Settings"),
        (lambda: tab.click("Make your own"), "Your own tiles"),
        (lambda: tab.open("My games"), "My games"),
        (lambda: tab.click("Replay"), "Replay"),
        (lambda: tab.click("Share"), "Share"),
    ]
    title = tab.screen.locator("h1")
    for step, name in steps:
        step()
        expect(title).to_contain_text(name)
        tab.page.reload()
        expect(title).to_contain_text(name)
        if name == "Replay":
            expect(tab.button("Play on from here")).to_be_disabled()
    names = ["Tilefold", *(name for _, name in steps)]
    for travel, route in ((tab.page.go_back, names[-2::-1]), (tab.page.go_forward, names[1:3])):
        for name in route:
            travel()
            expect(title).to_contain_text(name)
    for _ in range(3):
        tab.page.go_back()
    assert tab.page.url.endswith("api/health")


def test_the_tabs_have_their_addresses_and_the_way_back_works_from_a_link(visit):
    tab = visit("#/compete/race?rival=computer")
    links = tab.page.locator("nav a").evaluate_all("(all) => all.map((a) => [a.text, a.hash])")
    assert dict(links) == {
        "Play": "#/",
        "Learn": "#/learn",
        "Compete": "#/compete",
        "My games": "#/games",
        "Settings": "#/settings",
    }
    expect(tab.page.locator("nav [aria-current]")).to_have_text("Compete")
    tab.click("Back")
    assert tab.address == "#/compete"
    assert tab.go("#/nowhere").score == 0
    tab.go("#/games/a-1").says("not in this browser")


def test_a_flood_of_changes_stays_under_safaris_limit_and_the_last_one_is_kept(visit):
    tab = visit("api/health", script=SAFARIS_LIMIT)
    tab.page.clock.install()
    tab.go("#/analysis?board=2,2/0,0").says("Analysis board")

    def flood_edit_and(step=""):
        flood = f"(it) => (({FLOOD})(it), ({EDIT_AND.replace('STEP', step)})())"
        return tab.run("services/navigation.js", flood)

    for _ in range(6):
        tab.run("services/navigation.js", FLOOD)
        tab.page.clock.fast_forward(5000)
    flood_edit_and()
    tab.page.clock.fast_forward(500)
    assert "edit=1" in tab.address

    # Leaving writes what was waiting, and the new place, at once.
    assert flood_edit_and("document.getElementById('tab-settings').click()") == "#/settings"
    tab.page.go_back()
    assert tab.address.startswith("#/analysis")
    assert "edit=1" not in tab.address

    # What was waiting at a press of Forward does not land on the other place.
    tab.says("Analysis board")
    flood_edit_and("history.forward()")
    tab.says("Theme")
    tab.page.clock.fast_forward(5000)
    assert tab.address == "#/settings"

    tab.run("services/navigation.js", "({ go }) => { for (let n = 0; n < 150; n++) go(`#/?${n}`) }")
    assert tab.score == 0
    tab.page.clock.fast_forward(500)
    assert tab.address == "#/?149"


def test_the_first_screen_needs_no_other_file_and_then_forbids_data_scripts(browser, server):
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.route("**/v/**", lambda route: route.abort())
        Tab(page, server).go().wander(20)
        assert int(page.text_content("#score")) > 0
        run = "() => import('data:text/javascript,').then(() => 'ran', () => 'refused')"
        assert page.evaluate(run) == "refused"


def test_a_screen_that_does_not_load_shows_that_it_waits_gives_up_and_is_tried_again(visit):
    tab = visit()
    tab.page.clock.install()
    tab.page.route("**/screens/settings/screen.js", lambda _: None)
    tab.button("Settings").click()
    tab.says("Loading…")
    tab.page.clock.fast_forward(20_000)
    tab.says("could not be loaded")
    tab.page.unroute_all(behavior="ignoreErrors")
    tab.click("Try again")
    tab.says("Theme")


def test_a_hung_server_shows_as_busy_times_out_and_is_asked_again(visit):
    tab = visit("#/compete/ranked")
    tab.says("Leaderboard")
    tab.page.clock.install()
    asked = []
    tab.page.route("**/api/attempts", lambda route: asked.append(route))
    tab.button("Play", tab.screen).dblclick()
    tab.says("Working…")
    tab.page.clock.fast_forward(11_000)
    tab.says("did not answer in time")
    assert len(asked) == 1
    tab.page.route("**/api/attempts", lambda route: route.fulfill(status=502, json={"a": "proxy"}))
    tab.click("Try again")
    tab.says("cannot be reached")
    tab.page.unroute_all(behavior="ignoreErrors")
    tab.click("Try again")
    expect(tab.button("End game")).to_be_visible()
