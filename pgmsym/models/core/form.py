"""The form that every model lowers itself to: blocks of factors, as a certificate holds them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod

import sympy

from pgmsym.errors import CertificateError, InputError
from pgmsym.jsondata import Unchecked
from pgmsym.logic.codec import write
from pgmsym.logic.model import (
    Block,
    BlockModel,
    Cell,
    FreeFactor,
    NormalFactor,
    Place,
    SparseFactor,
)
from pgmsym.logic.names import unused
from pgmsym.logic.wellformed import checked_model
from pgmsym.models.core.encoding import assumptions_of, to_term
from pgmsym.models.core.entries import ONE, ZERO, Entry, apply, symbols_of
from pgmsym.models.core.states import Row, States, all_cells

Cells = dict[Cell, Entry]
_PLAIN = re.compile(r"[A-Za-z0-9_]+")


@dataclass(frozen=True)
class Form:
    states: States
    blocks: tuple[Block[Entry], ...]  # Each after the blocks of its inputs.
    hidden: frozenset[str] = frozenset()
    # What the symbols of a free factor start with, where that is already settled.
    named: Mapping[Place, str] = field(default_factory=dict)
    legend: Mapping[str, str] = field(default_factory=dict)  # What some hidden variables mean.
    constants: tuple[str, ...] = ()  # Real numbers that a question names, and no entry holds.

    @property
    def is_gaussian(self) -> bool:
        """Whether each block is one `NormalFactor`, on variables that have no states."""
        return not next(iter(self.states.values()), True)

    def factors(
        self,
    ) -> Iterator[tuple[Place, SparseFactor[Entry] | FreeFactor | NormalFactor[Entry]]]:
        """List every factor with its place."""
        for number, block in enumerate(self.blocks):
            for index, factor in enumerate(block.factors):
                yield (number, index), factor

    @cached_property
    def symbols(self) -> dict[str, sympy.Symbol]:
        """Those that are written in entries, and the constants. The free factors have others."""
        return symbols_of([*self.symbolic, *(sympy.Symbol(x, real=True) for x in self.constants)])

    @cached_property
    def symbolic(self) -> list[Entry]:
        """Each entry that is not a fraction, once."""
        given = (f for _, f in self.factors() if not isinstance(f, FreeFactor))
        entries = (x for f in given for x in f.entries())
        return list(dict.fromkeys(x for x in entries if not x.is_Rational))

    @cached_property
    def prefixes(self) -> dict[Place, str]:
        """A name for each free factor, which no other factor, symbol or variable starts with."""
        taken = {name.partition("(")[0] for name in (*self.symbols, *self.states) if "(" in name}
        taken |= set(self.named.values())
        found = {}
        for place, factor in self.factors():
            if isinstance(factor, FreeFactor):
                block = self.blocks[place[0]]
                words = ("theta", *block.heads) if block.is_free_cpd else ("phi", *factor.scope)
                prefix = unused(re.sub(r"\W", "_", "_".join(words)), taken)
                found[place] = self.named.get(place, prefix)
                taken.add(prefix)
        return found

    def parameter(self, place: Place, cell: Cell) -> sympy.Symbol:
        """The symbol in one cell of a free factor: ``theta_G(1|D=0,I=1)`` or ``phi_A_B(0,1)``."""
        block = self.blocks[place[0]]
        scope = block.factors[place[1]].scope
        labels = {v: self._labels(v)[i] for v, i in zip(scope, cell, strict=True)}
        if block.is_free_cpd:
            own = labels.pop(block.heads[0])
            given = ",".join(re.sub(r"\W", "_", v) + f"={s}" for v, s in labels.items())
            inside = own + (given and f"|{given}")
        else:
            inside = ",".join(labels.values())
        return sympy.Symbol(f"{self.prefixes[place]}({inside})", nonnegative=True)

    def _labels(self, variable: str) -> list[str]:
        texts = [str(state) for state in self.states[variable]]
        return texts if all(map(_PLAIN.fullmatch, texts)) else [f"s{i}" for i in range(len(texts))]

    def count(self, place: Place) -> int:
        """The number of symbols in a free factor."""
        block = self.blocks[place[0]]
        cells = prod(len(self.states[v]) for v in block.factors[place[1]].scope)
        return cells - cells // len(self.states[block.heads[0]]) if block.is_free_cpd else cells

    def written_out(self, place: Place) -> SparseFactor[Entry]:
        """A free factor, as a table of its symbols. A CPD's first state takes 1 minus the rest."""
        block = self.blocks[place[0]]
        scope = block.factors[place[1]].scope
        cells = list(all_cells(scope, self.states))
        if not block.is_free_cpd:
            return SparseFactor(scope, {cell: self.parameter(place, cell) for cell in cells}, ZERO)
        at, size = scope.index(block.heads[0]), len(self.states[block.heads[0]])
        rows = {cell: self.parameter(place, cell) for cell in cells if cell[at]}
        for cell in cells:
            if not cell[at]:
                rest = (rows[(*cell[:at], k, *cell[at + 1 :])] for k in range(1, size))
                rows[cell] = ONE - sympy.Add(*rest)
        return SparseFactor(scope, rows, ZERO)

    def places_of(self, names: Collection[str]) -> list[Place]:
        """The free factors that the symbols of these names would belong to."""
        wanted = {name.partition("(")[0] for name in names if "(" in name}
        prefixes = self.prefixes if wanted else {}
        return [place for place, prefix in prefixes.items() if prefix in wanted]

    def with_written_out(self, places: Collection[Place]) -> Form:
        """The same model, with some free factors written out."""
        if not places:
            return self
        blocks = list(self.blocks)
        for number, index in places:
            factors = list(blocks[number].factors)
            factors[index] = self.written_out((number, index))
            blocks[number] = Block(blocks[number].heads, tuple(factors))
        return replace(self, blocks=tuple(blocks), named=self.prefixes)

    @cached_property
    def exact(self) -> BlockModel:
        """The same model in the terms of the logic."""
        declared = {name: tuple(map(_label, states)) for name, states in self.states.items()}
        model = BlockModel(
            {name: tuple(map(str, labels)) for name, labels in declared.items()},
            self.hidden,
            {name: tuple(assumptions_of(symbol)) for name, symbol in self.symbols.items()},
            {number: block.map(to_term) for number, block in enumerate(self.blocks)},
            declared=declared,
        )
        try:
            return checked_model(model)
        except CertificateError as error:
            raise InputError(f"This model cannot be used: {error}.") from None

    @cached_property
    def data(self) -> Unchecked:
        """The model of a certificate. It is shared, so must not be changed."""
        return write(self.exact)

    def __reduce__(self) -> tuple[object, ...]:
        return Form, (
            self.states,
            self.blocks,
            self.hidden,
            self.named,
            self.legend,
            self.constants,
        )


def kept_positive(exponents: Iterable[Entry]) -> list[SparseFactor[Entry]]:
    """sympy makes exp(log(x)) into x, and so forgets that x > 0. The factors x and 1/x say that."""
    held = (x for x in set(exponents) if not x.is_Atom and x.has(sympy.log))
    lost = {log for x in held for log in x.atoms(sympy.log) - apply("exp", [x]).atoms(sympy.log)}
    inside = sympy.ordered(log.args[0] for log in lost if not log.args[0].is_positive)
    return [SparseFactor((), {}, each) for x in inside for each in (x, 1 / x)]


@dataclass
class Inner:
    """The hidden variables that structured CPDs bring to a network."""

    taken: set[str]
    states: dict[str, Row] = field(default_factory=dict)
    legend: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, states: Row, meaning: str = "") -> str:
        name = unused(name, self.taken)
        self.taken.add(name)
        self.states[name] = states
        self.legend |= {name: meaning} if meaning else {}
        return name


def _label(state: object) -> str | int:
    return state if type(state) is int and abs(state) < 2**53 else str(state)


class LazySymbols(Mapping[str, sympy.Symbol]):
    """Those of a free piece are made when one of them is asked for."""

    def __init__(self, form: Form, without: Collection[tuple[int, int]] = ()) -> None:
        self._form = form
        self._places = dict.fromkeys(place for place in form.prefixes if place not in without)
        self._free: dict[tuple[int, int], dict[str, sympy.Symbol]] = {}

    def _of(self, place: tuple[int, int]) -> dict[str, sympy.Symbol]:
        if place not in self._free:
            entries = self._form.written_out(place).entries()
            self._free[place] = {x.name: x for x in entries if x.is_Symbol}
        return self._free[place]

    def __getitem__(self, name: str) -> sympy.Symbol:
        if name in self._form.symbols:
            return self._form.symbols[name]
        for place in self._form.places_of([name] if isinstance(name, str) else []):
            if place in self._places:
                return self._of(place)[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        yield from self._form.symbols
        for place in self._places:
            yield from self._of(place)

    def __len__(self) -> int:
        form = self._form
        return len(form.symbols) + sum(form.count(place) for place in self._places)

    def __repr__(self) -> str:
        return repr(dict(self))
