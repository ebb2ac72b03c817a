"""From what was typed after --player to a function."""

import importlib
import inspect
import os
import sys
from functools import cache
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from tilefold.ai.bots.baselines import BASELINES, Bot
from tilefold.ai.bots.faults import BotError, BotInterrupt, describe, place_of
from tilefold.core.errors import quoted
from tilefold.core.rules import Rules


@cache
def load_bot(name: str, rules: Rules) -> Bot:
    """`name` is FILE.py:FUNCTION, MODULE:FUNCTION or a baseline. A process loads each once."""
    if name in BASELINES:
        return BASELINES[name](rules)
    source, _, function = name.rpartition(":")
    if name.endswith(".py"):
        raise BotError(f"Name the function after the file, as in {name}:play.")
    if not source or not function:
        raise BotError(
            f"The player must be FILE.py:FUNCTION, MODULE:FUNCTION, {', '.join(BASELINES)} or "
            f"computer, not {quoted(name)}."
        )
    module = _load_module(source)
    try:
        bot: Bot = attrgetter(function)(module)
    except AttributeError:
        own = [
            found
            for found, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == module.__name__
        ]
        others = f"; it has {', '.join(own)}" if own else ""
        raise BotError(f"{source} has no function {quoted(function)}{others}.") from None
    except Exception as error:  # A property runs the author's code.
        raise BotError(f"Loading {name} raised {describe(error)}.") from error
    if not callable(bot):
        raise BotError(f"{name} is {quoted(bot)}, not a function.")
    return bot


def _load_module(source: str) -> ModuleType:
    is_file = source.endswith(".py")
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises for an unknown user)
    if is_file and not path.is_file():
        raise BotError(f"There is no file {path.absolute()}.")
    if not is_file and not all(map(str.isidentifier, source.split("."))):
        raise BotError(f"{source} is neither a file ending in .py nor a module's name.")
    # As `python FILE` and `python -m MODULE` do, so that a bot can import its neighbours.
    sys.path.insert(0, str(path.resolve().parent if is_file else Path.cwd()))
    try:
        return _run_file(path.resolve()) if is_file else importlib.import_module(source)
    except KeyboardInterrupt as error:
        raise BotInterrupt(f"Stopped while loading {source}{place_of(error)}.") from None
    except BaseException as error:  # sys.exit() too.
        raise BotError(f"Loading {source} raised {describe(error)}.") from error


def _run_file(path: Path) -> ModuleType:
    # Pickle and dataclasses look a module up by name, but a random.py must not replace Python's.
    module = ModuleType(f"{path.stem}_bot" if path.stem in sys.modules else path.stem)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # Not imported, since cached bytecode misses an edit of equal length within the same second.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
