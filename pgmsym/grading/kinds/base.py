"""What every kind of answer does, and the pieces that their readers share."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from dataclasses import fields, replace
from typing import Any, ClassVar

from pgmsym.checking import Status, Verdict
from pgmsym.errors import InputError
from pgmsym.explain.text import as_text, body
from pgmsym.grading.keys import Key
from pgmsym.grading.marks import Mark, Undecided
from pgmsym.logic.names import BARE_NAME, QUOTED, read_name, unknown
from pgmsym.notation.grammar import QUOTES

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
# The kinds that this package defines, by name. A stored question can hold no other.
OWN_KINDS: dict[str, type[Kind]] = {}


class Kind(ABC):
    """The base of every kind of answer. `Question.check` calls its methods.

    Each kind is a frozen dataclass of plain data, so that a drawn question is graded with no other
    code. Whatever would give the answer away is held in a `Key`, which a hand-out seals.

    Examples
    --------
    >>> from pgmsym.grading import Nodes
    >>> kind = Nodes(["A"], among=["A", "B"])
    >>> kind.mark(kind.read("A"))
    Right.
    """

    title: ClassVar[str]
    verbatim: ClassVar[bool] = False  # Otherwise a line that starts with # is a comment.

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__.startswith("pgmsym.grading.kinds.") and not cls.__name__.startswith("_"):
            OWN_KINDS[cls.__name__] = cls

    @property
    @abstractmethod
    def form(self) -> str:
        """The instructions on how to write the answer.

        Examples
        --------
        >>> from pgmsym.grading import Number
        >>> print(Number("1/6").form)
        Write an exact number, such as `12`, `3/8` or `log(2)`.
        """

    @abstractmethod
    def read(self, text: str) -> Any:
        """Parse an answer, without a look at the key.

        Parameters
        ----------
        text : str
            What the student wrote.

        Returns
        -------
        object
            The answer, for `mark` and `canonical`.

        Raises
        ------
        InputError
            If it cannot be read. The message says what to mend.

        Examples
        --------
        >>> from pgmsym.grading import Nodes
        >>> Nodes(["A"], among=["A", "B"]).read("{B, A}")
        ['A', 'B']
        """

    @abstractmethod
    def mark(self, answer: Any) -> Mark:
        """Mark a parsed answer.

        Parameters
        ----------
        answer : object
            What `read` gave.

        Returns
        -------
        Mark
            The score and the feedback.

        Raises
        ------
        Undecided
            If the checker cannot tell whether it is right.

        Examples
        --------
        >>> from pgmsym.grading import Nodes
        >>> Nodes(["A", "B"], among=["A", "B", "C"]).mark(["A"])
        Partly right (50%). 1 node is missing.
        """

    def canonical(self, answer: Any) -> str:
        """Put a parsed answer in a canonical form, by which typical mistakes are matched.

        Parameters
        ----------
        answer : object
            What `read` gave.

        Returns
        -------
        str
            The same text for two spellings of one answer.

        Examples
        --------
        >>> from pgmsym.grading import Number
        >>> kind = Number("1/4")
        >>> kind.canonical(kind.read("1/2")) == kind.canonical(kind.read("0.5"))
        True
        """
        return str(answer)

    def guesses(self) -> Iterator[str]:
        """Generate answers that take no thought. `vet` refuses a question that one of them passes.

        Yields
        ------
        str
            Each guess, as a student would write it.

        Examples
        --------
        >>> from pgmsym.grading import Number
        >>> list(Number("1/4").guesses())
        ['0', '1', '1/2']
        """
        return iter(())

    def for_reading(self) -> Kind:
        """Strip out what marks an answer, for a hand-out that checks only syntax.

        Returns
        -------
        Kind
            A copy with the same form, which reads answers as this one does.

        Examples
        --------
        >>> from pgmsym.grading import Nodes
        >>> len(Nodes(["A"], among=["A", "B"]).for_reading().key)
        0
        """
        return with_keys(self, lambda _: Key({}))

    def _set(self, **values: Any) -> None:
        vars(self).update(values)


def with_keys(kind: Any, change: Callable[[Key], Key]) -> Kind:
    """Copy a kind, with each of its keys changed."""
    keys = {x.name: key for x in fields(kind) if isinstance(key := getattr(kind, x.name), Key)}
    changed: Kind = replace(kind, **{name: change(key) for name, key in keys.items()})
    return changed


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
    """Give an explanation without its heading."""
    return "\n\n".join(map(as_text, body(verdict))).strip("\n")
