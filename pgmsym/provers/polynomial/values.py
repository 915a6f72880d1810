"""Small admissible values for a model's symbols."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from flint import fmpq

from pgmsym.logic.model import SIGNS, BlockModel
from pgmsym.logic.terms import Apply, Symbol, Term, applications, apply, symbols_in
from pgmsym.models.core.constraints import Group, groups_of
from pgmsym.provers.attempts import unless_refused
from pgmsym.provers.polynomial.critical_values import special_values
from pgmsym.semantics.algebra import NONNEGATIVE, POSITIVE
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

Values = dict[str, Term]

CHANCES = [fmpq(x) for x in ("1/2", "1/3", "1/4", "2/3", "3/4", "1/5", "2/5", "3/5", "4/5")]
EDGES = [fmpq(x) for x in ("0", "1", "1/10", "9/10", "1/100", "99/100")]
REALS = [fmpq(x) for x in ("1", "2", "3", "-1", "-2", "1/2", "-1/2", "5", "10")]
LOGS: list[Term] = [apply("log", fmpq(x)) for x in ("2", "3", "1/2", "1/3", "4", "5")]
TRIES = 40


def admissible_values(
    model: BlockModel,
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
    return values | dict(_dominant_diagonals(model, values))


def _dominant_diagonals(model: BlockModel, values: Values) -> Iterator[tuple[str, Term]]:
    """Make a precision definite, by a diagonal that outweighs the rest of each row."""
    for normal in (each for each in model.normals.values() if each.is_precision):
        for i, row in enumerate(normal.covariance):
            own = [values.get(x.name, x) if isinstance(x, Symbol) else x for x in row]
            if isinstance(diagonal := row[i], Symbol):
                weight = sum((abs(x) for x in own if isinstance(x, fmpq)), fmpq(0))
                yield diagonal.name, fmpq(weight.floor() + 1)


def _for_group(
    model: BlockModel,
    group: Group,
    positive: bool,
    random: Random,
    work: Work,
    plain: bool,
    wild: bool,
) -> Values | None:
    weights = set() if plain else _inside_exponentials(group.entries)

    def draw(name: str, attempt: int) -> Term:
        pool: Sequence[Term] = [x / (1 + attempt % 3 * len(group.names) // 2) for x in CHANCES]
        if wild and random.random() < 1 / 3:
            pool = EDGES + REALS
        elif name in weights and attempt < TRIES // 2:
            pool = LOGS
        elif attempt % 4 == 3:
            pool = REALS
        fitting = [x for x in pool if suits(model, name, x)]
        fitting = fitting or [x for x in REALS if suits(model, name, x)]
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


def exponents(model: BlockModel) -> set[str]:
    """The symbols that act as weights."""
    return _inside_exponentials(x for group in groups_of(model) for x in group.entries)


def _inside_exponentials(entries: Iterable[Term]) -> set[str]:
    found = (part for entry in entries for part in applications(entry, "exp", "sigmoid"))
    return set().union(*map(symbols_in, found))


def suits(model: BlockModel, name: str, value: Term) -> bool:
    """Does a fraction, or a multiple of the logarithm of one, meet the symbol's own assumptions?"""
    sign = _sign(value)
    whole = isinstance(value, fmpq) and value.q == 1
    return all(sign in SIGNS[each] and (whole or each != "integer") for each in model.symbols[name])


def _sign(value: Term) -> int:
    match value:
        case Apply("log", (fmpq() as x,)):
            return _sign(x - 1)
        case Apply("mul", (a, b)):
            return _sign(a) * _sign(b)
    return (value > 0) - (value < 0) if isinstance(value, fmpq) else 0


def _faults(
    model: BlockModel, entries: Sequence[Term], values: Values, positive: bool, work: Work
) -> int:
    evaluator = ExactEvaluator(replace(model, values=values), work)
    allowed = POSITIVE if positive else NONNEGATIVE

    def is_fine(entry: Term) -> bool:
        signs = evaluator.algebra.signs(evaluator.entry(entry))
        return len(signs) == 1 and signs <= allowed

    return sum(not unless_refused(lambda x=entry: is_fine(x)) for entry in entries)  # type: ignore[misc]


def _moves(
    model: BlockModel, group: Group, values: Mapping[str, Term], name: str, work: Work
) -> list[Term]:
    others = {v: x for v, x in values.items() if v != name}
    evaluator = ExactEvaluator(replace(model, values=others), work)
    entries = [x for x in group.entries if name in symbols_in(x)]
    numbers = unless_refused(lambda: list(map(evaluator.entry, entries)))
    return [x for x in special_values(numbers or [], evaluator.algebra) if suits(model, name, x)]
