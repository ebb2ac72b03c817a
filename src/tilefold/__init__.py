"""Tilefold: 2048 on any board."""

from importlib import import_module

TYPE_CHECKING = False  # As in `typing`, which is itself slow to import.
if TYPE_CHECKING:
    from tilefold.core.board import Board
    from tilefold.core.errors import IllegalTurnError, MalformedError, TilefoldError
    from tilefold.core.game import Game
    from tilefold.core.rules import Rules
    from tilefold.formats.files import load, save

__all__ = [
    "Board",
    "Game",
    "IllegalTurnError",
    "MalformedError",
    "Rules",
    "TilefoldError",
    "load",
    "save",
]

# Each name is imported when first used. The `tilefold` command runs this file before it can take
# charge of Ctrl+C, so time spent here is time in which Ctrl+C gives a traceback.
_MODULES = {
    "Board": "core.board",
    "Game": "core.game",
    "IllegalTurnError": "core.errors",
    "MalformedError": "core.errors",
    "Rules": "core.rules",
    "TilefoldError": "core.errors",
    "load": "formats.files",
    "save": "formats.files",
}

if not TYPE_CHECKING:  # Or a type checker would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'tilefold' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"tilefold.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
