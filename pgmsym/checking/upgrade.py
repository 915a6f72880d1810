"""Turn a certificate of version 1 into evidence of today's version.

Nothing here is trusted. Steps are translated, and where one left its evidence for the old kernel to
find, a prover finds that again. Then the one kernel checks the result.
"""

from collections.abc import Callable
from dataclasses import replace

from flint import fmpq

from pgmsym import kernel
from pgmsym.errors import CertificateError, InputError, require
from pgmsym.jsondata import Unchecked, members, typed
from pgmsym.kernel import Goal
from pgmsym.logic import steps as new
from pgmsym.logic.certificate import Evidence, Excess, Statement, Vacuity
from pgmsym.logic.codec import read, read_formula
from pgmsym.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    Independence,
    Not,
    Relation,
    Structure,
    is_map,
)
from pgmsym.logic.steps import Proof, Step, Use, Witness
from pgmsym.logic.terms import FactValue, Term, apply, substitute, subterms
from pgmsym.logic.wellformed import require_formula, require_statement
from pgmsym.provers.attempts import Budget, Steps, after
from pgmsym.provers.contradictions import against_positivity
from pgmsym.provers.independence.rewriting import rewrite_step
from pgmsym.provers.independence.structure import from_factorization, imap
from pgmsym.provers.polynomial.binomials import potentials_step
from pgmsym.provers.polynomial.identities import completed
from pgmsym.provers.polynomial.naming import abstract_step
from pgmsym.semantics.points import point_of
from pgmsym.semantics.separation import separated, without_edge

# Steps whose keys are unchanged, by their old and their new names.
SAME = {name: name for name in ("assumption", "sum_out", "drop", "determine", "split")}
SAME |= {"definition": "definition", "constant": "fix", "forget": "generalize"}
SAME |= {"collect": "regroup"}
LEAVE_A_GOAL = ("have", "sum_out", "drop", "determine", "constant", "forced", "forget")
Numbers = tuple[int, ...]


def upgrade(certificate: Unchecked, limit: int) -> tuple[Statement, Evidence]:
    """Read a certificate of version 1, or raise `CertificateError`."""
    key = "witness" if "witness" in certificate else "proof"
    *_, stated, old = members(certificate, "a certificate", "format", "version", "statement", key)
    model, claim, assuming, positive = members(
        stated, "the statement", "model", "claim", "assuming", "positive"
    )
    try:
        facts = list(map(_formula_data, typed(assuming, list, "the assumptions")))
        parts = {"claim": _formula_data(claim), "assuming": facts}
        statement = read(Statement, {"model": model, "positive": positive, **parts})
        require_statement(statement)
        goal = Goal.start(statement, Budget(limit))
        return statement, _refutation(goal, old) if key == "witness" else _evidence(goal, old)
    except InputError as error:
        raise CertificateError(f"a step is malformed: {error}") from None
    except RecursionError:
        raise CertificateError("the certificate is nested too deeply") from None


def _formula_data(old: Unchecked) -> Unchecked:
    if typed(old, dict, "a claim").get("kind") == "dependence":
        return {"kind": "not", "denied": old | {"kind": "independence"}}
    return old


def _independence(old: Unchecked) -> Independence:
    return read(Independence, typed(old, dict, "an independence") | {"kind": "independence"})


def _rule(old: Unchecked) -> str:
    return typed(typed(old, dict, "a step").get("rule"), str, "a rule")


def _evidence(goal: Goal, old: Unchecked) -> Evidence:
    """A proof was vacuous if it ended in one of three rules."""
    rules = list(map(_rule, typed(old, list, "a proof")))
    if rules and set(rules[:-1]) <= {"have"} and not is_map(goal.claim):
        if rules[-1] in ("contradiction", "not_positive"):
            return Vacuity("assumptions", _proof(goal.proving(FALSE), old))
        if rules[-1] == "impossible":
            return Vacuity("context", tuple(x for x in _proof(goal, old) if x != new.Impossible()))
    return _proof(goal, old)


def _proof(goal: Goal, old: Unchecked) -> Proof:
    found: Steps = []
    for each in typed(old, list, "a proof"):
        if goal.claim is TRUE:  # A side of the independence has become empty.
            break
        steps = _translated(goal, each)
        found += steps
        if _rule(each) in LEAVE_A_GOAL:
            goal = kernel.step(goal, steps[0]).rest or goal.claiming(TRUE)
        else:
            require(each is old[-1], "a step follows the end of the proof")
    return tuple(found)


def _premise(goal: Goal, step: Step) -> Goal:
    return kernel.step(goal, step).premises[0][0]


def _translated(goal: Goal, old: Unchecked) -> Steps:
    if (rule := _rule(old)) in SAME:
        return [read(Step, old | {"rule": SAME[rule]})]  # type: ignore[arg-type]
    require(rule in RULES, f"there is no rule {rule[:40]!r}")
    translate, required, optional = RULES[rule]
    found = translate(goal, *members(old, "a step", "rule", *required.split(), **optional)[1:])
    if found is None:
        raise CertificateError(f"the step {rule!r} does not give its goal")
    return found if isinstance(found, list) else [found]


def _have(goal: Goal, claim: Unchecked, proof: Unchecked) -> Step:
    lemma = read_formula(_formula_data(claim))
    return new.Have(lemma, _proof(_premise(goal, new.Have(lemma, ())), proof))


def _cases(goal: Goal, variable: Unchecked, proofs: Unchecked) -> Step:
    empty = new.EachState(read(str, variable), ((),) * len(typed(proofs, list, "proofs")))
    pairs = zip(kernel.step(goal, empty).premises, proofs, strict=True)
    return replace(empty, proofs=tuple(_proof(case, each) for (case, _), each in pairs))


def _contradiction(goal: Goal, fact: Unchecked, failure: Unchecked, using: Unchecked) -> Step:
    start = _premise(goal, new.Contradiction(read(int, fact), ()))
    return new.Contradiction(fact, _failure(start, failure, using))


def _suppose(goal: Goal, fact: Unchecked, failure: Unchecked) -> Steps:
    return [new.Suppose(), _contradiction(after(goal, [new.Suppose()]), fact, failure, [])]


def _not_positive(goal: Goal, event: Unchecked) -> Steps:
    step = against_positivity(read(new.Identity, {"cell": event, "term": "0"}).cell)
    return (
        [step]
        if goal.claim == FALSE
        else [new.Have(FALSE, (step,)), new.Cases(len(goal.facts), ())]
    )


def _polynomial(goal: Goal, using: Unchecked, **more: Unchecked) -> new.Polynomial | None:
    step = read(new.Polynomial, {"using": using, **more})
    if step.identities:  # A fact stood for its larger side less its smaller.

        def leaf(x: Term) -> Term:
            fact = goal.fact(x.fact) if isinstance(x, FactValue) else None
            return apply("neg", x) if isinstance(fact, Relation) and ">" not in fact.op else x

        identities = tuple(replace(x, term=substitute(x.term, leaf)) for x in step.identities)
        cited = (
            x.fact for each in identities for x in subterms(each.term) if isinstance(x, FactValue)
        )
        step = replace(step, identities=identities, using=tuple(sorted({*step.using, *cited})))
    return completed(goal, step) if step.using or step.identities else step


def _expand(goal: Goal, side: Unchecked, using: Unchecked, root: Unchecked) -> Step | None:
    goal.claim_as(Independence)
    return _polynomial(goal, using, side=side, root=root)


def _impossible(goal: Goal, using: Unchecked) -> Steps | None:
    step = _polynomial(after(goal, [new.Impossible()]), using)
    return [new.Impossible(), step] if step else None


def _compare(goal: Goal, *keys: Unchecked) -> Step | None:
    goal.claim_as(Relation)
    using, root, forms, inside, nearby, balls = keys
    listed = (members(each, "a form", "cell", "form") for each in typed(forms, list, "forms"))
    return _polynomial(
        goal,
        using,
        root=root,
        identities=[{"cell": cell, "term": term} for cell, term in listed],
        inside=inside or {},
        evaluation="intervals" if read(bool, balls) else "local" if read(bool, nearby) else "exact",
    )


def _uses(old: Unchecked, key: str = "power", **optional: object) -> list[tuple[Use, Unchecked]]:
    """Read each use, with the value of its one other key."""
    keys = ("fact", "independence") if optional else ("fact", "independence", key)
    listed = (members(each, "a use", *keys, **optional) for each in typed(old, list, "uses"))
    return [(Use(read(int, fact), _independence(data)), own) for fact, data, own in listed]


def _multiply(goal: Goal, uses: Unchecked) -> Step:
    return new.Combine(
        tuple(replace(x, weight=fmpq(read(int, k))) for x, k in _uses(uses, power=1))
    )


def _information(goal: Goal, uses: Unchecked, others: Unchecked) -> Step:
    goal.claim_as(Independence)
    weighted = tuple(replace(use, weight=read(fmpq, k)) for use, k in _uses(uses, "weight"))
    return new.Combine(weighted, read(tuple[new.Information, ...], others))


def _canonical(goal: Goal, potentials: Unchecked, ratios: Unchecked) -> Step:
    """The potentials are what the cross-ratios leave, so need not be listed."""
    uses = []
    for use, cells in _uses(ratios, "cells"):
        for cell, k in (members(x, "a cell", "cell", "power") for x in typed(cells, list, "cells")):
            at = Independence(
                use.independence.left, use.independence.right, read(new.Variables, cell)
            )
            uses.append(Use(use.fact, at, fmpq(read(int, k))))
    return new.Combine(tuple(uses), moebius=True)


def _rewrite(goal: Goal, uses: Unchecked) -> Step | None:
    return rewrite_step(goal, tuple(use for use, _ in _uses(uses, power=1)))


def _write_out(goal: Goal, fact: Unchecked, proof: Unchecked) -> Steps:
    step = new.WriteOut(read(int, fact))
    return [step, *_proof(after(goal, [step]), proof)]


def _tight(goal: Goal, proof: Unchecked, witnesses: Unchecked) -> Step:
    claim, found = goal.claim_as(Structure), []
    graph = claim.graph
    left = graph.arrows + graph.lines if claim.kind == "minimal_imap" else ()
    for each in typed(witnesses, list, "witnesses"):
        data, witness = members(each, "a witness", "independence", "witness")
        own = _independence(data)
        edges = tuple(x for x in left if separated(without_edge(graph, x), own, goal.work))
        left = tuple(x for x in left if x not in edges)
        found.append(new.Refutation(own, _witness(goal, own, witness), edges))
    return new.Map(_proof(goal.proving(Structure("imap", graph)), proof), tuple(found))


def _weakening(goal: Goal, facts: Unchecked) -> Step:
    return new.Assumption(*read(tuple[int], facts))


Translation = Callable[..., Steps | Step | None]
# Each old rule, with its keys and its optional keys.
RULES: dict[str, tuple[Translation, str, dict[str, object]]] = {
    "have": (_have, "claim proof", {}),
    "cases": (_cases, "variable proofs", {}),
    "contradiction": (_contradiction, "fact failure", {"using": []}),
    "suppose": (_suppose, "fact failure", {}),
    "not_positive": (_not_positive, "event", {}),
    "differs": (
        lambda goal, cell, using: [*_failure(goal, {"cell": cell}, using)],
        "cell",
        {"using": []},
    ),
    "forced": (
        lambda _, of, i, v: read(new.Fix, {"variables": [v], "of": of, "factor": i}),
        "of factor variable",
        {},
    ),
    "expand": (_expand, "", {"side": None, "using": [], "root": 1}),
    "covariance": (lambda goal, using: _expand(goal, None, using, 1), "", {"using": []}),
    "impossible": (_impossible, "", {"using": []}),
    "compare": (
        _compare,
        "",
        {"using": [], "root": 1, "forms": [], "inside": None, "nearby": False, "balls": False},
    ),
    "regroup": (lambda goal, fact: from_factorization(goal, read(int, fact)), "fact", {}),
    "lattice": (potentials_step, "", {}),
    "unfold": (lambda goal: imap(goal, lambda _: None), "", {}),
    "outline": (lambda goal, x: abstract_step(goal, read(new.Variables, x)), "general", {}),
    "multiply": (_multiply, "uses", {}),
    "canonical": (_canonical, "potentials ratios", {}),
    "information": (_information, "uses others", {}),
    "rewrite": (_rewrite, "uses", {}),
    "write_out": (_write_out, "fact proof", {}),
    "tight": (_tight, "proof witnesses", {}),
    **dict.fromkeys(("decomposition", "weak_union", "specialize"), (_weakening, "facts", {})),
    "contraction": (
        lambda _, x: new.Graphoid("contraction", read(tuple[int, int], x)),
        "facts",
        {},
    ),
    "intersection": (
        lambda _, x: new.Graphoid("intersection", read(tuple[int, int], x)),
        "facts",
        {},
    ),
}


def _failure(goal: Goal, old: Unchecked, using: Unchecked) -> Proof:
    """Prove a negation, from the place where a formula failed or from a proof of its opposite."""
    if "proof" in typed(old, dict, "a failure"):
        first = [new.Unfold()] if isinstance(goal.claim, Not) else []
        return (*first, *_proof(after(goal, first), members(old, "a failure", "proof")[0]))
    data = {key: x for key, x in old.items() if key not in ("left", "right")} | {"using": using}
    if isinstance(old.get("cell"), list):  # Two Gaussian variables.
        data["cell"] = dict.fromkeys(read(new.Variables, old["cell"]), "")
    if "separation" in old:
        data["separation"] = typed(old["separation"], dict, "a claim") | {"kind": "independence"}
    left, right = (read(new.Binomial, old.get(side, [])) for side in ("left", "right"))
    binomial = (*left, *(replace(each, power=-each.power) for each in right))
    return (replace(read(new.FailsAt, data), binomial=binomial),)


def _refutation(goal: Goal, old: Unchecked) -> Evidence:
    claim, failure = goal.claim, typed(old, dict, "a witness").get("failure")
    if not isinstance(claim, Structure) or not is_map(claim):
        return _witness(goal, claim, old)
    if "proof" not in typed(failure, dict, "a failure"):
        return _witness(goal, Structure("imap", claim.graph), old)
    members(old, "a witness", "failure")
    excess: Formula
    if claim.kind == "perfect_map":
        data, proof = members(failure, "a failure", "independence", "proof")
        excess = _independence(data)
    else:
        data, proof = members(failure, "a failure", "edge", "proof")
        a, b = read(tuple[str, str], data)
        excess = Structure("imap", without_edge(without_edge(claim.graph, (a, b)), (b, a)))
    require_formula(excess, goal.model)
    return Excess(excess, _proof(goal.proving(excess), proof))


def _witness(goal: Goal, claim: Formula, old: Unchecked) -> Witness:
    failure, model, values, tables, proofs = members(
        old, "a witness", "failure", model=None, values={}, tables=[], assumptions=[]
    )
    witness = read(Witness, {"proof": [], "model": model, "values": values, "tables": tables})
    require(not (witness.model and goal.statement.model), "a witness needs exactly one model")
    point = point_of(witness.model or goal.model, witness, goal.work)
    for formula in (claim, *goal.facts):
        require_formula(formula, point)
    require(len(typed(proofs, list, "proofs")) == len(goal.facts), "an assumption is unproved")
    start = Goal.start(Statement(point, claim), goal.work)
    denial = start.proving(claim.denied if isinstance(claim, Not) else Not(claim))
    assumptions = (_proof(start.proving(x), own) for x, own in zip(goal.facts, proofs, strict=True))
    return replace(witness, proof=_failure(denial, failure, []), assumptions=tuple(assumptions))
