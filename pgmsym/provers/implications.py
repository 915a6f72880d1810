"""Prove an independence from others: by the named rules, or else by adding up informations."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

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
from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.graph import connected
from pgmsym.kernel.statement import Factorizes, IMap, Independence, Statement, mentions, read_claim
from pgmsym.provers import derivations
from pgmsym.provers.attempts import Steps, subgoal
from pgmsym.provers.failures import ordered_local
from pgmsym.provers.independence import by_structure
from pgmsym.provers.linear import nonnegative_solution
from pgmsym.provers.premises import from_one_fact
from pgmsym.provers.writing import have, independence_data

MOST_VARIABLES = 12  # Of a statement that the rules are tried on.
MOST_FOR_SHORTEST = 6  # Up to here the derivation is as short as any.
MOST_FOR_INFORMATION = 9
MOST_FROM_MODEL = 6  # Up to here a model's own independences are premises too.


def variables_of(statement: Statement) -> list[str]:
    claims = (statement.claim, *statement.facts)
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
    steps: Steps = field(default_factory=list)
    numbers: dict[Triple, int] = field(default_factory=dict)

    def encode(self, claim: Independence) -> Triple:
        sets = (each - self.context.keys() for each in (claim.left, claim.right, claim.given))
        return triple(*(mask_of(names, self.variables) for names in sets))

    def decode(self, statement: Triple) -> Independence:
        x, y, z = (frozenset(names_of(mask, self.variables)) for mask in statement)
        return Independence(x, y, z, self.context)

    def closure(self, wanted: list[Triple]) -> dict[Triple, Reason]:
        work = self.goal.work
        work.spend(sum(2 ** (x | y).bit_count() for x, y, _ in self.given), "deriving by the rules")
        positive = self.goal.statement.positive
        return close(
            self.given,
            len(self.variables),
            positive,
            wanted,
            lambda n: work.spend(n, "deriving by the rules"),
        )

    def derive(self, wanted: Triple, reasons: dict[Triple, Reason]) -> int:
        """Prove a statement of the closure, and give its number among the facts."""
        if len(self.variables) <= MOST_FOR_SHORTEST:
            costs = {t: int(i is None) for t, i in self.given.items()} | dict.fromkeys(
                self.numbers, 0
            )
            rules = (
                derivations.GRAPHOID if self.goal.statement.positive else derivations.SEMIGRAPHOID
            )
            lines = derivations.shortest(costs, wanted, len(self.variables), rules, self.goal.work)
        else:
            lines = derivations.from_closure(
                [*self.numbers, *self.given], reasons, wanted, self.goal.work
            )
        for statement, (rule, premises) in derivations.needed(lines, [wanted]).items():
            if statement in self.numbers:
                continue
            if premises:
                proof = [{"rule": rule, "facts": [self.numbers[each] for each in premises]}]
                self.numbers[statement] = self._lemma(self.decode(statement), proof)
            else:
                self.numbers[statement] = self._premise(statement)
        return self.numbers[wanted]

    def _lemma(self, claim: Independence, proof: Steps | None) -> int:
        self.steps.append(have(claim, proof or []))
        return len(self.goal.statement.facts) + len(self.steps) - 1

    def _premise(self, statement: Triple) -> int:
        claim, number = self.decode(statement), self.given[statement]
        if number is None:
            lemmas = (read_claim(step["claim"], None) for step in self.steps)
            known = replace(self.goal.statement, facts=(*self.goal.statement.facts, *lemmas))
            goal = subgoal(replace(self.goal, statement=known), claim)
            return self._lemma(claim, from_one_fact(goal) or by_structure(goal))
        fact = self.goal.statement.facts[number]
        if not isinstance(fact, Independence) or fact.context == self.context:
            return number
        for side in (
            "left",
            "right",
        ):  # Move the context's variables behind the bar, then fix them.
            if moving := getattr(fact, side) & self.context.keys():
                sides = {"left": fact.left, "right": fact.right} | {
                    side: getattr(fact, side) - moving
                }
                fact = Independence(
                    sides["left"], sides["right"], fact.given | moving, fact.context
                )
                number = self._lemma(fact, [{"rule": "weak_union", "facts": [number]}])
        return self._lemma(claim, [{"rule": "specialize", "facts": [number]}])


def theory_of(goal: Goal, context: dict[str, str]) -> Theory:
    variables = [name for name in variables_of(goal.statement) if name not in context]
    require_few(variables)
    theory = Theory(goal, context, variables)
    for i, fact in enumerate(goal.statement.facts):
        if isinstance(fact, Independence):
            fits = fact.context.items() <= context.items() and context.keys() <= fact.variables
            if fits and (statement := theory.encode(fact))[0]:
                theory.given.setdefault(statement, i)
        elif isinstance(fact, Factorizes | IMap) and context.keys() <= set(fact.graph.nodes):
            theory.given = dict.fromkeys(_separations(fact, theory)) | theory.given
    if goal.statement.model is not None and len(variables) <= MOST_FROM_MODEL:
        for each in every_elementary(len(variables)):
            proof = each not in theory.given and by_structure(subgoal(goal, theory.decode(each)))
            theory.given |= {each: None} if proof else {}
    return theory


def _separations(fact: Factorizes | IMap, theory: Theory) -> Iterator[Triple]:
    """Enough of the graph's separations for the rules to give the others."""
    graph, nodes = fact.graph, frozenset(fact.graph.nodes).difference(theory.context)
    if graph.directed and not theory.context and len(nodes) > MOST_FOR_SHORTEST:
        yield from map(theory.encode, ordered_local(graph))
        return
    for z in subsets(mask_of(nodes, theory.variables)):
        given = frozenset(names_of(z, theory.variables)).union(theory.context)
        for node in sorted(nodes - given):
            if (
                apart := nodes
                - given
                - connected(graph, frozenset({node}), given, theory.goal.work)
            ):
                yield theory.encode(Independence(frozenset({node}), apart, given))


def by_rules(goal: Goal) -> Steps | None:
    claim = goal.claim(Independence)
    theory = theory_of(goal, dict(claim.context))
    wanted = theory.encode(claim)
    reasons = theory.closure(list(elementary(wanted)))
    if any(each not in reasons for each in chain(wanted)):
        return None
    number = theory.derive(wanted, reasons)
    if number != len(goal.statement.facts) + len(theory.steps) - 1 or not theory.steps:
        return [*theory.steps, {"rule": "assumption", "fact": number}]
    return [*theory.steps[:-1], *theory.steps[-1]["proof"]]


def by_information(goal: Goal) -> Steps | None:
    """A linear program finds the weights. Under positivity, intersection adds to the premises."""
    claim = goal.claim(Independence)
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
    columns = [_information(each, 1) for each in premises] + [
        _information(each, -1) for each in others
    ]
    costs = [1.0 + (each not in theory.given) for each in premises] + [1.0] * len(others)
    weights = premises and nonnegative_solution(
        columns, _information(theory.encode(claim), 1), costs, goal.work
    )
    if not weights:
        return None
    step: Json = {"rule": "information", "uses": [], "others": []}
    for j, weight in weights.items():
        if j < len(premises):
            data = independence_data(theory.decode(premises[j]))
            step["uses"].append(
                {
                    "fact": theory.derive(premises[j], reasons),
                    "independence": data,
                    "weight": str(weight),
                }
            )
        else:
            sets = (names_of(mask, theory.variables) for mask in others[j - len(premises)])
            step["others"].append(
                dict(zip(("left", "right", "given"), sets, strict=True), weight=str(weight))
            )
    return [*theory.steps, step]


def _information(statement: Triple, sign: int) -> dict[int, int]:
    x, y, z = statement
    entropies: dict[int, int] = {}
    for subset, k in ((x | z, 1), (y | z, 1), (x | y | z, -1), (z, -1)):
        entropies[subset] = entropies.get(subset, 0) + k * sign
    return {subset: k for subset, k in entropies.items() if subset and k}
