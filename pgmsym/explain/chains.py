"""A proof by the rules of probability, as a chain of equalities with a reason for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pgmsym.explain.format import Item, defining_equation, listed, product
from pgmsym.kernel import Goal
from pgmsym.logic.definitions import unfolded
from pgmsym.logic.formulas import Independence, Relation
from pgmsym.logic.steps import Instance, Rewrite, Simplification
from pgmsym.logic.terms import Apply, Intervened, Moment, Probability, Term, subterms
from pgmsym.provers.arithmetic.moments import normal_form
from pgmsym.provers.arithmetic.wholes import wholes
from pgmsym.provers.attempts import unless_refused
from pgmsym.provers.independence.conditionals import event_of, monomial_term, names_for
from pgmsym.semantics.marginals import MarginalAlgebra, Monomial, parents_in, renumbered

LONGEST = 220  # Characters of a line of the chain. A longer one is passed over.
MOST_LINES = 16
MOST_USES = 14
Line = tuple[str, list[str]]  # A side, and the reasons that lead to it from the line before.
ZEROS = "Where a probability that is divided by is 0, both sides are 0 or one is undefined."


def rewrite(goal: Goal, step: Rewrite) -> list[Item]:
    """Tell how each side is brought to the same form, or to forms that compare at sight."""
    claim, uses = goal.claim_as(Relation), [use.independence for use in step.uses]
    if any(isinstance(x, Moment) for x in subterms(claim.written_difference)) and claim.op == "=":
        return _by_moments(goal, claim, uses)
    plan, parents = iter(step.monomials), parents_in(goal.statement.model)
    algebra = MarginalAlgebra(uses, goal.statement.positive, goal.work, plan, parents)
    (left, a), (right, b) = (algebra.expand(unfolded(x), {}) for x in (claim.left, claim.right))
    chains, ends = [], []
    for side, own in ((claim.left, left), (claim.right, right)):
        monomials = [replace(x, support=x.support | a | b) for x in own]
        plans = [next(algebra.plan, Simplification()) for _ in monomials]
        stages = list(_stages(monomials, plans, algebra))
        ends.append(stages[-1][0] if stages else monomials)
        chains.append(_chain(side, monomials, stages, algebra))
    if claim.op == "=" and any(len(each) > 1 for each in chains):
        lines = _shortened(_joined(*chains))
        inner: list[Item] = [(f"= {text}, {_reasons(why)}.", []) for text, why in lines[1:]]
        return [
            (f"{lines[0][0]}", inner),
            *[(ZEROS, [])] * (not goal.statement.positive and bool(uses)),
        ]
    first, second = (" + ".join(map(_in_marginals, _collected(x, algebra))) or "0" for x in ends)
    said = [f"By {use}, {defining_equation(use, sorted)}." for use in uses[:MOST_USES]]
    said += [f"So for {len(uses) - MOST_USES:,} more."] * (len(uses) > MOST_USES)
    how = " and do the sums" * any(x.summed for x in left + right) + ", using the above" * bool(
        uses
    )
    sides = (
        f"Each side is {first}"
        if first == second
        else f"The left is {first}, and the right is {second}"
    )
    said.append(f"Write each conditional as a ratio of marginals{how}. {sides}.")
    if claim.op != "=":
        said.append(
            "No probability is negative, and none is larger than that of a part of its event."
        )
    return [(line, []) for line in said]


def _by_moments(goal: Goal, claim: Relation, uses: list[Independence]) -> list[Item]:
    """Write each moment out in raw ones."""

    def plainest(term: Term) -> Term:
        found = unless_refused(lambda: normal_form(term, goal, uses, uses.__contains__))
        match found:
            case Apply("neg", (Apply("neg", (own,)),)):
                return own
        return term if found is None else found

    by = "the definitions and the linearity of expectation" + "".join(f", and by {x}" for x in uses)
    common = plainest(claim.left)
    if common == claim.right:
        return [(f"By {by}.", [])]
    each = ((x, plainest(x)) for x in dict.fromkeys(wholes(claim.written_difference)))
    lines: list[Item] = [(f"{x} = {own}", []) for x, own in each if str(x) != str(own)]
    last = (
        f"So each side is {common}."
        if common == plainest(claim.right)
        else "So the two sides are equal."
    )
    return [(f"By {by}:", lines[:MOST_LINES]), (last, [])]


def _stages(
    monomials: list[Monomial], plans: Sequence[Simplification], algebra: MarginalAlgebra
) -> Iterator[tuple[list[Monomial], list[str]]]:
    """Do the first sum of every monomial, then the second, and so on. Give each stage's reasons."""

    def by(instances: Iterator[Instance]) -> list[str]:
        return [f"by {algebra.uses[each.use]}" for each in instances if each.power]

    for k in range(max((len(plan.sums) for plan in plans), default=0)):
        sums = [plan.sums[k : k + 1] for plan in plans]
        pairs = list(zip(monomials, sums, strict=True))
        used = [algebra.times_one(x, own[0].instances) if own else x for x, own in pairs]
        yield used, by(each for own in sums for how in own for each in how.instances)
        monomials = [algebra.summed(x, own[0]) if own else x for x, own in pairs]
        verbs = (("summing out", False), ("by total probability over", True))
        names = (
            (verb, {how.index[0] for own in sums for how in own if bool(how.into) == is_new})
            for verb, is_new in verbs
        )
        yield monomials, [f"{verb} {listed(sorted(own))}" for verb, own in names if own]
    pairs_left = zip(monomials, plans, strict=True)
    last = [
        algebra.times_one(renumbered(x, algebra.work), plan.instances) for x, plan in pairs_left
    ]
    yield last, by(each for plan in plans for each in plan.instances)


def _collected(monomials: list[Monomial], algebra: MarginalAlgebra) -> list[Monomial]:
    return replace(algebra, plan=iter(())).collect(monomials)


def _written(monomials: list[Monomial], algebra: MarginalAlgebra) -> str:
    terms = [monomial_term(x) for x in _collected(monomials, algebra)]
    known = sorted((x for x in terms if x is not None), key=lambda x: (str(x)[0] == "-", str(x)))
    whole = known[0] if len(known) == 1 else Apply("add", tuple(known))
    return str(whole) if len(known) == len(terms) else ""


def _chain(
    side: Term,
    monomials: list[Monomial],
    stages: list[tuple[list[Monomial], list[str]]],
    algebra: MarginalAlgebra,
) -> list[Line]:
    lines: list[Line] = [(str(side), [])]
    if any(isinstance(x, Intervened) for x in subterms(side)):
        lines.append((_written(monomials, algebra), ["by the truncated factorization"]))
    elif unfolded(side) != side:
        lines.append((_written(monomials, algebra), ["by definition"]))
    return lines + [(_written(own, algebra), why) for own, why in stages if why]


def _joined(left: list[Line], right: list[Line]) -> list[Line]:
    """Go down the first chain, and back up the second."""
    texts, reasons = [text for text, _ in reversed(right)], [why for _, why in reversed(right)]
    undone = {
        "summing out": "by total probability over",
        "by total probability over": "summing out",
    }

    def backwards(why: str) -> str:
        return next(
            (new + why[len(old) :] for old, new in undone.items() if why.startswith(old)), why
        )

    back = zip(texts[1:], ([*map(backwards, why)] for why in reasons), strict=False)
    return [*left, (texts[0], []), *back]


def _shortened(lines: list[Line]) -> list[Line]:
    """Leave out a line that repeats or is too long. Its reasons pass to the next."""
    kept, waiting, every = lines[:1], list[str](), 1 + len(lines) // MOST_LINES
    for i, (text, why) in enumerate(lines[1:], 2):
        waiting += why
        if text == kept[-1][0] and not (i == len(lines) and len(kept) == 1):
            kept[-1][1].extend(waiting if i == len(lines) else ())
        elif i == len(lines) or (text and len(text) <= LONGEST and i % every == 0):
            kept, waiting = [*kept, (text, waiting)], []
    return kept


def _reasons(why: list[str]) -> str:
    first, *rest = dict.fromkeys(why or ["by the product rule"])
    is_listed = (x.startswith("by ") and "_|_" in x and "_|_" in first for x in rest)
    return (
        "; ".join([first, *(x[3:] for x in rest)])
        if all(is_listed)
        else " and ".join([first, *rest])
    )


def _in_marginals(x: Monomial) -> str:
    if x.factors:
        return str(monomial_term(x) or "...")
    names = names_for(x)

    def side(sign: int) -> list[str]:
        own = ((str(Probability(event_of(m, names))), k * sign) for m, k in x.powers.items())
        return [text if k == 1 else f"{text}**({k})" for text, k in sorted(own) if k > 0]

    text, bottom = product([str(x.number)] * (x.number != 1) + side(1)), side(-1)
    if bottom:
        text += f" / ({product(bottom)})" if len(bottom) > 1 else f" / {bottom[0]}"
    return f"{x.op}({listed(sorted(names[t] for t in x.summed))}, {text})" if x.summed else text
