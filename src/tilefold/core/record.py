"""A game as data, and its JSON text. docs/formats.md specifies the format."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tilefold.core.board import Board
from tilefold.core.dealer import check_seed
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.rules import CLASSIC_CHOICES, Rules, is_variant, rules_fields
from tilefold.core.turns import POWER_UP_TARGETS, PowerUp
from tilefold.core.turns import Turn as Turn

FORMAT = "tilefold-record"
VERSION = 2
MAX_TURNS = 2_000_000
MAX_TIME = 10**9
"""The most milliseconds that one move can have taken, so that the page can add them all exactly."""
_MAX_COUNT = 2**52  # The page counts exactly to 2**53; this leaves room to play on.
_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_WHOLE_TURN = re.compile(r'\[\s*"[a-z-]+"(?:\s*,\s*\d+){0,2}\s*\]')


@dataclass(frozen=True)
class Record:
    """Everything about a game. `game.replay` checks the turns against the rules."""

    rules: Rules
    start: Board
    turns: tuple[Turn | PowerUp, ...] = ()
    start_score: int = 0
    seed: int | None = None
    undone: int = 0
    """How many of the last turns undo has stepped back over."""
    undos: int = 0
    assisted: bool = False
    times: tuple[int | None, ...] = ()
    """For each turn, the milliseconds that it took, or None. Empty when no turn was timed."""


def known_times(times: Sequence[int | None]) -> tuple[int | None, ...]:
    """Times as a record holds them. One past the limit counts as unknown."""
    known = tuple(None if time is None or time > MAX_TIME else time for time in times)
    return () if known.count(None) == len(known) else known


def write_record(record: Record) -> str:
    check_length(len(record.turns))
    fields = {
        "format": FORMAT,
        # Older releases can read a classic game, and must not take another kind for one.
        "version": VERSION if is_variant(record.rules) else 1,
        "rules": rules_fields(record.rules),
        "start": str(record.start),
        "start_score": record.start_score,
        "seed": record.seed,
        "undone": record.undone,
        "undos": record.undos,
        "assisted": record.assisted,
        "turns": [it if isinstance(it, Turn) else (it.name, *it.targets) for it in record.turns],
    }
    if record.times:
        fields["times"] = record.times
    return json.dumps(fields, separators=(",", ":"))


def read_record(text: str) -> Record:
    fields = _read_fields(text)
    rules = _read_rules(_field(fields, "rules", dict))
    start = Board.parse(_field(fields, "start", str))
    if start.shape.blocks != rules.blocks:
        raise MalformedError("The record's 'start' and 'rules' have different blocks.")
    turns = _field(fields, "turns", list)
    check_length(len(turns))
    seed = _field(fields, "seed")
    return Record(
        rules=rules,
        start=start,
        turns=tuple(_read_turn(turn, number) for number, turn in enumerate(turns, 1)),
        start_score=_count(fields, "start_score", _MAX_COUNT),
        seed=None if seed is None else check_seed(seed),
        undone=_count(fields, "undone", len(turns)),
        undos=_count(fields, "undos", _MAX_COUNT),
        assisted=_field(fields, "assisted", bool),
        times=_read_times(_field(fields, "times", list), len(turns)) if "times" in fields else (),
    )


def _read_fields(text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text, parse_float=parse_number)
    except json.JSONDecodeError as error:
        turn = len(_WHOLE_TURN.findall(text, 0, error.pos)) + 1
        message = f"The record is cut short or damaged at turn {turn} (line {error.lineno})."
        raise MalformedError(message, "cut", turn) from None
    except (ValueError, RecursionError):  # A huge number, or very deep nesting.
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise MalformedError("This is not a Tilefold record.", "foreign")
    version = _field(fields, "version", int)
    if version < 1:
        raise MalformedError(f"The record's 'version' counts from 1, so {quoted(version)} is none.")
    if version > VERSION:
        raise MalformedError(
            f"The record has format version {quoted(version)} and this Tilefold reads version "
            f"{VERSION}, so it needs a newer Tilefold.",
            "newer",
        )
    return fields


def _read_rules(fields: dict[str, Any]) -> Rules:
    choices = {name: fields[name] for name in CLASSIC_CHOICES if name in fields}
    size, goal, four_chance = (_field(fields, name) for name in ("size", "goal", "four_chance"))
    return Rules(size, goal, four_chance, **choices)


def _field(fields: dict[str, Any], name: str, kind: type | None = None) -> Any:
    if name not in fields:
        raise MalformedError(f"The record has no {name!r}.")
    if kind and type(fields[name]) is not kind:
        found = fields[name]
        shown = f"the text {quoted(found)}" if isinstance(found, str) else quoted(found)
        raise MalformedError(f"The record's {name!r} must be {_KINDS[kind]}, not {shown}.")
    return fields[name]


def _count(fields: dict[str, Any], name: str, most: int) -> int:
    count: int = _field(fields, name, int)
    if not 0 <= count <= most:
        raise MalformedError(f"The record's {name!r} must be 0 to {most}, not {quoted(count)}.")
    return count


def _read_turn(turn: object, number: int) -> Turn | PowerUp:
    if isinstance(turn, list) and turn and isinstance(name := turn[0], str):
        numbers = turn[1:]
        if [type(part) for part in numbers] == [int] * POWER_UP_TARGETS.get(name, 2):
            return PowerUp(name, tuple(numbers)) if name in POWER_UP_TARGETS else Turn(*turn)
    message = f"Turn {number} should be [move, cell, value] or a power-up, not {quoted(turn)}."
    raise MalformedError(message, "damaged", number)


def _read_times(times: list[Any], turns: int) -> tuple[int | None, ...]:
    if len(times) != turns:
        raise MalformedError(f"The record has {turns:,} turns, but {len(times):,} 'times'.")
    for number, time in enumerate(times, 1):
        if time is not None and not (is_count(time) and time <= MAX_TIME):
            message = f"The time of turn {number} must be 0 to {MAX_TIME} or null"
            raise MalformedError(f"{message}, not {quoted(time)}.", "damaged", number)
    return known_times(times)


def check_length(turns: int) -> None:
    if turns > MAX_TURNS:
        raise MalformedError(f"A record holds at most {MAX_TURNS:,} turns, not {turns:,}.", "long")


def parse_number(text: str) -> float:
    """JSON has one kind of number, so 4.0 is 4, as it is in the page."""
    number = float(text)
    return int(number) if number.is_integer() else number


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= _MAX_COUNT
