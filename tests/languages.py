"""Checks the messages: python -m tests.languages [TAG ...]

With no tag, it checks English against the code, and every language against English.
"""

import json
import re
import sys
from collections import Counter
from functools import cache

from babel import Locale, UnknownLocaleError

from tests.message_keys import COMPUTED, SERVERS_KEYS, computed_patterns, named_keys, read_code
from tilefold.server.catalogues import ENGLISH, read_translations
from tilefold.server.site import WEB

PLACEHOLDER = re.compile(r"{(\w+)}")


def code_faults(web=WEB):
    """Where English and the code disagree."""
    english, code = set(read_translations(web)[ENGLISH]), read_code(web)
    named = named_keys(web, english)
    # A key of one word may be handed on before it is looked up.
    mentioned = set(re.findall(r'"([\w-]+)"', code))
    templates = {re.sub(r"\$\{[^}]*\}", "*", it) for it in re.findall(r"`([^`\n]*)`", code)}
    table = "COMPUTED in tests/message_keys.py"
    return [
        *(f"{key}: missing" for key in sorted(named - english)),
        *(f"{key}: unused" for key in sorted(english - named - mentioned)),
        *(f"{it}: add it to {table}" for it in sorted(computed_patterns(code) - set(COMPUTED))),
        *(f"{it}: remove it from {table}" for it in sorted(set(COMPUTED) - templates)),
    ]


def untranslated(tag, web=WEB):
    """These fall back to English."""
    translations = read_translations(web)
    return [key for key in translations[ENGLISH] if key not in translations[tag]]


def faults(tag, web=WEB):
    """What is wrong with the messages that a language has."""
    try:
        locale = Locale.parse(tag, sep="-")
    except (ValueError, UnknownLocaleError):
        return [f"{tag} is not a known language tag, such as de or pt-BR"]
    translations = read_translations(web)
    english, own = translations[ENGLISH], translations[tag]
    found = [f"{key}: written more than once" for key in _repeated_keys(web / "messages" / tag)]
    if "language.name" not in own:
        found.append("language.name: every language needs it")
    if own.get("language.direction", "ltr") != locale.text_direction:
        found.append(f"language.direction: must be {locale.text_direction}")
    for key, entry in own.items():
        if key not in english:
            found.append(f"{key}: unused, since English has no such key")
        elif isinstance(entry, dict) and (key in SERVERS_KEYS or key.startswith("language.")):
            found.append(f"{key}: must be one text, without plural forms")
        elif key == "server.refused" and tag != ENGLISH:
            # Its {detail} is the server's own sentence, which is in English.
            found += (f"{key}: {it}" for it in _text_faults(entry, {"detail"}, "detail"))
        else:
            found += (f"{key}: {it}" for it in _entry_faults(entry, english[key], locale))
    return found


def _entry_faults(entry, english, locale):
    wanted = set(PLACEHOLDER.findall(english if isinstance(english, str) else english["other"]))
    numbers = _numbers_by_form(locale)
    if not isinstance(entry, dict):
        if isinstance(english, dict) and len(numbers) > 1:
            yield f"needs the plural forms {', '.join(numbers)}"
        yield from _text_faults(entry, wanted)
        return
    by = entry.get("by", "count")
    if by not in wanted:
        yield f'has plural forms but no {{{by}}}; "by" names the placeholder that chooses the form'
    yield from (f"lacks the plural form {form}" for form in numbers if form not in entry)
    for form, text in entry.items():
        if form.isdigit() or form in numbers or form in locale.plural_form.tags:
            # "one" is 21 too in Russian, and 0 in French, so there it has to show its number.
            is_exact = form.isdigit() or len(numbers.get(form, ())) == 1
            yield from (f"{form}: {it}" for it in _text_faults(text, wanted, is_exact and by))
        elif form != "by":
            yield f"{form} is not a plural form of this language"


def _text_faults(text, wanted, optional=None):
    if not isinstance(text, str) or not text.strip():
        yield "must be a text, and not an empty one"
        return
    used = set(PLACEHOLDER.findall(text))
    yield from (f"lacks {{{name}}}" for name in sorted(wanted - used - {optional}))
    yield from (f"has {{{name}}}, which English has not" for name in sorted(used - wanted))
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        yield "has a stray brace"


@cache
def _numbers_by_form(locale):
    """The forms that a language needs. Some have one more for millions, which "other" covers."""
    numbers = {}
    for number in range(1000):
        numbers.setdefault(locale.plural_form(number), []).append(number)
    return numbers | {"other": numbers.get("other", [])}


def _repeated_keys(folder):
    keys = Counter(
        key
        for path in folder.glob("[!.]*.json")
        for key, _ in json.loads(path.read_bytes(), object_pairs_hook=list)
    )
    return [key for key, count in keys.items() if count > 1]


def main(tags):
    for path in WEB.glob("messages/*/[!.]*.json"):
        try:
            json.loads(path.read_bytes())
        except ValueError as error:
            sys.exit(f"{path} is not JSON: {error}")
    known = read_translations(WEB)
    failed = False
    for tag in tags or known:
        if tag not in known:
            sys.exit(f"There are no messages in {WEB / 'messages' / tag}")
        lines = faults(tag) + [f"{key}: not translated" for key in untranslated(tag)]
        lines += code_faults() if tag == ENGLISH else []
        print(*(f"{tag}: {line}" for line in lines or ["complete and correct"]), sep="\n")
        failed |= bool(lines)
    sys.exit(failed)


if __name__ == "__main__":
    main(sys.argv[1:])
