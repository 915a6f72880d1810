"""exp(w/2) and exp(w) must be powers of one atom, or the algebra cannot relate them."""

from math import lcm

from flint import fmpq

from pgmsym.kernel.facts import MAX_ROOT
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.model import Sparse
from pgmsym.kernel.statement import Relation
from pgmsym.kernel.syntax import LEAVES, Expr, parts


def roots_to_try(goal: Goal) -> list[int]:
    """1, and a common denominator of the numbers inside exponentials."""
    claims = (goal.statement.claim, *goal.statement.facts)
    exprs: list[Expr] = [each.difference for each in claims if isinstance(each, Relation)]
    for factor in (f for block in goal.blocks.values() for f in block.factors):
        if isinstance(factor, Sparse):
            exprs += [x for x in (*factor.rows.values(), factor.default) if isinstance(x, tuple)]
    root = 1
    for exponential in (p for x in exprs for p in parts(x) if p[0] in ("exp", "sigmoid")):
        for part in (p for p in parts(exponential) if p[0] not in LEAVES):
            numbers = [x for x in part[1:] if isinstance(x, fmpq)]
            root = lcm(root, *(int(x.q) for x in numbers))
            if part[0] == "div" and isinstance(part[2], fmpq) and part[2]:
                root = lcm(root, int(part[2].p))
    return [1, root] if 1 < root <= MAX_ROOT else [1]
