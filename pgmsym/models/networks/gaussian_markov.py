"""Normal variables on an undirected graph: a missing edge is a zero of the precision matrix."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations
from typing import Any, Self

import sympy

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.undirected import undirected
from pgmsym.logic.model import Block, NormalFactor
from pgmsym.logic.names import spell
from pgmsym.models.core.entries import ZERO, Entry, rounded_as, show, substitute
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import Model, require_apart
from pgmsym.models.cpds.normals import (
    Matrix,
    matrix_table,
    read_covariance,
    read_matrix,
    symbols_in,
    written,
)
from pgmsym.models.networks.normal_queries import GaussianModel
from pgmsym.notation.graph import Graph, GraphLike

MOST_NODES = 400  # The matrix is held whole.


class GaussianMarkovNetwork(GaussianModel):
    """An undirected Gaussian model, whose precision matrix is 0 wherever there is no edge.

    A value of its symbols is admissible if the precision matrix is positive definite.

    Parameters
    ----------
    graph : Graph or str
        The undirected graph.
    precision : matrix, optional
        The inverse of the covariance, in the order of the graph's nodes. By default a node A has a
        symbol k(A), and an edge has a symbol k(A,B).
    mean : vector, optional
        By default a node A has a symbol m(A).

    Raises
    ------
    InputError
        If the precision is not symmetric, is seen not to be positive definite, or joins two nodes
        that have no edge.

    Examples
    --------
    >>> from pgmsym import check
    >>> chain = GaussianMarkovNetwork("A -- B -- C")
    >>> bool(check("A _|_ C | B", chain)), chain.prob("B | A=0, C=0").variance
    (True, 1/k(B))
    """

    graph: Graph
    _normal_factor: NormalFactor[Entry]

    def __init__(self, graph: GraphLike, precision: Any = None, mean: Any = None) -> None:
        checked = undirected(graph)
        nodes, size = checked.nodes, len(checked.nodes)
        if not 0 < size <= MOST_NODES:
            raise InputError(f"An undirected Gaussian model has 1 to {MOST_NODES} nodes.")
        declared = symbols_in(*(each for each in (precision, mean) if each is not None))
        rows = [[_free(checked, a, b) for b in nodes] for a in nodes]
        if precision is not None:
            matrix = read_covariance(precision, size, declared, "The precision")
            if not matrix.free_symbols and matrix.det() == 0:
                raise InputError("The precision is singular, so is the inverse of no covariance.")
            rows = matrix.tolist()
        for (i, a), (j, b) in combinations(enumerate(nodes), 2):
            if rows[i][j] != ZERO and not checked.adjacent(a, b):
                raise InputError(
                    f"The graph has no edge {spell(a)} -- {spell(b)}, so the precision there must "
                    f"be 0, and is {show(rows[i][j])}. The nodes' order is {', '.join(nodes)}."
                )
        means = [sympy.Symbol(f"m({spell(name)})") for name in nodes]
        if mean is not None:
            means = list(read_matrix(mean, size, 1, declared, "The mean"))
        own = NormalFactor(nodes, ((),) * size, (*means,), (*map(tuple, rows),), True, True)
        form = require_apart(Form(dict.fromkeys(nodes, ()), (Block(nodes, (own,)),)))
        self._set(graph=checked, _normal_factor=own, _form=form)
        rounded_as(self, precision, mean)

    @property
    def precision(self) -> Matrix:
        """The precision matrix, in the order of `variables`.

        Examples
        --------
        >>> GaussianMarkovNetwork("A -- B; C").precision.tolist()
        [[k(A), k(A,B), 0], [k(A,B), k(B), 0], [0, 0, k(C)]]
        """
        return Matrix(self._normal_factor.covariance)

    @property
    def mean(self) -> Matrix:
        """The mean vector, in the order of `variables`.

        Examples
        --------
        >>> list(GaussianMarkovNetwork("A -- B").mean)
        [m(A), m(B)]
        """
        return Matrix(self._normal_factor.intercepts)

    def generic(self) -> GaussianMarkovNetwork:
        """Give each node and each edge a symbol of its own, and keep the graph.

        Returns
        -------
        GaussianMarkovNetwork

        Examples
        --------
        >>> list(GaussianMarkovNetwork("A", precision=[[2]], mean=[0]).generic().symbols)
        ['k(A)', 'm(A)']
        """
        return GaussianMarkovNetwork(self.graph)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        each = (x.applyfunc(lambda y: substitute(y, values)) for x in (self.precision, self.mean))
        return type(self)(self.graph, *each)

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        return self._substituted(values)

    def _parts(self) -> list[Part]:
        columns = ["mean", *(f"precision with {spell(name)}" for name in self.variables)]
        table = matrix_table("", self.variables, columns, self.mean.row_join(self.precision))
        return [Heading("Gaussian Markov network"), draw(self.graph), table]

    def __repr__(self) -> str:
        own = f", precision={written(self.precision)!r}, mean={list(map(show, self.mean))!r}"
        return f"GaussianMarkovNetwork({str(self.graph)!r}{own * (self != self.generic())})"


def _free(graph: Graph, a: str, b: str) -> Entry:
    if a == b:
        return sympy.Symbol(f"k({spell(a)})", positive=True)
    name = f"k({spell(min(a, b))},{spell(max(a, b))})"
    return sympy.Symbol(name) if graph.adjacent(a, b) else ZERO


def from_precision(form: Form, graph: Graph | None) -> GaussianMarkovNetwork:
    """Build the model of a form that is one block with a precision. Its zeros give the graph."""
    (own,) = (f for f in form.blocks[0].factors if isinstance(f, NormalFactor))
    pairs = combinations(enumerate(own.scope), 2)
    lines = [(a, b) for (i, a), (j, b) in pairs if own.covariance[i][j] != ZERO]
    graph = graph or Graph(nodes=own.scope, lines=lines)
    order = [own.scope.index(name) for name in graph.nodes]
    rows = [[own.covariance[i][j] for j in order] for i in order]
    return GaussianMarkovNetwork(graph, rows, [own.intercepts[i] for i in order])
