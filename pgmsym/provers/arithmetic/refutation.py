"""Prove any claim by refuting its negation, as in a tableau whose leaves are arithmetic."""

from dataclasses import dataclass, field, replace
from math import prod

from pgmsym import kernel
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import (
    FALSE,
    And,
    Formula,
    Implies,
    Independence,
    Not,
    Or,
    Relation,
    atoms,
    intervenes,
    mentions,
    negation,
    no_information,
    terms_in,
)
from pgmsym.logic.steps import Assumption, Cases, Contradiction, Definition, Have, Suppose, Termwise
from pgmsym.logic.terms import Extreme, Moment, MutualInformation, Sum, Symbol
from pgmsym.provers.arithmetic import lemmas, sums
from pgmsym.provers.arithmetic.leaves import Leaf, Over, relation_of
from pgmsym.provers.arithmetic.lemmas import Lemma
from pgmsym.provers.attempts import Prover, Steps, try_step, unless_refused, with_budget_fraction
from pgmsym.provers.saturation import MOST_CELLS, is_saturated

# The sizes of the linear programs that are tried: before taking cases, at first, and at last.
SMALL, QUICK, THOROUGH = range(130), range(350), range(350, 2_100)
MOST_INDEPENDENT = 5  # Variables among which a model's independences are listed.
MOST_SPLITS = 10


def by_arithmetic(goal: Goal, prove: Prover, parts: Prover, sizes: range) -> Steps | None:
    """Prove a goal. `prove` is a quick prover for lemmas, and `parts` is for the goal's parts."""
    for over in _ways(goal):
        if found := with_budget_fraction(goal, 2, _Search(prove, parts, over, sizes).proof):
            return found
    return None


def _ways(goal: Goal) -> list[Over]:
    """List the readings of the terms that are worth trying, the most promising first."""
    model, claims = goal.statement.model, (goal.claim, *goal.facts)
    if not goal.has_states or model is None:
        return ["any"]
    if any(map(intervenes, claims)):
        return ["entries"]
    if model.normals:
        is_free = not any(isinstance(x, Symbol) for each in claims for x in terms_in(each))
        return (
            ["states", "entries"]
            if is_free and len(_variables(claims)) <= MOST_INDEPENDENT
            else ["entries"]
        )
    parts = (x for each in claims for x in terms_in(each))
    general: list[Over] = ["any"] * any(
        sums.is_whole(x) or isinstance(x, MutualInformation) for x in parts
    )
    own: list[Over] = ["states"] * (
        prod(len(model.states[v]) for v in _variables(claims)) <= MOST_CELLS
    )
    own += ["entries"] * (not is_saturated(goal.statement))
    compares = any(isinstance(x, Relation) and x.op not in "!=" for x in atoms(goal.claim))
    return general + (own if compares and model.is_free else own[::-1])


def _variables(claims: tuple[Formula, ...]) -> list[str]:
    return sorted({name for claim in claims for name, _ in mentions(claim)})


@dataclass
class _Search:
    prove: Prover
    parts: Prover
    over: Over
    sizes: range
    depth: int = 0  # Of the comparisons term by term that this one is inside.
    outer: frozenset[Formula] = frozenset()  # The facts about whole sums around it.
    _independences: dict[object, list[Lemma]] = field(default_factory=dict)

    def proof(self, goal: Goal) -> Steps | None:
        """Prove a goal by contradiction, unless it can be compared term by term."""
        if found := self._termwise(goal) or self._by_information(goal):
            return found
        if goal.claim == FALSE:
            return self._closed(goal, frozenset())
        supposing = goal.proving(FALSE, negation(goal.claim))
        tried = frozenset({(len(goal.facts), "proof")})  # That would be the goal again.
        found = self._closed(supposing, tried)
        return found and [Suppose(), *found]

    def _termwise(self, goal: Goal) -> Steps | None:
        claim = goal.claim
        if not isinstance(claim, Relation) or self.depth > 3:
            return None
        binders = Extreme if self.over != "any" else Sum | Extreme | Moment
        if not isinstance(claim.left, binders) and not isinstance(claim.right, binders):
            return None
        rest, inner = try_step(goal, Termwise()), replace(self, depth=self.depth + 1)
        found = rest and with_budget_fraction(rest, 3, inner._any_proof)
        return [Termwise(), *found] if found else None

    def _any_proof(self, goal: Goal) -> Steps | None:
        return self.prove(goal) or self.proof(goal)

    def _by_information(self, goal: Goal) -> Steps | None:
        """Prove an independence from facts about entropies."""
        has_entropies = any(
            isinstance(x, MutualInformation) for fact in goal.facts for x in terms_in(fact)
        )
        if self.over != "any" or not isinstance(goal.claim, Independence) or not has_entropies:
            return None
        lemma = no_information(goal.claim)
        found = replace(self, depth=self.depth + 1).proof(goal.proving(lemma))
        return [Have(lemma, tuple(found)), Definition(len(goal.facts))] if found else None

    def _closed(self, goal: Goal, done: frozenset[tuple[int, str]]) -> Steps | None:
        """Refute the facts. `done` says which have been taken apart, or tried as goals."""
        facts = list(enumerate(goal.facts))
        for i, fact in facts:
            if negation(fact) in goal.facts:
                return [Contradiction(i, (Assumption(goal.facts.index(negation(fact))),))]
        waiting = [(i, fact) for i, fact in facts if (i, "cases") not in done]
        for i, fact in sorted(waiting, key=lambda pair: _branches(pair[1])):
            if _branches(fact) < 3:
                return self._cases(goal, i, done)
        denials = [(i, fact.denied) for i, fact in waiting if isinstance(fact, Not)]
        for i, denied in (
            pair for pair in denials if (pair[0], "proof") not in done and not self.depth
        ):
            own, done = goal.proving(denied), done | {(i, "proof")}
            if found := self.parts(own) or self._termwise(own) or self._by_information(own):
                return [Contradiction(i, tuple(found))]
        for i, denied in reversed(denials):
            is_real = goal.has_states and bool(goal.model.normals)
            if isinstance(denied, Independence) or (getattr(denied, "ranging", ()) and not is_real):
                return self._cases(goal, i, done)
        return self._leaf(goal, MOST_SPLITS)

    def _cases(self, goal: Goal, fact: int, done: frozenset[tuple[int, str]]) -> Steps | None:
        proofs = []
        for added in kernel.alternatives(goal, goal.facts[fact]):
            own, new = goal.knowing(*added), range(len(goal.facts), len(goal.facts) + len(added))
            is_cell = _branches(goal.facts[fact]) == 3
            seen = {(fact, "cases"), *((i, "proof") for i in new if is_cell)}
            if not (found := self._closed(own, done | seen)):
                return None
            proofs.append(tuple(found))
        return [Cases(fact, tuple(proofs))]

    def _leaf(self, goal: Goal, splits: int, given: list[Lemma] | None = None) -> Steps | None:
        """Refute by one identity, or else by one in each case of a relation."""
        if given is None and self.over == "any" and sums.wholes_in(goal.facts):
            stated = [lemmas.known(x) for x in goal.facts if relation_of(x) and x not in self.outer]
            if splits and (case := Leaf(goal, self.over, stated).case(urgent=True)):
                return self._split(goal, case, splits, None)  # The lemmas may turn on it.
        given = self._lemmas(goal) if given is None else given
        claims = [each.claim for each in given]
        names = lemmas.entropy_variables(goal, claims) if self.over == "any" else []
        leaf = Leaf(goal, self.over, given, list(lemmas.elemental(claims, names)) if names else [])
        if unless_refused(lambda: leaf.system) is None:
            return None
        urgent = leaf.case(urgent=True)
        case = urgent or leaf.case(urgent=False)
        case = case if splits and case not in goal.facts else None
        if found := leaf.refutation(range(1) if urgent else SMALL if case else QUICK):
            return found
        if case is None:
            return leaf.refutation(self.sizes) if self.sizes != QUICK else None
        return self._split(goal, case, splits, given)

    def _split(
        self, goal: Goal, case: Relation, splits: int, given: list[Lemma] | None
    ) -> Steps | None:
        branches = []
        for fact in (Not(case), case):
            more = None if given is None else [*given, lemmas.known(fact)]
            if not (found := self._leaf(goal.proving(FALSE, fact), splits - 1, more)):
                return None
            branches.append(found)
        return [Have(case, (Suppose(), *branches[0])), *branches[1]]

    def _lemmas(self, goal: Goal) -> list[Lemma]:
        """List the facts in which nothing ranges, and what may help with them."""
        model, own = (
            goal.statement.model,
            [lemmas.known(x) for x in goal.facts if x not in self.outer],
        )
        ground = [each for each in own if relation_of(each.claim)]
        stated = [fact for fact in goal.facts if relation_of(fact) or isinstance(fact, Relation)]
        labels: dict[str, list[str]] = {}
        for name, label in sorted(
            {x for fact in goal.facts for x in mentions(fact) if x[1] is not None}
        ):
            labels.setdefault(name, []).append(label or "")
        if model and self.over != "any":
            labels = {name: list(states) for name, states in model.states.items()}
        general = [each for each in own if isinstance(each.claim, Relation) and each.claim.ranging]
        names = [name for name in _variables(tuple(stated)) if name in labels]
        if self.over == "entries" or len(names) > MOST_INDEPENDENT:
            names = []
        if is_normal := bool(model and model.normals):
            names = _variables(goal.facts) if self.over == "states" else []
            ground += lemmas.variances(goal, _variables(goal.facts))
        general += self._among(goal, names)
        ground += [x for each in general for x in lemmas.instances(each, labels, is_normal)]
        if self.over == "any":
            own_sums = (x for x in goal.facts if isinstance(x, Not) and sums.wholes_in([x]))
            denied = frozenset(
                x
                for x in own_sums
                if getattr(x.denied, "op", "") != "<=" or getattr(x.denied, "right", 1) != 0
            )
            inner = replace(self, depth=self.depth + 1, sizes=QUICK, outer=denied)
            ground += sums.about_sums(
                goal, ground, labels, self.prove, inner.proof if self.depth < 1 else None
            )
            if names := lemmas.entropy_variables(goal, [each.claim for each in ground]):
                ground += [
                    x for each in self._among(goal, names) for x in lemmas.as_information(each)
                ]
                ground += lemmas.entropy_bounds(goal, names)
        ground += lemmas.tangents([each.claim for each in ground if each.claim in goal.facts])
        return list({each.claim: each for each in reversed(ground)}.values())[::-1]

    def _among(self, goal: Goal, names: list[str]) -> list[Lemma]:
        sources = (
            fact for fact in goal.facts if not relation_of(fact) and not isinstance(fact, Not)
        )
        if (key := (tuple(names), tuple(sources))) not in self._independences:
            self._independences[key] = lemmas.independences(goal, names, self.prove)
        return self._independences[key]


def _branches(fact: Formula) -> int:
    """Rank a fact: 1 if taking it apart leaves one case, 2 if several, and 3 if it is no compound."""
    match fact:
        case And() | Not(Or() | Implies() | Not()):
            return 1
        case Or() | Implies() | Not(And()):
            return 2
    return 3
