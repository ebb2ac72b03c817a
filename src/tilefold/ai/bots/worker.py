"""What runs inside a bot's process: it loads the bot, and plays each seed that it is sent."""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from ctypes import Array, c_char
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from tilefold.ai.bots.faults import BotError, BotInterrupt
from tilefold.ai.bots.loading import load_bot
from tilefold.ai.bots.series import BotPlay


def work(bot: BotPlay, parent: Connection, moment: "Array[c_char]", hears_ctrl_c: bool) -> None:
    """Sends None once loaded, and then each game with its result; or else one error, and ends."""

    def note_moment(text: str) -> None:
        moment.value = text.encode()

    _prepare_process()
    # The parent closes the connection when it has no more games.
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        try:
            if hears_ctrl_c:
                signal.signal(signal.SIGINT, _interrupt_once)
            load_bot(bot.name, bot.rules)
            parent.send(None)
            while True:
                parent.send(bot.play(parent.recv(), note_moment))
        except (BotError, BotInterrupt) as error:
            parent.send(error)
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)


def _prepare_process() -> None:
    # Standard output is for the report. C libraries and child programs write to the descriptor.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # Undo two things that multiprocessing did: `breakpoint()` needs the keyboard, and the bot may
    # start processes of its own.
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    multiprocessing.set_start_method(None, force=True)
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _interrupt_once(*_: object) -> None:
    """One Ctrl+C can come many times: from the terminal, and passed on by the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)
