"""A CPD as a set of rules, each of which gives one number to a partial assignment."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from pgmsym.display.parts import ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import Names, spell_event
from pgmsym.models.core.entries import (
    ONE,
    Entry,
    evaluated,
    read_entry,
    require_nonnegative,
    show,
    symbols_of,
)
from pgmsym.models.core.factor import read_assignment
from pgmsym.models.core.form import Inner
from pgmsym.models.core.rows import read_distribution, row_name
from pgmsym.models.core.showing import entry_cell, formula
from pgmsym.models.core.states import Lookup, States, require_known
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.contexts import Branch, agrees, commonest, renamed
from pgmsym.models.cpds.trees import Branching, bound_branch, branch_cell

MOST_CONTEXTS = 100_000


@dataclass(frozen=True)
class Rule:
    """One rule of a `RuleCPD`: a partial assignment, and a probability.

    Parameters
    ----------
    assignment : tuple of (str, state)
        States of some of the parents, and perhaps of the child.
    probability : sympy.Expr
        The CPD's entry at each full assignment that agrees with it.

    Examples
    --------
    >>> print(RuleCPD("X", "A", {"A=0": "1/2", "A=1": "1/2"}).rules[0])
    (A=0; 1/2)
    """

    assignment: Branch
    probability: Entry

    def __iter__(self) -> Iterator[Any]:
        return iter((dict(self.assignment), self.probability))

    def __str__(self) -> str:
        return f"({spell_event(self.assignment)}; {show(self.probability)})"


class RuleCPD(Branching):
    """A rule-based CPD, in which each rule gives one entry to a partial assignment.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or collection of str
        The variables that it is conditioned on.
    rules : mapping or iterable of pairs
        A probability for each assignment of the child and some parents. A rule that leaves out the
        child gives the same number to each of its states.

    Raises
    ------
    InputError
        If two rules overlap, or, once the CPD is bound, if no rule matches some assignment.

    Examples
    --------
    >>> print(RuleCPD("X", ["A"], {"A=0": "1/2", "A=1, X=0": "1 - p", "A=1, X=1": "p"}))
    P(X | A)
    rule     | probability
    A=0      | 1/2
    A=1, X=0 | 1 - p
    A=1, X=1 | p
    """

    rules: tuple[Rule, ...]

    def __init__(self, child: str, parents: Names, rules: Any) -> None:
        super().__init__(child, parents, by_name=True)
        try:
            listed = rules.items() if isinstance(rules, Mapping) else rules
            pairs = [(assignment, p) for assignment, p in listed]
        except (TypeError, ValueError):
            raise InputError(
                f"The rules of {self.name} must map assignments to probabilities, as in "
                "{'A=1, X=0': '1/3'}."
            ) from None
        family, declared, read = (*self.parents, child), symbols_of(p for _, p in pairs), []
        for assignment, p in pairs:
            labels = read_assignment(assignment)
            require_known("variable", sorted(labels), family, self.name)
            where = f"the rule for {spell_event(labels.items()) or 'everything'} in {self.name}"
            entry = require_nonnegative(read_entry(p, declared, where), f"The number of {where}")
            read.append(Rule(tuple((v, labels[v]) for v in family if v in labels), entry))
        self._set(rules=tuple(read), _declared=declared, _leaves={})
        for _ in self._cells(None):  # An overlap shows before the states are known.
            pass

    def _cells(self, states: States | None) -> Iterator[tuple[Branch, Rule | None]]:
        """Split on the parents and then the child, until one rule or none is left."""
        todo: list[tuple[Branch, list[Rule]]] = [((), list(self.rules))]
        for _ in range(MOST_CONTEXTS):
            if not todo:
                return
            branch, rules = todo.pop()
            tested = dict(branch)
            free = [v for v in self.parents if v not in tested]
            name = commonest((rule.assignment for rule in rules), free)
            if name is None and self.child not in tested:
                name = self.child
            if name is not None:
                named = dict.fromkeys(s for r in rules for v, s in r.assignment if v == name)
                for state in reversed(states[name] if states else tuple(named)):
                    left = [rule for rule in rules if agrees(rule.assignment, {name: state})]
                    todo.append(((*branch, (name, state)), left))
            elif len(rules) > 1:
                raise InputError(
                    f"In {self.name}, the rules {rules[0]} and {rules[1]} overlap: both match "
                    f"{self._in_full(branch, states)}."
                )
            else:
                yield branch, rules[0] if rules else None
        raise InputError(f"The rules of {self.name} make more than {MOST_CONTEXTS:,} cases.")

    def _in_full(self, branch: Branch, states: States | None) -> str:
        at = {v: each[0] for v, each in (states or {}).items()} | dict(branch)
        return spell_event((v, at[v]) for v in (*self.parents, self.child) if v in at)

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        rules = []
        for rule in self.rules:
            where = f"the rule {rule} of {self.name}"
            branch = bound_branch(rule.assignment, states, where)
            rules.append(Rule(branch, evaluated(rule.probability, symbols, where)))
        declared = symbols_of(rule.probability for rule in rules)
        bound = self.with_states(states, rules=tuple(rules), _declared=declared)
        rows: dict[Branch, list[Entry]] = {}
        for branch, found in bound._cells(bound.states):
            if found is None:
                gap = bound._in_full(branch, bound.states)
                raise InputError(f"In {self.name}, no rule matches {gap}.")
            rows.setdefault(branch[:-1], []).append(found.probability)
        leaves = {b: read_distribution(x, {}, row_name(self.child, b)) for b, x in rows.items()}
        return bound._with(_leaves=leaves)

    def rename(self, names: Mapping[str, str]) -> Self:
        rules = (Rule(renamed(r.assignment, names), r.probability) for r in self.rules)
        return super().rename(names)._with(rules=tuple(rules))

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        # One factor for each rule, which is 1 wherever the rule does not match.
        pieces = []
        for rule in self.rules:
            names = tuple(v for v, _ in rule.assignment)
            cell = Lookup(names, self.states, self.name).cell(tuple(s for _, s in rule.assignment))
            pieces.append(SparseFactor(names, {cell: rule.probability}, ONE))
        return self._one_block(pieces)

    def display_table(self) -> ShownTable:
        lines = ((branch_cell(x.assignment), entry_cell(x.probability)) for x in self.rules)
        return cut_table(formula(self.name), ["rule", "probability"], lines, len(self.rules), 1)

    def __str__(self) -> str:
        return str(self.display_table())

    def __repr__(self) -> str:
        rules = {spell_event(rule.assignment): show(rule.probability) for rule in self.rules}
        return f"RuleCPD({self.child!r}, {list(self.parents)!r}, {rules!r})"
