"""exp(w/2) and exp(w) must be powers of one atom, or the algebra cannot relate them."""

from math import lcm

from flint import fmpq

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Relation
from pgmsym.logic.terms import Apply, applications, subterms
from pgmsym.semantics.functions import MAX_POWER


def roots_to_try(goal: Goal) -> list[int]:
    """Give 1, and a common denominator of the numbers inside exponentials."""
    terms = [each.difference for each in (goal.claim, *goal.facts) if isinstance(each, Relation)]
    tables = (table for block in goal.blocks.values() for table in block.tables)
    terms += [x for table in tables for x in table.entries() if isinstance(x, Apply)]
    root = 1
    for exponential in (each for x in terms for each in applications(x, "exp", "sigmoid")):
        for part in subterms(exponential):
            match part:
                case fmpq():
                    root = lcm(root, int(part.q))
                case Apply("div", (_, fmpq() as bottom)) if bottom:
                    root = lcm(root, int(bottom.p))
    return [1, root] if 1 < root <= MAX_POWER else [1]
