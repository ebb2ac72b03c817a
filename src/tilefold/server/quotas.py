"""Limits on memory and worker slots, so that no address can take all of them."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from tilefold.server.refusals import busy

LONGEST_WAIT = 30.0
_ADDRESSES_TO_FILL_A_QUEUE = 4


class Quota:
    """An amount, such as bytes of memory. Asking for more than is left is refused at once."""

    def __init__(self, total: int, per_address: int) -> None:
        self._total = total
        self._per_address = per_address
        self._held: Counter[str] = Counter()

    @contextmanager
    def hold(self, client: str) -> Iterator[Callable[[int], None]]:
        """Gives `take(amount)`. All that was taken is given back at the end."""
        taken = 0

        def take(amount: int) -> None:
            nonlocal taken
            left = min(self._per_address - self._held[client], self._total - self._held.total())
            if amount > left:
                raise busy()
            taken += amount
            self._held[client] += amount

        try:
            yield take
        finally:
            self._held -= Counter({client: taken})


class WorkSlots:
    """So many jobs run at once, and one address may have half. Its other requests wait."""

    def __init__(self, count: int, under_way_per_address: int) -> None:
        self._free = asyncio.Semaphore(count)
        self._share = count // 2
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        in_all = _ADDRESSES_TO_FILL_A_QUEUE * under_way_per_address
        self._under_way = Quota(in_all, under_way_per_address)

    @asynccontextmanager
    async def hold(self, client: str) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            take = held.enter_context(self._under_way.hold(client))
            take(1)
            share = self._shares.setdefault(client, asyncio.Semaphore(self._share))
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    await held.enter_async_context(share)
                    await held.enter_async_context(self._free)
            except TimeoutError:
                raise busy() from None
            yield
