"""tilefold puzzles"""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from tilefold.cli.options import AsJson
from tilefold.cli.output import printable, progress
from tilefold.core.board import Board
from tilefold.core.errors import MalformedError


def puzzles(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="Of puzzles or lessons; by default, those shipped."),
    ] = None,
    mine: Annotated[
        int, typer.Option(min=0, max=1000, help="Add this many puzzles of each theme to FILE.")
    ] = 0,
    games: Annotated[int, typer.Option(min=1, help="Stop mining after this many games.")] = 100_000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed mines the same puzzles.")] = 1,
    write: Annotated[
        bool, typer.Option("--write", help="Put missing or outdated answers into FILE.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Prove puzzles and lessons against every new tile, or mine more puzzles from play."""
    if not file and (mine or write):
        raise MalformedError("Name the file to write to.")

    from tilefold.ai.puzzles import files

    reports: list[dict[str, Any]] = []
    for path in [file] if file else files.SHIPPED:
        data = files.new_file() if mine and not path.exists() else files.read_file(path)
        if mine and files.kind_of(data) != "puzzles":
            raise MalformedError(f"{path} holds lessons, so puzzles cannot be added to it.")
        changed = files.prove_file(data)
        if changed and not write:
            raise MalformedError(f"{changed[0]} holds, but lacks its answers: add --write.")
        if changed or mine:
            # Before mining too, which should not end by finding that it cannot save.
            files.write_file(path, data)
        if mine:
            _mine_into(path, data, mine, seed, games)
        aims = Counter(position["aim"]["kind"] for _, position in files.positions(data))
        reports.append({"file": str(path), "proved": aims.total(), "aims": aims})

    if as_json:
        print(json.dumps({"files": reports}))
        return
    for report in reports:
        kinds = ", ".join(f"{count} {kind}" for kind, count in report["aims"].items())
        print(f"{printable(Path(report['file']).name)}: {report['proved']} proved ({kinds})")


def _mine_into(path: Path, data: dict[str, Any], count: int, seed: int, games: int) -> None:
    """What was found is saved even if the search is interrupted."""
    from tilefold.ai.puzzles import files, mining

    known = [Board.parse(puzzle["board"]) for puzzle in data["puzzles"]]
    total = count * len(mining.THEMES)
    found = []
    try:
        with progress(0, total, "Mining") as show:
            for puzzle in mining.mine(known, count, seed, games):
                found.append(puzzle)
                show(len(found), f"{len(found)} of {total} puzzles")
    finally:
        files.add_puzzles(data, found)
        files.write_file(path, data)
