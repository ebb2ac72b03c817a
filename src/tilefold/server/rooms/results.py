"""A term's results, for the host: as JSON for the screen, and as a spreadsheet.

A large room has a quarter of a million of them, so they are taken a round at a time, with pauses.
"""

import csv
import io
import json
import math
from collections.abc import AsyncIterator, Mapping

import regex

from tilefold.core.rules import rules_fields
from tilefold.online import standings
from tilefold.online.match import Match
from tilefold.online.pauses import Pauses
from tilefold.online.room import RoundFacts, SchoolTerm
from tilefold.online.standings import Place
from tilefold.online.storage import rooms
from tilefold.online.storage.database import Database

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_WEEKDAY = r"((mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?)"
# All that a number, an amount of money, a date or a time is written with, besides its digits.
_BESIDE_DIGITS = (
    rf"[\s\p{{Sc}}%.,:/()+\-\uff05\uff0b-\uff0f\uff1a]|{_MONTH}|{_WEEKDAY}|(?<=\d\s?)[ap]m?$"
    r"|(?<=[\d.])[et](?=[-+]?\d)|(?<=\d)[年月日时分秒時]|[上下]午"
)
# Where a spreadsheet would run a formula, or turn a name into a value. Some split rows at
# semicolons, so what follows one could start a cell as well.
_NOT_TEXT = regex.compile(
    r"^(?=[-=+@\uff0d\uff1d\uff0b\uff20]|(true|false|#[a-z/0]+[!?]|#n/a)$"
    rf"|(?=.*\d)(?>\d|{_BESIDE_DIGITS})+$)"
    r'|(?<=;)(?=[\s"]*[-=+@])',
    regex.IGNORECASE,
)


def as_text(name: str) -> str:
    """An apostrophe is the spreadsheets' own sign for "this is text"."""
    return _NOT_TEXT.sub("'", name)


class Results:
    """Make a new one for each response."""

    def __init__(self, database: Database, room: str, match: Match, term: SchoolTerm) -> None:
        self._database = database
        self._room = room
        self._match = match
        self._term = term
        self._seats = [seat for seat in term.seats if not match.seats[seat].erased]
        self._totals: standings.Totals = {}
        self._pauses = Pauses()

    async def as_json(self) -> str:
        rounds = []
        async for facts, places in self._rounds():
            about = {"round": facts.number, "began": facts.began, "tries": facts.tries}
            about_text = json.dumps({**about, "rules": rules_fields(facts.rules)})
            rounds.append(f'{about_text[:-1]},"places":{rooms.places_text(places)}}}')
        seats, room = self._match.seats, self._match.room
        members = [
            {"rank": rank, "seat": seat, "name": seats[seat].name, "points": points, "wins": wins}
            for rank, seat, points, wins in self._lines()
        ]
        head = {"title": room.title, "terms": len(room.past_terms) + 1, "members": members}
        return f'{json.dumps(head)[:-1]},"rounds":[{",".join(rounds)}]}}'

    async def as_csv(self, words: Mapping[str, str]) -> bytes:
        """A row for each member, and four columns for each round. `words` are the page's."""
        absent = words["room.didNotPlay"]
        headings = [words[f"room.csv.{key}"] for key in ("rank", "name", "points", "wins")]
        cells: dict[int, list[str]] = {seat: [] for seat in self._seats}
        no_cells = _csv_line([absent, "", "", ""])
        async for facts, places in self._rounds():
            number = facts.number - self._term.first_round + 1
            for key in ("place", "score", "tile", "seconds"):
                headings.append(words[f"room.csv.{key}"].format(round=number))
            played = {place.seat: _cells(place) for place in places}
            for seat, row in cells.items():
                row.append(played.get(seat, no_cells))
        # Without the byte order mark, Excel reads the file in the system's own encoding.
        lines = [_csv_line(headings).encode("utf-8-sig")]
        for rank, seat, points, wins in self._lines():
            name = self._match.seats[seat].name or words["race.player"].format(number=seat + 1)
            start = _csv_line([str(rank or absent), as_text(name), str(points), str(wins)])
            lines.append(",".join([start, *cells[seat]]).encode())
            await self._pauses.take_if_due()
        return b"\r\n".join([*lines, b""])

    async def _rounds(self) -> AsyncIterator[tuple[RoundFacts, list[Place]]]:
        """It adds up the totals as it goes."""
        first, last, _ = self._term
        unsaved = {
            it.facts.number: (it.facts, rooms.places_text(self._match.places(it.outcomes)))
            for it in self._match.unsaved_rounds()
            if first <= it.facts.number <= last
        }
        wanted = (self._room, first, min(unsaved, default=last + 1) - 1)
        stored = await self._database.read(lambda db: rooms.stored_rounds(db, *wanted))
        listed = set(self._seats)
        for facts, text in [*stored, *unsaved.values()]:
            places = [place for place in map(Place._make, json.loads(text)) if place.seat in listed]
            self._totals = standings.with_round(self._totals, places)
            yield facts, places
            await self._pauses.take_if_due()

    def _lines(self) -> list[tuple[int | None, int, int, int]]:
        """The tally, and then those who have not played."""
        idle = ((None, seat, 0, 0) for seat in self._seats if seat not in self._totals)
        return [*standings.tally(self._totals, self._seats), *idle]


def _cells(place: Place) -> str:
    # Tenths, cut off as on the screen.
    seconds = "" if place.seconds is None else math.floor(10 * place.seconds) / 10
    return f"{place.rank},{place.score},{place.top_tile},{seconds}"


def _csv_line(cells: list[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(cells)
    return text.getvalue()
