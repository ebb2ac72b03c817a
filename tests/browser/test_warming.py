"""The strong player leaves when idle, so any question may find it starting."""

from playwright.sync_api import expect

from tests.browser.tab import READ_BOARD
from tilefold import Game

THREE_MINUTES_LATER = """() => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + 180_000;
}"""


class StrongPlayer:
    """Answers in the server's place, so that a test decides when it is ready."""

    def __init__(self, page):
        self.ready = False
        self.asked = 0
        page.route("**/api/hint", self.answer)

    def answer(self, route):
        self.asked += 1
        if not self.ready:
            return route.fulfill(status=503, json={"code": "warming", "detail": "Starting."})
        moves = Game(board=route.request.post_data_json["board"]).legal_moves
        return route.fulfill(json={"moves": [{"move": move, "value": 1} for move in moves]})


def wait_minutes(tab, strong):
    tab.says("warming up")
    # No timer fires, so the question in the air does not time out.
    tab.page.evaluate(THREE_MINUTES_LATER)
    asked = strong.asked
    while strong.asked < asked + 2 and not tab.screen.locator(".status.bad").count():
        tab.page.wait_for_timeout(10)
    expect(tab.screen.locator(".status.busy")).to_contain_text("warming up")


def wait_for_a_move(tab):
    tab.until(f"(board) => ({READ_BOARD})('board') !== board", tab.board)


def test_advice_from_4096_up_waits_and_then_answers(visit):
    tab = visit()
    strong = StrongPlayer(tab.page)
    tab.go("#/analysis?board=4096,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
    wait_minutes(tab, strong)
    strong.ready = True
    expect(tab.page.locator("#advice")).to_contain_text("strong player’s order")


def test_autoplay_waits_in_mid_game_and_another_level_need_not(visit):
    tab = visit("?size=6x6")
    strong = StrongPlayer(tab.page)
    strong.ready = True
    tab.menu("Autoplay")
    tab.page.get_by_label("Level").select_option("strong")
    wait_for_a_move(tab)
    strong.ready = False
    wait_minutes(tab, strong)
    strong.ready = True
    wait_for_a_move(tab)
    expect(tab.screen.locator(".status.busy, .status.bad")).to_have_count(0)

    strong.ready = False
    tab.says("warming up")
    tab.page.get_by_label("Level").select_option("random")
    wait_for_a_move(tab)
    expect(tab.screen.locator(".status.busy, .status.bad")).to_have_count(0)
