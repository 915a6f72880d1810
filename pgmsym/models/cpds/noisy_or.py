"""Causes that act independently, any one of which is enough."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

import sympy

from pgmsym.display.parts import Cell, ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import Names, spell, spell_event
from pgmsym.models.core.entries import (
    ONE,
    ZERO,
    Entry,
    EntryLike,
    Symbols,
    is_negative,
    read_entry,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.form import Cells, Inner
from pgmsym.models.core.rows import Distribution
from pgmsym.models.core.showing import entry_cell, formula
from pgmsym.models.core.states import BINARY, Row, State, States
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.influences import on_state, per_parent, read_on


class NoisyOrCPD(CPD):
    """A noisy-or CPD: each cause that is on may, independently, turn the child on.

    P(child is off | parents) is (1 - leak), times (1 - strength) for each parent that is on. Every
    variable is binary.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.
    strengths : list or mapping
        For each parent, in order or by name, the probability that it alone is enough. That is not
        the probability that it is inhibited, and it does not include the leak.
    leak : number, expression or str
        The probability that the child is on when no parent is.
    on : state or mapping, optional
        The state that counts as on, for all variables or by name, where that is not 1, true, yes,
        on or present.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork
    >>> fever = NoisyOrCPD("Fever", ["Cold", "Flu"], ["c", "f"], leak="1/10")
    >>> BayesianNetwork("Cold -> Fever <- Flu", cpds=[fever]).prob("Fever=0 | Cold=1, Flu=1")
    9*(1 - c)*(1 - f)/10
    """

    trusted_rows = True
    leak: Entry
    on: Mapping[str, State]
    _strengths: tuple[Entry, ...]

    def __init__(
        self, child: str, parents: Names, strengths: Any, leak: EntryLike = 0, *, on: Any = None
    ) -> None:
        super().__init__(child, parents, by_name=isinstance(strengths, Mapping))
        given = [leak, *per_parent(strengths, self.parents, f"the strengths of {self.name}")]
        declared = symbols_of(given)
        self._set(_declared=declared, on=read_on(on, (*self.parents, child), self.name))
        self._read(given, declared)

    def _read(self, given: list[EntryLike], symbols: Symbols) -> Self:
        """Set the leak and the strengths of a CPD that is being built."""
        read = []
        names = ["the leak", *(f"the strength of {spell(v)}" for v in self.parents)]
        for name, value in zip(names, given, strict=True):
            read.append(x := read_entry(value, symbols, f"{name} in {self.name}"))
            if is_negative(x) or is_negative(1 - x):
                raise InputError(f"In {self.name}, {name} is {show(x)}, not between 0 and 1.")
        self._set(leak=read[0], _strengths=tuple(read[1:]))
        return self

    @property
    def strengths(self) -> Mapping[str, Entry]:
        """For each parent, the probability that it alone is enough, apart from the leak.

        Examples
        --------
        >>> NoisyOrCPD("Fever", ["Cold", "Flu"], ["2/5", "4/5"]).strengths
        {'Cold': 2/5, 'Flu': 4/5}
        """
        return dict(zip(self.parents, self._strengths, strict=True))

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        on = {v: on_state(v, states, self.on, self.name) for v in (*self.parents, self.child)}
        given = [substitute(x, symbols) for x in (self.leak, *self._strengths)]
        return self.with_states(states, on=on, _declared=symbols_of(given))._read(given, {})

    def _quiet(self, at: Mapping[str, State]) -> Entry:
        """The chance that neither the leak, nor any parent that is on here, fires."""
        active = (x for v, x in self.strengths.items() if v in at and at[v] == self.on[v])
        return sympy.Mul(1 - self.leak, *(1 - x for x in active))

    def row(self, given: Row) -> Distribution:
        own, off = self.states[self.child], self._quiet(dict(zip(self.parents, given, strict=True)))
        return tuple(1 - off if state == self.on[self.child] else off for state in own)

    def depends_on(self, parent: str, context: Mapping[str, State]) -> bool:
        return bool(self.strengths[parent] != ZERO and self._quiet(context) != ZERO)

    @property
    def is_deterministic(self) -> bool:
        return self.leak == ONE or all(x in (ZERO, ONE) for x in (self.leak, *self._strengths))

    def rename(self, names: Mapping[str, str]) -> Self:
        return super().rename(names)._with(on={names[v]: state for v, state in self.on.items()})

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        # A chain, whose each link is on if the one before is, or if its own cause fires.
        causes: list[tuple[str | None, Entry]] = list(self.strengths.items())
        causes[:0] = [(None, self.leak)] if self.leak != ZERO or not causes else []
        blocks, before = [], tuple[str, ...]()
        for i, (cause, strength) in enumerate(causes, 1):
            head, on = self.child, self.states[self.child].index(self.on[self.child])
            if i < len(causes):
                first = "the leak" if cause is None else spell(cause)
                what = f"{first} or an earlier cause" if before else first
                meaning = f"is 1 when {what} is enough to turn {spell(self.child)} on"
                head, on = hidden.add(f"{self.child}.{i}", BINARY, meaning), 1
            rows: Cells = {}
            for fired in ((0,), (1,)) if before else ((),):
                for k, state in enumerate(self.states[cause] if cause is not None else [None]):
                    acts = cause is None or state == self.on[cause]
                    chance = ONE if any(fired) else strength if acts else ZERO
                    given = fired if cause is None else (*fired, k)
                    rows |= {(*given, 1 - on): 1 - chance, (*given, on): chance}
            scope = (*before, *([] if cause is None else [cause]), head)
            blocks.append(Block((head,), (SparseFactor(scope, rows, ZERO),)))
            before = (head,)
        return blocks

    def display_table(self) -> ShownTable:
        on = {name: spell_event([(name, str(state))]) for name, state in self.on.items()}
        header = ["noisy-or: cause", f"chance that it alone gives {on[self.child]}"]
        causes = ((formula(on[v]), entry_cell(x)) for v, x in self.strengths.items())
        rows: list[tuple[Cell, Cell]] = [("leak", entry_cell(self.leak)), *causes]
        return cut_table(formula(self.name), header, rows, len(rows), 1)

    def __repr__(self) -> str:
        on = f", on={dict(self.on)!r}" if any(s != 1 for s in self.on.values()) else ""
        return (
            f"NoisyOrCPD({self.child!r}, {list(self.parents)!r}, "
            f"{list(map(show, self._strengths))!r}, leak={show(self.leak)!r}{on})"
        )
