"""A point of a model: a value for each symbol, and tables in place of the free factors."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise, product
from math import prod
from random import Random

from flint import fmpq

from pgmsym.logic.certificate import Statement
from pgmsym.logic.formulas import mentions
from pgmsym.logic.model import Block, BlockModel, FreeFactor, SparseFactor
from pgmsym.logic.steps import Filling, Proof, Witness
from pgmsym.logic.terms import Term
from pgmsym.semantics.algebra import ONE, ZERO
from pgmsym.semantics.points import Tables, instantiate

MOST_CELLS = 128  # A larger free factor becomes a product of smaller tables.


@dataclass(frozen=True)
class Point:
    values: Mapping[str, Term] = field(default_factory=dict)
    tables: Tables = field(default_factory=dict)  # A free factor that is left out is uniform.

    def of(self, model: BlockModel) -> BlockModel:
        return instantiate(model, self.values, self.tables)

    def witness(self, proof: Proof, assumptions: tuple[Proof, ...] = ()) -> Witness:
        """Put the point beside proofs that the claim fails there, and that the assumptions hold."""
        tables = tuple(Filling(*place, self.tables[place]) for place in sorted(self.tables))
        return Witness(proof, None, dict(sorted(self.values.items())), tables, assumptions)


def free_factors(model: BlockModel, statement: Statement) -> list[tuple[Block[Term], FreeFactor]]:
    """Those on which the claim or an assumption depends."""
    names = [v for claim in (statement.claim, *statement.assuming) for v, _ in mentions(claim)]
    return [(b, f) for b in model.ancestral(names) for f in b.factors if isinstance(f, FreeFactor)]


def random_tables(
    model: BlockModel,
    free: list[tuple[Block[Term], FreeFactor]],
    random: Random,
    *,
    zeros: bool,
    sparse: bool,
) -> Tables:
    """`sparse` leaves out some variables, which is how assumed independences come to hold."""
    found = {}
    for block, factor in free:
        own = block.heads if block.is_free_cpd else ()
        inputs = (v for v in factor.scope if v not in own)
        scope = [v for v in inputs if not (sparse and random.random() < 1 / 3)]
        style = random.choice(["any", "any", "parity", "steep"]) if sparse or zeros else "any"
        whole = prod(len(model.states[v]) for v in (*scope, *own)) <= MOST_CELLS
        scopes = [(*scope, *own)] if whole else _smaller(scope, own)
        low = ZERO if zeros and whole and random.random() < 1 / 2 else ONE
        found[factor.place] = tuple(_table(model, x, random, style, low) for x in scopes if x)
    return found


def _smaller(scope: list[str], own: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if own:
        return iter([(v, *own) for v in scope] or [own])
    return pairwise(scope)


def _table(
    model: BlockModel, scope: tuple[str, ...], random: Random, style: str, low: fmpq
) -> SparseFactor[Term]:
    """Each row has a positive entry in its last variable, so that a CPD's sum is never 0."""
    *sizes, last = (len(model.states[v]) for v in scope)
    rows = {}
    for given in product(*map(range, sizes)):
        favoured = sum(given) % last if style == "parity" else random.randrange(last)
        for i in range(last):
            if style == "any":
                weight = fmpq(random.randint(1, 4)) - (ONE - low) * (i != favoured)
            else:
                weight = fmpq(3 if style == "parity" else 9) if i == favoured else low
            rows[(*given, i)] = weight
    return SparseFactor(scope, rows, ZERO)
