"""tilefold review"""

import json
from typing import TYPE_CHECKING

from tilefold.cli.options import AsJson, GameFile, read_game
from tilefold.cli.output import draw, progress

if TYPE_CHECKING:
    from tilefold.ai.review.report import Review


def review(file: GameFile, as_json: AsJson = False) -> None:
    """Grade each move of a game, and show where it was lost."""
    game = read_game(file)
    from tilefold.ai.review.report import Reviewer

    reviewer = Reviewer(game)
    with progress(0, reviewer.total, "Warming up") as show:
        while reviewer.work():
            show(reviewer.done, f"{reviewer.done:,} of {reviewer.total:,} moves")
    result = reviewer.finish()
    print(json.dumps(result.to_dict()) if as_json else _describe(result))


def _describe(result: "Review") -> str:
    lines = [
        f"Accuracy {result.accuracy:.0f} over {len(result.moves):,} moves",
        ", ".join(f"{count:,} {grade}" for grade, count in result.grades.items()),
    ]
    for point in result.turning_points:
        verdict = point.verdict
        lines += [
            f"\nMove {point.turn:,}: {verdict.move} ({verdict.grade}); {verdict.best} was better "
            f"by about {verdict.loss:,.0f} points.",
            verdict.reason.text if verdict.reason else "",
            draw(point.board),
        ]
    return "\n".join(lines)
