"""The steps of a proof, in words."""

from pgmsym.explain import algebra, distributions, factors
from pgmsym.explain.format import (
    Item,
    cite,
    context_of,
    event,
    format_probability,
    product_left,
    using,
)
from pgmsym.kernel import Trace, TracedStep
from pgmsym.logic import steps
from pgmsym.logic.certificate import Excess
from pgmsym.logic.formulas import Formula, Independence, Not, Or, Structure
from pgmsym.logic.names import spell, spell_label
from pgmsym.models.core.form import Form

MOST_LEMMAS = 8  # Shown with their proofs. Later ones are only stated.
ON_FACTORS = (steps.SumOut, steps.Drop, steps.Fix, steps.Determine, steps.Split)


def in_words(trace: Trace, form: Form | None, opening: bool = True) -> list[Item]:
    """Give an item for each step. An `opening` says where the proof starts from."""
    found: list[Item] = []
    first, lemmas = trace[0], 0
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
            case steps.Have(lemma, proof), _:
                lemmas += len(proof) > 1
                is_brief = lemmas > MOST_LEMMAS and len(proof) > 1
                found.append(_lemma(lemma, [] if is_brief else _premise(each, form)))
            case steps.Suppose(), [steps.Contradiction(fact)]:
                last = trace[i + 1]
                supposed = f"Suppose that {last.goal.facts[-1]}. Then:"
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
            return f"Suppose that {rest.facts[-1]}."
        case steps.Contradiction(fact, proof):
            is_proof = isinstance(goal.facts[fact], Not)
            cited = using(goal, proof[0].using if isinstance(proof[0], steps.FailsAt) else ())
            first = f"The assumption {goal.facts[fact]} always fails{cited}{'.:'[is_proof]}"
            why = in_words(traced.premises[0], form) if is_proof else []
            return [(first, why), ("So there is nothing for the claim to fail on.", [])]
        case steps.Cases(fact):
            return _cases(traced, fact, form)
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
            return distributions.rewrite(goal, step)
        case steps.Definition(fact):
            return f"That is what {goal.facts[fact]} says, by definition."
        case steps.Polynomial() | steps.Abstract() | steps.FailsAt() | steps.Potentials():
            return algebra.words(goal, step, form)
    return factors.words(traced)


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


def _cases(traced: TracedStep, fact: int, form: Form | None) -> list[Item]:
    if not traced.premises:
        return [("That cannot be, so there is nothing for the claim to fail on.", [])]
    added = (each[0].goal.facts[len(traced.goal.facts) :] for each in traced.premises)
    titles = (f"If {' and '.join(map(str, facts))}:" for facts in added)
    cases = [(title, _premise(traced, form, i)) for i, title in enumerate(titles)]
    return [(f"Take the cases of {cite(traced.goal, fact)}.", cases)]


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
