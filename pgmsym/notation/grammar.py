"""The grammar of graphs, and what all readers of text share: limits, and errors with a place."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

from pgmsym.errors import InputError
from pgmsym.logic.names import BARE_NAME, QUOTED
from pgmsym.notation.limits import MAX_DEPTH
from pgmsym.notation.patterns import repeated

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_LENGTH = 1_000_000
MAX_BRACKETS = 2 * MAX_DEPTH  # A bracket need not add to the depth of an expression.
_IN_DOUBLE, _IN_SINGLE = (repeated(rf"[^{quote}\\]|\\.") for quote in "\"'")
# A quote opens a name only where no word ends, since X' is a name too.
QUOTES = re.compile(rf""""{_IN_DOUBLE}"|(?<![\w')\\])'{_IN_SINGLE}'|“[^“”]*+”""")
# Signs and powers nest with no brackets.
_CHAIN = re.compile(
    rf"(?:[-+−]\s*+){{{MAX_BRACKETS}}}|(?:(?:\*\*|\^)[-+−\s]*+[\w.]++\s*+){{{MAX_BRACKETS}}}"
)
PERP = r"_\|_|⊥⊥?|⟂⟂?|⫫|\\perp(?:(?:\\!|\s)*\\perp)?|\\indep"
STRUCTURE = r"(?:factorizes|imap|minimal_imap|perfect_map)\s*\("

RULES = r"""
graph: chain? (_BREAK chain?)*
chain: NAME (EDGE NAME)*
"""
ARROWS = {
    "->": r"->|→|\\(?:to|(?:long)?rightarrow)\b",
    "<-": r"<-(?!>)|←|\\(?:gets|(?:long)?leftarrow)\b",
}
LINE = r"--|[—–]|(?<=\s)[-−](?=\s)"  # With no spaces, A-B may be one name.

# Each terminal: its priority, its pattern, and what to call it in an error.
TERMINALS = {
    "NAME": (1, f"{QUOTED}|{BARE_NAME}", "a name"),
    "EDGE": (3, "|".join([*ARROWS.values(), LINE]), "an edge (->, <- or --)"),
    "_BREAK": (3, r"[;\n]", "';'"),
}


@cache
def _parser() -> Lark:
    from lark import Lark

    def literal(pattern: str) -> str:
        return "/" + pattern.replace("/", r"\/") + "/"

    terminals = [f"{name}.{rank}: {literal(p)}" for name, (rank, p, _) in TERMINALS.items()]
    ignored = r"%ignore /[^\S\n]+|\n|\$/"
    return Lark("\n".join([RULES, *terminals, ignored]), parser="lalr", start="graph")


def require_small(text: str) -> str:
    """The limits of length and of nesting, before the time that parsing takes is spent."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"The text has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    if len(text) > MAX_BRACKETS:
        bare = QUOTES.sub("", text)
        steps = (1 if bracket in "([{" else -1 for bracket in re.findall(r"[(){}\[\]]", bare))
        if any(depth > MAX_BRACKETS for depth in accumulate(steps)) or _CHAIN.search(bare):
            raise InputError(f"The text is nested more than {MAX_DEPTH} deep.")
    return text


def parse_graph(text: str, error_at: Callable[[str, int], InputError] | None = None) -> Tree[Token]:
    """Parse graph text. If it is part of a longer text, `error_at` places its errors there."""
    from lark import UnexpectedCharacters, UnexpectedToken

    try:
        return _parser().parse(require_small(text))
    except UnexpectedToken as error:
        at_end = error.token.type == "$END"
        at, expected = len(text.rstrip()) if at_end else error.token.start_pos or 0, error.accepts
    except UnexpectedCharacters as error:
        at, expected = error.pos_in_stream or 0, error.allowed
    wanted = sorted({TERMINALS[name][2] for name in expected if name in TERMINALS})
    found = f"I did not expect {text[at]!r}" if text[at:].strip() else "The text ends too soon"
    hint = f" There could be {' or '.join(wanted)}." if wanted else ""
    message = f"Syntax error. {found}.{hint}"
    raise error_at(message, at) if error_at else located(message, text, at)


def located(message: str, text: str, at: int) -> InputError:
    """An error that points at its place in the text."""
    start = text.rfind("\n", 0, at) + 1
    line, column = text[start:].split("\n")[0], at - start
    row = text.count("\n", 0, at) + 1
    place = f"line {row}, column {column + 1}" if "\n" in text.strip() else f"column {column + 1}"
    skip = max(0, column - 50)
    shown = line[skip : skip + 80].replace("\t", " ")
    return InputError(f"{message}\nAt {place}:\n  {shown}\n  {' ' * (column - skip)}^")
