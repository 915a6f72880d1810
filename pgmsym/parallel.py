"""Run independent pieces of work, in this process or in several."""

import gc
import os
import pickle
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from multiprocessing import get_context
from typing import Generic, TypeVar

R = TypeVar("R")
MOST_JOBS = 8  # By default. Each process must import sympy before it starts.


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


@contextmanager
def processes(jobs: int, preload: str = "") -> Iterator[Executor | None]:
    """A pool of that many processes, or none for one job. They begin to import `preload` now."""
    spawn = get_context("spawn")
    pool = ProcessPoolExecutor(min(jobs, 60), spawn, _collect_rarely) if jobs > 1 else None
    try:
        if pool and preload:
            for _ in range(min(jobs, 60)):
                pool.submit(_load, preload)
        yield pool
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _load(module: str) -> None:
    import_module(module)


def _collect_rarely() -> None:
    """A worker makes many small tuples and few cycles."""
    gc.set_threshold(50_000, 20, 20)


def sweep(
    function: Callable[[int], R], chunks: int, executor: Executor | None
) -> Generator[R, None, None]:
    """A pure function of each number below ``chunks``, in order. Closing this cancels the rest."""
    if executor is None:
        yield from map(function, range(chunks))
        return
    portable = _Portable(function)
    futures = [executor.submit(portable, number) for number in range(chunks)]
    try:
        yield from (future.result() for future in futures)
    finally:
        for future in futures:
            future.cancel()


class _Portable(Generic[R]):
    """Goes to another process even if it holds a lambda, and is unpacked once there."""

    def __init__(self, function: Callable[[int], R]) -> None:
        self.function, self.packed = function, b""

    def __call__(self, number: int) -> R:
        return self.function(number)

    def __reduce__(self) -> tuple[object, ...]:
        import cloudpickle

        self.packed = self.packed or cloudpickle.dumps(self.function)
        return _unpacked, (self.packed,)


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> object:
    return pickle.loads(packed)
