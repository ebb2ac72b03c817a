"""Reads each language's folder of messages. docs/languages.md has the format."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Messages = dict[str, Any]
"""By key: a text, or its plural forms."""

ENGLISH = "en"
_LESSONS = "screens/learn/data/lessons.json"


def read_translations(web: Path) -> dict[str, Messages]:
    """By language tag, only the messages that each language has itself."""
    translations: dict[str, Messages] = {}
    for path in sorted(web.glob("messages/*/[!.]*.json")):
        translations.setdefault(path.parent.name, {}).update(json.loads(path.read_bytes()))
    for key, part, holder in lesson_texts(web):
        # A lesson written for the first release holds its own text, by language.
        for tag, text in holder.get(part, {}).items():
            translations.get(tag, {})[key] = text
    return translations


def read_catalogues(web: Path) -> dict[str, Messages]:
    """By language tag, every message. English fills the gaps."""
    translations = read_translations(web)
    english = {key: _for_any_language(entry) for key, entry in translations[ENGLISH].items()}
    return {tag: english | {"language.name": tag} | own for tag, own in translations.items()}


def first_keys(web: Path) -> list[str]:
    """Of the messages that the first screen needs."""
    return list(json.loads((web / "messages" / ENGLISH / "first.json").read_bytes()))


def lesson_texts(web: Path) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each text that the lessons need: its key, its part, and the lesson or step that it is of."""
    for lesson in json.loads((web / _LESSONS).read_bytes())["lessons"]:
        for part in ("title", "rule"):
            yield f"lessons.{lesson['id']}.{part}", part, lesson
        for number, step in enumerate(lesson["steps"], 1):
            for part in ("say", "hint", "done"):
                yield f"lessons.{lesson['id']}.{number}.{part}", part, step


def _for_any_language(entry: str | dict[str, str]) -> str | dict[str, str]:
    """English's form "one" is for exactly 1, but Russian would choose it for 21 too."""
    if isinstance(entry, str):
        return entry
    return {"1" if form == "one" else form: text for form, text in entry.items()}
