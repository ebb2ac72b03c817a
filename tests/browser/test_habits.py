"""From a habit to its lesson and its puzzles."""

from tests.browser.test_learn import LESSONS, PUZZLES, solve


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
