"""The form that every model lowers itself to: blocks of factors, as a certificate holds them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING

import sympy

from pgmsym import kernel
from pgmsym.errors import CertificateError, InputError
from pgmsym.kernel.data import Json
from pgmsym.kernel.model import Cell, read_model
from pgmsym.kernel.work import Work
from pgmsym.models.core.encoding import assumptions_of, encode
from pgmsym.models.core.entries import ONE, ZERO, Entry, apply, symbols_of
from pgmsym.models.core.states import BINARY, Row, States, all_rows
from pgmsym.notation.names import unused

if TYPE_CHECKING:
    from pgmsym.models.cpds.normals import GaussianCPD

Place = tuple[int, int]  # A block, and the position of a factor in it.
Cells = dict[Cell, Entry]
_PLAIN = re.compile(r"[A-Za-z0-9_]+")


@dataclass(frozen=True)
class Piece:
    """A sparse table, by the positions of states. With no rows at all, it is free."""

    scope: tuple[str, ...]
    rows: Mapping[Cell, Entry] | None = None
    default: Entry = ZERO

    def entries(self) -> list[Entry]:
        return [] if self.rows is None else [*self.rows.values(), self.default]

    def map(self, change: Callable[[Entry], Entry]) -> Piece:
        if self.rows is None:
            return self
        rows = {cell: change(entry) for cell, entry in self.rows.items()}
        return Piece(self.scope, rows, change(self.default))


@dataclass(frozen=True)
class Block:
    """The product of the pieces, divided by its sum over the heads."""

    heads: tuple[str, ...]
    pieces: tuple[Piece, ...]

    @property
    def is_free_cpd(self) -> bool:
        match self.heads, self.pieces:
            case (head,), (Piece(scope, None),):
                return head in scope
        return False


@dataclass(frozen=True)
class Form:
    states: States
    blocks: tuple[Block, ...]  # Each after the blocks of its inputs.
    hidden: frozenset[str] = frozenset()
    # What the symbols of a free piece start with, where that is already settled.
    named: Mapping[Place, str] = field(default_factory=dict)
    legend: Mapping[str, str] = field(default_factory=dict)  # What some hidden variables mean.
    normals: tuple[GaussianCPD, ...] = ()  # If there are any, the blocks are only their skeleton.

    def pieces(self) -> Iterator[tuple[Place, Piece]]:
        for number, block in enumerate(self.blocks):
            for index, piece in enumerate(block.pieces):
                yield (number, index), piece

    @cached_property
    def symbols(self) -> dict[str, sympy.Symbol]:
        """Those that are written in entries. The free pieces have others."""
        return symbols_of(self.symbolic)

    @cached_property
    def symbolic(self) -> list[Entry]:
        """Each entry that is not a fraction, once."""
        entries = [x for _, piece in self.pieces() for x in piece.entries()]
        entries += [x for cpd in self.normals for matrix in cpd._matrices for x in matrix.flat()]
        return list(dict.fromkeys(x for x in entries if not x.is_Rational))

    @cached_property
    def prefixes(self) -> dict[Place, str]:
        """A name for each free piece, which no other piece, symbol or variable starts with."""
        taken = {name.partition("(")[0] for name in (*self.symbols, *self.states) if "(" in name}
        taken |= set(self.named.values())
        found = {}
        for place, piece in self.pieces():
            if piece.rows is None:
                block = self.blocks[place[0]]
                words = ("theta", *block.heads) if block.is_free_cpd else ("phi", *piece.scope)
                prefix = unused(re.sub(r"\W", "_", "_".join(words)), taken)
                found[place] = self.named.get(place, prefix)
                taken.add(prefix)
        return found

    def parameter(self, place: Place, cell: Cell) -> sympy.Symbol:
        """The symbol in one cell of a free piece: ``theta_G(1|D=0,I=1)`` or ``phi_A_B(0,1)``."""
        block = self.blocks[place[0]]
        scope = block.pieces[place[1]].scope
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
        """The number of symbols in a free piece."""
        block = self.blocks[place[0]]
        cells = prod(len(self.states[v]) for v in block.pieces[place[1]].scope)
        return cells - cells // len(self.states[block.heads[0]]) if block.is_free_cpd else cells

    def spelled(self, place: Place) -> Piece:
        """A free piece, as a table of its symbols. A CPD's first state takes 1 minus the rest."""
        block = self.blocks[place[0]]
        scope = block.pieces[place[1]].scope
        all_rows(scope, self.states)  # Refuses a table that is too large.
        cells = list(product(*(range(len(self.states[v])) for v in scope)))
        if not block.is_free_cpd:
            return Piece(scope, {cell: self.parameter(place, cell) for cell in cells})
        at, size = scope.index(block.heads[0]), len(self.states[block.heads[0]])
        rows = {cell: self.parameter(place, cell) for cell in cells if cell[at]}
        for cell in cells:
            if not cell[at]:
                rest = (rows[(*cell[:at], k, *cell[at + 1 :])] for k in range(1, size))
                rows[cell] = ONE - sympy.Add(*rest)
        return Piece(scope, rows)

    def places_of(self, names: Collection[str]) -> list[Place]:
        """The free pieces that the symbols of these names would belong to."""
        wanted = {name.partition("(")[0] for name in names if "(" in name}
        return (
            [place for place, prefix in self.prefixes.items() if prefix in wanted] if wanted else []
        )

    def spelling(self, places: Collection[Place]) -> Form:
        """The same model, with some free pieces written out."""
        if not places:
            return self
        blocks = list(self.blocks)
        for number, index in places:
            pieces = list(blocks[number].pieces)
            pieces[index] = self.spelled((number, index))
            blocks[number] = Block(blocks[number].heads, tuple(pieces))
        return replace(self, blocks=tuple(blocks), named=self.prefixes)

    @cached_property
    def data(self) -> Json:
        """The model of a certificate. It is shared, so must not be changed."""
        symbols = {name: assumptions_of(symbol) for name, symbol in self.symbols.items()}
        if self.normals:
            blocks = list(map(_normal_data, self.normals))
            return {"kind": "gaussian", "symbols": symbols, "blocks": blocks}
        return {
            "kind": "discrete",
            "variables": [
                {"name": name, "states": [s if _is_small(s) else str(s) for s in states]}
                for name, states in self.states.items()
            ],
            "hidden": sorted(self.hidden),
            "symbols": symbols,
            "blocks": [
                {"heads": list(block.heads), "factors": list(map(_piece_data, block.pieces))}
                for block in self.blocks
            ],
        }

    @cached_property
    def exact(self) -> kernel.Model:
        """The model as the kernel reads it."""
        try:
            return read_model(self.data, Work(10**9))
        except CertificateError as error:
            raise InputError(f"This model cannot be used: {error}.") from None

    def __reduce__(self) -> tuple[object, ...]:
        return Form, (self.states, self.blocks, self.hidden, self.named, self.legend, self.normals)


def kept_positive(exponents: Iterable[Entry]) -> list[Piece]:
    """sympy makes exp(log(x)) into x, and so forgets that x > 0. The pieces x and 1/x say that."""
    held = (x for x in set(exponents) if not x.is_Atom and x.has(sympy.log))
    lost = {log for x in held for log in x.atoms(sympy.log) - apply("exp", [x]).atoms(sympy.log)}
    inside = sympy.ordered(log.args[0] for log in lost if not log.args[0].is_positive)
    return [Piece((), {}, each) for x in inside for each in (x, 1 / x)]


def gaussian_form(cpds: tuple[GaussianCPD, ...]) -> Form:
    """Of CPDs that are listed parents first."""
    blocks = (Block(c.children, (Piece(c.parents + c.children, {}, ONE),)) for c in cpds)
    return Form({v: BINARY for cpd in cpds for v in cpd.children}, tuple(blocks), normals=cpds)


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


def _is_small(state: object) -> bool:
    return type(state) is int and abs(state) < 2**53


def _piece_data(piece: Piece) -> Json:
    if piece.rows is None:
        return {"scope": list(piece.scope), "free": True}
    rows = [[*cell, encode(x)] for cell, x in piece.rows.items() if x != piece.default]
    return {"scope": list(piece.scope), "rows": rows, "default": encode(piece.default)}


def _normal_data(cpd: GaussianCPD) -> Json:
    coefficients, intercepts, covariance = (
        [list(map(encode, row)) for row in matrix.tolist()] for matrix in cpd._matrices
    )
    return {
        "heads": list(cpd.children),
        "inputs": list(cpd.parents),
        "coefficients": coefficients,
        "intercepts": [x for (x,) in intercepts],
        "covariance": covariance,
        "definite": cpd.definite,
    }
