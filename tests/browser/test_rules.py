"""The page's rules are Python's."""

import csv

import pytest

from tests.games import play
from tilefold import Game, Rules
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
        asked.append([vars(rules), seed, [turn.move for turn in game.record.turns]])
        expected.append([trail, list(board.cells), game.score, game.won, game.over])
    tab = visit()
    assert tab.run("core/game.js", REPLAY, asked) == expected
    goals = "(rules, sizes) => sizes.map((size) => rules.makeRules({ size }).goal)"
    assert tab.run("core/rules.js", goals, list(SHAPES)) == [Rules(size).goal for size in SHAPES]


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
    # However fast the moves came, the tiles end up on their cells.
    tab.until("""() => {
      const place = (e) => ["x", "y"].map((axis) => e.getBoundingClientRect()[axis]);
      const near = (a, b) => place(a).every((n, axis) => Math.abs(n - place(b)[axis]) <= 1);
      const tiles = [...document.querySelectorAll("#board .tile")];
      const cells = [...document.querySelectorAll("#board [data-value]:not([data-value='0'])")];
      return tiles.length === cells.length && cells.every((cell) =>
        tiles.some((tile) => near(tile, cell) && tile.textContent === cell.dataset.value));
    }""")
