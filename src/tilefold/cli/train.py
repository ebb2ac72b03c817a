"""tilefold train"""

import json
import time
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from tilefold.ai.common.recipes import RECIPES, TrainingStep
from tilefold.cli.options import AsJson, Threads, core_count
from tilefold.cli.output import printable, progress
from tilefold.core.errors import TilefoldError, quoted

if TYPE_CHECKING:
    from tilefold.ai.common.training import Model, Training, TrainingRound

RECENT_ROUNDS = 30


def train(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="For checkpoint and weights; else your data folder."),
    ] = None,
    size: Annotated[str, typer.Option(help="3x3, 4x4, or a rectangle of 10 to 15 cells.")] = "4x4",
    patterns: Annotated[
        str | None,
        typer.Option(metavar="CELLS", help="For a new network, such as 0,1,2,3/0,1,4,5."),
    ] = None,
    coach: Annotated[
        bool, typer.Option("--coach", help="Train the small coach, not the strong player.")
    ] = False,
    chances: Annotated[
        bool, typer.Option("--chances", help="Train the coach's chances and levels instead.")
    ] = False,
    endgames: Annotated[
        bool, typer.Option("--endgames", help="Solve the 4x4 endgame tables instead.")
    ] = False,
    width: Annotated[
        int, typer.Option(min=100, max=10**6, help="With --endgames: boards solved for each sum.")
    ] = 60_000,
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
    as_shipped: Annotated[
        bool, typer.Option("--as-shipped", help="Take the shipped file's moves, rates and seed.")
    ] = False,
    save_every: Annotated[int, typer.Option(min=0, help="Seconds between checkpoints.")] = 120,
    as_json: AsJson = False,
) -> None:
    """Train a network. Run the same command again to resume."""
    from tilefold.ai.common.training import Training
    from tilefold.ai.strong.layouts import LAYOUTS, layout_for

    if not (layout := layout_for(size)):
        sizes = ", ".join(sorted(LAYOUTS))
        raise TilefoldError(f"A network is for one of {sizes}, not {quoted(size)}.")
    size = layout.size
    if not 0 < rate <= 1:
        raise TilefoldError(f"The rate must be above 0 and at most 1, not {rate}.")
    others = {"coach": coach, "chances": chances, "endgames": endgames}
    name, *more = [other for other, asked in others.items() if asked] or [size]
    if more:
        raise TilefoldError(f"Train one thing at a time: --{name} or --{more[0]}.")
    if name in others and (size != "4x4" or no_downgrade or patterns):
        raise TilefoldError(f"--{name} takes no --size, --patterns or --no-downgrade.")
    steps: Sequence[TrainingStep] = [TrainingStep(moves, rate, seed, not no_downgrade)]
    if as_shipped and not endgames:
        if name not in RECIPES:
            raise TilefoldError(f"No {name} network is shipped; give --moves and --rate.")
        # Only one thread repeats exactly.
        steps, threads = RECIPES[name], threads or 1
    folder = folder or platformdirs.user_data_path("tilefold", appauthor=False) / "training"
    folder.mkdir(parents=True, exist_ok=True)
    if endgames:
        _solve_endgames(folder, width, threads or core_count(), as_json)
        return
    checkpoint = folder / f"{name}.checkpoint"
    shipped = _shipped_file(name)
    weights = folder / shipped.name
    earlier = [checkpoint, weights, *[shipped] * from_shipped]
    start = next(filter(Path.exists, earlier), None)
    training = Training(_model(name, start, patterns))
    if start:
        (training.load if start == checkpoint else training.start_from)(start)

    resumed_at, saved = training.moves, time.monotonic()
    recent: deque[TrainingRound] = deque(maxlen=RECENT_ROUNDS)
    rounds = _rounds(training, steps, threads or core_count())
    with progress(resumed_at, steps[-1].moves, "Warming up") as show:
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


def _rounds(
    training: "Training", steps: Sequence[TrainingStep], threads: int
) -> "Generator[TrainingRound, None, None]":
    from tilefold.ai.strong.model import StrongModel

    for step in steps:
        if isinstance(training.model, StrongModel):
            training.model = replace(training.model, downgrading=step.downgrading)
        yield from training.run(step.moves, step.rate, step.seed, threads)


def _solve_endgames(folder: Path, width: int, threads: int, as_json: bool) -> None:
    from tilefold.ai.strong.endgames.building import STEPS, build_tables
    from tilefold.ai.strong.endgames.tables import FILE_NAME, write_tables
    from tilefold.ai.strong.weights import SHIPPED, read_for_play, weights_path

    path, steps = folder / FILE_NAME, count(1)
    network = read_for_play(folder if weights_path(folder, "4x4").exists() else SHIPPED, "4x4")
    with progress(0, STEPS, "Warming up") as show:
        tables = build_tables(*network, width, threads, lambda: show(next(steps), "Solving"))
        show(STEPS, "Packing the tables")
        write_tables(path, tables)
    boards = sum(len(table.keys) for table in tables.values())
    if as_json:
        print(json.dumps({"boards": boards, "endgames": str(path)}))
    else:
        print(f"{boards:,} boards\nWrote {printable(path)}")


def _shipped_file(name: str) -> Path:
    from tilefold.ai.coach import data
    from tilefold.ai.strong import weights

    files = {"coach": data.SHIPPED, "chances": data.SHIPPED_CHANCES}
    return files.get(name) or weights.weights_path(weights.SHIPPED, name)


def _model(name: str, start: Path | None, patterns: str | None) -> "Model":
    from tilefold.ai.coach.chance_model import ChanceModel
    from tilefold.ai.coach.model import CoachModel
    from tilefold.ai.strong.layouts import LAYOUTS
    from tilefold.ai.strong.model import StrongModel
    from tilefold.ai.strong.weights import layout_in

    if name not in LAYOUTS:
        return CoachModel() if name == "coach" else ChanceModel()
    layout = LAYOUTS[name].with_patterns(patterns) if patterns else LAYOUTS[name]
    if start:
        stored = layout_in(start, name, "training" if start.suffix == ".checkpoint" else "weights")
        if patterns and stored.patterns != layout.patterns:
            raise TilefoldError(f"{start} has other patterns; train these in an empty folder.")
        layout = stored
    return StrongModel(layout)


def _pace(rounds: "Iterable[TrainingRound]") -> dict[str, float | None]:
    moves, games, score, seconds = map(sum, zip((0, 0, 0.0, 0.0), *rounds, strict=True))
    return {
        "mean_score": score / games if games else None,
        "moves_per_second": moves / seconds if seconds else None,
    }


def _describe(training: "Training", rounds: "Iterable[TrainingRound]") -> str:
    score, speed = _pace(rounds).values()
    pace = f", mean score {score:,.0f}, {speed:,.0f} moves/s" if score and speed else ""
    return f"{training.moves:,} moves{pace}"
