"""Prove an identity or a comparison on a model."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from random import Random

from flint import fmpq

from pgmsym.kernel.algebra import Number
from pgmsym.kernel.arithmetic import Place, Reading
from pgmsym.kernel.data import Json
from pgmsym.kernel.facts import assume, cells_of, fact_value, vanishes
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.model import Free, Model, Sparse
from pgmsym.kernel.nearby import Nearby
from pgmsym.kernel.statement import RELATIONS, Relation, mentions
from pgmsym.kernel.syntax import IN_PROOFS, Event, parts, read_expression
from pgmsym.kernel.tables import all_cells
from pgmsym.models.core.inference import support
from pgmsym.provers.attempts import Prover, Steps, closes, moved, unless_refused, usable, with_share
from pgmsym.provers.forms import Part, Signer
from pgmsym.provers.moves import has_table
from pgmsym.provers.roots import roots_to_try
from pgmsym.provers.values import admissible_values
from pgmsym.provers.writing import entry_data, labels, product

MOST_EVENTS = 32
MOST_JOINT = 8


def is_wide(claim: Relation) -> bool:
    """Is it about so many variables that their joint is the last thing to work out?"""
    return len({name for name, _ in mentions(claim)}) > MOST_JOINT


def is_irrational(model: Model) -> bool:
    """Is it one distribution, with an entry such as exp(1)?"""
    tables = (f for block in model.blocks.values() for f in block.factors if isinstance(f, Sparse))
    entries = (x for table in tables for x in table.rows.values())
    return (model.is_one_distribution or bool(model.values)) and any(
        isinstance(x, tuple) for x in entries
    )


def by_algebra(goal: Goal) -> Steps | None:
    """If the model's own entries are in the way, try any CPDs in their place."""
    searches: list[Prover] = [_compare, _without_what_cancels]
    balls = [{"rule": "compare", "balls": True}]
    if goal.claim(Relation).op != "=" and is_irrational(goal.model):
        searches.append(lambda each: balls if closes(each, balls) else None)
    for search in reversed(searches) if is_wide(goal.claim(Relation)) else searches:
        found = with_share(goal, 2, search)
        if found is not None:
            return found or None
    names = [name for name, _ in mentions(goal.claim(Relation))]
    blocks = [b for b in goal.model.ancestral(names) if len(b.heads) == 1 and has_table(b)]
    step = {"rule": "forget", "variables": [block.heads[0] for block in blocks]}
    after = moved(goal, step) if blocks and goal.model.symbols else None
    found = with_share(after, 2, _compare) if after else None
    return [step, *found] if found else None


def _without_what_cancels(goal: Goal) -> Steps | None:
    """These rules would not notice a claim that is defined nowhere, so that is looked for first.

    An empty list means that the two sides differ as fractions, so no other algebra need be tried.
    """
    claim, zeros = goal.claim(Relation), Law(support(goal.model), goal.work)
    chances = [part for part in parts(claim.difference) if part[0] == "P"]
    for _, _, condition in chances:
        fixed = tuple((v, label) for v, label in condition if label is not None)
        if fixed and not zeros.quotient(fixed, (), {})[0]:
            return None
    if not any(condition for _, _, condition in chances):
        return None
    # Of the variables that share a factor, all but one are taken a state at a time.
    general = set(claim.ranging).difference(v for _, event, _ in chances for v, _ in event)
    law = Nearby(Law(goal.model, goal.work))
    near = (law.near(_names(event), _names(condition))[1] for _, event, condition in chances)
    scopes = [set(f.scope) for pieces in near for _, f in pieces if f is not None]
    while crowded := Counter(
        v for s in scopes if len(s & general) > 1 for v in sorted(s & general)
    ):
        general.remove(crowded.most_common(1)[0][0])
    step = {"rule": "outline", "general": sorted(general)}
    if is_wide(claim) and with_share(goal, 2, lambda each: closes(each, [step])):
        return [step]
    return _compare(goal, nearby=True) or ([] if claim.op == "=" and is_wide(claim) else None)


def _names(event: Event) -> frozenset[str]:
    return frozenset(name for name, _ in event)


def _compare(goal: Goal, nearby: bool = False) -> Steps | None:
    claim = goal.claim(Relation)
    for root in roots_to_try(goal):
        for using in [[], usable(goal)] if usable(goal) else [[]]:
            step: Json = {"rule": "compare"} | ({"nearby": True} if nearby else {})
            step |= {"using": using} if using else {}
            step |= {"root": root} if root > 1 else {}
            if claim.op == "=":
                step |= _inside(goal)
            elif (forms := unless_refused(lambda: _forms(goal, using, root, nearby))) is None:  # noqa: B023
                continue
            elif forms:
                step["forms"] = forms
            if closes(goal, [step]):
                return [step]
    return None


def _inside(goal: Goal) -> Json:
    """Values at which no entry is 0, in case a condition beside a zero factor needs them."""
    values = admissible_values(goal.model, True, Random(0), goal.work, plain=True) or {}
    return {"inside": {name: str(x) for name, x in values.items() if isinstance(x, fmpq)}}


def _forms(goal: Goal, using: list[int], root: int, nearby: bool) -> list[Json] | None:
    claim, (law, zeros) = goal.claim(Relation), assume(goal, using, root)
    allowed, forms = RELATIONS[claim.op], []
    families: list[list[Part]] = []
    reader = Nearby(law) if nearby else law
    for cell in cells_of(claim, law):
        reading = reader.reading()
        x = reading.value(claim.difference, Place(cell))
        if x is None or vanishes(x, zeros, law.algebra):
            continue
        if not law.algebra.signs(x, reading.divisors) <= allowed:
            if not families:
                entries = _polynomial(list(_entries(law, claim)), law, [])
                facts = _polynomial(list(_facts(goal, using, law)), law, entries)
                events = _polynomial(list(_events(law, claim)), law, entries)
                families = [entries + facts, events + facts]
            form = Signer(law, families, reading.divisors, 0 not in allowed).form(x)
            if form is None:
                return None
            forms.append({"cell": labels(law.model, cell), "form": form})
    return forms


def _polynomial(found: list[tuple[Number, Json]], law: Law, entries: list[Part]) -> list[Part]:
    """Multiply each by its denominator, where the sign of that can be shown."""
    scaled = []
    for x, data in found:
        if not isinstance(x, fmpq):
            bottom = law.algebra.ratio(law.algebra.split(x)[1])
            form = (
                "1" if isinstance(bottom, fmpq) else Signer(law, [entries], [], False).form(bottom)
            )
            if form is not None:
                scaled.append(Part(x * _value(form, law), product([data, form])))
    return scaled


def _value(form: Json, law: Law) -> Number:
    """The value of a form that is made of entries."""

    def leaf(expr: tuple[Json, ...], place: Place, reading: Reading) -> Number | None:
        if expr[0] != "entry":
            return law.leaf(expr, place, reading)
        block, cell = law.model.blocks[expr[1]], law.model.cell(dict(expr[3]))
        factor = block.factors[expr[2]]
        return law.at(block, factor, tuple(cell[v] for v in factor.scope))

    reading = Reading(law.algebra, law.model.states, leaf)
    return reading.value(read_expression(form, IN_PROOFS), Place({})) or fmpq(0)


def _entries(law: Law, claim: Relation) -> Iterator[tuple[Number, Json]]:
    """Any table limits the symbols. A free one matters only if the claim depends on it."""
    model = law.model
    near = {block.heads for block in model.ancestral(name for name, _ in mentions(claim))}
    for number, block in model.blocks.items():
        for index, factor in enumerate(block.factors):
            if isinstance(factor, Free):
                cells = (
                    all_cells(factor.scope, law.domains({}), law.work)
                    if block.heads in near
                    else ()
                )
            else:
                cells = [cell for cell, entry in factor.rows.items() if isinstance(entry, tuple)]
            for cell in cells:
                yield law.at(block, factor, cell), entry_data(model, number, index, cell)


def _facts(goal: Goal, using: list[int], law: Law) -> Iterator[tuple[Number, Json]]:
    for number in using:
        fact = goal.statement.facts[number]
        if isinstance(fact, Relation) and fact.op != "!=":
            for cell in cells_of(fact, law):
                if x := fact_value(fact, cell, law):
                    yield (
                        x if 1 in RELATIONS[fact.op] else -x,
                        ["fact", number, labels(law.model, cell)],
                    )


def _events(law: Law, claim: Relation) -> Iterator[tuple[Number, Json]]:
    """The probability of each cell of the claim's variables."""
    names = sorted({name for name, _ in mentions(claim)})
    if names and prod(len(law.model.states[v]) for v in names) <= MOST_EVENTS:
        for cell in all_cells(names, law.domains({}), law.work):
            event = labels(law.model, dict(zip(names, cell, strict=True)))
            yield law.probability(event), ["P", [list(pair) for pair in event.items()], []]
