"""tilefold train"""

import json
import time
from collections import deque
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from tilefold.cli.options import AsJson, Threads, core_count
from tilefold.cli.output import printable, progress
from tilefold.core.errors import TilefoldError, quoted

if TYPE_CHECKING:
    from tilefold.ai.training import Round, Training

RECENT_ROUNDS = 30


def train(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="For checkpoint and weights; else your data folder."),
    ] = None,
    size: Annotated[str, typer.Option(help="4x4 or 3x3.")] = "4x4",
    moves: Annotated[
        int, typer.Option(min=1, max=10**15, help="The total to reach, earlier runs included.")
    ] = 200_000_000,
    rate: Annotated[float, typer.Option(help="Above 0, up to 1; lower it run by run.")] = 0.3,
    seed: Annotated[int, typer.Option(min=0, help="With one thread, runs repeat exactly.")] = 0,
    threads: Threads = None,
    no_downgrade: Annotated[
        bool, typer.Option("--no-downgrade", help="Learn boards with 16384 or more unhalved.")
    ] = False,
    from_shipped: Annotated[
        bool, typer.Option("--from-shipped", help="Start an empty folder from the shipped weights.")
    ] = False,
    save_every: Annotated[int, typer.Option(min=0, help="Seconds between checkpoints.")] = 120,
    as_json: AsJson = False,
) -> None:
    """Train a network. Run the same command again to resume."""
    from tilefold.ai.network import LAYOUTS
    from tilefold.ai.training import Training
    from tilefold.ai.weights import SHIPPED, weights_path

    if size not in LAYOUTS:
        raise TilefoldError(f"Only {' and '.join(LAYOUTS)} have a network, not {quoted(size)}.")
    if not 0 < rate <= 1:
        raise TilefoldError(f"The rate must be above 0 and at most 1, not {rate}.")
    layout = LAYOUTS[size]
    folder = folder or platformdirs.user_data_path("tilefold", appauthor=False) / "training"
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, weights = folder / f"{size}.checkpoint", weights_path(folder, layout)
    if checkpoint.exists():
        training = Training.resume(layout, checkpoint)
    elif weights.exists():
        training = Training.from_weights(layout, weights)
    elif from_shipped:
        training = Training.from_weights(layout, weights_path(SHIPPED, layout))
    else:
        training = Training(layout)

    resumed_at, saved = training.moves, time.monotonic()
    recent: deque[Round] = deque(maxlen=RECENT_ROUNDS)
    rounds = training.run(moves, rate, seed, threads or core_count(), not no_downgrade)
    with progress(resumed_at, moves, "Warming up") as show:
        try:
            with closing(rounds):
                for latest in rounds:
                    recent.append(latest)
                    show(training.moves, _describe(training, recent))
                    if time.monotonic() - saved >= save_every:
                        training.save(checkpoint)
                        saved = time.monotonic()
        except KeyboardInterrupt:
            training.save(checkpoint)
            raise TilefoldError(
                f"Stopped at {training.moves:,} moves; the same command resumes from there."
            ) from None
        show(training.moves, "Packing the weights")
        training.save(checkpoint)
        training.pack(weights)
    if as_json:
        report = {"size": size, "moves": training.moves, "resumed_at": resumed_at}
        print(json.dumps(report | _pace(recent) | {"weights": str(weights)}))
    else:
        print(f"{_describe(training, recent)}\nWrote {printable(weights)}")


def _pace(rounds: "Iterable[Round]") -> dict[str, float | None]:
    moves, games, score, seconds = map(sum, zip((0, 0, 0.0, 0.0), *rounds, strict=True))
    return {
        "mean_score": score / games if games else None,
        "moves_per_second": moves / seconds if seconds else None,
    }


def _describe(training: "Training", rounds: "Iterable[Round]") -> str:
    score, speed = _pace(rounds).values()
    pace = f", mean score {score:,.0f}, {speed:,.0f} moves/s" if score and speed else ""
    return f"{training.moves:,} moves{pace}"
