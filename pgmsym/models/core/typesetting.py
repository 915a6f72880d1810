"""Entries and the notation, as LaTeX.

Formulas are found in sentences by their shape. Every character is escaped either way, so a formula
that is missed, or a word that is taken for one, costs only its font.
"""

import re
from collections.abc import Callable, Collection

from sympy.printing.latex import LatexPrinter

from pgmsym.display import tex
from pgmsym.models.core.entries import Entry, show

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_FREE = r"(?:theta|phi)_\w*\([\w|=,]+\)"
_NUMBER = r"[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?"
_WORD = r"(?:(?!_\|_)[\w\u0300-\u036f]|\.(?=\w))+"
_LABEL = rf"(?:{_QUOTED}|[+-]?{_WORD}(?:/\d+)?'*)"
_SIGNS = {
    " _|_ ": r" \perp ",
    " | ": r" \mid ",
    " -> ": r" \to ",
    " <- ": r" \leftarrow ",
    " -- ": r" \mathrel{-} ",
    " <= ": r" \le ",
    " >= ": r" \ge ",
    " != ": r" \ne ",
    **{f" {sign} ": f" {sign} " for sign in "=<>+-/"},
    "**": r"\mathbin{\wedge}",
    "*": r" \cdot ",
    ", ": r",\allowbreak ",
    "; ": r";\allowbreak ",
    " ": r"\,\allowbreak ",
    **{sign: sign for sign in "()/,-"},
}
_FUNCTIONS = {
    **{word: word for word in "PHI"},
    **{word: f"\\{word}" for word in ("phi", "exp", "log")},
    **{word: rf"\operatorname{{{word}}}" for word in ("sum", "sqrt", "sigmoid", "logit")},
}
_TOKEN = re.compile(
    rf"(?P<free>{_FREE})|=(?P<label>{_LABEL})|\*\*(?P<power>[0-9]+(?![.\w])|\([-0-9/]+\))"
    rf"|(?P<function>{'|'.join(_FUNCTIONS)})(?=\()|(?P<number>{_NUMBER})(?!\w)"
    rf"|(?P<name>{_QUOTED}|{_WORD}'*)|{'|'.join(map(re.escape, _SIGNS))}|.",
    re.S,
)


class _Printer(LatexPrinter):  # type: ignore[misc]
    def _print_Symbol(self, x: Entry, style: str = "plain") -> str:
        return tex.symbol(str(x.name))

    _print_Dummy = _print_Symbol

    def _print_Rational(self, x: Entry) -> str:
        """Python would refuse to print a very long integer."""
        top, _, bottom = show(abs(x)).partition("/")
        return ("- " if x.p < 0 else "") + (rf"\frac{{{top}}}{{{bottom}}}" if bottom else top)

    _print_Integer = _print_Rational


def entry_latex(entry: Entry) -> str:
    """Names that are words would run together, so a product of them gets dots."""
    words = any(tex.symbol(x.name).startswith(r"\textit") for x in entry.free_symbols)
    return str(_Printer({"mul_symbol": "dot" if words else None}).doprint(entry))


def notation_latex(text: str, symbols: Collection[str] = ()) -> str:
    r"""A formula in the notation, for math mode.

    >>> print(notation_latex("A _|_ B | Rain=yes"))
    A \perp B \mid \textit{Rain}{=}\text{yes}
    """

    def spelled(token: re.Match[str]) -> str:
        match token.lastgroup:
            case "free":
                return tex.symbol(token[0])
            case "label":
                label = token["label"]
                if re.fullmatch("-[0-9]+", label):
                    return f"{{=}}{{{label}}}"
                number = re.fullmatch("[0-9]+", label)
                return "{=}" + (label if number else rf"\text{{{tex.text(label)}}}")
            case "power":
                return f"{{}}^{{{token['power'].strip('()')}}}"
            case "function":
                return _FUNCTIONS[token[0]]
            case "name":
                return tex.symbol(token[0]) if token[0] in symbols else tex.name(token[0])
            case "number" if "e" not in token[0]:
                return token[0]
        return _SIGNS.get(token[0]) or rf"\text{{{tex.text(token[0])}}}"

    latex = _TOKEN.sub(spelled, text)
    return latex if len(text) > 30 else latex.replace(r"\allowbreak", "")


def typesetter(variables: Collection[str], symbols: Collection[str]) -> Callable[[str], str]:
    r"""For sentences about these variables and symbols, which are given as they are written.

    >>> print(typesetter(["A", "B"], ["p"])("A fact: A _|_ B, so P(A=1 | B=0) = p**2."))
    A fact: $A \perp B$, so $P(A{=}1 \mid B{=}0) = p{}^{2}$.
    """
    variable = _one_of({*variables, "X", "Y", "Z"})
    event = rf"{variable}(?:={_LABEL})?"
    events = rf"{event}(?:, ?{event})*"
    # By itself, a word in lower case or the article "A" may well be English.
    english = r"(?:[a-z]+\b|(?:^|(?<=[.:] ))A(?= (?!is )[a-z]))(?![=(]| (?:->|<-|--) )"
    shapes = [
        rf"{events} _\|_ {events}(?: \| {events})?",
        rf"(?:P|H|I|phi)\({events}(?:(?:; | \| ){events})*\)",
        rf"{variable}(?: (?:->|<-|--) {variable})+",
        _FREE,
        rf"(?!{english}){event}",
        rf"(?!a [a-z]){_one_of(symbols)}",
        rf"{_NUMBER}(?!\w|,[0-9])",
    ]
    opening = rf"sum\((?:{variable}, )+|(?:exp|log|sqrt|sigmoid|logit)?\(|-"
    atom = rf"(?:{opening})*(?:{'|'.join(shapes)})\)*"
    sign = r" (?:[-+/=<>]|[<>!]=) |\*\*?|/| (?=[A-Za-z]+\()"
    pattern = re.compile(rf"(?<![\w,.])(?P<math>{atom}(?:(?:{sign}){atom})*)|{_QUOTED}|\w+|.", re.S)

    def spelled(found: re.Match[str]) -> str:
        formula = found["math"]
        return f"${notation_latex(formula, symbols)}$" if formula else tex.text(found[0])

    def typeset(sentence: str) -> str:
        # Two dollars in a row would open a display, and two dashes would join.
        pieces = [spelled(found) for found in pattern.finditer(sentence)]
        return "".join(
            "{}" * (before[-1:] == piece[0] and piece[0] in "$-'") + piece
            for before, piece in zip(["", *pieces], pieces, strict=False)
        )

    return typeset


def _one_of(names: Collection[str]) -> str:
    longest_first = sorted(filter(None, names), key=lambda name: (-len(name), name))
    return rf"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?![\w('])"
