"""One line that tells a bot's author what a traceback would."""

import signal
import site
import sysconfig
import traceback
from pathlib import Path

from tilefold.core.errors import TilefoldError

_LONGEST_MESSAGE = 300
_LIBRARIES: list[str | Path] = [
    Path(__file__).parents[2],
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *site.getsitepackages(),
]


class BotError(TilefoldError):
    """A bot could not be loaded, raised an exception, or gave no legal move."""


class BotInterrupt(KeyboardInterrupt):
    """Ctrl+C came while a bot was running. The message says where it was."""


def place_of(error: BaseException) -> str:
    """The author's own line that ran last, as " at line 3 of bot.py"; empty if there is none."""
    places = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    for file, line in reversed(places):
        path = Path(file)
        if path.is_file() and not any(map(path.is_relative_to, _LIBRARIES)):
            return f" at line {line} of {path.name}"
    return ""


def describe(error: BaseException) -> str:
    """Such as "NameError at line 3 of bot.py (name 'x' is not defined)"."""
    message = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "…"
    details = f" ({message.removesuffix('.')})" if message else ""
    return f"{type(error).__name__}{place_of(error)}{details}"


def describe_exit(code: int) -> str:
    """What a process did, from its exit code, which is negative if a signal ended it."""
    if code < 0:
        return f"died of signal {-code} ({signal.strsignal(-code)})"
    return f"ended its process with exit code {code}"
