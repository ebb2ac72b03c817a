"""Debian 11 and RHEL 9 have SQLite 3.34, which lacks RETURNING."""

import sqlite3

import pytest
import sqlalchemy as sa

from tests.players import Player, online
from tests.servers import run_async, scratch_database
from tilefold.core.errors import TilefoldError
from tilefold.online.storage.database import Database
from tilefold.online.storage.journal import Addition, Journal, read_batches
from tilefold.online.storage.notifications import JournalRow


def pretend(monkeypatch, *version):
    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "sqlite_version_info", version)
        monkeypatch.setattr(module, "sqlite_version", ".".join(map(str, version)))


@pytest.fixture
def old_sqlite(monkeypatch):
    def refuse_returning(_connection, _cursor, statement, *_):
        assert "RETURNING" not in statement

    pretend(monkeypatch, 3, 34, 1)
    sa.event.listen(sa.Engine, "before_cursor_execute", refuse_returning)
    yield scratch_database()
    sa.event.remove(sa.Engine, "before_cursor_execute", refuse_returning)


def test_games_are_played_posted_and_removed(old_sqlite):
    with online(old_sqlite) as site:
        ann, bo = Player(site.url), Player(site.url)
        ann.finish_attempt("4x4", 20, "Ann")
        score = bo.finish_attempt("4x4", 20, "Bo")
        assert ann.ask("DELETE", "player").json()["entries"] > 0
        top = bo.ask("GET", "leaderboards/4x4/all").json()["top"]
        assert [(entry["nickname"], entry["score"]) for entry in top] == [("Bo", score)]
        assert ann.connect(ann.match)["code"] == "unknown"
        assert ann.connect(ann.ask("POST", "rooms", seconds=60).json()["id"])["type"] == "room"


def test_a_row_is_refused_if_its_serial_is_taken_or_its_match_is_gone(old_sqlite):
    with online(old_sqlite) as site:
        first, second = Player(site.url).open_race(), Player(site.url).open_race()
    database = Database(old_sqlite)

    async def add():
        journal = Journal(database, site._notifications)
        rows = [(first, 1), (second, 2), ("0" * 16, 2)]
        adding = [journal.append(Addition(JournalRow(*row, "[]"), None, None)) for row in rows]
        stored = [await one for one in adding]
        return stored, await database.read(lambda db: read_batches(db, second, after=1))

    assert run_async(add()) == ([False, True, False], ["[]"])
    database.close()


def test_an_sqlite_that_is_too_old_is_named_at_once(monkeypatch):
    pretend(monkeypatch, 3, 26, 0)
    with pytest.raises(TilefoldError, match=r"has SQLite 3\.26\.0, and Tilefold needs 3\.30"):
        Database(scratch_database())
