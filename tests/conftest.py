import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    """The folder of outside test data."""
    folder = os.environ.get("TILEFOLD_CASES")
    if not folder:
        pytest.skip("TILEFOLD_CASES does not name the folder of outside cases")
    return Path(folder)
