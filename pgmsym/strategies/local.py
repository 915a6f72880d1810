"""Random CPDs of every kind, and networks of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any

import sympy
from hypothesis import strategies as st

from pgmsym.errors import InputError
from pgmsym.logic.names import Names, as_names
from pgmsym.models import (
    CPD,
    BayesianNetwork,
    ConditionalBayesianNetwork,
    DeterministicCPD,
    EncapsulatedCPD,
    LogisticCPD,
    MultiplexerCPD,
    NoisyOrCPD,
    RuleCPD,
    SoftmaxCPD,
    TableCPD,
    TreeCPD,
)
from pgmsym.models.core.states import States, StatesLike, all_rows, read_states, require_known
from pgmsym.models.networks.assembly import graph_of
from pgmsym.strategies.graphs import dags
from pgmsym.strategies.models import Graphs, distribution, graphs_or, state_counts, whole_weights

KINDS = (
    *("table", "deterministic", "tree", "rule", "multiplexer"),
    *("noisy_or", "logistic", "softmax", "encapsulated"),
)
ODDS = tuple(map(Fraction, ("1", "2", "1/2", "3", "1/3", "4")))


class Entries:
    """Draws numbers, or makes a new symbol for each. A weight is the logarithm of a fraction."""

    def __init__(self, draw: st.DrawFn, positive: bool, symbolic: bool) -> None:
        self.draw, self.positive, self.symbolic, self._numbers = draw, positive, symbolic, count(1)

    def _symbol(self, letter: str) -> Any:
        return sympy.Symbol(f"{letter}{next(self._numbers)}")

    def row(self, size: int) -> list[Any]:
        if not self.symbolic:
            return distribution(whole_weights(self.draw, size, self.positive))
        rest = [self._symbol("p") for _ in range(size - 1)]
        return [1 - sum(rest), *rest]

    def weight(self) -> Any:
        return self._symbol("w") if self.symbolic else sympy.log(self.draw(st.sampled_from(ODDS)))

    def real(self) -> Any:
        small = st.sampled_from((1, 0, -1, 2, Fraction(1, 2), -2))
        return self._symbol("a") if self.symbolic else self.draw(small)

    def variance(self) -> Any:
        return self._symbol("v") if self.symbolic else self.draw(st.sampled_from(ODDS))


@dataclass(frozen=True)
class _Maker:
    entries: Entries
    child: str
    parents: tuple[str, ...]
    states: States

    def fits(self, kind: str) -> bool:
        own, sizes = self.states[self.child], [len(self.states[v]) for v in self.parents]
        if kind == "multiplexer":
            copied = all(set(self.states[v]) <= set(own) for v in self.parents[1:])
            return len(sizes) > 1 and copied and not self.entries.positive
        if kind in ("noisy_or", "logistic"):
            return len(own) == 2 and (kind == "logistic" or set(sizes) <= {2})
        return kind != "deterministic" or not self.entries.positive

    def _row(self) -> list[Any]:
        return self.entries.row(len(self.states[self.child]))

    def _by_state(self) -> list[dict[Any, Any]]:
        return [{s: self.entries.weight() for s in self.states[v][1:]} for v in self.parents]

    def table(self) -> CPD:
        rows = {given: self._row() for given in all_rows(self.parents, self.states)}
        return TableCPD(self.child, self.parents, rows)

    def deterministic(self) -> CPD:
        own = st.sampled_from(self.states[self.child])
        values = {given: self.entries.draw(own) for given in all_rows(self.parents, self.states)}
        return DeterministicCPD(self.child, self.parents, lambda *given: values[given])

    def tree(self) -> TreeCPD:
        def grow(left: Sequence[str]) -> Any:
            if (name := self.entries.draw(st.sampled_from([None, *left]))) is None:
                return self._row()
            return name, {s: grow([v for v in left if v != name]) for s in self.states[name]}

        return TreeCPD(self.child, self.parents, grow(self.parents))

    def rule(self) -> CPD:
        rules: list[tuple[Any, Any]] = []
        own = self.states[self.child]
        for branch, row in self.tree().leaves.items():
            if len(set(row)) == 1:
                rules.append((dict(branch), Fraction(1, len(own))))
            else:
                entries = zip(own, row, strict=True)
                rules += [({**dict(branch), self.child: s}, x) for s, x in entries]
        return RuleCPD(self.child, self.parents, self.entries.draw(st.permutations(rules)))

    def multiplexer(self) -> CPD:
        picks = st.sampled_from(self.parents[1:])
        choices = {state: self.entries.draw(picks) for state in self.states[self.parents[0]]}
        return MultiplexerCPD(self.child, self.parents, choices)

    def noisy_or(self) -> CPD:
        leak, *strengths = (self.entries.row(2)[1] for _ in range(1 + len(self.parents)))
        on = {name: self.states[name][1] for name in (*self.parents, self.child)}
        return NoisyOrCPD(self.child, self.parents, strengths, leak, on=on)

    def logistic(self) -> CPD:
        on = self.states[self.child][1]
        return LogisticCPD(self.child, self.parents, self._by_state(), self.entries.weight(), on=on)

    def softmax(self) -> CPD:
        own = self.states[self.child][1:]
        weights = {state: self._by_state() for state in own}
        biases = {s: self.entries.weight() for s in own}
        return SoftmaxCPD(self.child, self.parents, weights, biases)

    def encapsulated(self) -> CPD:
        inner, (*through, direct) = f"{self.child}_inside", self.parents or (None,)
        states = {v: self.states[v] for v in (*self.parents, self.child)} | {inner: (0, 1)}
        families = {inner: tuple(map(str, through)), self.child: (inner, *filter(None, [direct]))}
        inside = [_Maker(self.entries, v, each, states).table() for v, each in families.items()]
        network = ConditionalBayesianNetwork(graph_of(inside), self.parents, states, inside)
        return EncapsulatedCPD(self.child, self.parents, network)


def _kinds(kinds: str | Iterable[str]) -> tuple[str, ...]:
    listed = as_names(kinds, "the kinds")
    require_known("kind", listed, KINDS, "pgmsym's CPDs")
    return listed


def draw_cpd(
    entries: Entries,
    child: str,
    parents: Iterable[str],
    states: States,
    kinds: Sequence[str] = KINDS,
) -> CPD:
    """Where no kind fits the states, it is a table."""
    maker = _Maker(entries, child, tuple(parents), states)
    kind = entries.draw(st.sampled_from([k for k in kinds if maker.fits(k)] or ["table"]))
    made: CPD = getattr(maker, kind)()
    return made


def cpds(
    child: str,
    parents: Names,
    states: StatesLike = None,
    *,
    kinds: str | Iterable[str] = KINDS,
    positive: bool = False,
    symbolic: bool = False,
) -> st.SearchStrategy[CPD]:
    """Draw CPDs of the built-in discrete families, bound to their states.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.
    kinds : str or iterable of str
        The families to draw from: ``table``, ``deterministic``, ``tree``, ``rule``,
        ``multiplexer``, ``noisy_or``, ``logistic``, ``softmax`` and ``encapsulated``. Where none
        fits the states, the CPD is a table.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of CPD

    Examples
    --------
    >>> from hypothesis import find
    >>> find(cpds("Y", "A", kinds="noisy_or", symbolic=True), lambda _: True)
    NoisyOrCPD('Y', ['A'], ['p2'], leak='p1')
    """
    names, chosen = as_names(parents, "the parents"), _kinds(kinds)
    known = read_states((*names, child), states)

    @st.composite
    def build(draw: st.DrawFn) -> CPD:
        cpd = draw_cpd(Entries(draw, positive, symbolic), child, names, known, chosen)
        return cpd.within(known, {})

    return build()


def structured_networks(
    graph: Graphs = None,
    *,
    kinds: str | Iterable[str] = KINDS,
    min_nodes: int = 1,
    max_nodes: int = 5,
    min_states: int = 2,
    max_states: int = 2,
    positive: bool = False,
    symbolic: bool = False,
) -> st.SearchStrategy[BayesianNetwork]:
    """Draw Bayesian networks whose CPDs are of the built-in discrete families.

    Parameters
    ----------
    graph : Graph, str or strategy of graphs, optional
        The graph to use. By default one is drawn.
    kinds : str or iterable of str
        The families to draw from: ``table``, ``deterministic``, ``tree``, ``rule``,
        ``multiplexer``, ``noisy_or``, ``logistic``, ``softmax`` and ``encapsulated``. Where none
        fits the states, the CPD is a table.
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    min_states, max_states : int
        Bounds on each variable's number of states.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of BayesianNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(structured_networks(kinds="tree"), lambda _: True).cpds["A"]
    TreeCPD('A', [], ['1/2', '1/2'])
    """
    graphs, chosen = graphs_or(graph, dags(min_nodes=min_nodes, max_nodes=max_nodes)), _kinds(kinds)
    counts = state_counts(min_states, max_states)

    @st.composite
    def build(draw: st.DrawFn) -> BayesianNetwork:
        dag, entries = draw(graphs), Entries(draw, positive, symbolic)
        states = {node: tuple(range(draw(counts))) for node in dag.nodes}
        made = [draw_cpd(entries, v, sorted(dag.parents(v)), states, chosen) for v in dag.nodes]
        return BayesianNetwork(dag, states, made)

    return build()


def conditional_networks(
    *, max_nodes: int = 5, positive: bool = False, symbolic: bool = False
) -> st.SearchStrategy[ConditionalBayesianNetwork]:
    """Draw structured networks on binary variables, some of whose roots are inputs.

    Parameters
    ----------
    max_nodes : int
        The most variables.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of ConditionalBayesianNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(conditional_networks(), lambda _: True).inputs
    ('A',)
    """
    if max_nodes < 2:
        raise InputError("A conditional network needs an input and another node.")
    networks = structured_networks(
        min_nodes=2, max_nodes=max_nodes, positive=positive, symbolic=symbolic
    )

    @st.composite
    def build(draw: st.DrawFn) -> ConditionalBayesianNetwork:
        network = draw(networks)
        roots = [name for name in list(network.cpds)[:-1] if not network.graph.parents(name)]
        inputs = draw(st.lists(st.sampled_from(roots), min_size=1, unique=True))
        rest = [cpd for name, cpd in network.cpds.items() if name not in inputs]
        return ConditionalBayesianNetwork(network.graph, inputs, network.states, rest)

    return build()
