"""How much one address may add to the database in a day, and how large the database may grow."""

from collections.abc import Callable

from cachetools import LRUCache
from starlette.requests import HTTPConnection, Request

from tilefold.online.storage.database import Database, size_in_bytes
from tilefold.server.limits import RareWarning, client_of
from tilefold.server.refusals import RefusedError

BYTES_AN_ADDRESS_A_DAY = 2**30
BYTES_FOR_A_MOVE = 64
_BYTES_FOR_A_REQUEST = 2000
_MEASURE_EVERY = 60
_REMEMBERED = 100_000

SERVER_FULL = "This server's storage is full."
ADDRESS_SPENT = "This address has stored all that it may today. More fits after midnight UTC."


class Budgets:
    """Addresses are counted in memory only, so none is stored for this."""

    def __init__(self, database: Database, clock: Callable[[], float], gigabytes: float) -> None:
        self._database = database
        self._clock = clock
        self._most = int(gigabytes * 2**30)
        self._size = 0
        self._measure_at = 0.0
        self._spent: LRUCache[tuple[str, float], int] = LRUCache(_REMEMBERED)
        self._warning = RareWarning()

    def left_for(self, connection: HTTPConnection) -> int:
        return BYTES_AN_ADDRESS_A_DAY - self._spent.get(self._key(connection), 0)

    async def left_on_server(self) -> int:
        if self._clock() >= self._measure_at:
            self._measure_at = self._clock() + _MEASURE_EVERY
            self._size = await self._database.read(size_in_bytes)
        if self._size >= self._most:
            self._warning.log("The database has reached --max-gigabytes, and takes nothing new.")
        return self._most - self._size

    def spend(self, connection: HTTPConnection, amount: int) -> None:
        if amount > 0:
            key = self._key(connection)
            self._spent[key] = self._spent.get(key, 0) + amount
            self._size += amount

    async def __call__(self, request: Request) -> None:
        """A route dependency that counts a request which may store a few rows, or refuses it."""
        if request.method not in ("POST", "PUT"):
            return
        if self.left_for(request) <= 0:
            raise RefusedError(429, "spent", ADDRESS_SPENT)
        if await self.left_on_server() <= 0:
            raise RefusedError(507, "full", SERVER_FULL)
        self.spend(request, _BYTES_FOR_A_REQUEST)

    def _key(self, connection: HTTPConnection) -> tuple[str, float]:
        return client_of(connection), self._clock() // 86400
