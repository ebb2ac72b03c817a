"""Builds the site from web/: the same files whether served or exported."""

import base64
import hashlib
import html
import json
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from rcssmin import cssmin
from rjsmin import jsmin

from tilefold.server.catalogues import ENGLISH, first_keys, read_catalogues
from tilefold.server.first_modules import first_modules, with_mapped_imports
from tilefold.server.language_files import first_words, language_files

WEB = Path(__file__).parent.parent / "web"

# The system's table is not consulted: on Windows it often calls .js plain text.
MEDIA_TYPES = {
    ".bin": "application/octet-stream",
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
# The first screen's styles go into the page itself, in this order; all others make later.css.
_FIRST_STYLES = (
    "css/theme.css",
    "css/base.css",
    "css/frame.css",
    "css/board.css",
    "screens/play/outcome.css",
    "screens/play/first-cue.css",
    "screens/play/style.css",
    "screens/play/top-bar.css",
    "screens/play/actions.css",
    "screens/play/coach-switch.css",
    "screens/play/panel.css",
    "screens/play/today.css",
)
_KEPT_IN_ICON = " '/:<=>"
_BUILDERS = ("site.py", "first_modules.py", "catalogues.py", "language_files.py")


@dataclass(frozen=True)
class Site:
    release: str
    """A digest of every file."""
    policy: str
    """The Content-Security-Policy."""
    files: dict[str, bytes]
    first_words: dict[str, str]

    def page_in(self, language: str) -> bytes:
        """index.html with that language's first words in it, which spares a request."""
        words = f'<script type="application/json" id="words">{self.first_words[language]}</script>'
        return self.files["index.html"].replace(b"<script>", f"{words}<script>".encode(), 1)


def build_site(web: Path = WEB, *, served: bool = True, home: str = "") -> Site:
    """`served` tells the page whether a Tilefold server stands behind it.

    `home` is the site's public address, if known: a link preview needs its picture's full address.
    """
    sources = {
        path.relative_to(web).as_posix(): path.read_bytes()
        for path in sorted(web.rglob("[!.]*"))
        if path.suffix in MEDIA_TYPES
    }
    release = _digest(sources, f"{served} {home}")
    folder = f"v/{release}"
    scripts = {name: jsmin(_text(sources[name])) for name in sources if name.endswith(".js")}
    styles = {name: cssmin(_text(sources[name])) for name in sources if name.endswith(".css")}
    first_styles = "".join(styles.pop(name) for name in _FIRST_STYLES)
    catalogues = read_catalogues(web)
    before_start = scripts.pop("before-start.js").replace("{{files}}", folder)
    before_start = before_start.replace("{{languages}}", " ".join(catalogues))
    built = (
        {
            name: content
            for name, content in sources.items()
            if not name.endswith((".css", ".js")) and not name.startswith("messages/")
        }
        | {name: script.encode() for name, script in with_mapped_imports(scripts).items()}
        | {"later.css": "".join(styles.values()).encode()}
    )
    files = {f"{folder}/{name}": built[name] for name in built if name not in _ENTRIES}

    # The service worker adds only the languages that are used.
    offline = {"release": release, "files": list(files), "languages": list(catalogues)}
    first = first_words(catalogues, first_keys(web))
    for name, content in language_files(catalogues, first).items():
        files[f"{folder}/{name}"] = content

    import_map, start = first_modules(scripts, folder)
    policy = _policy([before_start, import_map, start], first_styles)
    icon = " ".join(_text(sources["icons/icon.svg"]).replace('"', "'").split())
    blanks = {
        "{{files}}": folder,
        "{{home}}": html.escape(home),
        "{{description}}": html.escape(catalogues[ENGLISH]["site.description"]),
        "{{no-script}}": html.escape(catalogues[ENGLISH]["browser.noScript"]),
        # In the page it weighs less than a request for it would.
        "{{icon}}": f"data:image/svg+xml,{quote(icon, safe=_KEPT_IN_ICON)}",
        "{{policy}}": policy,
        "{{server}}": "yes" if served else "no",
        '"{{site}}"': json.dumps(json.dumps(offline)),
        "<!-- {{styles}} -->": f"<style>{first_styles}</style>",
        "<!-- {{before-start}} -->": f"<script>{before_start}</script>",
        "<!-- {{modules}} -->": (
            f'<script type="importmap">{import_map}</script><script type="module">{start}</script>'
        ),
    }
    for name in _ENTRIES:
        text = re.sub(r"\n +", "\n", _text(built[name]))
        for blank, filling in blanks.items():
            text = text.replace(blank, filling)
        files[name] = text.encode()
    return Site(release, policy, files, first)


def _text(content: bytes) -> str:
    # A browser hashes inline styles after turning CRLF, as a Windows checkout has it, into LF.
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def _digest(sources: dict[str, bytes], options: str) -> str:
    builders = map(Path(__file__).with_name, _BUILDERS)
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, builders)) + options.encode())
    for name, content in sources.items():
        digest.update(f"{name}:{len(content)}:".encode() + content)
    return digest.hexdigest()[:12]


def _policy(scripts: list[str], styles: str) -> str:
    """`data:` is for the first modules; main.js forbids it as soon as they have loaded."""

    def hashed(inline: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; script-src 'self' data: {' '.join(map(hashed, scripts))}; "
        f"style-src 'self' {hashed(styles)}; img-src 'self' blob: data:; connect-src 'self'; "
        "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"
    )
