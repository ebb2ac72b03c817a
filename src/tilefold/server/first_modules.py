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
_KEPT_IN_ADDRESS = " !\"$&'()*+,-./:;=>@[\\]^_`{|}~"


def first_modules(scripts: dict[str, str], folder: str) -> tuple[str, str]:
    """The import map, and the script that starts the page."""
    first: list[str] = []

    def add(module: str) -> None:
        if module not in first:
            first.append(module)
            for keyword, target in _IMPORT.findall(scripts[module]):
                if not keyword.endswith("("):
                    add(_resolve(module, target))

    add(_START)
    imports = {"~/": f"./{folder}/"}
    for module in first:
        address = _data_address(_with_mapped_imports(module, scripts[module]))
        # A module that loads later asks for it by its file's address, and must get the same one.
        # Side by side, the second copy costs next to nothing once compressed.
        imports[f"~/{module}"] = imports[f"./{folder}/{module}"] = address
    # Naming them all spares the browser finding them one layer of imports at a time.
    start = "".join(f'import"~/{module}";' for module in first)
    return json.dumps({"imports": imports}, separators=(",", ":")), start


def _resolve(module: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), target))


def _with_mapped_imports(module: str, script: str) -> str:
    """A data: address has no folder for an import to be relative to."""
    mapped = _IMPORT.sub(lambda found: f'{found[1]}"~/{_resolve(module, found[2])}"', script)
    return f"{mapped}\n//# sourceURL={module}"


def _data_address(script: str) -> str:
    return f"data:text/javascript,{quote(script, safe=_KEPT_IN_ADDRESS)}"
