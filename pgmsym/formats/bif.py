"""Bayesian networks from BIF files. Nothing is filled in or dropped in silence."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod

from pgmsym.errors import InputError
from pgmsym.formats.bif_syntax import Probability, Source, Variable, declarations
from pgmsym.models import BayesianNetwork, TableCPD
from pgmsym.models.entries import Entry, rational
from pgmsym.models.rows import row_name
from pgmsym.models.states import MAX_CELLS, Lookup, Row, States, all_rows, read_states
from pgmsym.notation.graph import Graph
from pgmsym.notation.names import brief, spell, unknown
from pgmsym.notation.numbers import DECIMAL, read_decimal

SLACK = Fraction(1, 1000)
_NUMBER = re.compile(rf"([+-]?)({DECIMAL})")


@dataclass
class Rounding:
    """Reads rows, and keeps count of those that had to be divided by their sum."""

    count: int = 0
    worst: tuple[Fraction, str] = (Fraction(0), "")
    _seen: dict[tuple[str, ...], tuple[tuple[Entry, ...], Fraction]] = field(default_factory=dict)

    def row(
        self, numbers: list[str], child: str, parents: list[str], given: Row
    ) -> tuple[Entry, ...]:
        def name() -> str:
            return row_name(child, zip(parents, given, strict=True))

        if (key := tuple(numbers)) not in self._seen:
            values = [_decimal(text, name) for text in numbers]
            total = sum(values, Fraction(0))
            if abs(total - 1) > SLACK:
                shown = f"{float(total):.6g}" if total < 10**9 else "far more than 1"
                raise InputError(f"{name()} sums to {shown}, not 1: {brief(numbers)[:200]}.")
            self._seen[key] = tuple(rational(x / total) for x in values), abs(total - 1)
        entries, gap = self._seen[key]
        self.count += gap > 0
        if gap > self.worst[0]:
            self.worst = gap, name()
        return entries


def _decimal(text: str, name: Callable[[], str]) -> Fraction:
    if not (match := _NUMBER.fullmatch(text)):
        raise InputError(f"In {name()}, {text[:40]!r} is not a number.")
    value = read_decimal(match[2])
    if value and match[1] == "-":
        raise InputError(f"An entry of {name()} is {text[:40]}, and an entry cannot be negative.")
    return value


def read_bif(text: str, name: str) -> BayesianNetwork:
    source, rounding = Source(text, name), Rounding()
    variables, probabilities = declarations(source)
    states, cpds, cells = _states(variables, source), {}, 0
    for each in probabilities:
        for variable in (each.child, *each.parents):
            if variable not in states:
                raise source.error(str(unknown("variable", variable, states, "this file")), each.at)
        if each.child in cpds:
            raise source.error(f"{spell(each.child)} is given a second CPD.", each.at)
        cells += prod(len(states[v]) for v in (each.child, *each.parents))
        if cells > MAX_CELLS:
            raise source.error(
                f"With this CPD the tables pass the limit of {MAX_CELLS:,} cells.", each.at
            )
        cpds[each.child] = _cpd(each, states, source, rounding)
    for bare in (each for each in variables if each.name not in cpds):
        raise source.error(f"{spell(bare.name)} has no probability block.", bare.at)
    try:
        arrows = [(parent, each.child) for each in probabilities for parent in each.parents]
        network = BayesianNetwork(Graph(nodes=list(states), arrows=arrows), states, cpds)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if rounding.count:
        gap, row = rounding.worst
        rows = "1 row does" if rounding.count == 1 else f"{rounding.count:,} rows do"
        message = f"{name}: {rows} not sum to exactly 1. Each was divided by its sum."
        warnings.warn(f"{message} The worst is {row}, off by {float(gap):.2g}.", stacklevel=3)
    return network


def _states(variables: list[Variable], source: Source) -> States:
    if not variables:
        raise source.error("The file declares no variable.", 0)
    states: dict[str, Row] = {}
    for each in variables:
        if each.name in states:
            raise source.error(f"{spell(each.name)} is declared twice.", each.at)
        try:
            states |= read_states([each.name], {each.name: each.states})
        except InputError as error:
            raise source.error(str(error), each.at) from None
    return states


def _cpd(block: Probability, states: States, source: Source, rounding: Rounding) -> TableCPD:
    child, parents, at = block.child, block.parents, block.at
    where = f"the CPD of {spell(child)}"
    lookup = Lookup(parents, states, where)
    rows: dict[Row, tuple[Entry, ...]] = {}
    try:
        for at, given, numbers in _rows(block, states, rows):  # noqa: B007
            if len(given) != len(parents):
                raise InputError(
                    f"A row of {where} needs {len(parents)} labels, and has {len(given)}."
                )
            lookup.cell(given)
            if given in rows:
                raise InputError(f"In {where}, the row {lookup.name(given)} is given twice.")
            if len(numbers) != len(states[child]):
                raise InputError(
                    f"{row_name(child, zip(parents, given, strict=True))} has {len(numbers)} "
                    "entries, "
                    f"but {spell(child)} has {len(states[child])} states."
                )
            rows[given] = rounding.row(numbers, child, parents, given)
        at = block.at
        if not rows:
            raise InputError(f"There are no numbers in {where}.")
        return TableCPD(child, parents, lookup.table(rows, complete=True))
    except InputError as error:
        raise source.error(str(error), at) from None


def _rows(
    block: Probability, states: States, seen: Mapping[Row, object]
) -> Iterator[tuple[int, Row, list[str]]]:
    """In a ``table`` the child changes slowest, and the last parent fastest."""
    defaults = [entry for entry in block.entries if entry.kind == "default"]
    count = prod(len(states[v]) for v in block.parents)
    for entry in block.entries:
        if entry.kind == "row":
            yield entry.at, tuple(entry.labels), entry.numbers
        elif entry.kind == "table":
            if len(entry.numbers) != (wanted := count * len(states[block.child])):
                raise InputError(
                    f"The table of {spell(block.child)} needs {wanted:,} numbers, and has "
                    f"{len(entry.numbers):,}."
                )
            for i, given in enumerate(all_rows(block.parents, states)):
                yield entry.at, given, entry.numbers[i::count]
    if len(defaults) > 1:
        raise InputError(f"The CPD of {spell(block.child)} has two default rows.")
    for entry in defaults:
        yield from (
            (entry.at, g, entry.numbers) for g in all_rows(block.parents, states) if g not in seen
        )
