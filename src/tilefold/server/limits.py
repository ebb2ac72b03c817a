"""Limits on how fast a client may ask."""

import asyncio
import time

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


class _AllowanceByAddress:
    _REMEMBERED = 10_000

    def __init__(self, burst: int, per_second: float) -> None:
        self._limits = (burst, per_second)
        self._clients: dict[str, Allowance] = {}

    def _of(self, connection: HTTPConnection) -> Allowance:
        client = client_of(connection)
        # Putting it back last keeps the clients in order of their latest request.
        allowance = self._clients.pop(client, None) or Allowance(*self._limits)
        self._clients[client] = allowance
        if len(self._clients) > self._REMEMBERED:
            del self._clients[next(iter(self._clients))]
        return allowance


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
    return connection.client.host if connection.client else ""
