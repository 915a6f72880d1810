"""Against pgmpy and pyAgrum, which are not dependencies. They are in the group "peers"."""

import random
import warnings
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings

import pgmsym as pg
from pgmsym import strategies
from pgmsym.formats import from_pgmpy, from_pyagrum, to_pgmpy, to_pyagrum
from pgmsym.logic.names import spell, spell_event

with warnings.catch_warnings(action="ignore"):
    gum = pytest.importorskip("pyagrum", reason="pyAgrum is not installed")
    pgmpy = pytest.importorskip("pgmpy", reason="pgmpy is not installed")
    from pgmpy import base, inference, models
    from pgmpy.factors.discrete import DiscreteFactor, TabularCPD

pytestmark = pytest.mark.filterwarnings("ignore")
GARDEN = pg.load(Path(__file__).parents[1] / "fixtures" / "garden.bif")


def joint(model):
    table = model.marginal(sorted(model.states)).table
    return {tuple(map(str, row)): x for row, x in table.items()}


def test_the_peers_give_our_posterior_by_label():
    theirs = inference.VariableElimination(to_pgmpy(GARDEN))
    found = theirs.query(["Rain"], {"Lawn": "Wet/Damp"}, show_progress=False)
    assert found.get_value(Rain="True") == pytest.approx(8 / 19)
    posterior = gum.getPosterior(to_pyagrum(GARDEN), evs={"Lawn": "Wet/Damp"}, target="Rain")
    assert posterior[{"Rain": "True"}] == pytest.approx(8 / 19)


def test_a_markov_network_has_the_same_posterior_in_both():
    network = pg.examples.misconception()
    ours = float(network.prob("A=1 | C=0"))
    found = inference.VariableElimination(to_pgmpy(network)).query(
        ["A"], {"C": 0}, show_progress=False
    )
    assert found.normalize(inplace=False).get_value(A=1) == pytest.approx(ours)
    engine = gum.ShaferShenoyMRFInference(to_pyagrum(network))
    engine.setEvidence({"C": "0"})
    assert engine.posterior("A")[1] == pytest.approx(ours)


@settings(max_examples=40)
@given(strategies.bayesian_networks(max_states=3) | strategies.markov_networks(max_states=3))
def test_a_network_comes_back_from_each(network):
    for back in (from_pgmpy(to_pgmpy(network)), from_pyagrum(to_pyagrum(network))):
        assert (back.graph, joint(back)) == (network.graph, joint(network))


def test_a_model_built_in_pgmpy_keeps_its_states_and_its_numbers_in_check():
    model = models.DiscreteBayesianNetwork([("U", "W")])
    names = {"U": [True, False], "W": ["w0", "w1"]}
    model.add_cpds(TabularCPD("W", 2, [[0.1, 0.1], [0.9, 0.9]], ["U"], [2], names))
    with pytest.warns(UserWarning, match="There is no CPD for U"):
        assert from_pgmpy(model).states == {"U": (True, False), "W": ("w0", "w1")}
    assert pg.check("U _|_ W", model)  # The graph alone would not give this.
    model.add_cpds(TabularCPD("U", 2, [[0.5], [0.5]], state_names={"U": [False, True]}))
    with pytest.raises(pg.InputError, match="give U different states, or another order"):
        from_pgmpy(model)


def test_the_other_kinds_of_pgmpy():
    assert from_pgmpy(base.DAG([("A", "B")])) == pg.Graph("A -> B")
    assert from_pgmpy(base.PDAG([("A", "B")], [("B", "C")])) == pg.Graph("A -> B -- C")
    graph, factor = models.FactorGraph(), DiscreteFactor(["A", "B"], [2, 2], [1, 2, 3, 4])
    graph.add_edges_from([("A", factor), ("B", factor)])
    graph.add_factors(factor)
    assert from_pgmpy(graph).prob("A=0, B=1") == Fraction(1, 5)
    cpds = [
        pg.LinearGaussianCPD("X", [], [], 1, 2),
        pg.LinearGaussianCPD("Y", "X", ["-1/3"], 0, "1/4"),
    ]
    gaussian = pg.GaussianNetwork("X -> Y", cpds)
    assert to_pgmpy(gaussian).to_joint_gaussian()[1][1, 1] == pytest.approx(2 / 9 + 1 / 4)
    assert from_pgmpy(to_pgmpy(gaussian)) == gaussian
    with pytest.raises(pg.InputError, match="not a DynamicBayesianNetwork"):
        from_pgmpy(models.DynamicBayesianNetwork())


def test_what_a_peer_cannot_hold_is_said():
    with pytest.raises(pg.InputError, match="has free tables"):
        to_pyagrum(GARDEN.generic())
    rare = pg.TableCPD("A", [], ["1/3**30", "1 - 1/3**30"])
    with pytest.warns(UserWarning, match="2 of the numbers are rounded to floats"):
        to_pgmpy(pg.BayesianNetwork("A", cpds=[rare]))


@pytest.mark.parametrize("name", ["a.bif", "a.bifxml"])
def test_the_peers_read_the_files_that_we_write(tmp_path, name):
    from pgmpy.readwrite import BIFReader, XMLBIFReader

    pg.save(student := pg.examples.student(), file := tmp_path / name)
    reader = BIFReader if name == "a.bif" else XMLBIFReader
    for theirs in (from_pyagrum(gum.loadBN(str(file))), from_pgmpy(reader(str(file)).get_model())):
        assert float(theirs.prob("I=1 | G=3, S=1")) == pytest.approx(student.prob("I=1 | G=3, S=1"))


def test_posteriors_agree_with_pyagrum_on_each_public_file_that_it_reads(public_models, dialects):
    compared, largest = [], 0
    for file in sorted([*public_models.glob("*.bif"), *dialects.glob("*.bif*")]):
        try:
            theirs, ours = gum.loadBN(str(file)), pg.load(file)
        except (gum.GumException, pg.InputError):
            continue
        chance, small = (
            random.Random(0),
            lambda v, g=ours.graph: len(pg.graphs.ancestors(g, v)) <= 14,
        )
        names = [v for v in ours.graph.nodes if ours.graph.parents(v) and small(v)]
        for seen in chance.sample(names, min(3, len(names))):
            target = chance.choice(sorted(pg.graphs.ancestors(ours.graph, seen)))
            label = max((prior := ours.prob(spell(seen))).table, key=prior.table.get)[0]
            exact = ours.prob(f"{spell(target)} | {spell_event([(seen, label)])}")
            part = gum.BayesNetFragment(theirs)
            part.installAscendants(seen)
            found = gum.getPosterior(part.toBN(), evs={seen: label}, target=target)
            gaps = [abs(found[{target: s}] - float(x)) for (s,), x in exact.table.items()]
            largest = max(largest, *gaps)
            assert max(gaps) < 1e-6, (file, target, seen)
        compared.append(file.name)
    print(len(compared), "files; the largest gap is", largest)
    assert len(compared) >= 20


def uneven_network():
    """Its parents have different numbers of states, so that no other order of rows fits."""
    gum.initRandom(1)
    return gum.fastBN("A[2]->D[3]<-B[3];C[4]->D->E[2]<-A")


def cells(network):
    names, theirs = sorted(network.states), {}
    for row, x in network.marginal(names).table.items():
        at = (network.states[v].index(state) for v, state in zip(names, row, strict=True))
        theirs[tuple(at)] = float(x)
    return theirs


@pytest.mark.parametrize("name", ["a.bif", "a.bifxml", "a.net", "a.xdsl", "a.uai"])
def test_we_read_each_file_that_pyagrum_writes(tmp_path, name):
    gum.saveBN(theirs := uneven_network(), str(tmp_path / name))
    ours, expected = pg.load(tmp_path / name), cells(from_pyagrum(theirs))
    if name == "a.uai":  # It numbers the variables as pyAgrum does.
        order = sorted(range(5), key=lambda i: theirs.variable(i).name())
        found = {tuple(cell[i] for i in order): x for cell, x in cells(ours).items()}
    else:
        found = cells(ours)
    assert found == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("writer", ["BIF", "XMLBIF", "NET", "XDSL", "UAI"])
def test_we_read_each_file_that_pgmpy_writes(tmp_path, writer):
    from pgmpy import readwrite

    expected, file = from_pyagrum(uneven_network()), tmp_path / f"a.{writer.lower()}"
    getattr(readwrite, f"{writer}Writer")(to_pgmpy(expected)).write(str(file))
    found, wanted = cells(pg.load(file)), cells(expected)
    if writer == "UAI":  # It lists the variables by their numbers of states: A, E, B, D, C.
        found = {(a, b, c, d, e): x for (a, e, b, d, c), x in found.items()}
    assert found == pytest.approx(wanted, abs=1e-4)


def test_we_read_the_markov_network_that_pyagrum_writes(tmp_path):
    gum.initRandom(1)
    gum.saveMRF(theirs := gum.fastMRF("A[2]--B[3]--C[4];C--D[2]--A"), str(tmp_path / "a.uai"))
    assert cells(pg.load(tmp_path / "a.uai")) == pytest.approx(
        cells(from_pyagrum(theirs)), rel=1e-4
    )


def test_a_mag_is_refused_and_a_latent_node_is_kept():
    with pytest.raises(pg.InputError, match="edges of a MAG"):
        pg.check("A _|_ C", base.MAG([("A", "B", "-", ">"), ("C", "B", "-", ">")]))
    hidden = base.DAG([("U", "A"), ("U", "B")], latents={"U"})
    assert list(pg.graphs.minimal_separators(hidden, "A", "B")) == []


def test_pandas_is_read_by_label_or_refused():
    import pandas  # It comes with pgmpy.

    shares = pandas.Series([1, 1, 1, 0]).value_counts(normalize=True)
    assert pg.check("P(A=1) = 3/4", pg.BayesianNetwork("A", cpds=[pg.TableCPD("A", [], shares)]))
    strengths = pandas.Series({"B": 0.9, "A": 0.1})
    assert pg.NoisyOrCPD("C", ["A", "B"], strengths).strengths["A"] == Fraction(1, 10)
    assert pg.NoisyOrCPD("C", ["A", "B"], pandas.Series([0.9, 0.1])).strengths["B"] < 0.5
    moves = pandas.DataFrame({"wet": [0.1, 0.6], "dry": [0.9, 0.4]}, index=["dry", "wet"])
    assert pg.MarkovChain(moves, [1, 0]).prob("X(1)=wet") == Fraction(1, 10)
    with pytest.raises(pg.InputError, match="labels of a Series cannot be used"):
        pg.LogLinearModel(["A", "B"], strengths)
