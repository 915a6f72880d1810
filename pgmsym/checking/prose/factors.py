"""The words for the steps that work on a model's factors."""

from contextlib import suppress

from pgmsym.checking.prose import board
from pgmsym.checking.prose.refutations import failure_lines
from pgmsym.checking.prose.scene import GLANCE, Item, Scene
from pgmsym.errors import LimitError
from pgmsym.kernel.data import Json
from pgmsym.kernel.facts import assume
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import Dependence, Independence
from pgmsym.kernel.work import Work
from pgmsym.notation.names import spell


def move(after: Scene, step: Json) -> str:
    names = board.listed(step.get("variables", ()))
    match step["rule"]:
        case "constant":
            return f"A variable with one state is always in it, so fix {names}."
        case "sum_out":
            each = "each is then" if len(step["variables"]) > 1 else "it is"
            return (
                f"Sum out {names}: {each} only in its own CPD, which sums to 1. That leaves "
                f"{after.product}."
            )
        case "forget":
            return f"Put any CPDs in place of those of {names}. What holds for all holds for these."
        case "forced":
            forced = board.event([step["variable"]], after.context)
            return (
                f"The CPD of {spell(step['of'])} allows this context only if {forced}, so fix that."
            )
        case "determine":
            return (
                f"{spell(step['variable'])} is a function of what is given, so it is as good as "
                "given."
            )
    block = after.goal.blocks[after.goal.model.block_of[step["of"]]]
    where = f"With {board.event(after.context, after.context)}, the" if after.context else "The"
    variable = spell(step["variable"])
    if len(block.heads) > 1:
        scope = board.listed(block.factors[step["factors"][0]].scope)
        return (
            f"{where} factor on {variable}{scope and ', '}{scope} is the same for each state of "
            f"{variable}, so drop it there."
        )
    return (
        f"{where} CPD of {spell(step['of'])} is the same for each state of {variable}, so it is "
        f"{board.joint([block], after.context)}."
    )


def split(scene: Scene, step: Json) -> str:
    claim, side = scene.goal.claim(Independence), set(step["side"])
    if not claim.left or not claim.right:
        return "One side of the claim is now empty, and what is known is independent of everything."
    factors = [
        each for b in scene.goal.blocks.values() for each in board.factors_of(b, scene.context)
    ]
    first = board.product([name for name, scope in factors if scope & side])
    second = board.product([name for name, scope in factors if not scope & side])
    shared = (
        f"only what is given ({board.listed(sorted(claim.given))})"
        if claim.given
        else "no variable"
    )
    left, right = board.listed(sorted(claim.left)), board.listed(sorted(claim.right))
    return (
        f"Split this into [{first}] and [{second}]. The first has no {right}, the second has no "
        f"{left}, and they share {shared}. A product of that shape is an independence."
    )


def expand(scene: Scene, step: Json) -> str:
    claim, model = scene.goal.claim(Independence), scene.goal.model
    left, right, z = sorted(claim.left), sorted(claim.right), [*sorted(claim.given), *scene.context]

    def equation(labels: dict[str, str]) -> tuple[str, str]:
        both, alone, *each = (
            board.chance([*v, *z], (), labels) for v in (left + right, [], left, right)
        )
        return f"{both} {alone}" if z else both, " ".join(each)

    text = (
        f"Multiply out {' = '.join(equation(scene.context))}{scene.using(step)}. In every cell "
        "the two sides are equal."
    )
    with suppress(LimitError):
        law, cell = (
            Law(model, Work(GLANCE)),
            {v: model.states[v][-1] for v in (*left, *right, *claim.given)},
        )
        cell |= scene.context
        value = law.probability(cell) * law.probability({v: cell[v] for v in z})
        if len(shown := scene.number(value)) < 90 and "using" not in step:
            text += (
                f" At {board.event([*left, *right, *sorted(claim.given)], cell)}, for one, both "
                f"are {shown}."
            )
    return text


def differs(scene: Scene, step: Json) -> list[Item]:
    law, _ = assume(scene.goal, step.get("using", []), 1)
    lines = failure_lines(
        law, scene.goal.claim(Dependence).denied, {"cell": step["cell"]}, scene.number
    )
    said = "That is so" if law.model.normals else "These differ"
    always = [f"{said} at every admissible value{scene.using(step)}."] if law.algebra.atoms else []
    return [(" ".join([*lines, *always]), [])]
