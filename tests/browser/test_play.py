from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.tab import TILES_ON_THEIR_CELLS
from tests.games import play
from tilefold import Game, Rules

pytestmark = pytest.mark.animated

PAIR = "2,2,0,0/0,0,0,0/0,0,4,0/0,0,0,0"


def test_a_move_scores_animates_and_is_announced(visit):
    tab = visit(f"?board={PAIR}&seed=7")
    assert (tab.page.url, tab.board) == (tab.url, PAIR)
    animated = tab.page.evaluate("""() => {
      document.body.getBoundingClientRect();
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", code: "ArrowLeft" }));
      return document.getAnimations().map((a) => a.effect.getKeyframes()[0].transform);
    }""")
    assert {"translate", "scale", "translateY"} == {start.split("(")[0] for start in animated}
    game = Game(board=PAIR, seed=7)
    turn = game.move("left")
    assert tab.shows(game)
    expect(tab.page.locator("#gain")).to_have_text("+4")
    place = f"row {turn.cell // 4 + 1}, column {turn.cell % 4 + 1}"
    expect(tab.page.locator("#announcer")).to_have_text(
        f"Left. Made 4. New {turn.value} in {place}. Score 4."
    )
    assert tab.page.get_by_role("gridcell", name="empty").count() == 13


@pytest.mark.parametrize("size", ["4x4", "hex3"])
def test_tiles_and_names_catch_up_with_moves_at_any_pace(visit, size):
    game = play(Game(Rules(size), seed=7), 30)
    tab = visit(f"?size={size}&seed=7")
    for turn, pause in zip(game.record.turns, cycle([0, 20, 0, 60, 130])):
        tab.press(turn.move)
        tab.page.wait_for_timeout(pause)
    assert tab.shows(game)
    tab.until(TILES_ON_THEIR_CELLS)
    empty = tab.page.get_by_role("gridcell", name="empty")
    expect(empty).to_have_count(game.board.cells.count(0))
    tab.press("Control+z", "Control+z", "Control+y")
    tab.until(TILES_ON_THEIR_CELLS)


def test_a_screen_reader_can_follow_a_board_that_never_pauses(visit):
    tab = visit("?size=8x8&goal=endless&seed=7")
    tab.page.evaluate("""() => {
      const keys = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];
      setInterval(() => {
        keys.push(keys.shift());
        dispatchEvent(new KeyboardEvent("keydown", { key: keys[0], code: keys[0] }));
      }, 30);
    }""")
    expect(tab.page.get_by_role("gridcell", name="32", exact=True).first).to_be_attached()


def test_a_tile_that_is_shown_again_keeps_nothing_of_its_last_slide(visit):
    """The second move deals a 2 while the first one's two have yet to meet."""
    tab = visit("?board=0,0,2,2/0,0,0,0/0,0,0,0/0,0,0,0&seed=7&four_chance=0")
    assert tab.page.evaluate("""() => {
      for (const key of ["ArrowLeft", "ArrowDown"])
        dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
      return [...document.querySelectorAll("#board .tiles > *")].slice(0, 2).map((tile) =>
        tile.getAnimations().map((a) => a.effect.getKeyframes()[0].transform)).sort();
    }""") == [[], ["scale(0)"]]


@pytest.mark.parametrize(("text", "time"), [("8", 20), ("2", 90)])
def test_a_tile_that_moves_again_midway_goes_on_from_where_it_is(visit, text, time):
    """The 8 is still sliding, or the new 2 is still growing, when the next move comes."""
    tab = visit("?board=0,0,0,8/0,0,0,0/0,0,0,0/0,0,0,0&seed=7&four_chance=0")
    before, after, rest = tab.page.evaluate(
        """([text, time]) => {
          const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
          press("ArrowLeft");
          const tiles = [...document.querySelectorAll("#board .tile")];
          const tile = tiles.find((it) => it.textContent === text);
          const boxAt = (time) => {
            const [animation] = tile.parentElement.getAnimations();
            animation.currentTime = time ?? animation.effect.getTiming().delay;
            const { x, y, width, height } = tile.getBoundingClientRect();
            return [x + width / 2, y + height / 2, width];
          };
          const before = boxAt(time);
          press("ArrowDown");
          return [before, boxAt(), boxAt(300)];
        }""",
        [text, time],
    )
    assert after[:2] == pytest.approx(before[:2], abs=1)
    assert -0.01 < (after[2] - before[2]) / rest[2] < 0.25
    assert rest[1] > after[1]


@pytest.mark.parametrize("how", [{"reduced_motion": "reduce"}, {"settings": {"animation": "off"}}])
def test_nothing_moves_when_asked(visit, how):
    tab = visit(f"?board={PAIR}", **how)
    assert tab.page.evaluate("""() => {
      document.body.getBoundingClientRect();
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", code: "ArrowLeft" }));
      return [document.getElementById("score").textContent, document.getAnimations().length];
    }""") == ["4", 0]


def test_you_win_once_and_then_get_quiet_notes(visit):
    tab = visit("?board=1024,1024,1024,1024/0,0,0,0/0,0,0,0/0,0,0,0")
    tab.press("left")
    expect(tab.page.get_by_text("You win")).to_be_visible()
    expect(tab.button("Keep playing")).to_be_focused()
    tab.press("Enter", "Control+z", "left")
    tab.page.reload()
    tab.press("left")
    expect(tab.notice).to_have_text("You reached 4096.")
    expect(tab.page.get_by_text("You win")).to_be_hidden()


def test_a_game_that_starts_at_its_goal_says_nothing(visit):
    tab = visit("?board=2048,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
    tab.press("right")
    assert tab.page.locator("#outcome").is_hidden()
    assert tab.notice.text_content() == ""


def test_winning_and_locking_says_both_and_can_be_undone(visit):
    tab = visit("?board=8,8/4,2&four_chance=1")
    tab.press("left")
    outcome = tab.page.locator("#outcome")
    expect(outcome).to_contain_text("You win")
    expect(outcome).to_contain_text("Game over")
    expect(tab.button("Keep playing")).to_be_hidden()
    tab.click("Undo")
    assert (tab.board, outcome.is_hidden()) == ("8,8/4,2", True)
    tab.press("left")
    tab.click("Try again")
    assert (tab.score, outcome.is_hidden()) == (0, True)


def test_a_bad_address_is_explained_and_leaves_the_game_alone(visit):
    tab = visit()
    tab.wander()
    board = tab.board
    for query, cause in [
        ("board=2,3/0,0", "board"),
        ("board=0,0/0,0", "board"),
        ("board=", "board"),
        ("size=9x9", "size"),
        ("size=3x3&board=2,0/0,0", "size"),
        ("size=0&board=2,0/0,0", "size"),
        ("goal=4", "goal"),
        ("four_chance=", "four_chance"),
        ("four_chance=1.5", "four_chance"),
        ("seed=4294967296", "seed"),
        ("seed=-1", "seed"),
    ]:
        tab.go(f"?{query}")
        expect(tab.notice).to_contain_text(f"link’s {cause} is not valid")
        assert (tab.board, tab.page.url) == (board, tab.url)


def test_of_quick_moves_a_screen_reader_is_told_the_last(visit):
    tab = visit("?board=2,2,4,8/0,0,0,0/0,0,0,0/0,0,0,0&seed=1")
    told = tab.page.evaluate("""() => ["ArrowLeft", "ArrowDown"].map((key) => {
      dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
      return document.getElementById("announcer").textContent.split(".")[0];
    })""")
    assert told == ["Left", "Left"]
    expect(tab.page.locator("#announcer")).to_contain_text("Down.")


def test_the_menu_closes_for_a_move_but_not_for_a_change_in_the_background(visit):
    tab = visit("?board=2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
    tab.click("More")
    tab.run("main.js", "({ session }) => session.refresh()")
    expect(tab.page.locator("#menu")).to_have_attribute("aria-expanded", "true")
    tab.run("main.js", "({ session }) => { session.move('right') }")
    expect(tab.page.locator("#menu")).to_have_attribute("aria-expanded", "false")


def test_escape_closes_the_menu_each_time_and_leaves_the_focus_alone_otherwise(visit):
    tab = visit()
    opener = tab.page.locator("#menu")
    for _ in range(2):
        tab.click("More")
        tab.press("Tab", "Escape")
        expect(opener).to_have_attribute("aria-expanded", "false")
        expect(opener).to_be_focused()
    tab.press("Tab", "Escape")
    expect(opener).not_to_be_focused()


def test_a_postponed_task_runs_once_at_its_latest_time_even_if_another_fails(visit):
    tab = visit(script="addEventListener('error', (event) => event.preventDefault())")
    ran = tab.run(
        "services/postpone.js",
        """({ cancel, postpone }) => new Promise((done) => {
          const ran = [];
          const [late, dropped] = ["late", "dropped"].map((name) => () => ran.push(name));
          const again = () => ran.push("again") < 2 && postpone(again, 0);
          const last = () => done(ran);
          postpone(() => { throw new Error("on purpose"); }, 0);
          postpone(late, 0);
          postpone(dropped, 0);
          postpone(again, 0);
          postpone(late, 200);
          postpone(last, 200);
          cancel(dropped);
        })""",
    )
    assert ran == ["again", "again", "late"]
