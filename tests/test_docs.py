"""The docs' commands run and their links lead somewhere. pytest runs their Python as doctests."""

import re
import shlex
from pathlib import Path

import pytest

from tests.commands import run_command

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
}


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_commands_run(page, tmp_path):
    commands = re.findall(r"^\$ tilefold (.*)", PAGES[ROOT / page], re.MULTILINE)
    assert commands
    for command in commands:
        result = run_command(*shlex.split(command), cwd=tmp_path)
        assert (result.returncode, bool(result.stdout)) == (0, True), result.stderr


def test_links_lead_to_files_and_headings():
    for page, text in PAGES.items():
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), (page.name, file)
            titles = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            assert not heading or heading in anchors, (page.name, file, heading)
