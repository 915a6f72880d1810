"""The steps of a proof, in words."""

from collections.abc import Iterator
from itertools import repeat

from pgmsym.explain import algebra, chains, distributions, factors, identities
from pgmsym.explain.format import (
    Item,
    cite,
    context_of,
    denial,
    event,
    format_probability,
    product_left,
)
from pgmsym.kernel import Goal, Trace, TracedStep
from pgmsym.logic import steps
from pgmsym.logic.certificate import Excess
from pgmsym.logic.formulas import (
    FALSE,
    And,
    Formula,
    Implies,
    Independence,
    Not,
    Or,
    Relation,
    Structure,
    is_compound,
    negation,
    terms_in,
)
from pgmsym.logic.names import spell, spell_label
from pgmsym.logic.terms import INCREASING, MutualInformation
from pgmsym.models.core.form import Form
from pgmsym.provers.arithmetic.leaves import relation_of

MOST_LEMMAS = 8  # Shown with their proofs. A few more are only stated, and the rest are counted.
MOST_CASES = 4  # Shown with their proofs.
ON_FACTORS = (steps.SumOut, steps.Drop, steps.Fix, steps.Determine, steps.Split)


def in_words(trace: Trace, form: Form | None, opening: bool = True) -> list[Item]:
    """Give an item for each step. An `opening` says where the proof starts from."""
    found: list[Item] = []
    first, lemmas = trace[0], _lemmas(trace, form)
    is_independence = isinstance(first.goal.claim, Independence)
    expands = is_independence and isinstance(first.step, steps.Polynomial)
    reads_joint = isinstance(first.step, (*ON_FACTORS, steps.EachState, steps.Regroup))
    if opening and (reads_joint or (expands and not first.goal.model.normals)):
        context = context_of(first.goal)
        fixed = f"With {event(context, context)} fixed, the" if context else "The"
        found.append((f"{fixed} joint is {product_left(first.goal)}.", []))
    for i, each in enumerate(trace):
        match each.step, [later.step for later in trace[i + 1 : i + 2]]:
            case steps.Have(Or(())), [steps.Cases(_, ())]:
                return found + _premise(each, form)
            case steps.Have(case), _ if _is_split(each):
                denied, rest = each.premises[0][1:], trace[i + 1 :]
                found.append((f"If {denial(Not(case))}:", in_words(denied, form, False)))
                return [*found, (f"If {case}:", in_words(rest, form, False))]
            case steps.Have(), _:
                found += next(lemmas)
            case steps.Suppose(), _ if (direct := _directly(trace[i:], form)) is not None:
                return found + direct
            case steps.Suppose(), [steps.Contradiction(fact)]:
                last = trace[i + 1]
                supposed = f"Suppose that {denial(last.goal.facts[-1])}. Then:"
                found.append((supposed, in_words(last.premises[0], form)))
                return [*found, (f"That contradicts {cite(last.goal, fact)}.", [])]
            case steps.Impossible(), _:
                context = context_of(each.goal)
                null = format_probability(context, (), context)
                return [*found, (f"{null} = 0, so both sides of the equation are 0.", [])]
            case _:
                said = _words(each, form, restate=opening or bool(found))
                found += [(said, [])] if isinstance(said, str) else said
    return found


def _is_split(traced: TracedStep) -> bool:
    """Say whether a lemma only parts a refutation into the cases of a relation."""
    match traced.step:
        case steps.Have(Relation(), (steps.Suppose(), *_)):
            return traced.goal.claim == FALSE
    return False


def _lemmas(trace: Trace, form: Form | None) -> Iterator[list[Item]]:
    """Give the items of each lemma in turn: with its proof, then only stated, and then none."""
    own, long = [(x, x.step) for x in trace if isinstance(x.step, steps.Have)], 0
    for i, (traced, step) in enumerate(own):
        long += len(step.proof) > 1
        if (long > MOST_LEMMAS + 2 or i >= 5 * MOST_LEMMAS) and own[i + 1 :]:
            yield [(f"And {len(own) - i:,} more lemmas, which the certificate proves.", [])]
            yield from repeat([])
        is_brief = long > MOST_LEMMAS and len(step.proof) > 1
        yield [_lemma(step.claim, [] if is_brief else _premise(traced, form))]


def _directly(trace: Trace, form: Form | None) -> list[Item] | None:
    """Tell a proof by contradiction forwards, where the claim's own shape allows that."""
    claim, rest, found = trace[0].goal.claim, trace[1:], list[Item]()
    if isinstance(rest[0].step, steps.Cases) and rest[0].step.fact == len(trace[0].goal.facts):
        if isinstance(claim, And | Implies):
            return _words_for_cases(rest[0], form)
        added = rest[0].premises[0][0].goal.facts[-1] if len(rest[0].premises) == 1 else None
        if is_compound(claim) or not isinstance(added, Not):
            return None
        claim, rest = added.denied, rest[0].premises[0]
        taken = "" if _is_normal(trace[0].goal) else "Take any states. "
        found = [(f"{taken}It is enough that {claim}.", [])]
    *before, last = rest
    if not isinstance(last.step, steps.Positivstellensatz) or not isinstance(claim, Relation):
        return None
    if any(_is_split(x) or not isinstance(x.step, steps.Have | steps.Instantiate) for x in before):
        return None
    said = identities.forwards(last.goal, last.step, claim, form)
    return said and [*found, *(in_words(tuple(before), form, False) if before else ()), *said]


def _is_normal(goal: Goal) -> bool:
    return goal.has_states and bool(goal.model.normals)


def _premise(traced: TracedStep, form: Form | None, index: int = 0) -> list[Item]:
    return in_words(traced.premises[index], form, opening=False)


def _lemma(lemma: Formula, proof: list[Item]) -> Item:
    if len(proof) == 1 and not proof[0][1]:
        return f"{lemma}. {proof[0][0]}", []
    return f"{lemma}{':' if proof else '.'}", proof


def _words(traced: TracedStep, form: Form | None, restate: bool) -> str | list[Item]:
    goal, rest = traced.goal, traced.rest
    claim = f"{goal.claim}. " if restate else ""
    match step := traced.step:
        case steps.Assumption(fact):
            rule = _weakening(goal.facts[fact], goal.claim)
            return f"{claim}By {rule} {cite(goal, fact)}." if rule else _assumption(traced, fact)
        case steps.Graphoid(axiom, (a, b)):
            positive = ", since the distribution is positive" * (axiom == "intersection")
            return f"{claim}By {axiom} from {cite(goal, a)} and {cite(goal, b)}{positive}."
        case steps.Suppose() if rest:
            is_plain = isinstance(goal.claim, Not) or relation_of(goal.claim)
            return f"Suppose that {denial(rest.facts[-1]) if is_plain else 'the claim fails'}."
        case steps.Contradiction(fact, (steps.Assumption(other),)):
            if rule := _weakening(goal.facts[other], own := negation(goal.facts[fact])):
                return f"But {own}, by {rule} {cite(goal, other)}."
            return f"But {cite(goal, other)} contradicts ({denial(goal.facts[fact])})."
        case steps.Contradiction(fact):
            why = in_words(traced.premises[0], form)
            if goal.claim == FALSE and isinstance(goal.facts[fact], Not):
                return [(f"But {negation(goal.facts[fact])}:", why)]
            first = f"The assumption {goal.facts[fact]} always fails:"
            return [(first, why), ("So there is nothing for the claim to fail on.", [])]
        case steps.Instantiate(fact) if rest:
            return f"{rest.facts[-1]}, by {cite(goal, fact)}.{_any_values(goal, fact)}"
        case steps.Termwise() if rest and (name := _increasing(goal.claim_as(Relation))):
            return f"Since {name} is increasing, it is enough that {rest.claim}."
        case steps.Termwise() if rest:
            return f"Compare the two sides term by term. It is enough that {rest.claim}."
        case steps.Inequality():
            return identities.standard(goal.claim_as(Relation))
        case steps.Positivstellensatz():
            return identities.backwards(goal, step, form)
        case steps.Cases():
            return _words_for_cases(traced, form)
        case steps.Unfold() if rest:
            return f"Both sides are always defined, so it is enough that {rest.claim}."
        case steps.Unfold():
            return (
                "Every separation of the graph is one of these, or follows from one by "
                "decomposition and weak union."
            )
        case steps.Map():
            return _map(traced, step, form)
        case steps.EachState(variable):
            labels = map(spell_label, goal.model.states[variable])
            titles = (f"If {spell(variable)}={x}:" for x in labels)
            cases = [(title, _premise(traced, form, i)) for i, title in enumerate(titles)]
            return [(f"{spell(variable)} is given, so take its states one at a time.", cases)]
        case steps.Combine():
            return distributions.combine(goal, step)
        case steps.Rewrite():
            return chains.rewrite(goal, step)
        case steps.Definition(fact) if isinstance(goal.claim, Relation):
            return f"By {cite(goal, fact)}, since independent variables share no information."
        case steps.Definition(fact):
            if any(isinstance(x, MutualInformation) for x in terms_in(goal.facts[fact])):
                return "A mutual information is 0 only if its variables are independent."
            return f"That is what {goal.facts[fact]} says, by definition."
        case steps.Polynomial() | steps.Abstract() | steps.FailsAt() | steps.Potentials():
            return algebra.words(goal, step, form)
    return factors.words(traced)


def _increasing(claim: Relation) -> str:
    """Name the increasing function that both sides apply, if there is one."""
    name, other = (getattr(side, "op", "") for side in (claim.left, claim.right))
    return name if name == other and name in INCREASING else ""


def _weakening(fact: Formula, claim: Formula) -> str:
    """Name the rules that lead from one independence to another."""
    if not isinstance(fact, Independence) or not isinstance(claim, Independence):
        return ""
    rules = ["decomposition"] * (claim.variables != fact.variables)
    rules += ["weak union"] * (claim.observed != fact.observed)
    if claim.context != fact.context:
        return " and ".join([*rules, "fixing a state in"])
    return f"{' and '.join(rules)} from" if rules else ""


def _assumption(traced: TracedStep, number: int) -> str:
    fact = traced.goal.facts[number]
    if isinstance(fact, Structure) and isinstance(traced.goal.claim, Independence):
        return f"This is a separation of the graph in {fact}."
    symmetry = ", by symmetry if need be" * isinstance(fact, Independence)
    return f"This is {cite(traced.goal, number)}{symmetry}."


def _words_for_cases(traced: TracedStep, form: Form | None) -> list[Item]:
    if not traced.premises or not isinstance(traced.step, steps.Cases):
        return [("That cannot be, so there is nothing for the claim to fail on.", [])]
    goal, number = traced.goal, traced.step.fact
    added = (each[0].goal.facts[len(goal.facts) :] for each in traced.premises)
    titles = [" and ".join(map(denial, facts)) for facts in added]
    match fact := goal.facts[number]:
        case Not(And(parts)):
            shown = list(enumerate(parts))
            return [(f"To see that {x}, suppose not:", _premise(traced, form, i)) for i, x in shown]
        case Not(Implies(premise, conclusion)):
            return [
                (f"Let {premise}, and suppose that {denial(negation(conclusion))}.", []),
                *_premise(traced, form),
            ]
        case _ if len(titles) == 1:
            where = ", at some states" * (not is_compound(fact) and not _is_normal(goal))
            return [
                (f"Then {titles[0]}{where}.{_any_values(goal, number)}", []),
                *_premise(traced, form),
            ]
    cases = [(f"If {x}:", _premise(traced, form, i)) for i, x in enumerate(titles[:MOST_CASES])]
    if more := len(titles[MOST_CASES:]):
        cases.append((f"The other {more:,} cases are in the certificate.", []))
    return [(f"Take the cases of ({denial(fact)}).", cases)]


def _any_values(goal: Goal, number: int) -> str:
    """Say why the conditions of a normal covariance may be put at 0."""
    fact = goal.facts[number]
    own = fact.denied if isinstance(fact, Not) else fact
    is_given = _is_normal(goal) and isinstance(own, Independence) and own.given
    return " Any other values of what is given would do." if is_given else ""


def parts_at_a_point(trace: Trace, form: Form) -> Iterator[Item]:
    """Say which parts of a claim hold in a counterexample, and which fail."""
    for each in trace:
        if isinstance(each.step, steps.Contradiction):
            fact = each.goal.facts[each.step.fact]
            said = f"{fact.denied} holds:" if isinstance(fact, Not) else f"{fact} fails:"
            yield said, _premise(each, form)
        else:
            yield from (item for own in each.premises for item in parts_at_a_point(own, form))


def _map(traced: TracedStep, step: steps.Map, form: Form | None) -> list[Item]:
    statements = [str(each.independence) for each in step.witnesses]
    more = f"; and {len(statements) - 12:,} more" * (len(statements) > 12)
    why = "Without any one edge, it would assert one of them"
    if traced.goal.claim_as(Structure).kind == "perfect_map":
        why = "It asserts every other statement about two variables"
    false = f"Each of these has an exact counterexample: {'; '.join(statements[:12])}{more}. {why}."
    imap = "The graph is an I-map:", in_words(traced.premises[0], form)
    return [imap, (false if statements else "It has no edge to spare.", [])]


def excess_in_words(claim: Formula, excess: Excess, trace: Trace, form: Form) -> list[Item]:
    """Say why an I-map is not minimal, or not perfect."""
    said = f"The graph does not assert {excess.claim}, but it holds:"
    if isinstance(claim, Structure) and isinstance(smaller := excess.claim, Structure):
        edges, kept = ({*x.graph.arrows, *x.graph.lines} for x in (claim, smaller))
        ends = " and ".join(map(spell, min(edges - kept)))
        said = f"Without the edge between {ends}, the graph is an I-map:"
    return [(said, in_words(trace, form))]
