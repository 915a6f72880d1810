"""Graphs from dagitty and bnlearn, and out as DOT and TikZ."""

import re
import shutil
import subprocess
from itertools import combinations

import networkx
import pygraphviz
import pytest
from hypothesis import given, settings

import pgmsym as pg
from pgmsym import Graph, strategies
from pgmsym.formats import from_networkx, to_dot, to_networkx, to_tikz

AWKWARD = Graph(
    arrows=[('say "a"\\', "node"), ("node", r"\input{x} $&lt;%"), ("é_1", "X1'")],
    lines=[("X1'", "node")],
)


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("[A][B|A][C|A:B][D]", "A -> B -> C <- A; D"),
        (" [blood pressure|Âge] \n[Âge]", 'Âge -> "blood pressure"'),
        ("dag{a->b->c<-d}", "a -> b -> c <- d"),
        ("dag { a -> b b -> c; d }", "a -> b -> c; d"),
        ("DAG { {a b} -> {c -> d} }", "a -> c <- b; a -> d <- b; c -> d"),
        ("pdag { x -- y -> z }", "x -- y -> z"),
        (
            'dag {\r\nbb="0,0,1,1"\r\n"x 1" [exposure,pos="-1.2,0.5"]\r\ny.2 [outcome]\r\n'
            '"x 1" -> y.2 [pos="0,1"]\r\n}',
            '"x 1" -> y.2',
        ),
        ("// mine\ndigraph G { node [shape=box] a -> b [dir=back] /* } */ }", "b -> a"),
        ("dag -> graph; mag", "dag -> graph; mag"),
    ],
)
def test_the_text_of_other_tools_is_a_graph(text, graph):
    assert Graph(text) == Graph(graph)


def test_a_bidirected_edge_is_a_latent_parent_and_is_said_to_be():
    with pytest.warns(UserWarning, match=r"a <-> b is read as a latent parent, U\(a,b\)"):
        graph = Graph("dag { b <-> a <- c }")
    assert (graph, graph.latent) == (Graph("c -> a <- U(a,b) -> b"), ("U(a,b)",))
    assert not pg.check("c _|_ b | a", graph)
    assert list(pg.graphs.minimal_separators(graph, "a", "b")) == []


def test_a_latent_node_is_offered_in_no_separator_blanket_or_statement(tmp_path):
    graph = Graph("dag { x <- u -> m -> y; u [latent] }")
    pg.save(graph, tmp_path / "a.json")
    copies = pg.load(tmp_path / "a.json"), Graph(to_dot(graph)), from_networkx(to_networkx(graph))
    for each in (graph, *copies):
        assert list(pg.graphs.minimal_separators(each, "x", "y")) == [{"m"}]
    assert pg.graphs.minimum_separator(graph, "x", "m") is None
    assert not pg.graphs.is_minimal_separator(graph, "x", "y", "u")
    assert pg.graphs.markov_blanket(graph, "x") == {"m"}
    only = [pg.Independence("x", "y", "m")]
    assert pg.graphs.global_independencies(graph) == pg.graphs.local_independencies(graph) == only
    assert pg.analysis.independencies(graph) == only


@settings(max_examples=40)
@given(strategies.dags(min_nodes=4, max_nodes=6))
def test_separators_and_blankets_with_a_latent_node_are_those_of_their_definitions(dag):
    x, y, hidden, *rest = dag.nodes
    graph = Graph(dag, latent=hidden)

    def least(among, works):
        sets = [frozenset(s) for k in range(len(among) + 1) for s in combinations(among, k)]
        return {s for s in sets if works(s) and not any(works(t) for t in sets if t < s)}

    assert set(pg.graphs.minimal_separators(graph, x, y)) == least(
        rest, lambda s: pg.graphs.separated(dag, x, y, s)
    )
    others = {y, *rest}
    assert {pg.graphs.markov_blanket(graph, x)} == least(
        others, lambda s: s == others or pg.graphs.separated(dag, x, others - s, s)
    )


CAUSAL_LEARN = """digraph { fontsize=18; dpi=200;
0 [label=X1]; 1 [label=X2]; 2 [label=X3]; 3 [label=X4];
0 -> 1 [dir=both, arrowtail=none, arrowhead=none];
0 -> 2 [dir=both, arrowtail=none, arrowhead=normal];
2 -> 3 [dir=both, arrowtail=normal, arrowhead=none]; }"""
DOT = [
    (CAUSAL_LEARN, "X2 -- X1 -> X3 <- X4"),
    ('digraph { edge [dir=none] "a" -> "b" ; edge [dir=forward] "b" -> "c" ; }', "a -- b -> c"),
    ("digraph { a -> b [arrowhead=none]; b -> c [style=invis] }", "a -- b; c"),
    ('digraph { a -> b [style="bold,invis"]; b -> c [arrowhead=vee] }', "a; b -> c"),
    ("digraph { { edge [style=invis]; rank=same; a -> b } a -> c }", "a -> c; b"),
    ("digraph { subgraph cluster_1 { label=plate; a -> b } c -> {a b} }", "c -> a -> b <- c"),
    ("graph { a -- b [dir=forward]; b:n -- c:s }", "a -> b -- c"),
    ("strict digraph { a -> b; a -> b [dir=back] }", "b -> a"),
    ('digraph { smoke [label="Smoker?"]; smoke -> lung }', "smoke -> lung"),
    ('digraph { n0 [label=<X<sub>1</sub>>]; n1 [label="A &amp; B"]; n0 -> n1 }', 'X1 -> "A & B"'),
]


@pytest.mark.parametrize(("text", "graph"), DOT)
def test_an_edge_of_dot_is_what_graphviz_draws(text, graph):
    assert Graph(text) == Graph(graph)
    svg = pygraphviz.AGraph(string=text).draw(format="svg", prog="dot").decode()
    drawn = [edge.partition("</g>")[0] for edge in svg.split('class="edge"')[1:]]
    heads = sorted(edge.count("<polygon") for edge in drawn if "<path" in edge)
    assert heads == [0] * len(Graph(graph).lines) + [1] * len(Graph(graph).arrows)


def test_the_marks_of_dot_count_on_a_networkx_graph_too():
    assert Graph(networkx.DiGraph([("a", "b", {"dir": "back"})])) == Graph("b -> a")
    with pytest.raises(pg.InputError, match="mean something else"):
        Graph(networkx.Graph([("a", "b", {"marks": {"a": "-", "b": ">"}})]))


def test_an_essential_graph_gives_its_class_back():
    for dag in pg.graphs.all_dags(4):
        members = set(pg.graphs.equivalence_class(dag))
        assert set(pg.graphs.equivalence_class(pg.graphs.essential_graph(dag))) == members
    with pytest.raises(pg.InputError, match="neither a DAG nor the essential graph"):
        list(pg.graphs.equivalence_class("A -> B -- C"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[A][B|C]", "C, a parent of B, has no brackets of its own"),
        ("[A][A]", "A has two pairs of brackets"),
        ("[A][B|A", "written like [A][B|A][C|A:B].\nAt column 4"),
        ("[A][B|]", "written like"),
        ("dag {\n a -> b\n c => d }", "At line 3"),
        ("dag { a -> b", "A '}' is missing"),
        ("dag { x-1 -> y }", "Put a name with a hyphen in quotes"),
        ("dag { x -> s <- y; s [selected] }", "s is marked selected, so is taken as given"),
        ("dag { x -> z -> y; z [adjusted,pos=1] }", "write z after the bar of each claim"),
        ("dag { x -> y [style=invis] }", "means nothing in dagitty's text"),
        ("digraph { a -> b [dir=both, arrowtail=odot] }", "A circle belongs to a PAG"),
        ("digraph { a -> b [arrowhead=tee] }", "is no arrowhead"),
        ("digraph { a -> b [dir=none, style=dashed] }", "may be a hidden common cause"),
        ("digraph { a [style=invis]; a -> b }", "a is invisible"),
        ("digraph { 0 [label=X]; 1 [label=X] }", "both labelled X"),
        ("digraph { a [label=b]; b [label=a]; a -> b }", "which is the id of another node"),
        ("digraph { a -> }", "Syntax error in a DOT graph"),
        ("mag { a -> b }", "MAG or a PAG"),
        ("dag { a @-> b }", "A circle belongs to a PAG"),
        ("dag { a -> b -> a }", "is a cycle"),
    ],
)
def test_a_graph_that_cannot_be_read_says_why(text, message):
    with pytest.raises(pg.InputError, match=re.escape(message)):
        Graph(text)


def test_lists_and_keywords_mean_what_they_do_in_their_own_language():
    assert Graph("digraph { Node [shape=box, color=red]; a, b -> c }") == Graph("a -> c <- b")
    assert Graph('dag { node [pos="1,-2"] a [pos="0,0",exposure] }').nodes == ("a", "node")


def test_graphviz_reads_the_dot_and_draws_each_name_as_it_is():
    drawn = pygraphviz.AGraph(string=to_dot(AWKWARD, observed="node"))
    assert (drawn.number_of_nodes(), drawn.number_of_edges()) == (5, 4)
    svg = drawn.draw(format="svg", prog="dot").decode()
    assert r">\input{x} $&amp;lt;%</text>" in svg
    assert ">say &quot;a&quot;\\</text>" in svg


@settings(max_examples=20)
@given(strategies.dags() | strategies.undirected_graphs())
def test_a_graph_comes_back_from_dot_and_from_networkx(graph):
    for each in (graph, AWKWARD):
        assert Graph(to_dot(each)) == each == from_networkx(to_networkx(each))
    places = re.findall(r"at \((.*?)\)", to_tikz(graph))
    assert len(set(places)) == len(graph.nodes)


def test_a_network_comes_back_from_networkx_with_its_states():
    for name in ("student", "misconception", "job-tree", "cancelling-gaussian"):
        model = pg.examples.BY_NAME[name]()
        assert from_networkx(to_networkx(model)) == model
    assert to_networkx(pg.examples.student()).nodes["G"]["states"] == (1, 2, 3)


def test_an_edge_bends_around_a_node():
    assert "(n0) to[bend left=40] (n2)" in to_tikz("A -> B -> C <- A")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_tikz_compiles(tmp_path):
    pictures = [to_tikz(each) for each in (AWKWARD, *pg.examples.GRAPHS.values())]
    opening = r"\documentclass{article}\usepackage{tikz}\begin{document}"
    (tmp_path / "a.tex").write_text("\n\n".join([opening, *pictures, r"\end{document}"]), "ascii")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
