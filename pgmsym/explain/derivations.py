"""A derivation to show beside an identity that was proved by multiplying out the CPDs.

The rules of probability divide, so the derivation is for positive distributions. The kernel checks
it too. What covers the zeros is the certificate.
"""

from dataclasses import replace

from pgmsym import kernel
from pgmsym.explain.format import Item
from pgmsym.explain.proofs import in_words
from pgmsym.logic.certificate import all_steps
from pgmsym.logic.codec import write, write_certificate
from pgmsym.logic.definitions import unfolded
from pgmsym.logic.formulas import Relation, intervenes
from pgmsym.logic.steps import Rewrite
from pgmsym.logic.terms import Apply, Event, Intervened, Probability, Term, apply, with_parts
from pgmsym.models.core.form import Form
from pgmsym.provers.attempts import Budget, Steps, with_budget_fraction
from pgmsym.provers.independence.rewriting import by_rewriting, through_a_hidden_variable
from pgmsym.provers.proofs import quick_proof

WORK = 1_000_000
ZEROS = (
    "Zeros do no harm: with each probability written in the entries of the model's tables, the two "
    "sides multiply out to the same, wherever both are defined."
)


def derivation(outcome: kernel.Outcome, form: Form | None) -> list[Item] | None:
    """Find a chain of equalities for an identity of a free model, if its proof has none."""
    statement, proof = outcome.statement, outcome.evidence
    claim, model = statement.claim, statement.model
    if not isinstance(claim, Relation) or claim.op != "=" or not isinstance(proof, tuple):
        return None
    if model is None or not model.is_free or statement.assuming:
        return None
    if any(isinstance(step, Rewrite) for step in all_steps(proof)):
        return None
    sides = (_with_do_inside(unfolded(side)) for side in (claim.left, claim.right))
    plain = Relation(next(sides), "=", next(sides)) if intervenes(claim) else claim
    positive = replace(statement, claim=plain, positive=True, any_states=False)
    if not (steps := with_budget_fraction(kernel.Goal.start(positive, Budget(WORK)), 1, _chain)):
        return None
    (trace,) = kernel.trace(write_certificate(write(positive), tuple(steps)), 10 * WORK)
    said: list[Item] = [(f"By definition, the claim is {plain}.", [])] * (plain != claim)
    if statement.positive:
        return [*said, *in_words(trace, form)]
    return [
        *said,
        ("First suppose that no probability is 0.", in_words(trace, form)),
        (ZEROS, []),
    ]


def _chain(goal: kernel.Goal) -> Steps | None:
    return by_rewriting(goal, quick_proof) or through_a_hidden_variable(goal, quick_proof)


def _with_do_inside(term: Term, do: Event = ()) -> Term:
    """Write out what an intervention applies to, until that is a probability with no condition."""
    match term:
        case Intervened(body, own):
            return _with_do_inside(body, own)
        case Apply("div", (top, Probability((), _))):  # The divisor is 1.
            return _with_do_inside(top, do)
        case Probability(event, condition) if do:
            whole = Intervened(Probability(event + condition), do)
            return (
                apply("div", whole, Intervened(Probability(condition), do)) if condition else whole
            )
    return with_parts(term, lambda part: _with_do_inside(part, do))
