"""Drawn values as mathematics, for the text of an exercise."""

import re
from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from fractions import Fraction

from sympy import Basic

from pgmsym.graphs import JudgedTrail, Trail
from pgmsym.models.core.typesetting import entry_latex, notation_latex

WIDEST = 42  # The characters of a display that fit on a phone.
_RESPELLED = {
    r"\\allowbreak": "",
    r"\\mathrel\{-\}": "-",
    r"\{\}\^": "^",
    r"\\textit\{([A-Za-z])(?:\\_)?([0-9]+)\}": r"\1_{\2}",
    r"\\textit\b": r"\\mathit",
}


def latex(value: object) -> str:
    r"""A name, a claim, a trail, other text in the notation, or a number, without dollars.

    A letter with digits after it gets a subscript. For a fraction with a slash, pass its ``str``.

    >>> print(latex("P(Rain=1 | X2=0)"), latex("A -> B <- C"), latex(Fraction(-1, 2)))
    P(\mathit{Rain}{=}1 \mid X_{2}{=}0) A \to B \leftarrow C -\frac{1}{2}
    """
    if isinstance(value, Fraction) and value.denominator > 1:
        return "-" * (value < 0) + rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    text = entry_latex(value) if isinstance(value, Basic) else notation_latex(str(value))
    for pattern, spelling in _RESPELLED.items():
        text = re.sub(pattern, spelling, text)
    return " ".join(text.split())


def math(value: object) -> str:
    r"""The same as `latex`, as an inline formula.

    >>> print(math("A _|_ B | C"))
    $A \perp B \mid C$
    """
    return f"${latex(value)}$"


def _ordered(values: Iterable[object]) -> list[object]:
    return sorted(values, key=str) if isinstance(values, AbstractSet) else list(values)


def names(values: Iterable[object]) -> str:
    """Formulas in a sentence. A set is sorted, and anything else keeps its order.

    >>> print(names({"C", "A", "B"}))
    $A$, $B$ and $C$
    """
    *most, last = [math(value) for value in _ordered(values)] or ["none"]
    return f"{', '.join(most)} and {last}" if most else last


def typeset_arrows(pairs: Iterable[tuple[str, str]]) -> str:
    """Name directed edges in a sentence, in the order given."""
    return names(f"{a} -> {b}" for a, b in pairs)


def typeset_lines(pairs: Iterable[tuple[str, str]]) -> str:
    """Name undirected edges in a sentence, in the order given."""
    return names(f"{a} -- {b}" for a, b in pairs)


def node_set(values: Iterable[object]) -> str:
    r"""A set, with its members sorted.

    >>> print(node_set("BA"), node_set([]))
    $\{A, B\}$ $\emptyset$
    """
    members = ", ".join(map(latex, sorted(values, key=str)))
    return rf"$\{{{members}\}}$" if members else r"$\emptyset$"


def listed(values: Iterable[object]) -> str:
    r"""A numbered list of formulas, to stand as a paragraph of its own.

    >>> print(listed(["A _|_ B", "A -> C"]))
    1. $A \perp B$
    2. $A \to C$
    """
    return numbered(map(math, _ordered(values)))


def displayed(formulas: Iterable[str]) -> str:
    """Formulas that are already in LaTeX, each displayed on a line of its own.

    >>> displayed(["a = 1", "b = 2"]).splitlines()
    ['$$a = 1$$', '', '$$b = 2$$']
    """
    return "\n\n".join(f"$${formula}$$" for formula in formulas)


def long_product(terms: Iterable[str], equals: str = "") -> str:
    r"""A product of terms in the notation, in as many displays as a narrow page needs.

    >>> print(long_product(["P(A)", "P(B | A)"], equals="P(A, B)"))
    $$P(A, B) = P(A)\, P(B \mid A)$$
    """
    lines = [f"{equals} =" if equals else ""]
    for term in terms:
        if len(f"{lines[-1]} {term}") > WIDEST:
            lines.append("")
        lines[-1] = f"{lines[-1]} {term}".strip()
    return displayed(r"\times\, " * (i > 0) + latex(line) for i, line in enumerate(lines))


def derivation(lines: Iterable[str]) -> str:
    r"""A numbered list of the lines of a proof, in which two spaces come before each reason.

    >>> print(derivation(["A _|_ B, C  given", "A _|_ B  by decomposition from 1"]))
    1. $A \perp B, C$ (given)
    2. $A \perp B$ (by decomposition from 1)
    """
    steps = (line.split("  ") for line in lines)
    return numbered(f"{math(claim)} ({why})" for claim, why in steps)


def bullets(sentences: Iterable[str]) -> str:
    """A list of pieces of text, to stand as a paragraph of its own."""
    return "\n".join(f"- {sentence}" for sentence in sentences)


def numbered(lines: Iterable[str]) -> str:
    """A list of pieces of text, numbered from 1."""
    return "\n".join(f"{i}. {line}" for i, line in enumerate(lines, 1))


def one_per_line(lines: Iterable[str]) -> str:
    """Join lines from inside an f-string, where Python 3.11 allows no backslash."""
    return "\n".join(lines)


def added(terms: Iterable[object]) -> str:
    """A sum, written out.

    >>> added([1, -2, "x"])
    '1 - 2 + x'
    """
    return " + ".join(map(str, terms)).replace("+ -", "- ")


def route(trail: Trail | JudgedTrail) -> str:
    """A trail's nodes and edges in the notation, with no word on what opens or blocks it.

    >>> route(Trail(("A", "C", "B"), ("->", "<-"), openers=(("C",),)))
    'A -> C <- B'
    """
    return str(Trail(trail.nodes, trail.edges, openers=()))
