"""What a worker can be asked to do. A job takes bytes, and gives its answer in parts."""

import io
import json
from collections.abc import Callable, Iterator

from tilefold.core.board import Board
from tilefold.core.record import write_record
from tilefold.formats.files import load

Job = Callable[[bytes], Iterator[bytes]]

# Small enough that passing one on never keeps the server from its other clients.
_PART = 256 * 2**10


def warm_up(_: bytes) -> Iterator[bytes]:
    from tilefold.ai.prepare import prepare

    prepare()
    yield b""


def hint(question: bytes) -> Iterator[bytes]:
    from tilefold.ai.strong.player import advise

    options = json.loads(question)
    yield json.dumps(advise(Board.parse(options.pop("board")), **options).to_dict()).encode()


def import_game(file: bytes) -> Iterator[bytes]:
    yield from _in_parts(write_record(load(io.BytesIO(file)).record))


def review(file: bytes) -> Iterator[bytes]:
    """The first part is empty, and says that the file is a sound game."""
    from tilefold.ai.review.report import Reviewer

    reviewer = Reviewer(load(io.BytesIO(file)))
    yield b""
    while reviewer.work():
        yield json.dumps({"done": reviewer.done, "total": reviewer.total}).encode() + b"\n"
    yield from _in_parts(json.dumps(reviewer.finish().to_dict()) + "\n")


def _in_parts(text: str) -> Iterator[bytes]:
    return (text[start : start + _PART].encode() for start in range(0, len(text), _PART))
