"""An undirected graph with factors on its cliques."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Protocol, Self

import sympy

from pgmsym.display.parts import Heading, Part, ShownFormula
from pgmsym.display.picture import Edge, Node, Picture
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.undirected import maximal_cliques, undirected
from pgmsym.logic.model import Block, FreeFactor, SparseFactor
from pgmsym.logic.names import as_list, spell, spell_all
from pgmsym.models.core.entries import ONE, ZERO, Entry, rounded_as, symbols_of
from pgmsym.models.core.factor import Assignment, Factor, factor_table, tabulated
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import require_mass
from pgmsym.models.core.model import Model, own_labels, require_apart
from pgmsym.models.core.showing import first_tables
from pgmsym.models.core.states import (
    Lookup,
    State,
    States,
    StatesLike,
    all_cells,
    all_rows,
    read_states,
    require_known,
)
from pgmsym.models.core.typesetting import notation_latex
from pgmsym.models.networks.bayesian import keywords
from pgmsym.notation.ambiguity.formulas import require_no_products
from pgmsym.notation.graph import Graph, GraphLike

_FREE = "Free potentials on the maximal cliques"


class MarkovNetwork(Model):
    """A Markov network, whose joint is a product of factors, divided by its sum Z.

    Parameters
    ----------
    graph : Graph or str
        The undirected graph.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.
    factors : iterable of Factor, optional
        Each is on a clique. By default each maximal clique gets a free potential.

    Raises
    ------
    InputError
        If a factor is not on a clique, or its zeros make Z = 0.

    Examples
    --------
    >>> mn = MarkovNetwork("A -- B", factors=[Factor.from_expression(["A", "B"], "exp(w*A*B)")])
    >>> mn.prob("A=1 | B=1")
    exp(w)/(exp(w) + 1)
    """

    graph: Graph
    _factors: tuple[Factor, ...] | None

    def __init__(
        self, graph: GraphLike, states: StatesLike = None, factors: Iterable[Factor] | None = None
    ) -> None:
        checked = undirected(graph)
        if not checked.nodes:
            raise InputError("A network needs at least one node.")
        known = read_states(checked.nodes, states)
        pieces: list[FreeFactor | SparseFactor[Entry]]
        if factors is None:
            bound, pieces = None, [FreeFactor(clique) for clique in maximal_cliques(checked)]
            # Alone in its block, one free factor would be read as a CPD, whose row sums to 1.
            pieces += [SparseFactor((), {}, ONE)] if len(checked.nodes) == 1 else []
        else:
            listed = [_on_clique(factor, checked) for factor in as_list(factors)]
            declared = symbols_of(s for factor in listed for s in factor._declared.values())
            bound = tuple(factor.within(known, declared) for factor in listed)
            every = {name for factor in bound for name in factor._declared}
            require_no_products(every, every - declared.keys())
            rounded_as(self, listed)
            pieces = [Lookup(f.scope, known, "a factor").factor(f.table, ZERO) for f in bound]
            covered = {pair for f in bound for pair in combinations(sorted(f.scope), 2)}
            pieces += [SparseFactor(line, {}, ONE) for line in checked.lines if line not in covered]
        form = require_apart(Form(known, (Block(checked.nodes, tuple(pieces)),)))
        if bound:
            require_mass(form, "Z = 0: every assignment meets a zero in one of the factors.")
        self._set(graph=checked, _factors=bound, _form=form)

    @property
    def factors(self) -> tuple[Factor, ...]:
        """The factors. A free potential is written out in its symbols.

        Examples
        --------
        >>> [factor.scope for factor in MarkovNetwork("A -- B -- C").factors]
        [('A', 'B'), ('B', 'C')]
        """
        if self._factors is not None:
            return self._factors
        tables = map(self._form.written_out, self._form.prefixes)
        return tuple(as_factor(table, self.states) for table in tables)

    def energy(self, assignment: Assignment) -> Entry:
        """Compute the energy of an assignment: minus the sum of the logs of the factors.

        Parameters
        ----------
        assignment : str or mapping
            A state for every variable.

        Returns
        -------
        sympy.Expr
            It is infinite where a factor is 0.

        Examples
        --------
        >>> MarkovNetwork("A", factors=[Factor("A", {0: 1, 1: 2})]).energy("A=1")
        -log(2)
        """
        at = full_assignment(assignment, self.states)
        entries = [factor[at] for factor in self.factors]
        return sympy.oo if 0 in entries else -sympy.Add(*map(sympy.log, entries))

    def generic(self) -> MarkovNetwork:
        """Put a free potential on each maximal clique, and keep the graph and the states.

        Returns
        -------
        MarkovNetwork

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.ising("A -- B").generic()
        MarkovNetwork('A -- B', states={'A': [-1, 1], 'B': [-1, 1]})
        """
        return MarkovNetwork(self.graph, self.states)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        factors = [factor.within(self.states, values) for factor in self.factors]
        return type(self)(self.graph, self.states, factors)

    def _parts(self) -> list[Part]:
        heading, factors = Heading("Markov network"), self._factors
        if factors is None:
            return [heading, draw(self.graph), _FREE]
        tables = (factor_table(factor, _title(i, factor)) for i, factor in enumerate(factors, 1))
        picture = _factor_graph(self.graph, factors)
        return [heading, picture, *first_tables(tables, len(factors), ".factors")]

    def __str__(self) -> str:
        parts = [_FREE] if self._factors is None else self._factors
        return "\n\n".join([f"Markov network {self.graph}", *map(str, parts)])

    def __repr__(self) -> str:
        factors = "" if self._factors is None else f", factors={list(self._factors)!r}"
        return f"MarkovNetwork({str(self.graph)!r}{keywords(self.states)}{factors})"


class _HasFactors(Protocol):
    @property
    def _factors(self) -> tuple[Factor, ...] | None: ...


def given_factors(network: _HasFactors) -> tuple[Factor, ...] | None:
    """Give the factors of a Markov or a chain graph network, or None if they are free."""
    return network._factors


def full_assignment(assignment: Assignment, states: States) -> dict[str, State]:
    """A state for each of these variables, as their own labels."""
    labels = own_labels(assignment, states)
    for name in (v for v in states if v not in labels):
        raise InputError(f"The assignment gives {spell(name)} no state.")
    return labels


def _title(number: int, factor: Factor) -> ShownFormula:
    scope = f"({spell_all(factor.scope)})"
    return ShownFormula(f"φ{number}{scope}", lambda: rf"\phi_{{{number}}}{notation_latex(scope)}")


def _factor_graph(graph: Graph, factors: tuple[Factor, ...]) -> Picture:
    """Each factor is a square joined to its scope. A line that no factor covers stays a line."""
    at = {name: i for i, name in enumerate(graph.nodes)}
    squares = [Node(f"φ{i + 1}", square=True) for i in range(len(factors))]
    covered = {pair for f in factors for pair in combinations(sorted(f.scope), 2)}
    ends = [(len(at) + i, at[name]) for i, f in enumerate(factors) for name in f.scope]
    ends += [(at[a], at[b]) for a, b in graph.lines if (a, b) not in covered]
    edges = tuple(Edge(a, b, arrow=False) for a, b in ends)
    return Picture((*map(Node, graph.nodes), *squares), edges, str(graph))


def as_factor(piece: SparseFactor[Entry], states: States) -> Factor:
    pairs = zip(all_rows(piece.scope, states), all_cells(piece.scope, states), strict=True)
    table = {row: piece.rows.get(cell, piece.default) for row, cell in pairs}
    return tabulated(piece.scope, table, states, symbols_of(table.values()))


def _on_clique(factor: Factor, graph: Graph) -> Factor:
    if not isinstance(factor, Factor):
        raise InputError(f"factors must hold Factors, not {factor!r}.")
    require_known("variable", factor.scope, graph.adjacency)
    for a, b in combinations(factor.scope, 2):
        if not graph.adjacent(a, b):
            raise InputError(
                f"The factor on {spell_all(factor.scope)} is not on a clique: "
                f"the graph has no edge {spell(a)} -- {spell(b)}."
            )
    return factor
