"""`check` and `recheck`. Only the kernel's word becomes *proved* or *refuted*."""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from numbers import Integral

from pgmsym import kernel
from pgmsym.checking.floats import holds_by_rounding, real_failure
from pgmsym.checking.reading import claim_from
from pgmsym.checking.scope import exact_scope, family, is_one_distribution
from pgmsym.checking.statements import ClaimLike, Question, as_model, ask, read_assumptions
from pgmsym.checking.verdict import Status, Verdict
from pgmsym.errors import CertificateError, InputError, LimitError, UndefinedError
from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.model import Sparse
from pgmsym.kernel.statement import Map, Relation, Statement, read_claim
from pgmsym.kernel.work import Work
from pgmsym.models import Model
from pgmsym.models.core.entries import rounding_in
from pgmsym.models.core.templates import Template
from pgmsym.models.networks.from_blocks import form_from_blocks, states_in
from pgmsym.notation.claims import MAPS, Claim, Dependence, Structure
from pgmsym.notation.graph import GraphLike
from pgmsym.notation.numbers import read_seed
from pgmsym.notation.parser import parse_claim
from pgmsym.provers import guess, search
from pgmsym.provers.attempts import Budget, with_share
from pgmsym.provers.emptiness import proof_of_vacuity, seems_empty

METHODS = ("auto", "exact", "numeric")
BUDGET = 3_000_000  # Table cells and polynomial terms, for each stage of the search.
PER_VARIABLE = 2_000  # Added for each variable, so that linear work on a large model always fits.
REPLAY = 4  # The kernel may spend this many budgets.


def check(
    claim: ClaimLike,
    model: "Model | Template | GraphLike | None" = None,
    *,
    assuming: ClaimLike | Iterable[ClaimLike] = (),
    positive: bool = False,
    method: str = "auto",
    seed: int = 0,
    budget: int | None = None,
) -> Verdict:
    """Prove the claim for every admissible value of the model, or refute it.

    Parameters
    ----------
    model
        A model, or a graph, which stands for its free network. With none, the claim is about
        every distribution on finite state spaces. A model in time is unrolled as far as it needs.
    assuming, positive
        Keep to the values at which these claims hold, or at which no cell has probability 0.
    method
        ``"exact"`` never says *tested*. ``"numeric"`` starts with the draws, so never says
        *proved*. ``"auto"`` turns to the draws when the exact route fails.
    budget
        The work allowed for each stage of the search, in table cells and polynomial terms.

    Examples
    --------
    >>> check("A _|_ C | B", "A -> B -> C")
    <Verdict proved: A _|_ C | B>
    >>> check("A _|_ C", "A -> B -> C").counterexample.prob("C=1 | A=1")
    5/8
    """
    _require_options(positive, method, seed, budget)
    parsed, assumed = parse_claim(claim), read_assumptions(assuming)
    own = as_model(model, (parsed, *assumed))
    question = ask(parsed, own, assumed, positive)
    statement = statement_of(question)
    usual = default_budget(question.data)
    allowed = usual if budget is None else int(budget)
    verdict = _decide(question, own, statement, method, int(seed), allowed, max(usual, allowed))
    if own is not None and rounding_in(own) and verdict._outcome is not None:
        return _allowing_for_rounding(verdict, own, method, int(seed), max(usual, allowed))
    return verdict


def _decide(
    question: Question,
    own: Model | None,
    statement: Statement,
    method: str,
    seed: int,
    allowed: int,
    limit: int,
) -> Verdict:
    limits = tuple[str, ...]()
    try:
        if method != "numeric":
            if guessed := guess(statement, allowed):
                with suppress(CertificateError):
                    return judge(question, own, guessed, allowed)
            found = search(statement, allowed, seed)
            if found.evidence is not None:
                verdict = judge(question, own, found.evidence, REPLAY * limit)
                return _examined(verdict, seed, limit)
            limits = found.limits
        if method != "exact" and _has_draws(statement):
            return _by_draws(question, own, statement, seed, limit, _why(limits, allowed, method))
    except UndefinedError:
        raise InputError(
            f"{question.claim} is defined nowhere: it always divides by 0, conditions on an "
            f"impossible event, or takes a logarithm or a root that does not exist."
        ) from None
    except LimitError as error:
        limits = (str(error),)
    except CertificateError as error:
        raise InputError(f"{question.claim} cannot be checked on this model: {error}.") from None
    if method == "numeric" and not limits:
        scope = "Numeric draws need a discrete model, and a claim about one distribution at a time."
        return Verdict(Status.UNKNOWN, scope, question, own)
    return Verdict(
        Status.UNKNOWN, f"It is not decided: {_why(limits, allowed, 'exact')}.", question, own
    )


def _has_draws(statement: Statement) -> bool:
    model = statement.model
    return model is not None and not model.normals and not isinstance(statement.claim, Map)


def _allowing_for_rounding(
    verdict: Verdict, own: Model, method: str, seed: int, limit: int
) -> Verdict:
    """Withdraw an exact verdict that turns on a gap which the model's floats explain."""
    question, statement = verdict._question, statement_of(verdict._question)
    why = (
        "it turns on a gap that the rounding of the model's floats explains, so give the entries "
        'as fractions or text, such as "0.1234*0.5678", for an exact verdict'
    )
    found = Verdict(Status.UNKNOWN, f"It is not decided: {why}.", question, own)
    if verdict.status is not Status.REFUTED:
        if not _is_proved_by_rounding(verdict, own, limit):
            return verdict
    elif (real := _really_refuted(verdict, own, limit)) is not None:
        return real
    elif _has_draws(statement):
        drawn = _by_draws(question, own, statement, seed, limit, why)
        if (real := _really_refuted(drawn, own, limit)) is not None:
            return real
        found = drawn if method != "exact" and drawn.status is Status.TESTED else found
    return replace(found, _within_rounding=True)


def _really_refuted(verdict: Verdict, own: Model, limit: int) -> Verdict | None:
    """Give the refutation at a cell whose gap is real, if its counterexample has one."""
    outcome, certificate = verdict._outcome, verdict.certificate
    if outcome is None or outcome.counterexample is None or certificate is None:
        return None
    witness, model = certificate["witness"], outcome.counterexample
    failure = real_failure(
        model, outcome.statement.claim, witness["failure"], rounding_in(own), limit
    )
    if failure in (None, witness["failure"]):
        return None if failure is None else verdict
    evidence = {"witness": witness | {"failure": failure}}
    return judge(verdict._question, own, evidence, REPLAY * limit)


def _is_proved_by_rounding(verdict: Verdict, own: Model, limit: int) -> bool:
    """A proof turns on a gap where it shows that something fails, or that a relation is strict."""
    certificate: Json = verdict._certificate
    failing: list[Claim] = list(verdict.assuming) if verdict.vacuous else []
    match verdict.claim:
        case Dependence(denied):
            failing.append(denied)
        case Structure(kind) if kind in MAPS:
            witnesses = certificate["proof"][-1]["witnesses"]
            failing += [claim_from(each["independence"]) for each in witnesses]
    if any(check(each, own, method="exact")._within_rounding for each in failing):
        return True
    statement = statement_of(verdict._question)
    claim, model = statement.claim, statement.model
    is_strict = isinstance(claim, Relation) and claim.op in ("<", ">", "!=") and not verdict.vacuous
    return bool(model and is_strict and holds_by_rounding(model, claim, rounding_in(own), limit))


def _require_options(positive: object, method: object, seed: object, budget: object) -> None:
    if method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    if not isinstance(positive, bool):
        raise InputError(f"positive must be True or False, not {positive!r}.")
    read_seed(seed)
    if budget is not None and (not isinstance(budget, Integral) or int(budget) < 0):
        raise InputError(f"budget counts units of work, so is a whole number, not {budget!r}.")


def default_budget(statement: Json) -> int:
    """A fixed allowance, and one in proportion to the model's own size."""
    try:
        model = statement["model"]
        rows = sum(len(f.get("rows", ())) for block in model["blocks"] for f in block["factors"])
        return BUDGET + PER_VARIABLE * len(model["variables"]) + 20 * rows
    except (TypeError, KeyError, AttributeError):
        return BUDGET  # There is no model, or one that the kernel will refuse.


def statement_of(question: Question) -> Statement:
    model = question.form.exact if question.form else None
    claim = read_claim(question.data["claim"], model, main=True)
    facts = (read_claim(each, model) for each in question.data["assuming"])
    return Statement(model, claim, tuple(facts), question.positive)


def judge(question: Question, model: Model | None, evidence: Json, limit: int) -> Verdict:
    """Put a prover's evidence beside the user's statement, and hand both to the kernel."""
    kind = "witness" if "witness" in evidence else "proof"
    certificate = {"format": kernel.FORMAT, "version": kernel.VERSION, "statement": question.data}
    certificate[kind] = evidence[kind]
    return _exact(question, model, certificate, kernel.replay(certificate, limit))


def _exact(
    question: Question, model: Model | None, certificate: Json, outcome: kernel.Outcome
) -> Verdict:
    status = Status.PROVED if outcome.counterexample is None else Status.REFUTED
    status = Status.VACUOUS if outcome.vacuous else status
    return Verdict(status, exact_scope(outcome, certificate), question, model, certificate, outcome)


def _examined(verdict: Verdict, seed: int, limit: int) -> Verdict:
    """Look for a case that a proof speaks of. With none, try to show that there can be none."""
    outcome = verdict._outcome
    if outcome is None or verdict.status is not Status.PROVED:
        return verdict
    if not seems_empty(outcome.statement, seed):
        return verdict
    with suppress(CertificateError):
        if steps := with_share(Goal.start(outcome.statement, Budget(limit)), 1, proof_of_vacuity):
            return judge(verdict._question, verdict._model, {"proof": steps}, REPLAY * limit)
    note = (
        "No case was found that is admissible, meets the assumptions, and gives the claim a value "
        "and a possible context. So it may hold only vacuously."
    )
    scope = f"{verdict.scope[:-1]}, but perhaps vacuously."
    return replace(verdict, scope=scope, _notes=(note,), perhaps_vacuous=True)


def _why(limits: tuple[str, ...], budget: int, method: str) -> str:
    if method == "numeric":
        return "the exact route was not asked for"
    if not limits:
        return "no rule proves it, and the search found no exact counterexample"
    what, over, _ = limits[-1].partition(" passed the budget")
    return (
        f"{what} passed the budget of {budget:,} units of work, so try a larger budget"
        if over
        else what
    )


def _by_draws(
    question: Question, own: Model | None, statement: Statement, seed: int, limit: int, why: str
) -> Verdict:
    from pgmsym.numeric.trials import run_trial
    from pgmsym.provers.rounding import confirm

    def undecided(reason: str) -> Verdict:
        return Verdict(Status.UNKNOWN, f"It is not decided: {why}; and {reason}.", question, own)

    goal = Goal.start(statement, Budget(limit))
    try:
        trial = run_trial(statement, goal.model, seed)
    except LimitError as error:
        return undecided(str(error))
    if trial.suspects:
        if witness := with_share(goal, 1, lambda each: confirm(each, trial.suspects)):
            return judge(question, own, {"witness": witness}, REPLAY * limit)
        return undecided(
            "a numeric draw seems to break it, which exact arithmetic could not confirm"
        )
    if not trial.count:
        return undecided("no numeric draw was admissible, met the assumptions and gave it a value")
    residual = f"the largest relative residual was {trial.largest:.1e}"
    if is_one_distribution(statement.model):
        scope = f"It held in 1 floating-point evaluation of this distribution; {residual}."
    else:
        scope = f"It held in {trial.count:,} numeric draws with seed {seed}; {residual}."
    note = f"This is no proof for every {family(statement)}: {why}."
    if is_one_distribution(statement.model):
        note = f"Floating point is no proof, and {why}."
    return Verdict(Status.TESTED, scope, question, own, _notes=(note,))


def recheck(certificate: Json, *, budget: int | None = None) -> Verdict:
    """Replay a certificate with the kernel alone, or raise `CertificateError`.

    The verdict is about the claim and the model that the certificate holds, so read those. A proof
    is then examined as in `check`: if it can be shown to speak of nothing, it is *vacuous*.

    >>> recheck(check("A _|_ C | B", "A -- B -- C").certificate)
    <Verdict proved: A _|_ C | B>
    """
    _require_options(False, "exact", 0, budget)
    data = certificate.get("statement") if isinstance(certificate, dict) else None
    limit = default_budget(data) if budget is None else int(budget)
    outcome = kernel.replay(certificate, REPLAY * limit)
    certificate = deepcopy(certificate)
    data, model = certificate["statement"], outcome.statement.model
    if model is not None:
        _require_a_distribution(model, limit)
    try:
        form = form_from_blocks(model, states_in(data["model"])) if model else None
        claim, *assuming = map(claim_from, (data["claim"], *data["assuming"]))
    except InputError as error:
        raise CertificateError(f"its statement cannot be read back: {error}") from None
    question = Question(claim, tuple(assuming), data["positive"], form, data)
    return _examined(_exact(question, None, certificate, outcome), 0, limit)


def _require_a_distribution(model: kernel.Model, limit: int) -> None:
    """Refuse a CPD with a row of zeros. A proof from the graph never looks at the rows."""
    law = Law(model, Work(limit))
    with suppress(LimitError):
        for block in model.blocks.values():
            is_given = block.factors and all(isinstance(each, Sparse) for each in block.factors)
            if is_given and len(block.heads) == 1 and not model.normals:
                law.sums(block, law.domains({}))
