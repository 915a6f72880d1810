"""Separation that looks inside the CPDs: at which are functions, and at which edges a context cuts.

Both kinds are sound, so what they separate is independent. Neither finds every independence of
given CPDs, as `check` may.
"""

from dataclasses import dataclass, field

from pgmsym.analysis.independences import model_of
from pgmsym.display import html
from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs import Trail, determined, draw
from pgmsym.graphs.parts import nodes_in
from pgmsym.graphs.separation import active_trail
from pgmsym.logic.graph import Edge
from pgmsym.logic.names import Names, disjoint_names, spell, spell_all
from pgmsym.models import BayesianNetwork, Model
from pgmsym.models.core.factor import Assignment, read_assignment
from pgmsym.models.core.model import own_labels
from pgmsym.models.networks.edges import uses_edge
from pgmsym.notation.graph import Graph, GraphLike


@dataclass(frozen=True)
class LocalSeparation:
    """What `det_separated` or `csi_separated` found. It is true for separated sets.

    Attributes
    ----------
    trail : Trail or None
        An active trail that joins the sets, if there is one.
    graph : Graph
        The network's graph, without the spurious edges.
    determined : tuple of str
        The nodes that the given ones fix.
    spurious : tuple of (str, str)
        The edges that the context cuts.

    Examples
    --------
    >>> print(csi_separated("A -> B -> C", "A", "C").trail)
    A -> B -> C
    """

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

    def _repr_parts_(self) -> list[Part]:
        shaded = self._given + self.determined
        picture = draw(self.graph, observed=shaded, deterministic=self.determined, trail=self.trail)
        return [Heading("separated" if self else "connected", self._reason), picture]

    def _repr_html_(self) -> str:
        return html.page(self._repr_parts_())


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
    """Test deterministic separation, which is d-separation with functions of the given.

    Each node that the given ones fix joins them, and leaves both sides.

    Parameters
    ----------
    model : BayesianNetwork, Graph or str
        A graph stands for the network on it in which every CPD is free.
    x, y : str or list of str
        The two sets of variables.
    given : str or list of str, optional
        The variables that are observed.
    deterministic : list of str, optional
        The deterministic nodes, by default those whose CPDs are functions.

    Returns
    -------
    LocalSeparation

    Examples
    --------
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


def spurious_edges(model: "Model | GraphLike", context: Assignment = "") -> list[Edge]:
    """List the edges that are spurious in a context.

    Y -> X is spurious if changing Y alone changes no row of X that agrees with the context. Rows of
    probability 0 count too.

    Parameters
    ----------
    model : BayesianNetwork, Graph or str
        A graph stands for the network on it in which every CPD is free.
    context : str or mapping
        An assignment to some variables, such as ``"A=1"``.

    Returns
    -------
    list of (str, str)
        An edge out of a context variable is not listed, since no active trail can use it.

    Examples
    --------
    >>> from pgmsym.examples import job_tree
    >>> spurious_edges(job_tree(), "A=0"), spurious_edges(job_tree(), "S=1")
    ([('L', 'J'), ('S', 'J')], [('L', 'J')])
    """
    network = _directed(model)
    at = own_labels(context, network.states)
    arrows = network.graph.arrows
    return [(a, b) for a, b in arrows if a not in at and not uses_edge(network, a, b, at)]


def csi_separated(
    model: "Model | GraphLike", x: Names, y: Names, given: Names = (), context: Assignment = ""
) -> LocalSeparation:
    """Test CSI-separation: d-separation once a context's spurious edges are cut.

    Parameters
    ----------
    model : BayesianNetwork, Graph or str
        A graph stands for the network on it in which every CPD is free.
    x, y : str or list of str
        The two sets of variables.
    given : str or list of str, optional
        The variables that are observed.
    context : str or mapping, optional
        An assignment to other variables, which are observed too.

    Returns
    -------
    LocalSeparation

    Examples
    --------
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
