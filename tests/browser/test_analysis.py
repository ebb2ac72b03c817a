"""The analysis board, and boards as people write them."""

import json
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.tab import CLIPBOARD
from tests.games import SAMPLES

TEXTS = json.loads((SAMPLES / "board-texts.json").read_text(encoding="utf-8"))
READ = """async ({ readBoard }, texts) => {
  const { boardText } = await import("~/core/board.js");
  return texts.map((text) => {
    try { return boardText(readBoard(text)); } catch (error) { return error.key.split(".")[1]; }
  });
}"""


def cell(tab, row, column):
    tab.screen.get_by_label(f"Row {row}, column {column}").click()


def test_the_page_reads_boards_and_writes_codes_as_python_does(visit):
    tab = visit(f"?board={quote('2，2；.，4')}")
    assert tab.board == "2,2/0,4"
    cases = [case for case in TEXTS["accepted"] + TEXTS["refused"] if isinstance(case[0], str)]
    written = [text for text, _ in cases]
    assert list(zip(written, tab.run("core/notation.js", READ, written), strict=True)) == [
        tuple(case) for case in cases
    ]
    codes = (
        "({ readBoard, boardCode }, all) => all.map(([text]) => [text, boardCode(readBoard(text))])"
    )
    assert tab.run("core/notation.js", codes, TEXTS["codes"]) == TEXTS["codes"]
    expect(tab.go("?board=2,0,4,0,8,0").notice).to_contain_text("6 cells make no square")


def test_a_position_is_tapped_in_linked_and_played(visit):
    tab = visit("?size=hex2&goal=16", **CLIPBOARD)
    tab.menu("Analysis board")
    tab.click("Edit tiles", "Clear", "Play from here")
    tab.says("at least one tile")
    for _ in range(3):
        cell(tab, 1, 1)
    tab.screen.get_by_role("radio", name="4", exact=True).check()
    cell(tab, 2, 3)
    tab.click("Copy link")
    tab.says("Copied. Links from here open only on this computer")
    link = tab.page.evaluate("() => navigator.clipboard.readText()")
    tab.click("Play from here")
    assert tab.board == visit(url=link).board == "8,0/0,0,4/0,0"
    assert link.endswith("&goal=16")


def test_a_game_elsewhere_is_followed_move_by_move(visit):
    tab = visit("#/analysis", **CLIPBOARD)
    tab.says("Analysis board")
    tab.page.evaluate("() => navigator.clipboard.writeText('110000002')")
    tab.press("Control+v")
    start = "2,2,0/0,0,0/0,0,4"
    tab.wait_for_board(start)
    expect(tab.page.locator("#hint-moves li")).to_have_count(4)
    tab.press("left", "down")
    assert tab.board == "4,0,0/0,0,0/4,0,0"
    tab.page.reload()
    tab.says("where the new tile fell")
    for value in (2, 4):
        cell(tab, 2, 3)
        assert tab.board == f"4,0,0/0,0,{value}/4,0,0"
    expect(tab.page.locator("#advice[data-move]")).to_contain_text("Best move first")
    assert tab.axe() == []
    tab.click("Copy code")
    assert tab.page.evaluate("() => navigator.clipboard.readText()") == "200002200"
    tab.click("Step back", "Step back")
    assert tab.board == start
    tab.screen.get_by_label("Type or paste").fill("2,3/0,0")
    tab.says("not “3”")
    assert tab.board == start
    tab.screen.get_by_label("Type or paste").fill("2,4/4,2")
    tab.click("Play from here")
    expect(tab.screen.locator(".status.bad:not(:empty)")).to_have_text("No move is left.")


def test_typing_counts_when_it_is_done_and_a_chosen_goal_stays(visit):
    start = "2,2,0/0,0,0/0,0,4"
    tab = visit(f"#/analysis?board={start}&goal=64")
    box = tab.screen.get_by_label("Type or paste")
    box.press_sequentially("2,2,0,0")
    assert (tab.board, tab.screen.locator(".status.bad:not(:empty)").count()) == (start, 0)
    tab.page.keyboard.type("/0,0,0,8\n")
    assert tab.board == "2,2,0,0/0,0,0,8"
    box.select_text()
    tab.page.keyboard.type("2 0\n0 4")
    assert tab.board == "2,2,0,0/0,0,0,8"
    tab.click("Set up this position")
    assert (tab.board, "goal=64" in tab.address) == ("2,0/0,4", True)
    box.press_sequentially("8,0/0,8")
    tab.click("Play from here")
    expect(tab.page.locator("#score")).to_be_visible()
    assert tab.board == "8,0/0,8"


def test_a_position_that_awaits_its_tile_goes_nowhere(visit):
    tab = visit("#/analysis?board=4,0/0,0&slid=1")
    for action in ("Play from here", "Practise from here", "Copy link"):
        tab.click(action)
        tab.says("Place the new tile first")
