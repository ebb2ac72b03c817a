"""Tilefold: 2048 on any board. library.py lists its names."""

from importlib import import_module

TYPE_CHECKING = False  # As in `typing`, which is itself slow to import.
if TYPE_CHECKING:
    from tilefold.library import *  # noqa: F403
else:
    # The names are imported when first used. The `tilefold` command runs this file before it can
    # take charge of Ctrl+C, so time spent here is time in which Ctrl+C gives a traceback.
    def _import_library() -> dict[str, object]:
        library = vars(import_module("tilefold.library"))
        names = {name: value for name, value in library.items() if not name.startswith("_")}
        globals().update(names, __all__=sorted(names))
        return globals()

    def __getattr__(name: str) -> object:
        if name not in _import_library():
            raise AttributeError(f"module 'tilefold' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(_import_library())
