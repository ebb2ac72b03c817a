"""What a program can reach is what the docs promise, since it is kept for good."""

import re

import typer.main

import tilefold
import tilefold.ai
import tilefold.ai.review
from tests.games import play
from tests.servers import without_engine
from tests.test_docs import PAGES, ROOT
from tilefold import Game, MalformedError
from tilefold.cli.commands import app
from tilefold.server.site import build_site

PYTHON = PAGES[ROOT / "docs/python.md"]


def public_names(thing):
    built_in = next(kind for kind in type(thing).__mro__ if kind.__module__ == "builtins")
    return {name for name in {*dir(thing)} - {*dir(built_in)} if not name.startswith("_")}


def test_the_library_has_the_documented_names_and_no_others():
    game = play(Game(seed=5), 1000)
    board, report = game.record.start, tilefold.ai.review.review(game)
    things = [
        *(game, game.rules, game.record, game.record.turns[0], MalformedError("")),
        *(board, board.shape, board.slide("left"), tilefold.ai.rank_moves(board)[0]),
        *(report, report.turning_points[0]),
    ]
    modules = (tilefold, tilefold.ai, tilefold.ai.review)
    exported = {name for module in modules for name in module.__all__}
    code = re.findall(r"`([^`\n]+)`", PYTHON.partition("## Commands")[0])
    attributes = {name for text in code for name in re.findall(r"\.([a-z_]+)", text)}
    assert attributes - {"ai", "load", "save"} == set().union(*map(public_names, things))
    assert exported <= {name for text in code for name in re.findall(r"\w+", text)}


def test_the_commands_have_the_documented_options_and_no_others():
    documented = {
        name: set(re.findall(r"--[a-z-]+", row))
        for name, row in re.findall(r"^\| `tilefold ([\w-]+)(.*)", PYTHON, re.MULTILINE)
    }
    documented["autoplay"] |= documented["hint"]
    assert documented == {
        name: {
            flag
            for option in command.params
            for flag in option.opts + option.secondary_opts
            if flag.startswith("-")
        }
        for name, command in typer.main.get_command(app).commands.items()
    }


def test_the_server_has_the_documented_routes_and_no_others():
    paths = without_engine(build_site()).openapi()["paths"]
    served = {
        f"{method.upper()} {re.sub(r'{.*?}', '*', path)}"
        for path, methods in paths.items()
        for method in methods
    }
    rows = re.findall(r"^\| `([A-Z]+) (/api/\S+)`", PAGES[ROOT / "docs/api.md"], re.MULTILINE)
    assert {f"{method} {re.sub('[A-Z]+', '*', path)}" for method, path in rows} == served
