"""Models that give a distribution for each value of their inputs, and say nothing of those."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

import sympy

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.order import topological_order
from pgmsym.logic.names import Names, as_names, brief, spell
from pgmsym.logic.terms import Probability, Term
from pgmsym.models.core.entries import Entry, rounded_as, symbols_of
from pgmsym.models.core.factor import Assignment, Factor, read_assignment
from pgmsym.models.core.form import Form, LazySymbols
from pgmsym.models.core.model import Joint, Model
from pgmsym.models.core.states import StatesLike, read_states, require_known
from pgmsym.models.cpds.base import CPD
from pgmsym.models.networks.assembly import CPDs, assemble, at_witness, by_child, substituted
from pgmsym.models.networks.bayesian import cpd_parts, keywords
from pgmsym.notation.graph import Graph, GraphLike, as_graph


class Conditional(Model):
    """A claim about one must hold whatever distribution its inputs have: its first block."""

    inputs: tuple[str, ...]

    @cached_property
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        """Each symbol by its name. The inputs' distribution has none.

        Examples
        --------
        >>> list(ConditionalBayesianNetwork("X -> Y", inputs="X").symbols)
        ['theta_Y(1|X=0)', 'theta_Y(1|X=1)']
        """
        return LazySymbols(self._form, without=[(0, 0)] if self.inputs else [])

    def _answer(self, query: Term) -> Any:
        answer = super()._answer(query)
        table = answer.table if isinstance(answer, Factor) else answer
        given = dict(query.condition) if isinstance(query, Probability) else ()
        self._require_closed(
            table.values() if isinstance(table, Mapping) else [table], str(query), given
        )
        return answer

    def marginal(self, names: Names) -> Joint:
        found = super().marginal(names)
        self._require_closed(found.table.values(), "This marginal", ())
        return found

    def condition(self, text: Assignment) -> Joint:
        found = super().condition(text)
        self._require_closed(found.table.values(), "This conditional", read_assignment(text))
        return found

    def _require_closed(self, entries: Iterable[Entry], what: str, given: Collection[str]) -> None:
        if self.inputs and (0, 0) in self._form.places_of(symbols_of(entries)):
            missing = [v for v in self.inputs if v not in given]
            raise InputError(
                f"{what} depends on the distribution of the inputs, which this model leaves "
                f"open. Put {brief([spell(v) for v in missing])} in the condition."
            )

    def _chose_inputs(self, witness: Form) -> bool:
        return bool(self.inputs and witness.blocks[0].factors)


class ConditionalBayesianNetwork(Conditional):
    """A conditional Bayesian network: P(the other nodes | inputs).

    A claim about it must hold whatever distribution the inputs have. A query that depends on that
    distribution is refused.

    Parameters
    ----------
    graph : Graph or str
        The DAG.
    inputs : str or list of str
        Roots of the graph, which have no CPDs.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.
    cpds : iterable or mapping of CPD, optional
        A node with no CPD gets a free one, which has a symbol for each parameter.

    Examples
    --------
    >>> network = ConditionalBayesianNetwork("X -> Z -> Y", inputs="X")
    >>> network.prob("Z=1 | X=0")
    theta_Z(1|X=0)
    """

    graph: Graph
    _cpds: dict[str, CPD]

    def __init__(
        self, graph: GraphLike, inputs: Names, states: StatesLike = None, cpds: CPDs = ()
    ) -> None:
        dag, names = as_graph(graph), as_names(inputs, "the inputs")
        known, given = read_states(topological_order(dag), states), by_child(cpds, dag)
        require_known("variable", names, known)
        for name in (v for v in names if dag.parents(v) or v in given):
            raise InputError(f"{spell(name)} is an input, so can have no parents and no CPD.")
        if len(names) == len(known):
            raise InputError("A conditional network needs a node that is not an input.")
        bound, form = assemble(dag, known, given, names)
        self._set(graph=dag, inputs=names, _cpds=bound, _form=form)
        rounded_as(self, bound)

    @property
    def cpds(self) -> Mapping[str, CPD]:
        """The CPD of each node that is not an input, parents first.

        Examples
        --------
        >>> network = ConditionalBayesianNetwork("X -> Z -> Y", inputs="X")
        >>> [cpd.name for cpd in network.cpds.values()]
        ['P(Z | X)', 'P(Y | Z)']
        """
        return MappingProxyType(self._cpds)

    def generic(self) -> Self:
        """Free every CPD, and keep the graph, the inputs and the states.

        Returns
        -------
        ConditionalBayesianNetwork

        Examples
        --------
        >>> ConditionalBayesianNetwork("X -> Y", "X").generic()
        ConditionalBayesianNetwork('X -> Y', ['X'])
        """
        return self._like(())

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        return self._like(substituted(self._cpds, self._form, values))

    def _like(self, cpds: CPDs) -> Self:
        return type(self)(self.graph, self.inputs, self.states, cpds)

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        cpds = at_witness(self._cpds, self._form, values, witness)
        if cpds is None or self._chose_inputs(witness):
            return None
        return self._like(cpds)

    def _parts(self) -> list[Part]:
        given = brief([spell(name) for name in self.inputs]) or "nothing"
        heading = Heading("Conditional Bayesian network", f"given {given}")
        return [heading, draw(self.graph, observed=self.inputs), *cpd_parts(self._cpds)]

    def __repr__(self) -> str:
        arguments = keywords(self.states, self._cpds.values())
        return f"ConditionalBayesianNetwork({str(self.graph)!r}, {list(self.inputs)!r}{arguments})"
