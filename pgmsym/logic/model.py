"""Models, as an acyclic list of blocks. Every family of model and of CPD is lowered to these.

A block is a product of factors, divided by its sum over the block's heads. The joint distribution
is the product of the blocks. A *point* gives a value to each symbol and to each cell of a free
factor. It is *admissible* when every entry is defined and nonnegative, each block's sum is
positive for every value of its inputs, and the symbols' own assumptions are met.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Generic, TypeVar

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import Term

E = TypeVar("E")  # The type of an entry: a `Term` here, and a sympy expression in `models`.
T = TypeVar("T")
Cell = tuple[int, ...]  # Positions in the variables' lists of states.
Labels = Mapping[str, str]  # A label for each of some variables.
States = Mapping[str, tuple[str, ...]]
Place = tuple[int, int]  # The number of a block, and the position of a factor in it.

SIGNS = {
    "positive": frozenset({1}),
    "nonnegative": frozenset({0, 1}),
    "negative": frozenset({-1}),
    "nonpositive": frozenset({-1, 0}),
    "nonzero": frozenset({-1, 1}),
    "integer": frozenset({-1, 0, 1}),
}


@dataclass(frozen=True)
class SparseFactor(Generic[E]):
    """A table: the cells that are listed, and one entry for all the others."""

    scope: tuple[str, ...]
    rows: Mapping[Cell, E]
    default: E

    def entries(self) -> list[E]:
        """List the entries of the rows, and then the default."""
        return [*self.rows.values(), self.default]


@dataclass(frozen=True)
class FreeFactor:
    """A table with its own nonnegative parameter in every cell."""

    scope: tuple[str, ...]
    place: Place = field(default=(0, 0), compare=False)  # It tells the parameters apart.


@dataclass(frozen=True)
class NormalFactor(Generic[E]):
    """The density of heads = coefficients * inputs + intercepts + normal noise of their own.

    Each matrix has a row for each head. A point is admissible when every entry is defined and the
    covariance is positive semidefinite, or positive definite if `definite` says so.
    """

    scope: tuple[str, ...]  # The inputs, and then the heads.
    coefficients: tuple[tuple[E, ...], ...]
    intercepts: tuple[E, ...]
    covariance: tuple[tuple[E, ...], ...]
    definite: bool
    is_precision: bool = False  # Then `covariance` holds the inverse, and there are no inputs.

    @property
    def inputs(self) -> tuple[str, ...]:
        """The variables of the columns of `coefficients`."""
        return self.scope[: len(self.scope) - len(self.intercepts)]

    def entries(self) -> list[E]:
        """List the entries of the three matrices."""
        return [x for row in (*self.coefficients, self.intercepts, *self.covariance) for x in row]


@dataclass(frozen=True)
class Block(Generic[E]):
    """The conditional distribution of the heads, given the other variables of its factors."""

    heads: tuple[str, ...]
    factors: tuple[SparseFactor[E] | FreeFactor | NormalFactor[E], ...]

    @cached_property
    def inputs(self) -> frozenset[str]:
        """The variables that the block is conditioned on."""
        return frozenset(v for f in self.factors for v in f.scope).difference(self.heads)

    @cached_property
    def is_free_cpd(self) -> bool:
        """Such a block is any CPD at all, so its rows may be taken to sum to 1 already."""
        match self.heads, self.factors:
            case (head,), (FreeFactor(scope),):
                return head in scope
        return False

    @cached_property
    def unit_rows(self) -> int:
        """In one table of numbers, count the values of the inputs at which the entries sum to 1."""
        sums: dict[Cell, fmpq] = defaultdict(fmpq)
        match self.factors:
            case (SparseFactor(scope, rows, 0),) if set(self.heads) <= set(scope):
                is_input = [v in self.inputs for v in scope]
                for cell, x in rows.items():
                    if not isinstance(x, fmpq):
                        return 0
                    sums[tuple(compress(cell, is_input))] += x
        return sum(x == 1 for x in sums.values())

    @property
    def tables(self) -> list[SparseFactor[E]]:
        """The factors that are given cell by cell."""
        return [factor for factor in self.factors if isinstance(factor, SparseFactor)]

    def map(self, change: Callable[[E], T]) -> Block[T]:
        """Change every entry. A row that repeats its table's default is left out."""

        def changed(f: SparseFactor[E] | NormalFactor[E]) -> SparseFactor[T] | NormalFactor[T]:
            if isinstance(f, SparseFactor):
                rows = {cell: change(x) for cell, x in f.rows.items() if x != f.default}
                return SparseFactor(f.scope, rows, change(f.default))
            slopes, (means,), noise = (
                tuple(tuple(map(change, row)) for row in matrix)
                for matrix in (f.coefficients, [f.intercepts], f.covariance)
            )
            return NormalFactor(f.scope, slopes, means, noise, f.definite, f.is_precision)

        factors = (f if isinstance(f, FreeFactor) else changed(f) for f in self.factors)
        return Block(self.heads, tuple(factors))


Factor = SparseFactor[Term] | FreeFactor | NormalFactor[Term]


@dataclass(frozen=True)
class BlockModel:
    """A family of distributions. In a Gaussian one each block is one `NormalFactor`."""

    states: States  # A Gaussian variable has none.
    hidden: frozenset[str]
    symbols: Mapping[str, tuple[str, ...]]  # Each with its assumptions. All are real.
    blocks: Mapping[int, Block[Term]]  # By number. A block's inputs are heads of earlier ones.
    values: Mapping[str, Term] = field(default_factory=dict)  # What a witness gave the symbols.
    # The labels as they were declared, where some are integers. Only their text has a meaning.
    declared: Mapping[str, tuple[str | int, ...]] = field(default_factory=dict, compare=False)

    @cached_property
    def block_of(self) -> dict[str, int]:
        """The number of the block of each variable."""
        return {head: number for number, block in self.blocks.items() for head in block.heads}

    @cached_property
    def visible(self) -> frozenset[str]:
        """The variables that a formula may name."""
        return frozenset(self.states) - self.hidden

    @cached_property
    def normals(self) -> dict[int, NormalFactor[Term]]:
        """The one factor of each block of a Gaussian model. A discrete model has none."""
        if next(iter(self.states.values()), True):
            return {}
        pairs = ((number, f) for number, block in self.blocks.items() for f in block.factors)
        return {number: f for number, f in pairs if isinstance(f, NormalFactor)}

    @cached_property
    def is_free(self) -> bool:
        """Is every factor free, so that only the scopes say anything?"""
        return all(isinstance(factor, FreeFactor) for factor in self.factors())

    @property
    def is_one_distribution(self) -> bool:
        """Does it have no symbol and no free factor?"""
        return not self.symbols and not any(isinstance(f, FreeFactor) for f in self.factors())

    def factors(self) -> Iterator[Factor]:
        """List the factors of every block."""
        return (factor for block in self.blocks.values() for factor in block.factors)

    def cell(self, labels: Labels | Iterable[tuple[str, str]]) -> dict[str, int]:
        """Turn labels into positions."""
        found = {}
        for name, label in dict(labels).items():
            if label not in (states := self.states.get(variable_of(name), ())):
                raise CertificateError(f"the model has no variable {name!r} with a state {label!r}")
            found[name] = states.index(label)
        return found

    def labels(self, cell: Mapping[str, int]) -> dict[str, str]:
        """Turn positions into labels. That of a Gaussian variable is empty."""
        return {name: (self.states_of(name) or ("",))[i] for name, i in sorted(cell.items())}

    def states_of(self, name: str) -> tuple[str, ...]:
        """Give the states of a variable, or of a copy of one."""
        return self.states[name if name in self.states else variable_of(name)]

    def intervened(self, cell: Mapping[str, int]) -> BlockModel:
        """Replace the CPDs of some variables by ones that set them at these states."""
        blocks = dict(self.blocks)
        for name, state in cell.items():
            require(self.blocks[self.block_of[name]].heads == (name,), f"{name!r} has no CPD")
            table = SparseFactor[Term]((name,), {(state,): fmpq(1)}, fmpq(0))
            blocks[self.block_of[name]] = Block((name,), (table,))
        return replace(self, blocks=blocks)

    def ancestral(self, variables: Iterable[str]) -> list[Block[Term]]:
        """Find the blocks that the variables' marginal depends on. The others sum to 1."""
        found: set[int] = set()
        todo = list(variables)
        while todo:
            number = self.block_of.get(todo.pop())
            if number is not None and number not in found:
                found.add(number)
                todo.extend(self.blocks[number].inputs)
        return [self.blocks[number] for number in sorted(found)]
