"""Prove an independence from others: by the named rules, or else by adding up informations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from pgmsym.errors import LimitError
from pgmsym.graphs.semigraphoids import (
    Reason,
    Triple,
    chain,
    close,
    elementary,
    mask_of,
    members,
    names_of,
    subsets,
    triple,
)
from pgmsym.graphs.structures import every_elementary
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Statement
from pgmsym.logic.formulas import Independence, Structure, mentions
from pgmsym.logic.steps import Assumption, Combine, Graphoid, Have, Information, Step, Use
from pgmsym.provers.attempts import Steps
from pgmsym.provers.independence import derivations
from pgmsym.provers.independence.model import by_structure
from pgmsym.provers.independence.premises import from_one_fact
from pgmsym.provers.independence.structure import ordered_local
from pgmsym.provers.linear import nonnegative_solution
from pgmsym.semantics.separation import connected

MOST_VARIABLES = 12  # Of a statement that the rules are tried on.
MOST_FOR_SHORTEST = 6  # Up to here the derivation is as short as any.
MOST_FOR_INFORMATION = 9
MOST_FROM_MODEL = 6  # Up to here a model's own independences are premises too.


def variables_of(statement: Statement) -> list[str]:
    claims = (statement.claim, *statement.assuming)
    return sorted({name for claim in claims for name, _ in mentions(claim)})


def require_few(variables: list[str]) -> None:
    if len(variables) > MOST_VARIABLES:
        raise LimitError(
            f"reasoning from assumptions is limited to {MOST_VARIABLES} variables, and this has "
            f"{len(variables)}"
        )


@dataclass
class Theory:
    """What the facts say in one context, and the lemmas that have been proved from them."""

    goal: Goal
    context: dict[str, str]
    variables: list[str]
    given: dict[Triple, int | None] = field(default_factory=dict)  # With its fact, if it is one.
    steps: list[Have] = field(default_factory=list)
    numbers: dict[Triple, int] = field(default_factory=dict)

    def encode(self, claim: Independence) -> Triple:
        sets = (each - self.context.keys() for each in claim.sets)
        return triple(*(mask_of(names, self.variables) for names in sets))

    def decode(self, statement: Triple) -> Independence:
        x, y, z = (frozenset(names_of(mask, self.variables)) for mask in statement)
        return Independence(x, y, z, self.context)

    def closure(self, wanted: list[Triple]) -> dict[Triple, Reason]:
        work = self.goal.work
        work.spend(sum(2 ** (x | y).bit_count() for x, y, _ in self.given), "deriving by the rules")
        positive = self.goal.statement.positive
        spend = partial(work.spend, on="deriving by the rules")
        return close(self.given, len(self.variables), positive, wanted, spend)

    def derive(self, wanted: Triple, reasons: dict[Triple, Reason]) -> int:
        """Prove a statement of the closure, and give its number among the facts."""
        if len(self.variables) <= MOST_FOR_SHORTEST:
            costs = {t: int(i is None) for t, i in self.given.items()}
            costs |= dict.fromkeys(self.numbers, 0)
            positive = self.goal.statement.positive
            rules = derivations.GRAPHOID if positive else derivations.SEMIGRAPHOID
            lines = derivations.shortest(costs, wanted, len(self.variables), rules, self.goal.work)
        else:
            known = [*self.numbers, *self.given]
            lines = derivations.from_closure(known, reasons, wanted, self.goal.work)
        for statement, (rule, premises) in derivations.needed(lines, [wanted]).items():
            if statement in self.numbers:
                continue
            if premises:
                numbers = [self.numbers[each] for each in premises]
                step: Step = Assumption(numbers[0])
                if numbers[1:]:
                    pair = numbers[0], numbers[1]
                    step = Graphoid(
                        "contraction" if rule == "contraction" else "intersection", pair
                    )
                self.numbers[statement] = self._lemma(self.decode(statement), [step])
            else:
                self.numbers[statement] = self._premise(statement)
        return self.numbers[wanted]

    def _lemma(self, claim: Independence, proof: Steps | None) -> int:
        self.steps.append(Have(claim, tuple(proof or ())))
        return len(self.goal.facts) + len(self.steps) - 1

    def _premise(self, statement: Triple) -> int:
        claim, number = self.decode(statement), self.given[statement]
        if number is None:
            goal = self.goal.proving(claim, *(step.claim for step in self.steps))
            return self._lemma(claim, from_one_fact(goal) or by_structure(goal))
        fact = self.goal.facts[number]
        if not isinstance(fact, Independence) or fact.context == claim.context:
            return number
        for side in fact.sets[:2]:  # Move the context's variables behind the bar, then fix them.
            if moving := side & self.context.keys():
                x, y, z = fact.sets
                fact = Independence(x - moving, y - moving, z | moving, fact.context)
                number = self._lemma(fact, [Assumption(number)])
        return self._lemma(claim, [Assumption(number)])


def theory_of(goal: Goal, context: dict[str, str]) -> Theory:
    variables = [name for name in variables_of(goal.statement) if name not in context]
    require_few(variables)
    theory = Theory(goal, context, variables)
    for i, fact in enumerate(goal.facts):
        if isinstance(fact, Independence):
            fits = set(fact.context) <= context.items() and context.keys() <= fact.variables
            if fits and (statement := theory.encode(fact))[0]:
                theory.given.setdefault(statement, i)
        elif isinstance(fact, Structure) and context.keys() <= set(fact.graph.nodes):
            theory.given = dict.fromkeys(_separations(fact, theory)) | theory.given
    if goal.statement.model is not None and len(variables) <= MOST_FROM_MODEL:
        for each in every_elementary(len(variables)):
            proof = each not in theory.given and by_structure(goal.proving(theory.decode(each)))
            theory.given |= {each: None} if proof else {}
    return theory


def _separations(fact: Structure, theory: Theory) -> Iterator[Triple]:
    """Enough of the graph's separations for the rules to give the others."""
    graph, nodes = fact.graph, frozenset(fact.graph.nodes).difference(theory.context)
    if not graph.lines and not theory.context and len(nodes) > MOST_FOR_SHORTEST:
        yield from map(theory.encode, ordered_local(graph))
        return
    for z in subsets(mask_of(nodes, theory.variables)):
        given = frozenset(names_of(z, theory.variables)).union(theory.context)
        for node in sorted(nodes - given):
            joined = connected(graph, [node], given, theory.goal.work)
            if apart := nodes - given - joined:
                yield theory.encode(Independence(frozenset({node}), apart, given))


def by_rules(goal: Goal) -> Steps | None:
    claim = goal.claim_as(Independence)
    theory = theory_of(goal, dict(claim.context))
    wanted = theory.encode(claim)
    reasons = theory.closure(list(elementary(wanted)))
    if any(each not in reasons for each in chain(wanted)):
        return None
    number = theory.derive(wanted, reasons)
    if number != len(goal.facts) + len(theory.steps) - 1 or not theory.steps:
        return [*theory.steps, Assumption(number)]
    return [*theory.steps[:-1], *theory.steps[-1].proof]


def by_information(goal: Goal) -> Steps | None:
    """A linear program finds the weights. Under positivity, intersection adds to the premises."""
    claim = goal.claim_as(Independence)
    theory = theory_of(goal, dict(claim.context))
    count = len(theory.variables)
    if count > MOST_FOR_INFORMATION:
        raise LimitError(
            f"the rules do not derive it, and informations are added up to {MOST_FOR_INFORMATION} "
            "variables"
        )
    reasons = theory.closure([])
    plain = close(theory.given, count, intersection=False)
    premises = [*theory.given, *(each for each in reasons if each not in plain)]
    whole = 2**count - 1
    others = [*every_elementary(count), *((v, v, whole ^ v) for v in members(whole))]
    columns = [_information(each, 1) for each in premises]
    columns += [_information(each, -1) for each in others]
    costs = [1.0 + (each not in theory.given) for each in premises] + [1.0] * len(others)
    target = _information(theory.encode(claim), 1)
    weights = premises and nonnegative_solution(columns, target, costs, goal.work)
    if not weights:
        return None
    uses, informations = [], []
    for j, weight in weights.items():
        if j < len(premises):
            fact = theory.derive(premises[j], reasons)
            uses.append(Use(fact, theory.decode(premises[j]), weight))
        else:
            x, y, z = (tuple(names_of(m, theory.variables)) for m in others[j - len(premises)])
            informations.append(Information(x, y, z, weight))
    return [*theory.steps, Combine(tuple(uses), tuple(informations))]


def _information(statement: Triple, sign: int) -> dict[int, int]:
    x, y, z = statement
    entropies: dict[int, int] = {}
    for subset, k in ((x | z, 1), (y | z, 1), (x | y | z, -1), (z, -1)):
        entropies[subset] = entropies.get(subset, 0) + k * sign
    return {subset: k for subset, k in entropies.items() if subset and k}
