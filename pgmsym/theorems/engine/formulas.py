"""The formulas of a formal statement. Each gives its own cases, and writes itself out."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from inspect import isfunction
from typing import Any, ClassVar

from pgmsym.analysis.conjectures import status_of
from pgmsym.checking import Status
from pgmsym.errors import InputError
from pgmsym.logic.formulas import MAPS
from pgmsym.theorems.engine.cases import AnyCase, Case, Count, Fact
from pgmsym.theorems.engine.families import Family
from pgmsym.theorems.engine.terms import Binding, Deferred, Variable, call, evaluate, written


def one_or_many(terms: object) -> list[Any]:
    """One value stands for the list of it alone."""
    return list(terms) if isinstance(terms, list | tuple) else [terms]


@dataclass(frozen=True, eq=False)
class Holds:
    """The formula that a claim holds in every distribution of a model that meets the hypotheses.

    Parameters
    ----------
    claim : str, Claim or Term, or a list of them
        The conclusion. Each of a list is a case of its own.
    model : Term or function, optional
        The model, or a function that returns it. With none, it is about every distribution.
    assuming : list or Term
        The hypotheses, as claims.
    positive : bool
        The further hypothesis that no cell has probability 0.
    note, shown, moral, budget, via
        As for `Case`. They are no part of the statement.

    Examples
    --------
    >>> from pgmsym.theorems import entry
    >>> entry("rule", "", Holds("A _|_ B", assuming="A _|_ B, C")).formal.text(4)
    'A _|_ B holds in every distribution with A _|_ B, C.'
    """

    predicted: ClassVar[Status] = Status.PROVED
    claim: object
    model: object = None
    assuming: object = ()
    positive: bool = False
    _: KW_ONLY
    note: object = ""
    shown: Sequence[object] = ()
    moral: object = ""
    budget: int | None = None
    via: str = ""

    def __post_init__(self) -> None:
        if isfunction(self.model):
            object.__setattr__(self, "model", call(self.model))

    def _cases(self, binding: Binding) -> Iterator[Case]:
        """One case for each claim."""
        model = evaluate(self.model, binding)
        assumed = (evaluate(each, binding) for each in one_or_many(self.assuming))
        assuming = [claim for each in assumed for claim in one_or_many(each)]
        note, moral, *shown = evaluate([self.note, self.moral, *self.shown], binding)
        rest = self.positive, self.predicted, note, self.budget, shown, moral, self.via
        for claim in evaluate(one_or_many(self.claim), binding):
            yield Case(claim, model, assuming, *rest)

    def _lines(self, nodes: int) -> list[str]:
        """One sentence for each claim."""
        holds = self.predicted is Status.PROVED
        where = f"{'positive ' * self.positive}distribution"
        where += "" if self.model is None else f" of {written(self.model)}"
        if assumed := " and ".join(map(written, one_or_many(self.assuming))):
            where += f" with {assumed}"
        shared = f"{'holds' if holds else 'fails'} for the independences shared by every"
        usual = "holds in every" if holds else "fails in some"
        claims = map(written, one_or_many(self.claim))
        return [f"{x} {shared if x.startswith(MAPS) else usual} {where}." for x in claims]

    def _hypotheses(self) -> list[str]:
        """Positivity, if it is assumed, and each assumed claim."""
        return ["positivity"] * self.positive + [*map(written, one_or_many(self.assuming))]

    def _terms(self) -> list[object]:
        """The terms that the statement is made of."""
        return [self.claim, self.model, self.assuming]


class Fails(Holds):
    """The formula that a claim fails in some distribution of a model that meets some conditions.

    Parameters
    ----------
    claim, model, assuming, positive, note, shown, moral, budget, via
        As for `Holds`.

    Examples
    --------
    >>> from pgmsym.theorems import entry
    >>> entry("no-rule", "", Fails("A _|_ B | C", assuming="A _|_ B")).formal.text(4)
    'A _|_ B | C fails in some distribution with A _|_ B.'
    """

    predicted = Status.REFUTED

    def _hypotheses(self) -> list[str]:
        """It has none: that the counterexample meets its conditions is part of what is shown."""
        return []


@dataclass(frozen=True, eq=False)
class Evaluates:
    """The formula that a term is true. The other fields are a `Fact`'s, and only show a case."""

    term: object
    what: object = ""
    note: object = ""
    shown: Sequence[object] = ()
    found: object = ""

    def __post_init__(self) -> None:
        if not isinstance(self.term, Deferred):
            raise InputError(f"{self.term!r} is no formula. Write a claim in Holds or Fails.")

    @cached_property
    def said(self) -> str:
        return written(self.term)

    def _cases(self, binding: Binding) -> Iterator[AnyCase]:
        parts = [self.term, self.what, self.note, self.found, *self.shown]
        holds, what, note, found, *shown = evaluate(parts, binding)
        if not what and status_of(holds) is not Status.EXHAUSTIVE:  # Values are slow to write.
            at = ", ".join(f"{name} = {written(x)}" for name, x in binding.values.items())
            what = self.said + (at and f", for {at}")
        yield Fact(what or self.said, holds, note, found, shown)

    def _lines(self, nodes: int) -> list[str]:
        return [f"{self.said}."]

    def _hypotheses(self) -> list[str]:
        return []

    def _terms(self) -> list[object]:
        return [self.term]


class Counts(Evaluates):
    """The formula that a listing has a given length. `what` names its members in the scope."""

    def __init__(self, term: Deferred, number: int, what: str) -> None:
        super().__init__(term, what)
        self.number = number

    def _cases(self, binding: Binding) -> Iterator[AnyCase]:
        yield Count(str(self.what), partial(evaluate, self.term, binding), self.number)

    def _lines(self, nodes: int) -> list[str]:
        return [f"{self.said} has {self.number:,} members."]


@dataclass(frozen=True, eq=False)
class Implication:
    """The formula that one claim implies another. If the premise fails, nothing is decided."""

    premise: Holds
    conclusion: Holds

    def _cases(self, binding: Binding) -> Iterator[AnyCase]:
        yield from (replace(case, premise=True) for case in self.premise._cases(binding))
        yield from self.conclusion._cases(binding)

    def _lines(self, nodes: int) -> list[str]:
        premise, conclusion = (_indented([x], nodes) for x in (self.premise, self.conclusion))
        return ["If:", *premise, "Then:", *conclusion]

    def _hypotheses(self) -> list[str]:
        return [*map(written, one_or_many(self.premise.claim)), *self.conclusion._hypotheses()]

    def _terms(self) -> list[object]:
        return [*self.premise._terms(), *self.conclusion._terms()]


@dataclass(frozen=True, eq=False, init=False)
class ForAll:
    """The formula that other formulas are true for each value of a variable.

    Parameters
    ----------
    variable : Variable, or a tuple of them
        A tuple takes each value apart.
    domain : Family, Term or list
        The values. Only an outermost `ForAll` can range over a `Family`.
    *body : formula or Term
        A term stands for the formula that it is true.
    where : Term, optional
        A hypothesis on the value.

    Examples
    --------
    >>> from pgmsym.theorems import entry
    >>> s = Variable("s")
    >>> print(entry("both", "", ForAll(s, ["A _|_ B", "A _|_ C"], Fails(s))).formal.text(4))
    For each s in ["A _|_ B", "A _|_ C"]:
      s fails in some distribution.
    """

    variable: Variable | tuple[Variable, ...]
    domain: object
    body: "tuple[Formula, ...]"
    where: Deferred | None

    def __init__(
        self,
        variable: Variable | tuple[Variable, ...],
        domain: object,
        *body: "Formula | Deferred",
        where: Deferred | None = None,
    ) -> None:
        vars(self).update(variable=variable, domain=domain, body=as_formulas(body), where=where)
        if any(family_of(each) for each in self.body):
            raise InputError("Only an outermost ForAll can range over a Family.")

    def _cases(self, binding: Binding) -> Iterator[AnyCase]:
        """The cases of the body, for each value."""
        for value in evaluate(self.domain, binding):
            yield from self._cases_at(value, binding)

    def _cases_at(self, value: object, binding: Binding) -> Iterator[AnyCase]:
        """The cases of the body, for one value."""
        if isinstance(self.variable, tuple):
            bound = dict(zip(map(written, self.variable), one_or_many(value), strict=True))
        else:
            bound = {self.variable.symbol: value}
        inner = Binding({**binding.values, **bound}, binding.last)
        if self.where is None or evaluate(self.where, inner):
            for each in self.body:
                yield from each._cases(inner)

    def _lines(self, nodes: int) -> list[str]:
        """The quantifier, with a family as it is on this many nodes, and the body below it."""
        names, family = ", ".join(map(written, one_or_many(self.variable))), family_of(self)
        domain = family.describe(family.members(nodes)) if family else written(self.domain)
        where = "" if self.where is None else f", if {written(self.where)}"
        opening = f"For each {names}{', over' if family else ' in'} {domain}{where}:"
        return [opening, *_indented(self.body, nodes)]

    def _hypotheses(self) -> list[str]:
        """Its own condition, and the hypotheses of its body."""
        own = [] if self.where is None else [written(self.where)]
        return own + [x for each in self.body for x in each._hypotheses()]

    def _terms(self) -> list[object]:
        """The terms that the statement is made of."""
        return [self.domain, self.where, *(each._terms() for each in self.body)]


Formula = Holds | Evaluates | Implication | ForAll


def as_formulas(given: Sequence[Formula | Deferred]) -> tuple[Formula, ...]:
    return tuple(each if isinstance(each, Formula) else Evaluates(each) for each in given)


def family_of(formula: Formula) -> Family | None:
    domain = formula.domain if isinstance(formula, ForAll) else None
    return domain if isinstance(domain, Family) else None


def _indented(formulas: Sequence[Formula], nodes: int) -> list[str]:
    return [f"  {line}" for each in formulas for line in each._lines(nodes)]
