"""pgmsym's own JSON. The files in fixtures/models-1 stand for what users have saved."""

import json
import pickle
import re
import sys
from pathlib import Path

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym import examples, strategies
from pgmsym.formats.families import FAMILIES
from pgmsym.formats.stored import from_data, to_data

FOLDER = Path(__file__).parents[1] / "fixtures" / "models-1"
w, k = sympy.Symbol("w", real=True), sympy.Symbol("k", positive=True, integer=True)
SKELETON = pg.Skeleton({"Person": ["ann", "bob", "cy"]}, {"Knows": [("ann", "bob"), ("cy", "bob")]})


def every_cpd():
    inside = pg.ConditionalBayesianNetwork("A -> Z -> H", inputs="A")
    cpds = [
        pg.TableCPD("A", [], [1 / (1 + k), k / (1 + k)]),
        pg.DeterministicCPD("C", ["A", "B"], lambda a, b: a and b == "high"),
        pg.TreeCPD("D", ["A", "C"], ("A", {0: ["p", "1 - p"], 1: ("C", {0: [1, 0], 1: [0, 1]})})),
        pg.RuleCPD("E", "A", {"A=0": "1/2", "A=1, E=0": "1 - p", "A=1, E=1": "p"}),
        pg.NoisyOrCPD("F", ["A", "B"], ["q", "1/3"], "1/10", on={"B": "high"}),
        pg.LogisticCPD("G", ["A", "B"], [w, {"high": "log(3)"}], bias="b"),
        pg.EncapsulatedCPD("H", "A", inside),
        pg.MultiplexerCPD("M", ["A", "C", "D"]),
        pg.SoftmaxCPD("S", "A", {1: ["u"], 2: ["2*u"]}, {1: "sqrt(2)"}),
    ]
    graph = pg.Graph(arrows=[(parent, c.child) for c in cpds for parent in c.parents])
    return pg.BayesianNetwork(graph, {"B": ["low", "high"], "S": 3}, cpds)


def friends(aggregate="count"):
    parent = pg.Parent("Smokes(q)", ["Knows(q,p)", "Rich(q)=1"], aggregate, 3)
    attributes = [pg.Attribute(name, "Person") for name in ("Smokes", "Rich", "Ill")]
    return pg.RelationalModel(attributes, [pg.Dependency("Ill(p)", parent)])


def relational_markov():
    factor = pg.Factor("Smokes(a)", {0: 1, 1: "t"})
    feature = pg.TemplateFeature("Smokes(a)*Smokes(b)", w, guard="Knows(a,b)")
    return pg.RelationalMarkovNetwork([pg.Attribute("Smokes", "Person")], [feature, factor])


def log_linear():
    agree = pg.Feature(["A", "B"], lambda a, b: a == b)
    return pg.LogLinearModel(["A*B", "A=1, C=2", agree], [w, "w", "1/3"], {"C": 3, "D": 2})


VALUES = {
    "graph": lambda: pg.Graph('A -> B -- "é <b>"; D'),
    "data": lambda: pg.Dataset(["A", "B"], [(0, "NA"), (True, "x"), (0, "NA")]),
    "factor": lambda: pg.Factor("A", {"a": "1/3", "b": w**2}),
    "cpds": every_cpd,
    "free-markov": lambda: pg.MarkovNetwork("A -- B; C", {"C": ["x", "y", "z"]}),
    "markov": examples.misconception,
    "log-linear": log_linear,
    "crf": lambda: pg.CRF(log_linear(), "A"),
    "joint": lambda: pg.Joint(
        "A", {0: sympy.Rational(1, 10**5000), 2: 1 - sympy.Rational(1, 10**5000)}
    ),
    "conditioned": lambda: (
        pg.BayesianNetwork("A -> B -> C -> D").condition("B=1").marginal(["D", "A"])
    ),
    "gaussian": lambda: pg.GaussianNetwork(
        "X -> Y; X -> Z", [pg.GaussianCPD(["Y", "Z"], "X", [[1], ["a"]], [0, 1], [[1, 1], [1, 1]])]
    ),
    "dynamic": lambda: pg.DynamicBayesianNetwork("X -> O", "X -> X' -> O'"),
    "observed": lambda: pg.StateObservationModel("X -> O", "X -> X' -> O'", "O", {"X": 3}),
    "chain": lambda: pg.MarkovChain([["1 - a", "a"], ["1/2", "1/2"]], states=["sun", "rain"]),
    "hidden-markov": lambda: pg.HiddenMarkovModel(2, 3),
    "linear": lambda: pg.LinearDynamicalSystem([[1, 1], [0, 1]], [[0, 0], [0, "q"]], [[1, 0]], "r"),
    "nonlinear": lambda: pg.NonlinearSystem(
        {"x": "sin(x) + u"}, {"o": "x**2 + v"}, {"u": 1, "v": "r"}
    ),
    "plates": lambda: pg.PlateModel("D(c) -> G(s,c) <- I(s)"),
    "relational": friends,
    "ground": lambda: friends().ground(SKELETON),
    "relational-markov": relational_markov,
}


def through_json(value):
    return from_data(json.loads(json.dumps(to_data(value))))


@pytest.mark.parametrize("name", VALUES)
def test_a_file_of_version_1_opens_as_what_was_saved(name, tmp_path):
    value = VALUES[name]()
    pg.save(value, tmp_path / "a.JSON.gz")
    for back in (pg.load(FOLDER / f"{name}.json"), pg.load(tmp_path / "a.JSON.gz")):
        assert type(back) is type(value)
        assert back == value
        assert dict(getattr(back, "symbols", {})) == dict(getattr(value, "symbols", {}))
        assert dict(getattr(back, "states", {})) == dict(getattr(value, "states", {}))


def test_the_fixtures_hold_every_family():
    text = "".join(file.read_text() for file in FOLDER.parent.glob("models-*/*"))
    assert set(re.findall(r'"type": "(\w+)"', text)) == set(FAMILIES.by_name)
    assert repr(pg.load(FOLDER / "skeleton.json")) == repr(SKELETON)


def test_each_cpd_keeps_its_family():
    network, back = every_cpd(), pickle.loads(pickle.dumps(through_json(every_cpd())))
    assert [type(cpd) for cpd in back.cpds.values()] == [type(c) for c in network.cpds.values()]
    assert back.cpds["F"].strengths == network.cpds["F"].strengths
    assert back.cpds["C"].function(1, "high") == 1
    assert pg.check("F _|_ G | A, B", back)


def test_data_keeps_its_order():
    assert [row["B"] for row in through_json(VALUES["data"]())] == ["NA", "x", "NA"]


def test_templates_that_differ_are_not_equal():
    assert friends() != friends(lambda values: 0)
    assert pg.HiddenMarkovModel(2, 3) != pg.HiddenMarkovModel(2, 2)
    assert relational_markov() != relational_markov().subs({"t": 2})
    assert VALUES["linear"]() != VALUES["linear"]().subs({"q": 1})


@pytest.mark.parametrize("name", examples.BY_NAME)
def test_each_example_comes_back(name):
    assert through_json(model := examples.BY_NAME[name]()) == model


RANDOM = st.one_of(
    strategies.structured_networks(max_states=3, symbolic=True),
    strategies.markov_networks(symbolic=True),
    strategies.crfs(symbolic=True),
    strategies.gaussian_networks(symbolic=True),
    strategies.dynamic_networks(symbolic=True),
    strategies.relational_models(symbolic=True),
    strategies.relational_markov_networks(symbolic=True),
)


@settings(max_examples=70)
@given(RANDOM)
def test_a_random_model_comes_back(model):
    assert through_json(model) == model


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "version is 3, and this release reads up to 2"),
        ("pgmsym model", "pgmsym certificate", "It is a certificate: use recheck"),
        ('"TreeCPD"', '"os.system"', "the type 'os.system' is not a kind of CPD"),
        ('"leak": "1/10"', '"leak": 0.1', "in 'leak' of the NoisyOrCPD of F"),
        ('"leak": "1/10"', '"leak": "11/10"', "the leak is 11/10, not between 0 and 1"),
        ('"leak": "1/10"', '"leak": ["symbol", "z"]', "'z' is not among the file's symbols"),
        ('"leak": "1/10"', '"leak": "1/10", "lek": "0"', "must have the keys"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(load, old, new, message):
    with pytest.raises(pg.InputError, match=re.escape(message)):
        load((FOLDER / "cpds.json").read_text().replace(old, new), "a.json")


def test_a_python_function_that_no_table_can_replace_is_refused(tmp_path):
    with pytest.raises(pg.InputError, match="the Python function len, which no file can hold"):
        pg.save(friends(len), tmp_path / "a.json")


def test_version_2_keeps_latent_nodes_and_the_rounding_of_floats():
    folder = FOLDER.with_name("models-2")
    assert list(pg.load(folder / "latent.json").latent) == ["U"]
    assert pg.check("A _|_ B", pg.load(folder / "rounding.json")).status == "tested"


NEWER = {
    "chain-graph": lambda: pg.ChainGraphNetwork(
        "A -> B -- C", {"C": 3}, [pg.Factor.from_expression(["A", "B"], "exp(w*A*B)")]
    ),
    "free-chain-graph": lambda: pg.ChainGraphNetwork("A -> B -- C"),
    "gaussian-markov": lambda: pg.GaussianMarkovNetwork("A -- B", [[2, "r"], ["r", 1]], [0, "1/3"]),
}


@pytest.mark.parametrize("name", NEWER)
def test_version_2_keeps_chain_graphs_and_undirected_gaussians(name):
    value = NEWER[name]()
    assert pg.load(FOLDER.with_name("models-2") / f"{name}.json") == value == through_json(value)
    assert to_data(value)["version"] == 2


if __name__ == "__main__":  # Writes the fixtures that are missing. Never rewrite one.
    FOLDER.mkdir(exist_ok=True)
    for name, make in {**VALUES, "skeleton": lambda: SKELETON}.items():
        if not (FOLDER / f"{name}.json").exists():
            pg.save(make(), FOLDER / f"{name}.json")
            print(name, file=sys.stderr)
    for name, make in NEWER.items():
        if not (file := FOLDER.with_name("models-2") / f"{name}.json").exists():
            pg.save(make(), file)
