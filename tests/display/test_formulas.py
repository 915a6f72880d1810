"""LaTeX in a statement or a question means the same in a terminal, a page and a notebook."""

import json
from xml.etree.ElementTree import fromstring

import pytest
from classroom import filled

from pgmsym import grading as g
from pgmsym.display import formulas
from pgmsym.errors import InputError
from pgmsym.grading import prose
from pgmsym.grading.course.fill_ins import filled_in
from pgmsym.grading.storage import question_data

OWN = r"""
from pgmsym import grading as g

@g.exercise("Odds")
def odds():
    statement = r"If $p < \frac{1}{2}$ is $1/3$, find $$\frac{p}{1 - p}.$$"
    return g.Question(statement, g.Number("1/2"), "1/2", "Divide.", "Try.", g.Mistake(2, "No."))
"""


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a+b}{c}", "(a + b)/c"),
        (r"\frac{a}{b c}", "a/(bc)"),
        (r"\frac{a}{b}c", "(a/b) c"),
        (r"a/\frac{b}{c}", "a/(b/c)"),
        (r"\frac{\frac{a}{b}}{c}", "(a/b)/c"),
        (r"\frac{1}{2}^n", "(1/2)ⁿ"),
        (r"2\frac{1}{2}", "2 (1/2)"),
        (r"x^{a+b}", "x^(a + b)"),
        (r"2^{2^n}", "2^(2ⁿ)"),
        (r"\sqrt{a+b}", "√(a + b)"),
        (r"\binom{n}{k}^2", "(n choose k)²"),
        (r"\bar x + \overline{A \cup B}", "x̄ + bar(A ∪ B)"),
        (r"X \perp\!\!\!\perp Y \mid Z", "X ⊥ Y | Z"),
        (r"a \not= b", "a ≠ b"),
        (r"\sum_{i=1}^n x_i", "∑ᵢ₌₁ⁿ xᵢ"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "(1, 2; 3, 4)"),
    ],
)
def test_a_formula_on_one_line_keeps_its_grouping(latex, text):
    assert formulas.as_unicode(latex) == text


@pytest.mark.parametrize(
    ("latex", "said"),
    [
        (r"\frac{1}{", "not well formed"),
        (r"\nosuchword", "not known here"),
        (r"\cancel{a} b", "cancels"),
        (r"\def\a{\a\a}\a", "defines no command"),
        ("x" * 2001, "at most 2,000 characters"),
    ],
)
def test_what_cannot_be_typeset_stays_as_it_was_typed_and_fails_vetting(latex, said):
    with pytest.raises(InputError, match=said):
        formulas.as_mathml(latex)
    assert prose.as_text(f"${latex}$") == f"${latex}$" and "<math" not in prose.as_html(
        f"${latex}$"
    )
    question = g.Question(f"${latex}$", g.Number(7), "7", "So.", "Look.", g.Mistake("4", "No."))
    assert said in "".join(g.vet(g.Exercise("x", "X", lambda random: question), range(1)))


@pytest.mark.parametrize("text", ["It costs $5 or $6.", "From $ 5 to 6 $.", "Type `$x$`."])
def test_dollars_that_are_no_formula_stay(text):
    assert prose.as_text(text) == text
    assert "<math" not in prose.as_html(text)


@pytest.mark.parametrize("typeset", [prose.mathml, prose.mathjax, prose.dollars])
def test_text_in_a_formula_stays_text(typeset):
    page = fromstring(prose.as_html(r"$\text{<img src=x>} \href{javascript:x}{y}$", typeset))
    assert [x for x in page.iter() if x.tag in ("img", "a") or "href" in x.attrib] == []
    assert "src=x" in "".join(page.itertext())


def test_each_hand_out_has_the_formula_in_its_own_form(assign, grade, tmp_path):
    (own := tmp_path / "own.py").write_text(OWN)
    assert assign("odds", roster="id\nu\nv\n", own=own)[0] == 0
    folder = tmp_path / "hw" / "handouts" / "u"
    plain = (folder / "u.txt").read_text("utf-8")
    assert "If p < 1/2 is 1/3, find" in plain and "    p/(1 - p)." in plain
    assert (folder / "u.html").read_text("utf-8").count("<mfrac>") == 2
    cell = "".join(json.loads((folder / "u.ipynb").read_text("utf-8"))["cells"][2]["source"])
    assert r"$p \lt  \frac{1}{2}$" in cell and r"$$\frac{p}{1 - p}.$$" in cell
    (folder / "u.ipynb").rename(tmp_path / "in" / "u.ipynb")
    (tmp_path / "in" / "v.txt").write_text(filled(tmp_path, "v", {"odds": "1/2"}), "utf-8")
    book, _ = grade()
    assert [book[who]["total"] for who in "uv"] == ["0", "1"]  # The blank one needs no review.


@pytest.mark.parametrize(("typed", "found"), [("", False), (" 1/2", True)])
def test_a_hand_out_that_has_its_formulas_as_latex_is_not_taken_for_an_answer(typed, found):
    question = g.Question(r"Let $\theta = 1/3$. Find $P(A \mid B)$.", g.Number(2))
    shown = f"Let $\\theta =\n1/3$. Find $P(A \\mid B)$.{typed}\n{question.kind.form}"
    assert bool(filled_in(shown, json.dumps(question_data(question)))) == found
