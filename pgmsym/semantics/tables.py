"""Products and sums of tables whose zeros are left out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from flint import fmpq

from pgmsym.elimination import eliminate
from pgmsym.logic.model import Cell
from pgmsym.work import Work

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


def sum_out(
    tables: Sequence[Table], keep: Iterable[str], domains: Domains, work: Work
) -> list[Table]:
    """Sum the product over every variable but those kept, and return what is left, unmultiplied."""

    def message(variable: str, bucket: list[Table]) -> Table:
        joined = multiply_all(bucket, work)
        return marginal(joined, [v for v in joined.scope if v != variable])

    return eliminate(tables, keep, lambda v: len(domains(v)), work, message)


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
