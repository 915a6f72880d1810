"""The variables, terms and families that many entries share."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import TypeVar

from pgmsym.graphs import global_independencies
from pgmsym.graphs.statements import elementary_statements
from pgmsym.models import BayesianNetwork, MarkovNetwork
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine.families import up_to
from pgmsym.theorems.engine.formulas import Fails, Holds
from pgmsym.theorems.engine.terms import Call, Deferred, Variable, call, text

Item = TypeVar("Item")

G, H, M, C, K, N, S, T, U, V, X = map(Variable, "GHMcknstuvx")
bn, mn = partial(call, BayesianNetwork), partial(call, MarkovNetwork)
imap, factorizes = partial(text, "imap({})"), partial(text, "factorizes({})")
minimal, perfect = partial(text, "minimal_imap({})"), partial(text, "perfect_map({})")

DAGS, SMALL_DAGS = up_to("dags", costly=True), up_to("dags", 4)
UNDIRECTED_GRAPHS = up_to("undirected_graphs")
MORE_STATES = "variables with more than two states"
SETS_OF_NODES = "sets X and Y of several nodes"
UP_TO_SYMMETRY = "Statements that a symmetry of the graph exchanges stand or fall together."
STATES_ARE_ALIKE = "The states of a variable are alike, so the state 1 stands for either."
NOISY_PARITY = (
    "Take the noisy parity: A and B are fair coins, and C is their sum modulo 2 three times in "
    "four."
)


def equal(left: object, right: object) -> Deferred:
    return Call(operator.eq, (left, right), (), "{} = {}")


def differ(left: object, right: object) -> Deferred:
    return Call(operator.ne, (left, right), (), "{} != {}")


def times(left: Deferred, right: Deferred) -> Deferred:
    return Call(operator.mul, (left, right), (), "{} * {}")


def iff(left: Deferred, right: Deferred) -> Deferred:
    return Call(lambda a, b: bool(a) == bool(b), (left, right), (), "({}) if and only if ({})")


def implies(left: Deferred, right: Deferred) -> Deferred:
    return Call(lambda a, b: not a or bool(b), (left, right), (), "if {}, then {}")


def both(left: Deferred, right: Deferred) -> Deferred:
    return Call(lambda a, b: bool(a and b), (left, right), (), "{} and {}")


def no(term: Deferred) -> Deferred:
    return Call(operator.not_, (term,), (), "not {}")


def among(member: object, collection: object) -> Deferred:
    return Call(operator.contains, (collection, member), (), "{1} is in {0}")


def size(term: Deferred) -> Deferred:
    return call(len, term)


def series(template: str, joint: str, last: Variable, first: int = 1) -> Deferred:
    """The text ``X1, ..., Xk``, from the template ``X{i}``."""

    def spelled(n: int) -> str:
        return joint.join(template.format(i=i) for i in range(first, n + 1))

    ends = template.format(i=first), template.format(i="{0}")
    return Call(spelled, (last,), (), f"{joint}...{joint}".join(ends))


def negated(formula: Holds) -> Fails:
    """The formula that the same claim fails somewhere."""
    return Fails(**vars(formula))


def listed(names: Iterable[str]) -> str:
    """The names, with commas between them."""
    return ", ".join(sorted(names))


def not_separations(graph: Graph) -> list[Independence]:
    """The statements about two nodes that the graph does not assert."""
    apart = set(global_independencies(graph, elementary=True))
    return [each for each in elementary_statements(graph.nodes) if each not in apart]


def subsets(items: Sequence[Item]) -> list[frozenset[Item]]:
    """All subsets, the smaller ones first."""
    return [frozenset(each) for k in range(len(items) + 1) for each in combinations(items, k)]


def statements_up_to_symmetry(dag: Graph) -> Iterator[Independence]:
    """One elementary statement of each kind: renaming the DAG's nodes gives all the others."""
    renamings = (dict(zip(dag.nodes, each, strict=True)) for each in permutations(dag.nodes))
    arrows, seen = set(dag.arrows), set()
    symmetries = [to for to in renamings if all((to[a], to[b]) in arrows for a, b in arrows)]
    for s in elementary_statements(dag.nodes):
        parts = s.left + s.right, s.given
        if tuple(map(frozenset, parts)) not in seen:
            seen |= {tuple(frozenset(to[v] for v in x) for x in parts) for to in symmetries}
            yield s
