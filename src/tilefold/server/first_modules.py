"""Puts the first screen's modules into the page itself, through an import map.

Over HTTP/1.1 a browser fetches six files at a time, so each six modules would cost a round trip.
They stay the same ES modules: only their addresses change.
"""

import json
import posixpath
import re
from urllib.parse import quote

_START = "main.js"
# In minified code. The first part ends in a bracket if the import waits until it is wanted.
_IMPORT = re.compile(r'(\bfrom|\bimport\(?)"(\.[^"]+\.js)"')
# A question mark would begin a query, in which a browser escapes more.
_KEPT_IN_ADDRESS = " !\"$&'()*+,-./:;<=>@[\\]^_`{|}~"


def first_modules(scripts: dict[str, str], folder: str) -> tuple[str, str]:
    """The import map, and the script that starts the page."""
    first = _reached_from([_START], scripts, on_demand=False)
    in_workers = _in_workers(scripts)
    imports = {"~/": f"./{folder}/"}
    # Like text compresses best side by side: a folder's files, and the widgets after the styles.
    for module in sorted(first, reverse=True):
        imports[f"~/{module}"] = _data_address(_mapped(module, scripts[module]))
        if module in in_workers:
            # What the page shares with a worker asks by file address, and must get the same module.
            imports[f"./{folder}/{module}"] = _data_address(f'export*from"~/{module}"')
    # The file addresses load now too, since main.js then forbids `data:` scripts.
    shared = [name for name in imports if name.startswith("./")]
    start = "".join(f'import"{name}";' for name in [f"~/{_START}", *shared])
    return json.dumps({"imports": imports}, separators=(",", ":")), start


def with_mapped_imports(scripts: dict[str, str]) -> dict[str, str]:
    """The scripts as files: they import through the map, and so find the first modules in it."""
    in_workers = _in_workers(scripts)
    return {
        module: script if module in in_workers else _mapped(module, script)
        for module, script in scripts.items()
    }


def _in_workers(scripts: dict[str, str]) -> list[str]:
    """A worker has no import map, so these keep their relative imports."""
    workers = [module for module in scripts if module.endswith("-worker.js")]
    return _reached_from(workers, scripts, on_demand=True)


def _reached_from(starts: list[str], scripts: dict[str, str], *, on_demand: bool) -> list[str]:
    """`on_demand` also follows the imports that wait until they are wanted."""
    reached: list[str] = []

    def add(module: str) -> None:
        if module not in reached:
            reached.append(module)
            for keyword, target in _IMPORT.findall(scripts[module]):
                if on_demand or not keyword.endswith("("):
                    add(_resolve(module, target))

    for start in starts:
        add(start)
    return reached


def _resolve(module: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), target))


def _mapped(module: str, script: str) -> str:
    return _IMPORT.sub(lambda found: f'{found[1]}"~/{_resolve(module, found[2])}"', script)


def _data_address(script: str) -> str:
    # These two could end the page's script element.
    escaped = re.sub("<(?=[/!])", "%3C", quote(script, safe=_KEPT_IN_ADDRESS))
    return f"data:text/javascript,{escaped}"
