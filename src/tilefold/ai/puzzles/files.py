"""The files of puzzles and of lessons that the page reads. docs/learn.md has their format."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tilefold.ai.puzzles.aims import read_aim
from tilefold.ai.puzzles.answers import move_of, prove, right_moves
from tilefold.ai.puzzles.quality import easiest_first
from tilefold.ai.puzzles.symmetry import images
from tilefold.core.board import Board
from tilefold.core.errors import MalformedError, TilefoldError, quoted
from tilefold.formats.drafts import replacing

DATA = Path(__file__).parents[2] / "web" / "screens" / "learn" / "data"
SHIPPED = (DATA / "lessons.json", DATA / "puzzles.json")
VERSION = 1

Json = dict[str, Any]


def new_file() -> Json:
    return {"format": "tilefold-puzzles", "version": VERSION, "puzzles": []}


def read_file(path: Path) -> Json:
    try:
        file = json.loads(path.read_bytes())
        # Python also reads NaN and lone surrogates, which could not be written back as JSON.
        json.dumps(file, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"{path} is not JSON: {error}.") from None
    if not isinstance(file, dict) or file.get("format") not in (
        "tilefold-puzzles",
        "tilefold-lessons",
    ):
        raise MalformedError(f"{path} holds neither puzzles nor lessons.", "foreign")
    if file.get("version") != VERSION:
        version = quoted(file.get("version"))
        raise MalformedError(f"{path} has version {version}; this release reads {VERSION}.")
    entries = _objects(file.get(kind_of(file)), f"The {kind_of(file)} in {path}")
    ids = [entry.get("id") for entry in entries]
    for name in ids:
        plain = isinstance(name, str) and name.isascii() and name.replace("-", "").isalnum()
        if not plain or ids.count(name) > 1:
            raise MalformedError(
                f"Each id in {path} must be its own, of letters, digits and -, not {quoted(name)}."
            )
    return file


def write_file(path: Path, file: Json) -> None:
    """A puzzle is one line. Lessons are written by people, so they are spread out."""
    if kind_of(file) == "lessons":
        text = json.dumps(file, ensure_ascii=False, indent=2)
    else:
        lines = ",\n".join(json.dumps(it, separators=(",", ":")) for it in file["puzzles"])
        others = json.dumps({key: value for key, value in file.items() if key != "puzzles"})
        text = f'{others[:-1]}, "puzzles": [\n{lines}\n]}}'
    with replacing(path) as draft:
        draft.write(f"{text}\n".encode())


def kind_of(file: Json) -> str:
    return str(file["format"]).removeprefix("tilefold-")


def positions(file: Json) -> Iterator[tuple[str, Json]]:
    """Each puzzle, or each step of each lesson, with its name."""
    for entry in file[kind_of(file)]:
        if kind_of(file) == "puzzles":
            yield f"Puzzle {entry['id']}", entry
            continue
        steps = _objects(entry.get("steps"), f"The steps of lesson {entry['id']}")
        for number, step in enumerate(steps, 1):
            yield f"Step {number} of lesson {entry['id']}", step


def prove_file(file: Json) -> list[str]:
    """Proves each position and puts its answers in. Gives the names of those that changed."""
    changed = []
    names: dict[frozenset[Board], str] = {}
    for name, position in positions(file):
        try:
            board = Board.parse(position.get("board", ""))
            answers = prove(board, read_aim(position.get("aim"), board))
            right = sorted(map(move_of, right_moves(answers)))
            if position.get("right", right) != right:
                raise MalformedError(
                    f"Its right moves are {right}, not {quoted(position['right'])}."
                )
            if kind_of(file) == "puzzles" and names.setdefault(images(board), name) != name:
                raise MalformedError(f"It repeats or mirrors {names[images(board)].lower()}.")
        except TilefoldError as error:
            raise MalformedError(f"{name}: {error}") from None
        proved = {"board": str(board), "answers": answers}
        if position != position | proved:
            changed.append(name)
            position |= proved
    return changed


def add_puzzles(file: Json, found: Iterable[Json]) -> None:
    """They follow those in the file, easiest first. Those keep their ids, which are addresses."""
    taken = {puzzle["id"] for puzzle in file["puzzles"]}
    numbers: Counter[str] = Counter()
    for puzzle in easiest_first(found):
        theme = puzzle["aim"]["kind"]
        numbers[theme] += 1
        while f"{theme}-{numbers[theme]}" in taken:
            numbers[theme] += 1
        file["puzzles"].append({"id": f"{theme}-{numbers[theme]}"} | puzzle)


def _objects(value: object, what: str) -> list[Json]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise MalformedError(f"{what} must be a list of objects.")
    return value
