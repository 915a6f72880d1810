"""Hugin's, GeNIe's and Microsoft's files, and the orders in which other tools write tables."""

import re
from fractions import Fraction

import pytest

import pgmsym as pg

ROWS = {("no", "x"): 1, ("no", "y"): 2, ("no", "z"): 3, ("yes", "x"): 4, ("yes", "y"): 5}
ROWS[("yes", "z")] = 6
RIGHT = pg.BayesianNetwork(
    "A -> C <- B",
    {"A": ["no", "yes"], "B": ["x", "y", "z"], "C": ["é", "50 %"]},
    [
        pg.TableCPD("A", [], ["1/4", "3/4"]),
        pg.TableCPD("B", [], ["1/5", "3/10", "1/2"]),
        pg.TableCPD("C", ["A", "B"], {row: [f"{k}/10", f"{10 - k}/10"] for row, k in ROWS.items()}),
    ],
)
NET = """net { node_size = (50 50); HR_Desc = "A {b}; 5% \\"c\\""; }
node A { label = "Is it?"; states = ("no" "yes"); }  % A comment; {
discrete node B { states = (x y z ); }
node C{ states = ("é" "50 %"); position = (1 2); }
potential (A |){ data = (0.25 0.75); }
potential ( B ) { data = ( 0.2 0.3 0.5 ); experience = ( 1 ); }
potential (C | A B) {
  data = (((0.1 0.9) (0.2 0.8) (0.3 0.7))  % A=no
          ((0.4 0.6) (0.5 0.5) (0.6 0.4)));
}
"""
DSC = """belief network "unknown"
node A { name : "Is it?"; type : discrete [ 2 ] = { "no", "yes" }; position : (1, 2); }
node B { type : discrete[3] = {"x", "y", "z"}; }  // A comment.
node C { type : discrete [ 2 ] = { "é", "50 %" }; }
probability ( A ) { 0.25, 0.75; }
probability ( B ) { 0.2, 0.3, 0.5; }
probability ( C | A, B ) {
  (0, 0) : 0.1, 0.9; (1, 0) : 0.4, 0.6; (0, 1) : 0.2, 0.8;
  (1, 2) : 0.6, 0.4; (0, 2) : 0.3, 0.7; default : 0.5, 0.5;
}
"""
IN_ORDER = "0.1 0.9 0.2 0.8 0.3 0.7 0.4 0.6 0.5 0.5 0.6 0.4"
FIRST_FASTEST = "0.1 0.9 0.4 0.6 0.2 0.8 0.5 0.5 0.3 0.7 0.6 0.4"
XDSL = f"""<?xml version="1.0" encoding="UTF-8"?>
<smile version="1.0" id="N"><nodes>
<cpt id="A"><state id="no"/><state id="yes"/><probabilities>0.25 0.75</probabilities></cpt>
<cpt id="B"><state id="x"/><state id="y"/><state id="z"/>
<probabilities>0.2 0.3 0.5</probabilities><property id="p">q</property></cpt>
<cpt id="C"><state id="é"/><state id="50 %"/><parents>A B</parents>
<probabilities>{IN_ORDER}</probabilities></cpt>
</nodes><extensions><genie app="GeNIe 3.0"><node id="A"><name>Is it?</name></node></genie>
</extensions></smile>
"""
FILES = {"a.net": NET, "a.dsc": DSC, "a.xdsl": XDSL}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_each_format_gives_the_same_network_in_each_encoding(load, name, encoding):
    assert load(FILES[name].replace("\n", "\r\n").encode(encoding), name) == RIGHT


def test_other_spellings_of_those_formats(load):
    assert load(f"class N\n{{\n inputs = ();\n{NET.partition(chr(10))[2]}}}", "a.net") == RIGHT
    numbered = 'node N { subtype = %s; states = ("" ""); state_values = (%s); }'
    for kind, values, states in [("number", "3 5", "3/5"), ("interval", "0 1 9", "0 - 1/1 - 9")]:
        text = numbered % (kind, values) + "potential (N) { data = (0.5 0.5); }"
        assert load(text, "a.net").states["N"] == tuple(states.split("/"))
    copy = (
        '<deterministic id="D"><state id="u"/><state id="v"/><parents>B</parents>'
        "<resultingstates>v u v</resultingstates></deterministic></nodes>"
    )
    assert load(XDSL.replace("</nodes>", copy), "a.xdsl").prob("D=v") == Fraction(7, 10)
    agrum = XDSL.replace(IN_ORDER, FIRST_FASTEST).replace("GeNIe 3.0", "aGrUM 3.3.1")
    assert load(agrum, "a.xdsl").prob("C=é | A=no, B=y") == Fraction(1, 5)


def test_evidence_that_samiam_saved_leaves_the_network_as_it_is(load, tmp_path):
    pg.save(RIGHT, tmp_path / "a.xbif")
    text = (tmp_path / "a.xbif").read_text("utf-8")
    with pytest.warns(UserWarning, match="without the evidence on A"):
        assert load(text.replace("</VAR", "<OBSERVED>no</OBSERVED></VAR", 1), "b.xbif") == RIGHT


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("a.net", "discrete node B", "decision B", "line 3: Only discrete chance nodes"),
        ("a.net", "discrete node", "continuous node", "not 'continuous node B'"),
        ("a.net", "data = (0.25 0.75)", "model_data = (Uniform(0, 1))", "line 5: The potential of"),
        ("a.net", "(0.6 0.4)", "(0.6)", "line 7: The table of C needs 12 numbers"),
        ("a.net", "0.4)));\n}", "0.4)));", "line 7: This { is never closed"),
        ("a.dsc", "(1, 2) : 0.6", "(1, 3) : 0.6", "line 9: B has no state at position '3'"),
        ("a.dsc", "default :", "(0, 0) :", "the row A=no, B=x is given twice"),
        ("a.dsc", "default :", "function : max; (1, 1) :", "Only rows of numbers are read"),
        ("a.dsc", "[3]", "[4]", "line 3: B declares 4 states"),
        ("a.xdsl", "</nodes>", '<noisymax id="N"/></nodes>', "change its type to Chance"),
        ("a.xdsl", "</nodes>", '<decision id="D"/></nodes>', "D is a decision node"),
        ("a.xdsl", "</nodes>", "</nodes><dynamic/>", "This network is dynamic"),
        ("a.xdsl", "GeNIe 3.0", "aGrUM 9.0", "Save it from there as BIF"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_its_line(load, name, old, new, message):
    assert old in FILES[name]
    with pytest.raises(pg.InputError, match=re.escape(message)):
        load(FILES[name].replace(old, new), name)


def uai(numbers, comment="", scope="0 1", gap="\n"):
    scopes = "".join(f"{x}{comment}\n" for x in ("1 0", "1 1", f"3 {scope} 2"))
    return f"BAYES\n3\n2 3 2\n3\n{scopes}\n2\n0.25 0.75\n{gap}3\n0.2 0.3 0.5\n{gap}12\n{numbers}\n"


@pytest.mark.parametrize(
    "text",
    [
        uai(IN_ORDER),
        uai(IN_ORDER, " # the scope of a table"),
        uai(FIRST_FASTEST, "   # name"),
        uai("0.1 0.2 0.3 0.4 0.5 0.6 0.9 0.8 0.7 0.6 0.5 0.4", scope="1 0", gap=""),
    ],
    ids=["format", "commented", "pyAgrum", "pgmpy"],
)
def test_a_uai_table_is_read_in_the_order_of_its_writer(load, text):
    network = load(text, "a.uai")
    assert [10 * network.prob(f"X2=0 | X0={a}, X1={b}") for a in (0, 1) for b in (0, 1, 2)] == [
        *ROWS.values()
    ]


def test_a_uai_table_that_could_be_in_two_orders_is_refused(load):
    with pytest.raises(pg.InputError, match="or in that of pyAgrum"):
        load(uai(FIRST_FASTEST, " # name"), "a.uai")
    with pytest.raises(pg.InputError, match="or in that of pgmpy"):
        load(uai("0.1 0.9 0.2 0.8 0.3 0.7 0.9 0.1 0.8 0.2 0.7 0.3", scope="1 0", gap=""), "a.uai")


def test_the_markov_files_of_pyagrum_say_their_order_in_a_comment(load):
    network = load("MARKOV\n2 # nbr Nodes\n2 3\n1\n2 0 1\n6 # {0, 1}\n1 2\n3 4\n5 6\n", "a.uai")
    assert network.factors[0][{"X0": 0, "X1": 1}] == 3


def test_the_files_of_the_competitions_load(load):
    with pytest.warns(UserWarning, match="no part of the network"):
        assert load(uai(IN_ORDER) + "0\n2 0 1\n", "a.uai") == load(uai(IN_ORDER), "b.uai")
    with pytest.warns(UserWarning, match="factors of a Markov network"):
        assert load(uai(IN_ORDER.replace("0.1 0.9", "0 0")), "a.uai").prob("X0=0, X1=0") == 0


def test_z_is_known_to_be_0_or_not_on_a_wide_network():
    names = [f"X{i}" for i in range(40)]
    pairs = [(a, b) for i, a in enumerate(names) for b in names[:i]]
    graph = pg.Graph(lines=pairs)
    factors = [pg.Factor(pair, {(0, 0): 1, (0, 1): 1, (1, 0): 1, (1, 1): 0}) for pair in pairs]
    ones = [pg.Factor(name, {0: 0, 1: 1}) for name in names[:2]]
    assert pg.MarkovNetwork(graph, factors=factors + ones[:1]).graph == graph
    with pytest.raises(pg.InputError, match="Z = 0"):
        pg.MarkovNetwork(graph, factors=factors + ones)


def test_a_file_from_early_agrum_is_refused_since_its_order_is_lost(load, tmp_path):
    pg.save(RIGHT, tmp_path / "a.xml")
    text = (tmp_path / "a.xml").read_text("utf-8").replace("<NAME>unknown</NAME>", "")
    assert load(text, "b.xml") == RIGHT
    with pytest.raises(pg.InputError, match="Early releases of aGrUM"):
        load(text.replace("</NAME>", "</NAME><PROPERTY></PROPERTY>"), "b.xml")
