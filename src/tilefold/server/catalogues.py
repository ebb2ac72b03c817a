"""Joins each language's folder of messages into the one catalogue that the page reads."""

import json
from pathlib import Path
from typing import Any, TypedDict


class Catalogue(TypedDict):
    first: dict[str, Any]
    """What the first screen needs, which comes with the page."""
    later: dict[str, Any]


def read_catalogues(web: Path) -> dict[str, Catalogue]:
    catalogues: dict[str, Catalogue] = {}
    for path in sorted(web.glob("messages/*/[!.]*.json")):
        catalogue = catalogues.setdefault(path.parent.name, {"first": {}, "later": {}})
        section = catalogue["first"] if path.stem == "first" else catalogue["later"]
        section.update(json.loads(path.read_bytes()))
    return catalogues
