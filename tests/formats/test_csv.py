"""Joint tables and data sets, as spreadsheets save them."""

import re
import warnings
from fractions import Fraction

import pytest

import pgmsym as pg

JOINT = "Rain,Wet,P\nNone,NA,0.125\nNone,True,0.375\nmuch,True,0.5\n"
RIGHT = pg.Joint(
    ["Rain", "Wet"], {("None", "NA"): "1/8", ("None", "True"): "3/8", ("much", "True"): "1/2"}
)
GERMAN = JOINT.replace(",", ";").replace(".", ",")
DATA = "A,P\n0,1\n1,1\n0,1\n1,0\n"


@pytest.mark.parametrize(
    "text",
    [
        JOINT,
        "\ufeff" + GERMAN.replace("\n", "\r\n"),
        "sep=;\n" + GERMAN,
        GERMAN.replace(";", "\t"),
        re.sub(r"0\.(\d+)", r'"0,\1"', JOINT),
        JOINT.replace("\n", "\n\n"),
        JOINT.replace(",", " , ").replace("\n", ",,\n"),
        "Weather, by day\n\n" + JOINT + ",,\n",
        "Table 1;;\nSource: our garden, 2024;;\n" + GERMAN,
        "".join(f",{line}\n" for line in ["", "Weather", *JOINT.splitlines()]),
        JOINT.replace("0.125", "1/8").replace("0.375", " 3 / 8").replace("0.5", "0 1/2"),
        JOINT.replace("0.125", "12.5%").replace("0.375", "3.75E-01"),
        JOINT.replace(",P", ",Wahrscheinlichkeit"),
        JOINT.replace(",P", ',"P(Rain, Wet)"') + "Total,,1\n",
        "probability,Rain,Wet\n0.125,None,NA\n0.375,None,True\n0.5,much,True\n",
        '"","Rain","Wet","P"\n"1","None","NA",0.125\n"2","None","True",0.375\n"3","much","True",0.5',
    ],
)
def test_a_joint_is_the_same_however_it_was_saved(load, text):
    assert load(text, "A.CSV") == RIGHT


def test_rows_with_no_weights_are_data_even_under_a_column_named_p(load):
    assert load(DATA, "a.csv") == pg.Dataset(["A", "P"], [(0, 1), (1, 1), (0, 1), (1, 0)])
    assert load("Coin\nH\nT\nH\n", "a.csv").counts == {("H",): 2, ("T",): 1}
    assert load(",A\n0,x\n1,y\n2,x\n", "a.csv").counts == {("x",): 2, ("y",): 1}
    assert load("Zip,Größe\n007,ß\n7,ß\n", "a.csv").counts == {("007", "ß"): 1, ("7", "ß"): 1}


def test_counts_are_data_and_an_unclear_column_must_be_named(load):
    counted = pg.Dataset("A", {"x": 30, "y": 2})
    assert load("A;Count\nx;10\ny;2,0\nx;20\n", "a.csv") == counted
    assert load("A,n\nx,30\ny,2\n", "a.csv", weights="n") == counted
    assert load("A,n\nx,30\ny,2\n", "a.csv", weights=False).names == ("A", "n")


def test_rounded_probabilities_are_divided_by_their_sum(load):
    with pytest.warns(UserWarning, match="the column of probabilities, off by 0.0001"):
        assert load("A,P\n0,0.3333\n1,0.3333\n2,0.3333", "a.csv").prob("A=2") == Fraction(1, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,n\nx,30\ny,2\n", "Is 'n' a variable, or the weight of each row?"),
        ("A,B\nx,0.5\ny,0.4\n", "Is 'B' a variable"),
        (JOINT.replace("0.5", "0.4"), "The column of probabilities sums to 0.9, not 1"),
        (JOINT.replace("0.5", "02-Jan"), "line 4: '02-Jan' is a date"),
        (JOINT.replace("0.5", "=1/2"), "line 4: In the weights, '=1/2' is not a number"),
        (JOINT.replace("0.5", "-0.5"), "line 4: An entry of the weights is -0.5"),
        (JOINT.replace("0.5", "0,5"), "line 4: '5' is in column 4, which has no name. Is it a"),
        (JOINT.replace("much", "None"), "line 4: Rain=None, Wet=True is given twice"),
        (JOINT.replace("NA", ""), "line 2: The cell under 'Wet' is empty"),
        (JOINT.replace("Wet", ""), "line 1: Column 2 has no name"),
        (JOINT.replace("Wet", "Rain"), "Two columns are named 'Rain'"),
        (JOINT.replace("much", '"much'), "line 4: This is not CSV"),
        (JOINT.encode("utf-16-le"), "is not text in UTF-8, UTF-16 or Windows-1252"),
        ("x,0\ny,1\nx,0\ny,0\n", "line 1: This row looks like data"),
        ('A,count\nx,"1,000"\n', "line 2: '1,000' is no plain count"),
        ("Tosses\n\nCoin\nH\nT\nH\n", "line 1: Is this a title, or the header?"),
        ("Table 1,2024\n\nA,B\nx,y\n", "line 1: Is this a title, or the header?"),
        (
            "A,B,count\nx,u,1\nx,v,2\nx Total,u,3\ny,u,4\n",
            "line 4: This looks like a row of",
        ),
        ("A,B,count\nx,u,1\ny,u,2\nx,All,1\ny,All,2\nAll,u,3\nAll,All,3\n", "a row of totals"),
        ("A,B\nx,1\ny,1\nx,1\nTotal,3\n", "line 5: This looks like a row of totals"),
        ("A,Anzahl\nx,30\ny,2\nx,4\n", "Is 'Anzahl' a variable"),
        ("Drug,Frequency\nx,1\nx,2\ny,1\n", "Is 'Frequency' a variable"),
        ("A,B\n", "no row under the header"),
        ("\n\n", "is empty"),
    ],
)
def test_what_is_wrong_or_unclear_is_refused_with_its_line(load, text, message):
    with pytest.raises(pg.InputError, match=re.escape(message)):
        load(text, "a.csv")


def test_a_joint_and_data_come_back_from_csv(tmp_path):
    thirds = pg.Joint(["A", "P"], {("b", 1): "1/3", ("a", 0): "2/3"}, {"A": ["c", "b", "a"]})
    for value in (RIGHT, thirds, pg.Dataset(["count", "B"], [(-1, "é"), (2, "x,y"), (-1, "é")])):
        pg.save(value, tmp_path / "a.csv")
        assert (
            pg.load(tmp_path / "a.csv", weights="count_" if isinstance(value, pg.Dataset) else None)
            == value
        )


def test_a_label_that_a_spreadsheet_would_run_stays_text(tmp_path):
    with pytest.warns(UserWarning, match="gets an apostrophe"):
        pg.save(pg.Dataset("A", ["=1+1", "@x"]), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig") == "A,count\n'=1+1,1\n'@x,1\n"


@pytest.mark.parametrize("labels", [["max", "sum"], ["a;b", "c;d"], ["a|b", "c\td"], ["all", "no"]])
def test_awkward_labels_come_back(tmp_path, labels):
    pg.save(data := pg.Dataset("Op;X", labels), tmp_path / "a.csv")
    assert pg.load(tmp_path / "a.csv") == data


def test_saving_says_what_will_not_come_back(tmp_path):
    with pytest.warns(UserWarning, match="states of A will be read as 1, 2, not as 2, 1"):
        pg.save(pg.Joint("A", {2: "1/4", 1: "3/4"}, {"A": [2, 1]}), tmp_path / "a.csv")


@pytest.mark.parametrize("word", ["Grand Total", "Summe", "All", "TOTAL:", ""])
def test_a_last_row_of_totals_is_not_data(load, word):
    assert load(f"A,count\nx,3\ny,2\n{word},5\n", "a.csv") == pg.Dataset("A", {"x": 3, "y": 2})


def test_a_title_is_told_from_the_header_or_else_asked_about(load):
    assert load("Table 1,our garden\nA,count\nx,3\n", "a.csv") == pg.Dataset("A", {"x": 3})
    assert load("Coin\n\nH\nT\nH\n", "a.csv").counts == {("H",): 2, ("T",): 1}


def test_two_spellings_of_a_label(load):
    assert load("A\n1\n1.0\n2.0\n", "a.csv").counts == {(1,): 2, (2,): 1}
    with pytest.raises(pg.InputError, match="line 3: A has both 'yes' and 'Yes'"):
        load("A\nyes\nYes\nyes\n", "a.csv")
    assert len(load("Gene\nAa\naa\nAa\n", "a.csv", exact_labels=True).counts) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_sheet_is_the_same_in_each_encoding(load, encoding):
    assert load("Größe;count\r\nZoë’s;2\r\n".encode(encoding), "a.csv") == pg.Dataset(
        "Größe", {"Zoë’s": 2}
    )


TRIAL = [("yes", "yes", 90), ("yes", "no", 10), ("no", "yes", 20), ("no", "no", 80)]


def sheet(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    "text",
    [
        sheet("Drug,Cured,Patients", TRIAL),
        sheet("Patients,Drug,Cured", [(n, a, b) for a, b, n in TRIAL]),
        sheet("Drug,Patients,Cured", [(a, n, b) for a, b, n in TRIAL]),
        sheet("Row,Drug,Cured,Patients", [(f"r{i}", *row) for i, row in enumerate(TRIAL)]),
        sheet("Drug,Cured,Patients", TRIAL[:3]),
        sheet("Drug,Cured,Patients", [*TRIAL, *(("yes", "yes", n) for n in (41, 7, 3))]),
        sheet("Drug,Cured,Patients", [*TRIAL, *((a, b, n + 3) for a, b, n in TRIAL)]),
        sheet("Drug,Cured,Patients", [*TRIAL, *((a, b, n + 3) for a, b, n in TRIAL[:3])]),
        sheet("Drug,Cured,Patients", [(1, 1, 3), (1, 0, 1), (0, 1, 1), (0, 0, 3)]),
        sheet("Drug,Cured,Patients", [(a, b, f"{n} 000") for a, b, n in TRIAL]),
        sheet("Drug,Cured,Patients", [*TRIAL[:3], ("no", "no", "n/a")]),
        sheet("Drug,Cured,Patients", [*TRIAL, ("All", "All", 200)]),
        sheet("Drug,Others,Patients", [("yes", 90, 10), ("no", 20, 80)]),
    ],
)
def test_a_column_with_the_shape_of_counts_is_asked_about_whatever_its_heading(load, text):
    with pytest.raises(pg.InputError, match="Is 'Patients' a variable, or the weight of each row"):
        load(text, "a.csv")


def test_the_answer_to_that_question_gives_the_right_verdict(run, tmp_path):
    (file := tmp_path / "a.csv").write_text(sheet("Drug,Cured,Patients", TRIAL))
    check = "check", "Drug _|_ Cured", "--model", file
    assert run(*check)[0] == 2
    code, _, note = run(*check, "--weights", "Patients")
    assert (code, "200 observations of Drug, Cured" in note) == (1, True)
    assert "4 observations of Drug, Cured, Patients" in run(*check, "--no-weights")[2]


def test_raw_data_with_a_column_of_numbers_is_not_asked_about(load):
    people = [(i, "yes" if i % 3 else "no", i % 2, 20 + i * 7 % 40) for i in range(30)]
    assert len(load(sheet("id,Drug,Cured,Age", people), "a.csv").names) == 4
    xor = [(a, b, a ^ b) for a in (0, 1) for b in (0, 1)]
    assert load(sheet("A,B,C", xor), "a.csv") == pg.Dataset(["A", "B", "C"], xor)


def test_probabilities_are_known_by_their_sum_in_any_column(load):
    joint = load(sheet("Chance,Drug,Cured", [(n / 200, a, b) for a, b, n in TRIAL]), "a.csv")
    assert joint.prob("Cured=yes | Drug=yes") == Fraction(9, 10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,P(B=1|A)\n0,0.3\n1,0.7\n", "a conditional probability"),
        ("Cloudy,P(Rain)\nt,.8\nf,.2\n", "a conditional probability"),
        (
            "A,B,n (%)\na,x,10 (10%)\nb,x,20 (20%)\na,y,30 (30%)\nb,y,40 (40%)\n",
            "Is 'n .%.' a variable",
        ),
        ("A,n,share\na,10,33.3%\nb,20,66.7%\n", "Is 'n' a variable"),
        (
            "S,B,count\nM,x,10\nM,y,20\nF,x,30\nF,y,5\nOverall,x,40\nOverall,y,25\n",
            "a row of totals",
        ),
        (
            sheet("Drug,Cured,count", [("Total", "Total", 200), *TRIAL]),
            "line 2: This looks like a row",
        ),
        ("A,B\nyes,1\nyes.,0\n", "If they are one state"),
        ("A,B\nyes,1\nyes,1\nyes,0\nno,１\n", "If they are one state"),
        ("A,B\nyes,1\nyes,1\nyes,0\nno,#DIV/0!\n", "a spreadsheet's error"),
        ("A,p\n1,0,5\n2,0,5\n", "line"),
    ],
)
def test_a_sheet_that_would_be_misread_is_refused(load, text, message):
    with pytest.raises(pg.InputError, match=message):
        load(text, "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        '"","A","Freq"\n"1",0,0.25\n"2",1,0.75\n',
        '"A"\t"Freq"\n"1"\t0\t1\n"2"\t1\t3\n',
        "A,count\n0.000000000000000000e+00,1\n1.000000000000000000e+00,3\n",
        "A,count\n0,1\n1,3\nTotal général,4\n",
        "A,count\n0,1 000\n1,3\xa0000\n",
    ],
)
def test_sheets_of_r_and_numpy(run, tmp_path, text):
    (tmp_path / "a.csv").write_text(text, "utf-8")
    assert run("check", "P(A=1) = 3/4", "--model", tmp_path / "a.csv")[0] == 0


@pytest.mark.parametrize("places", [7, 9, 12, 15])
def test_the_digits_that_a_spreadsheet_cut_off_refute_nothing(load, places):
    def status(*weights):
        cells = [(i // 2, i % 2, f"{x / 28:.{places}f}") for i, x in enumerate(weights)]
        return pg.check("A _|_ B", load(sheet("A,B,prob", cells), "a.csv")).status

    with warnings.catch_warnings(action="ignore"):
        assert status(1, 3, 6, 18) != "refuted"
        assert status(1, 3, 6.1, 17.9) == "refuted"


@pytest.mark.parametrize("label", ["傲勃简宠", "墩兜妨澜", "é", "€ ™ ¶ §"])
def test_utf_8_is_never_taken_for_windows_1252(load, label):
    assert load(f"A,prob\n{label},1\n", "a.csv").states["A"] == (label,)


def test_a_last_count_that_adds_up_the_others_is_asked_about_under_any_word(load):
    text = "Sex,count\nM,10\nF,20\nEveryone,30\n"
    with pytest.raises(pg.InputError, match="line 4: The count of 'Everyone' is the sum"):
        load(text, "a.csv")
    assert len(load(text, "a.csv", exact_labels=True)) == 60
    assert len(load(text.replace("30", "31"), "a.csv")) == 61
