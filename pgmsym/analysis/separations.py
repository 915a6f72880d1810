"""Separation that looks inside the CPDs: at which are functions, and at which edges a context cuts.

Both kinds are sound, so what they separate is independent. Neither finds every independence of
given CPDs, as `check` may.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pgmsym.analysis.independences import model_of
from pgmsym.display import html
from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs import Trail, determined, draw
from pgmsym.graphs.parts import nodes_in
from pgmsym.graphs.separation import active_trail
from pgmsym.models import BayesianNetwork, Model
from pgmsym.models.core.factor import Assignment, read_assignment
from pgmsym.models.core.model import require_event
from pgmsym.models.core.states import Lookup, State
from pgmsym.models.networks.edges import uses_edge
from pgmsym.notation.claims import disjoint_names
from pgmsym.notation.graph import Edge, Graph, GraphLike
from pgmsym.notation.names import Names, spell, spell_all


@dataclass(frozen=True)
class LocalSeparation:
    """True when the sets are separated. Otherwise `trail` joins them in `graph`."""

    trail: Trail | None
    graph: Graph  # Without the spurious edges.
    determined: tuple[str, ...] = ()  # As good as given.
    spurious: tuple[Edge, ...] = ()
    _given: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.trail is None

    @property
    def _reason(self) -> str:
        if self.determined:
            return f"once what is given fixes {spell_all(self.determined)}"
        edges = "; ".join(f"{spell(a)} -> {spell(b)}" for a, b in self.spurious)
        return edges and f"once the context cuts {edges}"

    def __str__(self) -> str:
        answer = "separated" if self.trail is None else f"connected by {self.trail}"
        return ", ".join(filter(None, [answer, self._reason]))

    def _pictured(self) -> list[Part]:
        shaded = self._given + self.determined
        picture = draw(self.graph, observed=shaded, deterministic=self.determined, trail=self.trail)
        return [Heading("separated" if self else "connected", self._reason), picture]

    def _repr_html_(self) -> str:
        return html.page(self._pictured())


def _directed(model: "Model | GraphLike") -> BayesianNetwork:
    if not isinstance(network := model_of(model), BayesianNetwork):
        raise InputError(f"This needs a Bayesian network, not a {type(network).__name__}.")
    return network


def det_separated(
    model: "Model | GraphLike",
    x: Names,
    y: Names,
    given: Names = (),
    *,
    deterministic: Names | None = None,
) -> LocalSeparation:
    """d-separation, after each node that the given ones fix has joined them and left both sides.

    The deterministic nodes are those whose CPDs are functions, unless you name them.

    >>> from pgmsym.examples import or_gate
    >>> print(det_separated(or_gate(), "D", "E", given=["A", "B"]))
    separated, once what is given fixes C
    >>> print(det_separated(or_gate(), "D", "E", given="A"))
    connected by D <- C -> E
    """
    network = _directed(model)
    graph = network.graph
    left, right, known = disjoint_names(left_side=x, right_side=y, given_set=given)
    nodes_in(graph, left + right)
    if deterministic is None:
        deterministic = [name for name, cpd in network.cpds.items() if cpd.is_deterministic]
    fixed = determined(graph, deterministic, known)
    sources = tuple(name for name in left if name not in fixed)
    trail = active_trail(graph, sources, frozenset(right) - set(fixed), frozenset(known + fixed))
    return LocalSeparation(trail, graph, fixed, (), known)


def own_labels(context: Assignment, states: Mapping[str, tuple[State, ...]]) -> dict[str, State]:
    labels = read_assignment(context)
    require_event(tuple(labels.items()), states)
    row = Lookup(list(labels), states, "the context").row(tuple(labels.values()))
    return dict(zip(labels, row, strict=True))


def spurious_edges(model: "Model | GraphLike", context: Assignment = "") -> list[Edge]:
    """Each Y -> X for which changing Y alone changes no row of X that agrees with the context.

    Rows of probability 0 count too. An edge out of a context variable is not listed, since no
    active trail can use it.

    >>> from pgmsym.examples import job_tree
    >>> spurious_edges(job_tree(), "A=0"), spurious_edges(job_tree(), "S=1")
    ([('L', 'J'), ('S', 'J')], [('L', 'J')])
    """
    network = _directed(model)
    at = own_labels(context, network.states)
    return [
        (a, b) for a, b in network.graph.arrows if a not in at and not uses_edge(network, a, b, at)
    ]


def csi_separated(
    model: "Model | GraphLike", x: Names, y: Names, given: Names = (), context: Assignment = ""
) -> LocalSeparation:
    """d-separation given these and the context, in the graph without its spurious edges.

    >>> from pgmsym.examples import job_tree
    >>> print(csi_separated(job_tree(), "J", "L", given="A", context="S=1"))
    separated, once the context cuts L -> J
    >>> print(csi_separated(job_tree(), "J", "L", context="S=1"))
    connected by J <- A -> L, once the context cuts L -> J
    """
    network = _directed(model)
    left, right, known, fixed = disjoint_names(
        left_side=x, right_side=y, given_set=given, context=list(read_assignment(context))
    )
    nodes_in(network.graph, left + right + known)
    cut = spurious_edges(network, context)
    graph = Graph(nodes=network.graph.nodes, arrows=set(network.graph.arrows) - set(cut))
    trail = active_trail(graph, left, frozenset(right), frozenset(known + fixed))
    return LocalSeparation(trail, graph, (), tuple(cut), known + fixed)
