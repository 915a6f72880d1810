"""A CPD that tests its parents one at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self

from pgmsym.display.parts import Cell, Part, ShownTable
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import Names, spell, spell_event
from pgmsym.models.core.entries import ONE, Entry, show, symbols_of
from pgmsym.models.core.form import Inner
from pgmsym.models.core.rows import Distribution, bound_row, read_row, row_name, values_of, written
from pgmsym.models.core.showing import formula
from pgmsym.models.core.states import Lookup, Row, State, States, require_known
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.contexts import Branch, renamed


def branch_cell(branch: Branch) -> Cell:
    return formula(spell_event((v, str(s)) for v, s in branch)) if branch else "always"


def bound_branch(branch: Branch, states: States, where: str) -> Branch:
    """Put a branch in its variables' own labels."""
    return tuple((v, Lookup([v], states, where).row((state,))[0]) for v, state in branch)


class Branching(CPD):
    """A CPD that splits its table into contexts, each with one row, as trees and rules do."""

    trusted_rows = True
    _leaves: dict[Branch, Distribution]

    def row(self, given: Row) -> Distribution:
        pairs = set(zip(self.parents, given, strict=True))
        return next(row for branch, row in self._leaves.items() if pairs.issuperset(branch))

    def contexts(self) -> list[tuple[Branch, Distribution]]:
        return list(self._leaves.items())

    def rename(self, names: Mapping[str, str]) -> Self:
        leaves = {renamed(branch, names): row for branch, row in self._leaves.items()}
        return super().rename(names)._with(_leaves=leaves)

    def display_parts(self) -> list[Part]:
        return [self.display_table()]


class TreeCPD(Branching):
    """A tree CPD, which tests one parent at each node, and has a row at each leaf.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or collection of str
        The variables that it is conditioned on.
    tree : list, mapping or tuple
        A leaf, which is a row of probabilities, or ``(parent, {state: tree, ...})``.

    Examples
    --------
    >>> job = TreeCPD("J", ["A", "S"], ("A", {
    ...     0: ["4/5", "1/5"],
    ...     1: ("S", {0: ["1/2", "1/2"], 1: ["1/10", "9/10"]}),
    ... }))
    >>> print(job)
    P(J | A, S)
    A=0: 4/5, 1/5
    A=1, S=0: 1/2, 1/2
    A=1, S=1: 1/10, 9/10
    """

    def __init__(self, child: str, parents: Names, tree: Any) -> None:
        super().__init__(child, parents, by_name=True)
        leaves = [(b, row, row_name(child, b)) for b, row in self._branches(tree)]
        declared = symbols_of(x for _, row, name in leaves for x in values_of(row, name))
        read = {branch: read_row(row, declared, name) for branch, row, name in leaves}
        vars(self).update(_leaves=read, _declared=declared)

    def _branches(self, tree: Any) -> Iterator[tuple[Branch, Any]]:
        todo: list[tuple[Branch, Any]] = [((), tree)]
        while todo:
            branch, node = todo.pop()
            if isinstance(node, Mapping) and len(node) == 1:  # {parent: {...}} is a test too.
                (only,) = node.items()
                node = only if isinstance(only[1], Mapping) else node
            match node:
                case (str(parent), Mapping() as outcomes):
                    require_known("parent", [parent], self.parents, self.name)
                    if parent in dict(branch) or not outcomes:
                        fault = "twice on one branch" if outcomes else "with no outcome"
                        raise InputError(f"The tree of {self.name} tests {spell(parent)} {fault}.")
                    below = [((*branch, (parent, s)), each) for s, each in outcomes.items()]
                    todo += reversed(below)
                case _:
                    yield branch, node

    @property
    def leaves(self) -> Mapping[Branch, Distribution]:
        """Each branch, as pairs of a parent and its state, with the row at its end.

        Examples
        --------
        >>> TreeCPD("J", ["A"], ("A", {0: ["4/5", "1/5"], 1: ["1/10", "9/10"]})).leaves
        {(('A', 0),): (4/5, 1/5), (('A', 1),): (1/10, 9/10)}
        """
        return dict(self._leaves)

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        leaves: dict[Branch, Distribution] = {}
        outcomes: dict[tuple[Branch, str], set[State]] = {}
        for given, row in self._leaves.items():
            where = row_name(self.child, given)
            branch = bound_branch(given, states, where)
            leaves[branch] = bound_row(row, self.child, states, symbols, where)
            for i, (name, state) in enumerate(branch):
                outcomes.setdefault((branch[:i], name), set()).add(state)
        for (above, name), seen in outcomes.items():
            for state in states[name]:
                if state not in seen:
                    gap = spell_event((v, str(s)) for v, s in (*above, (name, state)))
                    raise InputError(f"In the tree of {self.name}, the branch {gap} is missing.")
        written_tests = {given[: i + 1] for given in self._leaves for i in range(len(given))}
        if sum(map(len, outcomes.values())) < len(written_tests):
            raise InputError(f"In the tree of {self.name}, a branch is given twice.")
        declared = symbols_of(x for row in leaves.values() for x in row)
        return self.with_states(states, _leaves=leaves, _declared=declared)

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        # One factor for each leaf, which is 1 off its branch. No full table is built.
        pieces = []
        for branch, row in self._leaves.items():
            names = [name for name, _ in branch]
            cell = Lookup(names, self.states, self.name).cell(tuple(s for _, s in branch))
            rows = {(*cell, i): entry for i, entry in enumerate(row)}
            pieces.append(SparseFactor((*names, self.child), rows, ONE))
        return self._one_block(pieces)

    def _tree(self, leaf: Callable[[Distribution], Any]) -> Any:
        top: dict[Any, Any] = {}
        for branch, row in self._leaves.items():
            outcomes, key = top, None
            for name, state in branch:
                outcomes, key = outcomes.setdefault(key, (name, {}))[1], state
            outcomes[key] = leaf(row)
        return top[None]

    def display_table(self) -> ShownTable:
        # A row for each leaf. No full table is built.
        keys = ([branch_cell(branch)] for branch in self._leaves)
        return self._tabled(["branch"], keys, self._leaves.values())

    def __str__(self) -> str:
        lines = [self.name]
        for branch, row in self._leaves.items():
            entries = written(row) if isinstance(row, Mapping) else ", ".join(map(show, row))
            lines.append(f"{branch_cell(branch)}: {entries}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"TreeCPD({self.child!r}, {list(self.parents)!r}, {self._tree(written)!r})"
