"""The identities of a Positivstellensatz certificate, in the user's own probabilities."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product as pairs_of
from operator import and_, or_

from flint import fmpq

from pgmsym.explain.format import Item, denial
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Not, Relation
from pgmsym.logic.model import SparseFactor
from pgmsym.logic.steps import Positivstellensatz
from pgmsym.logic.terms import (
    RELATIONS,
    Apply,
    Extreme,
    FactorEntry,
    FactValue,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    Term,
    apply,
    as_event,
    minus,
    subterms,
    with_parts,
)
from pgmsym.models.core.encoding import readable_term
from pgmsym.models.core.entries import build
from pgmsym.models.core.form import Form
from pgmsym.provers.polynomial.terms import power, product, total
from pgmsym.semantics.algebra import ONE, ZERO

MOST_TERMS = 8
BRIEF, LONGEST = 130, 300  # Characters of one term, and of a whole sum.


@dataclass(frozen=True)
class _Product:
    """A number, times the gaps of some facts, times other terms, over still others."""

    number: fmpq = ONE
    facts: tuple[int, ...] = ()
    above: tuple[Term, ...] = ()
    below: tuple[Term, ...] = ()

    def __mul__(self, other: "_Product") -> "_Product":
        lists = self.facts + other.facts, self.above + other.above, self.below + other.below
        return _Product(self.number * other.number, *lists)


def _cites(term: Term) -> bool:
    return any(isinstance(part, FactValue) for part in subterms(term))


def _expanded(term: Term, is_top: bool = True) -> list[_Product]:
    """Multiply out, as far as is needed for each fact to be a factor."""
    match term:
        case fmpq():
            return [_Product(term)]
        case FactValue(number):
            return [_Product(facts=(number,))]
        case Apply("neg", (x,)):
            return [_Product(-ONE) * each for each in _expanded(x, is_top)]
        case Apply("add", parts) if is_top or _cites(term):
            return [each for part in parts for each in _expanded(part, is_top)]
        case Apply("mul", parts):
            found = [_Product()]
            for part in parts:
                found = [a * b for a, b in pairs_of(found, _expanded(part, False))]
            return found
        case Apply("div", (x, y)) if _cites(x) and len(under := _expanded(y, False)) == 1:
            inverse = _Product(1 / under[0].number, below=under[0].above)
            return [each * inverse for each in _expanded(x, False)]
        case Apply("pow", (x, fmpq(q=1) as k)) if 0 < k < 9:
            return _expanded(apply("mul", *[x] * int(k.p)), False)
    return [_Product(above=(term,))]


def _cleared(identity: Term) -> list[_Product]:
    """Multiply out, clear the denominators, and take out what every product has."""
    parts = _expanded(identity)
    under = reduce(or_, (Counter(x.below) for x in parts))
    factors = [Counter(x.above) + under - Counter(x.below) for x in parts]
    shared, found = reduce(and_, factors), dict[object, _Product]()
    for x, own in zip(parts, factors, strict=True):
        key = tuple(sorted(x.facts)), frozenset(own.items())
        number = x.number + (found[key].number if key in found else 0)
        found[key] = _Product(number, x.facts, (*(own - shared).elements(),))
    return [x for x in found.values() if x.number]


def _relation(goal: Goal, number: int) -> Relation:
    fact = goal.facts[number]
    own = fact.denied if isinstance(fact, Not) else fact
    if not isinstance(own, Relation):
        return Relation(Symbol(f"gap({own})"), "=", ZERO)
    return own if own is fact else own.opposite


def _gap(own: Relation) -> tuple[Term, int]:
    """Write the larger side less the smaller. Give the sign that makes that left - right."""
    high, low, sign = (own.right, own.left, -1) if "<" in own.op else (own.left, own.right, 1)
    return high if low == ZERO else minus(high, low), sign


def _term(goal: Goal, x: _Product, form: Form | None) -> Term:
    gaps = [_gap(_relation(goal, number)) for number in x.facts]
    number = x.number * (-1) ** sum(sign < 0 for _, sign in gaps)
    factors = Counter([*x.above, *(gap for gap, _ in gaps)])
    whole = product([abs(number), *(power(each, k) for each, k in factors.items())])
    return _in_users_terms(goal, whole if number > 0 else apply("neg", whole), form)


def _grouped(
    goal: Goal, parts: list[_Product], form: Form | None
) -> list[tuple[Term, tuple[int, ...]]]:
    """Give one term for each product of facts, and one for each product that has none."""
    groups: dict[object, list[_Product]] = {}
    for x in parts:
        groups.setdefault(tuple(sorted(x.facts)) or x, []).append(x)
    found = []
    for first, *rest in groups.values():
        if rest:
            each = (
                _term(goal, _Product(x.number, (), x.above, x.below), form) for x in (first, *rest)
            )
            first = _Product(ONE, first.facts, (total(each),))
        found.append((_term(goal, first, form), first.facts))
    return found


def _why(goal: Goal, term: Term, facts: tuple[int, ...]) -> str:
    if equations := [i for i in facts if _relation(goal, i).op == "="]:
        return f"is 0, by {_cited(goal, equations[:1])}"
    return (
        f"is {'positive' if _is_positive(goal, term) else 'not negative'}, by {_cited(goal, facts)}"
    )


def _is_positive(goal: Goal, term: Term) -> bool:
    """Say whether a term is a product of the gaps of strict facts."""
    facts = (_relation(goal, i) for i in range(len(goal.facts)))
    gaps = {_gap(fact)[0] for fact in facts if fact.op in ("<", ">")}

    def is_product(x: Term) -> bool:
        if isinstance(x, Apply) and x.op in ("mul", "pow") and x not in gaps:
            return all(map(is_product, x.operands))
        return x > 0 if isinstance(x, fmpq) else x in gaps

    return is_product(term)


def _cited(goal: Goal, facts: Sequence[int]) -> str:
    texts = (denial(goal.facts[i]) for i in dict.fromkeys(facts))
    return " and ".join(f"({x if len(x) < BRIEF else x[: BRIEF // 2] + ' ...'})" for x in texts)


def _brief(goal: Goal, term: Term, facts: tuple[int, ...]) -> str:
    """Write a term. Of a long one, say only which gaps it is a multiple of."""
    if len(text := str(term)) < BRIEF:
        return text
    gaps = str(product(_gap(_relation(goal, i))[0] for i in facts))
    return f"A multiple of {gaps if len(gaps) < BRIEF else 'the gap between two sides'}"


def _cut(term: Term) -> str:
    text = str(term)
    return text if len(text) < LONGEST else f"{text[:LONGEST]} ..."


def _listing(goal: Goal, terms: list[tuple[Term, tuple[int, ...]]]) -> Iterator[Item]:
    if len(terms) == 1 and not terms[0][1] and isinstance(terms[0][0], fmpq):
        return
    citing, plain = [x for x in terms if x[1]], [term for term, facts in terms if not facts]
    yield from (
        (f"{_brief(goal, term, facts)} {_why(goal, term, facts)}.", [])
        for term, facts in citing[:MOST_TERMS]
    )
    if rest := citing[MOST_TERMS:]:
        used = "; ".join(denial(goal.facts[i]) for i in sorted({i for _, own in rest for i in own}))
        yield f"There are {len(rest):,} more such terms, which use {used}.", []
    if isinstance(number := total(plain), fmpq) and number > 0:
        yield f"{number} is positive.", []
    elif plain:
        text = str(total(plain))
        said = text if len(text) < LONGEST else f"The rest, a sum of {len(plain):,} products,"
        yield f"{said} is not negative, since {_why_plain(total(plain))}.", []


def _also(goal: Goal, step: Positivstellensatz, opening: str = "This also uses") -> list[Item]:
    """Name the facts that only show a sign, or that a term has a value."""
    cited = {x.fact for x in subterms(step.identity) if isinstance(x, FactValue)}
    others = [number for number in step.using if number not in cited]
    return [(f"{opening} {_cited(goal, others)}.", [])] if others else []


def _why_plain(term: Term) -> str:
    has_information = any(isinstance(x, MutualInformation) for x in subterms(term))
    return (
        "no entropy or mutual information is" if has_information else "no probability or square is"
    )


def forwards(
    goal: Goal, step: Positivstellensatz, claim: Relation, form: Form | None
) -> list[Item] | None:
    """Tell the identity as a formula for the claim's own gap, if it can be solved for that."""
    parts, denied = _cleared(step.identity), goal.facts.index(Not(claim))
    own, rest = [x for x in parts if denied in x.facts], [x for x in parts if denied not in x.facts]
    if not own or any(x.facts.count(denied) > 1 for x in own) or claim.op == "!=":
        return None
    if any(_relation(goal, i).op == "!=" and i != denied for x in parts for i in x.facts):
        return None
    gap, sign = _gap(claim)
    others = [
        _Product(-x.number * sign, tuple(i for i in x.facts if i != denied), x.above, x.below)
        for x in own
    ]
    scale = _Product(1 / (others[0].number if claim.op == "=" else abs(others[0].number)))
    times = total(term for term, _ in _grouped(goal, [x * scale for x in others], form))
    terms = _grouped(goal, [x * scale for x in rest], form)
    is_strict = 0 not in RELATIONS[claim.op]
    if is_strict and any(
        _relation(goal, i).op not in "<>" for x in own for i in x.facts if i != denied
    ):
        return None
    left, right = _cut(product([times, gap])), total(term for term, _ in terms) if terms else ZERO
    if gap == right:
        used = [i for i in step.using if i != denied]
        plain = f"{gap} is not negative, as {_why_plain(gap)}."
        return [(f"So {claim}, by {_cited(goal, used)}." if used else plain, [])]
    is_short = len(str(right)) < LONGEST and len(terms) <= MOST_TERMS
    first = f"{left} = {right}" if is_short else f"{left} is the sum of {len(terms):,} terms"
    how = (
        "Comparing entropies"
        if any(isinstance(x, MutualInformation) for x in subterms(gap))
        else "Multiplied out"
    )
    last = f"One of these terms is positive, so {claim}" if is_strict else f"So {claim}"
    if times != ONE and claim.op == "=":
        last = f"The first factor is not 0, so {claim}"
    elif times != ONE:
        last = (
            f"If {claim.opposite}, the left side would be at most 0 and the right at least 0, and "
            f"one of them would not be 0. So {claim}"
        )
    return [
        (f"{how}, {first}{':' if terms else '.'}", [*_listing(goal, terms), *_also(goal, step)]),
        (f"{last}.", []),
    ]


def backwards(goal: Goal, step: Positivstellensatz, form: Form | None) -> list[Item]:
    """Tell the identity as a contradiction."""
    terms = _grouped(goal, _cleared(step.identity), form)
    if len(terms) == 1 and len(terms[0][1]) == 1:
        return [(f"But {_cited(goal, terms[0][1])} cannot be, as working it out shows.", [])]
    unequal = [x for x in terms if any(_relation(goal, i).op == "!=" for i in x[1])]
    if unequal and all(
        any(_relation(goal, i).op == "=" for i in x[1]) for x in terms if x not in unequal[:1]
    ):
        cited = _cited(goal, unequal[0][1])
        inner = [
            (f"{_brief(goal, *unequal[0])} is not 0, by {cited}.", []),
            *_listing(goal, [x for x in terms if x not in unequal[:1]]),
        ]
        return [("Multiplied out, these terms add up to 0. But just one of them is not 0:", inner)]
    first = "Multiplied out, these terms add up to 0. But none is negative, and one is positive:"
    is_seen = any(_is_positive(goal, term) for term, _ in terms)
    also = _also(goal, step) if is_seen else _also(goal, step, "They are not all 0, given")
    return [(first, [*_listing(goal, terms), *also])]


def standard(claim: Relation) -> str:
    """Say why a standard inequality holds."""
    small, large = (claim.right, claim.left) if claim.op == ">=" else (claim.left, claim.right)
    match small, large:
        case 0, _ if claim.op == "<":
            return "It has a noise of its own, which the others do not determine."
        case 0, _:
            return "It is made of probabilities and squares, by sums, products and means."
        case (Apply("mul"), Apply("add")) | (Apply("neg"), Apply("mul")):
            return "This is log(a) <= a - 1, times a weight that is not negative."
        case MutualInformation(), _:
            return "An entropy is at most that of the uniform distribution."
        case (_, Extreme()) | (Extreme(), _):
            return "A maximum is at least each of its terms, and a minimum at most."
        case _, Sum():
            return "No term of the sum is negative."
    return "The logarithm lies below its tangent at 1, and the exponential above that at 0."


def shown(goal: Goal, term: Term, form: Form | None) -> str:
    """Write out the facts and the entries that an identity names."""
    return _cut(_in_users_terms(goal, term, form))


def _in_users_terms(goal: Goal, term: Term, form: Form | None) -> Term:
    match term:
        case FactValue(number) | Apply("neg", (FactValue(number),)):
            fact = _relation(goal, number)
            high, low = (
                (fact.right, fact.left) if isinstance(term, Apply) else (fact.left, fact.right)
            )
            return minus(high, low)
        case Sum(over, Apply("mul", (x, Probability(event, given)))) if event == tuple(
            (v, None) for v in over
        ):
            return Moment("E", (_in_users_terms(goal, x, form),), as_event(given))
        case FactorEntry():
            return _entry(goal, term, form)
        case Apply("mul", (fmpq() as k, *rest)) if k < 0:
            return apply("neg", _in_users_terms(goal, product([-k, *rest]), form))
    return with_parts(term, lambda part: _in_users_terms(goal, part, form))


def _entry(goal: Goal, entry: FactorEntry, form: Form | None) -> Term:
    model, cell = goal.model, dict(entry.cell)
    block = model.blocks[entry.block]
    factor = block.factors[entry.factor]
    if form and isinstance(factor, SparseFactor) and not model.hidden.isdisjoint(factor.scope):
        at = model.cell(cell)  # The user has the entry's own symbols, and no hidden variable.
        own = factor.rows.get(tuple(at[v] for v in factor.scope), factor.default)
        return readable_term(build(own, form.symbols))
    if len(block.heads) == 1 == len(block.factors):
        given = tuple((v, s) for v, s in entry.cell if v not in block.heads)
        return Probability(((block.heads[0], cell.get(block.heads[0])),), given)
    return Symbol(f"phi_{entry.factor + 1}({','.join(cell.values())})")
