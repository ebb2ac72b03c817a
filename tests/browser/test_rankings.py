import json
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.test_history import my_games
from tests.online.test_rankings import DAY, board
from tests.players import Player


def visit_as(visit, player, query="", nickname="", **options):
    """A browser that holds this player's token."""
    entry = json.dumps({"version": 1, "token": player.token, "nickname": nickname})
    script = f"localStorage['tilefold:player'] ??= {json.dumps(entry)}"
    return visit(query, url=player.url, script=script, **options)


def come_back(tab):
    """As when the tab is looked at again, which spares the wait for the next update."""
    tab.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")


def cut_off(tab):
    tab.page.route("**/api/**", lambda route: route.abort())


def pass_a_day(site, *tabs):
    site.clock.ahead += DAY
    for tab in tabs:
        tab.page.clock.set_system_time(datetime.fromtimestamp(site.clock(), UTC))


def play_and_end(tab, button="Play"):
    tab.click(button)
    expect(tab.button("End game")).to_be_visible()
    tab.wander(16)
    for answer in ("Cancel", "End it"):
        tab.click("End game")
        tab.answer(answer)
    tab.says("Game over")


def test_the_daily_asks_for_a_name_only_at_the_end_and_shows_it_as_text(visit, site):
    tab = visit(url=site.url, size=(320, 568))
    tab.tap(tab.screen.get_by_role("link", name="Daily challenge"))
    tab.says("Play the first game")
    assert tab.screen.get_by_role("textbox").count() == 0
    play_and_end(tab)
    score = tab.score
    assert tab.axe() == []
    for name, answer in [("\u200b", "visible characters"), ("<i>李\u202e雷", "<i>李雷")]:
        tab.screen.get_by_label("Your name").fill(name)
        tab.press("Enter")
        tab.says(answer)
    tab.click("Leaderboard")
    expect(tab.screen.locator(".you bdi")).to_have_text("<i>李雷")
    # The player's own result is a separate request, and its box shows once that is answered.
    result = tab.screen.get_by_role("textbox", name="Share").input_value()
    assert f"2030-01-02: {score} points" in result
    assert "1-day streak" in result
    tab.click("Replay")
    tab.says("once the day has ended")
    assert tab.axe() == []
    tab.click("Change or delete your name", "Delete everything")
    tab.answer("Delete")
    tab.says("has been deleted")
    tab.go("#/compete/daily").says("Play the first game")
    tab.says("You have had today\u2019s try")
    assert tab.open("Play").best == score
    expect(my_games(tab)).to_contain_text("Daily challenge")


def test_the_first_screen_tells_how_the_daily_stands(visit, site):
    tab = visit("#/compete/daily", url=site.url)
    play_and_end(tab)
    score = tab.score
    tab.open("Play").says(f"{score} points today.")
    tab.says("1-day streak")


def test_a_ranked_game_is_left_resumed_and_ranked_beside_replayable_entries(visit, site):
    rival = Player(site.url)
    rival.finish_attempt("5x5", 100, "Rival")
    tab = visit(url=site.url)
    tab.open("Compete", "Ranked").choose("5×5")
    tab.says("Rival")
    tab.click("Play")
    expect(tab.button("End game")).to_be_visible()
    tab.click("Back")
    play_and_end(tab, "Resume")
    tab.click("Leaderboard")
    tab.screen.get_by_label("Your name, to post").fill("Me")
    tab.choose("4×4")
    expect(tab.screen).not_to_contain_text("Rival")
    tab.choose("5×5")
    expect(tab.screen.get_by_label("Your name, to post")).to_have_value("Me")
    tab.click("Post score")
    tab.says("Your rank: 2 of 2")
    tab.click("Replay")
    assert tab.board == str(rival.board)


def test_a_game_is_posted_from_its_own_page_and_deleting_keeps_an_unfinished_one(visit, site):
    tab = visit("#/compete/ranked", url=site.url)
    play_and_end(tab)
    first = tab.score
    tab.page.reload()
    tab.says("Post score")
    play_and_end(tab.go("#/compete/ranked"))
    expect(my_games(tab)).to_have_count(2)
    tab.tap(tab.button("Replay").last)
    tab.screen.get_by_label("Your name").fill("Ann")
    tab.click("Post score")
    tab.says("Score posted as")
    assert board(Player(site.url), "4x4/all") == [("Ann", first)]

    tab.go("#/compete/ranked").click("Play")
    expect(tab.button("End game")).to_be_visible()
    tab.wander(8)
    tab.until("() => Number(document.querySelector('#score').textContent) > 0")
    tab.go("#/you").click("Delete everything")
    tab.answer("Delete")
    tab.says("has been deleted")
    expect(my_games(tab)).to_have_count(3)
    assert tab.page.context.cookies() == []


def test_no_score_is_posted_without_a_press(visit, site):
    ann = Player(site.url)
    ann.finish_attempt("4x4", 40)
    ann.finish_attempt("daily", 20, "Ann")
    tab = visit_as(visit, ann, "#/compete/ranked", nickname="Ann")
    expect(tab.screen.get_by_label("Your name, to post")).to_have_value("Ann")
    play_and_end(tab)
    score = tab.score
    expect(tab.screen.get_by_label("Your name")).to_have_value("Ann")
    assert board(ann, "4x4/all") == []
    # The name on the screen is stale now, and must not undo the change.
    ann.ask("PUT", "player", nickname="Anna")
    tab.click("Post score")
    tab.says("Score posted as")
    assert board(ann, "4x4/all") == [("Anna", score)]


def test_an_open_leaderboard_updates_by_itself_and_says_when_it_cannot(visit, site):
    ann, bo = Player(site.url), Player(site.url)
    ann.finish_attempt("4x4", 12, "Ann")
    tab = visit("#/compete/ranked", url=site.url)
    names = tab.screen.locator(".entries bdi")
    replay = tab.screen.locator("li", has_text="Ann").get_by_role("button")
    replay.focus()
    bo.finish_attempt("4x4", 48, "Bo")
    expect(names).to_have_text(["Bo", "Ann"])
    expect(replay).to_be_focused()

    cut_off(tab)
    come_back(tab)
    tab.says("may be out of date")
    tab.choose("5×5")
    tab.says("cannot be reached")
    assert names.count() == 0
    tab.choose("4×4")
    tab.page.unroute("**/api/**")
    come_back(tab)
    expect(names).to_have_text(["Bo", "Ann"])
    expect(tab.screen).not_to_contain_text("cannot be reached")


def test_after_midnight_no_screen_calls_yesterday_today(visit, site):
    ann = Player(site.url)
    score = ann.finish_attempt("daily", 20, "Ann")
    tab = visit_as(visit, ann, "#/compete/daily")
    away, first = tab.another("#/compete/daily"), tab.another()
    first.says(f"{score} points today")
    for open_tab in (tab, away):
        open_tab.says("See your game")
        open_tab.says("Ann")
    cut_off(away)
    pass_a_day(site, tab)
    for open_tab in (tab, away, first):
        come_back(open_tab)
    tab.says("Play the first game")
    first.says("One try. The same tiles for all.")
    away.says("cannot be reached")
    for open_tab in (tab, away):
        expect(open_tab.button("Play", open_tab.screen)).to_be_visible()
        expect(open_tab.screen.locator("dd").first).to_have_text("–")
        expect(open_tab.screen).not_to_contain_text("Ann")


def test_resuming_after_midnight_begins_no_new_daily_and_says_why_it_ended(visit, site):
    ann = Player(site.url)
    begun = ann.ask("POST", "attempts", mode="daily").json()["id"]
    tab = visit_as(visit, ann)
    # The press comes before the screen has heard of the new day.
    tab.page.route("**/api/leaderboards/**", lambda route: route.abort())
    tab.go("#/compete/daily").says("Resume")
    tab.page.route("**/api/attempts/daily", lambda route: route.abort())
    site.clock.ahead += DAY
    tab.click("Resume")
    tab.says("The day ended at midnight UTC")
    assert ann.ask("GET", "attempts/daily").json()["latest"]["id"] == begun
