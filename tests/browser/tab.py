"""A browser tab, driven as a player would."""

import json
from importlib.resources import files

from playwright.sync_api import expect

# Leads to loopback, but the browser treats it as plain http on a home network.
HOME_NAME = "desk.test"
KEYS = {
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "up": "ArrowUp",
    "down": "ArrowDown",
    "up-left": "q",
    "up-right": "e",
    "down-left": "z",
    "down-right": "c",
}
AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
READ_BOARD = """(id) => [...document.querySelectorAll(`#${id} [role=row]`)]
  .map((row) => [...row.querySelectorAll("[data-value]")].map((cell) => cell.dataset.value))
  .join("/")"""
AT_REST = "() => document.getAnimations().every((animation) => animation.playState !== 'running')"


class Tab:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.notice = page.locator("#notice-text")
        self.dialog = page.locator("dialog").last
        self.status = self.dialog.get_by_role("status")

    @staticmethod
    def preset(context, settings):
        text = json.dumps(json.dumps(settings | {"version": 1}))
        context.add_init_script(
            f"try {{ localStorage['tilefold:settings'] ??= {text} }} catch {{}}"
        )

    def go(self, query=""):
        self.page.goto(self.url + query)
        return self

    def another(self, query=""):
        """A second tab of the same browser."""
        return Tab(self.page.context.new_page(), self.url).go(query)

    @property
    def board(self):
        return self.page.evaluate(READ_BOARD, "board")

    @property
    def score(self):
        return int(self.page.text_content("#score"))

    @property
    def best(self):
        return int(self.page.text_content("#best"))

    def shows(self, game):
        return (self.board, self.score) == (str(game.board), game.score)

    def until(self, condition, argument=None):
        """Playwright's own wait needs eval, which the page's policy forbids."""
        for _ in range(1000):
            if self.page.evaluate(condition, argument):
                return
            self.page.wait_for_timeout(20)
        raise TimeoutError(f"{condition} never held for {argument!r}")

    def wait_for_board(self, text, board="board"):
        self.until(f"([id, text]) => ({READ_BOARD})(id) === text", [board, str(text)])

    def rest(self):
        self.until(AT_REST)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(KEYS.get(key, key))

    def wander(self, moves=8):
        self.press(*(["left", "down", "right", "up"] * moves)[:moves])

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def click(self, name):
        """The button of that name on top."""
        within = self.dialog if self.page.locator("dialog").count() else None
        self.button(name, within).first.click()

    def menu(self, entry):
        self.page.click("#menu")
        self.button(entry, self.page.locator("dialog.menu")).click()
        expect(self.page.locator("dialog.menu")).to_have_count(0)

    def close_dialog(self):
        dialogs = self.page.locator("dialog")
        count = dialogs.count()
        self.press("Escape")
        expect(dialogs).to_have_count(max(count - 1, 0))

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        return download.value.path().read_bytes()

    def pick(self, name, *contents):
        """Gives files, as (name, bytes), to the picker behind a button."""
        with self.page.expect_file_chooser() as chooser:
            self.click(name)
        chooser.value.set_files(
            [{"name": name, "mimeType": "", "buffer": data} for name, data in contents]
        )

    def hand_over(self, how, name, data):
        """Drops or pastes a file on what has the focus."""
        self.page.evaluate(
            """([how, name, bytes]) => {
              const transfer = new DataTransfer();
              transfer.items.add(new File([new Uint8Array(bytes)], name));
              const options = { bubbles: true, cancelable: true };
              document.activeElement.dispatchEvent(how === "drop"
                ? new DragEvent("drop", { ...options, dataTransfer: transfer })
                : new ClipboardEvent("paste", { ...options, clipboardData: transfer }));
            }""",
            [how, name, list(data)],
        )

    def touch(self, *strokes):
        """Real touches, one finger per stroke of (x, y) points, all moving together."""
        session = self.page.context.new_cdp_session(self.page)
        for step, points in enumerate(zip(*strokes, strict=True)):
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def stroke(self, selector, across, down):
        x, y = self.middle(selector)
        return [(x + across * step / 4, y + down * step / 4) for step in range(5)]

    def run(self, module, function, argument=None):
        """Calls `function(exports, argument)` with one of the page's own modules."""
        return self.page.evaluate(
            f"""async (argument) => {{
              const main = document.querySelector("script[src]").src;
              return ({function})(await import(new URL("{module}", main)), argument);
            }}""",
            argument,
        )

    def storage(self):
        return self.page.evaluate("() => ({ ...localStorage })")

    def axe(self):
        self.rest()
        if not self.page.evaluate("() => Boolean(window.axe)"):
            self.page.evaluate(AXE)
        options = {"preload": False, "rules": {"target-size": {"enabled": True}}}
        found = self.page.evaluate("async (o) => (await axe.run(o)).violations", options)
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
