"""The connection to the database, its migrations, and the threads that wait on it."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
import sqlalchemy as sa
from sqlalchemy import exc
from sqlalchemy.dialects import postgresql, sqlite

from tilefold.core.errors import TilefoldError

Result = TypeVar("Result")
Work = Callable[[sa.Connection], Result]
log = logging.getLogger("tilefold")

_READERS = 4
_LOCK = 2048
# Alembic keeps its state in module variables, so a process migrates one database at a time.
_MIGRATING = threading.Lock()
# The first with NULLS FIRST.
_OLDEST_SQLITE = (3, 30)
_POSTGRES_SIZE = "SELECT pg_database_size(current_database())"
_SQLITE_SIZE = """
SELECT (page_count - freelist_count) * page_size
FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_POSTGRES_OPTIONS: dict[str, Any] = {
    # Without it, a SQL_ASCII database hands over bytes in place of text.
    "client_encoding": "utf8",
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "tcp_user_timeout": 10_000,
}


class DatabaseAwayError(TilefoldError):
    """The database cannot be used just now."""


def _locate(address: str | None) -> sa.URL:
    if address is None:
        path = platformdirs.user_data_path("tilefold", appauthor=False) / "tilefold.db"
        return sa.URL.create("sqlite", database=str(path))
    try:
        url = sa.make_url(address)
    except (exc.ArgumentError, ValueError):
        url = sa.URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    # The address is not repeated, since it may hold a password.
    raise TilefoldError("--database takes sqlite:///FILE or postgresql://USER@HOST/NAME.")


class Database:
    """Connects, and migrates, when first used; so the server starts even if it is away."""

    def __init__(self, address: str | None = None, *, create: bool = True) -> None:
        self._create = create
        self.url = _locate(address)
        self.is_shared = self.url.drivername != "sqlite"
        if not self.is_shared:
            _check_sqlite()
        options = _POSTGRES_OPTIONS if self.is_shared else {"timeout": 5}
        try:
            self._engine = sa.create_engine(self.url, connect_args=options, hide_parameters=True)
        except ImportError:
            raise TilefoldError("PostgreSQL needs: pip install '.[postgresql]'") from None
        self.dialect = self._engine.dialect
        self.file = None if self.is_shared else Path(self.url.database or "")
        # What the pool connects with. libpq would read the escapes in the URL's text otherwise.
        self.connect_options = {**self.dialect.create_connect_args(self.url)[1], **options}
        sa.event.listen(
            self._engine, "connect", _set_up_postgres if self.is_shared else _set_up_sqlite
        )
        self._migrated = False
        self._away = False
        self._refuses_writes = False
        self._readers = ThreadPoolExecutor(_READERS)
        # One writer, so that SQLite's writers never sleep waiting for each other.
        self._writer = ThreadPoolExecutor(1)

    async def read(self, work: Work[Result]) -> Result:
        return await asyncio.wrap_future(self._readers.submit(self._run, work, False))

    async def write(self, work: Work[Result]) -> Result:
        """One transaction. It may be run twice, if the connection is lost in the first."""
        return await asyncio.wrap_future(self._writer.submit(self._run, work, True))

    async def write_beside_moves(self, work: Work[Result]) -> Result:
        """The same, but on PostgreSQL the moves of matches do not queue behind it."""
        threads = self._readers if self.is_shared else self._writer
        return await asyncio.wrap_future(threads.submit(self._run, work, True))

    def close(self) -> None:
        for threads in (self._readers, self._writer):
            threads.shutdown(cancel_futures=True)
        self._engine.dispose()

    def _run(self, work: Work[Result], writes: bool, retry: bool = True) -> Result:
        try:
            self._migrate()
            result = self._transact(work, writes)
        except (exc.DBAPIError, OSError) as error:
            # A restarted server leaves dead connections in the pool.
            if retry and getattr(error, "connection_invalidated", False):
                return self._run(work, writes, retry=False)
            self._refuses_writes |= writes
            raise self._away_error(getattr(error, "orig", error)) from None
        # A database that is locked or read-only goes on answering reads.
        if self._away and (writes or not self._refuses_writes):
            log.info("The database is back.")
            self._away = self._refuses_writes = False
        return result

    def _away_error(self, cause: object) -> DatabaseAwayError:
        message = f"The database cannot be used: {' '.join(str(cause).split())}"
        if not self._away:
            log.error(message)
            self._away = True
        return DatabaseAwayError(message)

    def _transact(self, work: Work[Result], writes: bool) -> Result:
        with self._engine.begin() as connection:
            if writes and not self.is_shared:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            return work(connection)

    def _migrate(self) -> None:
        if self._migrated:
            return
        if self.file and not self.file.exists():
            if not self._create:
                raise TilefoldError(f"There is no database at {self.file}; check --database.")
            self.file.parent.mkdir(parents=True, exist_ok=True)
        # Connecting comes first and outside the lock, so that callers fail side by side.
        self._engine.connect().close()
        with _MIGRATING:
            if not self._migrated:
                self._transact(self._upgrade, writes=True)
                self._migrated = True

    def _upgrade(self, connection: sa.Connection) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        lock_for_writing(connection)
        if not self._create and not sa.inspect(connection).has_table("bands"):
            raise TilefoldError("No Tilefold server has used that database; check --database.")
        config = Config(attributes={"connection": connection})
        folder = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        try:
            command.upgrade(config, "head")
        except CommandError:
            raise self._away_error(
                "it belongs to a newer Tilefold, or to another program."
            ) from None


def _set_up_postgres(connection: Any, _: object) -> None:
    """As on SQLite, a write that meets a lock fails in the end, unless the operator says when."""
    connection.execute(
        "SELECT set_config('lock_timeout', '5s', false) WHERE current_setting('lock_timeout') = '0'"
    )
    connection.commit()


def _check_sqlite() -> None:
    """Python uses the system's SQLite, which may be much older than itself."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json('0')")
        except sqlite3.OperationalError:
            lacks = ", built without JSON"
        else:
            lacks = ""
    if lacks or sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise TilefoldError(
            f"This Python has SQLite {sqlite3.sqlite_version}{lacks}, and Tilefold needs "
            f"{'.'.join(map(str, _OLDEST_SQLITE))} or later; "
            "use another Python, or PostgreSQL with --database."
        )


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # Of two processes that open a new file together, one is refused at once, whatever the timeout.
    for attempts_left in reversed(range(50)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if not attempts_left or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = FULL")
    # What a player deletes does not linger in the file's free space.
    connection.execute("PRAGMA secure_delete = ON")


def size_in_bytes(connection: sa.Connection) -> int:
    query = _POSTGRES_SIZE if connection.dialect.name == "postgresql" else _SQLITE_SIZE
    return int(connection.exec_driver_sql(query).scalar_one())


def lock_for_writing(connection: sa.Connection) -> None:
    """Wait until no other process is in such a transaction. SQLite's writers always take turns."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))


def change_returning(
    connection: sa.Connection, change: sa.Update | sa.Delete, *columns: sa.Column[Any]
) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    """Makes the change, and gives these columns of its rows. It must not set any of them."""
    if connection.dialect.update_returning:
        return connection.execute(change.returning(*columns)).all()
    # SQLite has RETURNING only from 3.35. Its writers take turns, so nothing comes in between.
    assert change.whereclause is not None
    rows = connection.execute(sa.select(*columns).where(change.whereclause)).all()
    connection.execute(change)
    return rows


def upsert(target: sa.Connection | Database, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that takes ON CONFLICT."""
    if target.dialect.name == "postgresql":
        return postgresql.insert(table)
    return sqlite.insert(table)
