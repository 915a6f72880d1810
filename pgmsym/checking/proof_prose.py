"""The steps of a proof, in words. The kernel never reads these."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from math import prod

from pgmsym.checking import board
from pgmsym.checking.reading import claim_from, expression_from, independence_from
from pgmsym.checking.refutation_prose import failure_lines
from pgmsym.errors import LimitError
from pgmsym.kernel import moves
from pgmsym.kernel.arithmetic import Place
from pgmsym.kernel.data import Json
from pgmsym.kernel.facts import assume, cells_of
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.proof import apply
from pgmsym.kernel.statement import Dependence, Factorizes, Independence, Relation, read_claim
from pgmsym.kernel.work import Work
from pgmsym.models.form import Form
from pgmsym.notation.claims import Claim
from pgmsym.notation.expressions import Apply, Expression, Name, Probability
from pgmsym.notation.names import spell, spell_label

MOVES = ("constant", "sum_out", "drop", "determine", "forget")
MOST_LEMMAS = 8  # Shown with their proofs. Later ones are only stated.
GLANCE = 20_000  # The work spent on a worked cell.
Item = tuple[str, list["Item"]]  # A step, and the steps inside it.


@dataclass(frozen=True)
class Scene:
    goal: Goal
    form: Form | None
    facts: tuple[Claim, ...]

    @property
    def context(self) -> dict[str, str]:
        claim = self.goal.statement.claim
        return dict(claim.context) if isinstance(claim, Independence) else {}

    @property
    def product(self) -> str:
        return board.joint(self.goal.blocks.values(), self.context)

    def starting(self, claim: Json) -> "Scene":
        statement = self.goal.statement
        lemma = replace(statement, claim=read_claim(claim, statement.model))
        return replace(self, goal=Goal.start(lemma, self.goal.work))

    def number(self, x: Json) -> str:
        return board.number(x, self.form) if self.form else str(x)


def items(scene: Scene, steps: Json, opening: bool = True) -> list[Item]:
    found: list[Item] = []
    if opening and steps[0]["rule"] in (*MOVES[:4], "split", "expand", "cases", "collect"):
        fixed = f"With {board.event(scene.context, scene.context)} fixed, the" if scene.context else "The"
        found.append((f"{fixed} joint is {scene.product}.", []))
    lemmas = 0
    for step in steps:
        if step["rule"] == "have":
            lemma, inner = claim_from(step["claim"]), scene.starting(step["claim"])
            lemmas += len(step["proof"]) > 1
            shown = items(inner, step["proof"], opening=False) if lemmas <= MOST_LEMMAS else []
            single = len(shown) == 1 and not shown[0][1]
            found.append((f"{lemma}. {shown[0][0]}", []) if single else (f"{lemma}{':' if shown else '.'}", shown))
            statement = scene.goal.statement
            known = replace(statement, facts=(*statement.facts, inner.goal.statement.claim))
            scene = Scene(replace(scene.goal, statement=known), scene.form, (*scene.facts, lemma))
        elif step["rule"] in MOVES:
            scene = replace(scene, goal=apply(scene.goal, step) or scene.goal)
            found.append((_move(scene, step), []))
        else:
            said = CLOSERS[step["rule"]](scene, step)
            found += [(said, [])] if isinstance(said, str) else said
    return found


def _move(after: Scene, step: Json) -> str:
    names = board.listed(step.get("variables", ()))
    match step["rule"]:
        case "constant":
            return f"A variable with one state is always in it, so fix {names}."
        case "sum_out":
            each = "each is then" if len(step["variables"]) > 1 else "it is"
            return f"Sum out {names}: {each} only in its own CPD, which sums to 1. That leaves {after.product}."
        case "forget":
            return f"Put any CPDs in place of those of {names}. What holds for all holds for these."
        case "determine":
            return f"{spell(step['variable'])} is a function of what is given, so it is as good as given."
    block = after.goal.blocks[after.goal.model.block_of[step["of"]]]
    where = f"With {board.event(after.context, after.context)}, the" if after.context else "The"
    variable = spell(step["variable"])
    if len(block.heads) > 1:
        scope = board.listed(block.factors[step["factors"][0]].scope)
        return f"{where} factor on {variable}{scope and ', '}{scope} is the same for each state of {variable}, so drop it there."
    return f"{where} CPD of {spell(step['of'])} is the same for each state of {variable}, so it is {board.joint([block], after.context)}."


def _split(scene: Scene, step: Json) -> str:
    claim, side = scene.goal.claim(Independence), set(step["side"])
    if not claim.left or not claim.right:
        return "One side of the claim is now empty, and what is known is independent of everything."
    factors = [each for b in scene.goal.blocks.values() for each in board.factors_of(b, scene.context)]
    first = board.product([name for name, scope in factors if scope & side])
    second = board.product([name for name, scope in factors if not scope & side])
    shared = f"only what is given ({board.listed(sorted(claim.given))})" if claim.given else "no variable"
    left, right = board.listed(sorted(claim.left)), board.listed(sorted(claim.right))
    return (
        f"Split this into [{first}] and [{second}]. The first has no {right}, the second has no "
        f"{left}, and they share {shared}. A product of that shape is an independence."
    )


def _using(scene: Scene, step: Json) -> str:
    used = "; ".join(str(scene.facts[i]) for i in step.get("using", ()))
    return used and f", using {used}"


def _expand(scene: Scene, step: Json) -> str:
    claim, model = scene.goal.claim(Independence), scene.goal.model
    left, right, z = sorted(claim.left), sorted(claim.right), [*sorted(claim.given), *scene.context]

    def equation(labels: dict[str, str]) -> tuple[str, str]:
        both, alone, *each = (board.chance([*v, *z], (), labels) for v in (left + right, [], left, right))
        return f"{both} {alone}" if z else both, " ".join(each)

    text = f"Multiply out {' = '.join(equation(scene.context))}{_using(scene, step)}. In every cell the two sides are equal."
    with suppress(LimitError):
        law, cell = Law(model, Work(GLANCE)), {v: model.states[v][-1] for v in (*left, *right, *claim.given)}
        cell |= scene.context
        value = law.probability(cell) * law.probability({v: cell[v] for v in z})
        if len(shown := scene.number(value)) < 90 and "using" not in step:
            text += f" At {board.event([*left, *right, *sorted(claim.given)], cell)}, for one, both are {shown}."
    return text


def _cases(scene: Scene, step: Json) -> list[Item]:
    variable, goals = step["variable"], moves.cases(scene.goal, step["variable"])
    labels = scene.goal.model.states[variable]
    inner = [
        (f"If {spell(variable)}={spell_label(label)}:", items(replace(scene, goal=goal), steps, opening=False))
        for label, goal, steps in zip(labels, goals, step["proofs"], strict=True)
    ]
    return [(f"{spell(variable)} is given, so take its states one at a time.", inner)]


def _compare(scene: Scene, step: Json) -> list[Item]:
    claim, model = scene.goal.claim(Relation), scene.goal.model
    count = prod(len(model.states[v]) for v in claim.ranging)
    where = f" in each of the {count:,} cells of {board.listed(claim.ranging)}" if claim.ranging else ""
    result = "They are equal" if claim.op == "=" else "Their difference has the right sign"
    found: list[Item] = [(f"Work out both sides{where}{_using(scene, step)}. {result} wherever they are defined.", [])]
    with suppress(LimitError):
        found[0][1].extend((line, []) for line in _worked(scene, step))
    for each in step.get("forms", ())[:4]:
        at = f"At {board.event(each['cell'], each['cell'])}, the" if each["cell"] else "The"
        form = str(expression_from(each["form"], lambda leaf: _leaf(scene, leaf)))
        sides = "right - left" if claim.op in ("<", "<=") else "left - right"
        text = form if len(form) < 400 else f"{form[:400]} ..."
        found.append((f"{at} difference {sides} is{', up to sign,' * (claim.op == '!=')} {text}, in which no part is negative.", []))
    return found


def _worked(scene: Scene, step: Json) -> Iterator[str]:
    claim = scene.goal.claim(Relation)
    law, _ = assume(replace(scene.goal, work=Work(10 * GLANCE)), [], step.get("root", 1))
    if scene.form is None or law.model.blocks != scene.form.exact.blocks:
        return  # The CPDs that were put in have no names.
    for cell in islice(cells_of(claim, law), 4):
        left, right = (law.reading().value(side, Place(cell)) for side in (claim.left, claim.right))
        if left is None or right is None or sum(len(f) for x in (left, right) for f in law.algebra.split(x)) > 40:
            continue
        labels = {v: law.model.states[v][i] for v, i in cell.items()}
        at, a, b = f"At {board.event(labels, labels)}, " if cell else "", scene.number(left), scene.number(right)
        text = f"{at}both are {a}." if a == b else f"{at}the left is {a}, and the right is {b}."
        if len(text) < 240:
            yield text[0].upper() + text[1:]


def _leaf(scene: Scene, leaf: Json) -> Expression:
    if leaf[0] == "fact":
        fact = scene.facts[leaf[1]]
        sides: list[Expression] = [fact.left, fact.right]  # type: ignore[union-attr,list-item]
        high, low = sides if getattr(fact, "op", "") in (">", ">=") else sides[::-1]
        return Apply("add", (high, Apply("neg", (low,))))
    block, cell = scene.goal.model.blocks[leaf[1]], leaf[3]
    if len(block.heads) == 1 == len(block.factors):
        given = tuple((v, s) for v, s in cell.items() if v not in block.heads)
        return Probability(((block.heads[0], cell.get(block.heads[0])),), given)
    return Name(f"phi_{leaf[2] + 1}({','.join(cell.values())})")


def _differs(scene: Scene, step: Json) -> list[Item]:
    law, _ = assume(scene.goal, step.get("using", []), 1)
    lines = failure_lines(law, scene.goal.claim(Dependence).denied, {"cell": step["cell"]}, scene.number)
    always = [f"These differ at every admissible value{_using(scene, step)}."] if law.algebra.atoms else []
    return [(" ".join([*lines, *always]), [])]


def _contradiction(scene: Scene, step: Json) -> str:
    return f"The assumption {scene.facts[step['fact']]} fails at every value that is left{_using(scene, step)}. So there is nothing for the claim to fail on."


def _families(scene: Scene) -> str:
    graph = scene.goal.claim(Factorizes).graph
    return board.product([board.chance([v], sorted(graph.parents[v])) for v in graph.nodes])


def _multiply(scene: Scene, step: Json) -> list[Item]:
    nodes = scene.goal.claim(Factorizes).graph.nodes
    chain = board.product([board.chance([v], nodes[:i]) for i, v in enumerate(nodes[:15])] + [""] * len(nodes[15:]))
    found: list[Item] = [(f"By the chain rule, {board.chance(nodes)} = {chain} wherever it is positive.", [])]
    for use in step["uses"][:14]:
        each = use["independence"]
        before = board.chance(each["left"], sorted([*each["given"], *each["right"]]))
        found.append((f"By {independence_from(each)}, {before} = {board.chance(each['left'], each['given'])}.", []))
    zeros = "Both sides sum to 1, so they agree on the cells of probability 0 too."
    return [*found, (f"So {board.chance(nodes)} = {_families(scene)}. {zeros}", [])]


def _canonical(scene: Scene, step: Json) -> list[Item]:
    cliques = [f"phi({board.listed(each['clique'])})" for each in step["potentials"] if each["clique"]]
    pairs = "; ".join(str(independence_from(each["independence"])) for each in step["ratios"][:6])
    lines = [
        "Fix a reference cell. For a set S, let [S] be P at the cell that follows x on S and the "
        "reference elsewhere. It is positive, so we may divide by it.",
        "Let phi(S) be the product of [T] over the subsets T of S, inverted where S has an odd "
        "number more than T. By Moebius inversion, P(x) is the product of phi(S) over all sets S.",
        "If S holds two nodes a, b with no edge, phi(S) is a product of cross-ratios "
        f"[Tab][T] / ([Ta][Tb]), and each is 1 by {pairs or 'the independence of a and b'}.",
        f"Only cliques are left: P(x) is a constant times {board.product(cliques)}.",
    ]
    return [(line, []) for line in lines]


CLOSERS: dict[str, Callable[[Scene, Json], str | list[Item]]] = {
    "split": _split,
    "expand": _expand,
    "cases": _cases,
    "compare": _compare,
    "differs": _differs,
    "contradiction": _contradiction,
    "multiply": _multiply,
    "canonical": _canonical,
    "assumption": lambda scene, step: f"This is contained in {scene.facts[step['fact']]}.",
    "impossible": lambda scene, _: (
        f"{board.chance(scene.context, (), scene.context)} = 0, so both sides of the equation are 0."
    ),
    "not_positive": lambda _, step: (
        f"{board.chance(step['event'], (), step['event'])} = 0, so the model is never positive."
    ),
    "unfold": lambda *_: "Every separation of the graph is one of these, or is one summed over a part of its sides.",
    "collect": lambda *_: "Each of these factors lies within one family or one clique of the graph, as was claimed.",
    "regroup": lambda scene, step: (
        f"Each factor of {scene.facts[step['fact']]} lies within one family or one clique of the graph."
    ),
    "lattice": lambda *_: (
        "Each cell of probability 0 lies in a clique assignment of probability 0, so a potential can "
        "hold it. On the other cells, any two products with equal clique margins are equal, so "
        "log P is a sum over the cliques."
    ),
}
