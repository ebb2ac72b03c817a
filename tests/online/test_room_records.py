"""A room's checkpoints, and the results and games that outlast its journal."""

import asyncio
import csv
import json
from contextlib import closing

import pytest
import sqlalchemy as sa

from tests.online.test_rooms import gather, start
from tests.players import online
from tests.servers import run_async
from tilefold.core.game import replay
from tilefold.core.record import read_record
from tilefold.online import match
from tilefold.online.loading import MatchLoader
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import tables
from tilefold.online.storage.database import Database
from tilefold.online.storage.journal import Addition, Journal
from tilefold.online.storage.notifications import JournalRow, Notifications
from tilefold.server.rooms import records
from tilefold.server.rooms.results import as_text

CHANGED = [
    *("=A1", "+86", "-x", "@Ann", "＝1", "007", "1/2", "3月5日", "$5", "true", "Mar 5", "5 June"),
    *("1e5", "12:30", "5 pm", "(5)", "50%", "1,000", "#N/A", "１２", "2030-01-02"),
]
ORDINARY = [
    *(
        "Ann",
        "李雷",
        "May",
        "Mark",
        "R2-D2",
        "🚀",
        "a=b",
        "12张三",
        "3班李明",
        "Mark 2",
        "【组长】王",
    ),
    *("7 Ann", "Li (2)", "'t Hart", "Marcus 1", "2B", "(Bo)", "#1 fan", "Tom 5", "$uper", "E5"),
]


def test_only_a_name_that_a_spreadsheet_would_change_is_marked_as_text():
    assert list(map(as_text, CHANGED)) == [f"'{name}" for name in CHANGED]
    assert [*map(as_text, ORDINARY), as_text("a;=1")] == [*ORDINARY, "a;'=1"]


def sweep(url, clock):
    with closing(Database(url)) as database:
        run_async(MatchRegistry(database, clock).sweep())
        count = sa.select(sa.func.count()).select_from(tables.events)
        return run_async(database.read(lambda db: db.scalar(count)))


def score_in(record):
    return replay(read_record(json.dumps(record))).score


def test_a_room_loads_from_its_checkpoint_with_every_result_and_best_try(database_url, monkeypatch):
    monkeypatch.setattr(match, "CHECKPOINT_AFTER", 25)
    monkeypatch.setattr(records, "GAMES_AT_A_TIME", 2)
    best = []
    with online(database_url) as site:
        names = ['李雷, "Li"', "=1+1", "Idle"]
        host, (li, bo, _) = gather([site.url], names, size="2x2", goal="endless")
        for number in (1, 2, 3):
            start(host, [li, bo])
            site.clock.ahead += 3
            while li.board.legal_moves:
                li.move(4)
            li.wish("restart")
            best.append(
                score_in(
                    li.ask("GET", f"rooms/{host.match}/games?after={number - 1}").json()["games"][
                        0
                    ]["record"]
                )
            )
            li.until("room")
            li.move(2)
            bo.move(30)
            if number < 3:
                host.wish("stop")
            if number == 1:
                first_term = host.until("standings", final=True)["tally"], host.results()
                host.wish("new_term")
        before, clock = li.connect(host.match), site.clock
        assert sweep(database_url, clock) <= 25

    with online(database_url) as site:
        site.clock.ahead = clock.ahead
        host.url = li.url = site.url
        assert li.connect(host.match) | {"now": 0} == before | {"now": 0}
        host.connect(host.match)
        host.wish("stop")
        tally = host.until("standings", final=True)["tally"]
        history = host.ask("GET", f"rooms/{host.match}/history").json()
        rows = list(csv.reader(host.results()))
        assert host.results("?term=1") == first_term[1]
        assert host.ask("GET", f"rooms/{host.match}/results?term=3").status_code == 404
        pages = [li.ask("GET", f"rooms/{host.match}/games?after={n}").json() for n in (0, 2)]

    assert [(page["through"], page["more"]) for page in pages] == [(2, True), (3, False)]
    assert [score_in(game["record"]) for page in pages for game in page["games"]] == best
    members = history["members"]
    assert [[it[key] for key in ("rank", "seat", "points", "wins")] for it in members[:2]] == tally
    assert rows[2] == ["did not play", "Idle", "0", "0", *["did not play", "", "", ""] * 2]
    for member, row in zip(members[:2], rows, strict=False):
        assert row[:3] == [str(member["rank"]), as_text(member["name"]), str(member["points"])]
        own = (it for past in history["rounds"] for it in past["places"] if it[1] == member["seat"])
        assert row[4:] == [str(cell) for it in own for cell in (it[0], it[2], it[3], "")]


def test_times_keep_their_tenths(registry):
    host, (ann,) = gather([registry.url], ["Ann"], goal=8)
    start(host, [ann])
    registry.clock.ahead += 15.3
    for number in range(1, 40):
        ann.send_move(number)
    seconds = host.until("standings", final=True)["places"][0][4]
    assert host.results()[0].split(",")[-1] == f"{seconds:.2f}"[:-1]


def test_a_process_that_missed_a_checkpoint_can_add_no_row_and_catches_up(registry, database_url):
    host, (ann,) = gather([registry.url], ["Ann"])
    with closing(Database(database_url)) as database:
        loader, journal = MatchLoader(database), Journal(database, Notifications(database))
        behind = run_async(loader.load(host.match))
        for _ in range(2):
            start(host, [ann])
            host.wish("stop")
        host.until("room", ended="stopped")
        assert sweep(database_url, registry.clock) == 2

        async def add_late():
            late = Addition(JournalRow(host.match, behind.serial + 1, "[]"), None, None)
            revise = (lambda _: pytest.fail("Rows are missing")) if database.is_shared else None
            return await asyncio.gather(journal.append(late, revise), loader.load(host.match))

        stored, loaded = run_async(add_late())
    assert (stored, loaded.match.round) == (False, 2)
