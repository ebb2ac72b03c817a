"""My games, statistics, replays and sharing."""

import io
import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import tilefold
from tests.browser.tab import CLIPBOARD
from tests.formats import writers
from tests.games import SAMPLES, long_game, play
from tilefold import Game

GAME = play(Game(seed=5), 60)
LINK = (SAMPLES / "link-v1.txt").read_text().strip()
IMPORT = "Import or restore"


def my_games(tab):
    return tab.open("My games").page.locator(".games > li:not(.deleted)")


def play_games(tab, count):
    boards = []
    for _ in range(count):
        tab.page.click("#new-game")
        tab.wander(12)
        boards.append(tab.board)
    return boards


def test_an_old_game_can_be_resumed_and_deleting_can_be_undone(visit):
    tab = visit()
    boards = play_games(tab, 4)
    rows = my_games(tab)
    expect(rows).to_have_count(4)
    # A double tap must not reach the next game.
    tab.page.mouse.dblclick(*tab.middle(".games > li:first-child .round"), delay=100)
    tab.tap(tab.button("Delete", rows.last))
    for count in (2, 3):
        expect(rows).to_have_count(count)
        tab.click("Undo")
    expect(rows).to_have_count(4)
    tab.tap(tab.button("Delete", rows.nth(1)))
    expect(rows).to_have_count(3)
    assert tab.open("Play").board == boards[-1]
    tab.tap(tab.button("Resume", my_games(tab).last))
    tab.wait_for_board(boards[0])
    tab.page.reload()
    assert tab.board == boards[0]
    expect(my_games(tab)).to_have_count(3)
    tab.says("with a private copy on this server")


def test_statistics_leave_out_what_was_not_your_own(visit):
    tab = visit("?seed=1&goal=8")
    tab.wander(2)
    tab.open("My games", "Statistics").says("No finished game of your own")
    tab.open("Play").click("New game")
    tab.wander(40)
    score = tab.score
    tab.click("New game")
    tab.wander(2)
    tab.open("My games", "Statistics")
    expect(tab.screen.locator("dd")).to_have_text(["1", "100%", str(score), str(score)])
    tab.screen.get_by_role("checkbox").check()
    expect(tab.screen.locator("dd").nth(1)).to_have_text(re.compile("33%|67%"))
    expect(tab.screen.get_by_role("img")).to_be_visible()
    assert tab.axe() == []


@pytest.mark.animated
def test_a_replay_steps_scrubs_plays_and_branches(visit):
    tab = visit()
    tab.hand_over("drop", "game", writers.record(GAME).encode())
    tab.screen.get_by_role("slider").fill("33")
    tab.click("Step back")
    tab.page.wait_for_url("**move=32")
    tab.page.reload()
    assert (tab.board, tab.axe()) == (str(play(Game(seed=5), 32).board), [])
    tab.screen.get_by_label("Speed").select_option(label="100/s")
    tab.click("Play")
    tab.says("Move 60 of 60")
    tab.screen.get_by_role("slider").fill("12")
    tab.click("Step back", "Step back", "Play on from here")
    assert tab.shows(play(Game(seed=5), 10))
    # A copy is a game of its own only once it has been played in.
    expect(my_games(tab)).to_have_count(1)
    tab.open("Play").wander()
    rows = my_games(tab)
    expect(rows).to_contain_text(["Played on from move 10: sets no best", "Imported game: sets no"])
    expect(rows.last).to_contain_text("60 moves")
    expect(tab.screen).not_to_contain_text("undo")


def test_a_long_replay_jumps_to_tiles_to_the_end_and_to_a_typed_move(visit):
    game = play(Game(seed=2), 1000)
    total = len(game.record.turns)
    made = next(n for n in range(total) if play(Game(seed=2), n).board.top_tile == 128)
    tab = visit()
    tab.hand_over("drop", "game", writers.record(game).encode())
    tab.click(f"128, made at move {made}")
    assert tab.board == str(play(Game(seed=2), made).board)
    tab.click("Last 10 moves")
    tab.says(f"Move {total - 10} of")
    typed = tab.screen.get_by_label("Move number")
    for text in ("-1", "1e1", str(total + 1)):
        typed.fill(text)
        tab.press("Enter", "left")
        tab.says(f"from 0 to {total}")
    typed.fill(" \uff14\u0662 ")
    tab.press("Enter", "right")
    tab.says("Move 43 of")
    tab.click("Analyse this position")
    tab.page.wait_for_url("**/analysis?**")
    tab.wait_for_board(play(Game(seed=2), 43).board)


def test_a_game_is_shared_as_links_and_as_a_file_that_is_known_again(visit):
    tab = visit("?seed=5")
    tab.press(*(turn.move for turn in GAME.record.turns))
    tab.menu("Share")
    tab.says("open only on this computer")
    file = tab.download("Save as a file")
    assert replace(tilefold.load(io.BytesIO(file)).record, times=()) == GAME.record
    expect(tab.screen.get_by_role("textbox")).to_have_count(4)
    position, game, _, code = (it.input_value() for it in tab.screen.get_by_role("textbox").all())
    assert visit(url=position).board == visit(url=game).board == str(GAME.board)
    assert visit(f"?board={code}").board == str(GAME.board)
    visit(url=game[:-20]).says("cut short")
    tab.hand_over("drop", "mine.json", file)
    expect(tab.notice).to_contain_text("in My games already")
    expect(my_games(tab)).to_have_count(1)


def test_a_long_game_is_offered_as_a_file_before_a_link(visit):
    tab = visit()
    tab.hand_over("drop", "long", writers.record(long_game(4000)).encode())
    tab.click("Share")
    tab.says("Send the file instead")
    link = tab.screen.get_by_label("Link to the whole game")
    expect(link).to_be_hidden()
    tab.click("Show the link anyway")
    expect(link).to_be_visible()


def test_a_download_that_an_app_ignores_can_be_sent_or_copied(visit):
    sheet = """navigator.canShare = () => true;
      navigator.share = async ({ files }) => { window.sent = await files[0].text(); };"""
    tab = visit(script=sheet, **CLIPBOARD)
    tab.wander()
    backup = json.loads(tab.go("#/you").download("Back up"))
    tab.click("Send it", "Copy as text")
    tab.says("Copied.")
    copied = tab.page.evaluate("() => navigator.clipboard.readText()")
    assert json.loads(tab.page.evaluate("() => sent")) == json.loads(copied) == backup

    phone = visit("#/games")
    phone.screen.get_by_text("Import from text").click()
    phone.screen.get_by_label("Paste a game").fill(copied)
    phone.click("Import")
    expect(phone.notice).to_contain_text("1 game added")


@pytest.mark.parametrize(
    ("installed", "advice"), [(False, "after seven days"), (True, "keeps its own games")]
)
def test_safari_is_told_how_it_keeps_games(visit, installed, advice):
    iphone = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Version/16.5 Mobile/15E148 Safari/604.1"
    standalone = """const match = matchMedia;
      window.matchMedia = (query) => match(query.includes("standalone") ? "all" : query);"""
    tab = visit("#/you", user_agent=iphone, script=installed and standalone)
    tab.says("privately copied to this server")
    expect(tab.screen).not_to_contain_text(advice)
    tab.choose("Only on this device")
    tab.answer("Delete the copy")
    tab.open("My games").says(advice)


def test_a_version_1_link_opens(visit):
    tab = visit(LINK)
    assert tab.board == str(GAME.board)
    tab.page.reload()
    assert (tab.board, tab.address) == (str(GAME.board), LINK)
    tab.click("Keep")
    tab.says("Added")
    tab.click("Review")
    tab.says("Inaccuracies")
