"""Low-level helpers: compiling, prefetching and huge pages."""

import contextlib
import hashlib
import mmap
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

HUGE_PAGE = 2 << 20


def _digest_sources() -> bytes:
    """Of all that a kernel can import: `ai` and the core."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for path in sorted([*package.rglob("*.py"), *package.with_name("core").glob("*.py")]):
        digest.update(path.read_bytes())
    return digest.digest()


_SOURCES_DIGEST = _digest_sources()


def _compile(function: Function, **options: bool) -> Function:
    # Kernels never allocate, so they can do without Numba's reference counts (`_nrt`), which
    # cost an atomic operation per array per call.
    options |= {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
    jit: Any = numba.njit
    try:
        compiled = jit(function, cache=True, error_model="numpy", **options)
        # Numba checks only the function's own file, though code and constants from others are
        # compiled into it. It has no public way to name those, so they are added to its version.
        # That is checked before the rest is unpickled, which may name a class that is now gone.
        index = compiled._cache._cache_file
        index._version = (index._version, _SOURCES_DIGEST)
    # No folder is writable; or Numba keeps its version elsewhere, and cached code might be stale.
    except (RuntimeError, AttributeError):
        compiled = jit(function, error_model="numpy", **options)
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and run without the GIL."""
    return _compile(function)


def inlined(function: Function) -> Function:
    """Like `kernel`, but always inlined."""
    return _compile(function, forceinline=True)


def _prefetch(_typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        word = ir.IntType(32)
        signature = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], signature)
        for_reading, keep_close, data_cache = word(0), word(3), word(1)
        builder.call(function, [address, for_reading, keep_close, data_cache])

    return numba.void(array, numba.uint64), generate


# Asks the processor to start loading `array[index]`. Only kernels can call it.
prefetch: Any = intrinsic(_prefetch)


def big_zeros(count: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros on huge pages where the system has them: lookups land all over these tables."""
    if not hasattr(mmap, "MADV_HUGEPAGE"):
        return np.zeros(count, dtype)
    size = count * np.dtype(dtype).itemsize + HUGE_PAGE
    memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS)
    with contextlib.suppress(OSError):  # The kernel may be built without them.
        memory.madvise(mmap.MADV_HUGEPAGE)
    padding = -np.frombuffer(memory, np.uint8).ctypes.data % HUGE_PAGE
    return np.frombuffer(memory, dtype, count, padding)
