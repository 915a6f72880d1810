"""From a distribution to a graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

from pgmsym.analysis.independences import Holds, markov_blankets, model_of, oracle, variables_in
from pgmsym.checking.checker import BUDGET
from pgmsym.errors import InputError
from pgmsym.graphs import essential_graph, separated
from pgmsym.graphs.maps import dag_for_order
from pgmsym.graphs.statements import elementary_statements
from pgmsym.logic.graph import Edge
from pgmsym.logic.names import Names, ordered_names, spell, spell_all, spell_event
from pgmsym.models import Model
from pgmsym.models.core.inference import support, too_large
from pgmsym.models.core.model import lowered
from pgmsym.notation import Graph, Independence
from pgmsym.notation.graph import GraphLike
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work


def minimal_imap(model: "Model | GraphLike", order: Names) -> Graph:
    """Build a DAG that is a minimal I-map of a distribution.

    Parameters
    ----------
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.
    order : list of str
        The variables, parents first. Those that it leaves out are hidden.

    Returns
    -------
    Graph
        It is right with zeros too, though then it may not be the only one for the order.

    Examples
    --------
    >>> from pgmsym.examples import xor
    >>> print(minimal_imap(xor(), ["A", "B", "C"]))
    A -> C; B -> C
    """
    own = model_of(model)
    return dag_for_order(variables_in(own, ordered_names(order, "the order")), oracle(own))


def require_positive(model: Model, variables: Sequence[str], why: str) -> None:
    """Refuse a marginal that has a cell of probability 0 at every value."""
    zeros = support(lowered(model).exact)
    if not any(block.factors for block in zeros.ancestral(variables)):
        return
    with too_large(f"{why} needs a positive distribution, and this model has zeros."):
        possible = ExactEvaluator(zeros, Work(BUDGET)).weights(variables, {})[0].cells
    for cell in product(*(range(len(zeros.states[v])) for v in variables)):
        if cell not in possible:
            event = spell_event(
                (v, zeros.states[v][i]) for v, i in zip(variables, cell, strict=True)
            )
            raise InputError(f"{why} needs a positive distribution, and P({event}) is 0.")


def undirected_imap(
    model: "Model | GraphLike", names: Names | None = None, *, by: str = "pairs"
) -> Graph:
    """Build the one minimal undirected I-map of a positive distribution.

    Parameters
    ----------
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.
    names : list of str, optional
        The variables to consider, by default all that are not latent.
    by : str
        ``"pairs"`` joins two variables that are dependent given all the others. ``"blankets"``
        joins each variable to its Markov blanket.

    Returns
    -------
    Graph

    Raises
    ------
    InputError
        If the distribution has a zero, since then either method may give no I-map.

    Examples
    --------
    >>> print(undirected_imap("A -> C <- B; C -> D"))
    A -- B; A -- C; B -- C; C -- D
    """
    if by not in ("pairs", "blankets"):
        raise InputError(f"by must be 'pairs' or 'blankets', not {by!r}.")
    own = model_of(model)
    variables = variables_in(own, names)
    require_positive(own, variables, "The undirected minimal I-map")
    if by == "pairs":
        return _by_pairs(variables, oracle(own))
    lines = [(v, u) for v in variables for u in markov_blankets(own, v, variables)[0]]
    return Graph(nodes=variables, lines=lines)


def _by_pairs(variables: Sequence[str], holds: Holds) -> Graph:
    pairs = combinations(variables, 2)
    joined = [(a, b) for a, b in pairs if not holds(Independence(a, b, set(variables) - {a, b}))]
    return Graph(nodes=variables, lines=joined)


@dataclass(frozen=True)
class PerfectMap:
    """What `perfect_map` found. It is true when there is a perfect map.

    Attributes
    ----------
    graph : Graph or None
        One perfect map.
    essential : Graph or None
        The essential graph, which stands for all of them.
    reason : str
        Why there is none.

    Examples
    --------
    >>> print(perfect_map("A -> B -> C").essential)
    A -- B; B -- C
    """

    graph: Graph | None
    essential: Graph | None = None
    reason: str = ""

    def __bool__(self) -> bool:
        return self.graph is not None

    def __str__(self) -> str:
        return (
            f"no perfect map: {self.reason}" if self.graph is None else f"perfect map: {self.graph}"
        )


def perfect_map(
    model: "Model | GraphLike", names: Names | None = None, *, directed: bool = True
) -> PerfectMap:
    """Find a graph that has exactly a model's independences, or say why there is none.

    Parameters
    ----------
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.
    names : list of str, optional
        The variables to consider, by default all that are not latent.
    directed : bool
        Whether to look for a DAG, or for an undirected graph.

    Returns
    -------
    PerfectMap

    Examples
    --------
    >>> print(perfect_map("A -> B <- U -> C <- D", ["A", "B", "C", "D"]))
    no perfect map: the independences call for both B -> C and C -> B
    """
    own = model_of(model)
    variables, holds = variables_in(own, names), oracle(own)
    statements = list(elementary_statements(variables))
    candidate = _only_dag(variables, statements, holds) if directed else _by_pairs(variables, holds)
    if isinstance(candidate, str):
        return PerfectMap(None, reason=candidate)
    for each in statements:
        asserted = bool(separated(candidate, each.left, each.right, each.given))
        if asserted != holds(each):
            fault = f"asserts {each}, which is false" if asserted else f"misses {each}"
            why = f"one would be equivalent to {candidate}, but that {fault}"
            return PerfectMap(None, reason=why)
    return PerfectMap(candidate, essential_graph(candidate) if directed else candidate)


def _only_dag(
    variables: Sequence[str], statements: list[Independence], holds: Holds
) -> Graph | str:
    """A DAG with the skeleton and immoralities that a perfect map needs, or the obstacle."""
    separators: dict[tuple[str, ...], tuple[str, ...]] = {}
    for each in statements:
        if each.left + each.right not in separators and holds(each):
            separators[each.left + each.right] = each.given
    joined = [pair for pair in combinations(sorted(variables), 2) if pair not in separators]
    plain = Graph(nodes=variables, lines=joined)
    arrows = {
        (parent, middle)
        for (a, b), given in separators.items()
        for middle in (plain.neighbours(a) & plain.neighbours(b)).difference(given)
        for parent in (a, b)
    }
    for a, b in sorted(arrows):
        if (b, a) in arrows:
            x, y = spell(a), spell(b)
            return f"the independences call for both {x} -> {y} and {y} -> {x}"
    return _extended(plain, arrows)


def _extended(plain: Graph, arrows: set[Edge]) -> Graph | str:
    """Dor and Tarsi's method: take away, one by one, a node that can be a sink."""
    left, found = set(plain.nodes), []

    def can_be_last(node: str) -> bool:
        near = plain.neighbours(node) & left
        loose = (other for other in near if (other, node) not in arrows)
        is_sink = all((node, v) not in arrows for v in near)
        return is_sink and all(near - {v} <= plain.neighbours(v) for v in loose)

    while sink := max(filter(can_be_last, left), default=None):
        left.remove(sink)
        found += [(other, sink) for other in plain.neighbours(sink) & left]
    if left:
        among = spell_all(sorted(left))
        return f"the edges among {among} cannot be directed without a cycle or a wrong immorality"
    return Graph(nodes=plain.nodes, arrows=found)
