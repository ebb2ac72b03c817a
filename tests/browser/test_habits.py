"""Where Learn starts: from a habit to its lesson and its puzzles."""

from playwright.sync_api import expect

from tests.browser.test_learn import LESSONS, PUZZLES, solve
from tests.browser.test_progress import SAMPLE, holding


def test_every_habit_has_a_lesson_and_five_puzzles_that_are_new_each_time(visit):
    tab = visit("#/learn/habits/unlock")
    for number in range(1, 6):
        tab.says(f"Puzzle {number} of 5")
        if number == 3:
            tab.page.reload()
        solve(tab, PUZZLES[f"lock-{number}"])
        tab.says("Next puzzle" if number < 5 else "That was the last one")
        tab.press("Enter")
    tab.go("#/learn/habits/unlock").wait_for_board(PUZZLES["lock-6"]["board"])
    for place in ("constructor", "room?step=6", "room?puzzles=make-1"):
        tab.go(f"#/learn/habits/{place}").says("no such lesson or puzzle")

    exercises = tab.run("widgets/habit-links.js", "(it) => Object.fromEntries(it.EXERCISES)")
    assert list(exercises) == tab.run("coach/habits.js", "(it) => it.HABITS")
    for exercise in exercises.values():
        assert exercise["lesson"] in LESSONS
        assert f"{exercise['theme']}-5" in PUZZLES


def test_learn_starts_with_the_habit_of_the_last_games(visit):
    def after(*games, done=()):
        [kept] = SAMPLE["reviews"].values()
        reviews = {f"g-{at}": kept | {"habits": it, "updated": at} for at, it in enumerate(games)}
        lessons = {id: {"steps": 4, "done": True} for id in done}
        return visit(
            "#/learn", script=f"{holding('reviews', reviews)};{holding('lessons', lessons)}"
        )

    def first_card(tab):
        return tab.page.locator("#today > :first-child")

    expect(first_card(after())).to_contain_text("How tiles merge")
    expect(first_card(after({"room": 1}))).to_contain_text("Pick a corner")
    games = [*[{"corner": 9}] * 6, *[{"unlock": 2}] * 3, None]
    tab = after(*games)
    expect(first_card(tab)).to_contain_text(
        "free to slide. That happened in 3 of your last 5 games"
    )
    tab.click("Take the lesson")
    tab.wait_for_board(LESSONS["lock"]["steps"][0]["board"])
    tab = after(*games, done=["lock"])
    expect(first_card(tab).locator(".primary")).to_have_text("Solve five puzzles")
    tab.says("Your next lesson")
