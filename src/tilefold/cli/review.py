"""tilefold review"""

import json
from typing import Any

from tilefold.cli.options import AsJson, GameFile, read_game
from tilefold.cli.output import moves_text, progress
from tilefold.core.board import Board
from tilefold.core.drawing import draw


def review(file: GameFile, as_json: AsJson = False) -> None:
    """Grade each move of a game, and show where it turned."""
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
        f"Accuracy {report['accuracy']:.0f} over {moves_text(len(report['moves']))}",
        ", ".join(f"{count:,} {grade}" for grade, count in report["grades"].items()),
    ]
    if report["level"]:
        lines.append(f"Level {report['level']:,}: the score that such play usually makes.")
    points, last = report["turning_points"], report["last_chance"]
    lines += map(_describe_point, points)
    lines.append("")
    if last and last not in points:
        lines.append(f"The last way out was {last['best']}, at move {last['turn']:,}.")
    lines += (finding["text"] for finding in (report["habit"], *report["went_well"]) if finding)
    return "\n".join(lines).rstrip()


def _describe_point(point: dict[str, Any]) -> str:
    blame = f" cost you {point['goal']}" if point["decisive"] else ""
    return (
        f"\nMove {point['turn']:,}{blame}: {point['move']} ({point['grade']}){_fall(point)}; "
        f"{point['best']} was better.\n{point['reason']['text']}\n"
        f"{draw(Board.parse(point['board']))}"
    )


def _fall(point: dict[str, Any]) -> str:
    chances = point["endgame"] or point
    if chances["after"] is None:
        return ""
    whose = f"your chance of {point['goal']}"
    if point["endgame"]:
        whose = f"the best play's chance of a new {chances['tile']}"
    # Halves go up, as in the page.
    before, after = (int(100 * chances[when] + 0.5) for when in ("before", "after"))
    return f" took {whose} from {before}% to {after}%"
