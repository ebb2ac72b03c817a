"""The package as a user installs it: outside the checkout, with no Node."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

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


@pytest.mark.parametrize("source", [as_wheel, as_git_url])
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
