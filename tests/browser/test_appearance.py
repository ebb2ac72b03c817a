"""Layout, colour and accessibility."""

import math
import re
from itertools import pairwise

import pytest

from tests.browser.tour import RULES_OF_LOOKS
from tilefold import Board
from tilefold.core.shapes import SHAPES

THEMES = ["light", "dark", "contrast"]
OVERFLOWING = """() => [...document.querySelectorAll("#board .tile")].filter((tile) => {
  const range = document.createRange();
  range.selectNodeContents(tile);
  const box = tile.getBoundingClientRect();
  return [...range.getClientRects()].some((text) =>
    text.left < box.left || text.right > box.right || text.top < box.top - 1
    || text.bottom > box.bottom + 1);
}).map((tile) => tile.textContent)"""
OUT_OF_VIEW = """() => [...document.querySelectorAll("#board, .scores dd, a, button")]
  .filter((element) => element.offsetWidth).filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const frame = (element.closest("main") ?? document.documentElement).getBoundingClientRect();
    const cut = element.matches("a, button") && element.scrollWidth > element.clientWidth + 1;
    return cut || left < 0 || top < frame.top || right > frame.right || bottom > frame.bottom + 1;
  }).map((element) => element.id || element.textContent)"""
COVERED = """() => {
  const board = document.getElementById("board").getBoundingClientRect();
  const card = document.getElementById("outcome").getBoundingClientRect();
  return card.left < board.right && card.top < board.bottom;
}"""
TWO_FRAMES = "() => new Promise((on) => requestAnimationFrame(() => requestAnimationFrame(on)))"
WINDOWS = [(320, 568), (568, 320), (390, 844), (844, 390), (768, 1024), (1280, 600)]


def showcase(size, top_rank=18):
    """A board with every tile that fits, and a move to make."""
    shape = SHAPES[size]
    ranks = [top_rank - cell % top_rank for cell in range(shape.cell_count - 1)]
    return f"?board={Board(shape, (*(2**rank for rank in ranks), 0))}"


def in_each(tab, windows):
    for width, height in windows:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate(TWO_FRAMES)
        yield width, height


def test_everything_is_in_view_and_every_number_fits(visit):
    tab = visit()
    boards = [showcase(size) for size in ("2x2", "4x4", "2x8", "8x2", "8x8", "hex4")]
    for query in [*boards, showcase("8x8", 44)]:
        tab.go(query).press("right", "Control+z")
        for window in in_each(tab, WINDOWS):
            faults = tab.page.evaluate(OUT_OF_VIEW) + tab.page.evaluate(OVERFLOWING)
            hidden = tab.screen.evaluate("(main) => main.scrollHeight - main.clientHeight")
            assert (faults, hidden) == ([], 0), (query, window)


@pytest.mark.parametrize(("windows", "font"), [(WINDOWS, 16), ([(360, 640)], 32)])
def test_no_card_covers_the_board_or_pushes_a_control_out_of_view(visit, windows, font):
    tab = visit("?board=1024,1024,0,0/0,0,0,0/0,0,0,0/2,0,0,0", size=windows[0])
    if font != 16:
        tab.set_system_font(font)
    tab.click("Hint")
    tab.page.wait_for_selector("#advice")
    for window in in_each(tab, windows):
        assert tab.page.evaluate(OUT_OF_VIEW) == [], window
    for query in ("", "?board=8,8/4,2&four_chance=1&goal=32"):
        if query:
            tab.go(query)
        tab.press("left")
        for window in in_each(tab, windows):
            found = (tab.page.evaluate(COVERED), tab.page.evaluate(OUT_OF_VIEW))
            assert found == (False, []), window


def linear(colour):
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def luminance(colour):
    red, green, blue = linear(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def lab(colour):
    red, green, blue = linear(colour)
    x = ((0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.9505) ** (1 / 3)
    y = luminance(colour) ** (1 / 3)
    z = ((0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.089) ** (1 / 3)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("look", ["numbers", "classic"])
@pytest.mark.parametrize("theme", THEMES)
def test_tiles_read_well_and_differ_from_their_neighbours(visit, theme, look):
    tab = visit(showcase("5x4"), settings={"theme": theme, "look": look})
    colours = tab.page.evaluate("""() => [...document.querySelectorAll(".tile")].slice(0, 18)
      .map((tile) => getComputedStyle(tile)).map((css) => [css.backgroundColor, css.color])""")
    for fill, ink in colours:
        darker, lighter = sorted([luminance(fill), luminance(ink)])
        assert (lighter + 0.05) / (darker + 0.05) >= (7 if theme == "contrast" else 4.5), fill
    assert len({fill for fill, _ in colours}) == 18
    for (fill, _), (neighbour, _) in pairwise(colours):
        assert math.dist(lab(fill), lab(neighbour)) > 15, (fill, neighbour)


def test_the_theme_follows_the_system(visit):
    def page_luminance(scheme):
        page = visit(color_scheme=scheme).page
        return luminance(
            page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        )

    assert page_luminance("dark") < 0.05 < 0.8 < page_luminance("light")


@pytest.mark.animated
@pytest.mark.slow
def test_axe_finds_nothing_on_the_board(visit):
    def check_each_theme():
        for theme in THEMES:
            change = "(it, theme) => it.changeSettings({ theme })"
            tab.run("services/storage/settings.js", change, theme)
            assert tab.page.get_attribute("html", "data-theme") == theme
            assert tab.axe(*(() if theme == "light" else RULES_OF_LOOKS)) == [], theme

    tab = visit(showcase("5x4"), size=(360, 640))
    check_each_theme()
    tab.go("?board=8,8/4,2&four_chance=1").press("left")
    check_each_theme()
    tab.go("?size=hex3").go("?size=wrong").page.wait_for_selector("#pad")
    check_each_theme()
