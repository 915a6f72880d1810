"""What every kind of answer does, and the pieces that their readers share."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import fields, replace
from typing import Any, ClassVar

from pgmsym.checking import Status, Verdict
from pgmsym.errors import InputError
from pgmsym.grading.keys import Key
from pgmsym.grading.marks import Mark, Undecided
from pgmsym.notation.grammar import QUOTES
from pgmsym.notation.names import BARE_NAME, QUOTED, read_name, unknown

NOTHING = re.compile(r"(?i)\s*(?:none|nothing|empty(?: set)?|∅|\{\s*\}|set\(\)|\[\s*\])\.?\s*")
THEREFORE = "hence|so|then|therefore|thus"
# Working that ends in a conclusion, and premises that start a sentence.
_LEAD_IN = re.compile(
    rf"(?is)(?:.*\b(?:{THEREFORE})\b[\s,:]*)?"
    r"(?:\s*(?:as|because|for|given|if|let|since|using|when|with)\s[^,]*,(?!\d))*"
)
_REASON = re.compile(r"(?i)\S\s+(?:as|because|since|when|where|if)\s")
# A line break ends a statement unless a sign stands beside it.
_BREAK = r"[,.](?!\d)|;|\s(?:and|but|or|with|for(?=\s+\w+\s*$))\s|[^\s=+*/^-] *\n\s*+[^\s=+*/^-]"
_TWO_VALUES = re.compile(rf"(?is)[^=\d]*+.*?(?:{_BREAK})")
_NAME = re.compile(rf"{QUOTED}|{BARE_NAME}")


class Kind(ABC):
    """A frozen dataclass of plain data, so that a drawn question is graded with no other code.

    Whatever would give the answer away is held in a `Key`.
    """

    title: ClassVar[str]
    verbatim: ClassVar[bool] = False  # Otherwise a line that starts with # is a comment.

    @property
    @abstractmethod
    def form(self) -> str:
        """How to write the answer."""

    @abstractmethod
    def read(self, text: str) -> Any:
        """Raises `InputError` with what to mend. It looks at no `Key`."""

    @abstractmethod
    def mark(self, answer: Any) -> Mark:
        """Of what `read` gave. It raises `Undecided` rather than guess."""

    def canonical(self, answer: Any) -> str:
        """The same text for two spellings of one answer."""
        return str(answer)

    def guesses(self) -> Iterator[str]:
        """Answers that take no thought. A question that one of them passes is trivial."""
        return iter(())

    def for_reading(self) -> Kind:
        """Give a copy with the same form, which reads answers as this does and can do no more."""
        own: Any = self
        keys = (x.name for x in fields(own) if isinstance(getattr(own, x.name), Key))
        bare: Kind = replace(own, **dict.fromkeys(keys, Key({})))
        return bare

    def _set(self, **values: Any) -> None:
        vars(self).update(values)


def items(text: str, separators: str = ";\n") -> list[str]:
    """Split outside brackets and quotes."""
    found, start = [], 0
    for i, c in enumerate(_outline(text) + separators[0]):
        if c in separators:
            found.append(text[start:i].strip())
            start = i + 1
    return [each for each in found if each]


def _outline(text: str) -> str:
    """Blank out whatever is in brackets or quotes, and keep each other character in its place."""
    kept, depth = [], 0
    for c in QUOTES.sub(lambda quote: "x" * len(quote[0]), text):
        depth += (c in "({[") - (c in ")}]")
        kept.append("x" if depth > 0 else c)
    return "".join(kept)


def right_side(text: str) -> str:
    """A student may start with what is asked for, as in ``P(A=1) = 1/2``, or give a chain.

    Of two equations, or a value and its reason, it cannot tell which holds the answer.
    """
    head = re.sub(r"_\w+(?:,\w+)*", "", _outline(text).rpartition("=")[0])  # Less its subscripts.
    if head.endswith(("!", "<", ">")):
        raise InputError("Give a value, and not an inequality.")
    head = _LEAD_IN.sub("", head, count=1)
    if _REASON.search(head) or _TWO_VALUES.match(head):
        raise InputError(
            "This seems to hold more than one value. Give the answer alone, or put 'so' before it."
        )
    return (items(" ".join(text.split()), "=") or [""])[-1].removesuffix(".")


def known(names: Collection[str], among: Collection[str], kind: str = "variable") -> None:
    for name in sorted(set(names).difference(among)):
        raise unknown(kind, name, among, "this question")


def read_nodes(text: str, among: Collection[str]) -> frozenset[str]:
    if NOTHING.fullmatch(text):
        return frozenset()
    names = [read_name(token) for token in _NAME.findall(text)]
    if odd := re.search(r"[^\s,;{}\[\]().]", _NAME.sub("", text)):
        raise InputError(f"I did not expect {odd[0]!r}. List names, as in: A, B.")
    known([name for name in names if name != "and"], among)
    if not names:
        raise InputError("List names, as in: A, B. For the empty set, write: none.")
    return frozenset(names).intersection(among)


def holds(verdict: Verdict) -> bool:
    """A claim that holds only vacuously does not count."""
    exact = verdict.status in (Status.PROVED, Status.REFUTED, Status.VACUOUS)
    if not exact or verdict.perhaps_vacuous:
        raise Undecided(f"The checker could not settle {verdict.claim}. {verdict.scope}")
    return verdict.status is Status.PROVED


def reason(verdict: Verdict) -> str:
    """An explanation without its heading."""
    return verdict.explain().partition("\n\n")[2].strip("\n")
