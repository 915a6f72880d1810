"""Formulas that an author wrote in LaTeX, as MathML for a page and as Unicode for a terminal."""

import html
import re
import unicodedata
from functools import cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from pgmsym.display.text import printable
from pgmsym.errors import InputError

# As in Pandoc, so that "$5 or $6" is no formula: no space inside either dollar, and no digit after.
FORMULA = re.compile(r"\$\$(?P<display>[^$]+)\$\$|\$(?P<inline>(?!\s)[^$`]+(?<![\s\\]))\$(?!\d)")
LONGEST = 2_000

_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"),
    *("mathvariant", "maxsize", "minsize", "movablelimits", "scriptlevel", "stretchy", "width"),
}
_SIGNS = str.maketrans({"⟂": "⊥", "∣": "|", "−": "-", "′": "'", "⧵": "∖", "ϕ": "φ"})
_RELATIONS = frozenset("=≠<>≤≥≈≡∝∼⊥⟂∣∤∈∉⊄⊈⊂⊆⊇⊊→←↔⇒⇔⟹⟺↦")
_OPERATORS = frozenset("+−±×·⋅∪∩∖⧵∧∨⊕")
_QUAD = "\ue000"  # Stands for a wide space, while others are being merged.
_LARGE = frozenset("∑∏∫")
_TIGHT = frozenset("([/√∑∏∫")  # After a fraction, each would seem to be under the bar.
_LOWERED = dict(
    zip("0123456789+-=aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_RAISED = dict(zip("0123456789+-()ijkmnt⊤'*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱʲᵏᵐⁿᵗᵀ'*", strict=True))
_BAR = ("\u0304", "bar")  # An accent on one letter, and its name for anything longer.
_ACCENTS = {"^": ("\u0302", "hat"), "~": ("\u0303", "tilde"), "¯": _BAR, "―": _BAR}
_SCRIPTS = {"msub": 1, "msup": 1, "msubsup": 2}


@cache
def _tree(latex: str) -> Element:
    """Give the MathML of a formula, with no link or style in it."""
    from latex2mathml.converter import convert_to_element

    if len(latex) > LONGEST or re.search(r"\\(?:def|newcommand|newenvironment)", latex):
        raise InputError(f"A formula has at most {LONGEST:,} characters, and defines no command.")
    try:
        root: Element = convert_to_element(re.sub(r"\\perp\s*(?:\\!\s*)+(?=\\perp)", "", latex))
    except Exception:  # The library has no base class for its errors.
        raise InputError(f"The formula ${latex}$ is not well formed.") from None
    for node in root.iter():
        node.attrib = {key: x for key, x in node.attrib.items() if key in _ATTRIBUTES}
        node.text = node.text and html.unescape(node.text)
        if re.match(r"\\|&$", node.text or ""):
            raise InputError(f"The formula ${latex}$ has {node.text}, which is not known here.")
        if node.tag in ("menclose", "mphantom"):  # Plain text would show it as if it counted.
            raise InputError(f"The formula ${latex}$ boxes, cancels or hides a part of itself.")
        if node.text in _RELATIONS | _OPERATORS:
            node.tag = "mo"
    for row in list(root.iter()):
        if len(row) - 1 > (scripts := _SCRIPTS.get(row.tag, len(row))):  # As on a \binom.
            (base := Element("mrow")).extend(row[:-scripts])
            row[:-scripts] = [base]
        for slash, sign in pairwise(list(row)):
            if slash.tag == "mpadded" and sign.text:  # It stands for \not.
                row.remove(slash)
                sign.text = unicodedata.normalize("NFC", f"{sign.text}\u0338")
    return root


def as_mathml(latex: str, *, display: bool = False) -> str:
    """Write a formula for a browser, which needs no script to typeset it."""
    root = Element("math", display="block" if display else "inline")
    root.extend(_tree(latex))
    return tostring(root, encoding="unicode")


@cache
def as_unicode(latex: str) -> str:
    r"""Write a formula on one line of plain text.

    >>> print(as_unicode(r"P(Y{=}1 \mid x) = \frac{1}{1 + e^{-w_0}} \sum_i \theta_i^2"))
    P(Y=1 | x) = (1/(1 + e^(-w₀))) ∑ᵢ θᵢ²
    """
    text = re.sub(r"(?<=[(\[{]) | (?=[)\]},])", "", " ".join(_text(_tree(latex)).split()))
    return printable(re.sub(f" ?{_QUAD} ?", "   ", text).translate(_SIGNS))


def plain(text: str) -> str:
    r"""Write each formula of a text in Unicode, and leave the rest as it is.

    >>> print(plain(r"If $X \perp Y \mid Z$, pay $5 or $6."))
    If X ⊥ Y | Z, pay $5 or $6.
    """
    return FORMULA.sub(lambda found: as_unicode(found["display"] or found["inline"]), text)


def _text(node: Element) -> str:
    match node.tag, list(node):
        case "mspace", _:
            width = node.get("width", "")
            return _QUAD if width in ("1em", "2em") else " " * (not width.startswith(("-", "neg")))
        case "mi", []:  # Many terminals have no bold or script letters.
            letters = node.text or ""
            return "".join(unicodedata.normalize("NFKC", c) if c > "\uffff" else c for c in letters)
        case _, []:
            return node.text or ""
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{_grouped(top)} choose {_grouped(bottom)}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(top, product=True)}/{_grouped(bottom)}"
        case "msqrt", [inside]:
            return f"√{_grouped(inside)}"
        case "mroot", [inside, degree]:
            return f"{_grouped(inside)}^(1/{_grouped(degree)})"
        case "mover", [base, accent] if accent.text in _ACCENTS:
            (sign, name), under = _ACCENTS[accent.text], _text(base).strip()
            return under + sign if len(under) == 1 else f"{name}({under})"
        case "msub" | "munder", [base, low]:
            return _text(base) + _script(low, "_", _LOWERED)
        case "msup" | "mover", [base, high]:
            lower = f"({_text(base)})" if _is_fraction(base) else _text(base)
            return lower + _script(high, "^", _RAISED)
        case "msubsup" | "munderover", [base, low, high]:
            return _text(base) + _script(low, "_", _LOWERED) + _script(high, "^", _RAISED)
        case "mtable", rows:
            return "; ".join(", ".join(_text(x).strip().rstrip(",") for x in row) for row in rows)
    return _row(list(node))


def _row(nodes: list[Element]) -> str:
    """Space a row as TeX would. A sign alone in braces, as in ``A{=}1``, gets no space."""
    texts, line = [_text(node) for node in nodes], ""
    for i, (node, text) in enumerate(zip(nodes, texts, strict=True)):
        before, after = line.rstrip()[-1:], "".join(texts[i + 1 :]).lstrip()[:1]
        is_sign = node.tag == "mo" and len(nodes) > 1
        is_binary = before not in {"", *"([{,=", *_RELATIONS, *_OPERATORS}
        core = node[0] if node.tag.startswith(("msub", "msup", "munder")) else node
        if is_sign and (text[:1] in _RELATIONS or (text in _OPERATORS and is_binary)):
            text = f" {text} "
        elif len(nodes) > 1 and text in (",", ";", ":") and node.tag != "mrow":
            text += " "
        elif _is_fraction(node) and (_ends_term(before) or after.isalnum() or after in _TIGHT):
            text = f" ({text}) "
        elif _is_fraction(node) and before == "/":
            text = f"({text})"
        elif core.text in _LARGE or re.fullmatch("[A-Za-z]{2,}", core.text or ""):
            gap = "" if after in "([" and core.text not in _LARGE else " "
            text = f"{' ' * _ends_term(before)}{text}{gap}"
        elif node.tag in ("msub", "msup", "msubsup") and after.isalnum():
            text += " "
        line += text
    return line


def _is_fraction(node: Element) -> bool:
    return node.tag == "mfrac" or (node.tag == "mstyle" and any(map(_is_fraction, node)))


def _ends_term(character: str) -> bool:
    return character.isalnum() or character in {*")]"}


def _grouped(node: Element, *, product: bool = False) -> str:
    """Bracket all but a single term. Above the bar, a `product` needs no brackets."""
    text = outline = " ".join(_text(node).split())
    while (simpler := re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "\0", outline)) != outline:
        outline = simpler
    term = r"[\w\0 .′]+" if product else r"(?:[0-9.]+|\0|[^\W\d]\0?)[^\x00-\xb1\u0370-\u03ff]*"
    return text if re.fullmatch(term, outline) else f"({text})"


def _script(node: Element, sign: str, small: dict[str, str]) -> str:
    text = " ".join(_text(node).translate(_SIGNS).split())
    if all(c in small for c in text.replace(" ", "")):
        return "".join(small[c] for c in text.replace(" ", ""))
    text = text.replace(", ", ",")
    is_plain = text.isalnum() and (sign == "_" or len(text) == 1)
    return f"{sign}{text}" if is_plain else f"{sign}({text})"
