"""tilefold export"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tilefold.cli.options import AsJson
from tilefold.cli.output import printable
from tilefold.core.errors import TilefoldError
from tilefold.server.site import build_site

_MARK = b"<title>Tilefold"


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Created if need be.")],
    as_json: AsJson = False,
) -> None:
    """Write the solo game as a static site, for any path of any static host."""
    page = folder / "index.html"
    if page.exists() and _MARK not in page.read_bytes():
        raise TilefoldError(f"{page} is another site's page; move it, or choose another folder.")
    site = build_site(served=False)
    # The page comes after the files that it names, so a folder being served never breaks.
    for name, content in site.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    report = {"folder": str(folder), "files": len(site.files), "release": site.release}
    summary = f"Wrote {len(site.files)} files to {printable(folder)}"
    print(json.dumps(report) if as_json else summary)
