"""Put the numbers of a UAI table in the format's order, where its writer used another.

=====================  ===========================================  ==========================
Writer                 Known by                                     Fastest to slowest
=====================  ===========================================  ==========================
The format                                                          The scope, backwards
pyAgrum, ``BAYES``     Three spaces and ``# name`` after each scope  The child, then each parent
pyAgrum, ``MARKOV``    ``# {2, 0, 1}`` after a table's size          As that comment lists them
pgmpy, ``BAYES``       Rows that sum to 1 in its order alone         The scope, forwards
=====================  ===========================================  ==========================
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import nan, prod

from pgmsym.formats.decimals import SLACK
from pgmsym.formats.declarations import Locate
from pgmsym.models.core.states import States
from pgmsym.notation.patterns import repeated

# pgmpy writes each table on one line of floats, with no blank line between tables.
_TABLES = repeated(r"[0-9]+\n[0-9][.e][-+0-9.e ]*(?:\n|\Z)", "+")
_PGMPY = re.compile(rf"BAYES\n[0-9 \n]*?[0-9]\n\n{_TABLES}\s*")


@dataclass(frozen=True)
class UaiTable:
    scope: tuple[str, ...]
    numbers: Sequence[str]
    at: int
    after_scope: str  # The comments after its scope, and after its size.
    after_size: str


def _reordered(table: UaiTable, fastest_first: Sequence[str], states: States) -> UaiTable:
    sizes = [len(states[name]) for name in fastest_first]
    strides = {name: prod(sizes[:i]) for i, name in enumerate(fastest_first)}
    steps = ([i * strides[v] for i in range(len(states[v]))] for v in table.scope)
    return replace(table, numbers=[table.numbers[sum(cell)] for cell in product(*steps)])


def markov_table(table: UaiTable, states: States) -> UaiTable:
    listed = re.fullmatch(r"\s*#\s*\{([0-9, ]+)\}\s*", table.after_size)
    order = [f"X{number}" for number in listed[1].replace(",", " ").split()] if listed else []
    return _reordered(table, order, states) if sorted(order) == sorted(table.scope) else table


def bayes_tables(
    tables: list[UaiTable], states: States, text: str, locate: Locate
) -> list[UaiTable]:
    """Order the tables of a ``BAYES`` file, or refuse one that could be read in two ways."""
    if all(each.after_scope for each in tables):
        turned = [_reordered(t, [t.scope[-1], *t.scope[:-1]], states) for t in tables]
        if all(re.fullmatch(r"   # \S.*", each.after_scope) for each in tables):
            return turned
        if all(re.fullmatch(r"\s*#\s*\S+\s*", each.after_scope) for each in tables):
            _require_alike(tables, turned, "pyAgrum", "take the comments off the scopes", locate)
    if (fits := _are_cpds(tables, states)) and not _PGMPY.fullmatch(text):
        return tables
    turned = [_reordered(each, each.scope, states) for each in tables]
    if not _are_cpds(turned, states):
        return tables
    if fits:
        _require_alike(tables, turned, "pgmpy", "put a blank line between its tables", locate)
    return turned


def _require_alike(
    tables: Sequence[UaiTable], turned: Sequence[UaiTable], writer: str, mend: str, locate: Locate
) -> None:
    for table in (a for a, b in zip(tables, turned, strict=True) if a.numbers != b.numbers):
        raise locate(
            f"This table may be in the order of the format, or in that of {writer}. If {writer} "
            f"wrote the file, save it from there as BIF. If not, {mend}.",
            table.at,
        )


def _row_sums(tables: Sequence[UaiTable], states: States) -> Iterator[float]:
    for table in tables:
        size = len(states[table.scope[-1]])
        for start in range(0, len(table.numbers), size):
            try:
                yield sum(map(float, table.numbers[start : start + size]))
            except ValueError:
                yield nan  # A fraction, or a fault that the reader will name.


def _are_cpds(tables: Sequence[UaiTable], states: States) -> bool:
    return all(abs(total - 1) <= SLACK for total in _row_sums(tables, states))


def is_product(tables: Sequence[UaiTable], states: States) -> bool:
    """Say whether evidence was put into the tables, as the competitions do, leaving rows of 0."""
    odd = {total for total in _row_sums(tables, states) if not abs(total - 1) <= SLACK}
    return 0 in odd and all(total < 1 for total in odd)
