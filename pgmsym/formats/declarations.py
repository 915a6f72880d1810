"""From what a file declares to a Bayesian network. Nothing is filled in or dropped in silence."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import prod
from typing import Any

from pgmsym.errors import InputError
from pgmsym.formats.decimals import RoundedRow, Rounding
from pgmsym.logic.names import spell, unknown
from pgmsym.models import BayesianNetwork, TableCPD
from pgmsym.models.core.entries import Entry, with_rounding
from pgmsym.models.core.rows import row_name
from pgmsym.models.core.states import MAX_CELLS, Lookup, Row, States, all_rows, read_states
from pgmsym.models.cpds.tables import unchecked_table
from pgmsym.models.networks.assembly import graph_of

Locate = Callable[[str, int], InputError]  # Puts a place in the file before a message.
MOST_FAULTS = 6


@dataclass(frozen=True)
class Loaded:
    value: Any
    rounded: Sequence[RoundedRow] = ()
    notes: Sequence[str] = ()  # What the file holds beside the value.


@dataclass(frozen=True)
class DeclaredVariable:
    name: str
    states: Sequence[Any]
    at: int


@dataclass(frozen=True)
class Numbers:
    """One ``row``; the ``default`` row; all ``rows``, one after another; or a ``table``, in which
    the child changes slowest. In the last two, the last parent changes fastest."""

    kind: str
    labels: Sequence[str]
    numbers: Sequence[str]
    at: int


@dataclass(frozen=True)
class DeclaredCPD:
    child: str
    parents: Sequence[str]
    at: int
    entries: list[Numbers] = field(default_factory=list)


def network_of(
    variables: Sequence[DeclaredVariable], probabilities: Sequence[DeclaredCPD], locate: Locate
) -> Loaded:
    """The first fault of each CPD is reported, so that a file can be mended in one go."""
    states, rounding = states_of(variables, locate), Rounding()
    for each in probabilities:
        for name in (v for v in (each.child, *each.parents) if v not in states):
            raise locate(str(unknown("variable", name, states, "this file")), each.at)
    require_room([((*p.parents, p.child), p.at) for p in probabilities], states, locate)
    cpds, seen, faults = dict[str, TableCPD](), set[str](), list[tuple[int, str]]()
    for each in probabilities:
        if each.child in seen:
            faults.append((each.at, f"{spell(each.child)} is given a second CPD."))
        elif isinstance(found := _cpd(each, states, rounding), TableCPD):
            cpds[each.child] = found
        else:
            faults.append(found)
        seen.add(each.child)
    bare = (each for each in variables if each.name not in seen)
    faults += [(each.at, f"{spell(each.name)} has no probability block.") for each in bare]
    if faults:
        shown = faults if len(faults) <= MOST_FAULTS else faults[: MOST_FAULTS - 1] + faults[-1:]
        lines = [str(locate(message, at)) for at, message in shown]
        more = [f"There are {len(faults):,} faults in all."] * (len(faults) > len(shown))
        raise InputError("\n".join(lines + more))
    try:
        network = BayesianNetwork(graph_of(cpds.values()), states, cpds)
        return Loaded(with_rounding(network, rounding.error), rounding.rows)
    except InputError as error:  # A cycle. Its last arrow is in the last of its CPDs.
        on_it = set(error.cycle)
        at = max((p.at for p in probabilities if p.child in on_it), default=variables[0].at)
        raise locate(str(error), at) from None


def states_of(variables: Sequence[DeclaredVariable], locate: Locate) -> States:
    if not variables:
        raise locate("The file declares no variable.", 1)
    total = 0
    for each in variables:
        if (total := total + len(each.states)) > MAX_CELLS:
            raise locate(f"The variables have more than {MAX_CELLS:,} states, the limit.", each.at)
    states: dict[str, Row] = {}
    for each in variables:
        if each.name in states:
            raise locate(f"{spell(each.name)} is declared twice.", each.at)
        try:
            states |= read_states([each.name], {each.name: each.states})
        except InputError as error:
            raise locate(str(error), each.at) from None
    return states


def require_room(
    scopes: Iterable[tuple[Sequence[str], int]], states: Mapping[str, Sequence[Any]], locate: Locate
) -> None:
    """Before any table is built. A wide scope counts for its pairs, if those are more."""
    cells = 0
    for scope, at in scopes:
        pairs = len(scope) * (len(scope) - 1) // 2
        cells += pairs if pairs > MAX_CELLS else max(pairs, prod(len(states[v]) for v in scope))
        if cells > MAX_CELLS:
            raise locate(f"With this one the tables pass the limit of {MAX_CELLS:,} cells.", at)


def _cpd(block: DeclaredCPD, states: States, rounding: Rounding) -> TableCPD | tuple[int, str]:
    """The CPD, or else its first fault and the place of that."""
    child, parents, at = block.child, block.parents, block.at
    where = f"the CPD of {spell(child)}"
    lookup = Lookup(parents, states, where)
    rows: dict[Row, tuple[Entry, ...]] = {}

    def name(given: Row) -> str:
        return row_name(child, zip(parents, given, strict=True))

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
                    f"{name(given)} has {len(numbers)} entries, but {spell(child)} has "
                    f"{len(states[child])} states."
                )
            rows[given] = rounding.row(numbers, partial(name, given))
        for entry in (each for each in block.entries if each.kind == "default"):  # Even if unused.
            at = entry.at
            if len(entry.numbers) != len(states[child]):
                raise InputError(f"The default row of {where} needs {len(states[child])} entries.")
            Rounding().row(entry.numbers, lambda: f"the default row of {where}")
        at = block.at
        if not rows:
            raise InputError(f"There are no numbers in {where}.")
        for given in (each for each in all_rows(parents, states) if each not in rows):
            raise InputError(f"In {where}, the row {lookup.name(given)} is missing.")
        return unchecked_table(child, parents, rows, states)
    except InputError as error:
        return at, str(error)


def _rows(
    block: DeclaredCPD, states: States, seen: Mapping[Row, object]
) -> Iterator[tuple[int, Row, Sequence[str]]]:
    defaults = [entry for entry in block.entries if entry.kind == "default"]
    count, size = prod(len(states[v]) for v in block.parents), len(states[block.child])
    for entry in block.entries:
        if entry.kind == "row":
            yield entry.at, tuple(entry.labels), entry.numbers
        elif entry.kind != "default":
            if len(entry.numbers) != count * size:
                raise InputError(
                    f"The table of {spell(block.child)} needs {count * size:,} numbers, and has "
                    f"{len(entry.numbers):,}."
                )
            for i, given in enumerate(all_rows(block.parents, states)):
                by_row = entry.kind == "rows"
                own = slice(i * size, (i + 1) * size) if by_row else slice(i, None, count)
                yield entry.at, given, entry.numbers[own]
    if len(defaults) > 1:
        raise InputError(f"The CPD of {spell(block.child)} has two default rows.")
    for entry in defaults:
        rest = (given for given in all_rows(block.parents, states) if given not in seen)
        yield from ((entry.at, given, entry.numbers) for given in rest)
