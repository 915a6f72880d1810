"""Lemmas that arithmetic may use. Each is proved in a certificate only if it is used."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import cast

from flint import fmpq

from pgmsym.graphs.semigraphoids import names_of
from pgmsym.graphs.structures import every_elementary
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import (
    Formula,
    Independence,
    Relation,
    Structure,
    instance,
    mentions,
    no_covariance,
    no_information,
    ranging_in,
    terms_in,
)
from pgmsym.logic.names import variable_of
from pgmsym.logic.steps import Definition, Have, Inequality, Instantiate, Step
from pgmsym.logic.terms import (
    Apply,
    Moment,
    MutualInformation,
    Term,
    Value,
    apply,
    as_event,
    free_variables,
)
from pgmsym.provers.attempts import Prover, Steps
from pgmsym.provers.independence.model import by_splitting
from pgmsym.semantics.algebra import ONE, ZERO
from pgmsym.semantics.gaussian import is_definite
from pgmsym.semantics.separation import subsets

MOST_MINORS = 5  # Normal variables.
MOST_INSTANCES = 81
MOST_ENTROPY_VARIABLES = 8
MOST_ANCESTORS = 6  # Up to here, those that no claim names have entropies too.


@dataclass(frozen=True)
class Lemma:
    """A formula, and how to make it a fact. One that `follows` another cites that one's number."""

    claim: Formula
    step: Callable[[Goal, int], Step | None]
    follows: "Lemma | None" = None


def known(claim: Formula) -> Lemma:
    """Stand for a formula that is a fact already."""
    return Lemma(claim, lambda *_: None)


def proved_by(claim: Formula, prove: Prover) -> Lemma:
    """Make a lemma that a prover will prove when it is needed."""

    def step(goal: Goal, _: int) -> Step | None:
        steps = prove(goal.proving(claim))
        return Have(claim, tuple(steps)) if steps else None

    return Lemma(claim, step)


def standard(claim: Formula, *steps: Step) -> Lemma:
    """Make a lemma of a standard inequality, or of one that these steps prove."""
    return proved_by(claim, lambda _: [*steps] or [Inequality()])


def establish(goal: Goal, lemmas: Iterable[Lemma]) -> tuple[Goal, Steps] | None:
    """Make each lemma a fact, unless it is one."""
    steps: Steps = []
    for lemma in (each for last in lemmas for each in _chain(last)):
        if lemma.claim not in goal.facts:
            cited = goal.facts.index(lemma.follows.claim) if lemma.follows else 0
            if (step := lemma.step(goal, cited)) is None:
                return None
            goal, steps = goal.knowing(lemma.claim), [*steps, step]
    return goal, steps


def _chain(lemma: Lemma) -> list[Lemma]:
    return [*(_chain(lemma.follows) if lemma.follows else ()), lemma]


def independences(goal: Goal, names: Sequence[str], prove: Prover) -> list[Lemma]:
    """List the assumed independences, and those among some variables that can be proved."""
    found = [known(fact) for fact in goal.facts if isinstance(fact, Independence)]
    model = goal.statement.model
    has_source = any(
        isinstance(fact, Independence | Structure) or _is_identity(fact) for fact in goal.facts
    )
    if len(names) < 2 or not (model or has_source):
        return found
    finder = by_splitting if model and (len(names) > 4 or not has_source) else prove
    for masks in every_elementary(len(names)):
        x, y, z = (names_of(mask, names) for mask in masks)
        claim = Independence(x, y, z)
        if claim not in goal.facts and finder(goal.proving(claim)):
            found.append(proved_by(claim, finder))
    return found


def _is_identity(fact: Formula) -> bool:
    return isinstance(fact, Relation) and fact.op == "=" and bool(fact.ranging)


def instances(
    lemma: Lemma, labels: Mapping[str, Sequence[str]], is_normal: bool = False
) -> Iterator[Lemma]:
    """Read a lemma at each cell that these labels make. One in which nothing ranges is its own."""
    claim = lemma.claim
    if not isinstance(claim, Independence | Relation):
        return
    names = ranging_in(claim)
    if not names:
        yield lemma
    elif isinstance(claim, Independence) and is_normal:
        for pair in product(claim.left, claim.right):
            yield _instance(lemma, no_covariance(claim, *pair), dict.fromkeys(pair, ""))
    else:
        every = product(*(labels.get(variable_of(name), ()) for name in names))
        for cell in (dict(zip(names, each, strict=True)) for each in islice(every, MOST_INSTANCES)):
            yield _instance(lemma, instance(claim, cell), cell)


def _instance(lemma: Lemma, claim: Relation, cell: dict[str, str]) -> Lemma:
    return Lemma(claim, lambda _, cited: Instantiate(cited, cell), lemma)


def as_information(lemma: Lemma) -> Lemma:
    """Say that the mutual information of an independence is 0."""
    claim = no_information(cast("Independence", lemma.claim))
    return Lemma(claim, lambda _, cited: Have(claim, (Definition(cited),)), lemma)


def entropy_variables(goal: Goal, facts: Sequence[Formula]) -> list[str]:
    """List the variables whose entropies may matter, if a fact speaks of any."""
    own = [x for fact in facts for x in terms_in(fact) if isinstance(x, MutualInformation)]
    names = {name for x in own for name in x.left + x.right + x.given}
    if not names:
        return []
    stated = (fact for fact in goal.facts if isinstance(fact, Independence | Structure))
    wider = names | {name for fact in stated for name, label in mentions(fact) if label is None}
    if model := goal.statement.model:
        ancestors = model.visible.intersection(v for b in model.ancestral(wider) for v in b.heads)
        wider = {*ancestors} if len(ancestors) <= MOST_ANCESTORS else wider
    return sorted(next((x for x in (wider, names) if len(x) <= MOST_ENTROPY_VARIABLES), ()))


def elemental(facts: Sequence[Formula], names: Sequence[str]) -> Iterator[Term]:
    """List the informations that are never negative, of which all of Shannon's are sums."""
    own = [x for fact in facts for x in terms_in(fact) if isinstance(x, MutualInformation)]
    yield from dict.fromkeys(own)
    for context in dict.fromkeys(x.context for x in own):
        free = [name for name in names if name not in dict(context)]
        for masks in every_elementary(len(free)):
            x, y, z = (tuple(names_of(mask, free)) for mask in masks)
            yield MutualInformation(x, y, z, context)
        for name in free:
            yield MutualInformation((name,), (name,), tuple(v for v in free if v != name), context)


def entropy_bounds(goal: Goal, names: Sequence[str]) -> Iterator[Lemma]:
    """Bound the entropy of each variable of a model by the logarithm of its count of states."""
    for name in names if goal.has_states else ():
        count = fmpq(len(goal.model.states[name]))
        yield standard(Relation(MutualInformation((name,), (name,)), "<=", apply("log", count)))


def variances(goal: Goal, names: Sequence[str]) -> Iterator[Lemma]:
    """Say that the principal minors of a few normal variables' covariance are positive."""
    if len(names) <= MOST_MINORS and is_definite(goal.model, names):
        for *given, name in (sorted(each) for each in subsets(names) if each):
            own = Moment("Var", (Value(name),), as_event(tuple((v, "0") for v in given)))
            yield standard(Relation(ZERO, "<", own))


def tangent(x: Term) -> Relation:
    """Bound a logarithm by its tangent at 1."""
    return Relation(apply("log", x), "<=", apply("add", x, -ONE))


def tangents(facts: Sequence[Formula]) -> Iterator[Lemma]:
    """Bound each logarithm from both sides, and each exponential from below."""
    for part in dict.fromkeys(x for fact in facts for x in terms_in(fact)):
        match part:
            case Apply(op, (x,)) if not free_variables(x) and not isinstance(x, fmpq):
                if op == "log":
                    yield from (standard(tangent(each)) for each in (x, apply("div", ONE, x)))
                elif op == "exp":
                    yield standard(Relation(apply("add", ONE, x), "<=", part))
