"""A chain graph's network: each set of nodes that lines join, given the parents of that set."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Self

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.parts import chain_components
from pgmsym.graphs.undirected import maximal_cliques
from pgmsym.logic.model import Block, FreeFactor, SparseFactor
from pgmsym.logic.names import as_list, spell_all
from pgmsym.models.core.entries import ONE, ZERO, Entry, rounded_as, symbols_of
from pgmsym.models.core.factor import Factor, factor_table
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import require_mass
from pgmsym.models.core.model import Model, require_apart
from pgmsym.models.core.showing import first_tables, formula
from pgmsym.models.core.states import Lookup, StatesLike, read_states
from pgmsym.models.networks.bayesian import keywords
from pgmsym.models.networks.markov import as_factor
from pgmsym.notation.graph import Graph, GraphLike, as_graph

Piece = FreeFactor | SparseFactor[Entry]


class ChainGraphNetwork(Model):
    """A network on a chain graph, as Lauritzen, Wermuth and Frydenberg read one.

    The joint is a product of one conditional for each chain component, given its parents. That is a
    product of factors, divided by its sum over the component.

    Parameters
    ----------
    graph : Graph or str
        The chain graph: arrows and lines, with no cycle that follows an arrow.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.
    factors : iterable of Factor, optional
        Each belongs to the last component that it meets. It is on a clique of that component and
        its parents, in which any two of the parents count as joined. By default each maximal clique
        gets a free potential.

    Raises
    ------
    InputError
        If a factor is not on such a clique, or its zeros leave a conditional nothing to divide by.

    Examples
    --------
    >>> from pgmsym import check
    >>> network = ChainGraphNetwork("A -> C -- D <- B")
    >>> bool(check("A _|_ D | B, C", network)), bool(check("A _|_ D | C", network))
    (True, False)
    """

    graph: Graph
    _factors: tuple[Factor, ...] | None

    def __init__(
        self, graph: GraphLike, states: StatesLike = None, factors: Iterable[Factor] | None = None
    ) -> None:
        checked = as_graph(graph)
        if not checked.nodes:
            raise InputError("A network needs at least one node.")
        known = read_states(checked.nodes, states)
        cliques = {heads: _cliques(checked, heads) for heads in chain_components(checked)}
        pieces: dict[tuple[str, ...], list[Piece]] = {heads: [] for heads in cliques}
        bound = None
        if factors is None:
            pieces = {heads: [*map(FreeFactor, own)] for heads, own in cliques.items()}
        else:
            listed = as_list(factors)
            if not all(isinstance(each, Factor) for each in listed):
                raise InputError("factors takes a list of Factor.")
            declared = symbols_of(s for factor in listed for s in factor._declared.values())
            bound = tuple(factor.within(known, declared) for factor in listed)
            rounded_as(self, listed)
            for factor in bound:
                table = Lookup(factor.scope, known, "a factor").factor(factor.table, ZERO)
                pieces[_component_of(factor.scope, cliques)].append(table)
        blocks = tuple(Block(heads, tuple(own)) for heads, own in pieces.items())
        form = require_apart(Form(known, blocks))
        require_mass(form, "At some state of its parents, a component's factors are 0 everywhere.")
        self._set(graph=checked, _factors=bound, _form=form)

    @property
    def factors(self) -> tuple[Factor, ...]:
        """The factors. A free one is written out in its symbols.

        Examples
        --------
        >>> [factor.scope for factor in ChainGraphNetwork("A -> B -- C").factors]
        [('A',), ('A', 'B'), ('B', 'C')]
        """
        if self._factors is not None:
            return self._factors
        tables = map(self._form.written_out, self._form.prefixes)
        return tuple(as_factor(table, self.states) for table in tables)

    def generic(self) -> ChainGraphNetwork:
        """Put a free potential on each maximal clique, and keep the graph and the states.

        Returns
        -------
        ChainGraphNetwork

        Examples
        --------
        >>> len(ChainGraphNetwork("A -> B -- C", factors=[]).generic().symbols)
        9
        """
        return ChainGraphNetwork(self.graph, self.states)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        factors = [factor.within(self.states, values) for factor in self.factors]
        return type(self)(self.graph, self.states, factors)

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        # A table on a component's parents alone cancels from its conditional.
        tables = (f for b in witness.blocks for f in b.tables if not {*f.scope}.isdisjoint(b.heads))
        varying = (f for f in tables if f.rows or f.default != ONE)
        return type(self)(self.graph, self.states, [as_factor(f, self.states) for f in varying])

    def _parts(self) -> list[Part]:
        listed = self._factors or ()
        tables = (factor_table(f, formula(f"phi({spell_all(f.scope)})")) for f in listed)
        free = ["Free potentials on the maximal cliques."] * (self._factors is None)
        shown = first_tables(tables, len(listed), ".factors")
        return [Heading("Chain graph network"), draw(self.graph), *free, *shown]

    def __repr__(self) -> str:
        factors = "" if self._factors is None else f", factors={list(self._factors)!r}"
        return f"ChainGraphNetwork({str(self.graph)!r}{keywords(self.states)}{factors})"


def _cliques(graph: Graph, heads: tuple[str, ...]) -> list[tuple[str, ...]]:
    """List the maximal cliques of a component and its married parents that meet the component."""
    arrows = [(parent, v) for v in heads for parent in graph.parents(v)]
    parents = sorted({parent for parent, _ in arrows})
    lines = [
        *arrows,
        *combinations(parents, 2),
        *((a, b) for a in heads for b in graph.neighbours(a)),
    ]
    found = maximal_cliques(
        Graph(nodes=[*parents, *heads], lines={(min(x), max(x)) for x in lines})
    )
    ordered = (tuple(sorted(clique, key=heads.__contains__)) for clique in found)
    return [clique for clique in ordered if clique[-1] in heads]


def _component_of(
    scope: tuple[str, ...], cliques: Mapping[tuple[str, ...], list[tuple[str, ...]]]
) -> tuple[str, ...]:
    met = [heads for heads in cliques if not {*heads}.isdisjoint(scope)] or [*cliques]
    if not any({*scope} <= {*clique} for clique in cliques[met[-1]]):
        raise InputError(
            f"The factor on {spell_all(scope)} is on no clique of the component "
            f"{spell_all(met[-1])} and its parents."
        )
    return met[-1]
