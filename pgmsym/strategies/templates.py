"""Random models in time, random templates over objects, and skeletons to ground them on."""

from itertools import combinations, product
from typing import Any

import sympy
from hypothesis import strategies as st

from pgmsym.models import (
    Attribute,
    BayesianNetwork,
    Dependency,
    DynamicBayesianNetwork,
    HiddenMarkovModel,
    LinearDynamicalSystem,
    MarkovChain,
    NonlinearSystem,
    Parent,
    PlateModel,
    RelationalMarkovNetwork,
    RelationalModel,
    Skeleton,
    TemplateFeature,
    TwoSliceNetwork,
)
from pgmsym.models.core.states import BINARY
from pgmsym.models.relational.schema import applied
from pgmsym.notation import Graph
from pgmsym.strategies.graphs import dags, node_names
from pgmsym.strategies.local import Entries, draw_cpd
from pgmsym.strategies.models import state_counts


def _cpds(entries: Entries, dag: Graph, children: Any) -> list[Any]:
    states = dict.fromkeys(dag.nodes, BINARY)
    return [draw_cpd(entries, v, sorted(dag.parents(v)), states) for v in children]


def markov_chains(
    *, max_states: int = 3, positive: bool = False, symbolic: bool = False
) -> st.SearchStrategy[MarkovChain]:
    """Draw Markov chains.

    Parameters
    ----------
    max_states : int
        The most states of a variable.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of MarkovChain

    Examples
    --------
    >>> from hypothesis import find
    >>> find(markov_chains(), lambda _: True).stationary()
    {0: 1/2, 1: 1/2}
    """
    counts = state_counts(2, max_states)

    @st.composite
    def build(draw: st.DrawFn) -> MarkovChain:
        n, entries = draw(counts), Entries(draw, positive, symbolic)
        return MarkovChain([entries.row(n) for _ in range(n)], entries.row(n))

    return build()


def hidden_markov_models(
    *, max_states: int = 3, positive: bool = False, symbolic: bool = False
) -> st.SearchStrategy[HiddenMarkovModel]:
    """Draw hidden Markov models.

    Parameters
    ----------
    max_states : int
        The most states of a variable.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of HiddenMarkovModel

    Examples
    --------
    >>> from hypothesis import find
    >>> find(hidden_markov_models(max_states=2), lambda _: True).likelihood([0, 1])
    1/4
    """
    counts = state_counts(2, max_states)

    @st.composite
    def build(draw: st.DrawFn) -> HiddenMarkovModel:
        n, m, entries = draw(counts), draw(counts), Entries(draw, positive, symbolic)
        moves, emissions = ([entries.row(size) for _ in range(n)] for size in (n, m))
        return HiddenMarkovModel(moves, emissions, entries.row(n))

    return build()


def dynamic_networks(
    *, max_nodes: int = 3, positive: bool = False, symbolic: bool = False
) -> st.SearchStrategy[DynamicBayesianNetwork]:
    """Draw dynamic Bayesian networks on binary variables, with CPDs of every kind.

    Parameters
    ----------
    max_nodes : int
        The most variables in a slice.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of DynamicBayesianNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(dynamic_networks(max_nodes=1), lambda _: True).variables
    ('A',)
    """
    graphs = dags(max_nodes=max_nodes)

    @st.composite
    def build(draw: st.DrawFn) -> DynamicBayesianNetwork:
        first, entries = draw(graphs), Entries(draw, positive, symbolic)
        within = draw(dags(min_nodes=len(first.nodes), max_nodes=len(first.nodes))).arrows
        arrows = [(a, f"{b}'") for a, b in product(first.nodes, repeat=2) if draw(st.booleans())]
        later = [f"{name}'" for name in first.nodes]
        step = Graph(nodes=later, arrows=[*arrows, *((f"{a}'", f"{b}'") for a, b in within)])
        initial = BayesianNetwork(first, cpds=_cpds(entries, first, first.nodes))
        transition = TwoSliceNetwork(step, cpds=_cpds(entries, step, later))
        return DynamicBayesianNetwork(initial, transition)

    return build()


def linear_systems(
    *, max_size: int = 2, symbolic: bool = False
) -> st.SearchStrategy[LinearDynamicalSystem]:
    """Draw linear dynamical systems. Q may be singular.

    Parameters
    ----------
    max_size : int
        The most variables in the state, and in the observation.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of LinearDynamicalSystem

    Examples
    --------
    >>> from hypothesis import find
    >>> find(linear_systems(), lambda _: True).A
    Matrix([[1]])
    """
    counts = state_counts(1, max_size)

    @st.composite
    def build(draw: st.DrawFn) -> LinearDynamicalSystem:
        n, m, entries = draw(counts), draw(counts), Entries(draw, True, symbolic)

        def matrix(rows: int, columns: int) -> Any:
            return sympy.Matrix([[entries.real() for _ in range(columns)] for _ in range(rows)])

        spread, noise = matrix(n, draw(counts)), sympy.diag(*(entries.variance() for _ in range(m)))
        return LinearDynamicalSystem(
            matrix(n, n), spread * spread.T, matrix(m, n), noise, matrix(n, 1)
        )

    return build()


def nonlinear_systems(*, symbolic: bool = False) -> st.SearchStrategy[NonlinearSystem]:
    """Draw nonlinear systems, whose formulas are sums of a few smooth terms.

    The state X moves with the noise U, and O sees it with the noise W.

    Parameters
    ----------
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of NonlinearSystem

    Examples
    --------
    >>> from hypothesis import find
    >>> find(nonlinear_systems(), lambda _: True).transition
    {'X': U + X}
    """

    @st.composite
    def build(draw: st.DrawFn) -> NonlinearSystem:
        entries, (x, u, w) = Entries(draw, True, symbolic), sympy.symbols("X U W")

        def formula(noise: Any) -> Any:
            shapes = st.sampled_from([x, x**2, x * noise, x**3, sympy.exp(x), x * sympy.exp(noise)])
            terms = draw(st.lists(shapes, min_size=1, max_size=3))
            return noise + sum(entries.real() * term for term in terms)

        noises = {"U": entries.variance(), "W": entries.variance()}
        return NonlinearSystem({"X": formula(u)}, {"O": formula(w)}, noises)

    return build()


def skeletons(*, max_objects: int = 3) -> st.SearchStrategy[Skeleton]:
    """Draw skeletons on which the relational strategies' models can be grounded.

    They have the classes s and c, a relation Takes(s,c), and a relation Knows(s,s) with no cycle.

    Parameters
    ----------
    max_objects : int
        The most objects of a class.

    Returns
    -------
    strategy of Skeleton

    Examples
    --------
    >>> from hypothesis import find
    >>> find(skeletons(), lambda _: True).objects
    {'s': ('1',), 'c': ('1',)}
    """
    counts = state_counts(1, max_objects)

    @st.composite
    def build(draw: st.DrawFn) -> Skeleton:
        s, c = (range(1, draw(counts) + 1) for _ in "sc")
        every = {"Takes": product(s, c), "Knows": combinations(s, 2)}
        relations = {name: [x for x in each if draw(st.booleans())] for name, each in every.items()}
        return Skeleton({"s": s, "c": c}, relations)

    return build()


def plate_models(
    *, max_nodes: int = 4, positive: bool = False, symbolic: bool = False
) -> st.SearchStrategy[PlateModel]:
    """Draw plate models with binary attributes in the plates s and c, which may overlap.

    Parameters
    ----------
    max_nodes : int
        The most attributes.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of PlateModel

    Examples
    --------
    >>> from hypothesis import find
    >>> find(plate_models(), lambda _: True).graph
    Graph('A(s)')
    """
    names = node_names(1, max_nodes)

    @st.composite
    def build(draw: st.DrawFn) -> PlateModel:
        signatures = st.sampled_from([("s",), ("c",), ("s", "c"), ()])
        plates = {name: draw(signatures) for name in draw(names)}
        terms = {applied(name, each): set(each) for name, each in plates.items()}
        pairs = combinations(sorted(terms, key=lambda term: len(terms[term])), 2)
        arrows = [(a, b) for a, b in pairs if terms[a] <= terms[b] and draw(st.booleans())]
        dag = Graph(nodes=list(terms), arrows=arrows)
        return PlateModel(dag, cpds=_cpds(Entries(draw, positive, symbolic), dag, terms))

    return build()


def relational_models(
    *, positive: bool = False, symbolic: bool = False
) -> st.SearchStrategy[RelationalModel]:
    """Draw relational models, with aggregates and guards of each kind.

    A(s) depends on summaries of B(s,c), of D(c) or of A itself.

    Parameters
    ----------
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of RelationalModel

    Examples
    --------
    >>> from hypothesis import find
    >>> find(relational_models(), lambda _: True)
    <RelationalModel of A, B, D>
    """
    attributes = [Attribute("A", "s"), Attribute("B", ["s", "c"]), Attribute("D", "c")]
    guards: dict[str, list[Any]] = {
        "B(s,c)": [(), "Takes(s,c)", "D(c)"],
        "D(c)": ["Takes(s,c)", "B(s,c)=0"],
        "A(t)": ["Knows(t,s)"],
    }

    @st.composite
    def build(draw: st.DrawFn) -> RelationalModel:
        entries, parents = Entries(draw, positive, symbolic), []
        terms = st.lists(st.sampled_from(list(guards)), min_size=1, max_size=2, unique=True)
        for term in draw(terms):
            kind = draw(st.sampled_from(["max", "min", "mode", "count"]))
            parents.append(Parent(term, draw(st.sampled_from(guards[term])), kind, 2))
        dag = Graph(nodes=["B(s,c)", "D(c)"], arrows=[(each.term, "A(s)") for each in parents])
        own, *roots = _cpds(entries, dag, ["A(s)", "B(s,c)", "D(c)"])
        rest = [Dependency(cpd.child, (), cpd) for cpd in roots]
        return RelationalModel(attributes, [Dependency("A(s)", parents, own), *rest])

    return build()


def relational_markov_networks(
    *, symbolic: bool = False
) -> st.SearchStrategy[RelationalMarkovNetwork]:
    """Draw relational Markov networks with features of the binary A(s) and D(c).

    Parameters
    ----------
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of RelationalMarkovNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(relational_markov_networks(), lambda _: True)
    <RelationalMarkovNetwork of A, D>
    """
    options = [
        ("A(s)", ()),
        ("A(s)*A(t)", "Knows(s,t)"),
        ("A(s)*D(c)", "Takes(s,c)"),
        ("A(s)=1, A(t)=0", ()),
        ("D(c)*D(e)", "c != e"),
    ]

    @st.composite
    def build(draw: st.DrawFn) -> RelationalMarkovNetwork:
        entries = Entries(draw, True, symbolic)
        chosen = draw(st.lists(st.sampled_from(options), min_size=1, max_size=3))
        templates = [TemplateFeature(text, entries.weight(), guard) for text, guard in chosen]
        return RelationalMarkovNetwork([Attribute("A", "s"), Attribute("D", "c")], templates)

    return build()
