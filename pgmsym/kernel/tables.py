"""Variable elimination on tables whose zeros are left out."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from flint import fmpq

from pgmsym.kernel.model import Cell
from pgmsym.kernel.work import Work

Domains = Callable[[str], Sequence[int]]  # The states that a variable may still take.
UNIT = fmpq(1)


@dataclass(frozen=True)
class Table:
    scope: tuple[str, ...]
    cells: Mapping[Cell, Any]  # Of any type that can be added and multiplied.


def all_cells(scope: Sequence[str], domains: Domains, work: Work) -> Iterable[Cell]:
    work.spend(prod(len(domains(v)) for v in scope), "filling a table")
    return product(*map(domains, scope))


def multiply(a: Table, b: Table, work: Work) -> Table:
    if not a.scope:
        work.spend(1 + len(b.cells) * (1 + _length(a) + _length(b)), "multiplying tables")
        return Table(
            b.scope, {cell: x * y for x in a.cells.values() for cell, y in b.cells.items()}
        )
    shared = [(a.scope.index(v), j) for j, v in enumerate(b.scope) if v in a.scope]
    extra = [j for j, v in enumerate(b.scope) if v not in a.scope]
    groups = defaultdict(list)
    for cell, y in b.cells.items():
        groups[tuple([cell[j] for _, j in shared])].append((tuple([cell[j] for j in extra]), y))
    pairs = [(c, x, groups.get(tuple([c[i] for i, _ in shared]), ())) for c, x in a.cells.items()]
    size = sum(len(group) for _, _, group in pairs)
    work.spend(len(pairs) + size * (1 + _length(a) + _length(b)), "multiplying tables")
    cells = {cell + rest: x * y for cell, x, group in pairs for rest, y in group}
    return Table(a.scope + tuple(b.scope[j] for j in extra), cells)


def _length(table: Table) -> int:
    """Long fractions cost more."""
    entry = next(iter(table.cells.values()), None)
    return entry.height_bits() // 2048 if isinstance(entry, fmpq) else 0


def marginal(table: Table, keep: Sequence[str]) -> Table:
    columns = [table.scope.index(v) for v in keep]
    sums: dict[Cell, Any] = {}
    for cell, x in table.cells.items():
        key = tuple([cell[i] for i in columns])
        sums[key] = sums[key] + x if key in sums else x
    return Table(tuple(keep), {cell: x for cell, x in sums.items() if x})


def elimination_order(
    scopes: Iterable[Sequence[str]], keep: Iterable[str], domains: Domains, work: Work
) -> list[str]:
    """Smallest table first. Any order gives the same sums."""
    near: dict[str, set[str]] = defaultdict(set)
    for scope in scopes:
        for v in scope:
            near[v].update(scope)

    def cost(v: str) -> int:
        return prod(len(domains(u)) for u in near[v]) if len(near[v]) < 64 else 2**64

    todo = near.keys() - set(keep)
    if len(todo) <= 1:
        return list(todo)
    heap = sorted((cost(v), v) for v in todo)
    order = []
    while heap:
        size, v = heapq.heappop(heap)
        if v in todo and size == cost(v):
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


def sum_out(
    tables: Iterable[Table], keep: Iterable[str], domains: Domains, work: Work
) -> list[Table]:
    """Sum the product over every variable but those kept, and return what is left, unmultiplied."""
    tables = list(tables)
    order = elimination_order((t.scope for t in tables), keep, domains, work)
    rank = {v: i for i, v in enumerate(order)}
    buckets: list[list[Table]] = [[] for _ in range(len(order) + 1)]

    def put(table: Table) -> None:
        buckets[min((rank[v] for v in table.scope if v in rank), default=-1)].append(table)

    for table in tables:
        put(table)
    for v, bucket in zip(order, buckets, strict=False):
        joined = multiply_all(bucket, work)
        put(marginal(joined, [u for u in joined.scope if u != v]))
        bucket.clear()
    return buckets[-1]


def multiply_all(tables: Iterable[Table], work: Work) -> Table:
    result, *rest = sorted(tables, key=lambda t: len(t.cells)) or [Table((), {(): UNIT})]
    for table in rest:
        result = multiply(result, table, work)
    return result


def covering(
    tables: list[Table], variables: Iterable[str], domains: Domains, work: Work
) -> list[Table]:
    """Add a table of ones for each variable that no table mentions."""
    missing = set(variables).difference(*(t.scope for t in tables))
    ones = (
        Table((v,), dict.fromkeys(all_cells([v], domains, work), UNIT)) for v in sorted(missing)
    )
    return [*tables, *ones]
