"""Choose the names of an `Abstract` step, and show the sign of what is left in them."""

from collections.abc import Iterable

from flint import fmpq, fmpq_mpoly

from pgmsym.errors import require
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Relation
from pgmsym.logic.steps import Abstract, Identity, Name
from pgmsym.logic.terms import (
    RELATIONS,
    FactorEntry,
    Symbol,
    Term,
    Value,
    free_variables,
    probabilities_in,
    substitute,
    symbols_in,
)
from pgmsym.provers.polynomial.terms import power, product, quotient, total
from pgmsym.semantics.abstraction import NamedEntries, NamedEvaluation
from pgmsym.semantics.algebra import Number
from pgmsym.semantics.definedness import Context
from pgmsym.semantics.evaluate import ExactEvaluator, Positions
from pgmsym.semantics.tables import all_cells

MOST_SYMBOLS = 4  # In a sum or a product that is looked up among the names as a whole.


def abstract_step(goal: Goal, general: Iterable[str]) -> Abstract:
    """Name the entries first, and then each part of the claim that is not one of them."""
    claim = goal.claim_as(Relation)
    names = _NewNames(ExactEvaluator(goal.model, goal.work), frozenset(general))
    evaluation, identities = _SmallParts(names), []
    for states in all_cells(claim.ranging, names.domains(dict.fromkeys(general, 0)), goal.work):
        cell = dict(zip(claim.ranging, states, strict=True))
        for part in probabilities_in(claim.difference):
            require(free_variables(part) <= cell.keys(), "a sum has no name")
            evaluation.value(part, Context(cell))
        x = evaluation.value(claim.difference, Context(cell))
        if x and claim.op != "=" and not names.algebra.signs(x) <= RELATIONS[claim.op]:
            labels = goal.model.labels({v: i for v, i in cell.items() if v not in general})
            top, bottom = map(names.factored, names.algebra.split(x))
            identities.append(Identity(labels, quotient(top, bottom)))
    listed = tuple(name for name, _ in names.listed.values())
    return Abstract(tuple(sorted(general)), listed, tuple(evaluation.found), tuple(identities))


class _NewNames(NamedEntries):
    """Names each term when it is first met, and keeps the list."""

    def __init__(self, exact: ExactEvaluator, general: frozenset[str]) -> None:
        super().__init__(exact, general)
        self.listed: dict[object, tuple[Name, Number]] = {}

    def name(self, term: Term, variable: str | None, cell: Positions) -> Number:
        def at_cell(leaf: Term) -> Term:
            if isinstance(leaf, Value) and (own := leaf.variable) != variable:
                return fmpq(self.model.states[own][cell[own]])
            return leaf

        atoms, (x, _) = len(self.algebra.atoms), self.declare(term, variable, cell)
        is_new = len(self.algebra.atoms) > atoms and self.algebra.atoms[-1].origin[0] == "name"
        # An entry that is 1 - n or 1 / n is listed too, since that says that it is not negative.
        if is_new or (isinstance(term, FactorEntry) and not isinstance(x, fmpq)):
            own = Name(f"n{len(self.listed)}", substitute(term, at_cell), variable)
            self.listed.setdefault(self.algebra.key(x), (own, x))
        return x

    def factored(self, f: fmpq_mpoly) -> Term:
        """Write a polynomial in its irreducible factors, each as a multiple of a name if it is."""
        content, factors = self.algebra.factors(f)
        return product([content, *(power(self._term(each), k) for each, k in factors)])

    def _term(self, f: fmpq_mpoly) -> Term:
        algebra = self.algebra
        for name, x in self.listed.values():
            if isinstance(ratio := algebra.ratio(f) / x, fmpq):
                return product([ratio, Symbol(name.symbol)])
        terms = (
            product([c, *(power(self._term(algebra.ring.gen(i)), k) for i, k in atoms)])
            for c, atoms in algebra.terms(f)
        )
        return total(terms)


class _SmallParts(NamedEvaluation):
    """Looks up each part that is cheap to evaluate as a whole, and keeps those that have names."""

    def __init__(self, names: NamedEntries) -> None:
        super().__init__(names, self._is_small)
        self.found: dict[Term, None] = {}

    def _is_small(self, term: Term) -> bool:
        few = len(free_variables(term) & self.names.general) < 2
        return few and len(symbols_in(term)) <= MOST_SYMBOLS and not probabilities_in(term)

    def whole(self, term: Term, cell: Positions) -> Number | None:
        if (name := super().whole(term, cell)) is not None:
            self.found[term] = None
        return name
