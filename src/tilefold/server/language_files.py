"""Each language's files in the site. A visitor fetches those of one language."""

import html
import json
from collections.abc import Collection

from tilefold.server.catalogues import ENGLISH, Messages


def first_words(catalogues: dict[str, Messages], keys: list[str]) -> dict[str, str]:
    """By tag, the first screen's messages, as JSON that is safe inside a script element."""
    return {
        tag: _json({"language": tag, "messages": {key: messages[key] for key in keys}}).replace(
            "<", "\\u003c"
        )
        for tag, messages in catalogues.items()
    }


def plain_choice(accept_language: str, tags: Collection[str]) -> str | None:
    """The language of a browser's first preference, if only one can be meant.

    The page makes the real choice, and fetches its words if this is not it.
    """
    wanted = accept_language.split(",")[0].split(";")[0].strip().lower()
    exact = [tag for tag in tags if tag.lower() == wanted]
    alike = exact or [tag for tag in tags if tag.split("-")[0] == wanted.split("-")[0]]
    return alike[0] if len(alike) == 1 else None


def language_files(catalogues: dict[str, Messages], first: dict[str, str]) -> dict[str, bytes]:
    names = {tag: messages["language.name"] for tag, messages in catalogues.items()}
    files = {"no-script.css": _no_script_styles(catalogues)}
    for tag, messages in catalogues.items():
        everything = {"language": tag, "messages": messages, "names": names}
        too_old = (
            f'<p class="too-old" lang="{tag}" dir="{messages["language.direction"]}">'
            f"{html.escape(messages['browser.tooOld'])}</p>"
        )
        files |= {
            f"messages/{tag}/first.js": f"var firstCatalogue={first[tag]}",
            f"messages/{tag}/all.json": _json(everything),
            f"messages/{tag}/too-old.js": f"document.write({_json(too_old)});stop()",
        }
    return {name: text.encode() for name, text in files.items()}


def _no_script_styles(catalogues: dict[str, Messages]) -> str:
    """Nothing can choose a language without a script, so this adds the others under English."""
    texts = (messages["browser.noScript"] for messages in catalogues.values())
    others = [it for it in dict.fromkeys(texts) if it != catalogues[ENGLISH]["browser.noScript"]]
    content = "".join(f'"\\A"{_json(text)}' for text in others)
    return f"noscript p::after{{content:{content};white-space:pre-line;unicode-bidi:plaintext}}"


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
