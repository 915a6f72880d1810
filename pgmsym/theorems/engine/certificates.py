"""All that the catalogue reads inside a certificate, or writes into one."""

from pgmsym.checking import Status, Verdict, check, recheck
from pgmsym.explain.text import body
from pgmsym.explain.witnesses import taken
from pgmsym.kernel import Goal
from pgmsym.logic.codec import write
from pgmsym.logic.formulas import Independence, Structure
from pgmsym.logic.steps import Combine, Have, Proof, Step, Use, Witness, WriteOut
from pgmsym.notation import Graph
from pgmsym.provers.attempts import after
from pgmsym.provers.independence.model import by_splitting
from pgmsym.work import Work


def by_algebra(usual: Verdict, via: str) -> Verdict:
    """Prove a rule without the rules: the premises make any joint a product, which splits."""
    if usual.status is not Status.PROVED:
        return usual
    product, premises = Structure("factorizes", Graph(via)), usual.assuming
    # With zeros allowed, multiply the premises' own equations, just as they stand.
    uses = (Use(i, each) for i, each in enumerate(premises) if isinstance(each, Independence))
    lemma: Proof = (Combine(tuple(uses)),)
    if usual.positive and (found := check(product, assuming=premises, positive=True).outcome):
        lemma = found.evidence if isinstance(found.evidence, tuple) else ()
    steps: list[Step] = [Have(product, lemma), WriteOut(len(premises))]
    rest = by_splitting(after(Goal.start(usual.question.statement, Work(10**6)), steps))
    return recheck(usual.certificate | {"proof": write([*steps, *(rest or ())])})


def witness_in_words(verdict: Verdict) -> tuple[str, str]:
    """Give the values that a counterexample gives the symbols, and the two numbers that differ."""
    witness = verdict.outcome and verdict.outcome.evidence
    values = witness.values if isinstance(witness, Witness) else {}
    *_, last = body(verdict)  # It is steps, if an independence is what holds.
    return taken(values) if values else "", last if isinstance(last, str) else ""
