"""Observed assignments, with how often each was seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from numbers import Integral
from types import MappingProxyType
from typing import Any, TypeAlias

import sympy

from pgmsym.display.parts import Part
from pgmsym.errors import InputError
from pgmsym.logic.names import Names, as_names, new_names, ordered_names, spell_all
from pgmsym.models.core.factor import read_assignment
from pgmsym.models.core.model import Joint
from pgmsym.models.core.showing import Frozen, Shown, entry_table
from pgmsym.models.core.states import Row, State, StatesLike, as_row, require_known

MOST_ROWS = 10**15
DataLike: TypeAlias = Any  # A Dataset, a list of assignments, a mapping of columns, or a DataFrame.


class Dataset(Frozen, Shown):
    """A data set of complete assignments to some variables, which keeps their order.

    Parameters
    ----------
    names : list of str
        The variables, one for each column.
    rows : iterable or mapping
        Tuples of states, or a count for each tuple.

    Attributes
    ----------
    runs : tuple of (tuple, int)
        The rows in order, each with the number of times that it repeats there.

    Examples
    --------
    >>> data = Dataset(["A", "B"], [(0, 1), (1, 1), (0, 1)])
    >>> len(data), dict(data.counts), data.empirical().prob("A=0")
    (3, {(0, 1): 2, (1, 1): 1}, 2/3)
    """

    names: tuple[str, ...]
    runs: tuple[tuple[Row, int], ...]

    def __init__(self, names: Names, rows: Iterable[Any] | Mapping[Any, int]) -> None:
        own = ordered_names(new_names(names, "the names"), "the names of a data set")
        given: Any = rows.tolist() if hasattr(rows, "tolist") else rows
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise InputError(f"The rows of a data set are a list of tuples, not {rows!r}.")
        self._read(own, given.items() if isinstance(given, Mapping) else ((x, 1) for x in given))

    def _read(self, own: tuple[str, ...], given: Iterable[tuple[Any, Any]]) -> None:
        runs: list[tuple[Row, int]] = []
        for key, count in given:
            row = as_row(tuple(key) if isinstance(key, list) else key, own, "the data")
            if not isinstance(count, Integral) or int(count) < 0:
                raise InputError(f"The count of {row!r} must be a whole number, not {count!r}.")
            if any(x is None or not isinstance(x, Hashable) or x != x for x in row):
                raise InputError(f"Row {len(runs) + 1} of the data, {row!r}, lacks a state.")
            runs += [(row, int(count))] if count else []
        if sum(count for _, count in runs) > MOST_ROWS:
            raise InputError(f"The counts add up to more than {MOST_ROWS:,}, the limit.")
        self._set(names=own, runs=tuple(runs))

    @property
    def counts(self) -> Mapping[Row, int]:
        """How often each distinct row occurs.

        Examples
        --------
        >>> dict(Dataset(["A", "B"], [(0, 1), (1, 1), (0, 1)]).counts)
        {(0, 1): 2, (1, 1): 1}
        """
        found = Counter[Row]()
        for row, count in self.runs:
            found[row] += count
        return MappingProxyType(found)

    def columns(self, names: Names) -> Dataset:
        """Keep only some of the variables.

        Parameters
        ----------
        names : str or list of str
            The variables to keep.

        Returns
        -------
        Dataset
            The same rows, in the same order.

        Examples
        --------
        >>> Dataset(["A", "B"], [(0, 1), (1, 1)]).columns("B")
        Dataset(['B'], {(1,): 2})
        """
        keep = as_names(names, "the variables to keep")
        require_known("variable", keep, self.names, "this data set")
        places = [self.names.index(name) for name in keep]
        runs = tuple((tuple([row[i] for i in places]), count) for row, count in self.runs)
        return self._with(names=keep, runs=runs)

    def empirical(self, states: StatesLike = None) -> Joint:
        """Compute the empirical distribution: each row's share of the count.

        Parameters
        ----------
        states : mapping, optional
            Each variable's labels, or a count. The default is as in `Joint`.

        Returns
        -------
        Joint

        Raises
        ------
        InputError
            If the data set is empty.

        Examples
        --------
        >>> Dataset("A", {0: 1, 1: 3}).empirical().prob("A=1")
        3/4
        """
        total = len(self)
        if not total:
            raise InputError("The data set is empty.")
        shares = {row: sympy.Rational(count, total) for row, count in self.counts.items()}
        return Joint(self.names, shares, states)

    def __len__(self) -> int:
        return sum(count for _, count in self.runs)

    def __iter__(self) -> Iterator[dict[str, State]]:
        for row, count in self.runs:
            yield from (dict(zip(self.names, row, strict=True)) for _ in range(count))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset):
            return NotImplemented
        return (self.names, dict(self.counts)) == (other.names, dict(other.counts))

    def __hash__(self) -> int:
        return hash((self.names, len(self)))

    def _parts(self) -> list[Part]:
        counts = {row: sympy.Integer(count) for row, count in self.counts.items()}
        return [entry_table("", self.names, "count", counts)]

    def __repr__(self) -> str:
        return f"Dataset({list(self.names)!r}, {dict(self.counts)!r})"


def dataset_from_runs(names: tuple[str, ...], runs: Iterable[tuple[Any, Any]]) -> Dataset:
    """Build a data set from rows in order, each with the number of times that it repeats."""
    (found := object.__new__(Dataset))._read(names, runs)
    return found


def as_dataset(data: DataLike) -> Dataset:
    if isinstance(data, Dataset):
        return data
    columns = data.to_dict("list") if hasattr(data, "to_dict") else data
    if isinstance(columns, Mapping):
        given = (x for x in columns.values() if isinstance(x, Iterable) and not isinstance(x, str))
        lists = [list(column) for column in given]
        if len(lists) < len(columns) or len(set(map(len, lists))) > 1:
            raise InputError("Data by columns maps each name to a list, and all are of one length.")
        return Dataset(list(columns), zip(*lists, strict=True))
    if isinstance(data, str) or not isinstance(data, Iterable):
        raise InputError(f"Data is a Dataset, or a list of assignments, not {data!r}.")
    listed = list(data)
    for each in (each for each in listed if not isinstance(each, Mapping | str)):
        raise InputError(f"The row {each!r} names no variables. Write Dataset(names, rows).")
    rows = [each if isinstance(each, Mapping) else read_assignment(each) for each in listed]
    names = list(rows[0]) if rows else []
    for number, row in enumerate(rows, 1):
        if row.keys() != set(names):
            raise InputError(
                f"Row {number} of the data must have the variables {spell_all(names)}."
            )
    return Dataset(names, [tuple(row[name] for name in names) for row in rows])
