"""Variable elimination, for any kind of factor: exact, in floats, in logarithms, or bare."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import prod
from typing import Protocol, TypeVar

from pgmsym.work import Work


class Scoped(Protocol):
    """A factor, as far as elimination needs to know it."""

    @property
    def scope(self) -> tuple[str, ...]: ...


F = TypeVar("F", bound=Scoped)


def eliminate(
    factors: Sequence[F],
    keep: Iterable[str],
    size: Callable[[str], int],
    work: Work,
    message: Callable[[str, list[F]], F],
) -> list[F]:
    """Eliminate every variable but those kept, and return the factors that are left.

    `size` gives a variable's number of states. `message` takes a variable and its bucket, which is
    the factors that hold it, and gives their product with that variable summed or maximized out.
    """
    order = elimination_order((each.scope for each in factors), keep, size, work)
    rank = {v: i for i, v in enumerate(order)}
    buckets: list[list[F]] = [[] for _ in range(len(order) + 1)]

    def put(factor: F) -> None:
        buckets[min((rank[v] for v in factor.scope if v in rank), default=-1)].append(factor)

    for factor in factors:
        put(factor)
    for v, bucket in zip(order, buckets, strict=False):
        put(message(v, bucket))
        bucket.clear()
    return buckets[-1]


def elimination_order(
    scopes: Iterable[Sequence[str]], keep: Iterable[str], size: Callable[[str], int], work: Work
) -> list[str]:
    """Order the variables by the min-weight heuristic. Any order gives the same sums."""
    near: dict[str, set[str]] = defaultdict(set)
    for scope in scopes:
        for v in scope:
            near[v].update(scope)

    def cost(v: str) -> int:
        return prod(map(size, near[v])) if len(near[v]) < 64 else 2**64

    todo = near.keys() - set(keep)
    if len(todo) <= 1:
        return list(todo)
    heap = sorted((cost(v), v) for v in todo)
    order = []
    while heap:
        weight, v = heapq.heappop(heap)
        if v in todo and weight == cost(v):
            todo.remove(v)
            order.append(v)
            others = near.pop(v) - {v}
            work.spend(1 + len(others) ** 2, "ordering the variables")
            for u in others:
                near[u] |= others
                near[u].remove(v)
            for u in others & todo:
                heapq.heappush(heap, (cost(u), u))
    return order
