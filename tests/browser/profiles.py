"""Browser profiles that are emptied and used again.

A new profile starts a process, and fetches and compiles every script, which takes longer than
most tests do. One that a test has only read and pressed can be emptied instead.
"""

from urllib.parse import urljoin

PATIENCE = 20_000
KEPT = 6
# A page of the server's that runs no script.
QUIET_PAGE = "api/health"
# The methods that leave nothing behind that `empty` would miss. Any other uses the profile up.
HARMLESS = (
    *("click", "dblclick", "evaluate", "expect_", "fill", "get_", "go_", "goto", "input_value"),
    *("locator", "move", "press", "reload", "tap", "text_content", "type", "wait_for_"),
)


class Profile:
    """A profile with one tab. It notes uncaught errors, policy breaches and missing messages."""

    def __init__(self, browser, url, options):
        self.options, self.home = options, urljoin(url, "/")
        self.faults, self.scripts = [], []
        self.reusable = options["service_workers"] == "block"
        self.context = context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: self.faults.append(fault.error))
        context.on("console", self._note_breach)
        self.page = page = context.new_page()
        page.on("framenavigated", self._note_address)
        self._devtools = context.new_cdp_session(page)
        self._add_script = context.add_init_script
        for part in (context, context.clock, page, page.keyboard, page.mouse):
            for name, member in vars(type(part)).items():
                if callable(member) and not name.startswith(("_", *HARMLESS)):
                    setattr(part, name, self._using_up(getattr(part, name)))

    def _using_up(self, method):
        def call(*arguments, **options):
            self.reusable = False
            return method(*arguments, **options)

        return call

    def _note_breach(self, message):
        if "Content Security Policy" in message.text or message.text.startswith("No message:"):
            self.faults.append(message.text)

    def _note_address(self, frame):
        self.reusable &= frame.url.startswith(self.home)

    def add_init_script(self, script):
        self.scripts.append(self._add_script(script))

    def take_faults(self):
        faults, self.faults = self.faults, []
        return faults

    def empty(self):
        while self.scripts:
            self.scripts.pop().close()
        self.page.mouse.move(-1, -1)
        # The game saves as it is left, so it is left first.
        self.page.goto(self.home + QUIET_PAGE)
        self.page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        everything = {"origin": self.home.rstrip("/"), "storageTypes": "all"}
        self._devtools.send("Storage.clearDataForOrigin", everything)
        self._devtools.send("Page.resetNavigationHistory")


class Profiles:
    """Only profiles that have stayed at `home`, a server that outlives them, are used again."""

    def __init__(self, browser, home):
        self.browser, self.home = browser, home
        self.idle = []

    def take(self, url, options):
        for profile in reversed(self.idle):
            if url.startswith(self.home) and profile.options == options:
                self.idle.remove(profile)
                return profile
        return Profile(self.browser, url, options)

    def give_back(self, profile):
        if not profile.reusable or profile.home != self.home:
            profile.context.close()
            return
        profile.empty()
        self.idle.append(profile)
        if len(self.idle) > KEPT:
            self.idle.pop(0).context.close()
