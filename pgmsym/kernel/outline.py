"""The rule for a relation among many variables, each of which acts through a factor of its own.

Fifty binary parents have too many cells to visit, and a product of fifty terms 1 - p is too long
to multiply out. So each entry is given a name: an atom that stands for it at whichever state its
one *general* variable has. What holds for independent atoms holds for their true values, and so in
every cell at once.
"""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

from flint import fmpq

from pgmsym.errors import CertificateError
from pgmsym.kernel.algebra import ANY, NONNEGATIVE, ONE, POSITIVE, Atom, Number, Signs
from pgmsym.kernel.arithmetic import Place, Reading
from pgmsym.kernel.data import Json, fields, names
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Evidence, Law
from pgmsym.kernel.model import Block, Factor
from pgmsym.kernel.nearby import Nearby
from pgmsym.kernel.statement import RELATIONS, Relation
from pgmsym.kernel.syntax import Event, Expr, parts, ranging, symbols_in
from pgmsym.kernel.tables import Domains, Table, all_cells
from pgmsym.kernel.work import require

MOST_SYMBOLS = 4  # In a sum or a product that is looked for among the names as a whole.


class Outline(Nearby):
    """In the cells that this is given, each general variable has a stand-in state."""

    def __init__(self, law: Law, general: frozenset[str] = frozenset()) -> None:
        super().__init__(law)
        self.positive = False
        self.general, self._open = general, frozenset[str]()
        self.named: dict[object, Number] = {}
        self.nonnegative: list[Number] = []

    def key(self, variable: str | None, values: Sequence[Number]) -> tuple[Any, ...]:
        texts = [tuple(map(str, self.algebra.split(x))) for x in values]
        return (None, texts[0]) if len(set(texts)) == 1 else (variable, *texts)

    def name(self, variable: str | None, values: Sequence[Number], signs: Signs = ANY) -> Number:
        """The quantity that has these values at the variable's states."""
        key = self.key(variable, values)
        if key[0] is None and isinstance(values[0], fmpq):
            return values[0]
        if key not in self.named:
            signs &= frozenset().union(*map(self.algebra.signs, values))
            require(signs, "an entry is negative")
            atom = self.algebra.atom(("name", key), Atom(("name", *values), signs, None))
            self.named[key] = atom
            self.named.setdefault(self.key(variable, [ONE - x for x in values]), ONE - atom)
            if signs == POSITIVE:
                self.named.setdefault(self.key(variable, [ONE / x for x in values]), ONE / atom)
        return self.named[key]

    def quotient(self, event: Event, condition: Event, cell: Evidence) -> tuple[Number, Number]:
        mentioned = [v for v, _ in event + condition]
        require(len(set(mentioned)) == len(mentioned), "a probability names a variable twice")
        require(self.general.isdisjoint(v for v, _ in event), "an event's variable is general")
        self._open = self.general & {v for v, label in condition if label is None}
        self._weights = {}

        def fixed(pairs: Event) -> Event:
            return tuple((v, self.model.states[v][cell[v]] if s is None else s) for v, s in pairs)

        return super().quotient(fixed(event), fixed(condition), cell)

    def table(self, block: Block, factor: Factor, domains: Domains) -> Table:
        """A block's sum runs over each state of its heads, so in it they are not general."""
        general = [v for v in factor.scope if v in self._open and len(domains(v)) == 1]
        require(len(general) <= 1, "a factor holds two general variables")
        variable, cells = next(iter(general), None), {}
        for cell in all_cells(factor.scope, domains, self.work):
            each = [cell]
            if variable is not None:
                at, size = factor.scope.index(variable), len(self.model.states[variable])
                each = [(*cell[:at], i, *cell[at + 1 :]) for i in range(size)]
            self.work.spend(4 * len(each), "naming the entries")
            if x := self.name(variable, [self.at(block, factor, c) for c in each], NONNEGATIVE):
                cells[cell] = x
                self.nonnegative.append(x)
        return Table(factor.scope, cells)

    def whole(self, expr: Expr, cell: Evidence) -> tuple[str | None, list[Number]]:
        """The values of an expression that has no probability, and one general variable at most."""
        general = sorted(ranging(expr) & self.general)
        require(len(general) <= 1 and _is_plain(expr), "a part of the claim cannot be named")
        cells = [{**cell, v: i} for v in general for i in range(len(self.model.states[v]))]
        reading = self.reading(strict=True)
        values = [reading.value(expr, Place(each)) for each in cells or [dict(cell)]]
        defined = [x for x in values if x is not None]
        require(len(defined) == len(values) and reading.is_defined(), "a part may be undefined")
        return next(iter(general), None), defined


def _is_plain(expr: Expr) -> bool:
    return not any(part[0] in ("P", "sum") for part in parts(expr))


def _terms(expr: Expr) -> Iterator[Expr]:
    match expr:
        case ("add", *terms):
            yield from (each for term in terms for each in _terms(term))
        case ("neg", operand):
            yield from (("neg", each) for each in _terms(operand))
        case _:
            yield expr


class _Named(Reading):
    def __init__(self, law: Outline) -> None:
        super().__init__(law.algebra, law.model.states, law.leaf, strict=True)
        self.law = law

    def value(self, expr: Expr, place: Place) -> Number | None:
        law = self.law
        match expr:
            case fmpq() | ("P", *_):
                return super().value(expr, place)
            case ("exp", x):
                each = (law.whole(("exp", term), place.cell) for term in _terms(x))
                return prod((law.name(*pair) for pair in each), start=ONE)
            case ("sigmoid", x):
                return self.value(("div", ONE, ("add", ONE, ("exp", ("neg", x)))), place)
            case ("add" | "mul" | "neg" | "div", *_) | ("pow", _, fmpq(q=1)):
                few = len(symbols_in(expr)) <= MOST_SYMBOLS and len(ranging(expr) & law.general) < 2
                if few and _is_plain(expr):
                    known = law.named.get(law.key(*law.whole(expr, place.cell)))
                    if known is not None:
                        return known
                return super().value(expr, place)
        return law.name(*law.whole(expr, place.cell))


def outline(goal: Goal, step: Json) -> None:
    """In each cell of the other variables, left - right has the right sign, in terms of names."""
    claim = goal.claim(Relation)
    general = frozenset(names(fields(step, "a step", "rule", "general")[1], "general"))
    require(general <= set(claim.ranging), "a general variable must range")
    require(all(part[0] != "sum" for part in parts(claim.difference)), "a sum cannot be named")
    law = Outline(Law(goal.model, goal.work), general)
    for states in all_cells(claim.ranging, law.domains(dict.fromkeys(general, 0)), goal.work):
        reading, place = _Named(law), Place(dict(zip(claim.ranging, states, strict=True)))
        for part in (p for p in parts(claim.difference) if p[0] == "P"):  # Name the entries first.
            reading.value(part, place)
        difference = reading.value(claim.difference, place)
        if difference is None or not reading.is_defined():
            raise CertificateError("the claim may be undefined")
        signs = _signs(difference, law)
        require(signs <= RELATIONS[claim.op], f"a cell is not shown to satisfy {claim.op}")


def _signs(x: Number, law: Outline) -> Signs:
    """Each factor of x shows its sign at sight, or is an entry or minus one."""
    algebra, found = law.algebra, frozenset({1})
    if isinstance(x, fmpq):
        return algebra.signs(x)
    for polynomial in algebra.split(x):
        algebra.charge(polynomial, polynomial)
        content, factors = polynomial.factor()
        for f, k in [(content, 1), *((algebra.ratio(f), k) for f, k in factors)]:
            signs = algebra.signs(f)
            for entry in law.nonnegative if {-1, 1} <= signs else ():
                if isinstance(ratio := f / entry, fmpq):
                    signs &= {0, *algebra.signs(ratio)}
            found = frozenset(s * t ** (2 - k % 2) for s in found for t in signs)
    return found
