"""Does a line follow from the lines that it cites by the rules that it names?"""

from collections.abc import Collection, Sequence
from itertools import combinations

from pgmsym.checking.statements import build_question
from pgmsym.graphs.semigraphoids import Triple, mask_of, triple
from pgmsym.graphs.statements import local_independencies
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Formula, Independence, Not, Relation, Structure
from pgmsym.logic.steps import Assumption, Definition
from pgmsym.logic.terms import Apply, Probability, Sum, Term, subterms
from pgmsym.notation.proofs import UNSOUND
from pgmsym.provers.attempts import kernel_accepts
from pgmsym.provers.independence.derivations import GRAPHOID, dominates, shortest
from pgmsym.work import Work

WORK = 3_000_000
MOST_IN_ONE_RULE = 3  # Probabilities in an identity that is a single rule of probability.


def follows(claim: Independence, premises: Sequence[Formula], rules: Collection[str]) -> bool:
    """Symmetry is always allowed, and so is using a rule more than once, or at one state."""
    independences = (p for p in premises if isinstance(p, Independence))
    usable = [p for p in independences if set(p.context) <= set(claim.context)]
    fixed = [name for name, _ in claim.context]
    variables = sorted({v for each in (claim, *usable) for v in each.variables}.union(fixed))

    def encode(each: Independence) -> Triple:
        given = {*each.given, *(name for name, _ in each.context)}
        return triple(*(mask_of(names, variables) for names in (each.left, each.right, given)))

    wanted, given = encode(claim), list(map(encode, usable))
    for each in given:
        keeps_all = each[0] | each[1] | each[2] == wanted[0] | wanted[1] | wanted[2]
        needed = ["decomposition"] * (not keeps_all) + ["weak_union"] * (each[2] != wanted[2])
        if dominates(each, wanted) and set(needed) <= set(rules):
            return True
    if not {"contraction", "intersection"} & set(rules):
        return False
    return wanted in shortest(dict.fromkeys(given, 0), wanted, len(variables), rules, Work(WORK))


def fewest_rules(
    claim: Independence, premises: Sequence[Formula], positive: bool
) -> tuple[str, ...] | None:
    rules = sorted(GRAPHOID - {"intersection"} if not positive else GRAPHOID)
    choices = (each for size in range(len(rules) + 1) for each in combinations(rules, size))
    return next((each for each in choices if follows(claim, premises, each)), None)


def same(a: Formula, b: Formula) -> bool:
    """Equal, but for the order of the two sides, of factors, of terms and of variables."""
    if isinstance(a, Relation) and isinstance(b, Relation) and a.op == b.op:
        first, second = ([_shape(each.left), _shape(each.right)] for each in (a, b))
        return first == second or (a.op in ("=", "!=") and first == second[::-1])
    return a == b


def _shape(x: Term) -> str:
    match x:
        case Probability(event, condition):
            return f"P{sorted(map(repr, event))}{sorted(map(repr, condition))}"
        case Sum(over, body):
            return f"sum{sorted(over)}{_shape(body)}"
        case Apply(op, operands):
            shapes = [_shape(each) for each in operands if op != "mul" or str(each) != "1"]
            if op == "mul" and len(shapes) == 1:
                return shapes[0]
            return f"{op}{sorted(shapes) if op in ('add', 'mul') else shapes}"
    return str(x)


def spells_out(fact: Formula, claim: Formula) -> bool:
    """Is the claim what the fact says by definition: an identity's meaning, or one separation?"""
    goal = Goal.start(build_question(claim, None, (fact,), False).statement, Work(WORK))
    step = Definition(0) if isinstance(fact, Relation) else Assumption(0)
    return not isinstance(fact, Independence) and kernel_accepts(goal, [step])


def separates(fact: Formula, claim: Formula) -> bool:
    """Is the claim a separation in the fact's graph?"""
    if not isinstance(fact, Structure) or not isinstance(claim, Independence):
        return False
    given = [*claim.given, *(name for name, _ in claim.context)]
    return spells_out(Structure("imap", fact.graph), Independence(claim.left, claim.right, given))


def skips_steps(step: Formula, goal: Formula, cited: Sequence[Formula]) -> bool:
    """Does one step say all that the goal does, where more than one rule is needed for that?"""
    if not isinstance(step, Relation) or not isinstance(goal, Relation):
        return False
    if _probabilities(step) != _probabilities(goal) or any(same(step, each) for each in cited):
        return False
    defining = all(isinstance(each, Structure) or spells_out(step, each) for each in cited)
    return sum(map(len, _probabilities(step))) > MOST_IN_ONE_RULE or not defining


def _probabilities(claim: Relation) -> list[list[str]]:
    sides = (subterms(claim.left), subterms(claim.right))
    return sorted(sorted(_shape(x) for x in side if isinstance(x, Probability)) for side in sides)


def rule_applies(claim: Formula, cited: Sequence[Formula], rules: Collection[str]) -> bool:
    """For a line that is no independence, are the rules that it names of any use to it?"""
    if isinstance(claim, Not):  # By contraposition.
        denied = (each.denied for each in cited if isinstance(each, Not))
        premises = [claim.denied, *cited]
        return any(isinstance(x, Independence) and follows(x, premises, rules) for x in denied)
    if isinstance(claim, Structure):
        listed = claim.kind == "imap" and all(
            follows(each, cited, ["decomposition"]) for each in local_independencies(claim.graph)
        )
        return listed or any(spells_out(each, claim) for each in cited)
    about_independence = set(rules) & {*GRAPHOID, *UNSOUND}
    return not about_independence or any(isinstance(each, Independence) for each in cited)
