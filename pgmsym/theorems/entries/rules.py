"""Rules, spurious edges, and separation in a context."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count, product
from typing import Any

from pgmsym import analysis
from pgmsym.examples import choice_of_letter, job_tree, multiplexed_letter, nine_rules
from pgmsym.examples.networks import coin
from pgmsym.graphs import draw, separated
from pgmsym.logic.graph import Edge
from pgmsym.models import BayesianNetwork, DeterministicCPD, Rule, RuleCPD, TableCPD, TreeCPD
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry
from pgmsym.theorems.engine.families import SMALL_DAGS, with_states
from pgmsym.theorems.engine.operators import equal, negated, no, size
from pgmsym.theorems.entries.context_specific import PARENTS, TREES, tree_network
from pgmsym.theorems.entries.listings import least_subsets, statements_up_to_symmetry, subsets
from pgmsym.theorems.entries.phrases import (
    MORE_STATES,
    SETS_OF_NODES,
    STATES_ARE_ALIKE,
    UP_TO_SYMMETRY,
)
from pgmsym.theorems.entries.vocabulary import G, M, S, T, U, X, bn, fallacy


def as_rules(network: BayesianNetwork, node: str) -> BayesianNetwork:
    """The same graph, with the node's tree turned into rules, and the other CPDs free."""
    return BayesianNetwork(network.graph, cpds=[analysis.to_rules(network.cpds[node])])


def matching(rules: Sequence[Rule], row: Sequence[int]) -> list[Rule]:
    """The rules that agree with these states of A, B, C and X."""
    return [rule for rule in rules if set(zip("ABCX", row, strict=True)) >= set(rule.assignment)]


def contexts_of(rules: Sequence[Rule]) -> set[str]:
    """The different contexts that the rules put on the parents of X."""
    return {", ".join(f"{v}={s}" for v, s in rule.assignment if v != "X") for rule in rules}


def rule_equation(rule: Rule, *context: str) -> str:
    """The equation that gives P(X | the rule's context, and this one) the rule's number."""
    given = ", ".join([*context, *contexts_of([rule])])
    event = f"X={dict(rule.assignment)['X']}" if "X" in dict(rule.assignment) else "X"
    return f"P({event} | {given}) = {rule.probability}"


def absent_parents(network: BayesianNetwork) -> Iterator[Independence]:
    """For each context of ones: X is independent of the parents that its reduced rules omit."""
    for names in subsets(PARENTS)[:-1]:
        context = dict.fromkeys(sorted(names), 1)
        reduced = analysis.reduced_rules(network.cpds["X"], context)
        read = {name for rule in reduced for name, _ in rule.assignment} - {"X"}
        if absent := set(PARENTS) - names - read:
            yield Independence("X", absent, read, context)


def parity_below() -> BayesianNetwork:
    """X is a fair coin, whose one rule omits its parent Y. W is the parity of the two."""
    cpds = [RuleCPD("X", "Y", {"": "1/2"}), DeterministicCPD("W", ["X", "Y"], int.__xor__)]
    return BayesianNetwork("Y -> X -> W <- Y", cpds=cpds)


def widest_trees(dag: Graph, context: frozenset[str], cut: frozenset[Edge]) -> BayesianNetwork:
    """Each leaf has a symbol, and a tree tests all it can, but for the cut edges in the context.

    So every CPD in which those edges are spurious is one of its values.
    """
    numbers, cpds = count(1), []

    def grow(names: list[str], unread: set[str]) -> Any:
        if not (left := [name for name in names if name not in unread]):
            return coin(f"p{next(numbers)}")
        rest = [name for name in names if name != left[0]]
        off = set() if left[0] in context else unread
        return left[0], {0: grow(rest, off), 1: grow(rest, unread)}

    for child in sorted({b for _, b in cut}):
        parents = sorted(dag.parents(child), key=lambda name: (name not in context, name))
        cpds.append(TreeCPD(child, parents, grow(parents, {a for a, b in cut if b == child})))
    return BayesianNetwork(dag, cpds=cpds)


def least_cuts(dag: Graph) -> Iterator[tuple[Independence, BayesianNetwork]]:
    """Each statement about two nodes in a context of ones, with the most general trees in which a
    least set of edges that separates them is spurious."""
    network = cache(partial(widest_trees, dag))
    without = cache(lambda cut: Graph(nodes=dag.nodes, arrows=set(dag.arrows) - cut))

    def separates(s: Independence, cut: frozenset[Edge]) -> object:
        return separated(without(cut), s.left, s.right, s.given)

    for s in statements_up_to_symmetry(dag):
        arrows = [edge for edge in dag.arrows if edge[0] not in s.given]
        for cut in filter(None, least_subsets(arrows, partial(separates, s))):
            tested = sorted({v for _, child in cut for v in dag.parents(child)} & set(s.given))
            for names in subsets(tested):
                given, context = set(s.given) - names, dict.fromkeys(names, 1)
                yield Independence(s.left, s.right, given, context), network(names, cut)


def copies_by_two_routes() -> BayesianNetwork:
    """A is a fair coin, B copies it, and X is the or of the two."""
    copies = [DeterministicCPD("B", "A", int), DeterministicCPD("X", ["A", "B"], max)]
    return BayesianNetwork("A -> B -> X <- A", cpds=[TableCPD("A", [], coin("1/2")), *copies])


def two_switches() -> BayesianNetwork:
    """M reads X only if S=0, and Y reads M only if S=1. Each leaf is a symbol."""

    def tree(child: str, parent: str, at: int) -> TreeCPD:
        p = child.lower()
        read = parent, {0: coin(f"{p}0"), 1: coin(f"{p}1")}
        return TreeCPD(child, ["S", parent], ("S", {at: read, 1 - at: coin(p)}))

    return BayesianNetwork("X -> M -> Y; M <- S -> Y", cpds=[tree("M", "X", 0), tree("Y", "M", 1)])


def related_letters() -> BayesianNetwork:
    """The choice of a letter, with an arrow from the first letter to the second."""
    tree = choice_of_letter()
    return BayesianNetwork(f"{tree.graph}; L1 -> L2", tree.states, [tree.cpds["J"]])


ON_A_CHILD = Holds(
    "X _|_ Y | W=0",
    parity_below,
    note="Let X be a fair coin, whose only rule does not mention its parent Y. Let W be 1 just "
    "when X and Y differ, and take the context W=0, which is on a child of X.",
    moral="The context is evidence at a collider, and opens a trail that the rules do not see.",
)
BY_THE_JOINT = Holds(
    "X _|_ A",
    copies_by_two_routes,
    ["X _|_ A | B", "X _|_ B | A"],
    note="Judge the edges by the joint distribution, and not by the CPD. In this network, A, B "
    "and X are three copies of one fair coin.",
    moral="That test deletes both edges into X, which d-separates X from A, its own copy.",
)
JOB, RULES = call(as_rules, call(job_tree), "J"), call(as_rules, call(tree_network, T), "X")
LEAVES = {"A=0, S, L": "1/5", "A=1, S=1, L": "9/10", "A=1, S=0, L": "1/10 + L/2"}
NINE, SWITCHES = call(nine_rules).cpds.get("X"), call(two_switches)
SIX = call(analysis.reduced_rules, NINE, "A=1")
RELATED = "Let the second letter depend on the first."
READ_TOO = f"{RELATED} Give the letter that is read, too."
CSI_SEPARATED = call(analysis.csi_separated, M, S.left, S.right, S.given, call(dict, S.context))
ONES = "Every tree is there with its branches swapped, so a context of ones stands for any."

THEOREMS = (
    entry(
        "ex-tree-to-rules",
        """
        Let the bit $J$ have the tree CPD whose four branches are $(A{=}0)$, $(A{=}1, S{=}1)$,
        $(A{=}1, S{=}0, L{=}0)$ and $(A{=}1, S{=}0, L{=}1)$, with the chances 0.2, 0.9, 0.1 and 0.6
        of $J = 1$. For each branch $c$ and each state $j$, make a rule that gives $c$ together with
        $J = j$ the leaf's probability of $j$. Then these eight rules define the same CPD as the
        tree.
        """,
        equal(size(JOB.cpds.get("J").rules), 8),
        Holds([f"P(J=1 | {branch}) = {p}" for branch, p in LEAVES.items()], JOB),
        covers="The rules were counted, and compared exactly with the tree in every entry.",
    ),
    entry(
        "ex-rule-cpd",
        """
        Let the bit $X$ have the binary parents $A$, $B$ and $C$. In the contexts $(A{=}1, B{=}1)$,
        $(A{=}0, C{=}1)$, $(B{=}0, C{=}0)$ and $(A{=}1, B{=}0, C{=}1)$, take one rule for each state
        of $X$, with the chances 0.9, 0.8, 0.7 and 0.6 of $X = 1$. In the context
        $(A{=}0, B{=}1, C{=}0)$, take a single rule that gives both states 0.5.

        Then each assignment is matched by exactly one of these nine rules, so they form a CPD. They
        use five contexts, but the smallest tree for this CPD has six leaves.
        """,
        ForAll(X, call(product, [0, 1], repeat=4), equal(size(call(matching, NINE.rules, X)), 1)),
        ForAll(U, NINE.rules, Holds(call(rule_equation, U), nine_rules)),
        equal(size(call(contexts_of, NINE.rules)), 5),
        equal(size(call(analysis.to_tree, NINE).leaves), 6),
        covers="All 16 entries were checked exactly, and the smallest tree was found by search.",
    ),
    entry(
        "ex-partial-context",
        r"""
        Let $J$ be a bit whose parents are a choice $C$, which is 1 or 2, and two binary letters
        $L_1$ and $L_2$. Let these three be mutually independent. If $C = 1$, the chance of $J = 1$
        is 0.1 or 0.7, as $L_1$ is 0 or 1. If $C = 2$, it is 0.2 or 0.9, as $L_2$ is 0 or 1. Then

        $$J \perp L_2 \mid C{=}1,$$

        $$J \perp L_1 \mid C{=}2,$$

        $$L_1 \perp L_2 \mid J, C.$$
        """,
        Holds(["J _|_ L2 | C=1", "J _|_ L1 | C=2", "L1 _|_ L2 | J, C"], choice_of_letter),
        sharpness=[
            Fails("J _|_ L2 | C=1", related_letters, note=RELATED),
            Holds("J _|_ L2 | C=1, L1", related_letters, note=READ_TOO),
            Fails("L1 _|_ L2 | J", choice_of_letter, note="Do not give the choice C."),
        ],
    ),
    fallacy(
        "partial-context-from-the-tree",
        r"""
        Let $X$ have a tree CPD, and let $c$ be a context on some of its parents. If no branch that
        agrees with $c$ tests the parent $Y$, then $X \perp Y \mid c$.
        """,
        Holds(
            "J _|_ L | S=1",
            job_tree,
            note="Take the job offer J. Its tree tests L only if A=1 and S=0, so never in the "
            "context S=1. Give its parents these CPDs.",
            moral="J does not read L here. But L is evidence about A, which J does read.",
        ),
        Holds("J _|_ L2 | C=1", related_letters),
    ),
    fallacy(
        "multiplexer-keeps-the-numbers",
        """
        Let a multiplexer $L$ copy the binary letter $L_1$ if $C = 1$, and the binary letter $L_2$
        if $C = 2$. Let $L$ be the only parent of the job offer $J$. Then the CPD of $J$ can still
        give a weak first letter and a weak second letter different chances of an offer.
        """,
        Fails(
            "P(J=1 | C=1, L1=0) = P(J=1 | C=2, L2=0)",
            multiplexed_letter,
            note="Let L copy the chosen letter, and write 0 for a weak letter.",
            shown=[call(draw, call(multiplexed_letter).graph, deterministic="L")],
            moral="Both cases have L=0, and J sees nothing but L. So they use the same row of "
            "its CPD.",
        ),
    ),
    entry(
        "ex-reduced-rules",
        """
        Let the bit $X$ have nine rules: one for each of its states in the contexts
        $(A{=}1, B{=}1)$, $(A{=}0, C{=}1)$, $(B{=}0, C{=}0)$ and $(A{=}1, B{=}0, C{=}1)$, and one
        for both states in the context $(A{=}0, B{=}1, C{=}0)$.

        Reducing them to $A = 1$ leaves six rules: one for each state of $X$ in the contexts
        $(B{=}1)$, $(B{=}0, C{=}0)$ and $(B{=}0, C{=}1)$.
        """,
        equal(size(SIX), 6),
        equal(call(contexts_of, SIX), {"B=1", "B=0, C=0", "B=0, C=1"}),
        ForAll(U, SIX, Holds(call(rule_equation, U, "A=1"), nine_rules)),
    ),
    entry(
        "reduced-rules-csi",
        r"""
        Let $X$ have a rule CPD in a Bayesian network, and let $c$ be a context on some of its
        parents. Let $R$ be the set of the parents that occur in the rules reduced to $c$, and let
        $Y$ be the set of those that occur neither there nor in $c$. Then $X \perp Y \mid R, c$.
        """,
        ForAll(T, TREES, ForAll(S, call(absent_parents, RULES), Holds(S, RULES))),
        sharpness=[
            negated(ON_A_CHILD),
            Holds(
                "X _|_ Y",
                bn("Y -> X", cpds=[call(RuleCPD, "X", "Y", {"Y=0": "1/2", "Y=1": "1/2"})]),
                note="The converse fails. Let Y occur in both rules of X, and give the two "
                "the same number.",
            ),
        ],
        unchecked="rules that do not come from a tree",
        informal=ONES,
    ),
    fallacy(
        "reduced-rules-in-any-context",
        r"""
        Let $X$ have a rule CPD in a Bayesian network, and let $c$ be a context on any other
        variables. Let $R$ be the set of the parents that occur in the rules reduced to $c$. If a
        parent $Y$ occurs neither in $R$ nor in $c$, then $X \perp Y \mid R, c$.
        """,
        ON_A_CHILD,
    ),
    entry(
        "csi-separation-sound",
        r"""
        Take a Bayesian network, perhaps with zeros, and a context $c$ on a set $C$ of its
        variables. Let $G_c$ be its graph without the edges that are spurious in $c$. If $X$, $Y$,
        $Z$ and $C$ are disjoint, and $Z \cup C$ d-separates $X$ from $Y$ in $G_c$, then
        $X \perp Y \mid Z, c$.
        """,
        ForAll(
            G,
            with_states(SMALL_DAGS, "with any binary trees"),
            ForAll((S, M), call(least_cuts, G), CSI_SEPARATED, Holds(S, M)),
        ),
        sharpness=negated(BY_THE_JOINT),
        unchecked=(MORE_STATES, SETS_OF_NODES),
        informal=[
            "A free CPD may ignore an edge too, so the least sets of edges are enough. With none, "
            "this is the soundness of d-separation.",
            STATES_ARE_ALIKE,
            UP_TO_SYMMETRY,
        ],
    ),
    fallacy(
        "spurious-by-the-joint",
        r"""
        In a Bayesian network, delete every edge $U \to X$ for which $X$ is independent of $U$ given
        its other parents. Then each d-separation in the graph that is left is an independence.
        """,
        BY_THE_JOINT,
    ),
    entry(
        "csi-separation-incomplete",
        r"""
        Take a Bayesian network of binary variables with the arrows $X \to M \to Y$ and
        $M \leftarrow S \to Y$. Let the CPD of $M$ depend on $X$ when $S = 0$, and only then. Let
        the CPD of $Y$ depend on $M$ when $S = 1$, and only then.

        Then $X \perp Y$. But no edge is spurious in the empty context, so $X$ and $Y$ are not
        CSI-separated.
        """,
        Holds("X _|_ Y", SWITCHES),
        no(call(analysis.spurious_edges, SWITCHES, {})),
        no(call(analysis.csi_separated, SWITCHES, "X", "Y")),
        covers="It was checked exactly with binary variables, and a symbol of its own at each "
        "leaf of the two trees.",
        unchecked="that no edge is spurious once numbers are put for the symbols",
    ),
)
