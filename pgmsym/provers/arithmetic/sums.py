"""Lemmas about sums over any number of states, which arithmetic can only take as wholes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations, islice
from itertools import product as cells_of
from typing import cast

from flint import fmpq

from pgmsym import kernel
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Statement
from pgmsym.logic.definitions import unfolded
from pgmsym.logic.formulas import Formula, Independence, Not, Relation, gibbs, terms_in
from pgmsym.logic.names import copy_of, variable_of
from pgmsym.logic.steps import Have, Inequality, Termwise
from pgmsym.logic.terms import (
    NUMBER,
    RELATIONS,
    SURE,
    Apply,
    Divergence,
    EventProbability,
    Extreme,
    Is,
    Moment,
    Probability,
    Sum,
    Term,
    Value,
    applications,
    apply,
    as_pairs,
    at_cell,
    free_variables,
    minus,
    parts_of,
    subterms,
    with_parts,
)
from pgmsym.notation.copies import renamed
from pgmsym.provers.arithmetic import lemmas
from pgmsym.provers.arithmetic.leaves import relation_of
from pgmsym.provers.arithmetic.lemmas import Lemma
from pgmsym.provers.arithmetic.moments import normal_form
from pgmsym.provers.attempts import (
    Prover,
    Steps,
    kernel_accepts,
    unless_refused,
    with_budget_fraction,
)
from pgmsym.provers.independence.rewriting import by_rewriting
from pgmsym.provers.polynomial.terms import power, product, quotient
from pgmsym.semantics.algebra import ONE, ZERO
from pgmsym.work import Work

MOST_RANDOM = 6  # Random quantities, of which the squares and the pairs are tried.


def is_whole(term: Term) -> bool:
    """Say whether a term is a sum over states, or unfolds to one."""
    if isinstance(term, EventProbability):
        return bool(applications(term, *RELATIONS))
    return isinstance(term, Sum | Moment | Divergence)


def wholes(term: Term) -> Iterator[Term]:
    """List the outermost sums in a term in which nothing ranges."""
    if is_whole(term):
        yield term
    for part in parts_of(term) if isinstance(term, Apply) else ():
        yield from wholes(part)


def wholes_in(claims: Sequence[Formula]) -> list[Term]:
    """List the outermost sums of the relations in which nothing ranges."""
    relations = filter(None, map(relation_of, claims))
    return list(dict.fromkeys(x for each in relations for x in wholes(each.written_difference)))


def about_sums(
    goal: Goal,
    ground: Sequence[Lemma],
    labels: Mapping[str, Sequence[str]],
    prove: Prover,
    pointwise: Prover | None,
) -> list[Lemma]:
    """Find inequalities that bear on the facts' sums, and write every sum in normal form.

    `pointwise` proves what must hold of each term of a sum, if such lemmas are to be tried.
    """
    claims = [each.claim for each in ground]
    bounds, own = list(_bounds(claims)), wholes_in(claims)
    found = [x for each in bounds for x in lemmas.instances(each, labels, False)]
    nested = _bounds([each.claim for each in found])
    found += [x for each in nested for x in lemmas.instances(each, labels, False)]
    forms = _Forms(goal, prove)
    present = set[Term]().union(*map(forms.parts, own))
    has_squares = any(
        applications(x, "pow", "mul")
        for part in present
        for x in parts_of(part)[:1]
        if isinstance(part, Moment)
    ) or any(isinstance(x, Sum) for x in present)
    for lemma in [*_squares(own), *_cauchy_schwarz(own)] if has_squares else ():
        parts = set[Term]().union(*map(forms.parts, wholes_in([lemma.claim])))
        found += [lemma] * (len(parts - present) <= 2 and not parts.isdisjoint(present))
    extremes = [x.claim for x in bounds if isinstance(x.claim, Relation) and [*_if_bound(x.claim)]]
    found += _by_gibbs(own, claims)
    for claim, hints in (
        [*_comparisons(claims, own), *_averaged([*goal.facts, *extremes], own, labels)]
        if pointwise
        else ()
    ):
        search = partial(_termwise, hints=hints, pointwise=pointwise)
        if with_budget_fraction(goal.proving(claim), 4, search):
            found.append(lemmas.proved_by(claim, search))
    return [*found, *forms.lemmas(wholes_in([*claims, *(each.claim for each in found)]))]


@dataclass
class _Forms:
    goal: Goal
    prove: Prover
    _found: dict[Term, Term | None] = field(default_factory=dict)
    _independent: dict[Independence, bool] = field(default_factory=dict)

    def of(self, term: Term) -> Term | None:
        def search(goal: Goal) -> Term | None:
            uses = [fact for fact in goal.facts if isinstance(fact, Independence)]
            return unless_refused(lambda: normal_form(term, goal, uses, self._is_independent))

        if term not in self._found:
            self._found[term] = with_budget_fraction(self.goal, 8, search)
        return self._found[term]

    def _is_independent(self, claim: Independence) -> bool:
        if claim not in self._independent:
            self._independent[claim] = bool(self.prove(self.goal.proving(claim)))
        return self._independent[claim]

    def parts(self, term: Term) -> set[Term]:
        form = self.of(term)
        return {term} if form is None else set(wholes(form))

    def lemmas(self, terms: Sequence[Term]) -> Iterator[Lemma]:
        wanted = [claim for claim, holds in self._independent.items() if holds]
        for term in terms:
            if (form := self.of(term)) is not None and unfolded(form) != unfolded(term):
                search = partial(by_rewriting, prove=self.prove, likely=wanted)
                yield lemmas.proved_by(Relation(term, "=", form), search)


def _bounds(claims: Sequence[Formula]) -> Iterator[Lemma]:
    """Say that a maximum, or a sum of what is not negative, is no less than any of its terms."""
    for part in dict.fromkeys(x for claim in claims for x in terms_in(claim)):
        if isinstance(part, Extreme) and not free_variables(part):
            sides = (part.body, part) if part.op == "max" else (part, part.body)
            yield lemmas.standard(Relation(sides[0], "<=", sides[1]))
    assumed = [claim for claim in claims if isinstance(claim, Relation)]
    for whole in wholes_in(assumed):
        match whole:
            case EventProbability(Apply("and", (Apply(op, (a, b)),)), condition) if op in RELATIONS:
                other = Relation(a, op, b).opposite.op
                parts: list[Term] = [apply(op, a, b), apply(other, a, b)]
            case Moment("Var", (x,), condition):
                parts = [power(_centred(x, condition), 2)]
            case Moment("E", (Apply("pow", (_, 2)) as x,), condition):
                parts = [x]
            case _:
                continue
        for total in (_weighted(part, condition) for part in parts):
            yield from [lemmas.standard(Relation(total.body, "<=", total))] if total else []


def _variables(*terms: Term) -> tuple[str, ...]:
    return tuple(
        sorted(v for v in set[str]().union(*map(free_variables, terms)) if v == variable_of(v))
    )


def _weighted(x: Term, condition: Term, over: tuple[str, ...] = ()) -> Sum | None:
    """Write an expectation as its sum."""
    over, given = over or _variables(x), as_pairs(condition)
    if given is None or not over or not {*over}.isdisjoint(dict(given)):
        return None
    return Sum(over, apply("mul", x, Probability(tuple((name, None) for name in over), given)))


def _centred(x: Term, condition: Term) -> Term:
    return minus(x, Moment("E", (x,), condition))


# Squares


def _random(terms: Sequence[Term]) -> dict[Term, list[Term]]:
    """List the random quantities that some moments speak of, by the condition of each."""
    found: dict[Term, list[Term]] = {}
    for moment in (x for term in terms for x in subterms(term) if isinstance(x, Moment)):
        own = found.setdefault(SURE if free_variables(moment) else moment.condition, [])
        for x in moment.operands:
            match x:
                case Apply("pow", (base, fmpq(q=1) as k)) if k > 0 and k.p % 2 == 0:
                    own.append(power(base, int(k.p) // 2))
                case Apply("mul", factors):
                    own += factors
                case _:
                    own.append(x)
        own += [Value(name) for name in _variables(*moment.operands)]
    return {
        c: [*islice(dict.fromkeys(filter(_variables, xs)), MOST_RANDOM)] for c, xs in found.items()
    }


def _squares(terms: Sequence[Term]) -> Iterator[Lemma]:
    """List sums that are plainly not negative."""
    found = list(terms)
    inner = [
        x for term in terms for x in subterms(term) if isinstance(x, Moment) and free_variables(x)
    ]
    for condition, own in _random(terms).items():
        found += [Moment("Var", (x,), condition) for x in own]
        pairs = (
            pair for x, y in combinations(own, 2) for pair in (minus(x, y), apply("add", x, y))
        )
        found += [Moment("Var", (x,), condition) for x in pairs]
    for x in dict.fromkeys(Moment("E", each.operands[:1], each.condition) for each in inner):
        found += [Moment("Var", (x,)), Moment("E", (Moment("Var", x.operands, x.condition),))]
    for each in dict.fromkeys(found):
        yield from _if_standard(Relation(ZERO, "<=", each))


def _if_standard(claim: Relation) -> Iterator[Lemma]:
    if kernel_accepts(Goal.start(Statement(None, claim), Work(10)), [Inequality()]):
        yield lemmas.standard(claim)


def _cauchy_schwarz(terms: Sequence[Term]) -> Iterator[Lemma]:
    """List Lagrange's sums of squares, each of which is twice the gap in that inequality."""
    products = [x for term in terms for x in subterms(term) if isinstance(x, Moment)]
    if not any(x.kind == "Cov" or applications(x.operands[0], "mul") for x in products):
        return
    for condition, own in _random(terms).items():
        for x, y in combinations(own, 2):
            for kind in dict.fromkeys(each.kind == "E" for each in products):
                if total := _lagrange(x, y, condition, centred=not kind):
                    yield lemmas.standard(Relation(ZERO, "<=", total))


def _outer(term: Term) -> Iterator[Term]:
    yield term
    for part in parts_of(term) if isinstance(term, Apply) else ():
        yield from _outer(part)


def _lagrange(x: Term, y: Term, condition: Term, centred: bool) -> Sum | None:
    over, given = _variables(x, y), as_pairs(condition)
    if given is None or not {*over}.isdisjoint(dict(given)):
        return None
    x, y = (_centred(each, condition) if centred else each for each in (x, y))
    copies = tuple(map(copy_of, over))
    other_x, other_y = (renamed(each, dict(zip(over, copies, strict=True))) for each in (x, y))
    gap = minus(apply("mul", x, other_y), apply("mul", other_x, y))
    weights = (Probability(tuple((name, None) for name in each), given) for each in (over, copies))
    return Sum(over + copies, apply("mul", power(gap, 2), *weights))


# Term by term


def _termwise(goal: Goal, hints: Sequence[Formula], pointwise: Prover) -> Steps | None:
    steps: Steps = [Have(hint, (Inequality(),)) for hint in hints]
    rest = unless_refused(lambda: kernel.step(goal.knowing(*hints), Termwise()).rest)
    found = rest and pointwise(rest)
    return [*steps, Termwise(), *found] if found else None


def _comparisons(
    claims: Sequence[Formula], terms: Sequence[Term]
) -> Iterator[tuple[Relation, list[Formula]]]:
    """List comparisons of sums that may hold term by term, each with tangents that would help."""
    denied = [
        claim.denied
        for claim in claims
        if isinstance(claim, Not) and isinstance(claim.denied, Relation)
    ]
    for claim in denied:
        conditions = {
            x.condition
            for x in wholes(claim.written_difference)
            if isinstance(x, Moment | EventProbability)
        }
        if len(conditions) == 1 and claim.op != "!=":
            (condition,), op = conditions, claim.op[0] + "=" * (claim.op != "=")
            a, b = _inside(claim.left), _inside(claim.right)
            if not _variables(a, b):
                continue
            yield Relation(Moment("E", (a,), condition), op, Moment("E", (b,), condition)), []
            left, right = (_weighted(x, condition, _variables(a, b)) for x in (a, b))
            if left and right and len(claims) > len(denied):
                yield Relation(left, op, right), []
    constants = [
        x for claim in denied for x in _outer(claim.written_difference) if isinstance(x, Apply)
    ]
    for term in terms:
        yield from _by_tangents(term, constants)
        factors = (
            parts_of(term.body)
            if isinstance(term, Sum) and getattr(term.body, "op", "") == "mul"
            else ()
        )
        for i in range(len(factors)) if all(isinstance(x, Probability) for x in factors) else ():
            yield (
                Relation(term, "<=", replace(term, body=product(factors[:i] + factors[i + 1 :]))),
                [],
            )


def _averaged(
    facts: Sequence[Formula], terms: Sequence[Term], labels: Mapping[str, Sequence[str]]
) -> Iterator[tuple[Relation, list[Formula]]]:
    """Average both sides of what holds at every state, or of the bounds on a maximum."""

    def means(a: Term, op: str, b: Term, condition: Term = SURE) -> tuple[Relation, list[Formula]]:
        return Relation(Moment("E", (a,), condition), op, Moment("E", (b,), condition)), []

    for fact in (x for x in facts if isinstance(x, Relation) and x.ranging and x.op != "!="):
        op, hints = fact.op[0] + "=" * (fact.op != "="), [*_if_bound(fact)]
        given = {x.condition for x in subterms(fact.difference) if isinstance(x, Probability)}
        for condition in sorted(filter(None, given), key=str)[:2] or [()]:
            over = [v for v, s in condition if s is None and v in fact.ranging]
            for names in dict.fromkeys([tuple(over), *((v,) for v in over)]) if over else ():
                others = [v for v in fact.ranging if v not in names]
                for cell in islice(cells_of(*(labels.get(variable_of(v), ()) for v in others)), 4):
                    at = dict(zip(others, cell, strict=True))
                    own = [
                        x
                        for x in _random(terms).get(SURE, [])
                        if op == "=" and {*_variables(x)} <= {*names}
                    ]
                    for times in ([], *([x] for x in own)):
                        weighted = (
                            product([*times, x, Probability(condition)])
                            for x in (fact.left, fact.right)
                        )
                        left, right = (Sum(names, at_cell(x, at)) for x in weighted)
                        yield Relation(left, op, right), hints
        if not given and any(isinstance(x, Value) for x in terms_in(fact)):
            yield means(fact.left, op, fact.right)
    for term in (x for x in terms if isinstance(x, Sum) and isinstance(x.body, Extreme)):
        inner = cast("Extreme", term.body)
        for cell in islice(cells_of(*(labels.get(variable_of(v), ()) for v in inner.over)), 4):
            one = Sum(term.over, at_cell(inner.body, dict(zip(inner.over, cell, strict=True))))
            yield Relation(one, "<=" if inner.op == "max" else ">=", term), []
    for term in terms:
        match term:
            case Moment("E", (Apply("abs", (x,)) as whole,), condition):
                yield from (means(each, "<=", whole, condition) for each in (x, apply("neg", x)))
            case Moment("E", (Apply("max" | "min" as op, parts) as whole,), condition):
                yield from (
                    means(x, "<=" if op == "max" else ">=", whole, condition) for x in parts
                )


def _if_bound(fact: Relation) -> Iterator[Formula]:
    """Give a fact back if it only says that a maximum bounds its terms, so needs no assuming."""
    pairs = (fact.left, fact.right), (fact.right, fact.left)
    yield from [fact] * any(isinstance(a, Extreme) and a.body == b for a, b in pairs)


def _inside(term: Term) -> Term:
    """Take the expectation off a term that is linear in expectations. The rest is constant."""
    match term:
        case Moment("E", (x,)):
            return x
        case Moment(_, operands, condition):
            return apply("mul", *(_centred(x, condition) for x in (operands[0], operands[-1])))
        case EventProbability(event):
            return _indicator(event)
        case Apply("add" | "neg"):
            return with_parts(term, _inside)
        case Apply("mul" | "div", operands):
            places = [i for i, x in enumerate(operands) if any(wholes(x))]
            if len(places) == 1 and (term.op == "mul" or places == [0]):
                return Apply(
                    term.op, tuple(_inside(x) if i in places else x for i, x in enumerate(operands))
                )
    return term


def _indicator(event: Term) -> Term:
    match event:
        case Apply("and", parts):
            return product(map(_indicator, parts))
        case Apply("not", (denied,)):
            return minus(ONE, _indicator(denied))
        case Apply("or", parts):
            return apply("max", *map(_indicator, parts))
        case Is(name, str(label)) if NUMBER.fullmatch(label):
            return apply("=", Value(name), fmpq(label))
    return event if isinstance(event, Apply) else ZERO


def _by_gibbs(terms: Sequence[Term], claims: Sequence[Formula]) -> Iterator[Lemma]:
    """Bound each sum of p log(q/p), at 1 and at each probability whose logarithm is spoken of."""
    logs = (x for claim in claims for x in terms_in(claim) if getattr(x, "op", "") == "log")
    points = [
        x
        for each in logs
        for x in parts_of(each)
        if isinstance(x, Probability) and not free_variables(x)
    ]
    totals = (x for term in terms for x in _outer(unfolded(term)) if isinstance(x, Sum))
    for total, at in ((total, at) for total in totals for at in dict.fromkeys([ONE, *points])):
        if each := gibbs(total.body, at):
            claim = Relation(Sum(total.over, each.left), "<=", Sum(total.over, each.right))
            yield lemmas.standard(claim, Termwise(), Inequality(at))


def _by_tangents(
    term: Term, constants: Sequence[Apply]
) -> Iterator[tuple[Relation, list[Formula]]]:
    """Bound a mean of logarithms, or of exponentials, by that of a tangent. These are Jensen's."""
    for total in (x for x in _outer(unfolded(term)) if isinstance(x, Sum)):
        factors = parts_of(total.body) if getattr(total.body, "op", "") == "mul" else ()
        curved = [x for x in factors if isinstance(x, Apply) and x.op in ("log", "exp")]
        if len(curved) != 1 or gibbs(total.body, ONE):
            continue
        (own,), weight = curved, product(x for x in factors if x not in curved)
        (x,), points = own.operands, [c.operands[0] for c in constants if c.op == own.op]
        for at in [*points, ONE if own.op == "log" else ZERO]:
            start = apply(own.op, at)
            if own.op == "exp":
                hint = Relation(apply("add", ONE, gap := minus(x, at)), "<=", apply("exp", gap))
                line = product([weight, start, hint.left])
                yield Relation(total, ">=", Sum(total.over, line)), [hint]
                continue
            for op, ratio in (("<=", _over(x, at)), (">=", _over(at, x))):
                gap = minus(_times(weight, ratio), weight)
                line = (
                    (
                        apply("add", product([weight, start]), gap)
                        if op == "<="
                        else minus(product([weight, start]), gap)
                    )
                    if at != ONE
                    else gap
                    if op == "<="
                    else apply("neg", gap)
                )
                yield Relation(total, op, Sum(total.over, line)), [lemmas.tangent(ratio).claim]


def _over(top: Term, bottom: Term) -> Term:
    """Divide, and keep one fraction bar."""
    (a, b), (c, d) = (
        x.operands if isinstance(x, Apply) and x.op == "div" else (x, ONE) for x in (top, bottom)
    )
    return quotient(product([a, d]), product([b, c]))


def _times(weight: Term, ratio: Term) -> Term:
    """Multiply, and cancel the weight if it is below the bar. Where it is 0, that only adds."""
    if isinstance(ratio, Apply) and ratio.op == "div":
        top, bottom = ratio.operands
        below = list(parts_of(bottom)) if getattr(bottom, "op", "") == "mul" else [bottom]
        if weight in below:
            below.remove(weight)
            return quotient(top, product(below))
    return product([weight, ratio])
