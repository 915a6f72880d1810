"""Marginals and conditionals of a model, which stay in factors until their table is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import Self

from pgmsym.display.parts import Part
from pgmsym.errors import InputError, LimitError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import brief, spell, spell_event
from pgmsym.logic.terms import Probability
from pgmsym.models.core.entries import (
    ONE,
    ZERO,
    Entry,
    names_in,
    read_entry,
    require_nonnegative,
    substitute,
)
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import CELLS, require_mass, to_sympy
from pgmsym.models.core.model import Model, require_apart
from pgmsym.models.core.states import Row
from pgmsym.models.networks.joint import Joint
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

MOST_PRINTED = 4096


class FactoredJoint(Joint):
    """A joint that keeps the blocks it came from, with the other variables hidden.

    So it keeps their limits on its symbols, and a proof can still use their structure.
    """

    def __init__(self, form: Form, names: tuple[str, ...]) -> None:
        if not names:
            raise InputError("No variable would be left.")
        states = {v: form.states[v] for v in (*names, *form.states)}
        hidden = frozenset(form.states).difference(names)
        self._set(names=names, _form=replace(form, states=states, hidden=hidden))

    @staticmethod
    def _conditioned(form: Form, labels: Mapping[str, str]) -> Joint:
        return condition(form, labels)

    @cached_property
    def _table(self) -> dict[Row, Entry]:  # type: ignore[override]
        whole = self._answer(Probability(tuple((name, None) for name in self.names)))
        return {row: entry for row, entry in whole.table.items() if entry != ZERO}

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        def change(entry: Entry) -> Entry:
            where = f"the entry {entry}"
            return require_nonnegative(
                read_entry(substitute(entry, values), {}, where), f"Then {where}"
            )

        form = self._form.with_written_out(self._form.places_of(names_in(values)))
        blocks = tuple(block.map(change) for block in form.blocks)
        form = require_apart(replace(form, blocks=blocks))
        require_mass(form, "With these values Z = 0, or a condition is impossible.")
        return type(self)(form, self.names)

    def _is_plain(self) -> bool:
        small = prod(map(len, self.states.values())) <= MOST_PRINTED
        return small and not self._form.prefixes

    def _parts(self) -> list[Part]:
        names = brief([spell(name) for name in self.names])
        return super()._parts() if self._is_plain() else [f"Joint of {names}, held in factors"]

    def __str__(self) -> str:
        return super().__str__() if self._is_plain() else repr(self)

    def __repr__(self) -> str:
        if self._is_plain() and not self._form.symbols:
            return super().__repr__()
        return f"<Joint of {brief([spell(name) for name in self.names])}, held in factors>"


Model._joint_class = FactoredJoint


def condition(form: Form, labels: Mapping[str, str]) -> Joint:
    """Merge the blocks of the event's ancestors into one, with a factor that is 1 on the event."""
    model = form.exact
    merged = [model.block_of[block.heads[0]] for block in model.ancestral(labels)]
    if not merged:
        return FactoredJoint(form, tuple(v for v in form.states if v not in form.hidden))
    whole = len(merged) == 1 and not form.blocks[merged[0]].is_free_cpd
    form = form.with_written_out(
        [] if whole else [place for place in form.prefixes if place[0] in merged]
    )
    evaluator = ExactEvaluator(form.exact, Work(CELLS))
    pieces = [piece for number in merged for piece in form.blocks[number].factors]
    try:
        for number in merged:
            for table in evaluator.divisors(form.exact.blocks[number], evaluator.domains({})):
                pieces.append(
                    SparseFactor(
                        table.scope, {c: to_sympy(x, form) for c, x in table.cells.items()}, ZERO
                    )
                )
    except LimitError:
        raise InputError(
            "This model is too large to condition. Ask prob(... | ...) instead."
        ) from None
    pieces += [SparseFactor((name,), {(i,): ONE}, ZERO) for name, i in model.cell(labels).items()]
    first = Block(tuple(v for number in merged for v in form.blocks[number].heads), tuple(pieces))
    rest = [number for number in range(len(form.blocks)) if number not in merged]
    moved = {old: new for new, old in enumerate(rest, 1)} | dict.fromkeys(merged, 0)
    named = {(moved[number], index): prefix for (number, index), prefix in form.prefixes.items()}
    result = Form(
        form.states,
        (first, *(form.blocks[number] for number in rest)),
        named=named,
        legend=form.legend,
    )
    require_mass(result, f"P({spell_event(labels.items())}) is 0, so it cannot be a condition.")
    return FactoredJoint(result, tuple(v for v in form.states if v not in {*form.hidden, *labels}))
