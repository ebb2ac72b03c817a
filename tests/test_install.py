"""The package as a user installs it: outside the checkout, with no Node."""

import io
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from tests import programs
from tests.servers import tilefold_process
from tilefold.server.site import build_site

ROOT = Path(__file__).parent.parent


def pip(*arguments):
    options = ["--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *options], check=True)


def as_wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    # A repository of the work tree, so that what is tested is not merely the last commit.
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run(git + step, check=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [as_wheel, pytest.param(as_git_url, marks=pytest.mark.slow)])
def test_an_installed_copy_serves_the_whole_game(source, tmp_path):
    target = tmp_path / "installed"
    pip("install", source(tmp_path / "source"), "--target", target)
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target), "PATH": ""}}
    where = [sys.executable, "-c", "import tilefold; print(tilefold.__file__)"]
    assert subprocess.check_output(where, text=True, **outside).startswith(str(target))

    def files(folder):
        return {path.name for path in folder.rglob("*.*") if "__pycache__" not in path.parts}

    assert files(target / "tilefold") == files(ROOT / "src/tilefold")
    with (
        tilefold_process(command=[target / "bin/tilefold"], **outside) as server,
        httpx.Client(base_url=server.url) as client,
    ):
        for name, content in build_site().files.items():
            assert client.get(name).content == content


@pytest.mark.parametrize(
    ("system", "machine", "allows_later"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_an_intel_mac_gets_the_last_numba_that_has_a_wheel_for_it(system, machine, allows_later):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    allowed = SpecifierSet()
    for need in map(Requirement, listed):
        applies = not need.marker or need.marker.evaluate(
            {"sys_platform": system, "platform_machine": machine}
        )
        if need.name == "numba" and applies:
            allowed &= need.specifier
    assert ("0.62.1" in allowed, "0.63.0" in allowed) == (True, allows_later)


@pytest.mark.slow
def test_compiled_code_is_cached_until_any_source_changes(tmp_path):
    unwanted = shutil.ignore_patterns("__pycache__", "*.weights", "web")
    shutil.copytree(ROOT / "src/tilefold", tmp_path / "tilefold", ignore=unwanted)
    (tmp_path / "tilefold/ai/caller.py").write_text(
        "from tilefold.ai.callee import answer\nfrom tilefold.ai.common.native import kernel\n"
        "@kernel\ndef ask(): return answer()\n"
    )

    def ask_after_writing(number, first=""):
        (tmp_path / "tilefold/ai/callee.py").write_text(
            "from tilefold.ai.common.native import inlined\n"
            f"@inlined\ndef answer(): return {number}\n"
        )
        code = "from tilefold.ai.caller import ask; print(ask(), len(ask.stats.cache_hits))"
        return subprocess.check_output(
            [sys.executable, "-c", first + code], cwd=tmp_path, text=True
        )

    assert [ask_after_writing(number) for number in (1, 1, 22)] == ["1 0\n", "1 1\n", "22 0\n"]
    # A Numba that keeps its version elsewhere must not be left to use what it has cached.
    other_numba = "from numba.core import caching; caching.IndexDataCacheFile = dict; "
    assert ask_after_writing(22, other_numba) == "22 0\n"

    # An upgrade leaves the cache behind, and may rename a class that the cache refers to.
    for name in ("Old", "Renamed"):
        (tmp_path / "tilefold/ai/shape.py").write_text(
            f"import collections\nShape = {name} = collections.namedtuple('{name}', 'side')\n"
        )
        (tmp_path / "tilefold/ai/area.py").write_text(
            "from tilefold.ai.common.native import kernel\n@kernel\ndef area(it): return it.side**2"
        )
        code = "from tilefold.ai import area, shape; print(area.area(shape.Shape(3)))"
        assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).strip() == b"9"


@pytest.mark.parametrize(("answer", "installs"), [(None, True), ("y", True), ("", False)])
def test_make_test_says_what_it_installs_and_asks_where_it_can(
    tmp_path, monkeypatch, capsys, answer, installs
):
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{answer}\n"))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: answer is not None)
    programs.install("a folder", ["mkdir", tmp_path / "installed"])
    assert f"mkdir {tmp_path}/installed" in capsys.readouterr().out
    assert (tmp_path / "installed").exists() == installs
