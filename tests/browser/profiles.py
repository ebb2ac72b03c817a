"""Browser profiles that are emptied and used again.

A new profile starts a process, and fetches and compiles every script, which takes longer than
most tests do. One that a test has only read and pressed can be emptied instead.
"""

from urllib.parse import urljoin

PATIENCE = 20_000
KEPT = 8
# A page of the server's that runs no script.
QUIET_PAGE = "api/health"
# The methods that leave nothing behind that `empty` would miss. Any other uses the profile up.
HARMLESS = (
    *("click", "dblclick", "evaluate", "expect_", "fill", "get_", "go_", "goto", "input_value"),
    *("locator", "move", "press", "reload", "tap", "text_content", "type", "wait_for_"),
    *("add_init_script", "cookies", "inner_text", "new_page", "route", "set_viewport_size"),
    "unroute",
)


class Profile:
    """A profile with one tab. It notes uncaught errors, policy breaches and missing messages."""

    def __init__(self, browser, url, options, viewport):
        self.options, self.home = options, urljoin(url, "/")
        self.faults, self.scripts = [], []
        self.reusable = options["service_workers"] == "block"
        self.context = context = browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: self.faults.append(fault.error))
        context.on("console", self._note_breach)
        self.page = page = context.new_page()
        page.on("framenavigated", self._note_address)
        self._devtools = context.new_cdp_session(page)
        self._add_script, context.add_init_script = context.add_init_script, self.add_init_script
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
        for routed in (self.context, *self.context.pages):
            routed.unroute_all(behavior="ignoreErrors")
        self.page.mouse.move(-1, -1)
        # The game saves as it is left, so it is left first.
        for page in self.context.pages:
            page.goto(self.home + QUIET_PAGE)
            if page is not self.page:
                page.close()
        self.page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        everything = {"origin": self.home.rstrip("/"), "storageTypes": "all"}
        self._devtools.send("Storage.clearDataForOrigin", everything)
        self._devtools.send("Page.resetNavigationHistory")


class Profiles:
    """Only profiles that have stayed at one of `homes` are used again.

    Such an address always serves the same files, and is up when its profiles are given back.
    """

    def __init__(self, browser, *homes):
        self.browser, self.homes = browser, homes
        self.idle, self.taken, self.faults = [], [], []

    def take(self, url, options, size=(900, 800)):
        fitting = [it for it in self.idle if url.startswith(it.home) and it.options == options]
        viewport = {"width": size[0], "height": size[1]}
        if fitting:
            self.idle.remove(profile := fitting[-1])
            if profile.page.viewport_size != viewport:
                profile.page.set_viewport_size(viewport)
        else:
            profile = Profile(self.browser, url, options, viewport)
        self.taken.append(profile)
        return profile

    def give_back(self):
        taken, self.taken = self.taken, []
        for profile in taken:
            if profile.reusable and profile.home in self.homes:
                profile.empty()
                self.idle.append(profile)
            else:
                profile.context.close()
            self.faults += profile.take_faults()
        while len(self.idle) > KEPT:
            self.idle.pop(0).context.close()
