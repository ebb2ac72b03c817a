"""A real PostgreSQL of the tests' own, on loopback."""

import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests import programs


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, folder, fsync):
        self.folder = folder
        self.fsync = fsync
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if programs.IS_ROOT else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run(
            "initdb",
            "--no-sync",
            "--auth=trust",
            "--username=tilefold",
            "--encoding=UTF8",
            "--no-locale",
        )

        # This one role needs its password.
        rules = Path(folder, "pg_hba.conf")
        rules.write_text(f"host all guarded 127.0.0.1/32 password\n{rules.read_text()}")

    def _run(self, program, *arguments):
        command = [programs.postgres() / program, "-D", self.folder, *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync={self.fsync}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", f"{self.folder}/log")

    def stop(self):
        """As in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self, options=""):
        name = f"test_{uuid.uuid4().hex}"
        server = f"postgresql://tilefold@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"{server}/{name}"

    def drop(self, url):
        server, name = url.rsplit("/", 1)
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def running_postgres(fsync="on"):
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder, fsync)
        server.start()
        try:
            yield server
        finally:
            server.stop()
