"""Databases as operators have them: locked, read-only, oddly addressed, shared and restored."""

import re
import sqlite3
import subprocess
import time
from contextlib import closing

import psycopg
import pytest

from tests import programs
from tests.players import HTTP, Player, online
from tests.servers import run_tilefold, tilefold_process
from tests.test_docs import PAGES, ROOT
from tilefold.online.storage import health

END_OTHER_SESSIONS = """
SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
WHERE datname = current_database() AND pid <> pg_backend_pid()
"""


def health_of(server):
    return HTTP.get(f"{server.url}api/health/database").status_code


def wait_for_health(server, status):
    deadline = time.monotonic() + 30
    while health_of(server) != status:
        assert time.monotonic() < deadline


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        ("BEGIN IMMEDIATE", "ROLLBACK"),
        (
            "CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'x'); END",
            "DROP TRIGGER full",
        ),
    ],
)
def test_sqlite_is_unhealthy_while_it_refuses_writes(tmp_path, monkeypatch, fault, remedy):
    with (
        online(f"sqlite:///{tmp_path}/db") as server,
        closing(sqlite3.connect(tmp_path / "db")) as other,
    ):
        wait_for_health(server, 200)
        other.execute(fault)
        with monkeypatch.context() as patch:
            patch.setattr(health, "ANSWER_WITHIN", 0.5)
            assert health_of(server) == 503
        other.execute(remedy)
        assert health_of(server) == 200
        assert other.execute("SELECT * FROM events").fetchall() == []


def test_postgresql_is_unhealthy_while_locked_or_read_only(postgres, caplog):
    url = postgres.new_database()
    with online(url) as server, psycopg.connect(url, autocommit=True) as other:
        wait_for_health(server, 200)
        with other.transaction():
            other.execute("LOCK entries IN SHARE MODE")
            assert health_of(server) == 503
        assert health_of(server) == 200
        other.execute(f"ALTER DATABASE {other.info.dbname} SET default_transaction_read_only = on")
        other.execute(END_OTHER_SESSIONS)
        assert HTTP.get(f"{server.url}api/leaderboards/4x4/all").is_success
        assert health_of(server) == 503
    assert "read-only" in caplog.text


def test_a_process_that_cannot_listen_says_so(postgres, caplog):
    url = postgres.new_database()
    with online(url) as server, psycopg.connect(url, autocommit=True) as other:
        wait_for_health(server, 200)
        while not other.execute(f"{END_OTHER_SESSIONS} AND query LIKE 'LISTEN%'").fetchall():
            time.sleep(0.05)
        wait_for_health(server, 503)
        wait_for_health(server, 200)
    assert "cannot be heard (LISTEN)" in caplog.text


@pytest.mark.parametrize(
    ("creation", "user", "query"),
    [
        ("", "guarded:two%20words", ""),
        ("", "tilefold", "?options=-c%20statement_timeout%3D5000"),
        ("ENCODING SQL_ASCII TEMPLATE template0", "tilefold", ""),
    ],
)
def test_two_servers_hear_each_other_on_any_postgresql(postgres, creation, user, query):
    url = postgres.new_database(creation)
    if "guarded" in user:
        with psycopg.connect(url) as connection:
            connection.execute("CREATE ROLE guarded LOGIN SUPERUSER PASSWORD 'two words'")
    url = url.replace("tilefold@", f"{user}@") + query
    with online(url) as first, online(url) as second:
        ann, bo = Player(first.url), Player(second.url)
        ann.connect(ann.open_race())
        bo.connect(ann.match)
        assert ann.receive()["round"] == 1
        ann.finish_attempt("4x4", 20, "李雷")
        assert bo.ask("GET", "leaderboards/4x4/all").json()["top"][0]["nickname"] == "李雷"


@pytest.mark.slow
def test_a_second_server_on_one_sqlite_file_is_refused_even_by_another_name(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "db")
    with tilefold_process("--database", f"sqlite:///{tmp_path}/db") as first:
        second = run_tilefold(
            "serve", "--port=0", "--no-browser", f"--database=sqlite:///{tmp_path}/link", timeout=60
        )
        assert health_of(first) == 200
    assert (second.returncode, second.stdout, second.stderr.count("\n")) == (1, "", 1)
    assert "Another Tilefold server is using" in second.stderr


@pytest.mark.slow
def test_remove_creates_no_database(tmp_path, postgres):
    empty = postgres.new_database()
    for url in (f"sqlite:///{tmp_path}/mistyped/db", empty):
        result = run_tilefold("remove", "Ann", "--database", url)
        assert (result.returncode, result.stderr.endswith("check --database.\n")) == (1, True)
    assert not list(tmp_path.iterdir())
    with psycopg.connect(empty) as connection:
        assert not connection.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount


def test_the_documented_backup_restores_into_an_empty_database_and_over_a_used_one(
    postgres, tmp_path
):
    def run_documented(program, url):
        command = re.search(rf"{program} --[^`\n]*", PAGES[ROOT / "docs/hosting.md"])[0]
        variables = {"TILEFOLD_DATABASE": url, "PATH": str(programs.postgres())}
        subprocess.run(command, shell=True, check=True, cwd=tmp_path, env=variables)

    used, empty = postgres.new_database(), postgres.new_database()
    with online(used) as server:
        score = Player(server.url).finish_attempt("4x4", 20, "Ann")
    run_documented("pg_dump", used)
    for url in (empty, used):
        run_documented("pg_restore", url)
        with online(url) as server:
            top = HTTP.get(f"{server.url}api/leaderboards/4x4/all").json()["top"]
        assert [entry["score"] for entry in top] == [score]
