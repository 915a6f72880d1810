"""What deterministic nodes add to d-separation."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product

from pgmsym.analysis import det_separated
from pgmsym.examples import or_gate, xor_gate
from pgmsym.examples.networks import coin
from pgmsym.graphs import draw, separated
from pgmsym.models import CPD, BayesianNetwork, DeterministicCPD, TableCPD
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry
from pgmsym.theorems.engine.families import SMALL_DAGS, fixed, with_states
from pgmsym.theorems.engine.operators import no
from pgmsym.theorems.entries.listings import least_subsets, statements_up_to_symmetry, subsets
from pgmsym.theorems.entries.phrases import MORE_STATES, SETS_OF_NODES, UP_TO_SYMMETRY
from pgmsym.theorems.entries.vocabulary import C, G, S, U, bn, fallacy

Nodes = frozenset[str]


@lru_cache(maxsize=64)
def with_any_functions(dag: Graph, nodes: Iterable[str]) -> BayesianNetwork:
    """Each of these nodes v is a function of its parents. A new root fv holds its truth table."""

    def looked_up(table: int, *parents: int) -> int:
        return table >> sum(bit << i for i, bit in enumerate(parents)) & 1

    choosers = {f"f{node}": node for node in sorted(nodes)}
    states = {name: 2**2 ** len(dag.parents(node)) for name, node in choosers.items()}
    cpds = [
        DeterministicCPD(v, [f, *sorted(dag.parents(v))], looked_up) for f, v in choosers.items()
    ]
    return BayesianNetwork(Graph(dag, arrows=choosers.items()), states, cpds)


def given_functions(s: Independence, nodes: Nodes) -> Independence:
    """The statement, with the truth tables of these nodes given too."""
    return Independence(s.left, s.right, [*s.given, *(f"f{node}" for node in nodes)])


def _separates(free: BayesianNetwork, s: Independence, functions: Nodes) -> object:
    return det_separated(free, s.left, s.right, s.given, deterministic=functions)


def _joins_without(free: BayesianNetwork, s: Independence, others: Nodes) -> bool:
    return not _separates(free, s, frozenset(free.graph.nodes) - others)


def least_separating(dag: Graph) -> Iterator[tuple[Independence, Nodes]]:
    """Each statement about two nodes, with each least nonempty set of functions that separates."""
    free = BayesianNetwork(dag)
    for s in statements_up_to_symmetry(dag):
        unseen = [node for node in dag.nodes if node not in s.given]
        yield from ((s, d) for d in least_subsets(unseen, partial(_separates, free, s)) if d)


def greatest_connecting(dag: Graph) -> Iterator[tuple[Independence, Nodes]]:
    """Each statement about two nodes, with each greatest set of functions that leaves a trail."""
    free = BayesianNetwork(dag)
    for s in statements_up_to_symmetry(dag):
        for others in reversed(least_subsets(dag.nodes, partial(_joins_without, free, s))):
            yield s, frozenset(dag.nodes) - others


@lru_cache(maxsize=64)
def parities(dag: Graph, functions: Nodes, read: frozenset[tuple[str, str]]) -> BayesianNetwork:
    """Each node is the parity of the parents that it reads. If it reads none and is no function,
    it is a fair coin."""
    cpds: list[CPD] = []
    for node in dag.nodes:
        parents = sorted(dag.parents(node))
        used = [i for i, parent in enumerate(parents) if (parent, node) in read]
        rows = {
            row: coin(str(sum(row[i] for i in used) % 2) if used or node in functions else "1/2")
            for row in product((0, 1), repeat=len(parents))
        }
        cpds.append(TableCPD(node, parents, rows))
    return BayesianNetwork(dag, cpds=cpds)


def _is_dependent(dag: Graph, coins: set[str], read: set[tuple[str, str]], s: Independence) -> bool:
    """Only a guide for the search: each node is a sum of coins, as a set of bits."""
    value = {node: int(node in coins) << i for i, node in enumerate(dag.nodes)}
    for _ in dag.nodes:
        for node in set(dag.nodes) - coins:
            value[node] = 0
            for parent in (a for a, b in read if b == node):
                value[node] ^= value[parent]
    span = {0}
    for node in s.given:
        span |= {x ^ value[node] for x in span}
    x, y = value[s.left[0]], value[s.right[0]]
    return x not in span and x ^ y in span


def parities_against(dag: Graph, s: Independence, functions: Nodes) -> BayesianNetwork:
    """A network of coins and parities in which these nodes are functions, picked to break s."""
    for read in subsets(dag.arrows):
        coins = set(dag.nodes) - functions - {child for _, child in read}
        if _is_dependent(dag, coins, set(read), s):
            break
    return parities(dag, functions, read)


def truth_table(node: str, parent: str, values: Sequence[int]) -> DeterministicCPD:
    """The function of one bit with these two values."""
    return DeterministicCPD(node, parent, values.__getitem__)


def _unfaithful(tables: list[list[int]], what: str, *parts: str) -> ForAll:
    model = bn("D <- A -> Y", cpds=[call(truth_table, "D", "A", C)])
    extra = Holds(Independence(*parts), model), no(call(det_separated, model, *parts))
    return ForAll(C, fixed(tables, f"the two {what} functions"), *extra)


OR_GRAPH = call(or_gate).graph
ANY_FUNCTION = call(with_any_functions, OR_GRAPH, ("C",))
BY_PARENTS = call(separated, OR_GRAPH, "D", "E", ["A", "B"])
OPEN_TRAIL = call(draw, OR_GRAPH, observed=["A", "B"], deterministic="C", trail=BY_PARENTS.trail)
NOISY = Fails("D _|_ E | A, B", call(or_gate).generic(), note="Let C be noisy, and no function.")
FOR_ANY_FUNCTIONS = Holds(call(given_functions, S, U), call(with_any_functions, G, U))
GIVEN_THE_TABLE = "Given its truth table, a node is that one function of its parents."

THEOREMS = (
    entry(
        "ex-deterministic-parents",
        r"""
        Take a Bayesian network with the arrows $A \to C \leftarrow B$ and $D \leftarrow C \to E$,
        in which $C$ is any function of $A$ and $B$. Then $D \perp E \mid A, B$, although $\{A, B\}$
        does not d-separate $D$ from $E$.
        """,
        Holds("D _|_ E | A, B, fC", ANY_FUNCTION),
        no(BY_PARENTS),
        sharpness=NOISY,
        covers="It was checked exactly with binary variables, for all 16 functions and every "
        "choice of the other CPDs.",
        unchecked=MORE_STATES,
        informal=GIVEN_THE_TABLE,
    ),
    entry(
        "det-separation-sound",
        r"""
        Take a Bayesian network in which some nodes are deterministic, and disjoint sets of nodes
        $X$, $Y$ and $Z$. Form $Z^+$ from $Z$ by adding any deterministic node whose parents are all
        in the set, until there is none. If $Z^+$ d-separates $X \setminus Z^+$ from
        $Y \setminus Z^+$, or one of these two is empty, then $X \perp Y \mid Z$.
        """,
        ForAll(
            G,
            with_states(SMALL_DAGS, "with any set of binary nodes as any functions"),
            ForAll((S, U), call(least_separating, G), FOR_ANY_FUNCTIONS),
        ),
        sharpness=NOISY,
        unchecked=(MORE_STATES, SETS_OF_NODES),
        informal=[
            GIVEN_THE_TABLE,
            "A free CPD may be a function too, so the least sets of functions are enough. With "
            "none, this is the soundness of d-separation.",
            UP_TO_SYMMETRY,
        ],
    ),
    entry(
        "det-separation-complete",
        """
        Let $G$ be a DAG in which some nodes are marked as deterministic, and each variable has at
        least two states. If $Z$ does not deterministically separate $X$ from $Y$, then $X$ and $Y$
        are dependent given $Z$ for some choice of functions at the marked nodes and of CPDs at the
        others.
        """,
        ForAll(
            G,
            with_states(SMALL_DAGS, "with any set of binary nodes as functions"),
            ForAll((S, U), call(greatest_connecting, G), Fails(S, call(parities_against, G, S, U))),
        ),
        sharpness=[
            Holds(
                "D _|_ E | B, C",
                xor_gate,
                note="For one fixed function, an active trail may be idle. Let C be the xor "
                "of A and B.",
            ),
            Holds(
                "D _|_ Y",
                bn("D -> Y", cpds=[call(DeterministicCPD, "D", [], lambda: 1)]),
                note="A function of no parent is constant, so as good as given.",
            ),
            Holds("A _|_ C", bn("A -> B -> C", {"B": 1}), note="Let B have only one state."),
        ],
        unchecked=(MORE_STATES, SETS_OF_NODES),
        informal=[
            "A function is one CPD among others, so the greatest sets of functions are enough.",
            UP_TO_SYMMETRY,
        ],
    ),
    fallacy(
        "det-separation-without-closure",
        """
        Let $G$ be a DAG in which some nodes are marked as deterministic. If $Z$ does not d-separate
        $X$ from $Y$, then $X$ and $Y$ are dependent given $Z$ for some choice of functions at the
        marked nodes and of CPDs at the others.
        """,
        Fails(
            "D _|_ E | A, B, fC",
            ANY_FUNCTION,
            note="In this DAG, mark C as deterministic. A and B do not d-separate D from E.",
            shown=[
                OPEN_TRAIL,
                "To try all 16 functions of two bits at once, let a variable fC say which of "
                "them C is.",
            ],
            moral="Whatever the function is, A and B fix C, and so block the trail.",
        ),
        informal=GIVEN_THE_TABLE,
    ),
    entry(
        "det-no-faithful-binary",
        r"""
        Take a Bayesian network $D \leftarrow A \to Y$ of binary variables, in which $D$ is a
        function of $A$. Whichever of the four functions it is, the distribution has an independence
        that is not a deterministic separation.
        """,
        _unfaithful([[0, 0], [1, 1]], "constant", "A", "D"),
        _unfaithful([[0, 1], [1, 0]], "invertible", "A", "Y", "D"),
    ),
    entry(
        "ex-xor-extra-independence",
        r"""
        Take a Bayesian network of binary variables with the arrows $D \to A \to E$ and
        $A \to C \leftarrow B$, in which $C$ is the exclusive or of $A$ and $B$. Then
        $D \perp E \mid B, C$, whatever the other CPDs are.
        """,
        Holds("D _|_ E | B, C", xor_gate),
        sharpness=Fails(
            "D _|_ E | B, C",
            bn(call(xor_gate).graph, cpds=[call(DeterministicCPD, "C", ["A", "B"], max)]),
            note="Let C be the or of A and B, in place of the xor.",
        ),
    ),
    entry(
        "ex-or-context",
        r"""
        Take a Bayesian network of binary variables with the arrows $A \to C \leftarrow B$ and
        $D \leftarrow C \to E$, in which $C = 1$ if and only if $A = 1$ or $B = 1$. Then
        $D \perp B \mid A{=}1$, whatever the other CPDs are.
        """,
        Holds("D _|_ B | A=1", or_gate),
        sharpness=Fails("D _|_ B | A=0", or_gate, note="Take the context A=0 instead."),
    ),
)
