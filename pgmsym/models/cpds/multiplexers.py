"""A CPD in which one parent chooses which of the others the child copies."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Self

from pgmsym.display.parts import Cell, ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import Names, spell, spell_label
from pgmsym.models.core.entries import ONE, ZERO, Entry
from pgmsym.models.core.form import Cells, Inner
from pgmsym.models.core.rows import Distribution
from pgmsym.models.core.showing import formula
from pgmsym.models.core.states import Lookup, Row, State, States, require_known
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.contexts import Branch


class MultiplexerCPD(CPD):
    """A CPD in which a selector picks the parent that the child copies.

    Parameters
    ----------
    child : str
        It needs every state that the picked parents have.
    parents : list of str
        The selector, and then the parents that its states pick, in order.
    choices : mapping, optional
        For each state of the selector, the parent that it picks, in place of that order.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork
    >>> switch = MultiplexerCPD("Y", ["A", "Z1", "Z2"])
    >>> BayesianNetwork("A -> Y; Z1 -> Y <- Z2", cpds=[switch]).prob("Y=1 | A=0")
    theta_Z1(1)
    """

    trusted_rows = True
    choices: Mapping[State, str] | None

    def __init__(
        self, child: str, parents: Names, choices: Mapping[State, str] | None = None
    ) -> None:
        super().__init__(child, parents)
        if len(self.parents) < 2:
            raise InputError(f"{self.name} needs a selector, and then the parents that it picks.")
        if not isinstance(choices, Mapping | None):
            raise InputError(f"The choices of {self.name} must map states to parents.")
        require_known("parent to pick", (choices or {}).values(), self.parents[1:], self.name)
        self._set(choices=None if choices is None else dict(choices))

    @property
    def selector(self) -> str:
        """The first parent, whose state picks one of the others.

        Examples
        --------
        >>> MultiplexerCPD("Y", ["A", "Z1", "Z2"]).selector
        'A'
        """
        return self.parents[0]

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        own, others = states[self.selector], self.parents[1:]
        if self.choices is None and len(own) != len(others):
            raise InputError(
                f"In {self.name}, the selector {spell(self.selector)} has {len(own)} states, and "
                f"there are {len(others)} parents to pick."
            )
        given = dict(zip(own, others, strict=True)) if self.choices is None else self.choices
        lookup = Lookup([self.selector], states, f"the choices of {self.name}")
        choices = lookup.by_state(given, complete=True)
        for name in choices.values():
            lookup = Lookup([self.child], states, f"{self.name}, which copies {spell(name)}")
            for state in states[name]:
                lookup.cell((state,))
        return self.with_states(states, choices=choices)

    def _copy_of(self, state: State) -> Distribution:
        return tuple(ONE if str(s) == str(state) else ZERO for s in self.states[self.child])

    @property
    def _picks(self) -> Mapping[State, str]:
        return self.choices or {}

    def row(self, given: Row) -> Distribution:
        return self._copy_of(given[self.parents.index(self._picks[given[0]])])

    def contexts(self) -> list[tuple[Branch, Distribution]]:
        return [
            (((self.selector, choice), (name, state)), self._copy_of(state))
            for choice, name in self._picks.items()
            for state in self.states[name]
        ]

    def rename(self, names: Mapping[str, str]) -> Self:
        choices = self.choices and {s: names[v] for s, v in self.choices.items()}
        return super().rename(names)._with(choices=choices)

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        # One factor for each choice, which is 1 wherever the selector is in another state.
        pieces = []
        for k, name in enumerate(self._picks.values()):
            copies = enumerate(map(self._copy_of, self.states[name]))
            rows: Cells = {(k, i, j): x for i, row in copies for j, x in enumerate(row)}
            pieces.append(SparseFactor((self.selector, name, self.child), rows, ONE))
        return self._one_block(pieces)

    def display_table(self) -> ShownTable:
        lines = ((spell_label(state), formula(spell(name))) for state, name in self._picks.items())
        header: list[Cell] = [formula(spell(self.selector)), f"{spell(self.child)} copies"]
        return cut_table(formula(self.name), header, lines, len(self._picks), 1)

    def __repr__(self) -> str:
        choices = f", {self.choices!r}" if self.choices else ""
        return f"MultiplexerCPD({self.child!r}, {list(self.parents)!r}{choices})"
