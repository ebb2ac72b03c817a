"""The Today card and its streak, the puzzle run, and puzzles that follow the player."""

import json

from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_learn import PUZZLES, solve, wrong_move
from tests.browser.test_progress import FIRST

DAY = 86400
MERGE = "(it, file) => it.readProgressFile(file)()"
# A player who solves puzzles of their own level half of the time, and easier ones more often.
SHARE_SOLVED = """async ({ levelsOf, nextForPlayer, noteTry }, strength) => {
  const all = await (await import("~/screens/learn/data.js")).loadPuzzles();
  const levels = levelsOf(all);
  localStorage.clear();
  let solved = 0;
  for (let tried = 0; tried < 80; tried++) {
    const { id } = nextForPlayer(all, all);
    const luck = (tried * 0.618) % 1;
    const solves = luck < 1 / (1 + Math.exp(8 * (levels.get(id) - strength)));
    noteTry(id, solves);
    if (tried >= 20) solved += solves;
  }
  return solved / 60;
}"""


def shown_puzzle(tab):
    board = tab.board
    return next(it for it in PUZZLES.values() if it["board"] == board)


def test_a_first_visit_has_the_card_and_downloads_nothing_for_it(visit):
    tab = visit()
    tab.page.wait_for_load_state("networkidle")
    expect(tab.page.locator(".today a")).to_have_count(2)
    fetched = tab.page.evaluate(
        "() => performance.getEntriesByType('resource').map((it) => it.name)"
    )
    assert [name for name in fetched if name.endswith((".js", ".css", ".json"))] == []


def test_today_lists_what_waits_and_any_of_it_keeps_one_streak(visit, site):
    tab = visit("api/health", url=site.url, **PHONE)
    tab.page.clock.set_fixed_time(site.clock())
    today = tab.go().page.locator(".today")
    expect(today.locator("b")).to_have_text(["Daily challenge", "Puzzle of the day"])
    expect(today).not_to_contain_text("streak")
    tab.tap(today.get_by_role("link", name="Puzzle of the day"))
    tab.says("Copy link")
    solve(tab, shown_puzzle(tab))
    tab.open("Play").says("1-day streak")
    expect(today).to_contain_text("Solved today")

    tab.page.clock.set_fixed_time(site.clock() + DAY)
    tab.run("services/storage/progress.js", MERGE, FIRST)
    tab.go("#/compete/ranked?size=5x5").click("Play")
    tab.says("End game")
    tab.wander()
    tab.open("Play").says("2-day streak")
    expect(today.locator("b")).to_contain_text(["Your mistakes", "Ranked 5×5"])
    expect(today).not_to_contain_text("Solved today")
    expect(today).to_be_in_viewport(ratio=1)
    assert today.bounding_box()["height"] < tab.page.locator("#board").bounding_box()["height"] / 3
    assert tab.axe() == []

    progress = tab.run("services/storage/progress.js", "(it) => it.progressFile()")
    tab.page.clock.set_fixed_time(site.clock() + 3 * DAY)
    tab.page.reload()
    tab.says("Puzzle of the day")
    expect(today).not_to_contain_text("streak")
    # Another device was used on the day between.
    between = {max(map(int, progress["days"])) + 1: {"puzzle": False}}
    tab.run(
        "services/storage/progress.js", MERGE, json.loads(json.dumps(progress | {"days": between}))
    )
    tab.page.reload()
    tab.says("3-day streak")


def test_a_run_gets_harder_outlasts_a_reload_and_ends_at_a_miss(visit):
    tab = visit().open("Learn", "Puzzle run")
    ids = []
    for count in range(1, 4):
        tab.says(f"{count - 1} solved")
        ids.append((puzzle := shown_puzzle(tab))["id"])
        solve(tab, puzzle)
        tab.says(f"{count} solved · best run {count}")
        tab.press("Enter")
    puzzle = shown_puzzle(tab)
    tab.page.reload()
    tab.wait_for_board(puzzle["board"])
    assert tab.button("Hint").count() == 0
    tab.press(wrong_move(puzzle))
    tab.says("The run ends here, with 3 solved.")
    assert tab.axe() == []
    tab.click("New run")
    tab.says("0 solved · best run 3")
    tab.open("Learn").says("Best run: 3")
    levels = tab.run(
        "screens/learn/difficulty.js",
        "(it, all) => Object.fromEntries(it.levelsOf(all))",
        list(PUZZLES.values()),
    )
    assert levels[ids[0]] < levels[ids[2]]


def test_weak_and_strong_players_both_solve_about_three_in_four(visit):
    tab = visit("#/learn")
    for strength in (0.4, 0.85):
        assert 0.67 < tab.run("screens/learn/difficulty.js", SHARE_SOLVED, strength) < 0.83
