import codecs
import json

import pytest

from tests.commands import run_command
from tilefold import MalformedError
from tilefold.cli.puzzles import puzzles

BOARD = "0,0,0,0/0,0,0,0/0,32,0,2/64,32,8,4"
AIM = {"kind": "build", "moves": 2, "target": 128}
PUZZLE = {"id": "mine-1", "board": BOARD, "aim": AIM}


def file_of(*entries, kind="puzzles", version=1):
    return json.dumps({"format": f"tilefold-{kind}", "version": version, kind: entries}, indent=1)


def test_mined_puzzles_are_proved_and_later_ones_leave_their_ids_alone(tmp_path):
    path = tmp_path / "more.json"
    command = ["puzzles", path, "--mine", "5", "--games", "1", "--json"]
    [report] = json.loads(run_command(*command).stdout)["files"]
    first = json.loads(path.read_bytes())["puzzles"]
    assert report["proved"] == len(first) > 0
    puzzles(path, mine=5, games=1, seed=2)
    both = json.loads(path.read_bytes())["puzzles"]
    assert both[: len(first)] == first
    assert len({puzzle["id"] for puzzle in both}) == len(both) > len(first)
    puzzles(path)


def test_a_puzzle_written_in_an_editor_gets_its_answers_only_when_asked(tmp_path, capsys):
    path = tmp_path / "own.json"
    written = codecs.BOM_UTF8 + file_of(PUZZLE).replace("\n", "\r\n").encode()
    path.write_bytes(written)
    with pytest.raises(MalformedError, match=r"Puzzle mine-1 holds, but .* add --write"):
        puzzles(path)
    assert path.read_bytes() == written
    puzzles(path, write=True)
    assert capsys.readouterr().out == "own.json: 1 proved (1 build)\n"
    [puzzle] = json.loads(path.read_bytes())["puzzles"]
    assert [turn[0] for turn, after in puzzle["answers"].items() if type(after) is dict] == ["D"]


def test_an_authors_own_fields_are_written_back_as_they_were(tmp_path):
    path, own = tmp_path / "own.json", {"tags": [], "note": "[]"}
    path.write_text(json.dumps(json.loads(file_of(PUZZLE)) | own))
    puzzles(path, write=True)
    assert json.loads(path.read_bytes()).items() >= own.items()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        (file_of(PUZZLE | {"note": float("nan")}), "not JSON"),
        (file_of({"id": "own", "title": "\ud800", "steps": [PUZZLE]}, kind="lessons"), "not JSON"),
        (file_of(PUZZLE | {"aim": {"kind": "hold", "moves": 1, "target": 0.0}}), "left out"),
        ("[]", "neither puzzles nor lessons"),
        (file_of(version=2), "has version 2"),
        (file_of(7), "list of objects"),
        (file_of(PUZZLE, PUZZLE), "must be its own"),
        (file_of(PUZZLE | {"board": None}), "Puzzle mine-1: "),
        (file_of(PUZZLE | {"board": "2,0/0,0"}), "must be 4x4"),
        (file_of(PUZZLE | {"aim": {"kind": "win"}}), "kind is one of"),
        (file_of(PUZZLE | {"aim": AIM | {"moves": 99}}), "1 to 8 moves"),
        (file_of(PUZZLE | {"aim": AIM | {"target": 64}}), "not on the board"),
        (file_of(PUZZLE | {"aim": AIM | {"moves": 1}}), "No move is sure"),
        (
            file_of(
                PUZZLE,
                {
                    "id": "mine-2",
                    "board": "0,0,0,0/0,0,0,0/2,0,32,0/4,8,32,64",
                    "aim": AIM | {"kind": "make"},
                },
            ),
            "mirrors puzzle mine-1",
        ),
        (
            file_of({"id": "own", "steps": [PUZZLE | {"right": ["left"]}]}, kind="lessons"),
            r"Step 1 of lesson own: Its right moves are \['down'\]",
        ),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause_and_left_as_it_was(tmp_path, text, cause):
    path = tmp_path / "own.json"
    path.write_text(text)
    with pytest.raises(MalformedError, match=cause):
        puzzles(path, write=True)
    assert path.read_text() == text
