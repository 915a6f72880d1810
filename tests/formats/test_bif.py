"""Reading BIF files."""

import random
import re
from fractions import Fraction
from pathlib import Path

import pytest

import pgmsym as pg

GARDEN = (Path(__file__).parents[1] / "fixtures" / "garden.bif").read_text(encoding="utf-8")
ROWS = GARDEN[GARDEN.index("  (12+, False)") : GARDEN.rindex("}")]


def test_rows_are_found_by_label_and_decimals_are_exact(load):
    garden = load(GARDEN, "net.bif")
    assert garden.states == {
        "Hours": ("<5", "5-12", "12+"),
        "Rain": ("True", "False"),
        "Lawn": ("Wet/Damp", "None"),
    }
    assert garden.prob('Lawn=None | Hours="<5", Rain=False') == Fraction(9, 10)
    assert garden.prob('Rain=True | Lawn="Wet/Damp"') == Fraction(8, 19)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + GARDEN.replace("\n", "\r\n"),
        GARDEN.replace("\n", "\r"),
        GARDEN.replace(",", " "),
        GARDEN.replace("Lawn | Hours, Rain", '"Lawn" "Hours" "Rain"'),
        GARDEN.replace(
            ROWS, "table 0.7 0.1 0.8 0.3 1 0.6  0.3 0.9 0.2 0.7 0 0.4; /* child slowest */"
        ),
        GARDEN.replace("(12+, False) 0.6", "default 0.6"),
        GARDEN.replace("awkward", "Kjærulff's").encode("latin-1"),
    ],
)
def test_the_same_network_saved_another_way_is_the_same(load, text):
    assert load(text, "OTHER.BIF") == load(GARDEN, "net.bif")


def test_rounded_rows_are_divided_by_their_sums_with_one_warning(load):
    text = GARDEN.replace("0.5, 0.25, 0.25", "0.3333, 0.3333, 0.3333").replace(
        "0.3, 0.7;", "0.3, 0.7009;"
    )
    with pytest.warns(
        UserWarning,
        match=r'2 rows do not sum .* P\(Lawn \| Hours="5-12", Rain=False\), off by 0.0009',
    ) as caught:
        garden = load(text, "net.bif")
    assert len(caught) == 1
    assert garden.prob('Hours="12+"') == Fraction(1, 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.3, 0.7;", "0.3, 0.702;", 'line 23: P(Lawn | Hours="5-12", Rain=False) sums to 1.002'),
        ("1.0, 0.0", "1.1, -0.1", "line 24: An entry of"),
        ("1.0, 0.0", "1.0, nan", "'nan' is not a number"),
        (
            "  (12+, True) 1.0, 0.0;\n",
            "",
            'line 20: In the CPD of Lawn, the row Hours="12+", Rain=True is missing',
        ),
        ("(12+, True)", "(12+, False)", "line 24: In the CPD of Lawn, the row"),
        ("(12+, True)", "(13, True)", "line 24: In the CPD of Lawn, Hours has no state '13'"),
        (
            "| Hours, Rain",
            "| Hours, rain",
            "line 20: No variable 'rain' in this file. Did you mean 'Rain'?",
        ),
        (
            "probability ( Rain ) {\n  table 0.2, 0.8;\n}",
            "",
            "line 4: Rain has no probability block",
        ),
        ("( Rain ) {\n  table", "( Rain | Lawn ) {\n  default", "is a cycle"),
        ("[ 3 ]", "[ 4 ]", "line 7: Hours declares 4 states, and lists 3"),
        ("0.8, 0.2;\n}", "0.8", "Expected ';', but found the end of the file"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(load, old, new, message):
    with pytest.raises(pg.InputError, match=re.escape(message)):
        load(GARDEN.replace(old, new), "net.bif")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_name_is_the_same_in_each_encoding(load, encoding):
    assert "Gräs" in load(GARDEN.replace("Lawn", "Gräs").encode(encoding), "net.bif").states


@pytest.mark.parametrize(
    "labels",
    [("very low", "high (x)"), ("(0,10]", "(10,20]"), ("(0, 10]", "[1.5, 2)"), ("<5", "5 or more")],
)
@pytest.mark.parametrize("gap", ["", " "])
def test_labels_may_have_spaces_and_brackets_as_bnlearn_and_pgmpy_write_them(load, labels, gap):
    low, high = labels
    network = load(
        f"""variable blood pressure {{ type discrete [ 2 ] {{ {low}, {high} }}; }}
        variable X(1) {{ type discrete [ 2 ] {{ no, yes }}; }}
        variable Risk {{ type discrete [ 2 ] {{ no, yes }}; }}
        probability ( blood pressure ) {{ table 0.5, 0.5; }}
        probability ( X(1) ) {{ table 0.5, 0.5; }}
        probability ( Risk | blood pressure, X(1) ) {{
          ({gap}{high}, yes{gap}) 0.6, 0.4; ({gap}{low}, yes{gap}) 0.7, 0.3;
          ({gap}{high}, no{gap}) 0.8, 0.2; ({gap}{low}, no{gap}) 0.9, 0.1;
        }}""",
        "net.bif",
    )
    assert network.states["blood pressure"] == labels
    assert str(network.prob(f'Risk=yes | "blood pressure"="{high}", X(1)=no')) == "1/5"


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*divided by its sum")
def test_every_public_network_loads_and_its_free_claims_are_all_decided(public_models):
    files, chance = sorted(public_models.glob("*.bif")), random.Random(0)
    assert len(files) >= 18
    for file in files:
        network = pg.load(file).generic()
        for _ in range(8):
            x, y, *z = chance.sample(network.graph.nodes, chance.randint(2, 5))
            verdict = pg.check(pg.Independence(x, y, z), network)
            assert bool(verdict) == bool(pg.graphs.separated(network.graph, x, y, z))


def test_a_word_of_the_format_can_be_a_name_or_a_label(load):
    text = GARDEN.replace("Rain", "table").replace("True", "property ").replace("None", "default")
    assert load(text, "net.bif").prob("Lawn=default | table=property") == Fraction(1, 5)


def test_each_faulty_cpd_is_reported_at_once(load):
    text = GARDEN.replace("0.2, 0.8", "0.2, 0.9").replace("(<5, True)", "(<5, False)")
    with pytest.raises(pg.InputError, match=r"line 15: P\(Rain\) sums .*\n.*line 25: .* twice"):
        load(text, "net.bif")


ONE = "variable A { type discrete [2] {a, b}; }\nprobability (A) {\n%s\n}"


def test_braces_in_a_property_and_a_semicolon_after_a_block_are_read(load):
    assert load(ONE % "property at = {1, 2};\ntable 1 0;" + ";", "a.bif").prob("A=a") == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("property x\ntable 1 0;\ndefault 0 1;", "line 3: This property does not end"),
        ("table 1 0;\ndefault 1 1;", "line 4: the default row of the CPD of A sums to 2"),
    ],
)
def test_nothing_in_a_cpd_is_passed_over(load, body, message):
    with pytest.raises(pg.InputError, match=message):
        load(ONE % body, "a.bif")


def test_a_number_that_could_not_be_read_again_is_not_written(tmp_path):
    tiny = Fraction(1, 2**200_000)
    network = pg.BayesianNetwork("A", cpds=[pg.TableCPD("A", [], [tiny, 1 - tiny])])
    with pytest.raises(pg.InputError, match="No decimal that can be read"):
        pg.save(network, tmp_path / "a.bif")


@pytest.mark.parametrize(("arrows", "line"), [("AB BA AC", 6), ("AB BC CA", 7), ("AA", 5)])
def test_a_cycle_is_placed_at_the_last_of_its_blocks(arrows, line, tmp_path):
    lines = [f"variable {v} {{ type discrete [2] {{ a, b }}; }}" for v in "ABC"] + [""]
    lines += [f"probability ({b} | {a}) {{ default 0.5, 0.5; }}" for a, b in arrows.split()]
    (file := tmp_path / "cycle.bif").write_text("\n".join(lines))
    with pytest.raises(pg.InputError, match=f"line {line}: .* is a cycle"):
        pg.load(file)
