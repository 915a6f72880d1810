"""Small admissible values for a model's symbols."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from flint import fmpq

from pgmsym.kernel.algebra import NONNEGATIVE, POSITIVE
from pgmsym.kernel.law import Law
from pgmsym.kernel.model import SIGNS, Model
from pgmsym.kernel.syntax import Expr, parts, symbols_in
from pgmsym.kernel.work import Work
from pgmsym.models.core.constraints import Group, groups_of
from pgmsym.provers.attempts import unless_refused
from pgmsym.provers.sweeps import special_values

Values = dict[str, Expr]

CHANCES = [fmpq(x) for x in ("1/2", "1/3", "1/4", "2/3", "3/4", "1/5", "2/5", "3/5", "4/5")]
EDGES = [fmpq(x) for x in ("0", "1", "1/10", "9/10", "1/100", "99/100")]
REALS = [fmpq(x) for x in ("1", "2", "3", "-1", "-2", "1/2", "-1/2", "5", "10")]
LOGS: list[Expr] = [("log", fmpq(x)) for x in ("2", "3", "1/2", "1/3", "4", "5")]
TRIES = 40


def admissible_values(
    model: Model,
    positive: bool,
    random: Random,
    work: Work,
    *,
    plain: bool = False,
    wild: bool = False,
) -> Values | None:
    """`plain` keeps to nonzero fractions, and `wild` lets in the ends of the range."""
    values: Values = {}
    for group in groups_of(model):
        found = _for_group(model, group, positive, random, work, plain, wild)
        if found is None:
            return None
        values |= found
    return values


def _for_group(
    model: Model, group: Group, positive: bool, random: Random, work: Work, plain: bool, wild: bool
) -> Values | None:
    weights = set() if plain else _inside_exponentials(group.entries)

    def draw(name: str, attempt: int) -> Expr:
        pool: Sequence[Expr] = [x / (1 + attempt % 3 * len(group.names) // 2) for x in CHANCES]
        if wild and random.random() < 1 / 3:
            pool = EDGES + REALS
        elif name in weights and attempt < TRIES // 2:
            pool = LOGS
        elif attempt % 4 == 3:
            pool = REALS
        fitting = [x for x in pool if suits(model, name, x)] or [
            x for x in REALS if suits(model, name, x)
        ]
        return random.choice(fitting or [fmpq(0)])

    for attempt in range(TRIES):
        values = {name: draw(name, attempt) for name in group.names}
        faults = _faults(model, group.entries, values, positive, work)
        for name in random.sample(group.names, min(len(group.names), 8)) if attempt >= 3 else ():
            for value in _moves(model, group, values, name, work) if faults else ():
                moved = {**values, name: value}
                if (fewer := _faults(model, group.entries, moved, positive, work)) < faults:
                    values, faults = moved, fewer
        if not faults:
            return values
    return None


def exponents(model: Model) -> set[str]:
    """The symbols that act as weights."""
    return _inside_exponentials(x for group in groups_of(model) for x in group.entries)


def _inside_exponentials(entries: Iterable[Expr]) -> set[str]:
    found = (part for entry in entries for part in parts(entry) if part[0] in ("exp", "sigmoid"))
    return set().union(*map(symbols_in, found))


def suits(model: Model, name: str, value: Expr) -> bool:
    """Does a fraction, or a multiple of the logarithm of one, meet the symbol's own assumptions?"""
    sign = _sign(value)
    whole = isinstance(value, fmpq) and value.q == 1
    return all(sign in SIGNS[each] and (whole or each != "integer") for each in model.symbols[name])


def _sign(value: Expr) -> int:
    if isinstance(value, fmpq):
        return int(value > 0) - int(value < 0)
    return _sign(value[1] - 1) if value[0] == "log" else _sign(value[1]) * _sign(value[2])


def _faults(
    model: Model, entries: Sequence[Expr], values: Values, positive: bool, work: Work
) -> int:
    law, allowed = Law(replace(model, values=values), work), POSITIVE if positive else NONNEGATIVE

    def is_fine(entry: Expr) -> bool:
        signs = law.algebra.signs(law.entry(entry))
        return len(signs) == 1 and signs <= allowed

    return sum(not unless_refused(lambda x=entry: is_fine(x)) for entry in entries)  # type: ignore[misc]


def _moves(
    model: Model, group: Group, values: Mapping[str, Expr], name: str, work: Work
) -> list[Expr]:
    law = Law(replace(model, values={v: x for v, x in values.items() if v != name}), work)
    numbers = unless_refused(lambda: [law.entry(x) for x in group.entries if name in symbols_in(x)])
    return [x for x in special_values(numbers or [], law.algebra) if suits(model, name, x)]
