"""The main paths in Firefox, which Playwright cannot drive as released: make test-firefox"""

import shutil
import time

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from PIL import Image

from tests.browser.tab import DOUBLE_TAP, HOME_NAME, READ_BOARD
from tests.games import play
from tests.players import Player, online
from tests.servers import scratch_database
from tilefold import Game, Rules
from tilefold.server.hosts import Address

KEYS = {"left": Keys.LEFT, "right": Keys.RIGHT, "up": Keys.UP, "down": Keys.DOWN}
CIRCLE = ["left", "down", "right", "up"]
TOP = "[...document.querySelectorAll('body, dialog')].at(-1)"
FIND_CONTROL = f"""(name) => [...{TOP}.querySelectorAll("a, button, label")]
  .find((control) => control.checkVisibility() &&
    [(control.querySelector("b") ?? control).textContent, control.ariaLabel].includes(name))"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", arguments)

    def until(self, function, *arguments):
        wait = Wait(self.driver, timeout=20)
        return wait.until(lambda _: self.run(function, *arguments), message=str(arguments))

    def reads(self, text):
        self.until(f"(text) => {TOP}.innerText.includes(text)", text)

    def shows(self, board):
        self.until(f"(text) => ({READ_BOARD})('board') === text", str(board))

    def click(self, *names):
        for name in names:
            # Any sooner, and a press where the last one was would count as a double tap.
            time.sleep(DOUBLE_TAP / 1000)
            self.until(FIND_CONTROL, name).click()

    def press(self, *keys):
        sequence = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            sequence.send_keys(KEYS.get(key, key))
        sequence.perform()


@pytest.fixture
def firefox(tmp_path, monkeypatch):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Install Firefox first."
    monkeypatch.chdir(tmp_path)
    home_network = {"network.dns.localDomains": HOME_NAME}
    driver = Marionette(bin=program, port=0, headless=True, prefs=home_network)
    driver.start_session({"strictFileInteractability": False})
    yield Firefox(driver)
    driver.cleanup()


def test_a_game_is_played_reloaded_lost_reviewed_and_kept(firefox, warm_server):
    moves = [turn.move for turn in play(Game(seed=5), 1000).record.turns]
    game = Game(seed=5)
    firefox.driver.navigate(f"{warm_server}?seed=5")
    for part in (moves[:20], moves[20:]):
        firefox.driver.refresh()
        firefox.shows(game.board)
        firefox.press(*part)
        for move in part:
            game.move(move)
        firefox.shows(game.board)
    firefox.reads("Game over")
    firefox.click("Review")
    firefox.reads("Turning points")
    firefox.driver.go_back()
    firefox.click("Try again", "Hint")
    firefox.reads("careful player")
    firefox.click("My games")
    firefox.reads(f"{game.score:,} points")


def test_a_hexagon_is_swiped_in_chinese(firefox, server):
    game = Game(Rules(size="hex3"), seed=2)
    firefox.driver.navigate(f"{server}?size=hex3&seed=2")
    firefox.click("中文")
    firefox.reads("新游戏")
    board = firefox.driver.find_element("id", "board")
    finger = firefox.driver.actions.sequence("pointer", "finger", {"pointerType": "touch"})
    finger.pointer_move(0, 0, origin=board).pointer_down()
    finger.pointer_move(-50, 87, origin=board, duration=100).pointer_up().perform()
    assert game.move("down-left")
    firefox.shows(game.board)


def test_a_picture_set_is_made_and_kept(firefox, server, tmp_path):
    Image.new("RGB", (900, 600), "teal").save(tmp_path / "photo.jpg")
    firefox.driver.navigate(f"{server}?board=2,0/0,0")
    firefox.click("Settings", "Make your own")
    firefox.reads("Choose pictures")
    picker = firefox.run(f"() => {TOP}.querySelector('[type=file]')")
    picker.send_keys(str(tmp_path / "photo.jpg"))
    firefox.reads("Added 1 picture.")
    firefox.click("Done")
    firefox.reads("Theme")
    firefox.driver.navigate(server)
    assert firefox.until("() => document.querySelector('#board img')?.naturalWidth") == 320


def test_plain_http_shares_races_and_enters_the_daily(firefox):
    with online(scratch_database(), Address("0.0.0.0")) as site:
        firefox.driver.navigate(site.url.replace("127.0.0.1", HOME_NAME))
        assert not firefox.run("() => isSecureContext")
        firefox.click("More", "Share", "Copy")
        firefox.reads("Copied.")
        firefox.click("Compete", "Race a friend online", "Start the race")
        link = firefox.until("() => document.querySelector('#invite')?.value")
        friend = Player(site.url)
        friend.connect(link.split("=")[1])
        firefox.reads("Resign")
        firefox.until("() => !document.querySelector('.countdown').textContent")
        firefox.press(*CIRCLE)
        friend.until("moved", seat=0, number=4)
        friend.wish("resign")
        firefox.reads("You win")
        firefox.click("Compete", "Today’s challenge")
        firefox.until("() => document.querySelector('main .primary')").click()
        firefox.reads("End game")
        firefox.press(*CIRCLE * 4)
        firefox.click("End game", "End it")
        firefox.until(f"() => {TOP}.querySelector('input')").send_keys("Fox", Keys.ENTER)
        firefox.reads("Score posted as")
