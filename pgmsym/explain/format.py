"""How factors, events and numbers are written in an explanation."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import sympy

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Formula, Independence, Not, Relation
from pgmsym.logic.model import Block, NormalFactor
from pgmsym.logic.names import brief, spell, spell_event
from pgmsym.logic.terms import Term
from pgmsym.models.core.entries import show
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import to_sympy
from pgmsym.semantics.algebra import Number

Item = tuple[str, list["Item"]]  # A step, and the steps inside it.
EXAMPLE_BUDGET = 20_000  # The work spent on a worked cell.
LONGEST = 70  # Characters of an exact number. A longer one is shown as a decimal.


def listed(names: Iterable[str], most: int = 12) -> str:
    return brief([spell(name) for name in names], most)


def event(names: Iterable[str], labels: Mapping[str, str]) -> str:
    return brief([spell_event([(name, labels.get(name))]) for name in names], 16)


def format_probability(
    names: Iterable[str], given: Iterable[str] = (), labels: Mapping[str, str] | None = None
) -> str:
    condition = event(given, labels or {})
    return f"P({event(names, labels or {})}{condition and ' | '}{condition})"


def defining_equation(claim: Independence, order: Callable[..., Iterable[str]] = tuple) -> str:
    """Write P(x, y, z) P(z) = P(x, z) P(y, z). `order` arranges the variables of each event."""
    x, y, z = claim.left, claim.right, (*claim.given, *(labels := dict(claim.context)))
    both, alone, *each = (format_probability(order(v + z), (), labels) for v in (x + y, (), x, y))
    return f"{both}{f' {alone}' if z else ''} = {' '.join(each)}"


def covariance_of(left: Sequence[str], right: Sequence[str], given: Sequence[str]) -> str:
    each = "covariance" if len(left) == len(right) == 1 else "covariances"
    return f"{each} of {listed(left)} with {listed(right)}{' given ' * bool(given)}{listed(given)}"


def cite(goal: Goal, fact: int) -> str:
    return f"({goal.facts[fact]})"


def denial(fact: Formula) -> str:
    """Write a fact. One that denies a relation, in which nothing ranges, is the opposite one."""
    own = fact.denied if isinstance(fact, Not) else None
    return str(own.opposite if isinstance(own, Relation) and not own.ranging else fact)


def using(goal: Goal, facts: Iterable[int]) -> str:
    used = "; ".join(str(goal.facts[i]) for i in facts)
    return used and f", using {used}"


def context_of(goal: Goal) -> dict[str, str]:
    return dict(goal.claim.context) if isinstance(goal.claim, Independence) else {}


def product_left(goal: Goal) -> str:
    """Write the product of the blocks that a goal has left."""
    return joint(goal.blocks.values(), context_of(goal))


def is_cpd(block: Block[Term]) -> bool:
    return len(block.heads) == 1 or any(isinstance(f, NormalFactor) for f in block.factors)


def factors_of(block: Block[Term], context: Mapping[str, str]) -> list[tuple[str, frozenset[str]]]:
    """Each factor as it is written, with its scope. A block with one head is one CPD."""
    if is_cpd(block):
        cpd = format_probability(block.heads, sorted(block.inputs), context)
        return [(cpd, block.inputs.union(block.heads))]
    # Factors on the same variables are written as one.
    scopes = {frozenset(f.scope): f.scope for f in block.factors if f.scope}
    found = [(f"phi({event(scope, context)})", key) for key, scope in scopes.items()]
    normalizer = f"(1/Z({event(sorted(block.inputs), context)}))", block.inputs
    return found + [normalizer] * bool(block.inputs)


def product(factors: list[str], most: int = 14) -> str:
    if len(factors) > most:
        return f"{' '.join(factors[: most - 2])} ... ({len(factors):,} factors)"
    return " ".join(factors) or "1"


def joint(blocks: Iterable[Block[Term]], context: Mapping[str, str]) -> str:
    chosen = list(blocks)
    text = product([name for block in chosen for name, _ in factors_of(block, context)])
    constant = "const" if any("Z" in (*x.heads, *x.inputs) for x in chosen) else "Z"
    return text + f" / {constant}" * any(not is_cpd(block) and not block.inputs for block in chosen)


def digits_of(x: Number, form: Form | None) -> tuple[str, str]:
    """Write a number exactly, and as a decimal. The one that would not help is left empty."""
    entry = to_sympy(x, form)
    text, is_rounded = show(entry), entry.has(sympy.Float)
    if not is_rounded and (entry.free_symbols or (entry.is_Rational and len(text) <= 7)):
        return text, ""
    return "" if is_rounded or len(text) > LONGEST else text, f"{sympy.N(entry, 6)}"


def format_number(x: Number, form: Form | None) -> str:
    exact, decimal = digits_of(x, form)
    return f"{exact} (about {decimal})" if exact and decimal else exact or f"about {decimal}"
