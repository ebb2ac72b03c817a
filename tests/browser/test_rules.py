"""The page's rules are Python's."""

import csv
import json
import random

import pytest

from tests.browser.tab import TILES_ON_THEIR_CELLS
from tests.games import SAMPLES, play, play_with_power_ups
from tilefold import Game, MalformedError, Rules
from tilefold.core.record import write_record
from tilefold.core.rules import rules_fields
from tilefold.core.shapes import SHAPES

REPLAY = """({ Game }, games) => games.map(([rules, seed, moves]) => {
  const game = new Game(rules, { seed });
  const steps = moves.map((move) => game.move(move));
  const trail = steps.map((s) => [s.move, s.cell, s.value, s.gained, s.paths, s.merged]);
  return [trail, game.board.cells, game.score, game.won, game.over];
})"""


def test_games_on_every_shape_are_identical_turn_for_turn(visit):
    asked, expected = [], []
    for index, size in enumerate(SHAPES):
        rules = Rules(size, four_chance=(0.1, 0, 0.5, 1)[index % 4])
        seed = (index * 0x9E3779B9 - 1) % 2**32
        game = play(Game(rules, seed=seed), 200, index)
        board, trail = game.record.start, []
        for turn in game.record.turns:
            slide = board.slide(turn.move)
            board = slide.board.place(turn.cell, turn.value)
            trail.append([*turn, slide.gained, [*map(list, slide.paths)], list(slide.merged)])
        asked.append([rules_fields(rules), seed, [turn.move for turn in game.record.turns]])
        expected.append([trail, list(board.cells), game.score, game.won, game.over])
    tab = visit()
    assert tab.run("core/game.js", REPLAY, asked) == expected
    goals = "(rules, sizes) => sizes.map((size) => rules.makeRules({ size }).goal)"
    assert tab.run("core/rules.js", goals, list(SHAPES)) == [Rules(size).goal for size in SHAPES]


WITH_POWER_UPS = """async ({ Game }, games) => {
  const { makeRules } = await import("~/core/rules.js");
  const { powerUp } = await import("~/core/turns.js");
  const { readRecord, recordFile } = await import("~/core/record.js");
  return games.map(([choices, seed, turns]) => {
    const rules = makeRules(choices);
    if (!rules) return null;
    const game = new Game(rules, { seed });
    for (const [name, ...numbers] of turns) {
      if (name === "undo") game.undo();
      else if (name in game.position.held) game.play(powerUp(name, ...numbers));
      else game.move(name);
    }
    const stored = Game.restore(game.header, game.turns.join(""));
    const again = readRecord(recordFile(stored));
    return [recordFile(again), again.position.held, again.position.moves, again.score, again.over];
  });
}"""


def test_blocks_the_tough_dealer_and_power_ups_are_identical_too(visit):
    asked, expected, chance = [], [], random.Random(1)
    for seed in range(240):
        size = chance.choice(["2x2", "2x3", "3x3", "4x4", "3x6", "hex2", "hex3"])
        blocks = chance.choices(range(SHAPES[size].cell_count), k=chance.randrange(5))
        choices = {"size": size, "blocks": blocks, "dealer": chance.choice(["random", "tough"])}
        try:
            game = Game(Rules(**choices, power_ups=True), seed=seed)
        except MalformedError:
            turns, outcome = [], None
        else:
            play_with_power_ups(game, chance.randrange(150), seed)
            record = json.loads(write_record(game.record))
            turns = record["turns"]
            outcome = [record, game.power_ups, game.moves_played, game.score, game.over]
        asked.append([choices | {"power_ups": True}, seed, turns])
        expected.append(outcome)
    assert {turn[0] for *_, turns in asked for turn in turns} >= {"undo", "swap", "remove"}
    assert {outcome and outcome[-1] for outcome in expected} == {None, True, False}
    tab = visit()
    assert tab.run("core/game.js", WITH_POWER_UPS, asked) == expected

    read_link = """async ({ readGameLink }, code) =>
      (await import("~/core/record.js")).recordFile(await readGameLink(code))"""
    code = (SAMPLES / "link-v2.txt").read_text().strip().partition("#game=")[2]
    sample = json.loads((SAMPLES / "record-v2.json").read_text())
    assert tab.run("services/files/links.js", read_link, code) == sample


def test_a_repeated_move_is_a_redo_even_with_no_seed(visit):
    record = json.loads(write_record(play(Game(seed=1), 20).record)) | {"seed": None}
    repeat = """({ readRecord, recordFile }, record) => {
      const game = readRecord(record);
      for (const step of [game.undo(), game.undo(), game.undo()].reverse()) game.move(step.move);
      return recordFile(game);
    }"""
    assert visit().run("core/record.js", repeat, record) == record | {"undos": 3}


def test_slides_match_the_original(visit, cases):
    with (cases / "original-slides.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    slides = """({ slide, parseBoard, boardText }, rows) => rows
      .map((row) => slide(parseBoard(row.board), row.move))
      .map(({ board, gained }) => [boardText(board), String(gained)])"""
    assert visit().run("core/board.js", slides, rows) == [[r["slid"], r["gained"]] for r in rows]


@pytest.mark.parametrize("size", ["4x4", "2x2", "2x8", "8x8", "hex2", "hex3", "hex4"])
def test_keys_play_the_same_game_as_python(visit, size):
    game = play(Game(Rules(size, "endless"), seed=7), 1000 if size == "4x4" else 30)
    tab = visit(f"?size={size}&goal=endless&seed=7")
    tab.press(*(turn.move for turn in game.record.turns))
    assert tab.shows(game)
    assert tab.page.get_by_text("Game over").is_visible() == game.over
    tab.until(TILES_ON_THEIR_CELLS)
