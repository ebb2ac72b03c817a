"""A room's results as a spreadsheet: a row for each player, and four columns for each round."""

import csv
import io
from collections.abc import Mapping

import regex

from tilefold.online import standings
from tilefold.online.match import Match

# Where a spreadsheet would see a formula, a number, a date or a truth value in a name. Some split
# rows at semicolons, so what follows one could start a cell as well.
_NOT_TEXT = regex.compile(
    r"^(?=[\p{N}\p{P}\p{Sm}\p{Sc}]|(true|false)$"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\d\W]*$)"
    r'|(?<=;)(?=[\s"]*[-=+@])',
    regex.IGNORECASE,
)


def as_text(name: str) -> str:
    """An apostrophe is the spreadsheets' own sign for "this is text"."""
    return _NOT_TEXT.sub("'", name)


def results_csv(match: Match, names: Mapping[int, str], words: Mapping[str, str]) -> bytes:
    """`words` is a catalogue of the page's messages."""
    rounds = [
        {place.outcome.seat: place for place in standings.ranked(match, outcomes)}
        for outcomes in match.history
    ]
    headings = [words[f"room.csv.{key}"] for key in ("rank", "name", "points", "wins")]
    for number in range(1, len(rounds) + 1):
        for key in ("place", "score", "tile", "seconds"):
            headings.append(words[f"room.csv.{key}"].format(round=number))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    for rank, seat, points, wins in standings.tally(match):
        name = names.get(seat) or words["race.player"].format(number=seat + 1)
        row: list[object] = [rank, as_text(name), points, wins]
        for places in rounds:
            row += _cells(places[seat]) if seat in places else [None] * 4
        writer.writerow(row)
    # Without the byte order mark, Excel reads the file in the system's own encoding.
    return text.getvalue().encode("utf-8-sig")


def _cells(place: standings.Place) -> list[object]:
    rank, outcome = place
    # Whole seconds, since the decimal sign differs by country.
    return [rank, outcome.score, outcome.top_tile, outcome.seconds and round(outcome.seconds)]
