"""Each language's files in the site. The page holds no language, and asks for one of these."""

import html
import json

from tilefold.server.catalogues import ENGLISH, Messages


def language_files(catalogues: dict[str, Messages], first_keys: list[str]) -> dict[str, bytes]:
    names = {tag: messages["language.name"] for tag, messages in catalogues.items()}
    files = {"no-script.css": _no_script_styles(catalogues)}
    for tag, messages in catalogues.items():
        first = {"language": tag, "messages": {key: messages[key] for key in first_keys}}
        everything = {"language": tag, "messages": messages, "names": names}
        too_old = (
            f'<p class="too-old" lang="{tag}" dir="{messages["language.direction"]}">'
            f"{html.escape(messages['browser.tooOld'])}</p>"
        )
        files |= {
            f"messages/{tag}/first.js": f"var firstCatalogue={_json(first)}",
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
