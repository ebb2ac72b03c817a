import pytest

from tests.players import online


@pytest.fixture
def registry(database_url):
    with online(database_url) as registry:
        yield registry
