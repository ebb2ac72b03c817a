"""Which messages the code asks for."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from tilefold.core.errors import Cause
from tilefold.server.catalogues import lesson_texts
from tilefold.server.refusals import Code

SIDES = "top bottom left right"
RIVALS = "mash grab match sort merge pair build tidy plan turbo"
THEMES = "make lock room hold corner survive"
WAYS = "classic power-ups big small hexagon blocks tough dynasties"
ROOM_ACTIONS = "newTerm close delete newLink"
# Every key that the code puts together, with * for each `${…}`, and what can stand there.
COMPUTED = {
    "*.*": """theme.system theme.light theme.dark theme.contrast
        animation.slow animation.normal animation.fast animation.off""",
    "*.choose": "swap remove",
    "*.earn": "undo swap remove",
    "*.earned": "undo swap remove",
    "*.refused": "swap remove",
    "address.*": "size goal four_chance blocks dealer power_ups",
    "aim.*": f"{THEMES} build",
    "compete.*": "online local computer anyone",
    "copy.full.*": "player address server",
    "dynasty.*": " ".join(str(2**rank) for rank in range(1, 12)),
    "fault.*": " ".join(get_args(Cause)),
    "grade.*": "inaccuracy mistake blunder",
    "habit.*": "corner stray exposed unlock stuck merge room order",
    "heard.*": "undo game swap remove",
    "hint.*": "only goal safe safer to-corner corner merge line-up room",
    "hint.*.*": " ".join(f"{it}.{side}" for it in ("lock", "locked") for side in SIDES.split()),
    "ladder.*": "open beaten closed",
    "layout.*": "none own boulder cross doughnut hourglass pillars eye",
    "lessons.*.*": "",  # From the lessons themselves.
    "level.*": "random quick strong careful",
    "line.*": "stuck make corner lock room",
    "link.*": "open used expired",
    "mistakes.*": "right sound better",
    "move.*": "left right up down up-left up-right down-left down-right",
    "nav.*": "play learn compete games settings",
    "online.waits.*": "resign rematch",
    "origin.*": "assisted reviewed position seed import copy race practice room",
    "period.*": "day week all",
    "playOut.*": "stands reached stuck goesOn",
    "puzzle.label.*": "open solved clean",
    "puzzles.*": THEMES,
    "puzzles.*.help": THEMES,
    "race.*": "goal clock stuck resigned abandoned limit",
    "race.*.you": "goal resigned",
    "reason.*": "points stuck corner merge room order goal stray exposed",
    "reason.unlock.*": SIDES,
    "review.*": "missed lastChance best good forced ungraded inaccuracy mistake blunder",
    "review.was.*": "inaccuracy mistake blunder",
    "rival.*": RIVALS,
    "rival.*.style": RIVALS,
    "room.*": f"{ROOM_ACTIONS} away hostTag watches",
    "room.*Sure": ROOM_ACTIONS,
    "room.*Text": ROOM_ACTIONS,
    "room.claim.*": "seat inUse new",
    "room.ended.*": "clock goal stopped limit",
    "room.refused.*": "locked full removed closed nobody rounds terms date named",
    "server.*": " ".join(get_args(Code)),
    "setting.*": "undo clock directionButtons letterKeys sound vibration",
    "stop.*": "corner stray exposed",
    "stop.unlock.*": SIDES,
    "storage.*": "blocked full damaged newer",
    "versus.*.help": "local computer online anyone",
    "way.*": WAYS,
    "way.*.pitch": WAYS,
    "wrong.*": "spoiled forced stuck",
    "wrong.never.*": THEMES,
}
# Python fills these in, and knows no plural forms.
SERVERS_KEYS = {
    *("site.description", "browser.noScript", "browser.tooOld", "race.player", "room.didNotPlay"),
    *(f"room.csv.{it}" for it in ("rank", "name", "points", "wins")),
    *(f"room.csv.{it}" for it in ("place", "score", "tile", "seconds")),
}
_FILE_NAME = re.compile(r".*\.(js|json|css|csv|png|txt|bin)")


def read_code(web: Path) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in sorted(web.rglob("*.js")))


def computed_patterns(code: str) -> set[str]:
    """Every template that is handed to `t` or to a `Refusal`, such as "move.*"."""
    return {
        re.sub(r"\$\{[^}]*\}", "*", template)
        for argument in _first_arguments(code)
        for template in re.findall(r"`(.*?)`", argument)
    }


def named_keys(web: Path, known: set[str]) -> set[str]:
    """Keys that must exist. A string such as "room.x" is one if any of `known` begins so."""
    code = read_code(web)
    families = {key.split(".")[0] for key in known if "." in key}
    dotted = re.findall(r'"((\w+)\.[\w.-]*\w)"', code)
    keys = {key for key, family in dotted if family in families and not _FILE_NAME.fullmatch(key)}
    for argument in _first_arguments(code):
        keys.update(re.findall(r'(?:^|[?:])\s*"([^"]+)"', re.sub(r"`.*?`", "", argument)))
    for pattern, values in COMPUTED.items():
        keys.update(re.sub(r"\*(\.\*)?", value, pattern) for value in values.split())
    return keys | SERVERS_KEYS | {key for key, _, _ in lesson_texts(web)}


def _first_arguments(code: str) -> Iterator[str]:
    for call in re.finditer(r"\b(?:t|Refusal)\(", code):
        depth, end = 0, call.end()
        while depth or code[end] not in ",)":
            depth += (code[end] in "([{") - (code[end] in ")]}")
            end += 1
        yield code[call.end() : end]
