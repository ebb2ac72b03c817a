"""Hints, the review and autoplay with blocks, the tough dealer and power-ups."""

import json

from playwright.sync_api import expect

from benchmarks.coach_page import engine_page
from tests.browser.test_history import IMPORT
from tests.games import SAMPLES, play, play_with_power_ups
from tilefold import Board, Game, Rules, load
from tilefold.ai import rank_moves
from tilefold.ai.review import review
from tilefold.core.record import write_record

REVIEW = """async (records) => {
  const { readRecord } = await import("/core/record.js");
  return records.map((record) => reviewGame(coach, readRecord(record)));
}"""


def without_english(report):
    def dropping_text(pairs):
        return {key: value for key, value in pairs if key != "text"}

    return json.loads(json.dumps(report), object_pairs_hook=dropping_text)


def test_reviews_are_the_same_as_pythons_judge_only_slides_and_state_no_chance(browser):
    layouts = [("4x4", [5]), ("4x4", [0, 3, 12, 15]), ("3x3", [4]), ("hex2", [3]), ("3x3", [1, 3])]
    games = [play(Game(Rules(size, blocks=blocks), seed=1), 120) for size, blocks in layouts]
    games.append(play(Game(Rules(dealer="tough"), seed=2), 300))
    games.append(play_with_power_ups(Game(Rules(power_ups=True), seed=3), 150))
    games.append(load(SAMPLES / "record-v2.json"))
    games.append(play(Game(board="4096,x,0,0/2,4,8,0/0,0,0,0/0,0,0,2", seed=4), 20))
    expected = [without_english(review(game).to_dict()) for game in games]
    with engine_page(browser) as page:
        records = [json.loads(write_record(game.record)) for game in games]
        assert page.evaluate(REVIEW, records) == expected
    for game, report in zip(games, expected, strict=True):
        assert (len(report["moves"]), report["level"]) == (game.moves_played, None)
        stated = {(it["before"], it["after"], it["endgame"]) for it in report["moves"]}
        assert stated == {(None, None, None)}


def test_the_computer_sees_a_block_as_a_wall():
    narrow, walled = Board.parse("2,4,8/0,2,16/0,0,32"), Board.parse("2,4,8,x/0,2,16,x/0,0,32,x")
    tall = Board.parse("2,4,8,x/0,2,16,x/0,0,32,x/x,x,x,x")
    assert rank_moves(walled, depth=2) == rank_moves(tall, depth=2)
    assert {it.move for it in rank_moves(tall)} == set(narrow.legal_moves)


def test_the_page_hints_plays_analyses_and_reviews_with_the_new_rules(visit):
    tab = visit("?blocks=5&dealer=tough&power_ups=on&seed=1")
    tab.wander()
    tab.click("Hint")
    advice = tab.page.locator("#advice")
    assert advice.get_attribute("data-move") in Board.parse(tab.board).legal_moves
    assert "%" not in advice.inner_text()
    score = tab.score
    tab.menu("Autoplay")
    tab.page.get_by_label("Speed").select_option(label="Fastest")
    tab.until("(score) => Number(document.getElementById('score').textContent) > score + 50", score)

    tab.go("#/analysis?board=2,x,2/0,0,0/0,0,4").wait_for_board("2,x,2/0,0,0/0,0,4")
    tab.press("down")
    tab.click("Place one at random")
    tab.click("Play from here")
    expect(tab.page.locator("#rules")).to_contain_text("3×3 · Blocks")

    game = load(SAMPLES / "record-v2.json")
    point = review(game).turning_points[0]
    tab.go("#/games").pick(IMPORT, ("game.json", (SAMPLES / "record-v2.json").read_bytes()))
    tab.click("Review")
    tab.says(f"Move {point.turn}")
    tab.wait_for_board(point.board)
