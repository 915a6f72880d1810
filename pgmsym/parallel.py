"""Run independent pieces of work, in this process or in several."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
MOST_JOBS = 8  # By default. Each process must import sympy before it starts.


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


def run_all(function: Callable[[T], R], pieces: Sequence[T], jobs: int) -> Iterator[R]:
    """The results, in the order of the pieces."""
    if min(jobs, len(pieces)) <= 1:
        yield from map(function, pieces)
        return
    pool = ProcessPoolExecutor(min(jobs, len(pieces), 60), mp_context=get_context("spawn"))
    try:
        yield from pool.map(function, pieces)
    finally:
        pool.shutdown(cancel_futures=True)
