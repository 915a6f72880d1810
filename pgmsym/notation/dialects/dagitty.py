"""The text of dagitty's graphs, which is much like DOT."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Any

from pgmsym.errors import InputError
from pgmsym.logic.names import spell
from pgmsym.notation.dialects.parts import Link, Parts, parts_of, require_few_edges
from pgmsym.notation.grammar import located

if TYPE_CHECKING:
    from lark import Lark

COMMENT = r"/\*[\s\S]*?\*/|//[^\n]*|#[^\n]*"
_GRAMMAR = rf"""
start: ID+ group
group: "{{" statement* "}}"
statement: _end (EDGE _end)* marks | ID "=" ID -> setting
_end: ID | group | several
several: ID (_COMMA ID)+
marks: ("[" mark* "]")*
mark: ID ("=" ID)? _COMMA?
_COMMA: ","
ID: /"(?:[^"\\]|\\[\s\S])*"|(?:(?<![\w.])-)?[\w.\u0300-\u036f]+/
EDGE.2: /<->|[@]->|<-[@]|--[@]|[@]-[@]|[@]--|->|<-|--/
%ignore /[\s;]+|{COMMENT.replace("/", chr(92) + "/")}/
"""
_LATENT = frozenset({"latent", "l", "unobserved", "u"})
_GIVEN = frozenset({"adjusted", "a", "selected", "s"})
_DOT_MARKS = frozenset({"dir", "arrowhead", "arrowtail"})  # They change an edge, in DOT alone.


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


@dataclass
class _Found:
    text: str
    keywords: tuple[str, ...]
    links: list[Link] = field(default_factory=list)
    latent: list[str] = field(default_factory=list)

    def group(self, tree: Any) -> list[str]:
        """Its nodes. An edge to a group is an edge to each of them."""
        if tree.data == "several":
            return [*map(_name, tree.children)]
        statements = (each for each in tree.children if each.data == "statement")
        return list(dict.fromkeys(v for each in statements for v in self._statement(each.children)))

    def _statement(self, parts: list[Any]) -> list[str]:
        *chain, listed = parts
        marks = {_name(m.children[0]).lower(): _name(m.children[-1]) for m in listed.children}
        changed = sorted(marks.keys() & _DOT_MARKS)
        if changed or "invis" in marks.get("style", ""):
            message = (
                f"{changed[0] if changed else 'style=invis'} means nothing in dagitty's text. "
                "Write the edge as ->, -- or <->, or else make the whole graph DOT."
            )
            raise located(message, self.text, listed.children[0].children[0].start_pos)
        for word in (x for x in chain[::2] if hasattr(x, "type") and x.lower() in self.keywords):
            if word.lower() == "subgraph":
                raise located("dagitty's text has no subgraphs.", self.text, word.start_pos)
            if marks and len(chain) == 1:
                return []  # It only sets how the others look.
        ends = [[_name(x)] if isinstance(x, str) else self.group(x) for x in chain[::2]]
        for left, edge, right in zip(ends, chain[1::2], ends[1:], strict=False):
            if "@" in edge:
                message = "A circle belongs to a PAG, so this cannot be read."
                raise located(message, self.text, edge.start_pos)
            require_few_edges(len(self.links) + len(left) * len(right))
            self.links += [(a, str(edge), b) for a, b in product(left, right)]
        for mark in sorted(marks.keys() & (_GIVEN | _LATENT)) if ends[-1] else ():
            at = listed.children[0].children[0].start_pos
            if len(ends) > 1:
                message = f"{mark} marks a node, but stands after an edge. Mark the node apart."
                raise located(message, self.text, at)
            if mark in _GIVEN:
                message = (
                    f"{spell(ends[0][0])} is marked {mark}, so is taken as given, which a graph "
                    f"cannot record. Take the mark out, and write {spell(ends[0][0])} after the "
                    "bar of each claim."
                )
                raise located(message, self.text, at)
            self.latent += ends[0]
        return [name for end in ends for name in end]


def _name(token: str) -> str:
    return re.sub(r'\\(["\\])|\\\n', r"\1", token[1:-1]) if token[0] == '"' else str(token)


def read_dagitty(text: str) -> Parts:
    """Read a dag or a pdag. A latent node stays latent, and one that is given is refused."""
    from lark import UnexpectedInput

    try:
        tree: Any = _parser().parse(text)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        at = len(text.rstrip()) if ended else error.pos_in_stream or 0
        cause = "A '}' is missing." if ended else f"I did not expect {text[at]!r}."
        cause += " Put a name with a hyphen in quotes." * (text[at : at + 1] == "-")
        raise located(f"Syntax error in a dagitty graph. {cause}", text, at) from None
    *words, body = tree.children
    if {"mag", "pag"} & {word.lower() for word in words[: 1 + (words[0].lower() == "strict")]}:
        raise InputError("The edges of a MAG or a PAG mean something else. Give a dag or a pdag.")
    is_dot = words[0].lower() not in ("dag", "pdag")
    found = _Found(text, ("graph", "node", "edge", "subgraph") if is_dot else ("graph",))
    return parts_of(found.group(body), found.links, found.latent)
