import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.servers import tilefold_process, wait_until_warm

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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
