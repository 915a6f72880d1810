"""How factors, events and numbers are written in an explanation."""

from collections.abc import Iterable, Mapping

import sympy

from pgmsym.kernel.algebra import Number
from pgmsym.kernel.model import Block, Sparse
from pgmsym.models.core.entries import show
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import to_sympy
from pgmsym.notation.names import brief, spell, spell_event

LONGEST = 70  # Characters of an exact number. A longer one is shown as a decimal.


def listed(names: Iterable[str], most: int = 12) -> str:
    return brief([spell(name) for name in names], most)


def event(names: Iterable[str], labels: Mapping[str, str]) -> str:
    return brief([spell_event([(name, labels.get(name))]) for name in names], 16)


def chance(
    names: Iterable[str], given: Iterable[str] = (), labels: Mapping[str, str] | None = None
) -> str:
    condition = event(given, labels or {})
    return f"P({event(names, labels or {})}{condition and ' | '}{condition})"


def is_cpd(block: Block) -> bool:
    """A block of a Gaussian model is one bare factor, with its heads last."""
    match block.factors:
        case (Sparse(scope, rows, default),) if not rows and default == 1:
            return len(block.heads) == 1 or scope[-len(block.heads) :] == block.heads
    return len(block.heads) == 1


def factors_of(block: Block, context: Mapping[str, str]) -> list[tuple[str, frozenset[str]]]:
    """Each factor as it is written, with its scope. A block with one head is one CPD."""
    if is_cpd(block):
        return [
            (chance(block.heads, sorted(block.inputs), context), block.inputs.union(block.heads))
        ]
    # Factors on the same variables are written as one.
    scopes = {frozenset(f.scope): f.scope for f in block.factors if f.scope}
    return [(f"phi({event(scope, context)})", key) for key, scope in scopes.items()]


def product(factors: list[str], most: int = 14) -> str:
    if len(factors) > most:
        return f"{' '.join(factors[: most - 2])} ... ({len(factors):,} factors)"
    return " ".join(factors) or "1"


def joint(blocks: Iterable[Block], context: Mapping[str, str]) -> str:
    chosen = list(blocks)
    text = product([name for block in chosen for name, _ in factors_of(block, context)])
    inputs = [sorted(block.inputs) for block in chosen if not is_cpd(block)]
    sums = [f"Z({event(each, context)})" if each else "Z" for each in inputs]
    return " / ".join([text, *sorted(set(sums))[-1:]])


def number(x: Number, form: Form) -> str:
    entry = to_sympy(x, form)
    text = show(entry)
    if entry.has(sympy.Float):
        return f"about {sympy.N(entry, 6)}"
    if entry.free_symbols or (entry.is_Rational and len(text) <= 7):
        return text
    decimal = f"{sympy.N(entry, 6)}"
    return f"{text} (about {decimal})" if len(text) <= LONGEST else f"about {decimal}"
