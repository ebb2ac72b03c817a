"""Worker processes: their limits, their replacement, and their end."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil
import pytest

from tests.formats import writers
from tests.games import long_game, play
from tests.servers import serving, tilefold_process, wait_until_warm, without_engine
from tilefold import Game
from tilefold.server import games
from tilefold.server.site import build_site
from tilefold.server.workers import process

SHORT = writers.record(play(Game(seed=5), 40))
LONG = writers.record(long_game(20_000))


def wait_until_gone(processes):
    def runs(helper):
        try:
            return helper.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(map(runs, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def helpers_of(server):
    return psutil.Process(server.pid).children(recursive=True)


def import_each(*files):
    with serving(without_engine(build_site())) as url:
        return [httpx.post(f"{url}api/import", content=file, timeout=60).json() for file in files]


def test_a_job_over_the_memory_limit_is_refused_and_the_next_one_runs(monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY", 50 * 2**20)
    refusal, record = import_each('{"grid":[' + '{"a":1},' * 1_000_000 + "0]}", SHORT)
    assert (refusal["cause"], record) == ("long", json.loads(SHORT))
    assert "memory" in refusal["detail"]


def test_a_job_over_the_time_limit_is_refused(monkeypatch):
    monkeypatch.setattr(games, "IMPORT_SECONDS", 0.01)
    (refusal,) = import_each(LONG)
    assert refusal["cause"] == "long"
    assert "0.01 seconds" in refusal["detail"]


@pytest.mark.slow
def test_workers_that_die_are_replaced_and_none_outlives_the_server():
    with tilefold_process() as server, httpx.Client(base_url=server.url, timeout=120) as client:
        wait_until_warm(server.url)
        client.post("api/import", content=SHORT).raise_for_status()
        with client.stream("POST", "api/review", content=LONG) as response:
            lines = response.iter_lines()
            assert "done" in next(lines)
            helpers = [p for p in helpers_of(server) if "tracker" not in p.cmdline()[-1]]
            for helper in helpers:
                helper.kill()
            *_, last = lines
        assert json.loads(last)["code"] == "busy"
        wait_until_gone(helpers)
        assert client.post("api/import", content=SHORT).json() == json.loads(SHORT)
        assert client.post("api/hint", json={"board": "2,0/0,0"}).json()["moves"]
        assert '"accuracy"' in client.post("api/review", content=SHORT).text

        idle = helpers_of(server)
        with client.stream("POST", "api/review", content=LONG) as response:
            lines = response.iter_lines()
            next(lines)
            helpers = helpers_of(server)
            server.kill()
            wait_until_gone(idle + helpers)


@pytest.mark.slow
def test_a_hung_review_leaves_hints_free_and_ends_when_its_client_leaves():
    with tilefold_process() as server, httpx.Client(base_url=server.url, timeout=120) as client:
        wait_until_warm(server.url)
        before = {helper: helper.cpu_times().user for helper in helpers_of(server)}
        with client.stream("POST", "api/review", content=LONG) as response:
            lines = response.iter_lines()
            next(lines)
            reviewer = max(helpers_of(server), key=lambda p: p.cpu_times().user - before.get(p, 0))
            reviewer.suspend()
            assert client.post("api/hint", json={"board": "2,0/0,0"}).json()["moves"]
            assert reviewer.is_running()
        wait_until_gone([reviewer])


def state_of(url):
    return httpx.get(f"{url}api/health").json()["computer_player"]


def ask_without_waiting(url):
    return httpx.post(f"{url}api/hint", json={"board": "2,0/0,0"}, headers={"Prefer": "wait=0"})


def working_helpers(server):
    alive = (p for p in helpers_of(server) if p.status() != psutil.STATUS_ZOMBIE)
    return [helper for helper in alive if "tracker" not in "".join(helper.cmdline())]


@pytest.mark.slow
def test_the_strong_player_starts_on_first_use_survives_a_kill_and_leaves_when_idle():
    impatient = "import tilefold.server.workers.pool as p; p.IDLE_SECONDS = 1"
    command = [sys.executable, "-c", f"{impatient}; from tilefold.cli import main; main()"]
    with tilefold_process(command=command) as server:
        assert (state_of(server.url), helpers_of(server)) == ("idle", [])
        assert ask_without_waiting(server.url).json()["code"] == "warming"
        while not (loading := working_helpers(server)):
            time.sleep(0.01)
        assert state_of(server.url) == "warming"
        loading[0].kill()
        for _ in range(2):
            while (answer := ask_without_waiting(server.url)).status_code != 200:
                assert answer.json()["code"] == "warming"
                time.sleep(0.1)
            httpx.post(f"{server.url}api/import", content=SHORT, timeout=60).raise_for_status()
            wait_until_gone(working_helpers(server))
            assert state_of(server.url) == "idle"


@pytest.mark.slow
def test_the_strong_player_starts_though_tmpdir_is_too_long_for_a_socket(tmp_path):
    deep = tmp_path / ("deep" * 30)
    deep.mkdir()
    with tilefold_process(env=os.environ | {"TMPDIR": str(deep)}) as server:
        wait_until_warm(server.url)
        assert httpx.post(f"{server.url}api/hint", json={"board": "2,0/0,0"}).json()["moves"]


@pytest.fixture
def scratch():
    """Short enough for the server to keep its socket there, which pytest's own may not be."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_stop_while_workers_start_is_quiet_and_leaves_nothing(stop, tmp_path, scratch):
    # The file would break a worker that looked for modules in its own folder.
    (tmp_path / "random.py").write_text("raise SystemExit('the wrong random.py')")
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(scratch)}}
    with tilefold_process(
        command=[Path(sys.executable).with_name("tilefold")],
        stderr=subprocess.PIPE,
        start_new_session=True,
        **options,
    ) as server:
        assert httpx.post(f"{server.url}api/import", content=SHORT, timeout=60).is_success
        ask_without_waiting(server.url)
        deadline = time.monotonic() + 60
        while len(helpers := helpers_of(server)) < 3:
            assert time.monotonic() < deadline, "The engine's process never started."
            time.sleep(0.01)
        # A terminal sends Ctrl+C to the whole group.
        (os.killpg if stop == signal.SIGINT else os.kill)(server.pid, stop)
        assert (server.communicate(timeout=60)[1], server.returncode) == ("", 0)
    wait_until_gone(helpers)
    assert not list(scratch.iterdir())
