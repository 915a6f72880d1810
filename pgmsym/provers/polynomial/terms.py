"""The numbers of an evaluator, written back as terms."""

from collections.abc import Iterable
from typing import cast

from flint import fmpq, fmpq_mpoly

from pgmsym.logic.model import BlockModel, Cell, Labels
from pgmsym.logic.terms import SURE, Apply, FactorEntry, Is, Symbol, Term, Value, apply
from pgmsym.notation.expressions import probability
from pgmsym.semantics.algebra import ONE, Number
from pgmsym.semantics.evaluate import ExactEvaluator

MOST_FACTORED = 200


def number_term(x: Number, evaluator: ExactEvaluator) -> Term:
    if isinstance(x, fmpq):
        return x
    return quotient(*(polynomial_term(f, evaluator) for f in evaluator.algebra.split(x)))


def polynomial_term(f: fmpq_mpoly, evaluator: ExactEvaluator) -> Term:
    """Write a polynomial in atoms. Each cell of a joint stands for its probability."""
    terms, atoms = evaluator.algebra.terms(f), evaluator.algebra.atoms
    cells: dict[tuple[fmpq, tuple[tuple[int, int], ...]], list[Labels]] = {}
    found = []
    for c, powers in terms:  # Cells with the same coefficient are put together as an event.
        own = [i for i, k in powers if k == 1 and atoms[i].origin[0] == "cell"]
        if own:
            rest = tuple(pair for pair in powers if pair[0] != own[-1])
            cells.setdefault((c, rest), []).append(atoms[own[-1]].origin[1])
        else:
            found.append(_monomial(c, powers, evaluator))
    for (c, rest), labels in cells.items():
        found.append(_monomial(c, rest, evaluator, event_term(labels, evaluator)))
    return total(found)


def factored_term(f: fmpq_mpoly, evaluator: ExactEvaluator) -> Term:
    """Write a polynomial as a product, if it is short enough to factor."""
    if not 1 < len(f) <= MOST_FACTORED or f.total_degree() < 2:
        return polynomial_term(f, evaluator)
    content, factors = evaluator.algebra.factors(f)
    return product([content, *(power(polynomial_term(g, evaluator), k) for g, k in factors)])


def _monomial(
    c: fmpq, powers: Iterable[tuple[int, int]], evaluator: ExactEvaluator, *others: Term
) -> Term:
    return product([c, *(power(atom_term(i, evaluator), k) for i, k in powers), *others])


def event_term(cells: list[Labels], evaluator: ExactEvaluator) -> Term:
    """Write the probability of some cells of a joint, with as few variables as will do."""
    states, merged = evaluator.model.states, getattr(evaluator, "merged", {})
    events = [dict(cell) for cell in cells]
    for name in reversed([*states]):
        groups: dict[object, list[dict[str, str]]] = {}
        for each in events:
            groups.setdefault(tuple(x for x in each.items() if x[0] != name), []).append(each)
        events = []
        for group in groups.values():
            is_whole = len(group) == len(states[name])
            events += [{v: s for v, s in group[0].items() if v != name}] if is_whole else group

    def state(name: str, label: str) -> list[Term]:
        if merged.get(name) != label:
            return [Is(name, label)]
        return [apply("not", Is(name, other)) for other in states[name] if other != label]

    listed = (apply("and", *(x for pair in own.items() for x in state(*pair))) for own in events)
    return total(probability(event, SURE) if event.operands else ONE for event in listed)


def atom_term(i: int, evaluator: ExactEvaluator) -> Term:
    match evaluator.algebra.atoms[i].origin:
        case ("symbol", name):
            return Symbol(name)
        case ("value", name):
            return Value(name)
        case ("term", term):
            return cast("Term", term)
        case ("cell", labels):
            return event_term([labels], evaluator)
        case ("entry", number, index, cell):
            return entry_term(evaluator.model, number, index, cell)
    op, *operands = evaluator.algebra.atoms[i].origin
    return Apply(op, tuple(number_term(each, evaluator) for each in operands))


def entry_term(model: BlockModel, number: int, index: int, cell: Cell) -> FactorEntry:
    labels = model.labels(dict(zip(model.blocks[number].factors[index].scope, cell, strict=True)))
    return FactorEntry(number, index, tuple(labels.items()))


def total(terms: Iterable[Term]) -> Term:
    listed = tuple(terms)
    return listed[0] if len(listed) == 1 else Apply("add", listed)


def product(factors: Iterable[Term]) -> Term:
    kept = tuple(each for each in factors if each != ONE)
    return Apply("mul", kept) if len(kept) > 1 else kept[0] if kept else ONE


def quotient(top: Term, bottom: Term) -> Term:
    return top if bottom == ONE else apply("div", top, bottom)


def power(base: Term, k: int) -> Term:
    return base if k == 1 else apply("pow", base, fmpq(k))
