"""Your own mistakes, practice, and how progress is kept."""

import json
import re
from datetime import UTC, datetime, timedelta
from statistics import geometric_mean

from playwright.sync_api import expect

from tests.browser.test_damage import damaged
from tests.browser.test_history import IMPORT, LINK
from tests.browser.test_learn import PUZZLES, solve, totals
from tests.browser.test_screens import LOST
from tests.games import SAMPLES, play
from tilefold import Game
from tilefold.ai.review import review

FIRST, SAMPLE = (json.loads((SAMPLES / f"progress-v{n}.json").read_bytes()) for n in (1, 2))
BACKUP = json.loads((SAMPLES / "backup-v2.json").read_bytes()) | {"player": None}
[(MISTAKE_ID, MISTAKE)] = SAMPLE["mistakes"].items()
NEARLY = "0,0,0,0/0,0,0,0/0,0,0,0/64,32,16,16"


def stored(tab, section):
    return json.loads(tab.storage().get(f"tilefold:progress:{section}", "{}")).get("entries", {})


def holding(section, entries, version=2):
    text = json.dumps(json.dumps({"version": version, "entries": entries}))
    return f"localStorage['tilefold:progress:{section}'] ??= {text}"


def test_a_review_brings_its_turning_points_back(visit):
    game = play(Game(seed=5), 1000)
    report = review(game)
    tab = visit(LINK)
    tab.click("Review")
    tab.says("Inaccuracies")
    assert stored(tab, "reviews") == stored(tab, "mistakes") == {}

    tab.go("?seed=5").play_at_once(LOST)
    tab.click("Review")
    tab.says("Inaccuracies")
    position = tab.board
    boards = {mistake["board"] for mistake in stored(tab, "mistakes").values()}
    assert boards >= {str(point.board) for point in report.turning_points} > set()
    tab.click("Practise from here")
    tab.says("No tries yet")
    assert tab.board == position
    assert tab.open("Learn", "to try again").board == position


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_mastered(visit):
    untried = MISTAKE | {"answered": 0, "changed": 0, "streak": 0}
    tab = visit(script=holding("mistakes", {MISTAKE_ID: untried}), timezone_id="UTC")
    right, wrong = MISTAKE["sound"][0], MISTAKE["move"]

    def on_day(day):
        tab.page.clock.set_fixed_time(datetime(2031, 3, 1, 12, tzinfo=UTC) + timedelta(day))
        return tab.go("#/learn").go("#/learn/mistakes")

    def answer(day, *moves):
        on_day(day).wait_for_board(MISTAKE["board"])
        tab.press(*moves)

    on_day(0).click("Do not ask again")
    tab.says("None yet")
    tab.tap(tab.button("Undo"))
    stale = tab.another("#/learn/mistakes")
    stale.wait_for_board(MISTAKE["board"])
    answer(0, right)
    tab.says("comes back in 2 days")
    stale.press(right)
    stale.says("comes back in 2 days")
    on_day(1).says("The next comes back on March 3")
    answer(2, wrong)
    tab.says("In the game you played")
    tab.page.reload()
    tab.click("Show me")
    tab.press(right)
    tab.says("comes back tomorrow")
    for day, words in [
        (3, "in 2 days"),
        (5, "in 5 days"),
        (10, "in 14 days"),
        (24, "mastered"),
    ]:
        on_day(day - 1).says("Done for today")
        answer(day, right)
        tab.says(words)
    on_day(999).says("All mastered")


def test_a_much_better_move_solves_a_mistake_even_one_of_version_1(visit):
    board = "2,4,8,2/2,2,4,32/128,32,2,4/256,128,32,8"
    due = {"board": board, "move": "down", "sound": ["left"], "streak": 0, "answered": 0}
    mistake = FIRST["mistakes"][MISTAKE_ID] | due
    tab = visit("#/learn/mistakes", script=holding("mistakes", {"old": mistake}, 1))
    tab.wait_for_board(board)
    tab.press("right")
    tab.says("Right is much better than Down. Left is best.")
    assert stored(tab, "mistakes")["old"]["streak"] == 1


def test_statistics_show_levels_tiles_and_rescues_over_time(visit):
    keep = """async ({ archive, entryOf }, games) => {
      const [{ newSaved }, { Game }, { CLASSIC }] = await Promise.all(
        ["services/storage/saved-game.js", "core/game.js", "core/rules.js"]
          .map((name) => import(`~/${name}`)));
      await archive(games.map(([seed, moves, notes], at) => {
        const saved = newSaved(new Game(CLASSIC, { seed }), "solo");
        for (const move of moves) saved.game.move(move);
        Object.assign(saved.notes, notes, { updated: at + 1 });
        return entryOf(saved);
      }));
    }"""

    def coached(rescues, unchecked=0):
        coaching = {"rescuedAt": [], "unchecked": unchecked, "strict": False, "hinted": False}
        return [5, LOST, {"rescues": rescues, "coaching": coaching}]

    games = [play(Game(seed=seed), 1000) for seed in (1, 2, 3, 5)]
    own = [[it.record.seed, [turn.move for turn in it.record.turns], {}] for it in games]
    left_out = [[5, LOST, {"origin": "import"}], [5, LOST[:30], {}], coached(1, unchecked=50)]
    tab = visit("#/learn")
    tab.run("services/storage/archive.js", keep, [*own, coached(14), coached(9), *left_out])
    tab.go("#/games/statistics")
    levels = [review(game).to_dict()["level"] for game in games]
    bars = tab.page.locator("#levels a")
    expect(bars).to_have_count(4)
    for bar, game, level in zip(bars.all(), games, levels, strict=True):
        words = f"top tile {game.board.top_tile}, level {level:,}$"
        expect(bar).to_have_accessible_name(re.compile(words))
    level = float(f"{geometric_mean(levels[1:]):.2g}")
    expect(tab.page.locator("#levels header b")).to_have_text(f"{level:,.0f}")
    expect(tab.page.locator("#rescues a > :first-child")).to_have_text(["14", "9"])
    assert tab.axe() == []
    tab.tap(bars.last)
    expect(tab.page.locator("#level dd")).to_have_text(f"{levels[-1]:,}")


def test_the_moves_of_autoplay_and_those_before_a_copy_are_not_the_players_mistakes(visit):
    kept = """async ({ keepReview }, cases) => {
      const [{ saveGame }, { newSaved }, { Game }, { loadProgress }] = await Promise.all(
        ["services/storage/active-games.js", "services/storage/saved-game.js", "core/game.js",
          "services/storage/progress.js"].map((name) => import(`~/${name}`)));
      const counts = [];
      for (const [notes, moment] of cases) {
        const saved = newSaved(new Game(moment.rules, { seed: 1 }), "solo");
        saveGame({ ...saved, notes: { ...saved.notes, ...notes } });
        const review = { turning_points: [moment], accuracy: 0, habits: {}, moves: [] };
        await keepReview(saved.notes.id, moment.rules, review);
        counts.push(loadProgress("mistakes").size);
      }
      return counts;
    }"""
    tenth = MISTAKE | {"turn": 10, "best": "right"}
    notes = [{"autoplayedFrom": 9}, {"copiedAt": 10}, {"copiedAt": 9, "autoplayedFrom": 10}]
    assert visit().run("services/mistakes.js", kept, [(it, tenth) for it in notes]) == [0, 0, 1]


def test_progress_of_version_1_opens_without_its_chances_and_a_review_fills_it_in(visit):
    sections = {name: entries for name, entries in FIRST.items() if name != "version"}
    script = ";".join(holding(name, entries, 1) for name, entries in sections.items())
    tab, restored = visit("#/games", script=script), visit("#/games")
    upgraded = FIRST | {"version": 2}
    unknown = {"better": None, "before": None, "after": None, "unsolved": False}
    upgraded["mistakes"] = {MISTAKE_ID: FIRST["mistakes"][MISTAKE_ID] | unknown}
    unknown = {"level": None, "habits": None, "updated": 0}
    upgraded["reviews"] = {id: kept | unknown for id, kept in FIRST["reviews"].items()}
    restored.pick(IMPORT, ("backup", json.dumps(BACKUP | {"progress": FIRST}).encode()))
    expect(restored.notice).to_contain_text("Backup restored")
    for either in (tab, restored):
        assert either.run("services/storage/progress.js", "(it) => it.progressFile()") == upgraded

    found_again = {MISTAKE_ID: MISTAKE | {"answered": 0, "changed": 0, "streak": 0}}
    add = "({ addProgress }, entries) => addProgress('mistakes', entries)"
    tab.run("services/storage/progress.js", add, found_again)
    assert stored(tab, "mistakes") == SAMPLE["mistakes"]


def test_practice_deals_fresh_tiles_and_tallies_every_try_in_every_tab(visit):
    tab = visit(f"#/analysis?board={NEARLY}")
    game = tab.another()
    game.wander()
    before = game.board, game.score, game.best
    tab.click("Practise from here")
    tab.says("Make 128")
    other = tab.another(tab.address)
    ends = set()
    for _ in range(6):
        tab.wait_for_board(NEARLY)
        tab.press("left", "left", "left")
        tab.says("You made it, in 3 moves")
        ends.add(tab.board)
        tab.press("Enter")
    assert len(ends) > 1
    other.says("Made it in 6 of 6 tries")
    other.press("up")
    midway = other.board
    other.page.reload()
    other.says("Made it in 6 of 6 tries")
    assert other.board == midway
    other.click("Give up this try")
    for either in (tab, other):
        either.says("Made it in 6 of 7 tries")
    tab.page.get_by_label("Aim").select_option(label="Survive 20 moves")
    tab.says("No tries yet")
    game.page.reload()
    assert (game.board, game.score, game.best) == before


def test_practice_ends_when_stuck_and_refuses_what_cannot_be_practised(visit):
    tab = visit("#/learn/practice?board=0,32/8,16&moves=1")
    tab.says("Survive 1 move")
    tab.press("left")
    tab.says("Stuck after 1 move")
    tab.says("Made it in 0 of 1 try")
    for query, cause in [
        ("board=3", "board is not valid"),
        ("board=0,0/0,0", "at least one tile"),
        ("board=2,4/4,2", "nothing to practise"),
        (f"board={NEARLY}&goal=64", "aim is not valid"),
        (f"board={NEARLY}&four_chance=2", "four_chance is not valid"),
    ]:
        tab.go(f"#/learn/practice?{query}").says(cause)


def test_a_restore_merges_progress_and_a_second_changes_nothing(visit):
    [(drill, tally)] = SAMPLE["practice"].items()
    later = {MISTAKE_ID: MISTAKE | {"streak": 3, "changed": MISTAKE["changed"] + 1}}
    lessons = {"merge": {"steps": 1, "done": False}, "lock": {"steps": 2, "done": False}}
    here = {"mistakes": later, "lessons": lessons}
    here["practice"] = {drill: {"tries": {"a-1": True}, "at": 1}}
    tab = visit("#/learn/puzzles/room-1", script=";".join(map(holding, here, here.values())))
    solve(tab, PUZZLES["room-1"])
    merged = SAMPLE | {
        "mistakes": later,
        "lessons": lessons | SAMPLE["lessons"],
        "puzzles": stored(tab, "puzzles") | SAMPLE["puzzles"],
        "practice": {drill: tally | {"tries": tally["tries"] | {"a-1": True}}},
        "skills": {"puzzles": stored(tab, "skills")["puzzles"] | {"bestRun": 7}},
    }
    tab.open("My games")
    for _ in range(2):
        tab.pick(IMPORT, ("backup", json.dumps(BACKUP | {"progress": SAMPLE}).encode()))
        expect(tab.notice).to_contain_text("Backup restored")
        assert json.loads(tab.back_up())["progress"] == merged
        tab.tap(tab.page.locator("#notice-close"))
    expect(totals(tab.open("Learn"))).to_have_text(["1 / 8", f"2 / {len(PUZZLES)}", "0 / 1"])
    tab.says("Made it in 2 of 3 tries")

    tab.open("My games")
    for faulty, cause in [({"version": 3}, "newer"), ({"puzzles": {"a": {}}}, "damaged")]:
        tab.pick(IMPORT, ("backup", json.dumps(BACKUP | {"progress": SAMPLE | faulty}).encode()))
        expect(tab.notice).to_contain_text(cause)


def test_a_damaged_section_is_set_aside_and_the_others_stay(visit):
    script = holding("lessons", SAMPLE["lessons"]) + ";" + holding("puzzles", {"make-1": 7})
    tab = visit("#/learn", script=script)
    expect(totals(tab)).to_have_text(["1 / 8", f"0 / {len(PUZZLES)}"])
    expect(tab.warning).to_contain_text("set aside")


def test_whatever_stands_in_a_field_of_progress_is_read_or_refused(visit):
    outcomes = """({ readProgressFile }, text) => [...new Set(JSON.parse(text).map((file) => {
      try {
        readProgressFile(file)();
        return "read";
      } catch (error) {
        return error.key ?? error.stack;
      }
    }))].sort()"""
    tab = visit()
    found = tab.run("services/storage/progress.js", outcomes, json.dumps(list(damaged(SAMPLE))))
    assert found == ["fault.damaged", "fault.newer", "read"]
    # An entry that would not be read back is not written, so it takes no others with it.
    add = """({ addProgress, loadProgress }) => {
      addProgress("puzzles", { late: { solved: 1e15, clean: true } });
      return ["make-1", "late"].map((id) => loadProgress("puzzles").has(id));
    }"""
    assert tab.run("services/storage/progress.js", add) == [True, False]
    tab.open("Learn").says("Puzzles solved")
