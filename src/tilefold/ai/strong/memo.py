"""What a search remembers: the afterstates it has valued, and how much work it has done."""

import threading
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.native import inlined

_SLOT_BITS = 16
_SLOT = np.dtype([("key", np.uint64), ("stamp", np.int64), ("value", np.float64)], align=True)
_DEPTHS = 256

# The places in `Memo.counts`.
WORK, WORK_LIMIT, SEARCH = range(3)


class Memo(NamedTuple):
    slots: NDArray[Any]
    counts: NDArray[np.int64]


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.memo = Memo(np.zeros(1 << _SLOT_BITS, _SLOT), np.zeros(3, np.int64))


_per_thread = _PerThread()


def fresh_memo() -> Memo:
    """This thread's memo, with all forgotten, so that no search depends on an earlier one."""
    memo = _per_thread.memo
    memo.counts[SEARCH] += 1
    memo.counts[WORK] = 0
    return memo


@inlined
def _slot(memo: Memo, key: Any, depth: int) -> Any:
    mixed = (key ^ key >> u64(29)) + u64(depth)
    return memo.slots[mixed * u64(0x9E3779B97F4A7C15) >> u64(64 - _SLOT_BITS)]


@inlined
def recall(memo: Memo, key: Any, depth: int) -> Any:
    """The value noted for this afterstate at this depth, or -1."""
    slot = _slot(memo, key, depth)
    known = slot.key == key and slot.stamp == memo.counts[SEARCH] * _DEPTHS + depth
    return slot.value if known else -1.0


@inlined
def note(memo: Memo, key: Any, depth: int, value: float) -> None:
    slot = _slot(memo, key, depth)
    slot.key = key
    slot.stamp = memo.counts[SEARCH] * _DEPTHS + depth
    slot.value = value


@inlined
def exhausted(memo: Memo) -> Any:
    """Whether the search must unwind. What it returns from then on means nothing."""
    return memo.counts[WORK] > memo.counts[WORK_LIMIT]
