"""A room's results, as the installed LibreOffice reads them: make test-spreadsheet"""

import subprocess
from xml.etree import ElementTree

import pytest

from tests.online.test_room_records import CHANGED, ORDINARY
from tests.online.test_rooms import gather
from tests.players import online
from tests.servers import scratch_database

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
LANGUAGES = {"en-US": 1033, "en-GB": 2057, "zh-CN": 2052}


def read_by_calc(data, language, folder):
    """The second column, as (type, text). Dates are detected and formulas are run."""
    (folder / "results.csv").write_bytes(data)
    options = f"--infilter=CSV:44,34,76,1,,{language},false,true,false,false,false,0,true"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", options, "--convert-to", "fods", "results.csv"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    rows = ElementTree.parse(folder / "results.fods").iter(f"{TABLE}table-row")
    return [
        (
            "formula" if row[1].get(f"{TABLE}formula") else row[1].get(f"{OFFICE}value-type"),
            "".join(row[1].itertext()).strip(),
        )
        for row in list(rows)[1:]
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_stays_text_and_an_ordinary_one_is_unmarked(language, tmp_path):
    with online(scratch_database()) as site:
        host, _ = gather([site.url], ORDINARY + CHANGED)
        data = host.ask("GET", f"rooms/{host.match}/results").content
    cells = read_by_calc(data, LANGUAGES[language], tmp_path)
    assert {kind for kind, _ in cells} == {"string"}
    assert [text for _, text in cells[: len(ORDINARY)]] == ORDINARY
    assert [text.removeprefix("'") for _, text in cells[len(ORDINARY) :]] == CHANGED

    unmarked = read_by_calc(data.replace(b"'", b""), LANGUAGES[language], tmp_path)
    assert {kind for kind, _ in unmarked} >= {"formula", "float", "date", "time", "percentage"}
