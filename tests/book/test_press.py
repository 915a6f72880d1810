"""Small books, built by jupyter-book with the real settings and extensions, and with no npm."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from chromium import BOOK

from book.press.cells import Client, verdicts_shown
from book.press.explorer import answers
from book.press.writing import escaped
from pgmsym import Graph

HEADER = """---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {name: python3, display_name: Python 3, language: python}
---
"""
COLLIDER = 'import pgmsym as pg\npg.check("A _|_ B | C", pg.BayesianNetwork("A -> C <- B"))'
SYMMETRY = ":::{theorem} symmetry Symmetry\n:::\n\n:::{checked} symmetry\n:::"
PLANTED = """
from pgmsym.theorems import CATALOGUE, Holds, entry, verification
wrong = entry("symmetry", "", Holds("X _|_ Y", assuming=["X _|_ Y | Z"]))
verification.CATALOGUE = CATALOGUE | {"symmetry": wrong}
"""


def cell(code, options=""):
    return f"```{{code-cell}} ipython3\n{options}\n{code}\n```\n"


@pytest.fixture
def build(tmp_path):
    """Build a book of these chapters, in this order. Give the exit code and all that was said."""
    for name in ("press", "live", "_static"):
        shutil.copytree(BOOK / name, tmp_path / name)
    for name in ("_config.yml", "references.bib"):
        shutil.copy(BOOK / name, tmp_path)
    (tmp_path / "index.md").write_text("# A book\n\n```{catalogue}\n```\n")

    def run(*flags, first="", **chapters):
        for name, text in chapters.items():
            source = f"{HEADER}\n({name})=\n# {name.title()}\n\n{text}\n"
            if not (file := tmp_path / f"{name}.md").exists() or file.read_text() != source:
                file.write_text(source)
        listed = "".join(f"  - file: {name}\n" for name in chapters)
        toc = f"format: jb-book\nroot: index\noptions: {{numbered: 1}}\nchapters:\n{listed}"
        (tmp_path / "_toc.yml").write_text(toc)
        code = f"{first}\nfrom jupyter_book.cli.main import main\nmain()"
        done = subprocess.run(
            [sys.executable, "-c", code, "build", tmp_path, *flags],
            env=os.environ | {"PATH": os.path.dirname(sys.executable)},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    def text(name):
        page = BeautifulSoup((tmp_path / "_build/html" / f"{name}.html").read_text(), "html.parser")
        return " ".join(page.select_one(".bd-article").text.split())

    run.text = text
    return run


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (cell("1 / 0"), "ZeroDivisionError"),
        ("Text.\n" + cell("assert 0", ":tags: [remove-cell]"), "AssertionError"),
        ("```{math}\n{eval}`1`\n```", "needs dollars around this"),
        ("It is {eval}`missing`.", "missing fails. NameError"),
        ("It is $x = {eval}`missing`$.", "missing fails. NameError"),
        (cell(COLLIDER, ":verdicts: [proved]"), "verdicts are ['refuted'], and it says ['proved']"),
        (f"{SYMMETRY}\n\n{SYMMETRY}", "symmetry is stated twice"),
        (":::{theorem} weak-transitivity\n:::", "does not belong in a theorem box"),
        (":::{theorem} symetry\n:::", "Did you mean 'symmetry'?"),
        (":::{exercises} blanket\n:::", "No exercise or set 'blanket'"),
    ],
)
def test_a_fault_fails_the_build(build, text, said):
    code, output = build(one=text)
    assert code != 0 and said in output


def test_the_kernel_reports_the_verdicts_that_each_cell_shows_and_no_others():
    expected = {
        "import pgmsym as pg\nyes = pg.check('A _|_ B', 'A; B')": [],
        "no = pg.check('A _|_ B', 'A -> B')\nassert yes and not no": [],
        "yes": ["proved"],
        "yes;": [],
        "[no, yes, yes]": ["refuted", "proved", "proved"],
        "display(no)\nprint(yes)\nno": ["refuted", "proved", "refuted"],
        "print(no.explain())": ["refuted"],
        "from pgmsym.display.rows import beside\nbeside({'one': yes, 'two': no})": [
            "proved",
            "refuted",
        ],
        "print(f'It is {yes.status}, and then {no.status:>12}.')": ["proved", "refuted"],
        "no.status": ["refuted"],
        "print(pg.conjecture(lambda dag: True, max_nodes=2))": ["exhaustive"],
        "print('proved: these are only words')": [],
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, expected)))
    client = Client(notebook, record_timing=False)
    client.km = client.create_kernel_manager()
    client.start_new_kernel()
    client.start_new_kernel_client()
    with client.setup_kernel():
        for index, each in enumerate(notebook.cells):
            client.execute_cell(each, index)
            client.eval_expression("str(yes)")  # What the text quotes belongs to no cell.
    assert {each.source: verdicts_shown(each) for each in notebook.cells} == expected


def test_the_explorer_is_told_which_trails_are_active():
    found = answers(Graph("A -> B <- C"))
    pair = found["pairs"]["A,C"]
    reasons = {given: found["reasons"][i] for given, (_, [i]) in pair["cases"].items()}
    assert pair["trails"] == [{"nodes": ("A", "B", "C"), "text": "A → B ← C"}]
    assert reasons == {
        "": (False, "blocked at B, a collider with no given descendant"),
        "B": (True, "active; B opens the collider B"),
    }


def test_an_entry_with_the_wrong_verdict_fails_the_build_and_the_next_one(build):
    for _ in range(2):
        code, output = build(one=SYMMETRY, first=PLANTED)
        assert code != 0 and "symmetry came out refuted" in output


def test_a_cell_that_warns_fails_a_strict_build(build):
    code, output = build("-W", one=cell("import warnings\nwarnings.warn('old')"))
    assert code != 0 and "This cell warns" in output


def test_without_npm_it_builds_a_book_and_says_what_is_left_out(build):
    half = cell("from fractions import Fraction\nx = Fraction(1, 2)", ":tags: [remove-cell]")
    values = "First {eval}`x`, or $y = {eval}`x`$.\n" + cell("x = 1200") + "Then\n{eval}`x`."
    code, output = build("-W", one=half + values + "\n" + cell(COLLIDER, ":verdicts: [refuted]"))
    assert code == 0 and "npm was not found" in output and "have no checker" in output
    assert "IPKernelApp" not in output
    assert r"First 1/2, or \(y = \frac{1}{2}\)." in build.text("one")
    assert "Then 1,200." in build.text("one")


def test_a_notebook_to_download_has_what_the_page_shows_and_no_more(build, tmp_path):
    cells = [
        cell("x = 1"),
        cell(""),
        cell("x = secret = 2", ":tags: [remove-cell]"),
        "$$\nx = {eval}`x`\n$$ (mine)\n\n\\begin{align}\ny &= {eval}`x`\n\\end{align}\n",
        cell("print(secret + 40)", ":tags: [remove-input]"),
        cell("print('SEC' + 'RET')", ":tags: [remove-output]"),
    ]
    code, output = build("-W", one="\n".join(cells))
    assert code == 0, output
    text = (tmp_path / "_build/html/notebooks/one.ipynb").read_text()
    assert "$$x = 2$$" in text and "y &= 2" in text and '"42\\n"' in text
    assert "secret" not in text.lower()


def test_numbers_and_references_follow_a_change_of_order(build):
    rules = f"{SYMMETRY}\n\n:::{{exercises}} blanket-of-a-node\n:::"
    own = ":::{prf:lemma} Mine\nSee {prf:ref}`symmetry` in {numref}`chapter %s <rules>`.\n:::"
    for chapters, n in (({"rules": rules, "own": own}, 1), ({"own": own, "rules": rules}, 2)):
        code, output = build("-W", **chapters)
        assert code == 0, output
        assert f"Lemma {3 - n}.1 (Mine)# See Theorem {n}.1 in chapter {n}." in build.text("own")
        assert f"Exercise {n}.1" in build.text("rules")
        assert f"Theorem {n}.1 symmetry" in build.text("index")


def test_generated_text_does_not_break_at_its_signs_and_is_no_markup():
    assert escaped("If X _|_ Y | Z, *W*") == "If X\xa0⊥\xa0Y\xa0\\|\xa0Z, \\*W\\*"
