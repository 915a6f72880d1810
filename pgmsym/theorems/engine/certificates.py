"""All that the catalogue reads inside a certificate, or takes from the checker's explanations."""

from pgmsym.checking import Status, Verdict, check, recheck
from pgmsym.checking.prose import explanation
from pgmsym.checking.prose.witnesses import taken
from pgmsym.notation import Structure

failing_trail = explanation.failing_trail


def by_algebra(usual: Verdict, via: str) -> Verdict:
    """A rule, proved without the rules: the premises make any joint a product, which splits."""
    if usual.status is not Status.PROVED or (certificate := usual.certificate) is None:
        return usual
    product = Structure("factorizes", via)
    first = check(product, assuming=usual.assuming, positive=usual.positive)
    second = check(usual.claim, assuming=[product]).certificate or {}
    lemma = (first.certificate or {})["proof"]
    if not usual.positive:  # Multiply the premises' own equations, just as they stand.
        premises = enumerate(certificate["statement"]["assuming"])
        lemma = [
            {"rule": "multiply", "uses": [{"fact": i, "independence": x} for i, x in premises]}
        ]
    certificate["proof"] = [
        {"rule": "have", "claim": second["statement"]["assuming"][0], "proof": lemma},
        second["proof"][0] | {"fact": len(usual.assuming)},
    ]
    return recheck(certificate)


def witness_in_words(verdict: Verdict) -> tuple[str, str]:
    """The values that a counterexample gives the symbols, and the two numbers that differ."""
    values = (verdict.certificate or {})["witness"].get("values")
    *_, last = explanation.body(verdict)  # It is steps, if an independence is what holds.
    return taken(values) if values else "", last if isinstance(last, str) else ""
