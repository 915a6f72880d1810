"""Terms as polynomials in the cells of a joint distribution, whatever model it comes from.

On *any* state spaces, the states that are not named are merged into one, which may be empty. A sum
over states is then out of reach, so it becomes an atom, and so does each entropy.
"""

from collections.abc import Callable, Iterable
from itertools import product
from math import prod

from flint import fmpq

from pgmsym.errors import require
from pgmsym.logic.definitions import definition, entropies, unfolded
from pgmsym.logic.formulas import Formula, mentions
from pgmsym.logic.model import BlockModel
from pgmsym.logic.names import unused, variable_of
from pgmsym.logic.terms import (
    EXTREMES,
    RELATIONS,
    Apply,
    Defined,
    Event,
    Extreme,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    Term,
    Value,
    apply,
    free_variables,
    parts_of,
    subterms,
)
from pgmsym.semantics.algebra import ANY, NONNEGATIVE, NONZERO, ONE, POSITIVE, ZERO, Atom, Number
from pgmsym.semantics.definedness import Context, Evaluation
from pgmsym.semantics.evaluate import ExactEvaluator, Positions
from pgmsym.work import Work

MOST_CELLS = 512
Possible = tuple[frozenset[tuple[str, str | None]], ...]  # Events of positive probability.
ALWAYS_DEFINED = ("add", "neg", "exp", "abs", "sigmoid", *EXTREMES, *RELATIONS)


class JointEvaluator(ExactEvaluator):
    """Each cell is an atom that is not negative, and a probability is their share of the total."""

    def __init__(
        self, facts: Iterable[Formula], model: BlockModel | None, positive: bool, work: Work
    ) -> None:
        """With a model, its variables have their own states. Nothing else of it is read."""
        named = {pair for fact in facts for pair in mentions(fact)}
        self.merged: dict[str, str] = {}  # The label of the state that stands for all the others.
        states: dict[str, tuple[str, ...]] = {}
        for name in sorted({name for name, label in named if model or label is not None}):
            labels = sorted(label for v, label in named if v == name and label is not None)
            self.merged |= {} if model else {name: unused("other", labels)}
            states[name] = model.states[name] if model else (*labels, self.merged[name])
        self.is_general = model is None
        super().__init__(BlockModel(states, frozenset(), {}, {}), work, positive)
        self._cells: list[tuple[tuple[int, ...], Number]] = []
        # These are by the identity of a term, which each keeps alive.
        self._definitions: dict[int, tuple[Term, Term]] = {}
        self._wholes: dict[int, tuple[Term, Number, list[Term] | None]] = {}
        self._masses: dict[object, Number] = {}

    def evaluation(self, strict: bool = False) -> Evaluation:
        kind = _WithWholeSums if self.is_general else Evaluation
        return kind(self.algebra, self.model.states, self.leaf, strict)

    def symbol(self, name: str) -> Number:
        return self._atom(Symbol(name))

    def _atom(self, term: Term) -> Number:
        return self.algebra.atom(("term", term), Atom(("term", term), ANY, None))

    def cells(self) -> list[tuple[tuple[int, ...], Number]]:
        """List each cell with its atom."""
        states = self.model.states
        require(prod(map(len, states.values())) <= MOST_CELLS, "the joint has too many cells")
        for cell in () if self._cells else product(*(range(len(x)) for x in states.values())):
            labels = self.model.labels(dict(zip(states, cell, strict=True)))
            is_possible = self.positive and labels.items().isdisjoint(self.merged.items())
            atom = Atom(("cell", labels), POSITIVE if is_possible else NONNEGATIVE, None)
            self._cells.append((cell, self.algebra.atom(("cell", cell), atom)))
        return self._cells

    def mass(self, event: Event, cell: Positions) -> Number:
        """Add up the cells of an event."""
        require(all(s is not None or v in cell for v, s in event), "a variable has no value")
        fixed = frozenset(
            (v, cell[v] if s is None else self.model.cell({v: s})[v]) for v, s in event
        )
        if fixed not in self._masses:
            self.work.spend(len(self.cells()), "adding up cells")
            names = self.model.states
            inside = (x for at, x in self._cells if fixed <= set(zip(names, at, strict=True)))
            self._masses[fixed] = sum(inside, ZERO)
            self.note_nonzero([] if fixed else [self._masses[fixed]])
        return self._masses[fixed]

    def quotient(self, event: Event, condition: Event, cell: Positions) -> tuple[Number, Number]:
        self.mass((), {})
        return self.mass(event + condition, cell), self.mass(condition, cell)

    def leaf(self, term: Term, context: Context, evaluation: Evaluation) -> Number | None:
        match term:
            case Value(_, str()):
                return self._atom(term)
            case MutualInformation(context=given) if self.is_general:
                if given and evaluation.value(Probability((), given), context) is None:
                    return None
                given = tuple(sorted(given))
                each = ((MutualInformation(s, s, (), given), k) for s, k in entropies(term))
                return sum((self._atom(entropy) * fmpq(k) for entropy, k in each), ZERO)
            case _ if isinstance(term, Defined):
                if id(term) not in self._definitions:
                    self._definitions[id(term)] = term, definition(term)
                return evaluation.value(self._definitions[id(term)][1], context)
            case Sum() | Extreme():
                return self._whole(term, context, evaluation)
        return super().leaf(term, context, evaluation)

    def _whole(self, term: Term, context: Context, evaluation: Evaluation) -> Number | None:
        """Make a sum an atom. If it may be undefined, another atom is 0 just where it is."""
        if id(term) not in self._wholes:
            whole = unfolded(term)
            self.work.spend(4 * sum(1 for _ in subterms(whole)), "reading a sum")
            require(not free_variables(whole), "a variable has no value")
            self._wholes[id(term)] = term, self._atom(whole), needed_by(whole, self.positive)
        (_, atom, needs), own = self._wholes[id(term)], self.evaluation()
        conditions = (Probability((), each) for each in sorted(conditions_of(term)))
        if any(evaluation.value(each, context) is None for each in conditions):
            return None
        has_values = all(own.value(each, Context({})) is not None for each in needs or ())
        if needs is None or not (has_values and own.is_defined()):
            origin = ("defined", self.algebra.key(atom))
            flag = self.algebra.atom(origin, Atom(origin, NONNEGATIVE, None))
            evaluation.conditions.append((flag, NONZERO))
            evaluation.divisors += [] if context.shielded else [flag]
        return atom


class _WithWholeSums(Evaluation):
    def _over_states(self, term: Sum | Extreme, context: Context) -> Number | None:
        return self.leaf(term, context, self)


def conditions_of(term: Term) -> frozenset[Event]:
    """Find events in which nothing ranges, such that the term has no value where one is null."""
    match term:
        case Probability(_, condition) if condition and all(s is not None for _, s in condition):
            return frozenset({condition})
        case Apply("mul", (_, *_) as factors):  # Any one factor that is 0 gives it a value.
            return frozenset.intersection(*map(conditions_of, factors))
        case Apply() | Sum() | Extreme():
            return frozenset[Event]().union(*map(conditions_of, parts_of(term)))
    return frozenset()


def needed_by(term: Term, positive: bool, possible: Possible = ()) -> list[Term] | None:
    """Find terms in which nothing ranges, such that the term has a value wherever they all do."""

    def of(part: Term, possible: Possible = possible) -> list[Term] | None:
        return needed_by(part, positive, possible) if free_variables(part) else [part]

    def is_possible(event: Event) -> bool:
        is_plain = len({variable_of(name) for name, _ in event}) == len(event)
        return not event or (positive and is_plain) or any({*event} <= x for x in possible)

    def if_positive(part: Term) -> list[Term] | None:
        match part:
            case _ if not free_variables(part):
                return [apply("log", part)]
            case Probability(event, condition) if is_possible(event + condition):
                return []
            case Apply("mul" | "div", operands):
                return _joined(map(if_positive, operands))
        return None

    match term:
        case Value():
            return []
        case Probability(_, condition):
            is_fixed = all(label is not None for _, label in condition)
            return [] if is_possible(condition) else [Probability((), condition)] * is_fixed or None
        case Sum(over=over, body=body) | Extreme(over=over, body=body):
            return of(body, tuple(frozenset(x for x in e if x[0] not in over) for e in possible))
        case Apply("mul", operands):
            return _needed_by_product(operands, possible, of)
        case Apply("div", (top, bottom)):
            inverse: list[Term] = [apply("div", ONE, bottom)]
            return _joined([of(top), if_positive(bottom) if free_variables(bottom) else inverse])
        case Apply("log", (x,)):
            return if_positive(x)
        case Apply("pow", (x, fmpq(q=1) as k)) if k >= 0:
            return of(x)
        case Apply(op, operands) if op in ALWAYS_DEFINED:
            return _joined(map(of, operands))
    return None


def _needed_by_product(
    operands: tuple[Term, ...],
    possible: Possible,
    of: Callable[[Term, Possible], list[Term] | None],
) -> list[Term] | None:
    """Where a probability in a product is 0, so is the product. So the rest may take it as not."""
    found: list[Term] = []
    waiting = sorted(operands, key=lambda x: len(x.condition) if isinstance(x, Probability) else 99)
    for part in waiting:
        if (needs := of(part, possible)) is None:
            return None
        found += needs
        if isinstance(part, Probability):
            possible += (frozenset(part.event + part.condition),)
    return found


def _joined(parts: Iterable[list[Term] | None]) -> list[Term] | None:
    found: list[Term] = []
    for each in parts:
        if each is None:
            return None
        found += each
    return found
