"""The ladder of rivals, and races that wait for their player."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.tab import CLIPBOARD, PHONE
from tests.browser.test_rankings import play_and_end
from tests.browser.test_versus import rival_board, wait_for_start
from tests.games import play
from tests.players import Player
from tilefold import Board, Game
from tilefold.online.rivals import RIVALS, liking

SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
EVERY_RIVAL_PLAYS = """async ({ LADDER, rivalAt }, boards) => {
  const { Game } = await import("~/core/game.js");
  const { makeRules } = await import("~/core/rules.js");
  return boards.flatMap((board) => LADDER.map((_, at) => {
    const [game, rival] = [new Game(makeRules(board), { seed: 1 }), rivalAt(at + 1)];
    const waits = new Set();
    for (let plan; game.played < 30 && (plan = rival(game)); waits.add(plan.wait))
      if (!game.move(plan.turn)) return false;
    return waits.size > game.played / 2;
  }));
}"""
LIKINGS = """async ({ LADDER, liking }, [level, texts]) => {
  const { legalMoves, parseBoard, slide } = await import("~/core/board.js");
  const { slip, noise, style } = LADDER[level - 1];
  return [slip, noise, ...texts.map(parseBoard).flatMap((board) =>
    legalMoves(board).map((move) => liking(style, move, slide(board, move))))];
}"""


def with_still_clock(tab):
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(1_800_000_000)
    return tab


def begin(tab):
    expect(tab.page.locator(".countdown")).to_have_text("3")
    tab.page.clock.fast_forward(3000)


def test_every_rival_plays_any_board_at_an_uneven_pace(visit):
    boards = [{"size": "2x3"}, {"size": "hex3"}, {"size": "5x5", "blocks": [20, 12]}]
    assert visit().run("core/rivals.js", EVERY_RIVAL_PLAYS, boards) == [True] * 30


def test_beating_a_rival_opens_the_next_with_no_server_and_a_backup_keeps_it(visit):
    tab = with_still_clock(visit("api/health"))
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.go("#/compete/race?rival=computer&level=7")
    expect(tab.screen.get_by_label("1. Mashbot")).to_be_checked()
    expect(tab.screen.get_by_label("2. Grabbot, not open yet")).to_be_disabled()
    tab.screen.get_by_label("Winning tile").select_option("8")
    tab.click("Start the race")
    tab.says("Mashbot (computer)")
    begin(tab)
    tab.wander(40)
    tab.says("You win")
    tab.click("Next rival: Grabbot")
    tab.says("Grabbot (computer)")
    begin(tab)
    tab.press(Board.parse(tab.board).legal_moves[0])
    tab.page.clock.fast_forward(170_000)
    expect(tab.screen).to_contain_text("You loseGrabbot (computer) made 8 first.")
    assert Board.parse(rival_board(tab)).top_tile == 8
    expect(tab.screen).not_to_contain_text("Next rival")
    assert tab.run("services/ladder.js", "(it) => it.nearestLevel()") == 1

    progress = tab.run("services/storage/progress.js", "(it) => it.progressFile()")
    other = visit("#/compete")
    # A later loss on this device takes no win away.
    other.run("services/ladder.js", "(it) => it.noteRace(1, false)")
    other.run("services/storage/progress.js", "(it, file) => it.readProgressFile(file)()", progress)
    other.go("#/compete/race?rival=computer")
    expect(other.screen.get_by_label("1. Mashbot, beaten")).to_be_enabled()
    expect(other.screen.get_by_label("2. Grabbot")).to_be_checked()


def test_a_race_waits_while_hidden_or_asking_and_outlasts_a_second_race(visit):
    tab = with_still_clock(visit("api/health"))
    timer = tab.page.get_by_role("timer")
    begin(tab.go("#/race?rival=computer&level=2"))
    tab.wander()
    tab.page.clock.fast_forward(10_000)
    boards = (tab.board, rival_board(tab))
    tab.page.evaluate(SET_HIDDEN, True)
    tab.page.clock.fast_forward(600_000)
    tab.page.evaluate(SET_HIDDEN, False)
    expect(tab.page.locator(".countdown")).to_have_text("3")
    expect(timer).to_have_text("2:50")
    assert (tab.board, rival_board(tab)) == boards

    begin(tab.go("#/race?rival=local"))
    tab.press(*"asdw")
    tab.click("Player 1: Resign")
    tab.page.clock.fast_forward(600_000)
    tab.answer("Cancel")
    expect(timer).to_have_text("3:00")
    tab.go("#/compete").says("Two on this device · paused with 3:00 left")
    tab.screen.get_by_role("link", name="Grabbot · paused with 2:50 left").press("Enter")
    tab.says("Grabbot (computer)")
    assert (tab.board, rival_board(tab)) == boards


def test_compete_leads_back_only_to_what_has_not_ended(visit, site):
    tab = visit("#/race?rival=online&seconds=600", url=site.url)
    link = tab.page.input_value("input#invite")
    tab.go("#/compete/ranked?size=5x5").click("Play")
    tab.says("End game")
    tab.open("Compete").says("Back to your race")
    site.clock.ahead += 2 * 86400
    tab.page.reload()
    tab.says("Back to your 5×5 ranked game")
    expect(tab.screen).not_to_contain_text("Back to your race")
    tab.go("#/compete/ranked").says("Resume")
    expect(tab.screen.get_by_label("5×5")).to_be_checked()
    tab.go(link.removeprefix(site.url)).click("New invitation")
    expect(tab.screen.get_by_label("10:00")).to_be_checked()
    tab.click("Start the race")
    wait_for_start(visit(url=tab.page.input_value("input#invite")), tab)


def test_the_daily_recovers_from_a_break_and_its_result_is_shared(visit, site):
    tab = visit("#/compete/daily", url=site.url, **PHONE, **CLIPBOARD)
    tab.says("Play the first game")
    tab.page.route("**/api/attempts", lambda route: route.abort(), times=1)
    tab.click("Play")
    expect(tab.button("Retry").or_(tab.button("Try again"))).to_be_visible()
    tab.page.evaluate(SET_HIDDEN, False)
    expect(tab.screen.locator(".status.bad")).to_have_count(0)
    play_and_end(tab)
    tab.click("Share")
    tab.says("Copied.")
    copied = tab.page.evaluate("() => navigator.clipboard.readText()")
    assert re.match(f"Tilefold daily 2030-01-02: {tab.score} points.* 1-day streak", copied)
    tab.click("Leaderboard")
    tab.says("See your game")
    heights = tab.screen.locator("button:visible, .button:visible").evaluate_all(
        "(all) => all.map((it) => it.offsetHeight)"
    )
    assert min(heights) >= 42


def test_anyone_is_a_person_who_waits_or_else_a_labelled_computer(visit, site):
    tab, person = visit("#/compete", url=site.url), Player(site.url)
    person.ask("PUT", "player", nickname="<b>Ada")
    tab.open("Compete", "Race").click("Start the race")
    while not (match := person.ask("POST", "pairing").json()["id"]):
        tab.page.wait_for_timeout(100)
    person.connect(match)
    tab.says("<b>Ada")
    if not person.state["round"]:
        person.until("state", round=1)
    person.wish("resign")
    tab.says("You win")
    expect(tab.screen).not_to_contain_text("computer")

    tab.page.clock.install()
    with tab.page.expect_response("**/api/pairing"):
        tab.click("Race someone else")
    tab.says("Looking for someone")
    tab.page.clock.fast_forward(5000)
    tab.says("Mashbot (computer)")
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.go("?versus=anyone").says("Mashbot (computer)")


def test_the_dailys_rivals_are_the_ladders(visit):
    tab = visit("#/compete/daily")
    expect(tab.page.locator("#daily-rivals li")).to_have_text([re.compile(r"\(computer\)\d")] * 3)
    boards = [play(Game(seed=3), moves).board for moves in range(5, 100, 10)]
    for level, (slip, noise, style) in RIVALS.items():
        likings = [liking(style, move, it.slide(move)) for it in boards for move in it.legal_moves]
        found = tab.run("core/rivals.js", LIKINGS, [level, list(map(str, boards))])
        assert found == pytest.approx([slip, noise, *likings])


def test_a_challenge_link_is_raced_at_its_real_pace_and_sets_no_best(visit):
    tab = with_still_clock(visit("api/health")).go("?seed=3")
    game = Game(seed=3)
    boards = [str(game.board)]
    while game.board.top_tile < 16:
        tab.page.clock.fast_forward(2000)
        tab.press(move := game.legal_moves[0])
        game.move(move)
        boards.append(str(game.board))
    tab.menu("Share")
    box = tab.screen.get_by_label("challenges a friend")
    expect(box).to_be_visible()
    link = box.input_value()

    friend = with_still_clock(visit("api/health")).go(link.removeprefix(tab.url))
    friend.click("Start the race")
    friend.says("Race to 16")
    begin(friend)
    assert friend.board == boards[0]
    # A solo game's clock starts with its first move.
    friend.page.clock.fast_forward(5000)
    assert rival_board(friend) == boards[3]
    friend.wander(6)
    friend.page.reload()
    begin(friend)
    friend.page.clock.fast_forward(1100)
    assert rival_board(friend) == boards[4]
    friend.page.clock.fast_forward(600_000)
    expect(friend.screen).to_contain_text("You loseRecorded game made")
    assert rival_board(friend) == boards[-1]
    assert friend.go().best == 0

    # A plain link has no times.
    plain = tab.screen.get_by_label("Link to the whole game").input_value()
    friend.go(plain.removeprefix(tab.url)).click("Race this game")
    begin(friend)
    friend.page.clock.fast_forward(1100)
    assert rival_board(friend) == boards[2]


def test_todays_daily_game_is_raced_and_sent_only_after_its_day(visit, site):
    tab = visit("#/compete/daily", url=site.url)
    play_and_end(tab)
    tab.click("Review")
    tab.until("() => location.hash.includes('/review')")
    game = tab.address.split("/")[2]
    for place in (f"race?rival=recorded&game={game}", f"games/{game}/share"):
        tab.go(f"#/{place}").says("once the day has ended")
        expect(tab.page.locator("#rival-board, main input")).to_have_count(0)
    tab.page.clock.set_fixed_time(time.time() + 86400)
    tab.go(f"#/games/{game}").click("Race this game")
    tab.says("Recorded game")
