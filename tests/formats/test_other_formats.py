"""XMLBIF and UAI; writing the formats of other tools; and the public files."""

import gzip
import re
import warnings
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings

import pgmsym as pg
from pgmsym import examples, strategies

FIXTURES = Path(__file__).parents[1] / "fixtures"
XML, BAYES, MARKOV = (
    (FIXTURES / name).read_text(encoding="utf-8")
    for name in ("garden.xmlbif", "garden.uai", "ring.uai")
)


def test_xmlbif_lists_rows_with_the_last_parent_fastest(load):
    garden = pg.load(FIXTURES / "garden.bif")
    assert load(XML, "a.xmlbif") == garden
    assert load("\ufeff" + XML.replace("\n", "\r\n"), "A.BIFXML") == garden
    assert load(gzip.compress(XML.encode()), "a.XML.GZ") == garden


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO-8859-1", "UTF-16"])
def test_xml_is_read_in_the_encoding_that_it_states(load, encoding):
    text = XML.replace("UTF-8", encoding).replace("Lawn", "Gräs")
    assert "Gräs" in load(text.encode(encoding), "a.xml").states


def test_a_uai_table_changes_its_last_variable_fastest(load):
    garden = load(BAYES, "a.uai")
    assert garden.graph == pg.Graph("X0 -> X2 <- X1")
    assert garden.prob("X2=0 | X1=2, X0=1") == Fraction(3, 5)
    assert garden.prob("X0=0 | X2=0") == Fraction(8, 19)
    ring = load("\ufeff" + MARKOV.replace("\n", "\r\n"), "A.UAI")
    assert ring.graph == pg.Graph("X0 -- X1 -- X2 -- X0; X3")
    assert ring.prob("X1=2 | X0=1, X2=0") == Fraction(6 * 5, 4 * 1 + 5 * 3 + 6 * 5)


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (XML.replace("0.3 0.7", "0.3"), "a.xml", "line 28: The table of Lawn needs 12 numbers"),
        (XML.replace("<FOR>Rain", "<FOR>rain"), "a.xml", "line 24: No variable 'rain'"),
        (
            XML.replace('"nature"', '"decision"', 1),
            "a.xml",
            "line 8: Rain is of the type 'decision'",
        ),
        (XML.replace("DEFINITION", "PROBABILITY"), "a.xml", "XMLBIF 0.3 has no <PROBABILITY>"),
        (
            XML.replace("</GIVEN>", "", 1),
            "a.xml",
            "line 31: XMLBIF 0.3 has no <GIVEN> inside <GIVEN>",
        ),
        (XML.replace("&lt;5", "<5"), "a.xml", "line 14: This is not well-formed XML"),
        ("<html></html>", "a.xml", "has no <html> at the top"),
        (BAYES.replace("BAYES", "CSP"), "a.uai", "line 2: Expected MARKOV or BAYES"),
        (BAYES.replace("3 1 0 2", "3 1 1 2"), "a.uai", "line 8: 'X1' appears twice in a scope"),
        (BAYES.replace("3 1 0 2", "3 1 0 3"), "a.uai", "line 8: Expected a variable, from 0 to"),
        (BAYES.replace("12\n", "11\n"), "a.uai", "the size of the table on X1, X0, X2, 12, but"),
        (BAYES.replace("0.2 0.8", "0.2 0.9"), "a.uai", "line 11: P(X0) sums to 1.1"),
        (BAYES + "7", "a.uai", "'7' comes after the last table"),
        (BAYES[:-9], "a.uai", "The file ends too soon, in the table on X1, X0, X2"),
        (MARKOV.replace("4 5 6", "4 -5 6"), "a.uai", "line 11: An entry of a table is -5"),
        ("MARKOV 1 2 1 1 0 2 0 0", "a.uai", "Z = 0"),
        ("", "a.dne", "is not a kind of file that can be read"),
        ("not packed", "a.bif.gz", "Not a gzipped file"),
        (gzip.compress(b"network a {}" * 99)[:-12], "a.bif.gz", "ended before"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_a_broken_file_is_refused_with_its_line_and_cause(load, text, name, message):
    with pytest.raises(pg.InputError, match=re.escape(message)):
        load(text, name)


def again(model, path):
    with warnings.catch_warnings(action="ignore"):
        pg.save(model, path)
        return pg.load(path)


@settings(max_examples=25)
@given(strategies.bayesian_networks(max_nodes=4, max_states=3))
def test_fractions_come_back_exactly_from_decimals(tmp_path_factory, network):
    folder = tmp_path_factory.mktemp("out")
    assert again(network, folder / "a.bif") == network == again(network, folder / "a.xmlbif.gz")
    numbered = again(network, folder / "a.uai")
    assert (
        numbered.marginal(sorted(numbered.states)).table
        == network.marginal(sorted(network.states)).table
    )


def test_a_markov_network_keeps_its_distribution_and_its_idle_lines_in_uai(tmp_path):
    factor = pg.Factor(["X1", "X0"], {(0, 0): "1/3", (0, 1): 2, (1, 0): 0, (1, 1): "5/7"})
    network = pg.MarkovNetwork("X0 -- X1 -- X2; X3", factors=[factor])
    back, names = again(network, tmp_path / "a.uai"), network.graph.nodes
    assert (back.graph, back.marginal(names).table) == (
        network.graph,
        network.marginal(names).table,
    )


def test_awkward_names_survive(tmp_path):
    labels = ["a b", "<5", "//", "x;y", "{", "&", "property", "é"]
    cpd = pg.TableCPD("blood pressure", [], ["0.125"] * 8)
    network = pg.BayesianNetwork('"blood pressure"', {"blood pressure": labels}, [cpd])
    for name in ("a.bif", "a.xml"):
        pg.save(network, tmp_path / name)  # With no warning: nothing is lost.
        assert pg.load(tmp_path / name) == network


def coin(*row, name="A"):
    return pg.BayesianNetwork(pg.Graph(nodes=[name]), cpds=[pg.TableCPD(name, [], row)])


@pytest.mark.parametrize(
    ("model", "name", "loss"),
    [
        (coin("1/3", "2/3"), "a.bif", "Entries in 1 of the rows have no finite decimal"),
        (coin("exp(-1)", "1 - exp(-1)"), "a.bif", "rounded to 17 digits"),
        (examples.chest_clinic(), "a.bif", "Only the table is kept of 1 DeterministicCPD"),
        (
            examples.student(),
            "a.uai",
            "Names are lost. X0, X1 and so on are: D, G, I, L, S. Labels",
        ),
        (examples.student(), "a.dot", "Only the graph is kept"),
    ],
)
def test_saving_says_what_is_lost(tmp_path, model, name, loss):
    with pytest.warns(UserWarning, match=re.escape(loss)):
        pg.save(model, tmp_path / name)


@pytest.mark.parametrize(
    ("model", "name", "message"),
    [
        (coin("p", "1 - p"), "a.bif", "has the symbols p"),
        (pg.BayesianNetwork("A"), "a.bif", "has free tables"),
        (examples.misconception(), "a.bif", "BIF cannot hold a MarkovNetwork"),
        (coin(1, 0, name='say "hi"'), "a.bif", "no way to write"),
        (coin(1, 0, name="\ud800"), "a.bif", "is no character"),
        ("A -> B", "a.json", "but not a str"),
    ],
)
def test_a_save_that_is_refused_leaves_the_old_file_whole(tmp_path, model, name, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(pg.InputError, match=message):
        pg.save(model, tmp_path / name)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [(name, "old")]


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def half(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "a.json").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(pg.InputError, match="No space left"):
        pg.save(examples.student(), tmp_path / "a.json")
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("a.json", "old")]


BROKEN = {
    "carpo.bif": "line 503: In the CPD of N5, the row N143=1, N187=1 is missing",
    "alarm.bifxml": "Early releases of aGrUM",
    "insurance.bifxml": "Early releases of aGrUM",
    "dBN.bif": "line 347: lasubt_1 is given a second CPD",
}


@pytest.mark.filterwarnings("ignore:.*divided by its sum")
def test_every_dialect_loads_and_comes_back_from_json_or_is_refused_by_line(dialects, tmp_path):
    files = sorted(dialects.iterdir())
    assert len(files) >= 12
    for file in files:
        if file.name in BROKEN:
            with pytest.raises(pg.InputError, match=BROKEN[file.name]):
                pg.load(file)
        else:
            assert again(model := pg.load(file), tmp_path / "a.json") == model


def test_the_dog_problem_has_its_published_numbers(dialects):
    dog = pg.load(dialects / "dog.bifxml")
    assert dog.prob('"dog-out"=true | "bowel-problem"=true, "family-out"=false') == Fraction(
        97, 100
    )
