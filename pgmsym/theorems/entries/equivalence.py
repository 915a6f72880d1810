"""Which DAGs assert the same independences. Classes come from the definition: equal I(G)."""

from collections.abc import Sequence
from itertools import combinations

from numpy import unique

from pgmsym import graphs
from pgmsym.analysis import parameter_count
from pgmsym.graphs import adjacent_nodes, bitsliced, equivalent, global_independencies
from pgmsym.graphs.signatures import MOST_NODES, classes, signature
from pgmsym.models import BayesianNetwork
from pgmsym.notation import Graph
from pgmsym.theorems.engine import Evaluates, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import sizes, up_to, with_states
from pgmsym.theorems.engine.operators import both, differ, equal, size
from pgmsym.theorems.entries.phrases import MORE_STATES
from pgmsym.theorems.entries.vocabulary import G, H, N, bn, factorizes, graph_fallacy

LABELLED = sizes("every pair of labelled DAGs on up to {} nodes")
DAGS = up_to("dags", MOST_NODES)
STATES = (2, 3, 5, 7, 11)


def class_of(dag: Graph) -> list[Graph]:
    """All the DAGs with the same d-separations as this one."""
    return classes(len(dag.nodes))[signature(dag)]


def by_separations(dags: bitsliced.Dags) -> bitsliced.Labels:
    """The partition of the DAGs by their d-separations."""
    return bitsliced.classes(dags, (bits for _, bits in bitsliced.separations(dags)))


def by_shape(dags: bitsliced.Dags, *, immoral: bool) -> bitsliced.Labels:
    """The partition of the DAGs by skeleton, and by their immoralities or their v-structures."""
    edges = bitsliced.skeletons(dags).values()
    return bitsliced.classes(dags, [*edges, *bitsliced.colliders(dags, immoral=immoral)])


def refines(first: bitsliced.Labels, second: bitsliced.Labels) -> bool:
    """Each class of the first partition lies in a class of the second."""
    return bitsliced.settles(first, second)


def shared_arrows(dag: Graph) -> Graph:
    """The skeleton, with just those arrows directed that all equivalent DAGs share."""
    common = set(dag.arrows).intersection(*(other.arrows for other in class_of(dag)))
    return Graph(nodes=dag.nodes, arrows=common, lines=set(dag.arrows) - common)


def parameter_counts(dags: Sequence[Graph]) -> set[int]:
    """The numbers of free parameters that these DAGs have, with 2, 3, 5, ... states in turn."""
    states = dict(zip(dags[0].nodes, STATES, strict=False))
    return {parameter_count(BayesianNetwork(dag, states)) for dag in dags}


def separators_are_as_stated(dag: Graph) -> bool:
    """Just the non-adjacent pairs have separators. These hold each common neighbour but the
    colliders. A node's parents separate it from its other non-descendants."""
    held = global_independencies(dag, elementary=True)
    for a, b in combinations(dag.nodes, 2):
        separators = [s.given for s in held if s.left + s.right == (a, b)]
        common = adjacent_nodes(dag, a) & adjacent_nodes(dag, b)
        sorted_out = all(
            (c in given) != ({a, b} <= dag.parents(c)) for c in common for given in separators
        )
        if bool(separators) == dag.adjacent(a, b) or not sorted_out:
            return False
    return all(
        graphs.separated(dag, x, y, dag.parents(x))
        for x in dag.nodes
        for y in set(graphs.non_descendants(dag, x)) - dag.parents(x)
    )


NEITHER_ALONE = [
    Evaluates(
        differ(call(signature, Graph(g)), call(signature, Graph(h))),
        text("they are {}", call(equivalent, g, h)),
        note,
        [Graph(g), Graph(h)],
    )
    for note, g, h in [
        ("The skeleton is not enough. These two DAGs share theirs.", "A -> B -> C", "A -> B <- C"),
        ("The v-structures are not enough. Neither of these DAGs has one.", "A -> B", "A; B"),
    ]
]
EVERY, CLASS = call(bitsliced.labelled_dags, N), call(class_of, G)
MODELS, SHAPES = call(by_separations, EVERY), call(by_shape, EVERY, immoral=True)
SAME_CLASSES = both(call(refines, MODELS, SHAPES), call(refines, SHAPES, MODELS))
COUNTS = EVERY.count, N, size(call(unique, MODELS))
FALL_INTO = text("The {:,} on {} nodes fall into {:,} classes by d-separation.", *COUNTS)
COMPLETE = [Graph("A -> B -> C <- A"), Graph("C -> B -> A <- C")]
V_STRUCTURES = [call(graphs.v_structures, dag) for dag in COMPLETE]
JOINED, APART = (call(set, call(global_independencies, each)) for each in ("X -> Y", "X; Y"))

THEOREMS = (
    entry(
        "v-structures-imply-equivalence",
        "If two DAGs have the same skeleton and the same v-structures, then they are equivalent.",
        ForAll(N, LABELLED, call(refines, call(by_shape, EVERY, immoral=False), MODELS)),
        sharpness=[
            Evaluates(
                both(call(equivalent, *COMPLETE), differ(*V_STRUCTURES)),
                "they are equivalent, but have different v-structures",
                "The converse fails. Take these two complete DAGs.",
                COMPLETE,
            ),
            *NEITHER_ALONE,
        ],
    ),
    entry(
        "separator-lemmas",
        r"""
        Let $X$ and $Y$ be two nodes of a DAG, and call a set that d-separates them a separator.
        They have a separator if and only if they are not adjacent. In particular, if $Y$ is neither
        a parent nor a descendant of $X$, then $\mathrm{Pa}(X)$ is a separator.

        Let $M$ be adjacent to both. If $X \to M \leftarrow Y$, then $M$ lies in no separator.
        Otherwise it lies in every separator.
        """,
        ForAll(G, DAGS, call(separators_are_as_stated, G)),
    ),
    entry(
        "immoralities-iff-equivalence",
        """
        Let $G$ and $G'$ be DAGs on the same nodes. Then $I(G) = I(G')$ if and only if $G$ and $G'$
        have the same skeleton and the same immoralities.
        """,
        ForAll(N, LABELLED, Evaluates(SAME_CLASSES, found=FALL_INTO)),
        sharpness=NEITHER_ALONE,
    ),
    graph_fallacy(
        "extra-edge-extra-independence",
        """
        Let $G$ and $G'$ be DAGs on the same nodes. If two nodes are adjacent in $G$ but not in
        $G'$, then $G$ asserts an independence that $G'$ does not.
        """,
        JOINED.difference(APART),
        "the graph with the extra edge has an extra independence",
        "Take two nodes, first with an arrow and then without it.",
        Graph("X -> Y"),
        Graph("X; Y"),
        "The first graph asserts nothing. The second asserts X _|_ Y.",
    ),
    entry(
        "equivalent-same-distributions",
        """
        Let $G$ and $G'$ be equivalent DAGs. Then every distribution that factorizes over $G$ also
        factorizes over $G'$.
        """,
        ForAll(G, DAGS, ForAll(H, CLASS, Holds(factorizes(H), bn(G)))),
        unchecked=MORE_STATES,
    ),
    entry(
        "meek-rules",
        """
        Take the skeleton of a DAG $G$, and direct the arrows of its immoralities. Then apply Meek's
        three rules, in any order, until none applies. The result is the essential graph of $G$: its
        arrows are exactly those that all the DAGs equivalent to $G$ share.
        """,
        ForAll(G, DAGS, equal(call(graphs.essential_graph, G), call(shared_arrows, G))),
        unchecked="other orders of applying the rules",
    ),
    entry(
        "covered-edge-reversals",
        """
        Two DAGs $G$ and $G'$ are equivalent if and only if $G$ can be changed into $G'$ by turning
        one covered arrow at a time. One turn is then enough for each edge that they direct
        differently.
        """,
        ForAll(G, DAGS, equal(call(set, call(graphs.equivalence_class, G)), call(set, CLASS))),
        unchecked="the number of turns",
        informal="The function equivalence_class finds its graphs by turning covered arrows.",
    ),
    entry(
        "equivalent-same-dimension",
        """
        Let $G$ and $G'$ be equivalent DAGs, and give each variable the same states in both. Then
        their CPDs, as full tables, have the same number of free parameters.
        """,
        ForAll(
            G,
            with_states(DAGS, "whose nodes have 2, 3, 5, ... states in turn"),
            equal(size(call(parameter_counts, CLASS)), 1),
        ),
        unchecked="other numbers of states",
    ),
)
