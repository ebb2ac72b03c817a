"""The main paths in Firefox and WebKit: make test-firefox, make test-webkit"""

import pytest
from PIL import Image

from tests.browser.tab import HOME_NAME, TILES_ON_THEIR_CELLS
from tests.games import play
from tests.other_browsers.drivers import ENTER, TOP, firefox, webkit
from tests.players import Player, online
from tests.servers import scratch_database
from tilefold import Game, Rules
from tilefold.server.hosts import Address

CIRCLE = ["left", "down", "right", "up"]


@pytest.fixture(params=[firefox, webkit])
def browser(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with request.param() as browser:
        yield browser


def test_a_game_is_played_reloaded_lost_reviewed_and_kept(browser, warm_server):
    moves = [turn.move for turn in play(Game(seed=5), 1000).record.turns]
    game = Game(seed=5)
    browser.go(f"{warm_server}?seed=5")
    for part in (moves[:20], moves[20:]):
        browser.reload()
        browser.shows(game.board)
        browser.press(*part)
        for move in part:
            game.move(move)
        browser.shows(game.board)
        browser.until(TILES_ON_THEIR_CELLS)
    browser.reads("Game over")
    browser.click("Review")
    browser.reads("Turning points")
    browser.run("() => history.back()")
    browser.click("Try again", "Hint")
    browser.reads("a player like you")
    browser.click("My games")
    browser.reads(f"{game.score:,} points")


def test_a_hexagon_is_swiped_in_chinese(browser, server):
    game = Game(Rules(size="hex3"), seed=2)
    browser.go(f"{server}?size=hex3&seed=2#/settings")
    browser.reads("Language")
    browser.run("""() => Object.assign(document.getElementById("language"), { value: "zh-CN" })
      .dispatchEvent(new Event("change"))""")
    browser.reads("主题")
    browser.click("游戏")
    browser.reads("新游戏")
    browser.swipe(browser.run("() => document.getElementById('board')"), -50, 87)
    assert game.move("down-left")
    browser.shows(game.board)


def test_a_picture_set_is_made_and_kept(browser, server, tmp_path):
    Image.new("RGB", (900, 600), "teal").save(tmp_path / "photo.jpg")
    browser.go(f"{server}?board=2,0/0,0")
    browser.click("Settings", "Make your own")
    browser.reads("Choose pictures")
    picker = browser.run(f"() => {TOP}.querySelector('[type=file]')")
    picker.send_keys(str(tmp_path / "photo.jpg"))
    browser.reads("Added 1 picture.")
    browser.click("Done")
    browser.reads("Theme")
    browser.go(server)
    assert browser.until("() => document.querySelector('#board img')?.naturalWidth") == 320


def test_plain_http_shares_races_and_enters_the_daily(browser):
    with online(scratch_database(), Address("0.0.0.0")) as site:
        browser.go(site.url.replace("127.0.0.1", browser.home_name))
        assert browser.run("() => isSecureContext") == (browser.home_name != HOME_NAME)
        browser.click("More", "Share", "Copy")
        browser.reads("Copied.")
        browser.run("() => { location.hash = '#/compete/race?rival=online' }")
        browser.click("Start the race")
        link = browser.until("() => document.querySelector('#invite')?.value")
        friend = Player(site.url)
        friend.connect(link.split("=")[1])
        browser.reads("Resign")
        browser.until("() => !document.querySelector('.countdown').textContent")
        # The page sends no blocked move, and a race's tiles are random.
        browser.press(*CIRCLE * 2)
        friend.until("moved", seat=0, number=4)
        friend.wish("resign")
        browser.reads("You win")
        browser.click("Compete", "Daily challenge")
        browser.until("() => document.querySelector('main .primary')").click()
        browser.reads("End game")
        browser.press(*CIRCLE * 4)
        browser.click("End game", "End it")
        browser.until(f"() => {TOP}.querySelector('input')").send_keys("Fox", ENTER)
        browser.reads("Score posted as")
