"""The rules that finish the proof of an independence."""

from pgmsym.kernel.data import Json, fields, names
from pgmsym.kernel.facts import assume, differences, vanishes
from pgmsym.kernel.gaussian import partial_covariances
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.statement import Independence
from pgmsym.kernel.work import require


def _require_cut(goal: Goal, side: frozenset[str]) -> None:
    """No factor joins the side to the rest, other than through what is given or fixed."""
    claim = goal.claim(Independence)
    known = claim.given.union(claim.context)
    require(side <= goal.model.states.keys() - known, "a side holds a variable that it cannot")
    pieces = goal.pieces()
    goal.work.spend(len(pieces), "splitting the factors")
    for scope in pieces:
        require(scope - known <= side or scope.isdisjoint(side), "a factor lies on both sides")


def split(goal: Goal, step: Json) -> None:
    """p(x,y,z) = f(x,z) g(y,z), so both sides of the equation are f g (Σf) (Σg)."""
    claim = goal.claim(Independence)
    side = frozenset(names(fields(step, "a step", "rule", "side")[1], "a side"))
    require(claim.left <= side and claim.right.isdisjoint(side), "the sides do not part X from Y")
    _require_cut(goal, side)


def expand(goal: Goal, step: Json) -> None:
    """Multiply out, and see the zero polynomial in each cell.

    With a `side`, factors that do not touch it are set aside: summed, they are a function of
    z alone, which multiplies both sides of the equation alike.
    """
    claim = goal.claim(Independence)
    _, side, using, root = fields(step, "a step", "rule", side=None, using=[], root=1)
    law, zeros = assume(goal, using, root)
    blocks = list(goal.blocks.values())
    if side is not None:
        side = frozenset(names(side, "a side"))
        require(claim.left | claim.right <= side, "the side must hold X and Y")
        _require_cut(goal, side)
        blocks = [b for b in blocks if not side.isdisjoint(b.inputs.union(b.heads))]
    tables, domains = law.tables(blocks, goal.context)
    if side is not None:
        tables = [table for table in tables if not side.isdisjoint(table.scope)]
    given = claim.given & {v for table in tables for v in table.scope}
    left, right = sorted(claim.left), sorted(claim.right)
    table = law.contract(tables, (), [*left, *right, *sorted(given)], domains)
    for _, difference in differences(table, left, right, goal.work):
        require(vanishes(difference, zeros, law.algebra), "the two sides differ as polynomials")


def impossible(goal: Goal, step: Json) -> None:
    """The context has probability 0, so every term of the equation is 0."""
    claim = goal.claim(Independence)
    law, zeros = assume(goal, fields(step, "a step", "rule", using=[])[1], 1)
    weights = law.weights([], goal.model.cell(claim.context))[0].cells.values()
    require(all(vanishes(x, zeros, law.algebra) for x in weights), "the context is not impossible")


def covariance(goal: Goal, step: Json) -> None:
    """Given Z, X and Y are still jointly normal. So they are independent if they do not covary."""
    law, zeros = assume(goal, fields(step, "a step", "rule", using=[])[1], 1)
    found = partial_covariances(law, goal.claim(Independence)).values()
    require(all(vanishes(x, zeros, law.algebra) for x in found), "a covariance is not 0")
