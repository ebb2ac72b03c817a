import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.games import SAMPLES
from tests.players import Member, Player, online
from tests.servers import run_async
from tilefold import TilefoldError
from tilefold.core.game import replay
from tilefold.core.record import read_record
from tilefold.online.players import hash_of
from tilefold.online.storage import matches, tables
from tilefold.online.storage.database import Database
from tilefold.online.storage.tables import metadata

MIGRATE_ON_CUE = """
import asyncio, sys, alembic.command
from tilefold.online.storage.database import Database
database = Database(sys.argv[1])
print(flush=True)
input()
asyncio.run(database.read(lambda connection: connection.exec_driver_sql("SELECT * FROM bands")))
"""


def read(url, work):
    with closing(Database(url)) as database:
        return run_async(database.read(work))


def restore_sample(url, version):
    """The samples are dumps from SQLite, which PostgreSQL reads with a few words changed."""
    dump = (SAMPLES / f"database-v{version}.sql").read_text(encoding="utf-8")
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
            database.executescript(dump)
        return url
    dump = dump.replace("WITHOUT ROWID", "").replace("DOUBLE", "DOUBLE PRECISION")
    dump = re.sub(r'(INTO "matches" VALUES\((?:[^,]*,){9})([01])', r"\1'\2'", dump)
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(dump)
    return url


def test_migrations_build_the_tables_that_the_code_describes(database_url):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), metadata)

    assert read(database_url, differences) == []


@pytest.mark.slow
def test_processes_can_migrate_at_once(database_url):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", MIGRATE_ON_CUE, database_url]
    with subprocess.Popen(command, **pipes) as first, subprocess.Popen(command, **pipes) as second:
        for process in (first, second):
            process.stdout.readline()
        for process in (first, second):
            process.stdin.write(b"\n")
            process.stdin.flush()
        assert [first.wait(), second.wait()] == [0, 0]


def test_a_newer_database_is_refused(database_url):
    read(
        database_url, lambda db: db.exec_driver_sql("UPDATE alembic_version SET version_num = '9'")
    )
    with pytest.raises(TilefoldError, match="newer Tilefold"):
        read(database_url, print)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_version_of_the_database_opens_whole(database_url, version):
    url = restore_sample(database_url, version)
    known = json.loads((SAMPLES / "database-v1.json").read_text())
    with online(url) as registry:
        ann = Player(registry.url)
        ann.token = known["token"]
        assert ann.ask("GET", "leaderboards/4x4/all").json()["own"]["score"] == known["score"]
        assert ann.connect(known["race"])["seats"][1]["wins"] == 1
        ann.connect(ann.ask("POST", "attempts", mode="5x5").json()["id"])
        ann.move(4)
        assert str(ann.board) == known["board_after_four_more"]
        # Two ranked games, the daily game and the race.
        assert ann.ask("GET", "player").json() | {"transfer": None} == {
            "nickname": "李雷",
            "games": 4,
            "banned": False,
            "transfer": None,
        }
        assert ann.ask("GET", "attempts/daily").json()["tried_today"]
    seated = tables.participants.select().where(tables.participants.c.match == known["race"])
    host, guest = sorted(read(url, lambda db: db.execute(seated).all()))
    assert host.player == hash_of(known["token"]) != guest.player


def test_version_3_keeps_its_room_its_ban_and_its_link_to_another_device(database_url):
    url = restore_sample(database_url, 3)
    known = json.loads((SAMPLES / "database-v3.json").read_text())
    token = json.loads((SAMPLES / "database-v1.json").read_text())["token"]
    with online(url) as registry:
        asker = Player(registry.url)
        assert asker.ask("GET", f"room-codes/{known['room_code']}").json()["id"] == known["room"]
        claimed = asker.ask("POST", "transfers/claim", code=known["transfer_code"])
        asker.token = claimed.json()["token"]
        assert asker.token != token
        assert asker.ask("GET", "player").json()["nickname"] == "李雷"
        asker.token = known["banned_token"]
        assert asker.ask("GET", "player").json()["banned"]
    seated = tables.participants.select().where(tables.participants.c.match == known["room"])
    assert len(read(url, lambda db: db.execute(seated).all())) == 3
    assert "12ca17b49af22894" not in str(
        read(url, lambda db: db.execute(tables.matches.select()).all())
    )


def test_a_room_from_version_3_keeps_its_names_results_and_games(database_url):
    known = json.loads((SAMPLES / "database-v3-rooms.json").read_text(encoding="utf-8"))
    with online(restore_sample(database_url, "3-rooms")) as registry:
        host, ann, banned = (Member(registry.url) for _ in range(3))
        host.token, ann.token, banned.token = "teacher-" * 8, "tablet1-" * 8, "banned-" * 8
        ann.ask("PUT", "player", nickname="The next pupil").raise_for_status()
        host.match = known["room"]
        as_released = [row.replace("did not play", "") for row in host.results()]
        assert as_released == known["results"]
        registry.clock.ahead += 170 * 86400
        assert host.connect(known["room"])["host"]["projector"]
        host.until_member(3, name="Rude", removed=True)
        assert [row.replace("did not play", "") for row in host.results()] == as_released
        games = ann.ask("GET", f"rooms/{known['room']}/games").json()["games"]
        assert [replay(read_record(json.dumps(it["record"]))).score for it in games] == [52, 8]
        assert [it["name"] for it in ann.ask("GET", "rooms").json()["rooms"]] == ["Ann"] * 2
        assert banned.connect(known["stranded_room"])["role"] == "host"


def test_ranked_games_from_version_1_get_an_expiry(database_url):
    url = restore_sample(database_url, 1)

    def overdue(days):
        when = time.time() + days * 86400
        return list(read(url, partial(matches.overdue, now=when)).values())

    assert (overdue(29), overdue(31)) == ([], ["ranked"])


@pytest.mark.parametrize("url", ["games.db", "mysql://me:secret@localhost/x", "sqlite://"])
def test_a_bad_address_is_explained_without_its_password(url):
    with pytest.raises(TilefoldError, match="sqlite:///FILE") as refusal:
        Database(url)
    assert "secret" not in str(refusal.value)
