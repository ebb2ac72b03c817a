"""Firefox and WebKitGTK as the system has them, which Playwright cannot drive."""

import shutil
import time
from contextlib import contextmanager

from tests.browser.tab import DOUBLE_TAP, HOME_NAME, READ_BOARD

# WebDriver's codes.
KEYS = {"left": "\ue012", "up": "\ue013", "right": "\ue014", "down": "\ue015"}
ENTER = "\ue007"
PATIENCE = 30
TOP = "[...document.querySelectorAll('body, dialog')].at(-1)"
FIND_CONTROL = f"""(name) => [...{TOP}.querySelectorAll("a, button, label")]
  .find((control) => control.checkVisibility() &&
    [(control.querySelector("b") ?? control).textContent, control.ariaLabel].includes(name))"""


class Browser:
    """Each kind adds `navigate`, `run`, `press` and `swipe`."""

    def __init__(self, driver):
        self.driver = driver

    def go(self, url):
        self._load(lambda: self.navigate(url))

    def reload(self):
        self._load(self.driver.refresh)

    def _load(self, begin):
        """WebKit's driver may return while the old page is still there."""
        old = self.run("() => performance.timeOrigin")
        begin()
        loaded = "(old) => performance.timeOrigin !== old && document.readyState === 'complete'"
        self.until(loaded, old)

    def until(self, function, *arguments):
        deadline = time.monotonic() + PATIENCE
        while not (found := self.run(function, *arguments)):
            assert time.monotonic() < deadline, f"{function} never held for {arguments}"
            time.sleep(0.1)
        return found

    def reads(self, text):
        self.until(f"(text) => {TOP}.innerText.includes(text)", text)

    def shows(self, board):
        self.until(f"(text) => ({READ_BOARD})('board') === text", str(board))

    def click(self, *names):
        for name in names:
            # WebKit's driver misses a control that is out of view.
            self.until(FIND_CONTROL, name)
            self.run(f"(name) => ({FIND_CONTROL})(name)?.scrollIntoView({{block: 'center'}})", name)
            # Any sooner, and a press where the last one was would count as a double tap.
            time.sleep(DOUBLE_TAP / 1000)
            self.until(FIND_CONTROL, name).click()


class Firefox(Browser):
    home_name = HOME_NAME

    def navigate(self, url):
        self.driver.navigate(url)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", arguments)

    def press(self, *moves):
        sequence = self.driver.actions.sequence("key", "keyboard")
        sequence.send_keys("".join(map(KEYS.get, moves))).perform()

    def swipe(self, element, across, down):
        finger = self.driver.actions.sequence("pointer", "finger", {"pointerType": "touch"})
        finger.pointer_move(0, 0, origin=element).pointer_down()
        finger.pointer_move(across, down, origin=element, duration=100).pointer_up().perform()


class WebKit(Browser):
    # It cannot be told to lead another name to loopback.
    home_name = "127.0.0.1"

    def navigate(self, url):
        self.driver.get(url)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def press(self, *moves):
        self._actions().send_keys(*map(KEYS.get, moves)).perform()

    def swipe(self, element, across, down):
        """With the mouse, since its driver has no finger."""
        self._actions().drag_and_drop_by_offset(element, across, down).perform()

    def _actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver)


@contextmanager
def firefox():
    from marionette_driver.marionette import Marionette

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Install Firefox first."
    home_network = {"network.dns.localDomains": HOME_NAME}
    driver = Marionette(bin=program, port=0, headless=True, prefs=home_network)
    try:
        driver.start_session({"strictFileInteractability": False})
        yield Firefox(driver)
    finally:
        driver.cleanup()


@contextmanager
def webkit():
    from selenium.webdriver import WebKitGTK, WebKitGTKService

    program = shutil.which("WebKitWebDriver")
    assert program, "Install WebKitGTK's driver first: on Debian, webkit2gtk-driver."
    with WebKitGTK(service=WebKitGTKService(program)) as driver:
        driver.set_window_size(1000, 900)
        yield WebKit(driver)
