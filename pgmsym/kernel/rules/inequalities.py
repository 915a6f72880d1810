"""The rules of order: sums term by term, the standard inequalities, and the Positivstellensatz."""

from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.kernel.goal import CLOSED, Goal, Reduction
from pgmsym.kernel.signs import signs_by_identity
from pgmsym.logic.formulas import Relation, gibbs
from pgmsym.logic.names import variable_of
from pgmsym.logic.steps import Inequality, Positivstellensatz, Termwise
from pgmsym.logic.terms import (
    INCREASING,
    RELATIONS,
    Apply,
    EventProbability,
    Extreme,
    FactValue,
    Intervened,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Term,
    Value,
    apply,
    as_pairs,
    free_variables,
    named_by,
    parts_of,
    subterms,
)
from pgmsym.logic.wellformed import require_term
from pgmsym.semantics.algebra import ONE, ZERO
from pgmsym.semantics.differences import Known, evaluator_over, hypothesis
from pgmsym.semantics.gaussian import is_definite


def _ordered(goal: Goal) -> tuple[Term, str, Term]:
    """Read the claim with its smaller side first."""
    claim = goal.claim_as(Relation)
    require(claim.op in ("=", "<=", ">="), "this rule shows no strict relation")
    return (
        (claim.right, "<=", claim.left) if claim.op == ">=" else (claim.left, claim.op, claim.right)
    )


def termwise(goal: Goal, step: Termwise) -> Reduction:
    small, op, large = _ordered(goal)
    match small, large:
        case Sum(xs, a), Sum(ys, b) if xs == ys:
            pass
        case Extreme(f, xs, a), Extreme(g, ys, b) if (f, xs) == (g, ys):
            pass
        case Moment("E", (a,), given), Moment("E", (b,), other) if given == other:
            pass
        case Apply(f, (a,)), Apply(g, (b,)) if f == g and f in INCREASING:
            pass
        case Apply("mul", (*these, v)), Apply("mul", (*those, w)) if v == w and these and those:
            require(op == "=" or _is_nonnegative(w), "the common factor may be negative")
            a, b = (x[0] if len(x) == 1 else apply("mul", *x) for x in (these, those))
        case _:
            first, second = _against(small, large), _against(large, small)[::-1]
            sides = (second or first) if getattr(small, "op", "") == "min" else (first or second)
            require(sides, "the two sides cannot be compared term by term")
            a, b = sides
    is_turned = goal.claim_as(Relation).op != op
    return Reduction(goal.proving(Relation(b, ">=", a) if is_turned else Relation(a, op, b)))


def _against(whole: Term, bound: Term) -> tuple[Term, ...]:
    """Give the body and the bound, if what bounds each term bounds the whole."""
    free = free_variables(bound)
    match whole:
        case Sum(_, body) if bound == ZERO:
            return body, bound
        case Extreme(_, over, body) if free.isdisjoint(over):
            return body, bound
        case Moment("E", (body,)) if all(name != variable_of(name) for name in free):
            return body, bound
    return ()


def inequality(goal: Goal, step: Inequality) -> Reduction:
    match goal.claim:
        case Relation(0, "<", Moment("Var", (Value(name, None),), condition)):
            given = as_pairs(condition)
            names = [variable_of(v) for v in (name, *dict(given or ()))]
            is_noisy = goal.model.normals and is_definite(goal.model, names)
            require(
                is_noisy and given is not None and names.count(name) == 1, "that variance may be 0"
            )
            return CLOSED
    small, op, large = _ordered(goal)
    require(op == "<=", "this rule shows no equation")
    require_term(step.at, (), (Probability,))
    for side in (small, large):
        if gibbs(side, step.at) == Relation(small, op, large):
            logs = (x for x in parts_of(side) if isinstance(x, Apply) and x.op == "log")
            weights = apply("add", step.at, *(x.operands[0] for x in logs))
            require(_is_nonnegative(weights), "a weight may be negative")
            return CLOSED
    match small, large:
        case Apply("log", (a,)), _ if large == apply("add", a, -ONE):
            pass
        case _, Apply("exp", (a,)) if small == apply("add", ONE, a):
            pass
        case (a, Extreme("max", _, b)) | (Extreme("min", _, b), a) if a == b:
            pass
        case a, Sum(_, b) if a == b and _is_nonnegative(a):
            pass
        case MutualInformation(own, same, ()), Apply("log", (count,)) if own == same:
            states = goal.model.states
            require(count == prod(len(states[v]) for v in own), "that is not the count of states")
        case _:
            require(small == ZERO and _is_nonnegative(large), "that is no standard inequality")
    return CLOSED


def _is_nonnegative(term: Term) -> bool:
    match term:
        case fmpq():
            return term >= 0
        case Apply("pow", (_, fmpq(q=1) as k)) if k.p % 2 == 0:
            return True
        case Apply("add" | "mul" | "div", parts) | Moment("E", parts):
            return all(map(_is_nonnegative, parts))
        case Sum(body=body) | Extreme(body=body):
            return _is_nonnegative(body)
        case Apply(op):
            return op in ("abs", "exp", "sqrt", *RELATIONS)
        case Moment(kind):
            return kind == "Var"
    return isinstance(term, Probability | EventProbability)


def positivstellensatz(goal: Goal, step: Positivstellensatz) -> Reduction:
    if step.over == "any":
        goal.require_discrete()
    facts = [goal.fact(number) for number in step.using]
    model, known = None if step.over == "any" else goal.model, Known()
    pairs = dict.fromkeys(pair for part in subterms(step.identity) for pair in named_by(part))
    named = [Relation(Value(variable_of(name), label), "=", ZERO) for name, label in pairs]
    is_observed = not any(isinstance(part, Intervened) for part in subterms(step.identity))
    require(is_observed or step.over == "entries", "only a model's entries tell of interventions")
    for each in named:
        goal.require_meaningful(each)
    evaluator = evaluator_over(step.over, facts + named, model, goal.statement.positive, goal.work)
    for number, fact in zip(step.using, facts, strict=True):
        if (found := hypothesis(evaluator, fact)) is None:
            raise CertificateError("a fact ranges, or may be undefined")
        known[FactValue(number)] = found
    signs = signs_by_identity(ZERO, step.identity, evaluator, known, ())
    require(0 not in signs, "the identity may be 0")
    return CLOSED
