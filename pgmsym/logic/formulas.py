"""Formulas: what is claimed or assumed. Each is true or false of one distribution.

The two kinds in `MAPS` are the exception: they speak of all of a model's distributions together.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.definitions import unfolded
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
    variable_of,
)
from pgmsym.logic.terms import (
    RELATIONS,
    Apply,
    Assignment,
    Event,
    Extreme,
    Intervened,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Term,
    Value,
    apply,
    as_event,
    at_cell,
    free_variables,
    minus,
    named_by,
    subterms,
)

MAPS = ("minimal_imap", "perfect_map")
STRUCTURES = ("factorizes", "imap", *MAPS)
_SETTING = rf"\s*({QUOTED}|{BARE_NAME})\s*==?\s*({QUOTED}|{BARE_LABEL})\s*(?:,|$)"


class _Written:
    # The names and labels that its text had outside quotes. The parser sets this.
    bare: frozenset[str] = frozenset()
    # The names with no state that it joined by "and" or ∩, as events are. A list has commas.
    intersected: frozenset[str] = frozenset()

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
    def written_difference(self) -> Term:
        """The left side less the right."""
        return minus(self.left, self.right)

    @cached_property
    def difference(self) -> Term:
        """The left side less the right, with each defined term written out."""
        return unfolded(self.written_difference)

    @cached_property
    def ranging(self) -> list[str]:
        """The free variables, whose states make the relation's cells."""
        return sorted(free_variables(self.written_difference))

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
        match self.parts:
            case Implies(a, b), Implies(c, d) if (a, b) == (d, c):
                return f"{_bracketed(a)} <=> {_bracketed(b)}"
        return " and ".join(map(_bracketed, self.parts)) or "true"


@dataclass(frozen=True, repr=False)
class Or(_Written):
    """Some part holds."""

    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return " or ".join(map(_bracketed, self.parts)) or "false"


@dataclass(frozen=True, repr=False)
class Implies(_Written):
    """The premise fails, or the conclusion holds."""

    premise: Formula
    conclusion: Formula

    def __str__(self) -> str:
        return f"{_bracketed(self.premise)} => {_bracketed(self.conclusion)}"


Formula: TypeAlias = Independence | Relation | Structure | Not | And | Or | Implies
TRUE, FALSE = And(()), Or(())


def _bracketed(part: Formula) -> str:
    is_open = isinstance(part, And | Or | Implies) or getattr(part, "context", None)
    return f"({part})" if is_open else str(part)


def negation(formula: Formula) -> Formula:
    """Negate a formula. Two negations cancel."""
    return formula.denied if isinstance(formula, Not) else Not(formula)


def is_compound(formula: Formula) -> bool:
    """Say whether a formula has any connective, other than one ``not`` before an atom."""
    own = formula.denied if isinstance(formula, Not) else formula
    return isinstance(own, Not | And | Or | Implies)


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
        for part in subterms(atom.written_difference) if isinstance(atom, Relation) else ():
            found += [(variable_of(name), label) for name, label in named_by(part)]
    return tuple(found)


def terms_in(formula: Formula) -> Iterator[Term]:
    """List every term inside a formula, as it is written."""
    for atom in atoms(formula):
        if isinstance(atom, Relation):
            yield from (*subterms(atom.left), *subterms(atom.right))


def intervenes(formula: Formula) -> bool:
    """Say whether a formula has a ``do``, and so speaks of more than the distribution."""
    return any(isinstance(part, Intervened) for part in terms_in(formula))


def with_atoms(
    formula: Formula, change: Callable[[Independence | Relation | Structure], Formula]
) -> Formula:
    """Rebuild a formula, with each of its `atoms` changed."""
    match formula:
        case Not(denied):
            return Not(with_atoms(denied, change))
        case And(parts) | Or(parts):
            return type(formula)(tuple(with_atoms(each, change) for each in parts))
        case Implies(premise, conclusion):
            return Implies(with_atoms(premise, change), with_atoms(conclusion, change))
    return change(formula)


def ranging_in(formula: Independence | Relation) -> list[str]:
    """List the variables and copies whose states make a formula's cells."""
    if isinstance(formula, Relation):
        return formula.ranging
    return sorted(formula.left + formula.right + formula.given)


def instance(formula: Independence | Relation, cell: Mapping[str, str]) -> Relation:
    """Write what a relation or an independence says at a label for each variable that ranges."""
    if isinstance(formula, Relation):
        return Relation(at_cell(formula.left, cell), formula.op, at_cell(formula.right, cell))
    sets = formula.left, formula.right, formula.given
    x, y, z = (tuple((name, cell[name]) for name in names) for names in sets)
    z += formula.context
    both = apply("mul", Probability(x + y + z), Probability(z)) if z else Probability(x + y)
    return Relation(both, "=", apply("mul", Probability(x + z), Probability(y + z)))


def no_covariance(claim: Independence, left: str, right: str) -> Relation:
    """Write what an independence of normal variables says of one from each side."""
    given = as_event(tuple((name, "0") for name in claim.given))  # Any values give the same.
    return Relation(Moment("Cov", (Value(left), Value(right)), given), "=", fmpq(0))


def gibbs(term: Term, at: Term) -> Relation | None:
    """Bound p log(q/p) or p log(p/q) by the logarithm's tangent where q/p is `at`."""
    match term:
        case Apply("mul", (p, Apply("log", (Apply("div", pair),)))) | Apply(
            "mul", (Apply("log", (Apply("div", pair),)), p)
        ) if p in pair:
            q = pair[pair[0] == p]
            shift = [] if at == 1 else [apply("mul", p, apply("log", at))]
            bound = apply("add", *shift, q if at == 1 else apply("div", q, at), apply("neg", p))
            return (
                Relation(term, "<=", bound)
                if pair[0] != p
                else Relation(apply("neg", bound), "<=", term)
            )
    return None


def no_information(claim: Independence) -> Relation:
    """Write an independence of discrete variables as a mutual information of 0."""
    own = MutualInformation(claim.left, claim.right, claim.given, claim.context)
    return Relation(own, "=", fmpq(0))


def named_states(formulas: Iterable[Formula]) -> dict[str, tuple[str, ...]]:
    """List each variable of some formulas with the labels that they give it, as they come."""
    found: dict[str, dict[str, None]] = {}
    for name, label in (pair for each in formulas for pair in mentions(each)):
        found.setdefault(name, {}).update({} if label is None else {label: None})
    return {name: tuple(labels) for name, labels in found.items()}


def supported_on(name: str, labels: Iterable[str]) -> Relation:
    """Write that a variable is surely at one of some states, which must differ."""
    each = [Probability(((name, label),)) for label in labels]
    return Relation(each[0] if len(each) == 1 else apply("add", *each), "=", fmpq(1))


def ignores_null_states(formula: Formula) -> bool:
    """Say whether a formula is plainly unchanged by adding a state of probability 0."""
    if any(isinstance(x, Sum | Extreme) for x in terms_in(formula)):
        return False
    own = (x for x in atoms(formula) if not isinstance(x, Independence))
    return all(isinstance(x, Relation) and not x.ranging for x in own)
