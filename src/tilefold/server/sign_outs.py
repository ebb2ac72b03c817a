"""Ends the open sockets of devices that have been signed out, in this process or any other."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from itertools import islice

from tilefold.online.players import hash_of
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.online.storage.players import signed_out_among

CHECK_EVERY = 2.0
_AT_A_TIME = 500

End = Callable[[], None]


class SignOuts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._token_hashes: dict[End, str] = {}
        self._checking: asyncio.Task[None] | None = None

    def watch(self, end: End, token: str) -> None:
        self._token_hashes[end] = hash_of(token)
        self._checking = self._checking or asyncio.create_task(self._keep_checking())

    def forget(self, end: End) -> None:
        self._token_hashes.pop(end, None)
        if self._checking and not self._token_hashes:
            self._checking.cancel()
            self._checking = None

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY)
            watched = iter(self._token_hashes.copy().items())
            while some := dict(islice(watched, _AT_A_TIME)):
                with contextlib.suppress(DatabaseAwayError):
                    asking = partial(signed_out_among, token_hashes=list(some.values()))
                    signed_out = await self._database.read(asking)
                    for end, token_hash in some.items():
                        if token_hash in signed_out:
                            end()
