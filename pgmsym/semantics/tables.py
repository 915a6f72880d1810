"""Products and sums of tables whose zeros are left out."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from operator import itemgetter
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
    allowed = list(map(domains, scope))
    work.spend(prod(map(len, allowed)), "filling a table")
    return product(*allowed)


def multiply(a: Table, b: Table, work: Work) -> Table:
    if not a.scope:
        work.spend(1 + len(b.cells) * (1 + _length(a) + _length(b)), "multiplying tables")
        return Table(
            b.scope, {cell: x * y for x in a.cells.values() for cell, y in b.cells.items()}
        )
    shared, extra = [v for v in b.scope if v in a.scope], [v for v in b.scope if v not in a.scope]
    groups = defaultdict(list)
    for key, rest, y in zip(_parts(b, shared), _parts(b, extra), b.cells.values(), strict=True):
        groups[key].append((rest, y))
    matches = [groups.get(key, ()) for key in _parts(a, shared)]
    size = sum(map(len, matches))
    work.spend(len(matches) + size * (1 + _length(a) + _length(b)), "multiplying tables")
    pairs = zip(a.cells.items(), matches, strict=True)
    cells = {cell + rest: x * y for (cell, x), group in pairs for rest, y in group}
    return Table((*a.scope, *extra), cells)


def _parts(table: Table, variables: Sequence[str]) -> Iterable[Cell]:
    """List the states of some of the variables, in each cell."""
    columns = [table.scope.index(v) for v in variables]
    if len(columns) > 1:
        return map(itemgetter(*columns), table.cells)
    return map(itemgetter(slice(columns[0], columns[0] + 1) if columns else slice(0)), table.cells)


def _length(table: Table) -> int:
    """Long fractions cost more."""
    entry = next(iter(table.cells.values()), None)
    return entry.height_bits() // 2048 if isinstance(entry, fmpq) else 0


def marginal(table: Table, keep: Sequence[str]) -> Table:
    sums: dict[Cell, Any] = {}
    for key, x in zip(_parts(table, keep), table.cells.values(), strict=True):
        sums[key] = sums[key] + x if key in sums else x
    return Table(tuple(keep), {cell: x for cell, x in sums.items() if x})


def sum_out(
    tables: Sequence[Table], keep: Collection[str], domains: Domains, work: Work
) -> list[Table]:
    """Sum the product over every variable but those kept, and return what is left, unmultiplied."""

    def message(variable: str, bucket: list[Table]) -> Table:
        joined = multiply_all(bucket, work)
        return marginal(joined, [v for v in joined.scope if v != variable])

    if len(tables) == 1:  # There is no order to choose.
        return [marginal(tables[0], [v for v in tables[0].scope if v in keep])]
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
