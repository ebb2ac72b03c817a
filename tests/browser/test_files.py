"""Imports and backups."""

import base64
import gzip
import json

import pytest
from playwright.sync_api import expect

from tests.browser.tab import CLIPBOARD
from tests.browser.test_history import GAME, IMPORT, LINK, my_games, play_games
from tests.formats import writers
from tests.games import SAMPLES, play
from tests.servers import static_host
from tilefold import Game
from tilefold.server.site import build_site

POSITIONS = json.loads((SAMPLES / "position-texts.json").read_bytes())
READ = """async ({ importFile }, texts) => {
  const { boardText } = await import("~/core/board.js");
  const describe = ({ game: { board, score, rules: { goal, four_chance } } }) =>
    ({ board: boardText(board), score, goal, four_chance });
  return Promise.all(texts.map((text) =>
    importFile(new Blob([text])).then(describe, (error) => error.key ?? String(error))));
}"""


@pytest.mark.parametrize(
    ("write", "encoding", "needs_server"),
    [
        (writers.record, "utf-16", False),
        (writers.original, "utf-8-sig", False),
        (writers.verse, "latin-1", True),
        (writers.old_verse, "utf-8", True),
        (writers.andstatus, "utf-16-be", True),
        (writers.rpl1, "utf-8", True),
    ],
)
def test_every_format_is_imported_once(visit, write, encoding, needs_server):
    data = f"\r\n{write(GAME)}\r\n".encode(encoding)
    tab = visit("#/games")
    tab.pick(IMPORT, ("棋 1.txt", gzip.compress(data)))
    assert tab.board == str(GAME.board)
    rows = my_games(tab)
    expect(rows).to_have_count(1)
    tab.page.route("**/api/*", lambda route: route.abort())
    tab.pick(IMPORT, ("a", data), ("b", data))
    expect(tab.notice).to_contain_text("needs the Tilefold server" if needs_server else "already")
    expect(rows).to_have_count(1)


@pytest.mark.parametrize(
    "text", [writers.verse(GAME), f"https://2048.example/{LINK}"], ids=["replay", "link"]
)
def test_pasted_text_is_imported(visit, text):
    tab = visit(**CLIPBOARD)
    my_games(tab)
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    tab.press("Control+v")
    assert tab.board == str(GAME.board)


def test_a_static_site_reads_positions_as_python_does(visit, tmp_path):
    for name, content in build_site(served=False).files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    cases = [(case[0], case[-1]) for case in POSITIONS["accepted"] + POSITIONS["refused"]]
    texts = [text for text, _ in cases]
    with static_host(tmp_path) as host:
        found = visit(url=host).run("services/files/imports.js", READ, texts)
    assert list(zip(texts, found, strict=True)) == cases


def import_text(tab, text):
    my_games(tab)
    tab.screen.get_by_text("Import from text").click()
    tab.page.get_by_label("Paste a game").fill(text)
    tab.click("Import")


def test_import_from_text_takes_the_pages_own_addresses(visit):
    tab = visit(LINK)
    tab.click("Step back")
    tab.page.wait_for_url("**/*move=59")
    board = tab.board
    import_text(tab, tab.page.url)
    tab.says("Move 59 of 60")
    tab.click("Share")
    import_text(tab, tab.page.get_by_label("Link to this position").input_value())
    tab.says("Move 0 of 0")
    assert tab.board == board
    expect(my_games(tab)).to_have_count(2)


def test_an_rpl1_replay_is_read_as_bytes_too(visit):
    tab = visit()
    tab.hand_over("drop", "game.rpl", base64.b64decode(writers.rpl1(GAME).split("B64_")[1]))
    tab.wait_for_board(GAME.board)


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
        ('{"format": "tilefold-backup", "version": 99}', "newer Tilefold"),
        (json.dumps(altered | {"version": "1"}), "damaged"),
    ]:
        tab.hand_over("drop", "game.json", text.encode())
        expect(tab.notice).to_contain_text(message)
    expect(rows).to_have_count(0)


def test_a_shared_board_code_is_imported_as_it_is(visit):
    tab = visit()
    my_games(tab)
    tab.hand_over("drop", "code.txt", b"0000000001201234")
    tab.wait_for_board("0,0,0,0/0,0,0,0/0,2,4,0/2,4,8,16")


def test_a_bad_file_among_good_ones_is_named_and_stops_none(visit):
    first, last = (writers.record(play(Game(seed=seed), 9)).encode() for seed in (1, 2))
    tab = visit()
    rows = my_games(tab)
    tab.pick(IMPORT, ("a.json", first), ("<b>.txt", b"hello"), ("c.json", last))
    expect(tab.notice).to_contain_text("2 games added to My games. “<b>.txt”: This is not")
    expect(rows).to_have_count(2)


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
    first_best = first.best
    backup = first.back_up()

    second = visit(settings={"animation": "fast"})
    (own,) = play_games(second, 1)
    own_best = second.best
    rows = my_games(second)
    damaged = json.loads(backup)
    damaged["games"][2]["turns"] += "?"
    second.pick(IMPORT, ("backup", json.dumps(damaged).encode()))
    expect(second.notice).to_contain_text("Game 3 in this backup is damaged")
    for count in (4, 0):
        second.pick(IMPORT, ("backup", backup))
        expect(second.notice).to_contain_text(f"{count} games added")
        expect(rows).to_have_count(5)
    assert (second.open("Play").board, second.best) == (own, max(own_best, first_best))
    settings = json.loads(second.storage()["tilefold:settings"])
    assert (settings["theme"], settings["animation"]) == ("dark", "fast")


def test_a_restore_brings_statistics_and_the_whole_language_up_to_date(visit):
    first = visit(settings={"language": "zh-CN"})
    play_games(first, 3)
    backup = first.back_up("备份")
    tab = visit("#/games/statistics")
    tab.says("No finished game")
    tab.hand_over("drop", "backup", backup)
    expect(tab.notice).to_contain_text("备份已恢复，新增 3 局。")
    expect(tab.screen.locator("dl > div").first).to_have_text("局数2")
    expect(tab.page.locator("nav [aria-current]")).to_have_text("我的棋局")


def test_a_later_backup_carries_the_same_game_forward(visit):
    phone, laptop = visit(), visit()
    for _ in range(2):
        phone.open("Play").wander()
        board = phone.board
        laptop.hand_over("drop", "backup", phone.back_up())
        laptop.wait_for_board(board)
    expect(my_games(laptop)).to_have_count(1)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_backup_of_every_version_comes_back_whole_in_a_new_browser(visit, site, version):
    tab = visit("#/games", url=site.url)
    tab.pick(IMPORT, ("backup", (SAMPLES / f"backup-v{version}.json").read_bytes()))
    expect(tab.notice).to_contain_text("Backup restored")
    whole = json.loads((SAMPLES / f"backup-v{max(version, 2)}.json").read_bytes())
    # A new backup holds no token.
    whole.pop("player", None)
    assert json.loads(tab.back_up()) == whole | {"version": 3}
    assert tab.open("Play").shows(GAME)
