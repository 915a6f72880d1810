"""Plates, and the networks that they ground to."""

from itertools import product

from pgmsym.display.picture import Edge, Node, Picture
from pgmsym.examples import school, three_copies
from pgmsym.models import Attribute, BayesianNetwork, Skeleton
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry
from pgmsym.theorems.engine.families import Family
from pgmsym.theorems.engine.operators import differ, equal, size
from pgmsym.theorems.entries.vocabulary import K, N, fallacy

SKELETONS = Family(
    lambda nodes: list(product(range(1, nodes + 1), repeat=2)),
    lambda each: f"up to {max(each)[0]} students and {max(each)[1]} courses",
    beyond=("more students or courses",),
)


def ground_school(students: int, courses: int) -> BayesianNetwork:
    """The plate model D(c) -> G(s, c) <- I(s), ground on this many of each."""
    return school().ground({"Student": students, "Course": courses})


def stated_size(m: int, n: int) -> list[int]:
    """The numbers m + n + m n and 2 m n."""
    return [m + n + m * n, 2 * m * n]


GRADES = call(Skeleton, {"Student": 3, "Course": 2}).variables(
    call(Attribute, "Grade", ["Student", "Course"])
)
GROUND = call(ground_school, K, N)
CYCLE = Picture(
    (Node("A(1)"), Node("B(1)")), (Edge(0, 1, True), Edge(1, 0, True)), "A(1) -> B(1); B(1) -> A(1)"
)

THEOREMS = (
    entry(
        "ex-grade-signature",
        """
        Let the attribute Grade take a student and a course as its arguments. In a skeleton with $m$
        students and $n$ courses, in which every pair is legal, it has $m n$ ground variables: one
        for each pair of a student and a course.
        """,
        equal(call(list, GRADES), [f"Grade({s},{c})" for s in "123" for c in "12"]),
        covers="It has three students and two courses.",
        unchecked="other skeletons",
    ),
    entry(
        "ex-plate-student",
        r"""
        Ground the plate model $D(c) \to G(s, c) \leftarrow I(s)$, whose attributes are binary, on
        $m$ students and $n$ courses, with every pair legal. The result has $m + n + m n$ nodes and
        $2 m n$ arrows.

        Take two students $s$ and $t$, and a course $c$. For all CPDs, $I(s) \perp I(t)$ and

        $$I(s) \perp I(t) \mid G(s, c), G(t, c), D(c).$$

        For some CPDs, $I(s)$ and $I(t)$ are dependent given the two grades alone.
        """,
        ForAll(
            (K, N),
            SKELETONS,
            equal([size(GROUND.graph.nodes), size(GROUND.graph.arrows)], call(stated_size, K, N)),
        ),
        ForAll(
            (K, N),
            SKELETONS,
            Holds(["I(1) _|_ I(2)", "I(1) _|_ I(2) | G(1,1), G(2,1), D(1)"], GROUND),
            Fails("I(1) _|_ I(2) | G(1,1), G(2,1)", GROUND),
            where=differ(K, 1),
        ),
        informal="The students are alike, and so are the courses. So the first ones stand for all.",
    ),
    fallacy(
        "templates-always-ground",
        """
        Give each attribute any template parents and a template CPD. Then on every skeleton, the
        ground network is a Bayesian network.
        """,
        Holds(
            "sum(A, B, P(A | B) P(B | A)) = 1",
            three_copies,
            note="Let the bits A(s) and B(s) be each other's parent, and take a skeleton with "
            "one object.",
            shown=[
                CYCLE,
                "Let each be a sure copy of the other, as A and B are among copies of one coin.",
            ],
            moral="The product of the two CPDs does not sum to 1, so is no distribution.",
        ),
        informal="P(A | B) and P(B | A) are the two ground CPDs, whose product a network would "
        "sum to 1.",
    ),
)
