"""Keeps a second server off a SQLite file: it would never hear of the first one's moves."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tilefold.core.errors import TilefoldError

# Long enough for a server that has been told to stop to be gone.
_WAIT = 2


@contextmanager
def only_server(database: Path) -> Iterator[None]:
    """Holds SQLite's own lock on an empty file, which every system lets go when a process dies."""
    lock_file = Path(f"{database.resolve()}-server")
    with ExitStack() as held:
        try:
            lock_file.parent.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(lock_file, timeout=_WAIT)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # Any other fault is the database's too. That is logged, and solo play is served.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise TilefoldError(
                    f"Another Tilefold server is using {database}; stop it, give this one another "
                    "--database, or let both use PostgreSQL."
                ) from None
        yield
