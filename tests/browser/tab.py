"""A browser tab, driven as a player would."""

import json
import math
import time
from importlib.resources import files

from playwright.sync_api import Error, expect

# Leads to loopback, but the browser treats it as plain http on a home network.
HOME_NAME = "home.test"
# The page drops a press on a new control that comes sooner than this after one in the same place.
DOUBLE_TAP = 460
PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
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
# To 2 px, since WebKit takes a tile's place from its width in whole pixels.
TILES_ON_THEIR_CELLS = """() => {
  const box = (element) => element.getBoundingClientRect();
  const near = (a, b) => ["x", "y", "width"].every((n) => Math.abs(box(a)[n] - box(b)[n]) <= 2);
  const tiles = [...document.querySelectorAll("#board .tile")];
  const cells = [...document.querySelectorAll("#board [data-value]:not([data-value='0'])")];
  return tiles.length === cells.length && cells.every((cell) =>
    cell.textContent === cell.dataset.value
    && tiles.some((tile) => near(tile, cell) && tile.innerText === cell.dataset.value));
}"""
PRESS_ARROWS = """(keys) => {
  for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
}"""
BOX_IF_SHOWN = """([control]) => {
  if (!control?.checkVisibility()) return null;
  control.scrollIntoViewIfNeeded();
  return control.getBoundingClientRect().toJSON();
}"""


def box_in_view(control):
    if box := control.evaluate_all(BOX_IF_SHOWN):
        return box
    # Unlike a click, scrolling and measuring fail if the page redraws the control meanwhile.
    for _ in range(20):
        try:
            control.scroll_into_view_if_needed()
        except Error as error:
            if "not attached" not in error.message.splitlines()[0]:
                raise
        else:
            if box := control.bounding_box():
                return box
    raise TimeoutError(f"{control} is redrawn without end")


class Tab:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.notice = page.locator("#notice-text")
        self.warning = page.locator("#warning")
        self.screen = page.locator("main")
        self.dialog = page.locator("dialog")
        self.pressed_at = (-99, -99)
        self.pressed_when = 0

    @staticmethod
    def preset(context, settings):
        text = json.dumps(json.dumps(settings | {"version": 1}))
        context.add_init_script(
            f"try {{ localStorage['tilefold:settings'] ??= {text} }} catch {{}}"
        )

    def go(self, query=""):
        self.page.goto(self.url + query)
        self.pressed_at = (-99, -99)
        return self

    def another(self, query=""):
        """A second tab of the same browser."""
        page = self.page.context.new_page()
        page.set_viewport_size(self.page.viewport_size)
        return Tab(page, self.url).go(query)

    @property
    def board(self):
        # A page's first locator makes Playwright load a large script into it.
        if board := self.page.evaluate(READ_BOARD, "board"):
            return board
        self.page.locator("#board").wait_for(state="attached")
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

    def play_at_once(self, moves):
        """The keys of a long game, with no frame drawn between them."""
        self.page.locator("#board").wait_for()
        self.page.evaluate(PRESS_ARROWS, [KEYS[move] for move in moves])

    def wander(self, moves=8):
        self.press(*(["left", "down", "right", "up"] * moves)[:moves])

    def button(self, name, within=None):
        """A button or a link."""
        place = within or self.page
        button, link = (
            place.get_by_role(role, name=name, exact=True) for role in ("button", "link")
        )
        return button.or_(link)

    def tap(self, control):
        """Presses it once, as someone who has seen it would."""
        box = box_in_view(control)
        place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if math.dist(place, self.pressed_at) < 40:
            since = 1000 * (time.monotonic() - self.pressed_when)
            self.page.wait_for_timeout(max(0, DOUBLE_TAP - since))
        control.click()
        self.pressed_at, self.pressed_when = place, time.monotonic()

    def click(self, *names):
        for name in names:
            self.tap(self.button(name, self.dialog if self.dialog.count() else self.screen).first)

    def answer(self, name):
        self.tap(self.button(name, self.dialog))
        expect(self.dialog).to_have_count(0)

    def choose(self, *labels):
        for label in labels:
            self.tap(self.screen.get_by_label(label, exact=True))

    def open(self, name, *cards):
        """Goes to a tab of the page, and on through its cards."""
        self.tap(self.button(name, self.page.locator("nav")))
        for card in cards:
            self.tap(self.screen.get_by_role("link", name=card))
        expect(self.screen.locator("h1")).to_be_attached()
        return self

    def menu(self, entry):
        self.click("More", entry)

    def says(self, text):
        expect(self.screen).to_contain_text(text, use_inner_text=True)

    @property
    def address(self):
        return self.page.evaluate("() => location.hash")

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        return download.value.path().read_bytes()

    def back_up(self, name="Back up"):
        backup = self.go("#/you").download(name)
        self.go("#/games")
        return backup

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
              return ({function})(await import("~/{module}"), argument);
            }}""",
            argument,
        )

    def set_system_font(self, pixels, session=None):
        session = session or self.page.context.new_cdp_session(self.page)
        session.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        self.until(f"() => getComputedStyle(document.documentElement).fontSize === '{pixels}px'")

    def storage(self):
        return self.page.evaluate("() => ({ ...localStorage })")

    def axe(self, *rules):
        """What axe finds, by those rules or else by all."""
        self.rest()
        if not self.page.evaluate("() => Boolean(window.axe)"):
            self.page.evaluate(AXE)
        options = {"preload": False, "rules": {"target-size": {"enabled": True}}}
        # Or it would describe every element that passes as well.
        options["resultTypes"] = ["violations"]
        if rules:
            options["runOnly"] = list(rules)
        found = self.page.evaluate("async (o) => (await axe.run(o)).violations", options)
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
