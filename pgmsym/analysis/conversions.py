"""One CPD as a table, a tree, a set of rules or a multiplexer.

Each function takes a CPD from a network. One from outside is binary, unless ``states`` is given.
"""

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any, TypeVar, cast

import sympy

from pgmsym.errors import InputError
from pgmsym.logic.names import spell
from pgmsym.models import CPD, MultiplexerCPD, Rule, RuleCPD, TableCPD, TreeCPD
from pgmsym.models.core.entries import ONE
from pgmsym.models.core.factor import Assignment, read_assignment
from pgmsym.models.core.model import own_labels
from pgmsym.models.core.states import StatesLike
from pgmsym.models.cpds.base import as_bound_cpd
from pgmsym.models.cpds.contexts import Branch, agrees, commonest

MOST_SEARCHED = 20_000  # Partial assignments of the parents. Past this a tree is built greedily.
C = TypeVar("C", bound=CPD)
Numbered = Sequence[tuple[Branch, int]]  # Contexts, in which equal rows have one number.


def to_table(cpd: CPD, states: StatesLike = None) -> TableCPD:
    """Write a CPD out as its full table.

    Parameters
    ----------
    cpd : CPD
        A CPD of any discrete family.
    states : mapping, optional
        Labels or a count for each variable. By default they are the CPD's own, or else binary.

    Returns
    -------
    TableCPD

    Examples
    --------
    >>> from pgmsym import NoisyOrCPD
    >>> print(to_table(NoisyOrCPD("Y", ["A"], ["p"])))
    P(Y | A)
    A | Y=0    Y=1
    0 | 1      0
    1 | 1 - p  p
    """
    own = as_bound_cpd(cpd, states)
    return _beside(own, TableCPD(own.child, own.parents, own.rows))


def _beside(own: CPD, other: C) -> C:
    return cast(C, other.within(own.states, {}))


def to_rules(cpd: CPD, states: StatesLike = None) -> RuleCPD:
    """Convert a CPD to rules: one for each state of the child, at each leaf or row.

    Parameters
    ----------
    cpd : CPD
        A CPD of any discrete family.
    states : mapping, optional
        Labels or a count for each variable. By default they are the CPD's own, or else binary.

    Returns
    -------
    RuleCPD

    Examples
    --------
    >>> print(*to_rules(TreeCPD("Y", ["A"], ["1/3", "2/3"])).rules)
    (Y=0; 1/3) (Y=1; 2/3)
    """
    own = as_bound_cpd(cpd, states)
    if isinstance(own, RuleCPD):
        return own
    rules = [
        ({**dict(branch), own.child: state}, entry)
        for branch, row in own.contexts()
        for state, entry in zip(own.states[own.child], row, strict=True)
    ]
    return _beside(own, RuleCPD(own.child, own.parents, rules))


def to_tree(cpd: CPD, states: StatesLike = None) -> TreeCPD:
    """Convert a CPD to the tree with the fewest leaves.

    Parameters
    ----------
    cpd : CPD
        A CPD of any discrete family.
    states : mapping, optional
        Labels or a count for each variable. By default they are the CPD's own, or else binary.

    Returns
    -------
    TreeCPD
        Past nine binary parents it is built greedily, so may not be the smallest.

    Examples
    --------
    >>> from pgmsym import DeterministicCPD
    >>> print(to_tree(DeterministicCPD("C", ["A", "B"], max)))
    P(C | A, B)
    A=0, B=0: 1, 0
    A=0, B=1: 0, 1
    A=1: 0, 1
    """
    own = as_bound_cpd(cpd, states)
    known, numbers, rows = own.states, dict[Any, int](), dict[int, list[Any]]()
    contexts = []
    for branch, row in own.contexts():
        key = tuple(map(sympy.cancel, row))
        contexts.append((branch, numbers.setdefault(key, len(numbers))))
        rows.setdefault(numbers[key], list(row))
    searched = prod(1 + len(known[name]) for name in own.parents) <= MOST_SEARCHED
    grown: dict[frozenset[Any], tuple[int, Any]] = {}

    def grow(tested: frozenset[Any], left: Numbered) -> tuple[int, Any]:
        """The number of leaves, and the tree."""
        if len({number for _, number in left}) == 1:
            return 1, rows[left[0][1]]
        free = [name for name in own.parents if name not in dict(tested)]
        options = []
        for name in free if searched else [commonest((b for b, _ in left), free) or free[0]]:
            below = {}
            for state in known[name]:
                if (key := tested | {(name, state)}) not in grown:
                    grown[key] = grow(key, [c for c in left if agrees(c[0], {name: state})])
                below[state] = grown[key]
            tree = name, {state: each for state, (_, each) in below.items()}
            options.append((sum(count for count, _ in below.values()), tree))
        return min(options, key=lambda option: option[0])

    return _beside(own, TreeCPD(own.child, own.parents, grow(frozenset(), contexts)[1]))


def to_multiplexer(cpd: CPD, states: StatesLike = None) -> MultiplexerCPD:
    """Convert a CPD to a selector and the parents that it picks.

    Parameters
    ----------
    cpd : CPD
        A CPD of any discrete family.
    states : mapping, optional
        Labels or a count for each variable. By default they are the CPD's own, or else binary.

    Returns
    -------
    MultiplexerCPD

    Raises
    ------
    InputError
        If the CPD is not a multiplexer.

    Examples
    --------
    >>> import pgmsym as pg
    >>> switch = pg.DeterministicCPD("Y", ["A", "B", "S"], lambda a, b, s: b if s else a)
    >>> to_multiplexer(switch)
    MultiplexerCPD('Y', ['S', 'A', 'B'], {0: 'A', 1: 'B'})
    """
    own = as_bound_cpd(cpd, states)
    contexts, known = own.contexts(), own.states

    @cache
    def copies(selector: str, state: Any, source: str) -> bool:
        return all(
            dict(zip(map(str, known[own.child]), row, strict=True)).get(str(value)) == ONE
            for branch, row in contexts
            for value in known[source]
            if agrees(branch, {selector: state, source: value})
        )

    for selector in own.parents:
        others = [name for name in own.parents if name != selector]
        picks = {s: [v for v in others if copies(selector, s, v)] for s in known[selector]}
        if all(picks.values()):
            choices = {state: each[0] for state, each in picks.items()}
            return _beside(own, MultiplexerCPD(own.child, [selector, *others], choices))
    raise InputError(
        f"{own.name} is no multiplexer: for no parent does {spell(own.child)} copy another parent "
        "in each of that one's states."
    )


def reduced_rules(cpd: CPD, context: Assignment, states: StatesLike = None) -> list[Rule]:
    """Reduce a CPD's rules to a context.

    Parameters
    ----------
    cpd : CPD
        A CPD of any discrete family.
    context : str or mapping
        An assignment to some of the parents.
    states : mapping, optional
        Labels or a count for each variable. By default they are the CPD's own, or else binary.

    Returns
    -------
    list of Rule
        The rules that agree with the context, with its variables erased.

    Examples
    --------
    >>> rules = RuleCPD("X", ["A"], {"A=0": "1/2", "A=1, X=0": "1 - p", "A=1, X=1": "p"})
    >>> print(*reduced_rules(rules, "A=1"))
    (X=0; 1 - p) (X=1; p)
    """
    own, labels = to_rules(cpd, states), read_assignment(context)
    for name in (v for v in labels if v not in own.parents):
        raise InputError(
            f"A context for {own.name} assigns its parents, and {spell(name)} is none."
        )
    at = own_labels(labels, own.states)
    return [
        Rule(tuple(pair for pair in rule.assignment if pair[0] not in at), rule.probability)
        for rule in own.rules
        if agrees(rule.assignment, at)
    ]
