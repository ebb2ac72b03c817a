"""Builds the site from web/: the same files whether served or exported."""

import base64
import hashlib
import json
import posixpath
import re
from dataclasses import dataclass
from pathlib import Path

WEB = Path(__file__).parent.parent / "web"

# The system's table is not consulted: on Windows it often calls .js plain text.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
# These keep their address from release to release; every other file is under v/<release>/.
_ENTRIES = ("index.html", "manifest.webmanifest", "service-worker.js")
# Put into the page itself, which saves a round trip before the first board.
_FIRST_STYLES = ("css/theme.css", "css/base.css", "css/board.css", "css/page.css")
_OPENING = "opening.js"
_STATIC_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
_COMMENT = re.compile(rb"/\*\*.*?\*/|^ *//[^\n]*", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Site:
    release: str
    """A digest of every source file."""
    policy: str
    """The Content-Security-Policy."""
    files: dict[str, bytes]


def build_site(web: Path = WEB, *, served: bool = True) -> Site:
    """`served` tells the page whether a Tilefold server stands behind it."""
    sources = {
        path.relative_to(web).as_posix(): path.read_bytes()
        for path in sorted(web.rglob("[!.]*"))
        if path.suffix in MEDIA_TYPES
    }
    release = _digest(sources, served)
    folder = f"v/{release}"
    files = {
        f"{folder}/{name}": _without_comments(content) if name.endswith(".js") else content
        for name, content in sources.items()
        if name not in (*_ENTRIES, *_FIRST_STYLES, _OPENING)
    }
    styles = "".join(_text(sources[name]) for name in _FIRST_STYLES)
    opening = _text(_without_comments(sources[_OPENING])).replace('"./', f'"./{folder}/')
    policy = _policy(opening, styles)
    offline = {"release": release, "files": ["manifest.webmanifest", *files]}
    blanks = {
        "{{files}}": folder,
        "{{policy}}": policy,
        "{{server}}": "yes" if served else "no",
        '"{{site}}"': json.dumps(json.dumps(offline)),
        "<!-- {{opening}} -->": f'<script type="module">{opening}</script>',
        "<!-- {{styles}} -->": f"<style>{styles}</style>",
        "<!-- {{catalogues}} -->": _first_messages(sources),
        "<!-- {{preloads}} -->": "".join(
            f'<link rel="modulepreload" href="{folder}/{name}">' for name in _first_modules(sources)
        ),
    }
    for name in _ENTRIES:
        text = _text(sources[name])
        for blank, filling in blanks.items():
            text = text.replace(blank, filling)
        files[name] = text.encode()
    return Site(release, policy, files)


def _text(content: bytes) -> str:
    # A browser hashes inline styles after turning CRLF, as a Windows checkout has it, into LF.
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def _without_comments(script: bytes) -> bytes:
    """JSDoc and whole-line comments are a third of the download. Line numbers stay true."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


def _digest(sources: dict[str, bytes], served: bool) -> str:
    digest = hashlib.sha256(Path(__file__).read_bytes() + bytes([served]))
    for name, content in sources.items():
        digest.update(f"{name}:{len(content)}:".encode() + content)
    return digest.hexdigest()[:12]


def _policy(script: str, styles: str) -> str:
    def allowed(inline: str) -> str:
        digest = base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
        return f"'self' 'sha256-{digest}'"

    return (
        f"default-src 'none'; script-src {allowed(script)}; style-src {allowed(styles)}; "
        "img-src 'self' blob: data:; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
        "base-uri 'none'; form-action 'none'"
    )


def _first_modules(sources: dict[str, bytes]) -> list[str]:
    """What the opening imports, and then main.js with the rest of what that imports."""
    modules: list[str] = []

    def add(module: str) -> None:
        if module not in modules:
            modules.append(module)
            for target in _STATIC_IMPORT.findall(_text(sources[module])):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(module), target)))

    add(_OPENING)
    add("main.js")
    return modules[1:]


def _first_messages(sources: dict[str, bytes]) -> str:
    catalogues = {}
    for name, content in sources.items():
        if name.startswith("messages/"):
            catalogue = json.loads(_text(content))
            catalogues[Path(name).stem] = {"name": catalogue["name"], "first": catalogue["first"]}
    text = json.dumps(catalogues, ensure_ascii=False, separators=(",", ":"))
    escaped = text.replace("<", "\\u003c")
    return f'<script type="application/json" id="catalogues">{escaped}</script>'
