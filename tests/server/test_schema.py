"""Schemathesis checks the HTTP API against its own description."""

import subprocess
import sys

import pytest

from tests.servers import tilefold_process, wait_until_warm


@pytest.mark.slow
def test_the_api_does_what_its_schema_says(tmp_path):
    with tilefold_process() as server:
        wait_until_warm(server.url)
        result = check(server.url, tmp_path)
    assert result.returncode == 0, result.stdout
    assert "Tested: 46" in result.stdout


def check(url, folder):
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{url}api/openapi.json"),
        *("--header", f"Authorization: Bearer {'a' * 40}"),
        *("--seed", "1", "--max-examples", "5"),
        # A schema cannot say which text is a board, or which bytes are a game.
        *("--exclude-checks", "positive_data_acceptance"),
    ]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)
