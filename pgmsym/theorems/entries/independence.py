"""Conditional independence: its rules, what they miss, and rules that only look right."""

from collections.abc import Iterator

from pgmsym.examples import kidney_stones, three_copies, xor
from pgmsym.examples.distributions import uniform_on
from pgmsym.graphs import semigraphoid_closure
from pgmsym.graphs.structures import semigraphoids
from pgmsym.models import BayesianNetwork
from pgmsym.notation import Independence
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry
from pgmsym.theorems.engine.families import fixed, with_states
from pgmsym.theorems.engine.formulas import Counts
from pgmsym.theorems.engine.operators import equal
from pgmsym.theorems.engine.terms import Variable
from pgmsym.theorems.entries.vocabulary import K, S, bn, fallacy

INTERSECTION = ("X _|_ Y | Z, W", "X _|_ W | Z, Y")
EACH_GIVEN_THE_OTHER = ("A _|_ B | C", "A _|_ C | B")
APART = "X <- Z -> Y -> W <- Z"  # Z is a parent of everything, and X has no other edge.
SETS = ("A set of variables is one variable with more states.",)
CURE = "P(Cure=1 | Treatment=open{0}) {1} P(Cure=1 | Treatment=keyhole{0})"
AVERAGE_GAIN = "P(C | T=t) - P(C | T=t') = sum(S, P(S) (P(C | T=t, S) - P(C | T=t', S)))"
ONE_OR_THE_OTHER = "X _|_ Z or Y _|_ Z"
CHAIN, NOTHING_LOST = "X _|_ Z | Y", "I(X; Z) = I(X; Y)"
PREMISES, CONCLUSIONS = Variable("premises"), Variable("conclusions")
FOLLOW = ForAll(S, CONCLUSIONS, Holds(S, assuming=PREMISES))
CLOSED = equal(call(set, call(semigraphoid_closure, PREMISES)), call(set, PREMISES))
CYCLES = fixed((3, 4, 5), "cycles of length 3 to 5", "longer cycles")
OUTER_STATES = with_states(fixed((2, 3), "X and Y with 2 or 3 states each", "more states"))


def cycle(k: int) -> tuple[list[Independence], list[Independence]]:
    """The premises and the conclusions of Studený's rule."""
    pairs = [(f"B{i + 1}", f"B{(i + 1) % k + 1}") for i in range(k)]
    return [Independence("A", b, c) for b, c in pairs], [Independence("A", c, b) for b, c in pairs]


def binary_fork(k: int) -> BayesianNetwork:
    """The network X <- Z -> Y with free CPDs, in which Z is binary and X and Y have k states."""
    return BayesianNetwork("X <- Z -> Y", {"X": k, "Y": k})


def _counts(name: str, rules: list[str], *numbers: int) -> Iterator[Counts]:
    for n, number in enumerate(numbers, 3):
        yield Counts(call(semigraphoids, n, rules), number, f"{name} on {n} variables")


THEOREMS = (
    entry(
        "simpson",
        r"""
        There is a distribution of a treatment $T$, a group $S$ and a cure $C$ in which the
        treatment $t$ does better than the treatment $t'$ in every group $s$,

        $$P(C{=}1 \mid t, s) > P(C{=}1 \mid t', s),$$

        and yet does worse in the whole population:

        $$P(C{=}1 \mid t) < P(C{=}1 \mid t').$$
        """,
        Holds([CURE.format(", Size", ">"), CURE.format("", "<")], kidney_stones),
    ),
    entry(
        "simpson-no-reversal",
        r"""
        Let the group $S$ be independent of the treatment $T$, so that $p(s \mid t) = p(s)$. For two
        treatments $t$ and $t'$ of positive probability, and each group of positive probability, let
        $d(s) = p(c \mid t, s) - p(c \mid t', s)$. Then

        $$p(c \mid t) - p(c \mid t') = \sum_s p(s)\, d(s).$$

        So a treatment that does better in every group does better in the whole population.
        """,
        Holds(AVERAGE_GAIN, assuming="S _|_ T"),
        sharpness=Fails(
            CURE.format("", ">"),
            kidney_stones,
            CURE.format(", Size", ">"),
            note="Let the size of a stone have a say in its treatment, as in the records.",
        ),
        informal="An average of positive differences is positive.",
    ),
    entry(
        "symmetry",
        r"""
        Let $X$, $Y$ and $Z$ be disjoint sets of variables. If $X \perp Y \mid Z$, then
        $Y \perp X \mid Z$.
        """,
        Holds("P(Y, X, Z) P(Z) = P(Y, Z) P(X, Z)", assuming="X _|_ Y | Z"),
        informal=("This equation is the definition of Y ⊥ X | Z.", *SETS),
    ),
    entry(
        "decomposition",
        r"""
        Let $X$, $Y$, $W$ and $Z$ be disjoint sets of variables. If $X \perp Y, W \mid Z$, then
        $X \perp Y \mid Z$.
        """,
        Holds("X _|_ Y | Z", assuming="X _|_ Y, W | Z", via=APART),
        informal=SETS,
    ),
    entry(
        "weak-union",
        r"""
        Let $X$, $Y$, $W$ and $Z$ be disjoint sets of variables. If $X \perp Y, W \mid Z$, then
        $X \perp Y \mid Z, W$.
        """,
        Holds("X _|_ Y | Z, W", assuming="X _|_ Y, W | Z", via=APART),
        informal=SETS,
    ),
    entry(
        "contraction",
        r"""
        Let $X$, $Y$, $W$ and $Z$ be disjoint sets of variables. If $X \perp Y \mid Z$ and
        $X \perp W \mid Z, Y$, then $X \perp Y, W \mid Z$.
        """,
        Holds("X _|_ Y, W | Z", assuming=["X _|_ Y | Z", "X _|_ W | Z, Y"], via=APART),
        informal=SETS,
    ),
    entry(
        "intersection",
        r"""
        Let $X$, $Y$, $W$ and $Z$ be disjoint sets of variables with a positive joint distribution.
        If $X \perp Y \mid Z, W$ and $X \perp W \mid Z, Y$, then $X \perp Y, W \mid Z$.
        """,
        Holds("X _|_ Y, W | Z", None, INTERSECTION, positive=True, via="X -- Z -- Y -- W -- Z"),
        sharpness=Fails(
            "X _|_ Y, W | Z",
            None,
            INTERSECTION,
            note="Drop positivity, and take this distribution.",
        ),
        informal=SETS,
    ),
    entry(
        "intersection-fails",
        r"""
        Let $A$, $B$ and $C$ be three copies of one fair coin. Then $A \perp B \mid C$ and
        $A \perp C \mid B$ both hold, but $A \perp B, C$ does not. So intersection can fail in a
        distribution that is not positive.
        """,
        Fails("A _|_ B, C", three_copies, EACH_GIVEN_THE_OTHER),
        sharpness=Holds(
            "A _|_ B, C",
            None,
            EACH_GIVEN_THE_OTHER,
            positive=True,
            note="With positivity, the rule is safe.",
        ),
    ),
    entry(
        "composition-fails",
        r"""
        Let $A$ and $B$ be independent fair coins, and let $C$ be their sum modulo 2. Then
        $A \perp B$ and $A \perp C$ both hold, but $A \perp B, C$ does not.
        """,
        Fails("A _|_ B, C", xor, ["A _|_ B", "A _|_ C"]),
    ),
    fallacy(
        "weak-transitivity",
        r"""
        Let $X$, $Y$ and $Z$ be any three variables. If $X \perp Y$ and $X \perp Y \mid Z$, then
        $X \perp Z$ or $Y \perp Z$.
        """,
        Holds(
            "Y _|_ Z",
            call(uniform_on, "XYZ", "000 010 101 112"),
            ["X _|_ Y", "X _|_ Y | Z", "not X _|_ Z"],
            note="Let X and Y be independent fair coins. Let Z be 0 if X = 0, and 1 + Y otherwise.",
            moral="So both assumptions are met, and yet Z depends on each of X and Y.",
        ),
        sharpness=Holds(
            ONE_OR_THE_OTHER,
            bn("X <- Z -> Y"),
            "X _|_ Y",
            note="The counterexample needs three states for Z. Take three bits with X _|_ Y | Z.",
        ),
    ),
    entry(
        "weak-transitivity-binary",
        r"""
        Let $Z$ be binary. If $X \perp Y$ and $X \perp Y \mid Z$, then $X \perp Z$ or $Y \perp Z$.
        """,
        ForAll(K, OUTER_STATES, Holds(ONE_OR_THE_OTHER, call(binary_fork, K), "X _|_ Y")),
        sharpness=Fails(
            ONE_OR_THE_OTHER,
            bn("X <- Z -> Y", {"Z": 3}),
            "X _|_ Y",
            positive=True,
            note="Give Z three states, and the rule fails even with no zeros.",
        ),
        informal="The distributions with X ⊥ Y | Z are those of the network X ← Z → Y.",
    ),
    entry(
        "data-processing",
        r"""
        Let $X \perp Z \mid Y$, or equivalently $I(X; Z \mid Y) = 0$. Then

        $$I(X; Z) \le I(X; Y),$$

        with equality if and only if $X \perp Y \mid Z$.
        """,
        Holds(f"{CHAIN} <=> I(X; Z | Y) = 0"),
        Holds("I(X; Z) <= I(X; Y)", assuming=CHAIN),
        Holds(NOTHING_LOST, assuming=[CHAIN, "X _|_ Y | Z"]),
        Holds("X _|_ Y | Z", assuming=[CHAIN, NOTHING_LOST]),
        sharpness=Fails("I(X; Z) <= I(X; Y)", note="Let Z look at X directly."),
        informal="That a mutual information is never negative, and is 0 just when the independence "
        "holds, is a rule of the kernel. It rests on the written proof.",
    ),
    entry(
        "studeny-cyclic-rule",
        r"""
        Let $A, B_1, \dots, B_k$ be variables, with $k \ge 3$, and read $B_{k+1}$ as $B_1$. If
        $A \perp B_i \mid B_{i+1}$ for every $i$, then $A \perp B_{i+1} \mid B_i$ for every $i$.

        None of these conclusions can be derived from the assumptions by symmetry, decomposition,
        weak union and contraction.
        """,
        ForAll(K, CYCLES, ForAll((PREMISES, CONCLUSIONS), [call(cycle, K)], FOLLOW, CLOSED)),
        covers="The run takes as known that a conditional mutual information is never negative, "
        "and is 0 just when the independence holds.",
    ),
    entry(
        "count-semigraphoids",
        "There are exactly 22 semigraphoids on three named variables, and 26,424 on four.",
        *_counts("semigraphoids", [], 22, 26_424),
    ),
    entry(
        "count-graphoids",
        r"""
        There are exactly 18 graphoids on three named variables, and 6,482 on four.

        Let $X$, $Y$ and $W$ range over single variables, and $Z$ over sets of others. Of those
        graphoids, 14 and 2,084 also obey composition: $X \perp Y \mid Z$ and $X \perp W \mid Z$
        give $X \perp Y, W \mid Z$.

        Of these, 11 and 679 also obey weak transitivity: $X \perp Y \mid Z$ and
        $X \perp Y \mid Z, W$ give $X \perp W \mid Z$ or $Y \perp W \mid Z$. They are called the
        gaussoids.
        """,
        *_counts("graphoids", ["intersection"], 18, 6_482),
        *_counts("compositional graphoids", ["intersection", "composition"], 14, 2_084),
        *_counts("gaussoids", ["intersection", "composition", "weak transitivity"], 11, 679),
    ),
)
