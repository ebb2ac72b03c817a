"""Lessons and puzzles, played in the page."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_offline import CONTROLLED
from tests.servers import static_host
from tilefold import Board
from tilefold.ai.puzzles.answers import after_turn, move_of, right_moves
from tilefold.ai.puzzles.files import SHIPPED, read_file
from tilefold.cli.puzzles import puzzles
from tilefold.server.catalogues import read_catalogues
from tilefold.server.site import WEB, build_site

ENGLISH = read_catalogues(WEB)["en"]
LESSONS = {lesson["id"]: lesson for lesson in read_file(SHIPPED[0])["lessons"]}
PUZZLES = {puzzle["id"]: puzzle for puzzle in read_file(SHIPPED[1])["puzzles"]}
TRAP = LESSONS["avoid"]["steps"][1]
EVERY_FAILURE = """async ({ failureText, lineText, aimText }, positions) => {
  const [{ Game }, { CLASSIC }, { boardOf, readTurn }] = await Promise.all(
    ["core/game.js", "core/rules.js", "screens/learn/data.js"].map((name) => import(`~/${name}`)));
  const texts = new Set(positions.map(aimText));
  const walk = (aim, game, answers) => Object.entries(answers).forEach(([turn, after]) => {
    const next = game.copy();
    const turns = Array.isArray(after) ? [turn, ...after.slice(1)] : [turn];
    const steps = turns.map((it) => next.play(readTurn(it)));
    if (steps.includes(null)) throw new Error(`${turn} cannot be played`);
    if (!Array.isArray(after)) return walk(aim, next, after);
    texts.add(failureText(aim, steps, after[0], aim.moves - game.played - 1));
    if (steps.length > 1) texts.add(lineText(aim, steps, steps.length));
  });
  for (const it of positions) walk(it.aim, new Game(CLASSIC, { board: boardOf(it) }), it.answers);
  return [...texts];
}"""


def solve(tab, position, choice=0):
    """Plays the first, or the last, of the right moves each time."""
    board, answers = Board.parse(position["board"]), position["answers"]
    tab.wait_for_board(board)
    while answers:
        turn, answers = list(right_moves(answers).items())[choice]
        tab.press(move_of(turn))
        board = after_turn(board, turn)
    assert tab.board == str(board)


def wrong_move(position):
    return next(move_of(turn) for turn, it in position["answers"].items() if type(it) is list)


def totals(tab):
    return tab.page.locator("#progress dd")


def test_every_lesson_is_played_to_its_end_by_keyboard(visit):
    tab = visit("#/learn")
    tab.tap(tab.screen.get_by_role("link", name="Start here"))
    for lesson in LESSONS.values():
        for number, step in enumerate(lesson["steps"], 1):
            tab.says(ENGLISH[f"lessons.{lesson['id']}.{number}.say"])
            solve(tab, step, choice=-1)
            tab.says(ENGLISH[f"lessons.{lesson['id']}.{number}.done"])
            tab.press("Enter")
    expect(tab.page.locator("#score")).to_have_text("0")
    expect(totals(tab.open("Learn")).first).to_have_text("8 / 8")
    expect(tab.screen.get_by_role("link", name="Start here")).to_have_count(0)


@pytest.mark.animated
def test_a_wrong_move_is_played_out_at_the_players_pace_and_taken_back(visit):
    tab = visit("#/learn/lessons/avoid?step=2")
    tab.wait_for_board(TRAP["board"])
    tab.page.clock.install()
    tab.press("left")
    tab.page.clock.fast_forward(60_000)
    assert tab.board == "0,0,0,0/4,2,4,2/8,4,16,8/256,128,32,16"
    tab.says("Left needs luck: it works 82% of the time. A new 2 in row 2, column 4 can force")
    tab.says(ENGLISH["lessons.avoid.2.hint"])
    tab.click("See what follows")
    assert tab.board == "4,2,4,2/8,4,16,8/256,128,32,16/2,0,0,0"
    tab.says("The 256 has left its corner")
    tab.press("Enter")
    assert tab.board == TRAP["board"]
    expect(tab.screen).not_to_contain_text("needs luck")


def test_a_right_move_counts_while_a_wrong_one_is_being_played_out(visit):
    puzzle = PUZZLES["make-30"]
    tab = visit("#/learn/puzzles/make-30")
    tab.wait_for_board(puzzle["board"])
    tab.press(wrong_move(puzzle), "Enter", "Enter")
    tab.says(f"The moves are used up, with no {puzzle['aim']['target']}")
    [turn] = right_moves(puzzle["answers"])
    tab.press(move_of(turn))
    assert tab.board == str(after_turn(Board.parse(puzzle["board"]), turn))
    tab.says("Good. 2 moves to go")
    expect(tab.screen.locator(".bad, .wrong")).to_have_count(0)


def test_a_lesson_is_swiped_and_goes_on_where_it_was_left(visit):
    second = LESSONS["merge"]["steps"][1]
    tab = visit("#/learn/lessons/merge", **PHONE)
    tab.says("Swipe")
    tab.touch(tab.stroke("#board", -100, 0))
    tab.says(ENGLISH["lessons.merge.1.done"])
    expect(tab.page.locator("#announcer")).to_contain_text("Made 4.")
    expect(tab.button("Continue")).to_be_in_viewport(ratio=1)
    tab.open("Learn").tap(tab.screen.get_by_role("link", name="Continue: 2 of 4"))
    tab.wait_for_board(second["board"])
    tab.page.reload()
    tab.wait_for_board(second["board"])


def test_puzzles_are_counted_in_every_tab_and_help_costs_the_first_try(visit):
    tab = visit("#/learn/puzzles/make-1")
    theme, home = tab.another("#/learn/themes/make"), tab.another("#/learn")
    solve(tab, PUZZLES["make-1"])
    tab.says("Solved at the first try")
    tab.press("Enter")

    def shown_after(earlier):
        expect(tab.page.locator("#next")).to_be_hidden()
        name = tab.address.removeprefix("#/learn/puzzles/")
        assert name.startswith("make-")
        assert name != earlier
        tab.wait_for_board(PUZZLES[name]["board"])
        return PUZZLES[name]

    second = shown_after("make-1")
    tab.press(wrong_move(second))
    tab.page.reload()
    solve(tab, second)
    tab.click("Next puzzle")
    third = shown_after(second["id"])
    tab.click("Hint")
    hinted = tab.page.locator("#hint-arrow").get_attribute("data-move")
    assert hinted in map(move_of, right_moves(third["answers"]))
    tab.press(hinted)
    tab.click("Undo")
    solve(tab, third)
    expect(theme.button("Puzzle 1, solved at the first try")).to_be_attached()
    expect(theme.page.locator(".puzzle-grid .solved")).to_have_count(2)
    expect(totals(home).nth(1)).to_have_text(f"3 / {len(PUZZLES)}")
    for place in ("puzzles/make-0", "lessons/constructor", "themes/x", "x"):
        tab.go(f"#/learn/{place}").says("no such lesson or puzzle")


def test_the_puzzle_of_the_day_follows_the_date_wherever_one_lives(visit):
    def daily(zone, time):
        tab = visit(timezone_id=zone)
        tab.page.clock.set_fixed_time(time)
        return tab.open("Learn", "Puzzle of the day")

    east = daily("Asia/Shanghai", "2031-03-05T00:10:00+08:00")
    west = daily("America/Los_Angeles", "2031-03-05T23:50:00-08:00")
    [puzzle] = (it for it in PUZZLES.values() if it["board"] == east.board)
    solve(west, puzzle)
    solved = west.board
    west.open("Learn", "Solved today").says("Solved today. There is a new one tomorrow")
    assert west.board == solved
    west.click("Play it again")
    assert west.board == puzzle["board"]
    west.page.clock.set_fixed_time("2031-03-06T00:10:00-08:00")
    west.page.reload()
    assert west.open("Learn", "A new one every day").board != puzzle["board"]


@pytest.mark.parametrize("language", ["en", "zh-CN"])
def test_every_answer_can_be_played_and_put_into_words(visit, language):
    tab = visit("#/learn", locale=language)
    expect(totals(tab).first).to_be_visible()
    steps = [step for lesson in LESSONS.values() for step in lesson["steps"]]
    texts = tab.run("screens/learn/aim-text.js", EVERY_FAILURE, [*steps, *PUZZLES.values()])
    foreign = "[a-z]" if language == "zh-CN" else r"[a-z]\.[a-z]|undefined|NaN|\b0 more"
    assert len(texts) > 300
    assert [text for text in texts if re.search(foreign, text)] == []


def test_a_lesson_that_holds_its_own_text_is_played_offline_from_a_static_host(visit, tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    path = web / SHIPPED[0].relative_to(WEB)
    words = {"en": "Added without code"}
    step = {"board": "0,0,0,0/0,0,0,0/0,0,0,0/8,8,0,0", "say": words, "hint": words, "done": words}
    step["aim"] = {"kind": "build", "moves": 1, "target": 16}
    lesson = {"id": "own", "title": words, "rule": words, "steps": [step]}
    lesson["practice"] = {"board": step["board"], "goal": 32}
    path.write_text(json.dumps(read_file(path) | {"lessons": [lesson]}))
    puzzles(path, write=True)
    for name, content in build_site(web, served=False).files.items():
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_bytes(content)
    with static_host(tmp_path) as host:
        tab = visit(url=f"{host}site/", service_workers="allow", locale="zh-CN")
        tab.until(CONTROLLED)
    tab.page.context.set_offline(True)
    tab.page.reload()
    tab.open("学习", "1. Added without code")
    solve(tab, read_file(path)["lessons"][0]["steps"][0])
    tab.click("练一练")
    tab.says("合出 32")
    solve(tab.go("#/learn/puzzles/survive-1"), PUZZLES["survive-1"])
    expect(totals(tab.open("学习"))).to_have_text(["1 / 1", f"1 / {len(PUZZLES)}"])
