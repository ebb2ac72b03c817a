"""tilefold autoplay"""

import json
import re
import secrets
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilefold.cli.options import AsJson, Depth, FourChance, Seconds, Threads, Weights, core_count
from tilefold.cli.output import progress
from tilefold.core.dealer import SEEDS, check_seed
from tilefold.core.errors import TilefoldError
from tilefold.core.rules import Rules
from tilefold.formats.files import save as save_game

if TYPE_CHECKING:
    from tilefold.ai.autoplay import Summary


def autoplay(
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 4,
    seed: Annotated[
        int | None, typer.Option(help="The first game's seed; the others count up from it.")
    ] = None,
    size: Annotated[str, typer.Option(help="2x2 to 8x8, or hex2 to hex4.")] = "4x4",
    goal: Annotated[str, typer.Option(help="A power of two from 8, endless or auto.")] = "auto",
    four_chance: FourChance = 0.1,
    depth: Depth = None,
    seconds: Seconds = None,
    stop_at_goal: Annotated[
        bool, typer.Option("--stop-at-goal", help="End each game once it is won.")
    ] = False,
    max_moves: Annotated[
        int, typer.Option(min=1, max=500_000, help="Games on big boards never end otherwise.")
    ] = 100_000,
    threads: Threads = None,
    weights: Weights = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let the computer play, and sum up its scores and tiles."""
    rules = Rules(size, int(goal) if re.fullmatch("[0-9]{1,20}", goal) else goal, four_chance)
    first = secrets.randbelow(SEEDS) if seed is None else check_seed(seed)
    seeds = [(first + number) % SEEDS for number in range(games)]

    from tilefold.ai.autoplay import Autoplay, summarise
    from tilefold.ai.player import Player

    computer = Autoplay(Player(weights), rules, max_moves, stop_at_goal, depth, seconds)
    results = []
    with progress(0, games, "Warming up") as show:
        computer.warm_up()
        records = _record_paths(save, size, seeds) if save else {}
        show(0, f"0 of {games} games")
        started, score = time.perf_counter(), 0
        with closing(computer.series(seeds, threads or core_count())) as series:
            for game, result in series:
                if records:
                    save_game(game, records[result.seed])
                results.append(result)
                score += result.score
                done = len(results)
                show(done, f"{done} of {games} games, mean {score / done:,.0f}")
    summary = summarise(results, time.perf_counter() - started)
    if as_json:
        results.sort(key=lambda result: (result.seed - first) % SEEDS)
        each = [result._asdict() for result in results]
        print(json.dumps({"size": size, "seed": first, **summary, "results": each}))
    else:
        _print_summary(summary, size, first)


def _record_paths(folder: Path, size: str, seeds: list[int]) -> dict[int, Path]:
    paths = {seed: folder / f"{size}-{seed}.json" for seed in seeds}
    if taken := next((path for path in paths.values() if path.exists()), None):
        raise TilefoldError(f"{taken} exists already; choose another folder or --seed.")
    folder.mkdir(parents=True, exist_ok=True)
    return paths


def _print_summary(summary: "Summary", size: str, seed: int) -> None:
    interval = summary["interval"]
    confidence = " (95% interval {:,.0f} to {:,.0f})".format(*interval) if interval else ""
    unfinished = f", {summary['unfinished']} stopped early" if summary["unfinished"] else ""
    print(f"Games   {summary['games']} on {size} from seed {seed}{unfinished}")
    print(f"Mean    {summary['mean']:,.0f}{confidence}")
    print("Median  {median:,.0f} (from {lowest:,} to {highest:,})".format_map(summary))
    for tile, rate in summary["tile_rates"].items():
        print(f"{tile:<7} {rate:.1%}")
    print(
        f"Speed   {summary['moves_per_second']:,.0f} moves/s, "
        f"{summary['ms_per_move']:.2f} ms of thought a move"
    )
