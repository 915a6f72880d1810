"""The states of variables. A state is its label, and labels are matched by their text."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from numbers import Integral, Real
from typing import Any, TypeVar

from pgmsym.errors import InputError
from pgmsym.logic.model import SparseFactor
from pgmsym.logic.names import brief, spell, spell_event, spell_label, unknown

T = TypeVar("T")
State = Hashable
States = Mapping[str, tuple[State, ...]]
StatesLike = Mapping[str, int | Iterable[State]] | None
Row = tuple[State, ...]

BINARY = (0, 1)
MAX_STATES = 100_000
MAX_CELLS = 2_000_000


def require_known(
    kind: str, names: Iterable[Any], known: Collection[str], where: str = "this model"
) -> None:
    """Refuse the first name that is not among the known ones."""
    for name in (each for each in names if each not in known):
        raise unknown(kind, str(name), known, where)


def read_states(
    variables: Iterable[str], states: StatesLike, defaults: States | None = None
) -> dict[str, tuple[State, ...]]:
    """A count k stands for 0 to k-1. A variable that is not mentioned is binary."""
    found = {name: (defaults or {}).get(name, BINARY) for name in variables}
    if not isinstance(states, Mapping | None):
        raise InputError(f"states must map names to states, as in {{'G': 3}}, not be {states!r}.")
    for name, given in (states or {}).items():
        require_known("variable", [name], found)
        found[name] = _labels(name, given)
    return found


def _labels(name: str, given: Any) -> tuple[State, ...]:
    counted = isinstance(given, Integral) and not isinstance(given, bool)
    is_list = isinstance(given, Iterable) and not isinstance(given, str | set | frozenset)
    if not counted and not is_list:
        raise InputError(f"The states of {spell(name)} must be a count or a list, not {given!r}.")
    listed = given if isinstance(given, range) else () if counted else tuple(given)
    count = int(given) if counted else len(listed)
    if not 1 <= count <= MAX_STATES:
        raise InputError(f"{spell(name)} needs 1 to {MAX_STATES:,} states, and has {count:,}.")
    labels = tuple(range(count) if counted else listed)
    seen = set()
    for label in labels:
        if label is None or not isinstance(label, Hashable):
            raise InputError(f"{label!r} cannot be a state of {spell(name)}. Write it as text.")
        if str(label) in seen or (label,) in seen:
            raise InputError(f"{spell(name)} has the state {spell_label(label)} twice.")
        seen |= {str(label), (label,)}
    return labels


def all_rows(variables: Sequence[str], states: States) -> Iterator[Row]:
    if (size := prod(len(states[v]) for v in variables)) > MAX_CELLS:
        listed = brief([spell(v) for v in variables])
        raise InputError(
            f"A table over {listed} would have about 2**{size.bit_length() - 1} cells. "
            f"The limit is {MAX_CELLS:,}."
        )
    return product(*(states[v] for v in variables))


def all_cells(variables: Sequence[str], states: States) -> Iterator[tuple[int, ...]]:
    """The positions of the states of each row, in the order of `all_rows`."""
    all_rows(variables, states)  # Refuses a table that is too large.
    return product(*(range(len(states[v])) for v in variables))


def as_row(key: Any, variables: Sequence[str], where: str) -> Row:
    """One variable needs no tuple."""
    row = key if isinstance(key, tuple) else (key,)
    if len(row) != len(variables):
        wanted = brief([spell(v) for v in variables]) or "no variable"
        raise InputError(f"In {where}, the key {key!r} must give a state for each of: {wanted}.")
    return row


def nearest_label(x: Any, labels: Collection[str]) -> Any:
    """A computed 1.0 or True stands for the state 1, unless it is a state itself."""
    if isinstance(x, str) or str(x) in labels:
        return x
    whole = str(x) in ("True", "False") or (isinstance(x, Real) and x % 1 == 0)
    return int(x) if whole and str(int(x)) in labels else x


class Lookup:
    """Finds the position of each label in a row."""

    def __init__(self, variables: Sequence[str], states: States, where: str) -> None:
        self.variables, self.states, self.where = variables, states, where
        self._positions = [{str(s): i for i, s in enumerate(states[v])} for v in variables]

    def cell(self, row: Row) -> tuple[int, ...]:
        for name, known, label in zip(self.variables, self._positions, row, strict=True):
            if str(label) not in known:
                hint = f" To give it others, pass states={{{name!r}: [...]}}."
                raise InputError(
                    f"In {self.where}, {spell(name)} has no state {str(label)!r}. Its states are "
                    f"{brief([spell_label(s) for s in known])}."
                    + (hint if self.states[name] == BINARY else "")
                )
        return tuple([p[str(label)] for p, label in zip(self._positions, row, strict=True)])

    def row(self, row: Row) -> Row:
        """The same states, as the variables' own labels."""
        pairs = zip(self.variables, self.cell(row), strict=True)
        return tuple([self.states[name][i] for name, i in pairs])

    def table(self, table: Mapping[Row, Any], *, complete: bool) -> dict[Row, Any]:
        """Put the keys in the variables' own labels and order. None may be given twice."""
        found: dict[Row, Any] = {}
        for key, value in table.items():
            if (row := self.row(key)) in found:
                raise InputError(f"In {self.where}, the row {self.name(row)} is given twice.")
            found[row] = value
        if not complete:
            return {row: found[row] for row in sorted(found, key=self.cell)}
        for row in all_rows(self.variables, self.states):
            if row not in found:
                raise InputError(f"In {self.where}, the row {self.name(row)} is missing.")
        return {row: found[row] for row in all_rows(self.variables, self.states)}

    def factor(self, table: Mapping[Row, T], default: T) -> SparseFactor[T]:
        """Lower a table from labels to positions."""
        cells = {self.cell(row): x for row, x in table.items()}
        return SparseFactor(tuple(self.variables), cells, default)

    def by_state(self, table: Mapping[State, T], *, complete: bool = False) -> dict[State, T]:
        """As `table`, for one variable, whose states are the keys."""
        found = self.table({(state,): x for state, x in table.items()}, complete=complete)
        return {state: x for (state,), x in found.items()}

    def name(self, row: Row) -> str:
        return spell_event(zip(self.variables, map(str, row), strict=True))


def states_seen(variables: Sequence[str], rows: Iterable[Row]) -> dict[str, tuple[State, ...]]:
    """The states that appear: whole numbers in their order, and other labels as they come."""
    seen: list[dict[str, Any]] = [{} for _ in variables]
    for row in rows:
        for column, label in zip(seen, row, strict=True):
            column.setdefault(str(label), label)
    found = {}
    for name, column in zip(variables, seen, strict=True):
        labels = list(column.values())
        whole = all(isinstance(label, Integral) for label in labels)
        found[name] = _labels(name, sorted(labels) if whole else labels)
    return found
