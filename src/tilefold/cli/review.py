"""tilefold review"""

import json
from typing import Any

from tilefold.cli.options import AsJson, GameFile, read_game
from tilefold.cli.output import progress
from tilefold.core.board import Board
from tilefold.core.drawing import draw


def review(file: GameFile, as_json: AsJson = False) -> None:
    """Grade each move of a game, and show where it was lost."""
    game = read_game(file)
    from tilefold.ai.review.report import Reviewer

    reviewer = Reviewer(game)
    with progress(0, reviewer.total, "Warming up") as show:
        while reviewer.work():
            show(reviewer.done, f"{reviewer.done:,} of {reviewer.total:,} moves")
    report = reviewer.finish().to_dict()
    print(json.dumps(report) if as_json else _describe(report))


def _describe(report: dict[str, Any]) -> str:
    lines = [
        f"Accuracy {report['accuracy']:.0f} over {len(report['moves']):,} moves",
        ", ".join(f"{count:,} {grade}" for grade, count in report["grades"].items()),
    ]
    points = {
        point["turn"]: point
        for point in (*report["turning_points"], report["last_chance"])
        if point
    }
    lines += map(_describe_point, sorted(points.values(), key=lambda point: not point["decisive"]))
    findings = filter(None, (report["luck"], report["habit"], *report["went_well"]))
    lines += ["", *(finding["text"] for finding in findings)]
    if haste := report["haste"]:
        lines.append(f"Errors made in haste: {len(haste):,}; the costliest is move {haste[0]:,}.")
    if points:
        rough = ", and here only rough guesses" if report["rough"] else ""
        lines.append(f"The chances are those of a careful player{rough}.")
    return "\n".join(lines).rstrip()


def _describe_point(point: dict[str, Any]) -> str:
    blame = f" cost you {point['goal']}" if point["decisive"] else ""
    return (
        f"\nMove {point['turn']:,}{blame}: {point['move']} ({point['grade']}) took the chance of "
        f"{point['goal']} from {point['before']:.0%} to {point['after']:.0%}; "
        f"{point['best']} was better.\n{point['reason']['text']}\n"
        f"{draw(Board.parse(point['board']))}"
    )
