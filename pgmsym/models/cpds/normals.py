"""Normal distributions, and the CPDs that give one for each value of the parents."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, Self, TypeAlias

import sympy

from pgmsym.display.parts import Cell, Part, ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, NormalFactor
from pgmsym.logic.names import Names, as_names, ordered_names, spell, spell_all
from pgmsym.models.core.entries import (
    Entry,
    EntryLike,
    Symbols,
    is_negative,
    read_entry,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.frames import by_position
from pgmsym.models.core.showing import Frozen, Shown, entry_cell, formula
from pgmsym.models.cpds.contexts import equal
from pgmsym.models.cpds.influences import per_parent

Matrix: TypeAlias = sympy.ImmutableMatrix


def cells_of(given: Any) -> list[list[EntryLike]]:
    """The rows of a matrix. A list of numbers is a column, and one number is 1 by 1."""
    given = by_position(given, "a vector or a matrix")
    given = given.tolist() if hasattr(given, "tolist") else given

    def is_list(x: Any) -> bool:
        return isinstance(x, Iterable) and not isinstance(x, str | Mapping | set | frozenset)

    return [list(r) if is_list(r) else [r] for r in given] if is_list(given) else [[given]]


def symbols_in(*matrices: Any) -> dict[str, sympy.Symbol]:
    return symbols_of(x for each in matrices for row in cells_of(each) for x in row)


def read_matrix(given: Any, rows: int, columns: int, symbols: Symbols, what: str) -> Matrix:
    cells = cells_of(given) if columns else [[]] * rows
    if rows == 1 and len(cells) == columns and all(len(row) == 1 for row in cells):
        cells = [[row[0] for row in cells]]
    if len(cells) != rows or any(len(row) != columns for row in cells):
        widths = " or ".join(map(str, sorted({len(row) for row in cells}))) or "0"
        raise InputError(f"{what} must be {rows} by {columns}, and is {len(cells)} by {widths}.")
    where = what[0].lower() + what[1:]
    return Matrix(rows, columns, [read_entry(x, symbols, where) for row in cells for x in row])


def read_covariance(given: Any, size: int, symbols: Symbols, what: str) -> Matrix:
    """Symmetric, and positive semidefinite as far as can be seen before its symbols have values."""
    matrix = read_matrix(given, size, size, symbols, what)
    if not all(equal(matrix[i, j], matrix[j, i]) for i in range(size) for j in range(i)):
        raise InputError(f"{what} is not symmetric.")
    if any(map(is_negative, matrix.diagonal())) or any(map(is_negative, _pivots(matrix))):
        raise InputError(f"{what} is not positive semidefinite: it gives a negative variance.")
    return Matrix(size, size, lambda i, j: matrix[max(i, j), min(i, j)])


def _pivots(matrix: Matrix) -> Iterator[Entry]:
    """Variances given other variables, so none can be negative. It divides only by numbers."""
    rest = {i: dict(enumerate(matrix[i, :])) for i in range(matrix.rows)}
    while (k := next((i for i in rest if rest[i][i].is_number), None)) is not None:
        row = rest.pop(k)
        yield row[k]
        if row[k] == 0:  # Then it can vary with nothing.
            yield from (-(row[i] ** 2) for i in rest if row[i] != 0)
            continue
        for i, j in product(rest, repeat=2):
            x = rest[i][j] - row[i] * row[j] / row[k]
            rest[i][j] = sympy.simplify(x) if x.is_number and not x.is_Rational else x
    yield from (rest[i][i] for i in rest)


def matrix_table(title: Cell, rows: Sequence[str], columns: Sequence[str], x: Matrix) -> ShownTable:
    lines = ([formula(spell(name)), *map(entry_cell, x[i, :])] for i, name in enumerate(rows))
    return cut_table(title, ["", *columns], lines, len(rows), 1)


def written(matrix: Matrix) -> list[list[str]]:
    return [list(map(show, row)) for row in matrix.tolist()]


@dataclass(frozen=True)
class Normal(Shown):
    """A multivariate normal distribution, as a query of a Gaussian model gives it.

    Parameters
    ----------
    names : tuple of str
        The variables.
    mean, covariance : sympy.ImmutableMatrix
        A column and a square matrix, in the order of ``names``.

    Examples
    --------
    >>> import pgmsym as pg
    >>> found = pg.GaussianNetwork("X").prob("X")
    >>> found.mean[0], found.variance
    (m(X), v(X))
    """

    names: tuple[str, ...]
    mean: Matrix
    covariance: Matrix

    @property
    def variance(self) -> Entry:
        """The variance, if there is only one variable.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.GaussianNetwork("X -> Y").prob("Y").variance
        b(X,Y)**2*v(X) + v(Y)
        """
        if len(self.names) > 1:
            raise InputError(f"{spell_all(self.names)} have a covariance matrix, not one variance.")
        return self.covariance[0, 0]

    def _variables(self) -> Collection[str]:
        return self.names

    def _parts(self) -> list[Part]:
        columns = ["mean", *(f"cov with {spell(name)}" for name in self.names)]
        columns = columns if len(self.names) > 1 else ["mean", "variance"]
        return [matrix_table("", self.names, columns, self.mean.row_join(self.covariance))]


class GaussianCPD(Frozen, Shown):
    """A linear Gaussian CPD for a vector: intercepts + coefficients @ parents + noise.

    For one child, use `LinearGaussianCPD`.

    Parameters
    ----------
    children, parents : str or list of str
        The variables whose distribution this gives, and those that it is conditioned on.
    coefficients : matrix
        A row for each child, and a column for each parent.
    intercepts : vector
        One for each child.
    covariance : matrix
        That of the normal noise. It is symmetric and positive semidefinite.
    definite : bool
        Whether the covariance must be positive definite.

    Examples
    --------
    >>> print(GaussianCPD(["Y", "Z"], "X", [[1], ["a"]], [0, 0], [[1, "r"], ["r", 1]]))
    p(Y, Z | X)
      | intercept  times X  cov with Y  cov with Z
    Y | 0          1        1           r
    Z | 0          a        r           1
    """

    children: tuple[str, ...]
    parents: tuple[str, ...]
    coefficients: Matrix
    intercepts: Matrix
    covariance: Matrix
    _declared: Symbols
    definite: bool

    def __init__(
        self,
        children: Names,
        parents: Names,
        coefficients: Any,
        intercepts: Any,
        covariance: Any,
        *,
        definite: bool = False,
    ) -> None:
        own, given = ordered_names(children, "the children"), ordered_names(parents, "the parents")
        if not own or not set(own).isdisjoint(given):
            raise InputError("A CPD needs a child, and no child can be its own parent.")
        self._set(children=own, parents=given, definite=bool(definite))
        self._read(coefficients, intercepts, covariance)

    def _read(self, coefficients: Any, intercepts: Any, covariance: Any) -> Self:
        """Set the matrices of a CPD that is being built."""
        n, k, name = len(self.children), len(self.parents), self.name
        known = symbols_in(coefficients, intercepts, covariance)
        slopes = read_matrix(coefficients, n, k, known, f"The coefficients of {name}")
        means = read_matrix(intercepts, n, 1, known, f"The intercepts of {name}")
        noise = read_covariance(covariance, n, known, f"The covariance of {name}")
        for x in (x for x in noise.diagonal() if self.definite and x.is_nonpositive):
            raise InputError(f"A variance of {name} is {show(x)}, and must be positive.")
        if self.definite and n > 1 and 0 in _pivots(noise):
            raise InputError(f"The covariance of {name} is singular, so is not definite.")
        self._set(coefficients=slopes, intercepts=means, covariance=noise, _declared=known)
        return self

    @property
    def name(self) -> str:
        """The CPD as it is written, such as ``p(Y, Z | X)``.

        Examples
        --------
        >>> LinearGaussianCPD("Y", ["A", "B"], [2, 3]).name
        'p(Y | A, B)'
        """
        return f"p({spell_all(self.children)}{' | ' * bool(self.parents)}{spell_all(self.parents)})"

    @property
    def _matrices(self) -> tuple[Matrix, Matrix, Matrix]:
        return self.coefficients, self.intercepts, self.covariance

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        changed = (each.applyfunc(lambda x: substitute(x, values)) for each in self._matrices)
        return self._with()._read(*changed)

    def _declaring(self, symbols: Symbols) -> Self:
        """With the symbols that were written as text taken from these."""
        used = symbols_of(x for each in self._matrices for x in each.flat())
        settled = used == self._declared and all(symbols.get(v, x) == x for v, x in used.items())
        return self if settled else self._substituted(symbols)

    def _block(self) -> Block[Entry]:
        slopes, _, noise = (tuple(map(tuple, each.tolist())) for each in self._matrices)
        scope, means = self.parents + self.children, tuple(self.intercepts)
        return Block(self.children, (NormalFactor(scope, slopes, means, noise, self.definite),))

    def _correlated(self) -> list[tuple[str, str]]:
        pairs = combinations(enumerate(self.children), 2)
        return [(a, b) for (i, a), (j, b) in pairs if self.covariance[i, j] != 0]

    def _renamed(self, names: Mapping[str, str]) -> Self:
        children = tuple(names[v] for v in self.children)
        return self._with(children=children, parents=tuple(names[v] for v in self.parents))

    def _variables(self) -> Collection[str]:
        return self.children + self.parents

    def _shown(self) -> ShownTable:
        noise = [f"cov with {spell(v)}" for v in self.children]
        columns = ["intercept", *(f"times {spell(v)}" for v in self.parents)]
        columns += noise if len(noise) > 1 else ["variance"]
        cells = Matrix.hstack(self.intercepts, self.coefficients, self.covariance)
        return matrix_table(formula(self.name), self.children, columns, cells)

    def _parts(self) -> list[Part]:
        return [self._shown()]

    def __repr__(self) -> str:
        matrices = ", ".join(repr(written(each)) for each in self._matrices)
        definite = ", definite=True" if self.definite else ""
        return f"GaussianCPD({list(self.children)!r}, {list(self.parents)!r}, {matrices}{definite})"


class LinearGaussianCPD(GaussianCPD):
    """A CPD in which the child is normal, with a mean that is linear in its parents.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.
    coefficients : list or mapping
        One for each parent, in order or by name.
    intercept : number, expression or str
        The mean when every parent is 0.
    variance : number, expression or str
        That of the noise. It is positive.

    Examples
    --------
    >>> print(LinearGaussianCPD("Y", ["X"], ["a"], intercept=1, variance="v"))
    p(Y | X)
      | intercept  times X  variance
    Y | 1          a        v
    """

    def __init__(
        self,
        child: str,
        parents: Names,
        coefficients: Any = (),
        intercept: EntryLike = 0,
        variance: EntryLike = 1,
    ) -> None:
        if not isinstance(child, str):
            raise InputError(f"The child of a CPD is a name, not {child!r}.")
        read = as_names if isinstance(coefficients, Mapping) else ordered_names
        names = read(parents, f"the parents of {spell(child)}")
        listed = per_parent(coefficients, names, f"the coefficients of {spell(child)}")
        super().__init__(child, names, [listed], [[intercept]], [[variance]], definite=True)

    @property
    def child(self) -> str:
        """The variable whose distribution this gives.

        Examples
        --------
        >>> LinearGaussianCPD("Y", ["X"], [2]).child
        'Y'
        """
        return self.children[0]

    def __repr__(self) -> str:
        return (
            f"LinearGaussianCPD({self.child!r}, {list(self.parents)!r}, "
            f"{written(self.coefficients)[0]!r}, intercept={show(self.intercepts[0])!r}, "
            f"variance={show(self.covariance[0])!r})"
        )
