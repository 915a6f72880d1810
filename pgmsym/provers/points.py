"""A point of a model: a value for each symbol, and tables in place of the free factors."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from math import prod
from random import Random

from flint import fmpq

from pgmsym.kernel.algebra import ONE, ZERO
from pgmsym.kernel.data import Json
from pgmsym.kernel.model import Block, Free, Model, Sparse
from pgmsym.kernel.statement import Statement, mentions
from pgmsym.kernel.syntax import Expr
from pgmsym.provers.writing import constant_data, table_data

Place = tuple[int, int]
Tables = Mapping[Place, tuple[Sparse, ...]]
MOST_CELLS = 128  # A larger free factor becomes a product of smaller tables.


@dataclass(frozen=True)
class Point:
    values: Mapping[str, Expr] = field(default_factory=dict)
    tables: Tables = field(default_factory=dict)  # A free factor that is left out is uniform.

    def of(self, model: Model) -> Model:
        def fill(block: Block) -> Block:
            each = (
                self.tables.get(f.place, ()) if isinstance(f, Free) else (f,) for f in block.factors
            )
            return Block(block.heads, tuple(f for parts in each for f in parts))

        return replace(
            model, blocks={n: fill(b) for n, b in model.blocks.items()}, values=self.values
        )

    def data(self) -> Json:
        tables = [
            {"block": number, "factor": index, "by": list(map(table_data, parts))}
            for (number, index), parts in sorted(self.tables.items())
        ]
        values = {name: constant_data(value) for name, value in sorted(self.values.items())}
        return ({"values": values} if values else {}) | ({"tables": tables} if tables else {})


def free_factors(model: Model, statement: Statement) -> list[tuple[Block, Free]]:
    """Those on which the claim or an assumption depends."""
    names = [name for claim in (statement.claim, *statement.facts) for name, _ in mentions(claim)]
    return [(b, f) for b in model.ancestral(names) for f in b.factors if isinstance(f, Free)]


def random_tables(
    model: Model, free: list[tuple[Block, Free]], random: Random, *, zeros: bool, sparse: bool
) -> Tables:
    """`sparse` leaves out some variables, which is how assumed independences come to hold."""
    found = {}
    for block, factor in free:
        own = block.heads if block.is_free_cpd else ()
        scope = [
            v for v in factor.scope if v not in own and not (sparse and random.random() < 1 / 3)
        ]
        style = random.choice(["any", "any", "parity", "steep"]) if sparse or zeros else "any"
        whole = prod(len(model.states[v]) for v in (*scope, *own)) <= MOST_CELLS
        scopes = [(*scope, *own)] if whole else _smaller(scope, own)
        low = ZERO if zeros and whole and random.random() < 1 / 2 else ONE
        found[factor.place] = tuple(
            _table(model, each, random, style, low) for each in scopes if each
        )
    return found


def _smaller(scope: list[str], own: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if own:
        return iter([(v, *own) for v in scope] or [own])
    return pairwise(scope)


def _table(model: Model, scope: tuple[str, ...], random: Random, style: str, low: fmpq) -> Sparse:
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
    return Sparse(scope, rows, ZERO)
