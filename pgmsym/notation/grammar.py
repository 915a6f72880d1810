"""The one grammar of graphs, claims, queries and entries, and its syntax errors."""

from __future__ import annotations

import re
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

from pgmsym.errors import InputError
from pgmsym.logic.names import BARE_LABEL, BARE_NAME, FUNCTIONS, LACKING, QUOTED
from pgmsym.notation.limits import MAX_DEPTH
from pgmsym.notation.numbers import DECIMAL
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
structure: STRUCTURE graph _CLOSE

independence: NOT? _statement
_statement: side _PERP side (_BAR given)? | _OPEN _statement _CLOSE
side: _names
_names: _name (_COMMA _name)*
_name: NAME | _BRACE _names _END_BRACE | _OPEN _names _CLOSE
given: (_items | _BRACE _END_BRACE | _EMPTY)?

query: event (_BAR given)? | _P event (_BAR given)? _CLOSE
event: _items
_items: _item (_COMMA _item)*
_item: item | _BRACE _items _END_BRACE
item: NAME (_IS LABEL)?

relation: sum RELATION sum
entry: sum
?sum: product ((PLUS | MINUS) product)*
?product: signed ((TIMES | OVER) signed | beside)*
?signed: power | (PLUS | MINUS) signed
?power: atom (POWER signed)?
beside: _term (POWER signed)?
?atom: NUMBER -> number
     | NAME -> name
     | _term
     | FUNCTION sum (_COMMA sum)* _CLOSE -> function
     | _OPEN sum _CLOSE
_term: probability | summation
probability: _P event (_BAR given)? _CLOSE
summation: _SUM (_BRACE NAME (_COMMA NAME)* _END_BRACE | NAME) (_COMMA sum)+ _CLOSE
"""

# Each terminal: its priority, its pattern, and what to call it in an error.
TERMINALS = {
    "NAME": (1, f"{QUOTED}|{BARE_NAME}", "a name"),
    "LABEL": (1, f"{QUOTED}|{BARE_LABEL}", "a state"),
    "NUMBER": (2, DECIMAL, "a number"),
    "EDGE": (3, r"<-(?!>)|->|--|→|←|—", "an edge (->, <- or --)"),
    "_BREAK": (3, r"[;\n]", "';'"),
    "STRUCTURE": (3, STRUCTURE, "a claim"),
    "NOT": (3, r"""not(?=\s*(?:[({"“]|\\{)|\s+(?!_\|_)[\w'])""", "'not'"),
    "_PERP": (4, PERP, "_|_"),
    "_BAR": (2, r"\||∣|\\mid|\\vert", "'|'"),
    "_EMPTY": (2, r"∅|\\emptyset|\\varnothing", "a name"),
    "_P": (3, r"(?:[Pp]|Pr)\s*\(", "P(...)"),
    "_SUM": (3, r"sum\s*\(", "sum(...)"),
    "FUNCTION": (3, rf"(?:{'|'.join(FUNCTIONS + LACKING)})\s*\(", "a function"),
    "RELATION": (2, r"==?|!=|<=|>=|[<>≠≤≥]", "a relation (=, !=, <, <=, >, >=)"),
    "_IS": (2, "==?", "'='"),
    "POWER": (3, r"\*\*|\^", "an operator"),
    "TIMES": (2, r"[*·×]", "an operator"),
    "OVER": (2, "/", "an operator"),
    "PLUS": (2, r"\+", "a sign"),
    "MINUS": (2, "[-−]", "a sign"),
    "_COMMA": (2, ",", "','"),
    "_OPEN": (2, r"\(", "'('"),
    "_CLOSE": (2, r"\)", "')'"),
    "_BRACE": (2, r"\\?\{", "'{'"),
    "_END_BRACE": (2, r"\\?\}", "'}'"),
}
STARTS = ["graph", "structure", "independence", "query", "relation", "entry"]


@cache
def _parser() -> Lark:
    from lark import Lark

    def literal(pattern: str) -> str:
        return "/" + pattern.replace("/", r"\/") + "/"

    terminals = [f"{name}.{rank}: {literal(p)}" for name, (rank, p, _) in TERMINALS.items()]
    ignored = r"%ignore /[^\S\n]+|\n/"
    return Lark("\n".join([RULES, *terminals, ignored]), parser="lalr", start=STARTS)


def require_small(text: str) -> str:
    """The limits of length and of nesting, before the time that parsing takes is spent."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"The text has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    if len(text) > MAX_BRACKETS:
        bare = QUOTES.sub("", text)
        steps = (1 if bracket in "({" else -1 for bracket in re.findall("[(){}]", bare))
        if any(depth > MAX_BRACKETS for depth in accumulate(steps)) or _CHAIN.search(bare):
            raise InputError(f"The text is nested more than {MAX_DEPTH} deep.")
    return text


def parse(text: str, start: str) -> Tree[Token]:
    from lark import UnexpectedCharacters, UnexpectedToken

    try:
        return _parser().parse(require_small(text), start=start)
    except UnexpectedToken as error:
        at_end = error.token.type == "$END"
        at, expected = len(text.rstrip()) if at_end else error.token.start_pos or 0, error.accepts
    except UnexpectedCharacters as error:
        at, expected = error.pos_in_stream or 0, error.allowed
    wanted = sorted({TERMINALS[name][2] for name in expected if name in TERMINALS})
    found = f"I did not expect {text[at]!r}" if text[at:].strip() else "The text ends too soon"
    hint = f" There could be {' or '.join(wanted)}." if wanted else ""
    if "TIMES" in expected and (text[at : at + 1].isalnum() or text[at : at + 1] == "("):
        hint = " To multiply, write *."
    raise located(f"Syntax error. {found}.{hint}", text, at)


def located(message: str, text: str, at: int) -> InputError:
    """An error that points at its place in the text."""
    start = text.rfind("\n", 0, at) + 1
    line, column = text[start:].split("\n")[0], at - start
    row = text.count("\n", 0, at) + 1
    place = f"line {row}, column {column + 1}" if "\n" in text.strip() else f"column {column + 1}"
    skip = max(0, column - 50)
    shown = line[skip : skip + 80].replace("\t", " ")
    return InputError(f"{message}\nAt {place}:\n  {shown}\n  {' ' * (column - skip)}^")
