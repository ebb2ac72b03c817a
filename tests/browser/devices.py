"""A tab as one of a player's devices."""

from tests.online.test_copies import Device

COPY_NOW = """async ({ copyNow }) => {
  const { Session } = await import("~/services/session.js");
  await copyNow(new Session());
  dispatchEvent(new Event("pageshow"));
  await new Promise(requestAnimationFrame);
}"""
GAMES = """async ({ allEntries }) =>
  (await allEntries()).map(({ notes, turns }) => `${notes.id} ${turns}`).sort()"""


def copy(*tabs):
    """At once, in place of waiting some seconds."""
    for tab in tabs:
        tab.run("services/copy/copy.js", COPY_NOW)


def games_in(tab):
    return tab.run("services/storage/archive.js", GAMES)


def as_program(tab):
    device = Device(tab.url)
    device.token = tab.run("services/player.js", "({ storedPlayer }) => storedPlayer().token")
    return device


def make_code(tab):
    tab.go("#/you").click("Make a sign-in code")
    return tab.page.input_value("#sign-in-code")


def sign_in(tab, code):
    tab.go("#/you/sign-in").page.fill("#code", code)
    tab.click("Sign in")


def clear_storage(tab):
    """As Safari does after a week: all but the server's cookies."""
    tab.page.goto(f"{tab.url}api/health")
    tab.page.evaluate("() => sessionStorage.clear()")
    what = {"origin": tab.url.rstrip("/"), "storageTypes": "local_storage,indexeddb"}
    tab.page.context.new_cdp_session(tab.page).send("Storage.clearDataForOrigin", what)
