"""Text and names, spelled so that pdflatex reads them with only amsmath and amssymb."""

import re
import unicodedata

from pgmsym.display.text import printable

_LOWER = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
_UPPER = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_GREEK = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", f"{_LOWER} {_UPPER}".split(), strict=True))
_LETTERS = {"ß": "ss", "æ": "ae", "Æ": "AE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)
_SPECIAL = {
    **{c: f"\\{c}" for c in "_%&#${}"},
    **{c: f"{{{c}}}" for c in "[]*"},  # After \item or \\, these would start an option.
    **{c: rf"\ensuremath{{\{word}}}" for c, word in _GREEK.items()},
    **{c: rf"\{word}{{}}" for c, word in _LETTERS.items()},
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "\\": r"\textbackslash{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\upshape\char34}",
    "`": r"\texttt{\upshape\char18}",
}


def text(plain: str) -> str:
    r"""For text mode. A character that the standard fonts lack is written as its code point.

    >>> print(text("a_b% <é> 雨"))
    a\_b\% \textless{}\'{e}\textgreater{} {[}U+96E8{]}
    """
    spelled = "".join(map(_character, unicodedata.normalize("NFC", printable(plain))))
    return re.sub(r"([-'])(?=\1)", r"\1{}", spelled)  # Two of these would join into one sign.


def _character(c: str) -> str:
    if c in _SPECIAL or c.isascii():
        return _SPECIAL.get(c, c)
    letter, *marks = list(unicodedata.normalize("NFD", c))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"{{[}}U+{ord(c):04X}{{]}}"


def name(plain: str) -> str:
    """For math mode. Anything longer than a letter or a number stays text."""
    return plain if re.fullmatch("[A-Za-z]|[0-9]+", plain) else rf"\textit{{{text(plain)}}}"


def symbol(plain: str) -> str:
    r"""For math mode, with Greek letters, a subscript and arguments where the name has them.

    >>> print(symbol("theta_G(1|D=0,I=1)"), symbol("phi_A_B(0,1)"), symbol("p%"))
    \theta_{G}(1 \mid D{=}0,I{=}1) \phi_{A,B}(0,1) \textit{p\%}
    """
    found = re.fullmatch(r"([A-Za-z]+)(?:_(\w+))?(\([\w|=,]+\))?", plain)
    if not found or (len(found[1]) > 1 and found[1] not in _GREEK.values()):
        return name(plain)
    base, below, arguments = found.groups("")
    letters = re.fullmatch("[A-Za-z](_[A-Za-z])*", below)
    below = below and f"_{{{below.replace('_', ',') if letters else name(below)}}}"
    arguments = re.sub(r"\w+", lambda word: name(word[0]), arguments)
    arguments = arguments.replace("|", r" \mid ").replace("=", "{=}")
    return (base if len(base) == 1 else f"\\{base}") + below + arguments
