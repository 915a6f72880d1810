"""Formulas: what is claimed or assumed. Each is true or false of one distribution.

The two kinds in `MAPS` are the exception: they speak of all of a model's distributions together.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from pgmsym.errors import InputError
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.names import (
    BARE_LABEL,
    BARE_NAME,
    QUOTED,
    Names,
    as_list,
    as_names,
    disjoint_names,
    read_name,
    spell_all,
    spell_event,
)
from pgmsym.logic.terms import (
    Assignment,
    Event,
    Probability,
    Sum,
    Term,
    Value,
    apply,
    free_variables,
    subterms,
)

# The signs of left - right that satisfy each relation.
RELATIONS = {
    "=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}
MAPS = ("minimal_imap", "perfect_map")
STRUCTURES = ("factorizes", "imap", *MAPS)
_SETTING = rf"\s*({QUOTED}|{BARE_NAME})\s*==?\s*({QUOTED}|{BARE_LABEL})\s*(?:,|$)"


class _Written:
    # The names and labels that its text had outside quotes. The parser sets this.
    bare: frozenset[str] = frozenset()

    def __repr__(self) -> str:
        return f"parse_claim({str(self)!r})"


@dataclass(frozen=True, init=False, repr=False)
class Independence(_Written):
    """The conditional independence ``left _|_ right | given, context``.

    It says that P(x,y,z,c) P(z,c) = P(x,z,c) P(y,z,c) for all x, y and z, where c is the context.
    Statements that differ only in the order of their sides or of their names are equal.

    Parameters
    ----------
    left, right
        The two sides: each a name, or several. Neither may be empty.
    given
        The variables that are conditioned on, at each of their states.
    context
        The variables that are conditioned on at one state, as ``{"C": 1}`` or ``"C=1"``.

    Examples
    --------
    >>> Independence("B", "A", {"C"}) == Independence("A", "B", "C")
    True
    >>> print(Independence("J", "L", "A", {"S": 1}))
    J _|_ L | A, S=1
    """

    left: tuple[str, ...]
    right: tuple[str, ...]
    given: tuple[str, ...]
    context: Assignment

    def __init__(
        self,
        left: Names,
        right: Names,
        given: Names = (),
        context: str | Mapping[str, object] | Iterable[tuple[str, object]] = (),
    ) -> None:
        pairs = () if context == () else _context(context)
        x, y, z = (
            as_names(left, "the left side"),
            as_names(right, "the right side"),
            as_names(given, "the given set"),
        )
        fixed = as_names([name for name, _ in pairs], "the context") if pairs else ()
        if len({*x, *y, *z, *fixed}) < len(x) + len(y) + len(z) + len(fixed):
            disjoint_names(left_side=x, right_side=y, given_set=z, context=fixed)
        if not x or not y:
            raise InputError("An independence needs at least one variable on each side.")
        x, y = sorted((tuple(sorted(x)), tuple(sorted(y))))
        labels = tuple(sorted((name, str(label)) for name, label in pairs))
        vars(self).update(left=x, right=y, given=tuple(sorted(z)), context=labels)

    @cached_property
    def sets(self) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
        """The two sides and the given variables, as sets.

        Examples
        --------
        >>> [sorted(each) for each in Independence("A", {"B", "C"}, "D").sets]
        [['A'], ['B', 'C'], ['D']]
        """
        return frozenset(self.left), frozenset(self.right), frozenset(self.given)

    @cached_property
    def observed(self) -> frozenset[str]:
        """The variables that are given or in the context.

        Examples
        --------
        >>> sorted(Independence("J", "L", "A", {"S": 1}).observed)
        ['A', 'S']
        """
        return frozenset(self.given).union(name for name, _ in self.context)

    @cached_property
    def variables(self) -> frozenset[str]:
        """Every variable of the statement.

        Examples
        --------
        >>> sorted(Independence("J", "L", "A", {"S": 1}).variables)
        ['A', 'J', 'L', 'S']
        """
        return self.observed.union(self.left, self.right)

    def __str__(self) -> str:
        given = spell_event([*((name, None) for name in self.given), *self.context])
        return f"{spell_all(self.left)} _|_ {spell_all(self.right)}" + (given and f" | {given}")


def _context(given: object) -> list[tuple[str, object]]:
    """Read ``"C=1, D=0"``, a mapping, or pairs."""
    pairs = list(given.items()) if isinstance(given, Mapping) else as_list(given)
    if isinstance(given, str) and not re.sub(_SETTING, "", given).strip():
        pairs = [tuple(map(read_name, each)) for each in re.findall(_SETTING, given)]
    if not all(isinstance(p, (tuple, list)) and len(p) == 2 and p[1] is not None for p in pairs):
        raise InputError(
            f"A context gives each variable a state, as in 'C=1' or {{'C': 1}}, not {given!r}."
        )
    return pairs


@dataclass(frozen=True, repr=False)
class Relation(_Written):
    """An identity or a comparison, at every cell where both sides are defined."""

    left: Term
    op: str
    right: Term

    def __post_init__(self) -> None:
        if self.op not in RELATIONS:
            raise InputError(f"{self.op!r} is not one of the relations {' '.join(RELATIONS)}.")

    @cached_property
    def difference(self) -> Term:
        """The left side less the right."""
        return apply("add", self.left, apply("neg", self.right))

    @cached_property
    def ranging(self) -> list[str]:
        """The free variables, whose states make the relation's cells."""
        return sorted(free_variables(self.difference))

    @property
    def opposite(self) -> Relation:
        """The relation that holds at each cell where this one is defined and fails."""
        op = next(op for op, signs in RELATIONS.items() if signs ^ RELATIONS[self.op] == {-1, 0, 1})
        return Relation(self.left, op, self.right)

    def __str__(self) -> str:
        return f"{self.left} {self.op} {self.right}"


@dataclass(frozen=True, repr=False)
class Structure(_Written):
    """``factorizes(graph)``, ``imap(graph)``, ``minimal_imap(graph)`` or ``perfect_map(graph)``."""

    kind: str
    graph: MixedGraph

    def __post_init__(self) -> None:
        if self.kind not in STRUCTURES:
            raise InputError(f"{self.kind!r} is not one of the claims {', '.join(STRUCTURES)}.")
        if not isinstance(self.graph, MixedGraph):
            raise InputError(f"{self.kind}(...) needs a Graph, not {self.graph!r}.")

    def __str__(self) -> str:
        return f"{self.kind}({self.graph})"


@dataclass(frozen=True, repr=False)
class Not(_Written):
    """The formula fails. The negation of an independence is a dependence."""

    denied: Formula

    def __str__(self) -> str:
        is_plain = isinstance(self.denied, Independence | Structure)
        return f"not {self.denied}" if is_plain else f"not ({self.denied})"


@dataclass(frozen=True, repr=False)
class And(_Written):
    """Every part holds."""

    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return " and ".join(f"({each})" for each in self.parts) or "true"


@dataclass(frozen=True, repr=False)
class Or(_Written):
    """Some part holds."""

    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return " or ".join(f"({each})" for each in self.parts) or "false"


@dataclass(frozen=True, repr=False)
class Implies(_Written):
    """The premise fails, or the conclusion holds."""

    premise: Formula
    conclusion: Formula

    def __str__(self) -> str:
        return f"({self.premise}) => ({self.conclusion})"


Formula: TypeAlias = Independence | Relation | Structure | Not | And | Or | Implies
TRUE, FALSE = And(()), Or(())


def negation(formula: Formula) -> Formula:
    """Negate a formula. Two negations cancel."""
    return formula.denied if isinstance(formula, Not) else Not(formula)


def is_map(formula: Formula) -> bool:
    """Say whether the formula is a ``minimal_imap`` or a ``perfect_map``."""
    return isinstance(formula, Structure) and formula.kind in MAPS


def atoms(formula: Formula) -> Iterator[Independence | Relation | Structure]:
    """List the parts of a formula that have no connective."""
    match formula:
        case Not(denied):
            yield from atoms(denied)
        case And(parts) | Or(parts):
            yield from (atom for part in parts for atom in atoms(part))
        case Implies(premise, conclusion):
            yield from (*atoms(premise), *atoms(conclusion))
        case _:
            yield formula


def mentions(formula: Formula) -> Event:
    """List each variable that the formula names, with the label that it is given there."""
    if isinstance(formula, Independence):
        ranging = [(v, None) for v in formula.left + formula.right + formula.given]
        return (*ranging, *formula.context)
    found: list[tuple[str, str | None]] = []
    for atom in atoms(formula):
        if isinstance(atom, Independence):
            found += mentions(atom)
        elif isinstance(atom, Structure):
            found += [(name, None) for name in atom.graph.nodes]
        for part in subterms(atom.difference) if isinstance(atom, Relation) else ():
            match part:
                case Probability(event, condition):
                    found += event + condition
                case Sum(over):
                    found += [(name, None) for name in over]
                case Value(name):
                    found.append((name, None))
    return tuple(found)
