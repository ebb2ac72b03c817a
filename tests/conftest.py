import gc
import os
import random
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests import programs
from tests.postgres import running_postgres
from tests.servers import scratch_database, tilefold_process, wait_until_warm
from tilefold.online import dealer

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl+C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Importing and compiling make millions of objects, which Python would keep searching for cycles.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def same_deals(request, monkeypatch):
    """A server in this process deals a test the same tiles in every run, so none fails by luck."""
    chance = random.Random(request.node.nodeid)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(dealer, "secrets", seeded)


@pytest.fixture(scope="session")
def cases():
    """The folder of outside test data."""
    folder = os.environ.get("TILEFOLD_CASES")
    if not folder:
        pytest.skip("TILEFOLD_CASES does not name the folder of outside cases")
    return Path(folder)


@pytest.fixture(scope="session")
def server():
    """The address of a real `tilefold serve`."""
    with tilefold_process() as process:
        yield process.url


@pytest.fixture(scope="session")
def warm_server(server):
    """The same, once its computer player is ready."""
    wait_until_warm(server)
    return server


@pytest.fixture(scope="session")
def postgres():
    if not programs.postgres() and not os.environ.get("CI"):
        pytest.skip("PostgreSQL could not be installed; name its bin folder in TILEFOLD_POSTGRES")
    # Or a restart would first flush every test's database. A crash loses nothing without it.
    with running_postgres(fsync="off") as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    if request.param == "sqlite":
        yield scratch_database()
        return
    postgres = request.getfixturevalue("postgres")
    yield (url := postgres.new_database())
    # Each is 300 files, which are slow to delete once they have reached the disk.
    postgres.drop(url)
