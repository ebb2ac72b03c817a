"""tilefold review"""

import json
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import Progress

from tilefold.cli.options import AsJson
from tilefold.cli.replay import GameFile, draw, read_game

if TYPE_CHECKING:
    from tilefold.ai.review import Review


def review(file: GameFile, as_json: AsJson = False) -> None:
    """Grade each move of a game, and show where it was lost."""
    game = read_game(file)
    from tilefold.ai.review import Reviewer

    reviewer = Reviewer(game)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reviewing", total=reviewer.total)
        while reviewer.work():
            progress.update(task, completed=reviewer.done)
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
