"""A log-linear model as numbers: the logarithms of its tables are linear in its symbols."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import Any

import numpy as np
import sympy
from scipy import sparse

from pgmsym.errors import InputError
from pgmsym.models import LogLinearModel
from pgmsym.models.core.entries import Entry, show
from pgmsym.models.core.states import Lookup, all_rows
from pgmsym.numeric.buckets import Indices, Scope
from pgmsym.numeric.expressions import Array

Columns = Mapping[str, Indices]  # For some variables, the position of the state in each case.


@dataclass(frozen=True)
class Design:
    """The cells of all tables are numbered. Their logarithms are matrix @ weights + offset."""

    names: tuple[str, ...]
    sizes: Mapping[str, int]
    scopes: tuple[Scope, ...]
    numbers: tuple[Indices, ...]  # For each scope, a table of its cells' numbers.
    matrix: Any  # Sparse, with a row for each cell and a column for each name.
    offset: Array

    def scores(self, weights: Array) -> Array:
        found: Array = self.matrix @ weights + self.offset
        return found

    def cells(self, columns: Columns) -> Indices:
        """For each table and each case, the cell that a full assignment is in."""
        pairs = zip(self.numbers, self.scopes, strict=True)
        return np.array([table[tuple(columns[v] for v in scope)] for table, scope in pairs])

    def features(self, columns: Columns) -> Any:
        """A sparse row for each case, with what multiplies each weight."""
        cells = self.cells(columns)
        cases = np.broadcast_to(np.arange(cells.shape[1]), cells.shape)
        shape = cells.shape[1], len(self.offset)
        chosen = sparse.csr_array((np.ones(cells.size), (cases.ravel(), cells.ravel())), shape)
        return chosen @ self.matrix

    def totals(self, columns: Columns, counts: Array) -> Array:
        """How often each cell is met."""
        cells = self.cells(columns)
        found = np.bincount(cells.ravel(), np.tile(counts, len(cells)), len(self.offset))
        return found.astype(float)


def design_of(model: LogLinearModel) -> Design:
    names, states = tuple(model.symbols), model.states
    column, sizes = {v: i for i, v in enumerate(names)}, {v: len(s) for v, s in states.items()}
    scopes = tuple(dict.fromkeys(tuple(sorted(f.scope)) for f in model.features if f.scope))
    if not names or not scopes:
        raise InputError("There is nothing to fit: no weight of this model is a symbol.")
    numbers, total = dict[Scope, Indices](), 0
    for scope in scopes:
        all_rows(scope, states)  # Refuses a table that is too large.
        shape = [sizes[v] for v in scope]
        numbers[scope] = total + np.arange(prod(shape)).reshape(shape)
        total += prod(shape)

    @cache
    def linear(x: Entry) -> list[tuple[int, float]]:
        """Each term's column and coefficient. The constant has the last column."""
        terms, expanded = [], sympy.expand(x)
        if expanded.is_zero:
            return [(len(names), 0.0)]
        for term in sympy.Add.make_args(expanded):
            number, rest = term.as_independent(*term.free_symbols or [sympy.Dummy()], as_Add=False)
            if rest != 1 and not rest.is_Symbol:
                raise InputError(
                    f"Only weights that are linear in the symbols can be fitted: {show(x)}."
                )
            if rest != 1 and rest.assumptions0.keys() & {"positive", "negative", "integer", "zero"}:
                raise InputError(
                    f"A fitted weight may be any real number, but {rest} is restricted."
                )
            terms.append((len(names) if rest == 1 else column[rest.name], float(number)))
        return terms

    entries = []
    listed = zip(model.features, model.weights, model.feature_tables, strict=True)
    for feature, weight, table in listed:
        cell, scope = Lookup(feature.scope, states, "a feature").cell, tuple(sorted(feature.scope))
        for row, value in table.items() if scope else ():
            at = dict(zip(feature.scope, cell(row), strict=True))
            number = numbers[scope][tuple(at[v] for v in scope)]
            entries += [(number, k, x) for k, x in linear(weight * value)]
    cells, columns, values = zip(*entries, strict=True)
    whole = sparse.csr_array((values, (cells, columns)), (total, len(names) + 1))
    matrix, offset = whole[:, :-1], whole[:, [-1]].toarray().ravel()
    return Design(names, sizes, scopes, tuple(numbers.values()), matrix, offset)
