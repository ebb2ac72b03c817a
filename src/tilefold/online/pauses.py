"""Long work on the event loop, done in pieces so that nobody waits for it."""

import asyncio
import time

_SECONDS_AT_A_TIME = 0.002


class Pauses:
    def __init__(self) -> None:
        self._next = time.monotonic() + _SECONDS_AT_A_TIME

    async def take_if_due(self) -> None:
        if time.monotonic() > self._next:
            # A real sleep, since it also lets the database's threads have the interpreter.
            await asyncio.sleep(0.001)
            self._next = time.monotonic() + _SECONDS_AT_A_TIME
