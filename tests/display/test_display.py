"""Values show themselves, and a name stays text wherever it is shown."""

import pickle
import re
import shutil
import subprocess
import sys
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
import sympy
from kernel.rule_examples import EXAMPLES, WITNESSES

import pgmsym as pg
from pgmsym.display import beside, latex
from pgmsym.display.parts import Steps
from pgmsym.display.picture import MOST_NODES, Picture
from pgmsym.display.plates import Plates
from pgmsym.errors import InputError
from pgmsym.examples import job_tree, misconception, or_gate, student
from pgmsym.grading.figures import Figure, pages
from pgmsym.graphs.drawing import draw
from pgmsym.logic.formulas import Independence

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = [
    "<b>",
    "a_b%",
    "\\N",
    "ends in \\",
    'say "x"',
    "&lt; & &#65;",
    "$x$",
    "#{~^|}",
    "[a]--*",
    "\\input{x}",
    "é θ 雨",
]
WRONG = "1. A _|_ B | C given\n2. A _|_ C | B given\n3. A _|_ B, C intersection, 1, 2"


def tree(markup):
    return ElementTree.fromstring(markup.replace("<br>", "<br/>"))


def words(element):
    return "".join(element.itertext())


def nodes(markup):
    """Each label, with the shapes around it."""
    groups = (g for g in tree(markup).iter(f"{SVG}g") if g.get("class") == "node")
    return {words(g.find(f"{SVG}text")): [s for s in g if s.tag != f"{SVG}text"] for g in groups}


def edges(markup):
    return [g for g in tree(markup).iter(f"{SVG}g") if g.get("class") == "edge"]


def shaded(markup):
    return {name for name, shapes in nodes(markup).items() if shapes[0].get("fill") != "white"}


def strokes(markup):
    """How each edge would look in black and white."""
    paths = (edge.find(f"{SVG}path").attrib for edge in edges(markup))
    return sorted(
        "dashed" if "stroke-dasharray" in p else "thick" if "stroke-width" in p else "plain"
        for p in paths
    )


def rows(value):
    return [[words(cell) for cell in row] for row in tree(value._repr_html_()).iter("tr")]


def awkward(name):
    """A collider in which a variable, a state and a symbol all bear the name."""
    p = sympy.Symbol(f"{name}!")
    network = pg.BayesianNetwork(
        pg.Graph(arrows=[(name, "C"), ("B", "C")]),
        states={name: [name, "other"]},
        cpds=[pg.TableCPD(name, [], [1 - p, p])],
    )
    verdicts = [pg.check(Independence(name, "B", given), network) for given in ((), "C")]
    return network, verdicts


def test_a_mixed_graph_has_heads_only_on_its_arrows():
    svg = pg.Graph("A -> B <- C; C -- D; E")._repr_svg_()
    assert set(nodes(svg)) == set("ABCDE")
    assert sorted(len(edge.findall(f"{SVG}polygon")) for edge in edges(svg)) == [0, 1, 1]


def test_observed_is_shaded_deterministic_doubled_and_a_factor_square():
    svg = draw("A -> B; B -- f", observed="A", deterministic=["B"], factors={"f"}).svg
    shapes = {name: [s.tag.removeprefix(SVG) for s in each] for name, each in nodes(svg).items()}
    assert shapes == {"A": ["ellipse"], "B": ["ellipse", "ellipse"], "f": ["polygon"]}
    assert shaded(svg) == {"A"}


def test_a_separation_marks_its_trail_without_colour():
    graph = "D -> G <- I -> S; G -> L"
    page = pg.graphs.separated(graph, "D", "I", given="L")._repr_html_()
    assert strokes(page) == ["dashed", "plain", "thick", "thick"]
    assert shaded(page) == {"L"}
    assert set(strokes(pg.graphs.separated(graph, "D", "I")._repr_html_())) == {"plain"}


def test_the_picture_is_no_part_of_a_separations_value():
    assert pg.graphs.separated("A; B", "A", "B") == pg.graphs.Separation(None)


def test_draw_refuses_what_is_not_in_the_graph():
    with pytest.raises(InputError, match=r"No node 'rain' in this graph\. Did you mean 'Rain'"):
        draw("Rain -> Wet", observed="rain")
    with pytest.raises(InputError, match="The trail joins A and B"):
        draw("A; B", trail=pg.graphs.separated("A -> B", "A", "B").trail)
    with pytest.raises(InputError, match=r"\.trail"):
        draw("A -> B", trail="A -> B")


def test_a_large_graph_falls_back_to_text():
    graph = pg.Graph(arrows=pairwise(f"X{i}" for i in range(MOST_NODES + 1)))
    assert graph._repr_svg_() is None
    page = pg.BayesianNetwork(graph)._repr_html_()
    assert "<svg" not in page and f"at most {MOST_NODES} nodes" in page and len(page) < 2000
    with pytest.raises(InputError, match="at most"):
        _ = draw(graph).svg


def test_without_pygraphviz_a_notebook_gets_text(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert pg.Graph("A -> B")._repr_svg_() is None
    text = words(tree(pg.check("A _|_ C | B", "A -> B <- C")._repr_html_()))
    assert "A -> B; C -> B" in text and "Observed (shaded): B." in text
    assert "A -- B" in beside({"a": pg.Graph("A -> B"), "b": pg.Graph("A -- B")})._repr_html_()
    with pytest.raises(InputError, match=re.escape('pip install ".[draw]"')):
        _ = draw("A -> B").svg


def test_tables_hold_their_entries():
    factor = pg.Factor("A", {0: "1/3", 1: "w**2"})
    assert rows(factor) == [["A", "value"], ["0", "1/3"], ["1", "w**2"]]
    assert r"0 & $\frac{1}{3}$ \\" in factor.latex() and "1 & $w^{2}$" in factor.latex()
    assert rows(pg.Joint("A", {1: 1})) == [["A", "P"], ["1", "1"]]
    assert rows(pg.BayesianNetwork("A -> B").marginal("B")) == []


def test_each_kind_of_cpd_has_a_table():
    assert rows(or_gate().cpds["C"])[1:3] == [["0", "0", "1", "0"], ["0", "1", "0", "1"]]
    assert rows(job_tree().cpds["J"])[:2] == [["branch", "J=0", "J=1"], ["A=0", "4/5", "1/5"]]
    assert r"$\theta_{G}(2 \mid D{=}0,I{=}1)$" in student().generic().cpds["G"].latex()


def test_a_cpd_outside_a_network_shows_what_it_knows():
    by_label = pg.TableCPD("B", "A", {0: {"y": 1, "n": 0}, 1: {"n": 1, "y": 0}})
    assert rows(by_label) == [["A", "B=y", "B=n"], ["0", "1", "0"], ["1", "0", "1"]]
    mixed = pg.TableCPD("B", "A", {0: [1, 0], 1: {"n": 1, "y": 0}})
    assert rows(mixed) == [["A", "column 1", "column 2"], ["0", "1", "0"], ["1", "n: 1", "y: 0"]]
    numbered = pg.TableCPD("B", "A", {0: [1, 0], 1: {1: 1, 0: 0}})
    assert rows(numbered) == [["A", "B=0", "B=1"], ["0", "1", "0"], ["1", "0", "1"]]
    assert rows(numbered) == rows(pg.BayesianNetwork("A -> B", cpds=[numbered]).cpds["B"])
    assert "BayesianNetwork" in pg.DeterministicCPD("B", "A", abs)._repr_html_()


def test_a_long_table_is_cut_as_its_text_is():
    factor = pg.Factor("A", dict.fromkeys(range(100), 1))
    assert len(rows(factor)) == len(str(factor).splitlines()) == 42
    assert rows(factor)[-1] == ["... and 60 more rows"] and "60 more rows" in factor.latex()


def test_an_integer_too_long_for_python_to_print_is_typeset():
    assert "1" + "0" * 5000 in pg.Factor("A", {0: 10**5000, 1: 1}).latex()


def test_a_bayesian_network_doubles_its_deterministic_nodes():
    assert [name for name, s in nodes(or_gate()._repr_html_()).items() if len(s) == 2] == ["C"]


def test_a_markov_network_is_a_factor_graph_where_it_has_factors():
    page = misconception()._repr_html_()
    squares = [name for name, (shape,) in nodes(page).items() if shape.tag == f"{SVG}polygon"]
    assert sorted(squares) == ["φ1", "φ2", "φ3", "φ4"] and len(edges(page)) == 8
    assert "φ1(A, B)" in page and r"$\phi_{1}(A, B)$" in misconception().latex()
    assert set(nodes(misconception().generic()._repr_html_())) == set("ABCD")


def test_a_refutation_shows_its_trail_tables_and_numbers():
    verdict = pg.check("D _|_ I | L=1", student().generic())
    for each in (verdict, pg.recheck(verdict.certificate)):
        page = each._repr_html_()
        assert shaded(page) == {"L"} and strokes(page) == ["dashed", "plain", "thick", "thick"]
        assert "<table" in page and "= 3/8, but" in page and "<strong>refuted" in page
    fragment = verdict.explain(format="latex")
    assert r"$D \perp I \mid L{=}1$" in fragment and r"\begin{tabular}" in fragment
    assert r"$P(D{=}1 \mid L{=}1) = 1/2$" in fragment


def test_a_refutation_names_its_trail_once_in_each_format():
    verdict = pg.check("A _|_ B | C", pg.BayesianNetwork("A -> C <- B"))
    for text in (
        words(tree(verdict._repr_html_())),
        verdict.explain(),
        verdict.explain(format="latex"),
    ):
        assert text.lower().count("active trail") == 1


def heights(graph):
    return {name: float(s.get("cy")) for name, (s,) in nodes(draw(graph).svg).items()}


def test_each_component_of_a_chain_graph_is_drawn_on_one_row():
    y = heights("A -> C -- D -- E <- B; D -> F -- G")
    assert y["A"] == y["B"] < y["C"] == y["D"] == y["E"] < y["F"] == y["G"]


def test_a_component_that_is_a_path_is_drawn_end_to_end():
    drawn = nodes(draw("B -- A -- C; A -> D").svg)
    assert sorted("ABC", key=lambda name: float(drawn[name][0].get("cx")))[1] == "A"


def test_arrows_still_point_down_where_a_line_closes_a_directed_cycle():
    y = heights("A -> B -> C; A -- C")
    assert y["A"] < y["B"] < y["C"]


def places(markup):
    """For each picture, the centre of each round node."""
    return [
        {v: complex(float(s[0].get("cx")), float(s[0].get("cy"))) for v, s in nodes(svg).items()}
        for svg in re.findall(r"<svg.*?</svg>", markup, flags=re.S)
    ]


def row_of(*values):
    return places(beside({str(i): value for i, value in enumerate(values)})._repr_html_())


def in_line(at, names, step=1):
    """Whether the nodes follow each other in the direction of the step."""
    moves = [(at[b] - at[a]) / step for a, b in pairwise(names)]
    return all(move.real > 36 and abs(move.imag) < 0.1 for move in moves)


@pytest.mark.parametrize(
    "texts",
    [
        ["D -> G <- I -> S; G -> L", "D -- G -- I -- S; G -- L; D -- I", "D; I -> S"],
        ["A -> B -> C; A -> C", "C -> B -> A; C -> A"],
        ["A -> B -> C -> D; A -> D; A -> C; B -> D", "A -> B -> C -> D"],
        ["A -- B -- C -- D -- A", "A -- B -- C -- D -- A -- C", "A -- B -- C -- D -- A; B -- D"],
    ],
)
def test_related_graphs_share_their_places_and_no_edge_meets_a_node_or_an_edge(texts):
    graphs = [*map(pg.Graph, texts)]
    row = row_of(*graphs)
    for graph, at in zip(graphs, row, strict=True):
        assert at == pytest.approx({v: row[0][v] for v in graph.nodes}, abs=0.1)
        ends = [*graph.arrows, *graph.lines]
        dots = {(a, b): [at[a] + (at[b] - at[a]) * k / 50 for k in range(51)] for a, b in ends}
        for edge, line in dots.items():
            assert all(abs(p - at[v]) > 20 for p in line for v in at if v not in edge)
        for e, f in (pair for pair in combinations(ends, 2) if len({*pair[0], *pair[1]}) == 4):
            assert min(abs(p - q) for p in dots[e] for q in dots[f]) > 5


def test_models_separations_and_the_figures_of_a_question_share_places_too():
    dag = student().graph
    moral = pg.graphs.moralize(dag)
    row = row_of(student(), draw(moral, deterministic="G"), pg.graphs.separated(dag, "D", "I", "L"))
    assert row[0] == row[1] == row[2]
    one, other = places("".join(pages([Figure(dag), Figure(moral)])))
    assert one == other


def test_a_chain_a_fork_and_a_collider_stand_on_one_line():
    row = row_of(*map(pg.Graph, ["X <- M -> Y", "X -> M <- Y", "X -> M -> Y"]))
    assert all(in_line(at, "XMY") for at in row)


def test_unrelated_graphs_keep_their_own_layouts():
    graphs = [*map(pg.Graph, ["A -- B -- C", "B -- A -- C", "X -> Z <- Y"])]
    assert row_of(*graphs) == [places(graph._repr_svg_())[0] for graph in graphs]


@pytest.mark.parametrize("edge", [" -- ", " -> "])
def test_a_path_is_straight_and_runs_down_if_it_is_too_wide_for_a_phone(edge):
    for names, step in (("BADCE", 1), ("BADCEFGHIJ", 1j)):
        assert in_line(places(draw(edge.join(names)).svg)[0], names, step)


def test_a_ring_is_regular():
    (at,) = places(draw("A -- C -- B -- E -- D -- A").svg)
    for order in ("ACBEDA", "ABDCEA"):
        sides = [abs(at[a] - at[b]) for a, b in pairwise(order)]
        assert max(sides) - min(sides) < 0.1


@pytest.mark.parametrize("name, edge", [("{}({})", " -> "), ("{}{}", " -- ")])
def test_time_runs_from_left_to_right_in_straight_rows(name, edge):
    hidden, seen = ([name.format(v, t) for t in range(8, 12)] for v in "YX")
    text = "; ".join(map(edge.join, [hidden, *zip(hidden, seen, strict=True)]))
    (at,) = places(draw(text).svg)
    assert in_line(at, hidden) and in_line(at, seen)
    assert all(in_line(at, pair, 1j) for pair in zip(hidden, seen, strict=True))


def test_a_picture_is_a_value():
    picture = draw("A -- B -- C")
    assert picture.svg == draw("A -- B -- C").svg
    assert {pickle.loads(pickle.dumps(picture))} == {picture}


def test_a_picture_has_a_text_alternative():
    svg = tree(draw("A -> B", observed="B").svg)
    assert (svg.get("role"), svg.get("aria-label")) == ("img", "A -> B. Observed (shaded): B.")
    long = tree(Picture((), (), "A; " * 1000, ("A legend.",)).svg).get("aria-label")
    assert len(long) < 500 and long.endswith("... A legend.")
    assert 'aria-label="X. Plate i: X."' in Plates.of({"X": frozenset("i")}, [])._repr_html_()
    for name in AWKWARD:
        page = tree(Picture((), (), name)._repr_html_())
        assert page.find(f".//{SVG}svg").get("aria-label") == f"{name}."


def test_a_proof_shows_its_steps_and_no_trail():
    verdict = pg.check("D _|_ I", student())
    assert len(list(tree(verdict._repr_html_()).iter("li"))) == 3
    assert set(strokes(verdict._repr_html_())) == {"plain"}
    fragment = verdict.explain(format="latex")
    assert fragment.count(r"\item") == 3 and "A product of that shape" in fragment


def test_a_sum_is_one_formula():
    fragment = pg.check("P(A) = sum(B, P(A, B))").explain(format="latex")
    assert r"$P(A) = \operatorname{sum}(B, P(A, B))$" in fragment


def test_steps_are_never_nested_deeper_than_latex_allows():
    steps = []
    for _ in range(6):
        steps = [("step", steps)]
    fragment = latex.fragment([Steps(steps)], str)
    assert fragment.count(r"\begin{enumerate}") == 3 and r"\item[1.1.1.1.1.1.]" in fragment


def test_a_proof_report_shows_its_fault():
    report = pg.check_proof(WRONG)
    assert "<strong>Line 3: needs positivity.</strong>" in report._repr_html_()
    assert r"\textbf{Line 3: needs positivity.}" in report.explain(format="latex")
    assert "The proof is right" in pg.check_proof(WRONG, positive=True)._repr_html_()


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match='"text" or "latex"'):
        pg.check("A _|_ B", "A; B").explain(format="html")


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_text_in_a_notebook(name):
    network, verdicts = awkward(name)
    assert name in nodes(draw(network.graph).svg)
    assert rows(network.cpds[name])[1][1] == f"{name}!"
    for value in (network, *verdicts):
        page = value._repr_html_()
        assert name in nodes(page) and not list(tree(page).iter("b"))
        assert not re.search(r"(?<!span>)[$\\]", page)


def test_a_name_stays_text_in_latex():
    fragment = pg.Factor("a_b%", {"<b>": 1, "\\x": 2}).latex()
    assert r"a\_b\%" in fragment and r"\textless{}b\textgreater{}" in fragment
    assert r"\textbackslash{}x" in fragment


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles(tmp_path):
    verdicts = [pg.check(claim, **rest) for claim, _, rest in (EXAMPLES | WITNESSES).values()]
    values = [job_tree(), misconception(), student().generic().cpds["G"]]
    for network, own in map(awkward, AWKWARD):
        values += [network, network.cpds["C"]]
        verdicts += own
    body = [value.latex() for value in values]
    body += [each.explain(format="latex") for each in (*verdicts, pg.check_proof(WRONG))]
    opening = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    (tmp_path / "a.tex").write_text("\n\n".join([opening, *body, r"\end{document}"]), "ascii")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Missing character" not in (tmp_path / "a.log").read_text(errors="replace")
