"""Rules, spurious edges, and separation in a context."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import count, product
from typing import Any

from pgmsym import analysis
from pgmsym.checking import Status
from pgmsym.examples import choice_of_letter, job_tree, multiplexed_letter, nine_rules
from pgmsym.examples.networks import coin
from pgmsym.graphs import separated
from pgmsym.models import BayesianNetwork, DeterministicCPD, RuleCPD, TableCPD, TreeCPD
from pgmsym.notation import Graph, Independence
from pgmsym.notation.graph import Edge
from pgmsym.theorems.context_specific import PARENTS, TREES, Shape, tree_network
from pgmsym.theorems.theorem import (
    SMALL_DAGS,
    AnyCase,
    Case,
    Fact,
    Family,
    Theorem,
    only,
    statements_up_to_symmetry,
    subsets,
)

REFUTED = Status.REFUTED


def _tree_to_rules() -> Iterator[AnyCase]:
    network = job_tree()
    rules = analysis.to_rules(network.cpds["J"])
    yield Fact("the four leaves give eight rules", len(rules.rules) == 8)
    again = BayesianNetwork(network.graph, cpds=[RuleCPD("J", rules.parents, rules.rules)])
    leaves = {"A=0, S, L": "1/5", "A=1, S=1, L": "9/10", "A=1, S=0, L": "1/10 + L/2"}
    yield from (Case(f"P(J=1 | {branch}) = {p}", again) for branch, p in leaves.items())


def _nine_rules() -> Iterator[AnyCase]:
    network = nine_rules()
    cpd: Any = network.cpds["X"]
    for row in product((0, 1), repeat=4):
        at = set(zip("ABCX", row, strict=True))
        matching = [rule for rule in cpd.rules if at.issuperset(rule.assignment)]
        yield Fact(f"one rule matches {row}", len(matching) == 1)
        given = ", ".join(f"{v}={s}" for v, s in zip("ABC", row, strict=False))
        yield Case(f"P(X={row[3]} | {given}) = {matching[0].probability}", network)
    contexts = {tuple(pair for pair in rule.assignment if pair[0] != "X") for rule in cpd.rules}
    yield Fact("there are five contexts", len(contexts) == 5)
    yield Fact("the smallest tree has six leaves", len(analysis.to_tree(cpd).leaves) == 6)


def _reduced_rules() -> Iterator[Fact]:
    found = set(map(str, analysis.reduced_rules(nine_rules().cpds["X"], "A=1")))
    tenths = {"B=1": ("1/10", "9/10"), "B=0, C=0": ("3/10", "7/10"), "B=0, C=1": ("2/5", "3/5")}
    wanted = {f"({at}, X={x}; {p[x]})" for at, p in tenths.items() for x in (0, 1)}
    yield Fact(f"the rules for A=1 are {', '.join(sorted(wanted))}", found == wanted)


def _absent_from_the_rules(shape: Shape) -> Iterator[Case]:
    tree = tree_network(shape)
    rules = analysis.to_rules(tree.cpds["X"])
    network = BayesianNetwork(tree.graph, cpds=[rules])
    for names in (each for each in subsets(PARENTS) if len(each) < len(PARENTS)):
        context = dict.fromkeys(sorted(names), 1)  # Every tree is here with its branches swapped.
        reduced = analysis.reduced_rules(rules, context)
        read = {name for rule in reduced for name, _ in rule.assignment} - {"X"}
        if absent := set(PARENTS) - names - read:
            yield Case(Independence("X", absent, read, context), network)


def _context_on_a_child() -> Case:
    cpds = [RuleCPD("X", "Y", {"": "1/2"}), DeterministicCPD("W", ["X", "Y"], int.__xor__)]
    return Case("X _|_ Y | W=0", BayesianNetwork("Y -> X -> W <- Y", cpds=cpds))


def _beyond_the_parents() -> Iterator[AnyCase]:
    yield replace(_context_on_a_child(), predicted=REFUTED, note="With a child in the context:")
    split = RuleCPD("X", "Y", {"Y=0": "1/2", "Y=1": "1/2"})
    note = "The converse fails. Y is in both of two equal rules, and yet:"
    yield Case("X _|_ Y", BayesianNetwork("Y -> X", cpds=[split]), note=note)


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


def _csi_sound(dag: Graph) -> Iterator[AnyCase]:
    """A free CPD may ignore an edge too, so the least sets of edges that separate are enough."""
    network = cache(lambda context, cut: widest_trees(dag, context, cut))
    for s in statements_up_to_symmetry(dag):
        arrows, enough = [edge for edge in dag.arrows if edge[0] not in s.given], list[Any]()
        for cut in subsets(arrows):
            left = Graph(nodes=dag.nodes, arrows=set(dag.arrows) - cut)
            if not any(x <= cut for x in enough) and separated(left, s.left, s.right, s.given):
                enough.append(cut)
        for cut in filter(None, enough):
            tested = sorted({v for _, child in cut for v in dag.parents(child)} & set(s.given))
            for names in subsets(tested):
                model, context = network(names, cut), dict.fromkeys(names, 1)
                given = set(s.given) - names
                found = analysis.csi_separated(model, s.left, s.right, given, context)
                claim = Independence(s.left, s.right, given, context)
                yield Case(claim, model) if found else Fact(f"{claim} is separated in {dag}", False)


def _spurious_by_the_joint() -> Iterator[Case]:
    """Either edge into X can go, given the other parent. Rows of probability 0 say otherwise."""
    cpds = [
        TableCPD("A", [], coin("1/2")),
        DeterministicCPD("B", "A", int),
        DeterministicCPD("X", ["A", "B"], max),
    ]
    model = BayesianNetwork("A -> B -> X <- A", cpds=cpds)
    yield Case("X _|_ A", model, ["X _|_ A | B", "X _|_ B | A"])


def _two_switches() -> Iterator[AnyCase]:
    def reading(parent: str, at: int, letter: str) -> tuple[str, Mapping[int, Any]]:
        read = parent, {0: coin(f"{letter}0"), 1: coin(f"{letter}1")}
        return "S", {at: read, 1 - at: coin(letter)}

    cpds = [
        TreeCPD("M", ["S", "X"], reading("X", 0, "m")),
        TreeCPD("Y", ["S", "M"], reading("M", 1, "y")),
    ]
    model = BayesianNetwork("X -> M -> Y; M <- S -> Y", cpds=cpds)
    yield Case("X _|_ Y", model)
    yield Fact("X and Y are not CSI-separated", not analysis.csi_separated(model, "X", "Y"))


def _letters() -> Iterator[Case]:
    claims = ("J _|_ L2 | C=1", "J _|_ L1 | C=2", "L1 _|_ L2 | J, C")
    return (Case(claim, choice_of_letter()) for claim in claims)


def _related_letters() -> BayesianNetwork:
    tree = choice_of_letter()
    return BayesianNetwork(f"{tree.graph}; L1 -> L2", tree.states, [tree.cpds["J"]])


def _partial_limits() -> Iterator[Case]:
    model, note = _related_letters(), "If the letters are dependent:"
    yield Case("J _|_ L2 | C=1", model, predicted=REFUTED, note=note)
    yield Case("J _|_ L2 | C=1, L1", model, note="Then the other parent must be given too:")
    yield Case("L1 _|_ L2 | J", choice_of_letter(), predicted=REFUTED, note="Without C:")


def _same_numbers() -> Iterator[Case]:
    """The tree gives 1/10 and 1/5 for a weak letter, by which letter it is."""
    claim = "P(J=1 | C=1, L1=0) = P(J=1 | C=2, L2=0)"
    yield Case(claim, multiplexed_letter(), predicted=REFUTED)


THEOREMS = (
    Theorem(
        "ex-tree-to-rules",
        "The four leaves of the job tree give eight rules, which are the same CPD.",
        _tree_to_rules,
    ),
    Theorem(
        "ex-rule-cpd",
        "The nine rules match each assignment once, and form five contexts. No parent is in all "
        "five, so the smallest tree has six leaves.",
        _nine_rules,
    ),
    Theorem(
        "ex-partial-context",
        "If J reads only the letter that C chooses, and the parents are independent, then "
        "J _|_ L2 | C=1 and J _|_ L1 | C=2. Also L1 _|_ L2 | J, C.",
        _letters,
        sharpness=_partial_limits,
    ),
    Theorem(
        "partial-context-from-the-tree",
        "In a context where no branch of its tree tests a parent, a variable is independent of it.",
        only(Case("J _|_ L | S=1", job_tree()), Case("J _|_ L2 | C=1", _related_letters())),
        true=False,
    ),
    Theorem(
        "multiplexer-keeps-the-numbers",
        "With a binary multiplexer L between the letters and J, a weak letter can still count "
        "differently by which of the two it is.",
        _same_numbers,
        true=False,
    ),
    Theorem(
        "ex-reduced-rules",
        "In the context A=1, the nine rules reduce to six.",
        _reduced_rules,
    ),
    Theorem(
        "reduced-rules-csi",
        "Let a context assign parents of X. Given it and the parents that are left in the reduced "
        "rules, X is independent of its other parents.",
        _absent_from_the_rules,
        Family(TREES.members, lambda shapes: f"the rules of {TREES.describe(shapes)}"),
        sharpness=_beyond_the_parents,
    ),
    Theorem(
        "reduced-rules-in-any-context",
        "In any context, X is independent of a parent that is in none of its reduced rules.",
        lambda: [_context_on_a_child()],
        true=False,
    ),
    Theorem(
        "csi-separation-sound",
        "Cut each edge that is spurious in a context. If Z and the context then d-separate X from "
        "Y, then X _|_ Y | Z in that context. Zeros are allowed.",
        _csi_sound,
        Family(
            SMALL_DAGS.members, lambda dags: f"{SMALL_DAGS.describe(dags)}, with any binary trees"
        ),
        sharpness=lambda: [
            replace(c, predicted=REFUTED, note="If rows of probability 0 are skipped:")
            for c in _spurious_by_the_joint()
        ],
    ),
    Theorem(
        "spurious-by-the-joint",
        "An edge into X can be cut whenever X is independent of that parent given its others.",
        _spurious_by_the_joint,
        true=False,
    ),
    Theorem(
        "csi-separation-incomplete",
        "If M reads X only when S=0, and Y reads M only when S=1, then X _|_ Y. But with no "
        "context, no edge is spurious.",
        _two_switches,
    ),
)
