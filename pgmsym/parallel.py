"""Run independent pieces of work, in this process or in several."""

import gc
import os
import pickle
import signal
import traceback
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from multiprocessing import active_children, get_context
from typing import Generic, TypeVar

from pgmsym.errors import InputError, LostWorkError

R = TypeVar("R")
MOST_JOBS = 8  # By default. Each process must import sympy before it starts.
CONNECT_SECONDS = 10


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


@contextmanager
def processes(jobs: int, preload: str = "") -> Iterator[Executor | None]:
    """A pool of that many processes, or none for one job. They begin to import `preload` now."""
    spawn, others = get_context("spawn"), set(active_children())
    pool = ProcessPoolExecutor(min(jobs, 60), spawn, _start_worker) if jobs > 1 else None
    try:
        if pool and preload:
            for _ in range(min(jobs, 60)):
                pool.submit(_load, preload)
        yield pool
    except KeyboardInterrupt:
        for worker in set(active_children()) - others:  # Do not wait for the pieces at hand.
            worker.terminate()
        raise
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """The workers of a Dask scheduler. Each needs this version of pgmsym."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            'A scheduler needs Dask: install pgmsym with the extra "cluster".'
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)


def _load(module: str) -> None:
    import_module(module)


def _start_worker() -> None:
    """Ctrl-C is for its parent to handle. It makes many small tuples and few cycles."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000, 20, 20)


def sweep(
    function: Callable[[int], R], chunks: int, executor: Executor | None
) -> Generator[R, None, None]:
    """A pure function of each number below ``chunks``, in order. Closing this cancels the rest."""
    if executor is None:
        yield from map(function, range(chunks))
        return
    portable, futures = _Portable(function), list[Future[R | _Raised]]()
    if not isinstance(executor, ThreadPoolExecutor):
        portable.pack()  # A pool that fails to pickle its work may never close.
    try:
        with _noting_losses():
            for number in range(chunks):
                futures.append(executor.submit(portable, number))
        for future in futures:
            with _noting_losses():
                found = future.result()
            if isinstance(found, _Raised):
                raise found.error
            yield found
    finally:
        for future in futures:
            future.cancel()


@contextmanager
def _noting_losses() -> Iterator[None]:
    """What the function raises comes back as a value. So any error here is the executor's."""
    try:
        yield
    except Exception as error:
        raise LostWorkError(f"a worker was lost ({type(error).__name__}: {error})") from error


@dataclass(frozen=True)
class _Raised:
    error: Exception


class _Portable(Generic[R]):
    """Goes to another process even if it holds a lambda, and is unpacked once there."""

    def __init__(self, function: Callable[[int], R]) -> None:
        self.function, self.packed = function, b""

    def __call__(self, number: int) -> R | _Raised:
        try:
            return self.function(number)
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            return _Raised(error)

    def pack(self) -> bytes:
        import cloudpickle

        try:
            self.packed = self.packed or cloudpickle.dumps(self.function)
        except Exception as error:
            why = f"This work cannot be sent to another process: {error}"
            raise InputError(f"{why}. Run it with one job and no executor.") from error
        return self.packed

    def __reduce__(self) -> tuple[object, ...]:
        return _unpacked, (self.pack(),)


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> object:
    return _Portable(pickle.loads(packed))
