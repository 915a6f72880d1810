"""Each graph algorithm, against its literal definition on every small graph."""

from itertools import combinations, islice, pairwise, permutations, product

import pytest

import pgmsym as pg
from pgmsym import Graph, graphs
from pgmsym.graphs.signatures import classes, signature
from pgmsym.graphs.statements import all_statements

FIGURE = pg.examples.GRAPHS["chain-graph"]
DAGS = [dag for n in range(1, 6) for dag in graphs.all_dags(n)]
UNDIRECTED = [graph for n in range(1, 7) for graph in graphs.all_undirected_graphs(n)]


def subsets(nodes):
    return [
        frozenset(each)
        for size in range(len(nodes) + 1)
        for each in combinations(sorted(nodes), size)
    ]


def mixed_graphs(nodes):
    pairs = list(combinations(nodes, 2))
    for kinds in product(range(4), repeat=len(pairs)):
        edges = list(zip(pairs, kinds, strict=True))
        arrows = [pair if kind == 1 else pair[::-1] for pair, kind in edges if kind in (1, 2)]
        yield Graph(
            nodes=list(nodes), arrows=arrows, lines=[pair for pair, kind in edges if kind == 3]
        )


def closed_trails(graph):
    """Through three or more distinct nodes."""
    walks = (
        each for size in range(3, len(graph.nodes) + 1) for each in permutations(graph.nodes, size)
    )
    return [each for each in walks if graphs.is_trail(graph, (*each, each[0]))]


@pytest.mark.slow
def test_the_counts_by_enumeration():
    assert [len(set(graphs.all_dags(n, labelled=True))) for n in (3, 4, 5)] == [25, 543, 29_281]
    assert [len(classes(n)) for n in (3, 4, 5)] == [11, 185, 8_782]
    labelled = (graphs.all_undirected_graphs(n, labelled=True) for n in (3, 4, 5))
    assert [sum(map(bool, map(graphs.is_chordal, each))) for each in labelled] == [8, 61, 822]


def test_the_parts_of_the_textbook_chain_graph():
    assert set(graphs.chain_components(FIGURE)) == {
        ("A",),
        ("B",),
        ("H",),
        ("C", "D", "E"),
        ("F", "G"),
        ("I",),
    }
    assert graphs.upward_closure(FIGURE, "C") == set("ABCDE")
    assert graphs.upward_closure(FIGURE, ["C", "D", "I"]) == set("ABCDEHI")
    assert (graphs.degree(FIGURE), graphs.indegree(FIGURE, "I"), graphs.boundary(FIGURE, "C")) == (
        4,
        3,
        {"A", "D"},
    )
    assert graphs.leaves(FIGURE) == set("ABH")
    assert (
        graphs.is_path(FIGURE, "ACDEI")
        and not graphs.is_path(FIGURE, "ACIE")
        and graphs.is_trail(FIGURE, "ACIE")
    )
    assert graphs.non_descendants(FIGURE, "C") == set("ABDEH")


def test_cycles_loops_and_closures_on_every_mixed_graph_of_four_nodes():
    every, chain_graphs = list(mixed_graphs("ABCD")), 0
    for graph in every:
        loops = closed_trails(graph)
        rounds = ((*each, each[0]) for each in loops)
        cyclic = any(
            graphs.is_path(graph, r) and set(pairwise(r)) & set(graph.arrows) for r in rounds
        )
        assert graphs.is_acyclic(graph) != bool(cyclic)
        assert graphs.is_singly_connected(graph) == (not loops)
        assert graphs.is_polytree(graph) == (not loops and not graph.lines)
        closed = [
            s
            for s in subsets(graph.nodes)
            if "A" in s and all(graphs.boundary(graph, v) <= s for v in s)
        ]
        assert graphs.upward_closure(graph, "A") == frozenset.intersection(*closed)
        if cyclic:
            with pytest.raises(pg.InputError, match="cycle"):
                graphs.chain_components(graph)
        else:
            place = {v: i for i, piece in enumerate(graphs.chain_components(graph)) for v in piece}
            assert all(place[a] < place[b] for a, b in graph.arrows) and all(
                place[a] == place[b] for a, b in graph.lines
            )
            chain_graphs += 1
    assert chain_graphs == 1688
    assert {g for g in every if graphs.is_dag(g)} == set(graphs.all_dags(4, labelled=True))


def test_chain_graph_separation_gives_the_known_models():
    held = [
        s
        for s in all_statements("ABCD")
        if graphs.chain_separated("A -> C -- D <- B", s.left, s.right, s.given)
    ]
    assert sorted(map(str, held)) == ["A _|_ B", "A _|_ D | B, C", "B _|_ C | A, D"]
    chains = filter(graphs.is_acyclic, mixed_graphs("ABC"))
    models = {
        tuple(
            bool(graphs.chain_separated(g, s.left, s.right, s.given)) for s in all_statements("ABC")
        )
        for g in chains
    }
    assert len(models) == 11


def test_chordality_comes_with_its_witness_and_triangulation_mends_it():
    for graph in UNDIRECTED:
        holes = [
            c
            for c in closed_trails(graph)
            if len(c) > 3 and len(graphs.induced_subgraph(graph, c).lines) == len(c)
        ]
        answer, filled = graphs.is_chordal(graph), graphs.triangulate(graph)
        assert bool(answer) == (not holes) == (filled == graph)
        if answer:
            assert graphs.skeleton(answer.dag) == graph and not graphs.immoralities(answer.dag)
        else:
            assert answer.loop in holes
        for each in (filled, graphs.triangulate(graph, graph.nodes)):
            assert graphs.is_chordal(each) and set(graph.lines) <= set(each.lines)


@pytest.mark.slow
def test_two_graphs_that_differ_yield_a_statement_that_tells_them_apart():
    every = [*graphs.all_dags(4, labelled=True), *graphs.all_undirected_graphs(4, labelled=True)]
    models = {graph: signature(graph) for graph in every}
    for first, second in product([*graphs.all_dags(4), *graphs.all_undirected_graphs(4)], every):
        answer = graphs.equivalent(first, second)
        assert bool(answer) == (models[first] == models[second])
        if s := answer.statement:
            found = [bool(graphs.separated(g, s.left, s.right, s.given)) for g in (first, second)]
            assert found == [answer.in_first, not answer.in_first]


def test_minimal_and_minimum_separators_on_every_small_graph():
    for graph in [*DAGS, *(g for g in UNDIRECTED if len(g.nodes) <= 5)]:
        for x, y in combinations(graph.nodes, 2):
            every = [
                z for z in subsets(set(graph.nodes) - {x, y}) if graphs.separated(graph, x, y, z)
            ]
            minimal = [z for z in every if not any(other < z for other in every)]
            assert sorted(map(sorted, graphs.minimal_separators(graph, x, y))) == sorted(
                map(sorted, minimal)
            )
            assert [z for z in every if graphs.is_minimal_separator(graph, x, y, z)] == minimal
            least = graphs.minimum_separator(graph, x, y)
            assert least in every and len(least) == len(every[0]) if every else least is None


def test_a_minimal_separator_need_not_be_a_minimum_one_and_may_not_exist():
    graph = "S -> H -> U -> T <- V <- H"
    assert graphs.is_minimal_separator(graph, "S", "T", ["U", "V"])
    assert graphs.minimum_separator(graph, "S", "T") == {"H"}
    assert not graphs.is_minimal_separator("R -> U -> K <- V <- R", "R", "K", ["U"])
    assert list(graphs.minimal_separators("P -> Q -> R", "Q", "R")) == []
    assert list(graphs.minimal_separators("P -> Q <- R", "P", "R")) == [frozenset()]


def test_a_blocked_trail_is_listed_with_the_node_that_blocks_it():
    (trail,) = graphs.trails("U -> K <- V", "U", "V", given={})
    assert (trail.active, str(trail)) == (
        False,
        "U -> K <- V: blocked at K, a collider with no given descendant",
    )
    assert [str(t) for t in graphs.trails("U -- K -- V", "U", "V", "K")] == [
        "U -- K -- V: blocked at K, which is given"
    ]
    assert list(graphs.trails("U; V", "U", "V")) == []


def test_trails_come_lazily_where_there_are_astronomically_many():
    complete = Graph(arrows=combinations([f"X{i:02}" for i in range(30)], 2))
    assert len({trail.nodes for trail in islice(graphs.trails(complete, "X00", "X29"), 50)}) == 50


def test_a_listing_of_independences_leaves_none_out():
    listed = graphs.global_independencies("P -> Q -> R -> S", elementary=True)
    assert sorted(map(str, listed)) == [
        "P _|_ R | Q",
        "P _|_ R | Q, S",
        "P _|_ S | Q",
        "P _|_ S | Q, R",
        "P _|_ S | R",
        "Q _|_ S | P, R",
        "Q _|_ S | R",
    ]
    assert pg.Independence("U", "V") in graphs.global_independencies("U -> M -> K <- N <- V")
    assert pg.Independence("U", "V", "R") in graphs.global_independencies("R -> U -> K <- V <- R")
    assert pg.Independence("U", "V", "K") not in graphs.global_independencies("U -> K <- V; K -> L")
    assert graphs.non_descendants("P -> Q -> R", "P") == set()
    assert graphs.local_independencies("P -> Q") == []


def test_a_shielded_collider_does_not_break_equivalence():
    assert graphs.equivalent("P -> Q -> R <- P", "R -> Q -> P <- R")
    assert len(list(graphs.equivalence_class("P -> Q -> R -> S"))) == 4
    twins = [pg.examples.GRAPHS[name] for name in ("skeleton-twin", "skeleton-twin-reversed")]
    assert twins[1] in (members := list(graphs.equivalence_class(twins[0]))) and len(members) == 3


def test_the_extended_student_moralizes_and_reduces_as_in_the_textbook():
    network = pg.examples.extended_student()
    moral = graphs.moralize(network.graph)
    assert set(moral.lines) - set(graphs.skeleton(network.graph).lines) == {
        ("D", "I"),
        ("L", "S"),
        ("G", "J"),
    }
    assert not graphs.is_chordal(moral)
    assert pg.analysis.reduced(network, "G=1, S=0").graph == Graph("C -- D -- I; L -- J -- H")


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: graphs.separated("U -> K", "U", "K", "U"), "must not overlap"),
        (lambda: graphs.trails("U -> K", "U", "X"), "No node 'X'"),
        (lambda: graphs.immoralities("A -- B"), "has no direction"),
        (lambda: graphs.essential_graph("A -> B -> C -> A"), "is a cycle"),
        (lambda: graphs.chain_separated("A -> B -- C -> A", "A", "B"), "lies on a cycle"),
        (lambda: graphs.triangulate("A -- B", ["A"]), "leaves out B"),
        (lambda: graphs.minimal_imap("A -> B", ["A", "A"]), "appears twice"),
    ],
)
def test_bad_input_is_refused_at_once(action, message):
    with pytest.raises(pg.InputError, match=message):
        action()
