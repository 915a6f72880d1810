"""Which DAGs assert the same independences. Classes come from the definition: equal I(G)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from pgmsym import graphs
from pgmsym.analysis import parameter_count
from pgmsym.graphs import bitsliced
from pgmsym.graphs.signatures import MOST_NODES, classes, signature
from pgmsym.models import BayesianNetwork
from pgmsym.notation import Graph, Structure
from pgmsym.theorems.showing import in_words
from pgmsym.theorems.theorem import (
    MORE_STATES,
    Case,
    Fact,
    Theorem,
    for_each,
    sizes,
    up_to,
)

LABELLED = sizes("every pair of labelled DAGs on up to {} nodes")
DAGS = up_to("dags", MOST_NODES)
STATES = (2, 3, 5, 7, 11)


def class_of(dag: Graph) -> list[Graph]:
    return classes(len(dag.nodes))[signature(dag)]


def _by_separation(dags: bitsliced.Dags) -> bitsliced.Labels:
    return bitsliced.classes(dags, (bits for _, bits in bitsliced.separations(dags)))


def _by_shape(dags: bitsliced.Dags, *, immoral: bool) -> bitsliced.Labels:
    edges = bitsliced.skeletons(dags).values()
    return bitsliced.classes(dags, [*edges, *bitsliced.colliders(dags, immoral=immoral)])


def _by_v_structures(n: int) -> bool:
    dags = bitsliced.labelled_dags(n)
    return bitsliced.settles(_by_shape(dags, immoral=False), _by_separation(dags))


def _by_immoralities(n: int) -> Iterator[Fact]:
    dags = bitsliced.labelled_dags(n)
    models, shapes = _by_separation(dags), _by_shape(dags, immoral=True)
    yield Fact(
        f"the statement holds on {n} nodes",
        bitsliced.settles(models, shapes) and bitsliced.settles(shapes, models),
        found=f"The {dags.count:,} on {n} nodes fall into {models.max() + 1:,} classes by "
        "d-separation.",
    )


def _neither_alone() -> Iterator[Fact]:
    for note, first, second in [
        ("The skeleton is not enough. These two DAGs share theirs.", "A -> B -> C", "A -> B <- C"),
        ("The v-structures are not enough. Neither of these DAGs has one.", "A -> B", "A; B"),
    ]:
        yield Fact(
            f"they are {graphs.equivalent(first, second)}",
            signature(Graph(first)) != signature(Graph(second)),
            note,
            shown=[Graph(first), Graph(second)],
        )


def _converse() -> Iterator[Fact]:
    g, h = Graph("A -> B -> C <- A"), Graph("C -> B -> A <- C")
    yield Fact(
        "they are equivalent, but have different v-structures",
        signature(g) == signature(h) and graphs.v_structures(g) != graphs.v_structures(h),
        "The converse fails. Take these two complete DAGs.",
        shown=[g, h],
    )
    yield from _neither_alone()


def _extra_edge() -> Iterator[Fact]:
    joined, apart = Graph("X -> Y"), Graph("X; Y")
    first, second = (set(graphs.global_independencies(each)) for each in (joined, apart))
    said = [", ".join(map(str, each)) or "nothing" for each in (first, second)]
    yield Fact(
        "the graph with the extra edge has an extra independence",
        bool(first - second),
        "Take two nodes, first with an arrow and then without it.",
        shown=[joined, apart, f"The first graph asserts {said[0]}. The second asserts {said[1]}."],
    )


def _same_distributions(dag: Graph) -> Iterator[Case]:
    network = BayesianNetwork(dag)
    return (Case(Structure("factorizes", other), network) for other in class_of(dag))


def _meek(dag: Graph) -> bool:
    common = set(dag.arrows).intersection(*(other.arrows for other in class_of(dag)))
    return graphs.essential_graph(dag) == Graph(
        nodes=dag.nodes, arrows=common, lines=set(dag.arrows) - common
    )


def _same_dimension(dag: Graph) -> bool:
    states = dict(zip(dag.nodes, STATES, strict=False))
    return len({parameter_count(BayesianNetwork(other, states)) for other in class_of(dag)}) == 1


def _describe_states(dags: Sequence[Graph]) -> str:
    counts = STATES[: max(len(dag.nodes) for dag in dags)]
    return f"{DAGS.describe(dags)}, whose nodes have {in_words([*map(str, counts)])} states in turn"


def _separable(dag: Graph) -> bool:
    held = graphs.global_independencies(dag, elementary=True)
    for a, b in combinations(dag.nodes, 2):
        separators = [s.given for s in held if s.left + s.right == (a, b)]
        common = graphs.adjacent_nodes(dag, a) & graphs.adjacent_nodes(dag, b)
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


THEOREMS = (
    Theorem(
        "v-structures-imply-equivalence",
        "If two DAGs have the same skeleton and the same v-structures, then they are equivalent.",
        for_each(_by_v_structures),
        LABELLED,
        sharpness=_converse,
    ),
    Theorem(
        "separator-lemmas",
        r"""
        Let $X$ and $Y$ be two nodes of a DAG, and call a set that d-separates them a separator.
        They have a separator if and only if they are not adjacent. In particular, if $Y$ is neither
        a parent nor a descendant of $X$, then $\mathrm{Pa}(X)$ is a separator.

        Let $M$ be adjacent to both. If $X \to M \leftarrow Y$, then $M$ lies in no separator.
        Otherwise it lies in every separator.
        """,
        for_each(_separable),
        DAGS,
    ),
    Theorem(
        "immoralities-iff-equivalence",
        """
        Let $G$ and $G'$ be DAGs on the same nodes. Then $I(G) = I(G')$ if and only if $G$ and $G'$
        have the same skeleton and the same immoralities.
        """,
        _by_immoralities,
        LABELLED,
        sharpness=_neither_alone,
    ),
    Theorem(
        "extra-edge-extra-independence",
        """
        Let $G$ and $G'$ be DAGs on the same nodes. If two nodes are adjacent in $G$ but not in
        $G'$, then $G$ asserts an independence that $G'$ does not.
        """,
        _extra_edge,
        true=False,
    ),
    Theorem(
        "equivalent-same-distributions",
        """
        Let $G$ and $G'$ be equivalent DAGs. Then every distribution that factorizes over $G$ also
        factorizes over $G'$.
        """,
        _same_distributions,
        DAGS,
        unchecked=(MORE_STATES,),
    ),
    Theorem(
        "meek-rules",
        """
        Take the skeleton of a DAG $G$, and direct the arrows of its immoralities. Then apply Meek's
        three rules, in any order, until none applies. The result is the essential graph of $G$: its
        arrows are exactly those that all the DAGs equivalent to $G$ share.
        """,
        for_each(_meek),
        DAGS,
        unchecked=("other orders of applying the rules",),
    ),
    Theorem(
        "covered-edge-reversals",
        """
        Two DAGs $G$ and $G'$ are equivalent if and only if $G$ can be changed into $G'$ by turning
        one covered arrow at a time. One turn is then enough for each edge that they direct
        differently.
        """,
        for_each(lambda dag: set(graphs.equivalence_class(dag)) == set(class_of(dag))),
        DAGS,
        unchecked=("the number of turns",),
    ),
    Theorem(
        "equivalent-same-dimension",
        """
        Let $G$ and $G'$ be equivalent DAGs, and give each variable the same states in both. Then
        their CPDs, as full tables, have the same number of free parameters.
        """,
        for_each(_same_dimension),
        replace(DAGS, describe=_describe_states),
        unchecked=("other numbers of states",),
    ),
)
