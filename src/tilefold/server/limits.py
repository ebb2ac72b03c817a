"""Limits on how fast a client may ask."""

import asyncio
import logging
import time

from cachetools import LRUCache
from starlette.requests import HTTPConnection, Request

from tilefold.server.refusals import RefusedError

# For each address: so many at once, and then so many a second. An open leaderboard looks every
# three seconds, and a whole school may share one address.
LOOKS = (3000, 100)
CHANGES = (1500, 20)


class Allowance:
    """A token bucket: a burst at once, and then a steady rate."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._left = float(burst)
        self._counted = time.monotonic()

    def take(self) -> bool:
        self._refill()
        allowed = self._left >= 1
        self._left -= allowed
        return allowed

    @property
    def is_spent(self) -> bool:
        self._refill()
        return self._left < 1

    def borrow(self, amount: int) -> float:
        """Take it whatever is left; returns the seconds until the allowance has covered it."""
        self._refill()
        self._left -= amount
        return max(-self._left / self._per_second, 0)

    def _refill(self) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._per_second)
        self._counted = now


class RareWarning:
    """Is logged once a minute at most, so that a flood of requests does not flood the log."""

    def __init__(self) -> None:
        self._allowance = Allowance(1, 1 / 60)

    def log(self, message: str) -> None:
        if self._allowance.take():
            logging.getLogger("tilefold").warning(message)


class _AllowanceByAddress:
    _REMEMBERED = 10_000

    def __init__(self, burst: int, per_second: float) -> None:
        self._limits = (burst, per_second)
        self._clients: LRUCache[str, Allowance] = LRUCache(self._REMEMBERED)

    def _of(self, connection: HTTPConnection) -> Allowance:
        client = client_of(connection)
        if client not in self._clients:
            self._clients[client] = Allowance(*self._limits)
        return self._clients[client]


class ClientAllowance(_AllowanceByAddress):
    """A route dependency that refuses an address's requests past its allowance."""

    async def __call__(self, request: Request) -> None:
        if not self._of(request).take():
            raise RefusedError(
                429, "limited", "Too many requests from this address; wait a little."
            )


class GuessAllowance(_AllowanceByAddress):
    """Counts only wrong guesses, so that any number of people can give the right answer."""

    def judge(self, request: Request, is_right: bool) -> None:
        """Past the allowance a right guess is refused too, or the refusal would give it away."""
        allowance = self._of(request)
        if allowance.is_spent:
            raise RefusedError(
                429, "limited", "Too many wrong codes from this address; wait, or use the link."
            )
        if not is_right:
            allowance.take()


class Pacing(_AllowanceByAddress):
    """Delays an address's large answers past its allowance of bytes. A small one never waits."""

    _SMALL = 16 * 2**10

    async def wait_to_send(self, connection: HTTPConnection, size: int) -> None:
        if size > self._SMALL:
            await asyncio.sleep(self._of(connection).borrow(size))


def client_of(connection: HTTPConnection) -> str:
    """A socket that takes both kinds of address gives IPv4 ones a prefix, which is left off."""
    return connection.client.host.removeprefix("::ffff:") if connection.client else ""
