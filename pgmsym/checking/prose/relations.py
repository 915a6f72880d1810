"""The words for identities and comparisons."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import prod

from pgmsym.checking.prose import board
from pgmsym.checking.prose.scene import GLANCE, Item, Scene
from pgmsym.checking.reading import expression_from, expression_of, independence_from
from pgmsym.errors import CertificateError, LimitError
from pgmsym.kernel.arithmetic import Place
from pgmsym.kernel.data import Json
from pgmsym.kernel.enclosed import enclosed
from pgmsym.kernel.facts import assume, cells_of
from pgmsym.kernel.marginals import Marginal, Marginals, Term
from pgmsym.kernel.model import Sparse
from pgmsym.kernel.nearby import Nearby
from pgmsym.kernel.statement import Relation, read_independence
from pgmsym.kernel.work import Work
from pgmsym.models.core.encoding import decode
from pgmsym.notation.expressions import Apply, Expression, Name, Probability

CANCEL = (
    "A conditional probability is a ratio. Each factor that is joined to its event only through "
    "its condition is the same above and below, and cancels."
)


def compare(scene: Scene, step: Json) -> list[Item]:
    claim, model = scene.goal.claim(Relation), scene.goal.model
    count = prod(len(model.states[v]) for v in claim.ranging)
    where = (
        f" in each of the {count:,} cells of {board.listed(claim.ranging)}" if claim.ranging else ""
    )
    result = "They are equal" if claim.op == "=" else "Their difference has the right sign"
    found: list[Item] = [
        (f"Work out both sides{where}{scene.using(step)}. {result} wherever they are defined.", [])
    ]
    with suppress(LimitError):
        found[0][1].extend((line, []) for line in _worked(scene, step))
    found[:0] = [(CANCEL, [])] if step.get("nearby") else []
    for each in step.get("forms", ())[:4]:
        at = f"At {board.event(each['cell'], each['cell'])}, the" if each["cell"] else "The"
        form = str(expression_from(each["form"], lambda leaf: _leaf(scene, leaf)))
        sides = "right - left" if claim.op in ("<", "<=") else "left - right"
        text = form if len(form) < 400 else f"{form[:400]} ..."
        found.append(
            (
                f"{at} difference {sides} is{', up to sign,' * (claim.op == '!=')} {text}, in "
                "which no part is negative.",
                [],
            )
        )
    return found


def outline(scene: Scene, step: Json) -> list[Item]:
    claim, general = scene.goal.claim(Relation), step["general"]
    others = [name for name in claim.ranging if name not in general]
    named = "Keep each entry that is left whole, under a name of its own."
    if general:
        named = (
            f"Each factor that is left holds at most one of {board.listed(general, 6)}. Name each "
            "entry, at whichever state that variable has. Then one equation covers them all."
        )
    where = f" for each state of {board.listed(others)}" if others else ""
    result = "they are equal" if claim.op == "=" else "their difference has the right sign"
    return [(CANCEL, []), (named, []), (f"Write both sides in those names{where}: {result}.", [])]


def _worked(scene: Scene, step: Json) -> Iterator[str]:
    claim = scene.goal.claim(Relation)
    law, _ = assume(replace(scene.goal, work=Work(10 * GLANCE)), [], step.get("root", 1))
    if scene.form is None or law.model.blocks != scene.form.exact.blocks:
        return  # The CPDs that were put in have no names.
    law = enclosed(law) if step.get("balls") else Nearby(law) if step.get("nearby") else law
    for cell in islice(cells_of(claim, law), 4):
        left, right = (law.reading().value(side, Place(cell)) for side in (claim.left, claim.right))
        if (
            left is None
            or right is None
            or sum(len(f) for x in (left, right) for f in law.algebra.split(x)) > 40
        ):
            continue
        labels = {v: law.model.states[v][i] for v, i in cell.items()}
        at, a, b = (
            f"At {board.event(labels, labels)}, " if cell else "",
            scene.number(left),
            scene.number(right),
        )
        text = f"{at}both are {a}." if a == b else f"{at}the left is {a}, and the right is {b}."
        if len(text) < 240:
            yield text[0].upper() + text[1:]


def _leaf(scene: Scene, leaf: Json) -> Expression:
    if leaf[0] == "fact":
        fact: Json = scene.facts[leaf[1]]
        high, low = (fact.left, fact.right) if ">" in fact.op else (fact.right, fact.left)
        return Apply("add", (high, Apply("neg", (low,))))
    block, cell = scene.goal.model.blocks[leaf[1]], leaf[3]
    factor, model = block.factors[leaf[2]], scene.goal.model
    if scene.form and isinstance(factor, Sparse) and not model.hidden.isdisjoint(factor.scope):
        at = model.cell(cell)  # The user has the entry's own symbols, and no hidden variable.
        entry = factor.rows.get(tuple(at[v] for v in factor.scope), factor.default)
        return expression_of(decode(entry, scene.form.symbols))
    if len(block.heads) == 1 == len(block.factors):
        given = tuple((v, s) for v, s in cell.items() if v not in block.heads)
        return Probability(((block.heads[0], cell.get(block.heads[0])),), given)
    return Name(f"phi_{leaf[2] + 1}({','.join(cell.values())})")


def rewrite(scene: Scene, step: Json) -> list[Item]:
    claim, uses = scene.goal.claim(Relation), [use["independence"] for use in step["uses"]]
    marginals = Marginals(
        list(map(read_independence, uses)), scene.goal.statement.positive, scene.goal.work
    )
    summed = " and do the sums" if "sum" in repr(claim.difference) else ""
    lines = [f"Write each conditional as a ratio of marginals{summed}."]
    with suppress(CertificateError):
        left, right = (
            _terms(marginals.collect(marginals.read(x, {})[0])) for x in (claim.left, claim.right)
        )
        lines[0] += (
            f" Each side is {left}."
            if left == right
            else f" The left is {left}, and the right is {right}."
        )
    for use in uses[:14]:
        x, y, z, labels = (
            use["left"],
            use["right"],
            [*use["given"], *use.get("context", {})],
            use.get("context"),
        )
        both, alone, first, second = (
            board.chance(sorted([*each, *z]), (), labels) for each in (x + y, (), x, y)
        )
        lines.append(
            f"By {independence_from(use)}, {both}{f' {alone}' if z else ''} = {first} {second}."
        )
    if claim.op != "=":
        lines.append(
            "No probability is negative, and none is larger than that of a part of its event."
        )
    elif uses or "Each side" not in lines[0]:
        lines.append(
            "So the two sides are equal. Where a marginal in them is 0, both are 0 or one is "
            "undefined."
        )
    return [(line, []) for line in lines]


def _terms(terms: list[Term]) -> str:
    def marginal(tokens: Marginal) -> str:
        labels = {name: tag for name, tag in tokens if isinstance(tag, str)}
        return board.chance(sorted(name for name, _ in tokens), (), labels)

    def side(term: Term, sign: int) -> list[str]:
        powers = sorted((marginal(m), k * sign) for m, k in term.powers.items() if k * sign > 0)
        return [text if k == 1 else f"{text}**({k})" for text, k in powers]

    texts = []
    for term in terms:
        top, bottom = [str(term.number)] * (term.number != 1) + side(term, 1), side(term, -1)
        under = (
            f" / ({board.product(bottom)})"
            if len(bottom) > 1
            else f" / {bottom[0]}"
            if bottom
            else ""
        )
        text = board.product(top) + under
        texts.append(
            f"sum({board.listed(sorted(v for v, _ in term.summed))}, {text})"
            if term.summed
            else text
        )
    return " + ".join(texts) or "0"
