import os
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit

import httpx
import pytest

from tests.servers import TILEFOLD, run_tilefold, scratch_database, static_host, tilefold_process
from tilefold.cli.serve import _announce
from tilefold.server.network import network_addresses


def port_of(url):
    return str(urlsplit(url).port)


@pytest.fixture
def browser_log(tmp_path):
    """An environment whose browser only notes the address that it was given."""
    script = tmp_path / "browser"
    script.write_text(
        f'#!/bin/sh\necho "$1" > {tmp_path}/new && mv {tmp_path}/new {tmp_path}/log\n'
    )
    script.chmod(0o755)
    return os.environ | {
        "BROWSER": str(script),
        "TILEFOLD_DATABASE": scratch_database(),
    }, tmp_path / "log"


@pytest.mark.slow
def test_a_second_start_opens_the_first(browser_log):
    environment, log = browser_log
    with tilefold_process() as first:
        httpx.get(first.url)
        second = run_tilefold("serve", "--port", port_of(first.url), env=environment)
        opened_up = run_tilefold("serve", "--port", port_of(first.url), "--host", "0.0.0.0")
    assert (second.returncode, log.read_text().strip()) == (0, first.url)
    assert "already running" in second.stdout
    assert opened_up.returncode == 1
    assert "this computer only" in opened_up.stderr


@pytest.mark.slow
def test_it_opens_the_browser_and_stops_quietly(browser_log):
    environment, log = browser_log
    command = [*TILEFOLD, "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            while not log.exists() and process.poll() is None:
                time.sleep(0.05)
            assert "Tilefold" in httpx.get(log.read_text().strip()).text
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


def test_another_program_on_the_port_is_explained(tmp_path):
    with static_host(tmp_path) as url:
        result = run_tilefold("serve", "--port", port_of(url))
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "--port" in result.stderr


def test_listening_everywhere_prints_the_phone_address_and_answers_any_name():
    with tilefold_process("--host", "0.0.0.0") as server:
        line = server.stdout.readline()
        assert httpx.get(server.url, headers={"Host": "desk.home"}).status_code == 200
    assert "phone" in line
    assert all(f"http://{ip}:{port_of(server.url)}/" in line for ip in network_addresses())


def test_a_public_address_is_printed_in_place_of_the_machines_own(capsys):
    _announce("0.0.0.0", "127.0.0.1", 1, "https://example.org/", no_browser=True)
    _, *others = capsys.readouterr().out.splitlines()
    assert others == ["On another device, open https://example.org/"]


@pytest.mark.parametrize("arguments", [["serve", "--port", "70000"], ["nonsense"], ["export"]])
def test_a_wrong_command_line_gets_one_line(arguments):
    result = run_tilefold(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_export_spares_another_site(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = run_tilefold("export", tmp_path)
    assert (result.returncode, "another site's page" in result.stderr) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_numpy_and_numba_wait_until_the_computer_player_is_used():
    code = "import sys, tilefold.cli.commands, tilefold.server.app\n"
    code += "print({'numpy', 'numba'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
