"""Check a written proof line by line. The kernel has accepted each line that stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from flint import fmpq

from pgmsym.checking import Status, Verdict, check
from pgmsym.checking.statements import ClaimLike, read_assumptions
from pgmsym.errors import InputError, LimitError
from pgmsym.logic.formulas import (
    Formula,
    Independence,
    Relation,
    Structure,
    is_compound,
    mentions,
    terms_in,
)
from pgmsym.logic.terms import Apply, Probability, Sum, Symbol
from pgmsym.notation.ambiguity.claims import require_plain_claims
from pgmsym.notation.parser import Proportion, bare_in, parse_claim, quoted_in
from pgmsym.notation.proofs import WrittenProof, WrittenStep, parse_proof
from pgmsym.provers.independence.derivations import GRAPHOID
from pgmsym.written.justification import (
    fewest_rules,
    follows,
    rule_applies,
    same,
    separates,
    skips_steps,
    spells_out,
)
from pgmsym.written.report import Fault, ProofReport

_MARKABLE = fmpq | Symbol | Apply | Probability | Sum
_FOLLOWS = (Status.PROVED, Status.VACUOUS)  # Anything follows from premises that nothing meets.


class _Faulty(Exception):
    def __init__(self, fault: Fault, message: str, evidence: Verdict | None = None) -> None:
        self.fault, self.message, self.evidence = fault, message, evidence


class _Unsupported(_Faulty):
    """The reason does not give the line, which may have a worse fault than that."""


@dataclass
class _Line:
    claims: list[Formula] = field(default_factory=list)  # What it has shown.
    grounds: list[Formula] = field(default_factory=list)  # What its equalities rest on.


def check_proof(
    text: str,
    claim: ClaimLike | None = None,
    *,
    assuming: ClaimLike | Iterable[ClaimLike] = (),
    positive: bool = False,
) -> ProofReport:
    """Find the first line of a proof that does not follow from what it cites.

    Give the claim and the assumptions here, or in the text on lines that start with ``Prove:``
    and ``Assume:``. The text cannot add to those given here. With neither, the lines marked
    *given* are the assumptions, and the last line is the claim.

    Parameters
    ----------
    text
        The proof: numbered lines, each with a claim and its reason.
    claim
        What it must prove.
    assuming, positive
        What it may assume: some claims, and that no cell has probability 0.

    Returns
    -------
    ProofReport
        True if every line stands, and otherwise with the first fault.

    Examples
    --------
    >>> report = check_proof('''
    ...     1. A _|_ B, D | C    given
    ...     2. A _|_ B | C, D    by decomposition from 1
    ... ''')
    >>> print(report)
    Line 2: true, but not by that rule.
    A _|_ B | C, D does not follow from A _|_ B, D | C by decomposition. It follows by weak union.
    """
    proof = parse_proof(text)
    goal, assumed = None if claim is None else parse_claim(claim), read_assumptions(assuming)
    _require_plain(text, proof, [*assumed, *([] if goal is None else [goal])])
    marker = _set_up(proof, goal, assumed, positive)
    step = None
    try:
        marker.require_header(proof)
        for step in proof.steps:
            marker.accept(step)
        step = None
        shown = (each for line in marker.lines.values() for each in line.claims)
        if not any(same(marker.goal, each) for each in shown):
            raise _Faulty(
                Fault.INCOMPLETE, f"Every line is right, but none of them is {marker.goal}."
            )
    except _Faulty as found:
        return marker.report(found.fault, step and step.label, found.message, found.evidence)
    except LimitError as error:
        why = f"It is too large to follow: {error}."
        return marker.report(Fault.UNDECIDED, step and step.label, why)
    except InputError as error:
        raise InputError(
            f"In row {step.row} of the proof: {error}" if step else str(error)
        ) from None
    return marker.report()


def _require_plain(text: str, proof: WrittenProof, given: list[Formula]) -> None:
    """Read the whole proof's names together, since a line may respell those of another."""
    claims = [*given, *proof.assuming, *([] if proof.goal is None else [proof.goal])]
    claims += [each for step in proof.steps for each in (step.claim, *step.uses)]
    for claim in claims:
        _require_markable(claim)
    words = {word for claim in claims for pair in mentions(claim) for word in pair if word}
    exact = {word for claim in given for pair in mentions(claim) for word in pair} - bare_in(given)
    require_plain_claims(claims, words - exact - quoted_in(text))


def _require_markable(claim: Formula) -> None:
    """Refuse what could hide a step, such as the goal joined to itself, or written in entropies."""
    is_joined = is_compound(claim) or isinstance(claim, Proportion)
    if is_joined or not all(isinstance(x, _MARKABLE) for x in terms_in(claim)):
        raise InputError(
            f"{claim} cannot be a line of a written proof. A line is one independence, one "
            "structure claim, or one relation between probabilities such as P(A=1, B | C)."
        )


def _set_up(
    proof: WrittenProof, claim: Formula | None, assuming: tuple[Formula, ...], positive: bool
) -> "_Marker":
    if claim is None and not assuming:
        assuming, positive = proof.assuming, positive or proof.positive
        if not assuming and proof.goal is None:
            given = (s for s in proof.steps[:-1] if s.rules == {"given"} and not s.cites)
            assuming = tuple(s.claim for s in given)
    last = proof.steps[-1].claim
    start = next(step.claim for step in reversed(proof.steps) if not step.continues)
    if isinstance(start, Relation) and isinstance(last, Relation):
        last = Relation(start.left, last.op, last.right)
    goal = claim or proof.goal or last
    names = {name for each in (goal, *(x.claim for x in proof.steps)) for name, _ in mentions(each)}
    return _Marker(goal, assuming, positive or any(_is_positivity(x, names) for x in assuming))


def _is_positivity(claim: Formula, names: set[str]) -> bool:
    """Recognize ``P(A,B,C) > 0``, with every variable of the proof."""
    match claim:
        case Relation(Probability(event, ()), ">", fmpq() as value) if value == 0:
            return names <= {name for name, label in event if label is None}
    return False


@dataclass
class _Marker:
    goal: Formula
    assuming: tuple[Formula, ...]
    positive: bool
    lines: dict[str, _Line] = field(default_factory=dict)
    verdicts: list[Verdict] = field(default_factory=list)
    chain: tuple[Relation, list[Formula]] | None = None  # From its first expression to its latest.

    def report(self, *fault: Any) -> ProofReport:
        return ProofReport(self.goal, self.assuming, self.positive, tuple(self.verdicts), *fault)

    def require_header(self, proof: WrittenProof) -> None:
        for each in proof.assuming:
            if not self._is_assumed(each):
                raise _Faulty(Fault.UNJUSTIFIED, f"It assumes {each}, which was not given.")
        if proof.goal is not None and not same(proof.goal, self.goal):
            raise _Faulty(
                Fault.INCOMPLETE, f"It sets out to prove {proof.goal}, but the goal is {self.goal}."
            )

    def _is_assumed(self, claim: Formula) -> bool:
        return any(same(claim, each) for each in self.assuming)

    def _shown(self) -> list[Formula]:
        return [*self.assuming, *(claim for line in self.lines.values() for claim in line.claims)]

    def _check(
        self, claim: Formula, premises: Sequence[Formula], positive: bool = False
    ) -> Verdict:
        # A copy is not read again as text: alone, one line may seem more ambiguous than it is.
        claim, unique = replace(claim), list(map(replace, dict.fromkeys(premises)))
        return check(claim, assuming=unique, positive=positive or self.positive, method="exact")

    def _needs_positivity(self, claim: Formula, premises: Sequence[Formula]) -> bool:
        """Say whether a claim that does not follow would, if positivity were assumed."""
        return not self.positive and self._check(claim, premises, True).status is Status.PROVED

    def accept(self, step: WrittenStep) -> None:
        grounds = [step.claim]
        if not self._is_assumed(step.claim):
            try:
                cited, grounds = self._cited(step := self._with_sources(step))
                self.verdicts.append(self._justified(step, cited, grounds))
            except _Unsupported as found:
                raise self._diagnosis(step.claim, found.fault, found.message) from None
        line = self.lines.setdefault(step.label, _Line())
        line.claims.append(step.claim)
        if isinstance(step.claim, Relation):
            line.grounds += grounds
            self._extend_chain(step, step.claim, grounds, line)

    def _with_sources(self, step: WrittenStep) -> WrittenStep:
        """Fill in the lines that a reason leaves to the reader.

        "By assumption 1" cites no line. An equality that names a rule and no line, and is no law
        of probability, may be the definition of a line above, or algebra on the equalities there.
        """
        if "given" in step.rules:
            numbers = {str(i + 1) for i in range(len(self.assuming))} - self.lines.keys()
            return replace(step, cites=tuple(x for x in step.cites if x not in numbers))
        is_open = step.rules and step.rules <= {"definition", "algebra"}
        if not is_open or step.cites or step.uses or not isinstance(step.claim, Relation):
            return step
        if self._check(step.claim, []).status is not Status.REFUTED:
            return step
        if "definition" in step.rules:
            shown = (each for each in self._shown() if isinstance(each, Independence))
            if uses := tuple(each for each in shown if spells_out(step.claim, each)):
                return replace(step, uses=uses)
        equalities = (x for x, line in self.lines.items() if isinstance(line.claims[-1], Relation))
        return replace(step, cites=tuple(x for x in equalities if x != step.label))

    def _cited(self, step: WrittenStep) -> tuple[list[Formula], list[Formula]]:
        """The statements that the reason names, and those together with what they rest on."""
        for label in step.cites:
            if label not in self.lines or label == step.label:
                raise _Unsupported(
                    Fault.UNJUSTIFIED, f"It cites {label}, which is not an earlier line."
                )
        for each in step.uses:
            held = isinstance(each, Independence) and follows(
                each, self._shown(), ["decomposition"]
            )
            if not held and not any(spells_out(fact, each) for fact in self._shown()):
                raise _Unsupported(Fault.UNJUSTIFIED, f"It uses {each}, which has not been shown.")
        lines = [self.lines[label] for label in step.cites]
        cited = [*step.uses, *(claim for line in lines for claim in reversed(line.claims))]
        cited += self.assuming if "given" in step.rules else []
        if step.rules & {"factorization", "separation"} and not cited:
            cited += [each for each in self._shown() if isinstance(each, Structure)]
        if "independence" in step.rules and isinstance(step.claim, Relation) and not cited:
            cited += [each for each in self._shown() if isinstance(each, Independence)]
        if not cited and step.rules - {"independence"} and not isinstance(step.claim, Relation):
            cited = self._shown()  # The rule is named, and its lines are left to the reader.
        return cited, [*cited, *(each for line in lines for each in line.grounds)]

    def _justified(
        self, step: WrittenStep, cited: list[Formula], grounds: list[Formula]
    ) -> Verdict:
        claim, rules = step.claim, step.rules - {"given", "independence"}
        bare = not rules and not step.cites and not step.uses
        premises = (each for label in step.cites for each in self.lines[label].claims)
        worked = not all(map(self._is_assumed, premises))
        is_restated = bare and same(claim, self.goal)
        if is_restated or (not worked and skips_steps(claim, self.goal, cited)):
            raise _Unsupported(
                Fault.RESTATES_GOAL, f"{claim} is the goal. Show the steps that lead to it."
            )
        if isinstance(claim, Independence):
            if bare and "given" in step.rules:
                raise _Unsupported(Fault.UNJUSTIFIED, f"{claim} is not one of the assumptions.")
            if not rules:
                raise _Unsupported(Fault.UNJUSTIFIED, f"{claim} names no rule.")
            return self._independence(claim, rules, cited)
        source = "; ".join(map(str, dict.fromkeys(cited))) or "the rules of probability alone"
        if not rule_applies(claim, cited, rules):
            message = f"{claim} does not follow from {source} by {_listed(rules) or 'definition'}."
            raise _Unsupported(Fault.WRONG_RULE, message)
        verdict = self._check(claim, grounds)
        if verdict.status in _FOLLOWS:
            return verdict
        if verdict.status is Status.UNKNOWN:
            raise _Unsupported(
                Fault.UNDECIDED, f"{claim} could not be derived from {source}, nor refuted."
            )
        if self._needs_positivity(claim, grounds):
            message = f"{claim} follows from {source} only if no probability is 0."
            raise _Faulty(Fault.NEEDS_POSITIVITY, message, verdict)
        advice = " If it uses an assumption, name that after 'by'." * bool(self.assuming and bare)
        message = f"{claim} does not follow from {source}.{advice}"
        raise _Unsupported(Fault.WRONG_RULE, message)

    def _independence(
        self, claim: Independence, rules: frozenset[str], cited: list[Formula]
    ) -> Verdict:
        premises = list(cited)
        if "definition" in rules:
            premises += [claim] if any(spells_out(fact, claim) for fact in cited) else []
        if "separation" in rules:
            premises += [claim] if any(separates(fact, claim) for fact in cited) else []
        allowed = rules & GRAPHOID
        if follows(claim, premises, allowed if self.positive else allowed - {"intersection"}):
            if (verdict := self._check(claim, cited)).status in _FOLLOWS:
                return verdict
            raise _Unsupported(Fault.UNDECIDED, verdict.scope)
        if follows(claim, premises, allowed):
            verdict = self._check(claim, self.assuming)
            message = "Intersection holds only if no probability is 0, and that is not assumed."
            evidence = verdict if verdict.status is Status.REFUTED else None
            raise _Faulty(Fault.NEEDS_POSITIVITY, message, evidence)
        better = fewest_rules(claim, cited, self.positive)
        hint = "" if better is None else f" It follows by {_listed(better or ['symmetry'])}."
        source = " and ".join(map(str, dict.fromkeys(cited))) or "nothing"
        message = f"{claim} does not follow from {source} by {_listed(rules)}.{hint}"
        raise _Unsupported(Fault.WRONG_RULE, message)

    def _extend_chain(
        self, step: WrittenStep, link: Relation, grounds: list[Formula], line: _Line
    ) -> None:
        """Equality is transitive only where the middle is defined, so check the two ends too."""
        if not step.continues or self.chain is None:
            self.chain = link, list(grounds)
            return
        whole, grounds = Relation(self.chain[0].left, link.op, link.right), self.chain[1] + grounds
        verdict = self._check(whole, grounds)
        if verdict.status is Status.REFUTED:
            message = (
                f"Each link holds, but {whole} does not: where a middle term is undefined, the "
                "chain breaks."
            )
            raise _Faulty(
                Fault.FALSE if self.positive else Fault.NEEDS_POSITIVITY, message, verdict
            )
        if verdict.status not in _FOLLOWS:
            raise _Faulty(Fault.UNDECIDED, f"Each link holds, but {whole} could not be confirmed.")
        self.chain = whole, grounds
        self.verdicts.append(verdict)
        line.claims.append(whole)
        line.grounds += grounds

    def _diagnosis(self, claim: Formula, otherwise: Fault, message: str) -> _Faulty:
        """A line that is not justified may be false, true only with positivity, or just true."""
        verdict = self._check(claim, self.assuming)
        if verdict.status is Status.REFUTED:
            if self._needs_positivity(claim, self.assuming):
                message += " It holds only if no probability is 0."
                return _Faulty(Fault.NEEDS_POSITIVITY, message, verdict)
            message = f"{claim} does not follow from the assumptions. Here is a counterexample."
            return _Faulty(Fault.FALSE, message, verdict)
        unsure = verdict.status not in _FOLLOWS and otherwise is Fault.WRONG_RULE
        return _Faulty(Fault.UNJUSTIFIED if unsure else otherwise, message)


def _listed(rules: Iterable[str]) -> str:
    return " and ".join(sorted(rule.replace("_", " ") for rule in rules))
