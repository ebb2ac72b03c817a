"""My games, replays, sharing, imports and backups."""

import gzip
import io
import json
import re

import pytest
from playwright.sync_api import expect

import tilefold
from tests.browser.tab import READ_BOARD
from tests.formats import writers
from tests.games import SAMPLES, play
from tilefold import Game

GAME = play(Game(seed=5), 60)
LINK = (SAMPLES / "link-v1.txt").read_text().strip()
IMPORT = "Import or restore"


def my_games(tab):
    tab.menu("My games")
    expect(tab.page.get_by_role("tab", name="Games")).to_be_visible()
    return tab.page.locator(".games > li:not(.deleted)")


def shown_in_dialog(tab):
    board = tab.dialog.get_by_role("grid")
    board.evaluate("(board) => board.id = 'shown'")
    return tab.page.evaluate(READ_BOARD, "shown")


def play_games(tab, count):
    boards = []
    for _ in range(count):
        tab.click("New game")
        tab.wander(12)
        boards.append(tab.board)
    return boards


def test_an_old_game_can_be_resumed_and_deleting_can_be_undone(visit):
    tab = visit()
    boards = play_games(tab, 4)
    rows = my_games(tab)
    expect(rows).to_have_count(4)
    # A double tap must not reach the next game.
    tab.page.mouse.dblclick(*tab.middle(".games > li:first-child .icon"), delay=100)
    tab.button("Delete", rows.last).click()
    for count in (2, 3):
        expect(rows).to_have_count(count)
        tab.click("Undo")
    expect(rows).to_have_count(4)
    assert tab.board == boards[-1]
    tab.button("Delete", rows.nth(1)).click()
    expect(rows).to_have_count(3)
    tab.button("Resume", rows.last).click()
    tab.wait_for_board(boards[0])
    tab.page.reload()
    assert tab.board == boards[0]
    expect(my_games(tab)).to_have_count(3)
    expect(tab.dialog).to_contain_text("Back them up")


def test_statistics_leave_out_what_was_not_your_own(visit):
    tab = visit("?seed=1&goal=8")
    tab.wander(2)
    tab.click("New game")
    tab.wander(40)
    score = tab.score
    tab.click("New game")
    tab.wander(2)
    my_games(tab)
    tab.page.get_by_role("tab", name="Statistics").click()
    expect(tab.dialog.locator("dd")).to_have_text(["1", "100%", str(score), str(score)])
    tab.dialog.get_by_role("checkbox").check()
    expect(tab.dialog.locator("dd").nth(1)).to_have_text(re.compile("33%|67%"))
    expect(tab.dialog.get_by_role("img")).to_be_visible()
    assert tab.axe() == []


def test_a_replay_steps_scrubs_plays_and_branches(visit):
    tab = visit()
    tab.page.wait_for_load_state("networkidle")
    tab.hand_over("drop", "game", writers.record(GAME).encode())
    tab.dialog.get_by_role("slider").fill("33")
    tab.click("Step back")
    assert shown_in_dialog(tab) == str(play(Game(seed=5), 32).board)
    assert tab.axe() == []
    tab.dialog.get_by_label("Speed").select_option(label="100/s")
    tab.click("Play")
    expect(tab.dialog).to_contain_text("Move 60 of 60")
    tab.dialog.get_by_role("slider").fill("10")
    tab.click("Play on from here")
    assert tab.shows(play(Game(seed=5), 10))
    tab.wander()
    expect(my_games(tab).last).to_contain_text("60 moves")


def test_a_game_is_shared_as_links_and_as_a_file(visit):
    tab = visit("?seed=5")
    tab.press(*(turn.move for turn in GAME.record.turns))
    tab.menu("Share")
    assert tilefold.load(io.BytesIO(tab.download("Save as a file"))).record == GAME.record
    position, game = (box.input_value() for box in tab.dialog.get_by_role("textbox").all())
    assert visit(url=position).board == shown_in_dialog(visit(url=game)) == str(GAME.board)
    expect(visit(url=game[:-20]).notice).to_contain_text("cut short")


def test_a_version_1_link_opens(visit):
    tab = visit(LINK)
    shown_in_dialog(tab)
    tab.page.reload()
    assert shown_in_dialog(tab) == str(GAME.board)
    tab.click("Keep")
    expect(tab.status).to_contain_text("Added")


@pytest.mark.parametrize(
    ("write", "encoding", "needs_server"),
    [
        (writers.record, "utf-16", False),
        (writers.original, "utf-8-sig", False),
        (writers.verse, "latin-1", True),
        (writers.old_verse, "utf-8", True),
        (writers.andstatus, "utf-16-be", True),
    ],
)
def test_every_format_is_imported_once(visit, write, encoding, needs_server):
    data = f"\r\n{write(GAME)}\r\n".encode(encoding)
    tab = visit()
    rows = my_games(tab)
    tab.pick(IMPORT, ("棋 1.txt", gzip.compress(data)))
    assert shown_in_dialog(tab) == str(GAME.board)
    tab.close_dialog()
    expect(rows).to_have_count(1)
    tab.page.route("**/api/*", lambda route: route.abort())
    tab.pick(IMPORT, ("a", data), ("b", data))
    expect(tab.status).to_contain_text("needs the Tilefold server" if needs_server else "Added")
    expect(rows).to_have_count(1)


@pytest.mark.parametrize(
    "text", [writers.verse(GAME), f"https://2048.example/{LINK}"], ids=["replay", "link"]
)
def test_pasted_text_is_imported(visit, text):
    tab = visit(permissions=["clipboard-read", "clipboard-write"])
    my_games(tab)
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    tab.press("Control+v")
    assert shown_in_dialog(tab) == str(GAME.board)


def test_a_bad_file_names_the_cause_and_turn_and_changes_nothing(visit):
    altered = json.loads(writers.record(GAME))
    altered["turns"][6][2] = 8
    tab = visit()
    rows = my_games(tab)
    for text, message in [
        (json.dumps(altered), "Turn 7: The new tile is not one"),
        (writers.record(GAME)[:-8], "Turn 60: The file is cut short"),
        (writers.verse(GAME)[:15] + "0ÿÿ", "Turn 2: The new tile does not fall"),
        (writers.original(GAME).replace('"size": 4', '"size": 5'), "damaged"),
        ("hello", "not a Tilefold file"),
        ('{"format": "tilefold-backup", "version": 2}', "newer Tilefold"),
    ]:
        tab.pick(IMPORT, ("game.json", text.encode()))
        expect(tab.status).to_contain_text(message)
    expect(rows).to_have_count(0)


def test_the_originals_game_and_best_carry_over_once(visit):
    keys = {"gameState": writers.original(GAME), "bestScore": "9000"}
    tab = visit(script=f"Object.assign(localStorage, {json.dumps(keys)})")
    tab.wait_for_board(GAME.board)
    assert (tab.score, tab.best) == (GAME.score, 9000)
    tab.wander(4)
    board = tab.board
    tab.page.reload(wait_until="networkidle")
    assert tab.board == board != str(GAME.board)


def test_a_restore_merges_and_never_deletes(visit):
    first = visit(settings={"theme": "dark", "animation": "off"})
    play_games(first, 4)
    my_games(first)
    backup = first.download("Back up")

    second = visit(settings={"animation": "fast"})
    (own,) = play_games(second, 1)
    own_best = second.best
    rows = my_games(second)
    damaged = json.loads(backup)
    damaged["games"][2]["turns"] += "?"
    second.pick(IMPORT, ("backup", json.dumps(damaged).encode()))
    expect(second.status).to_contain_text("Game 3 in this backup is damaged")
    for count in (4, 0):
        second.pick(IMPORT, ("backup", backup))
        expect(second.status).to_contain_text(f"{count} games added")
        expect(rows).to_have_count(5)
    assert (second.board, second.best) == (own, max(own_best, first.best))
    settings = json.loads(second.storage()["tilefold:settings"])
    assert (settings["theme"], settings["animation"]) == ("dark", "fast")


def test_a_later_backup_carries_the_same_game_forward(visit):
    phone, laptop = visit(), visit()
    rows = my_games(laptop)
    for _ in range(2):
        phone.wander()
        my_games(phone)
        laptop.pick(IMPORT, ("backup", phone.download("Back up")))
        laptop.wait_for_board(phone.board)
        phone.close_dialog()
    expect(rows).to_have_count(1)


def test_a_version_1_backup_comes_back_whole_in_a_new_browser(visit):
    backup = (SAMPLES / "backup-v1.json").read_bytes()
    tab = visit()
    my_games(tab)
    tab.pick(IMPORT, ("backup", backup))
    expect(tab.status).to_contain_text("Backup restored")
    assert tab.shows(GAME)
    assert json.loads(tab.download("Back up")) == json.loads(backup)


@pytest.mark.usefixtures("warm_server")
def test_the_review_is_one_tap_from_game_over_and_lets_you_try_again(visit):
    game = play(Game(seed=5), 1000)
    tab = visit("?seed=5", size=(360, 700), reduced_motion="reduce")
    tab.press(*(turn.move for turn in game.record.turns))
    tab.click("Review")
    cards = tab.dialog.locator(".moment")
    expect(cards).to_have_count(3)
    tab.dialog.locator("i.blunder").last.click(force=True)
    expect(cards).to_have_count(4)
    expect(cards.last).to_contain_text("Blunder")
    assert tab.axe() == []
    played, better = (
        line.split(": ")[1].lower() for line in cards.first.locator(".move").all_inner_texts()
    )
    tab.click("Try it yourself")
    tab.press(played)
    expect(tab.status).to_contain_text("the move from the game")
    tab.click("Reset")
    tab.press(better)
    expect(tab.status).to_contain_text("You found it")
    assert tab.axe() == []
    assert tab.shows(game)
