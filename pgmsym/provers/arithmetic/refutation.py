"""Prove any claim by refuting its negation, as in a tableau whose leaves are arithmetic."""

from collections import defaultdict
from collections.abc import Iterable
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
    is_compound,
    mentions,
    negation,
    no_information,
    terms_in,
)
from pgmsym.logic.steps import Assumption, Cases, Contradiction, Definition, Have, Suppose, Termwise
from pgmsym.logic.terms import (
    INCREASING,
    Extreme,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    probabilities_in,
)
from pgmsym.provers.arithmetic import lemmas
from pgmsym.provers.arithmetic.events import regions
from pgmsym.provers.arithmetic.leaves import Leaf, Over, relation_of
from pgmsym.provers.arithmetic.lemmas import Lemma
from pgmsym.provers.arithmetic.logarithms import fixed_logarithms
from pgmsym.provers.arithmetic.sums import about_sums
from pgmsym.provers.arithmetic.wholes import is_whole, wholes_in
from pgmsym.provers.attempts import Prover, Steps, try_step, unless_refused, with_budget_fraction
from pgmsym.provers.saturation import MOST_CELLS, is_saturated
from pgmsym.semantics.algebra import ZERO

# The counts of rows of the linear programs that are tried: before taking cases, at first, at last.
SMALL, QUICK, THOROUGH = range(130), range(350), range(350, 2_100)
MOST_INDEPENDENT = 5  # Variables among which a model's independences are listed.
MOST_SPLITS = 10
MOST_NESTED = 3  # Comparisons term by term.
Numbers = frozenset[int]  # Of facts.


def by_arithmetic(goal: Goal, prove: Prover, parts: Prover, sizes: range) -> Steps | None:
    """Prove a goal. `prove` is a quick prover for lemmas, and `parts` is for the goal's parts."""
    ways = _ways(goal)
    searches = (_Search(prove, parts, over, sizes).proof for over in ways)
    found = (with_budget_fraction(goal, len(ways) - i, each) for i, each in enumerate(searches))
    return next(filter(None, found), None)


def _ways(goal: Goal) -> list[Over]:
    """List the readings of the terms that are worth trying, the most promising first."""
    claims = (goal.claim, *goal.facts)
    names, parts = _variables(claims), [x for each in claims for x in terms_in(each)]
    if not goal.has_states:
        return ["any"]
    if any(map(intervenes, claims)):
        return ["entries"]
    if goal.model.normals:
        is_plain = not any(isinstance(x, Symbol) for x in parts) and len(names) <= MOST_INDEPENDENT
        return ["states", "entries"] if is_plain else ["entries"]
    has_sums = any(is_whole(x) or isinstance(x, MutualInformation) for x in parts)
    has_sums |= any(isinstance(x, Relation) and x.ranging and x.op != "=" for x in goal.facts)
    own: list[Over] = ["states"] * (prod(len(goal.model.states[v]) for v in names) <= MOST_CELLS)
    own += ["entries"] * (not is_saturated(goal.statement))
    compares = any(isinstance(x, Relation) and x.op not in ("=", "!=") for x in atoms(goal.claim))
    own = own if compares and goal.model.is_free else own[::-1]
    return ["any", *own] if has_sums else own


def _variables(claims: Iterable[Formula]) -> list[str]:
    return sorted({name for claim in claims for name, _ in mentions(claim)})


def _branches(fact: Formula) -> bool:
    """Say whether taking a connective apart leaves several cases."""
    return isinstance(fact.denied, And) if isinstance(fact, Not) else isinstance(fact, Or | Implies)


def _is_a_case(fact: Formula) -> bool:
    """Say whether a fact only denies that something is 0, or is less."""
    own = relation_of(fact)
    return own is not None and own.op in ("=", "<=") and own.right == ZERO


def _is_equation(fact: Formula) -> bool:
    return isinstance(fact, Relation) and fact.op == "="


@dataclass
class _Search:
    prove: Prover
    parts: Prover
    over: Over
    sizes: range
    depth: int = 0  # Of the searches that this one is inside.
    outer: frozenset[Formula] = frozenset()  # What those supposed, which is of no use to this one.
    compares: bool = True  # It may look for lemmas that compare sums term by term.
    _independences: dict[object, list[Lemma]] = field(default_factory=dict)

    def proof(self, goal: Goal) -> Steps | None:
        """Prove a goal by contradiction, unless there is a more direct way."""
        if goal.claim in goal.facts:
            return [Assumption(goal.facts.index(goal.claim))]
        if found := self._directly(goal):
            return found
        if goal.claim == FALSE:
            return self._closed(goal, Numbers(), Numbers())
        supposing = goal.proving(FALSE, negation(goal.claim))
        found = self._closed(supposing, Numbers(), frozenset({len(goal.facts)}))
        return found and [Suppose(), *found]

    def _directly(self, goal: Goal) -> Steps | None:
        """Compare two sums term by term, or prove an independence from facts about entropies."""
        claim, inner = goal.claim, self._inside(goal)
        if isinstance(claim, Relation) and self.depth <= MOST_NESTED:
            binders = Sum | Extreme | Moment if self.over == "any" else Extreme
            has_binder = isinstance(claim.left, binders) or isinstance(claim.right, binders)
            is_monotone = getattr(claim.left, "op", "") in INCREASING
            rest = try_step(goal, Termwise()) if has_binder or is_monotone or self.depth else None
            found = rest and with_budget_fraction(
                rest, 3, lambda x: self.prove(x) or inner.proof(x)
            )
            return [Termwise(), *found] if found else None
        parts = (x for fact in goal.facts for x in terms_in(fact))
        has_entropies = self.over == "any" and any(isinstance(x, MutualInformation) for x in parts)
        if isinstance(claim, Independence) and has_entropies:
            inner = replace(inner, outer=frozenset(x for x in inner.outer if not relation_of(x)))
            steps = inner.proof(goal.proving(lemma := no_information(claim)))
            return steps and [Have(lemma, tuple(steps)), Definition(len(goal.facts))]
        return None

    def _inside(self, goal: Goal) -> "_Search":
        """Make the search for a lemma. Inside a refutation, it leaves that one's cases alone."""
        is_inside = goal.claim == FALSE or negation(goal.claim) in goal.facts
        own = (x for x in goal.facts if is_compound(x) or isinstance(x, Not))
        outer = {x for x in own if is_inside and not _is_a_case(x)}
        return replace(self, depth=self.depth + 1, outer=self.outer | outer)

    def _closed(self, goal: Goal, opened: Numbers, tried: Numbers) -> Steps | None:
        """Refute the facts. Some are `opened` into cases, and some denials `tried` as goals."""
        for i, fact in enumerate(goal.facts):
            if negation(fact) in goal.facts:
                return [Contradiction(i, (Assumption(goal.facts.index(negation(fact))),))]
        waiting = {
            i: fact
            for i, fact in enumerate(goal.facts)
            if i not in opened and fact not in self.outer
        }
        if joined := [i for i, fact in waiting.items() if is_compound(fact)]:
            return self._cases(
                goal, min(joined, key=lambda i: _branches(waiting[i])), opened, tried
            )
        denials = {i: fact.denied for i, fact in waiting.items() if isinstance(fact, Not)}
        for i in sorted(denials.keys() - tried) if not self.depth else ():
            if found := self.parts(own := goal.proving(denials[i])) or self._directly(own):
                return [Contradiction(i, tuple(found))]
        is_discrete = not (goal.has_states and goal.model.normals)
        for i, denied in reversed(denials.items()):
            ranges = isinstance(denied, Relation) and bool(denied.ranging) and is_discrete
            if ranges or isinstance(denied, Independence):
                return self._cases(goal, i, opened, tried.union(denials))
        return self._leaf(goal, MOST_SPLITS, None)

    def _cases(self, goal: Goal, fact: int, opened: Numbers, tried: Numbers) -> Steps | None:
        proofs, is_cell = [], not is_compound(goal.facts[fact])
        if (cases := unless_refused(lambda: kernel.alternatives(goal, goal.facts[fact]))) is None:
            return None
        for added in cases:
            again = tried | {len(goal.facts)} if is_cell else tried
            if not (found := self._closed(goal.knowing(*added), opened | {fact}, again)):
                return None
            proofs.append(tuple(found))
        return [Cases(fact, tuple(proofs))]

    def _leaf(self, goal: Goal, splits: int, given: list[Lemma] | None) -> Steps | None:
        """Refute by one identity, or else by one in each case of a relation."""
        if given is None and self.over == "any" and splits and wholes_in(goal.facts):
            stated = [lemmas.known(x) for x in goal.facts if relation_of(x) and x not in self.outer]
            if case := Leaf(goal, self.over, stated).case(urgent=True):
                return self._split(goal, case, splits, None)  # The lemmas may turn on it.
        given = self._lemmas(goal) if given is None else given
        claims = [each.claim for each in given]
        names = lemmas.entropy_variables(goal, claims) if self.over == "any" else []
        leaf = Leaf(goal, self.over, given, list(lemmas.elemental(claims, names)) if names else [])
        if unless_refused(lambda: leaf.system) is None:
            return None
        urgent = leaf.case(urgent=True)
        case = urgent or leaf.case(urgent=False)
        if case is None or not splits or case in goal.facts:
            return leaf.refutation(range(self.sizes.stop))
        found = leaf.refutation(range(1) if urgent else SMALL)
        if urgent and not found and case.right != ZERO:
            # The denial shows that the case's conditions can occur, but is read after the case.
            conditions = (x.condition for x in probabilities_in(case.difference) if x.condition)
            possible = (Relation(Probability(each), ">", ZERO) for each in conditions)
            prove = replace(self, depth=self.depth + 1, sizes=SMALL).proof
            given = [*given, *(lemmas.proved_by(x, prove) for x in possible if not x.ranging)]
        return found or self._split(goal, case, splits, given)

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
        facts, labels = [x for x in goal.facts if x not in self.outer], self._labels(goal)
        found = [lemmas.known(x) for x in facts if relation_of(x)]
        general = [lemmas.known(x) for x in facts if isinstance(x, Relation) and x.ranging]
        names = [v for v in _variables(x.claim for x in found + general) if v in labels]
        if is_normal := goal.has_states and bool(goal.model.normals):
            names = _variables(facts)
            found += lemmas.variances(goal, names)
        is_listed = self.over != "entries" and len(names) <= MOST_INDEPENDENT
        general += self._among(goal, names if is_listed else [])
        found += [x for each in general for x in lemmas.instances(each, labels, is_normal)]
        if self.over == "any":
            pointwise = replace(self._inside(goal), sizes=QUICK, compares=False)
            inner = pointwise.proof if self.compares else None
            venn = list(regions([each.claim for each in found]))
            found += about_sums(goal, [each.claim for each in found], labels, self.prove, inner)
            found += venn
            if names := lemmas.entropy_variables(goal, [each.claim for each in found]):
                found += map(lemmas.as_information, self._among(goal, names))
                found += lemmas.entropy_bounds(goal, names)
        elif not self.depth and not is_normal and any(map(_is_equation, facts)):
            found += self._logarithms(goal, found)
        found += lemmas.tangents(list(filter(relation_of, facts)))
        return list({each.claim: each for each in reversed(found)}.values())[::-1]

    def _logarithms(self, goal: Goal, given: list[Lemma]) -> list[Lemma]:
        prove = replace(self._inside(goal), sizes=QUICK).proof
        found = fixed_logarithms(Leaf(goal, self.over, given), prove)
        return unless_refused(lambda: list(found)) or []

    def _labels(self, goal: Goal) -> dict[str, list[str]]:
        """List each variable's states: the model's own, or on any state spaces those named."""
        if self.over != "any":
            return {name: list(states) for name, states in goal.model.states.items()}
        labels = defaultdict[str, list[str]](list)
        for name, label in sorted(
            {(v, s) for x in goal.facts for v, s in mentions(x) if s is not None}
        ):
            labels[name].append(label)
        return labels

    def _among(self, goal: Goal, names: list[str]) -> list[Lemma]:
        sources = (x for x in goal.facts if not relation_of(x) and not isinstance(x, Not))
        if (key := (tuple(names), tuple(sources))) not in self._independences:
            self._independences[key] = lemmas.independences(goal, names, self.prove)
        return self._independences[key]
