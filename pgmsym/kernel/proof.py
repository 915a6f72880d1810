"""Run a proof or a refutation. This file lists every rule. Rules are added, never changed."""

from collections.abc import Callable
from dataclasses import replace

from pgmsym.errors import CertificateError
from pgmsym.kernel import (
    calculus,
    gaussian,
    graphoid,
    independence,
    maps,
    monomials,
    moves,
    outline,
    relations,
    structure,
)
from pgmsym.kernel.data import Json, assignment, fields, typed
from pgmsym.kernel.facts import assume, fact_value
from pgmsym.kernel.failure import require_failure
from pgmsym.kernel.goal import Goal, gives
from pgmsym.kernel.law import Law
from pgmsym.kernel.model import Model, read_model
from pgmsym.kernel.statement import (
    Claim,
    Dependence,
    Factorizes,
    IMap,
    Independence,
    Map,
    Relation,
    Statement,
    read_claim,
    read_independence,
    require_fit,
)
from pgmsym.kernel.witness import instantiate, require_admissible
from pgmsym.kernel.work import Work, require

# After one of these the claim holds because there is nothing for it to speak of.
VACUOUS = frozenset({"impossible", "contradiction", "not_positive"})


def prove(goal: Goal, steps: Json) -> None:
    """Each step returns the goal that is left. The last, and only the last, leaves none."""
    left: Goal | None = goal
    for step in typed(steps, list, "a proof"):
        if left is None:
            raise CertificateError("a step follows the end of the proof")
        left = apply(left, step)
    require(left is None, "the proof stops before it reaches the claim")


def apply(goal: Goal, step: Json) -> Goal | None:
    rule = typed(typed(step, dict, "a step").get("rule"), str, "a rule")
    require(rule in RULES, f"there is no rule {rule[:40]!r}")
    # With no admissible value, I(model) holds everything. So a map is never true vacuously.
    require(
        rule == "tight" or not isinstance(goal.statement.claim, Map), "a map needs its own rule"
    )
    model = goal.statement.model
    require(rule in gaussian.RULES or not (model and model.normals), "that rule reads tables")
    goal.work.spend(1, "a proof")
    return RULES[rule](goal, step)


def refute(statement: Statement, witness: Json, work: Work) -> Model:
    """Check a counterexample, and return it. With no model, the witness brings its own."""
    if isinstance(statement.claim, Map):
        goal = Goal.start(statement, work)
        failure = typed(typed(witness, dict, "a witness").get("failure"), dict, "a failure")
        if "proof" not in failure:
            return refute(replace(statement, claim=IMap(statement.claim.graph)), witness, work)
        fields(witness, "a witness", "failure")
        _prove_instead(goal, maps.excess(goal, failure), {"proof": failure["proof"]})
        return goal.model
    failure, own, values, tables, proofs = fields(
        witness, "a witness", "failure", model=None, values={}, tables=[], assumptions=[]
    )
    require((own is None) != (statement.model is None), "a witness needs exactly one model")
    model = instantiate(statement.model or read_model(own, work), values, tables, work)
    require(own is None or not model.normals, "a claim with no model is about finite state spaces")
    for claim in (statement.claim, *statement.facts):
        require_fit(claim, model)
    law = Law(model, work)
    require_admissible(law, statement.positive)
    require(len(typed(proofs, list, "proofs")) == len(statement.facts), "an assumption is unproved")
    for fact, steps in zip(statement.facts, proofs, strict=True):
        prove(Goal.start(Statement(model, fact, (), False), work), steps)
    _deny(
        Goal.start(Statement(model, statement.claim, (), False), work),
        law,
        statement.claim,
        failure,
    )
    return model


def _prove_instead(goal: Goal, claim: Claim, failure: Json) -> None:
    start = Goal.start(replace(goal.statement, claim=claim), goal.work)
    prove(start, fields(failure, "a failure", "proof")[0])


def _deny(goal: Goal, law: Law, claim: Claim, failure: Json) -> None:
    if isinstance(claim, Dependence):
        _prove_instead(goal, claim.denied, failure)
    elif isinstance(claim, Relation) and "proof" in typed(failure, dict, "a failure"):
        defined = not claim.ranging and fact_value(claim, {}, law) is not None
        require(defined, "only one relation that is always defined can fail by its opposite")
        _prove_instead(goal, claim.opposite, failure)
    else:
        require_failure(law, claim, failure)


def have(goal: Goal, step: Json) -> Goal:
    """Prove a lemma, which becomes the next fact."""
    _, data, steps = fields(step, "a step", "rule", "claim", "proof")
    statement = goal.statement
    lemma = read_claim(data, statement.model)
    prove(Goal.start(replace(statement, claim=lemma), goal.work), steps)
    return replace(goal, statement=replace(statement, facts=(*statement.facts, lemma)))


def cases(goal: Goal, step: Json) -> None:
    _, variable, proofs = fields(step, "a step", "rule", "variable", "proofs")
    goals = moves.cases(goal, variable)
    require(len(typed(proofs, list, "proofs")) == len(goals), "each state needs its own proof")
    for each, steps in zip(goals, proofs, strict=True):
        prove(each, steps)


def assumption(goal: Goal, step: Json) -> None:
    fact, claim = goal.fact(fields(step, "a step", "rule", "fact")[1]), goal.statement.claim
    follows = isinstance(claim, Independence) and gives(fact, claim, goal.work)
    require(follows or fact == claim, "the fact does not say that")


def differs(goal: Goal, step: Json) -> None:
    """A dependence: one cell of the independence fails at every admissible value."""
    _, cell, using = fields(step, "a step", "rule", "cell", using=[])
    require_failure(assume(goal, using, 1)[0], goal.claim(Dependence).denied, {"cell": cell})


def contradiction(goal: Goal, step: Json) -> None:
    """An assumption fails at every value that the others allow, so no value is admissible."""
    _, fact, failure, using = fields(step, "a step", "rule", "fact", "failure", using=[])
    denied = goal.fact(fact)
    if isinstance(denied, Dependence):
        _prove_instead(goal, denied.denied, failure)
    else:
        _deny(goal, assume(goal, using, 1)[0], denied, failure)


def suppose(goal: Goal, step: Json) -> None:
    """A dependence: if the independence held, a dependence that is assumed would fail."""
    _, fact, failure = fields(step, "a step", "rule", "fact", "failure")
    statement, assumed = goal.statement, goal.fact(fact)
    if not isinstance(assumed, Dependence):
        raise CertificateError("the fact must be a dependence")
    facts = (*statement.facts, goal.claim(Dependence).denied)
    _prove_instead(
        replace(goal, statement=replace(statement, facts=facts)), assumed.denied, failure
    )


def tight(goal: Goal, step: Json) -> None:
    """The graph is an I-map, and counterexamples show that it is minimal, or perfect."""
    _, steps, witnesses = fields(step, "a step", "rule", "proof", "witnesses")
    _prove_instead(goal, IMap(goal.claim(Map).graph), {"proof": steps})
    refuted = []
    for each in typed(witnesses, list, "witnesses"):
        data, witness = fields(each, "a witness", "independence", "witness")
        refuted.append(read_independence(data))
        refute(replace(goal.statement, claim=refuted[-1]), witness, goal.work)
    maps.require_tight(goal, refuted)


def write_out(goal: Goal, step: Json) -> None:
    """A distribution that factorizes is a product of free factors, so sum out and split those."""
    _, number, steps = fields(step, "a step", "rule", "fact", "proof")
    fact, claim = goal.fact(number), goal.claim(Independence)
    if not isinstance(fact, Factorizes):
        raise CertificateError("the fact must be a factorization")
    for each in typed(steps, list, "a proof"):
        rule = typed(each, dict, "a step").get("rule")
        require(rule in ("sum_out", "split"), "only rules that count no states can be used here")
    model = structure.free_network(fact.graph, claim.context, goal.work)
    require_fit(claim, model)
    prove(Goal.start(Statement(model, claim, (), False), goal.work), steps)


def not_positive(goal: Goal, step: Json) -> None:
    """Positivity is assumed, and an event has probability 0 at every value."""
    event = assignment(fields(step, "a step", "rule", "event")[1], "an event")
    require(goal.statement.positive and event.keys() <= goal.model.visible, "that may be 0")
    table, _ = Law(goal.model, goal.work).weights([], goal.model.cell(event))
    require(not table.cells, "the event is not impossible")


RULES: dict[str, Callable[[Goal, Json], Goal | None]] = {
    "have": have,
    "assumption": assumption,
    "contradiction": contradiction,
    "not_positive": not_positive,
    "constant": moves.constant,
    "sum_out": moves.sum_out,
    "drop": moves.drop,
    "determine": moves.determine,
    "forced": moves.forced,
    "cases": cases,
    "split": independence.split,
    "expand": independence.expand,
    "impossible": independence.impossible,
    "covariance": independence.covariance,
    "differs": differs,
    "forget": relations.forget,
    "compare": relations.compare,
    "outline": outline.outline,
    "unfold": structure.unfold,
    "collect": structure.collect,
    "regroup": structure.regroup,
    "lattice": structure.lattice,
    "multiply": monomials.multiply,
    "canonical": monomials.canonical,
    "write_out": write_out,
    "suppose": suppose,
    "tight": tight,
    "decomposition": graphoid.decomposition,
    "weak_union": graphoid.weak_union,
    "contraction": graphoid.contraction,
    "intersection": graphoid.intersection,
    "specialize": graphoid.specialize,
    "information": graphoid.information,
    "rewrite": calculus.rewrite,
    "definition": calculus.definition,
}
