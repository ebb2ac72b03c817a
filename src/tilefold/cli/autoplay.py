"""tilefold autoplay"""

import json
import re
import secrets
import sys
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from tilefold.cli.options import AsJson, Depth, FourChance, Seconds, Weights, core_count
from tilefold.cli.output import printable, progress
from tilefold.core.dealer import SEEDS, check_seed
from tilefold.core.errors import TilefoldError
from tilefold.core.game import Game
from tilefold.core.rules import Rules
from tilefold.formats.files import save as save_game

if TYPE_CHECKING:
    from tilefold.ai.common.results import Result, Summary

COMPUTER = "computer"


class _Entry(NamedTuple):
    """A player, and how its games are to be run."""

    name: str
    warm_up: Callable[[], None]
    series: Callable[[list[int]], Generator[tuple[Game, "Result"], None, None]]
    folder: Path | None


class _Series(NamedTuple):
    name: str
    results: list["Result"]
    summary: "Summary"


def autoplay(
    player: Annotated[
        str,
        typer.Option(
            metavar="WHO",
            help="Your bot, as FILE.py:FUNCTION or MODULE:FUNCTION, which takes a Board and "
            "returns a move; or random, coach or computer.",
        ),
    ] = COMPUTER,
    against: Annotated[
        str | None,
        typer.Option(metavar="WHO", help="A second player to compare with, on the same seeds."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 4,
    seed: Annotated[
        int | None, typer.Option(help="The first game's seed; the others count up from it.")
    ] = None,
    size: Annotated[str, typer.Option(help="2x2 to 8x8, or hex2 to hex4.")] = "4x4",
    goal: Annotated[str, typer.Option(help="A power of two from 8, endless or auto.")] = "auto",
    four_chance: FourChance = 0.1,
    blocks: Annotated[
        str, typer.Option(metavar="CELLS", help="Cells that hold no tile, such as 5,10.")
    ] = "",
    dealer: Annotated[str, typer.Option(help="random, or tough.")] = "random",
    depth: Depth = None,
    seconds: Seconds = None,
    stop_at_goal: Annotated[
        bool, typer.Option("--stop-at-goal", help="End each game once it is won.")
    ] = False,
    max_moves: Annotated[
        int, typer.Option(min=1, max=500_000, help="Games on big boards never end otherwise.")
    ] = 100_000,
    threads: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, help="Games at once: by default one for each core, or one for a bot."
        ),
    ] = None,
    weights: Weights = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let the computer or your own bot play, and sum up its scores and tiles."""
    cells = map(_number_or_text, blocks.replace(",", " ").split())
    rules = Rules(size, _number_or_text(goal), four_chance, cells, dealer)
    first = secrets.randbelow(SEEDS) if seed is None else check_seed(seed)
    seeds = [(first + number) % SEEDS for number in range(games)]
    names = [player] if against is None else [player, against]
    for flag, value in {"--depth": depth, "--seconds": seconds, "--weights": weights}.items():
        if value is not None and COMPUTER not in names:
            raise TilefoldError(f"{flag} is for the computer, which is not playing.")

    from tilefold.ai.bots.faults import BotInterrupt
    from tilefold.ai.bots.processes import BotProcesses
    from tilefold.ai.bots.series import BotPlay
    from tilefold.ai.common.results import compare
    from tilefold.ai.strong.autoplay import Autoplay
    from tilefold.ai.strong.player import StrongPlayer

    def enter(name: str, folder: Path | None) -> _Entry:
        if name == COMPUTER:
            strong = StrongPlayer(weights)
            computer = Autoplay(strong, rules, max_moves, stop_at_goal, depth, seconds)
            series = partial(computer.series, threads=threads or core_count())
            return _Entry(name, computer.warm_up, series, folder)
        bot = BotProcesses(BotPlay(name, rules, max_moves, stop_at_goal), min(threads or 1, games))
        bots.callback(bot.close)
        return _Entry(name, bot.warm_up, bot.series, folder)

    try:
        with ExitStack() as bots:
            entries = [enter(player, save)]
            if against is not None:
                entries.append(enter(against, save and save / "against"))
            # Whatever can be refused is refused before the first game.
            with progress(0, games, "Warming up"):
                for entry in entries:
                    entry.warm_up()
            records = [_record_paths(entry.folder, size, seeds) for entry in entries]
            played = [_play(one, seeds, paths) for one, paths in zip(entries, records, strict=True)]
    except BotInterrupt as stop:
        print(printable(stop), file=sys.stderr)
        raise

    if as_json:
        report, *others = (_as_dict(series, size, first) for series in played)
        if others:
            difference = compare(played[0].results, played[1].results)
            report |= {"against": others[0], "difference": difference}
        print(json.dumps(report))
    elif against is None:
        _print_summary(played[0].summary, size, first)
    else:
        for series in played:
            print(f"StrongPlayer  {printable(series.name)}")
            _print_summary(series.summary, size, first)
            print()
        _print_difference(*played)


def _number_or_text(text: str) -> Any:
    """`Rules` checks it."""
    return int(text) if re.fullmatch("[0-9]{1,20}", text) else text


def _play(entry: _Entry, seeds: list[int], records: dict[int, Path]) -> _Series:
    from tilefold.ai.common.results import summarise

    results = {}
    started, score = time.perf_counter(), 0
    with (
        progress(0, len(seeds), f"0 of {len(seeds)} games") as show,
        closing(entry.series(seeds)) as series,
    ):
        for game, result in series:
            if records:
                save_game(game, records[result.seed])
            results[result.seed] = result
            score += result.score
            done = len(results)
            show(done, f"{done} of {len(seeds)} games, mean score {score / done:,.0f}")
    in_order = [results[seed] for seed in seeds]
    return _Series(entry.name, in_order, summarise(in_order, time.perf_counter() - started))


def _as_dict(series: _Series, size: str, seed: int) -> dict[str, object]:
    each = [result._asdict() for result in series.results]
    return {"player": series.name, "size": size, "seed": seed, **series.summary, "results": each}


def _record_paths(folder: Path | None, size: str, seeds: list[int]) -> dict[int, Path]:
    if folder is None:
        return {}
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


def _print_difference(first: _Series, second: _Series) -> None:
    from tilefold.ai.common.results import compare

    difference = compare(first.results, second.results)
    interval = difference["interval"]
    confidence = " (95% interval {:+,.0f} to {:+,.0f})".format(*interval) if interval else ""
    print(f"Lead    {difference['mean']:+,.0f} for {printable(first.name)}{confidence}")
    print("Seeds   {wins} won, {losses} lost".format_map(difference))
    if interval and not interval[0] <= 0 <= interval[1]:
        print(f"Better  {printable((first if difference['mean'] > 0 else second).name)}")
    else:
        print("Better  Too close to tell; more --games may settle it")
