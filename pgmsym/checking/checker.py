"""`check` and `recheck`. Only the kernel's word becomes *proved*, *vacuous* or *refuted*."""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from numbers import Integral

from pgmsym import kernel
from pgmsym.checking.floats import holds_by_rounding, real_failure
from pgmsym.checking.scope import exact_scope, family, is_one_distribution
from pgmsym.checking.statements import (
    ClaimLike,
    Question,
    as_model,
    build_question,
    question_of,
    read_assumptions,
)
from pgmsym.checking.verdict import Status, Verdict
from pgmsym.errors import BudgetError, CertificateError, InputError, LimitError, UndefinedError
from pgmsym.jsondata import Unchecked
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import FORMAT, Evidence, Statement, Vacuity, all_steps
from pgmsym.logic.codec import write_certificate
from pgmsym.logic.formulas import Not, Relation, is_map
from pgmsym.logic.model import BlockModel
from pgmsym.logic.steps import FailsAt, Map, Witness
from pgmsym.models import Model
from pgmsym.models.core.entries import require_nonnegative, rounding_in
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import require_mass
from pgmsym.models.core.templates import Template
from pgmsym.notation.graph import GraphLike
from pgmsym.notation.numbers import read_seed
from pgmsym.notation.parser import parse_claim
from pgmsym.provers import guess, search
from pgmsym.provers.attempts import Budget, with_budget_fraction
from pgmsym.provers.vacuity import examine, is_defined_somewhere
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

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
    claim
        An independence, a dependence, an identity, a comparison or a structure claim.
    model
        A model, or a graph, which stands for its free network. With none, the claim is about
        every distribution on finite state spaces. A model in time is unrolled as far as it needs.
    assuming, positive
        Keep to the values at which these claims hold, or at which no cell has probability 0.
    method
        ``"exact"`` never says *tested*. ``"numeric"`` starts with the draws, so never says
        *proved*. ``"auto"`` turns to the draws when the exact route fails.
    seed
        For the points that are tried as counterexamples.
    budget
        The work allowed for each stage of the search, in table cells and polynomial terms.

    Returns
    -------
    Verdict
        With a proof, a counterexample, or the reason why there is neither.

    Raises
    ------
    InputError
        If the claim cannot be read, does not fit the model, or is defined nowhere.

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
    question = build_question(parsed, own, assumed, positive)
    usual = default_budget(question.data)
    allowed = usual if budget is None else int(budget)
    verdict = _decide(question, method, int(seed), allowed, max(usual, allowed))
    if own is not None and rounding_in(own) and verdict.outcome is not None:
        return _allowing_for_rounding(verdict, own, method, int(seed), max(usual, allowed))
    return verdict


def _decide(question: Question, method: str, seed: int, allowed: int, limit: int) -> Verdict:
    statement, limits = question.statement, tuple[LimitError, ...]()
    try:
        if method != "numeric":
            if guessed := guess(statement, allowed):
                with suppress(CertificateError):
                    return replay_evidence(question, guessed, allowed)
            found = search(statement, allowed, seed)
            if found.evidence is not None:
                verdict = replay_evidence(question, found.evidence, REPLAY * limit)
                verdict = _examined(verdict, seed, limit, allowed)
                if verdict.perhaps_vacuous and not is_defined_somewhere(statement, limit // 10):
                    raise UndefinedError("the claim is defined nowhere")
                return verdict
            limits = found.limits
        if method != "exact" and _has_draws(statement):
            return _by_draws(question, seed, limit, _why(limits, allowed, method))
    except UndefinedError:
        raise InputError(
            f"{question.claim} is defined nowhere: it always divides by 0, conditions on an "
            f"impossible event, or takes a logarithm or a root that does not exist."
        ) from None
    except LimitError as error:
        limits = (error,)
    except CertificateError as error:
        raise InputError(f"{question.claim} cannot be checked on this model: {error}.") from None
    if method == "numeric" and not limits:
        scope = "Numeric draws need a model, and a claim about one distribution at a time."
        return Verdict(Status.UNKNOWN, scope, question)
    why = _why(limits, allowed, "exact")
    return Verdict(Status.UNKNOWN, f"It is not decided: {why}.", question)


def replay_evidence(question: Question, evidence: Evidence, limit: int) -> Verdict:
    """Put a prover's evidence beside the user's statement, and hand both to the kernel.

    A proof on free factors is first offered for any state spaces, which the kernel may refuse.
    """
    certificate, model = write_certificate(question.data, evidence), question.statement.model
    if model is not None and model.is_free and isinstance(evidence, tuple):
        general = certificate | {"statement": question.data | {"any_states": True}}
        with suppress(CertificateError):
            return _exact(question, general, kernel.replay(general, limit))
    return _exact(question, certificate, kernel.replay(certificate, limit))


def _exact(question: Question, certificate: Unchecked, outcome: kernel.Outcome) -> Verdict:
    return Verdict(Status(outcome.finding), exact_scope(outcome), question, outcome, certificate)


def _examined(verdict: Verdict, seed: int, limit: int, allowed: int) -> Verdict:
    """Look for a case that a proof speaks of. With none, try to show that there can be none."""
    statement = verdict.question.statement
    proof = verdict.outcome and verdict.outcome.evidence
    if verdict.status is not Status.PROVED or not isinstance(proof, tuple):
        return verdict
    with suppress(CertificateError):
        if not (found := examine(statement, proof, seed, allowed)):
            return verdict
        if isinstance(found, Vacuity):
            return replay_evidence(verdict.question, found, REPLAY * limit)
    note = (
        "No case was found that is admissible, meets the assumptions, and gives the claim a value "
        "and a possible context. So it may hold only vacuously."
    )
    scope = f"{verdict.scope[:-1]}, but perhaps vacuously."
    return replace(verdict, scope=scope, notes=(note,), perhaps_vacuous=True)


def _has_draws(statement: Statement) -> bool:
    return statement.model is not None and not is_map(statement.claim)


def _allowing_for_rounding(
    verdict: Verdict, own: Model, method: str, seed: int, limit: int
) -> Verdict:
    """Withdraw an exact verdict that turns on a gap which the model's floats explain."""
    question = verdict.question
    why = (
        "it turns on a gap that the rounding of the model's floats explains, so give the entries "
        'as fractions or text, such as "0.1234*0.5678", for an exact verdict'
    )
    found = Verdict(Status.UNKNOWN, f"It is not decided: {why}.", question)
    if verdict.status is not Status.REFUTED:
        if not _is_proved_by_rounding(verdict, own, limit):
            return verdict
    elif (real := _really_refuted(verdict, own, limit)) is not None:
        return real
    elif _has_draws(question.statement):
        drawn = _by_draws(question, seed, limit, why)
        if (real := _really_refuted(drawn, own, limit)) is not None:
            return real
        found = drawn if method != "exact" and drawn.status is Status.TESTED else found
    return replace(found, within_rounding=True)


def _really_refuted(verdict: Verdict, own: Model, limit: int) -> Verdict | None:
    """Give the refutation at a cell whose gap is real, if its counterexample has one."""
    match verdict.outcome:
        case kernel.Outcome(
            statement, _, Witness((FailsAt() as at,)) as witness, BlockModel() as point
        ):
            real = real_failure(point, statement.claim, at, rounding_in(own), limit)
            if real is None or real == at:
                return None if real is None else verdict
            moved = replace(witness, proof=(real,))
            return replay_evidence(verdict.question, moved, REPLAY * limit)
    return verdict if verdict.status is Status.REFUTED else None


def _is_proved_by_rounding(verdict: Verdict, own: Model, limit: int) -> bool:
    """A proof turns on a gap where it shows that something fails, or that a relation is strict."""
    failing = list(verdict.assuming) if verdict.vacuous else []
    failing += [verdict.claim.denied] if isinstance(verdict.claim, Not) else []
    if verdict.outcome and isinstance(verdict.outcome.evidence, tuple):
        maps = (step for step in all_steps(verdict.outcome.evidence) if isinstance(step, Map))
        failing += [each.independence for step in maps for each in step.witnesses]
    if any(check(each, own, method="exact").within_rounding for each in failing):
        return True
    claim, model = verdict.question.statement.claim, verdict.question.statement.model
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


def default_budget(statement: Unchecked) -> int:
    """Give a fixed allowance, and one in proportion to the model's own size."""
    try:
        model = statement["model"]
        rows = sum(len(f.get("rows", ())) for block in model["blocks"] for f in block["factors"])
        return BUDGET + PER_VARIABLE * len(model["variables"]) + 20 * rows
    except (TypeError, KeyError, AttributeError):
        return BUDGET  # There is no model, or one that the kernel will refuse.


def _why(limits: tuple[LimitError, ...], budget: int, method: str) -> str:
    if method == "numeric":
        return "the exact route was not asked for"
    if not limits:
        return "no rule proves it, and the search found no exact counterexample"
    if isinstance(last := limits[-1], BudgetError):  # It had only a part of the budget.
        return f"{BudgetError(last.task, budget)}, so try a larger budget"
    return str(last)


def _by_draws(question: Question, seed: int, limit: int, why: str) -> Verdict:
    from pgmsym.numeric.trials import run_trial
    from pgmsym.provers.counterexamples.rounding import confirm

    def undecided(reason: str) -> Verdict:
        return Verdict(Status.UNKNOWN, f"It is not decided: {why}; and {reason}.", question)

    statement = question.statement
    goal = Goal.start(statement, Budget(limit))
    try:
        trial = run_trial(statement, goal.model, seed)
    except LimitError as error:
        return undecided(str(error))
    if trial.suspects:
        if witness := with_budget_fraction(goal, 1, lambda each: confirm(each, trial.suspects)):
            return replay_evidence(question, witness, REPLAY * limit)
        return undecided(
            "a numeric draw seems to break it, which exact arithmetic could not confirm"
        )
    if not trial.count:
        return undecided("no numeric draw was admissible, met the assumptions and gave it a value")
    residual = f"the largest relative residual was {trial.largest:.1e}"
    if is_one_distribution(statement.model):
        scope = f"It held in 1 floating-point evaluation of this distribution; {residual}."
        note = f"Floating point is no proof, and {why}."
    else:
        scope = f"It held in {trial.count:,} numeric draws with seed {seed}; {residual}."
        note = f"This is no proof for every {family(statement)}: {why}."
    return Verdict(Status.TESTED, scope, question, notes=(note,))


def recheck(certificate: Unchecked, *, budget: int | None = None) -> Verdict:
    """Replay a certificate. Only the kernel decides whether it is right.

    The verdict is about the claim and the model that the certificate holds, so read those. A proof
    is then examined as in `check`: if it can be shown to speak of nothing, it is *vacuous*.

    Parameters
    ----------
    certificate
        The JSON data of a `Verdict.certificate`. One of an earlier version is upgraded first.
    budget
        A quarter of the work that the kernel may spend.

    Returns
    -------
    Verdict
        Proved, vacuous or refuted.

    Raises
    ------
    CertificateError
        If the certificate is malformed, or does not establish its statement.

    Examples
    --------
    >>> recheck(check("A _|_ C | B", "A -- B -- C").certificate)
    <Verdict proved: A _|_ C | B>
    """
    _require_options(False, "exact", 0, budget)
    whole = certificate if isinstance(certificate, dict) else {}
    limit = default_budget(whole.get("statement")) if budget is None else int(budget)
    version = whole.get("version")
    if whole.get("format") == FORMAT and type(version) is int and version == 1:
        from pgmsym.checking.upgrade import upgrade  # Only an old certificate needs it.

        statement, evidence = upgrade(certificate, REPLAY * limit)
        verdict = replay_evidence(question_of(statement), evidence, REPLAY * limit)
    else:
        outcome = kernel.replay(certificate, REPLAY * limit)
        verdict = _exact(question_of(outcome.statement), deepcopy(certificate), outcome)
    model, form = verdict.question.statement.model, verdict.question.form
    if model and form and not model.normals:
        with suppress(LimitError):
            _require_a_distribution(model, form, limit)
    return _examined(verdict, 0, limit, limit)


def _require_a_distribution(model: BlockModel, form: Form, limit: int) -> None:
    """Refuse what no constructor would allow. A proof from the graph never looks at the entries."""
    evaluator = ExactEvaluator(model, Work(limit))
    for block in model.blocks.values():
        if len(block.heads) == 1 and 0 < len(block.tables) == len(block.factors):
            evaluator.sums(block, evaluator.domains({}))
    try:
        for entry in form.symbolic:
            require_nonnegative(entry, "an entry")
        require_mass(form, "the factors of a block sum to 0")
    except InputError as error:
        raise CertificateError(f"its model is no distribution: {error}") from None
