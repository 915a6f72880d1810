"""Random admissible parameters, with the draws along the last axis of every array."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import prod

import numpy as np
from flint import fmpq

from pgmsym.errors import LimitError
from pgmsym.logic.model import Block, BlockModel, Factor, FreeFactor, SparseFactor
from pgmsym.logic.terms import Apply, Symbol, Term, symbols_in
from pgmsym.models.core.constraints import Group, groups_of
from pgmsym.numeric.expressions import Array, evaluate, exactly

MOST_NUMBERS = 2**25  # In one array.
ROUNDS = 60


class TooLarge(LimitError):
    """An array would not fit. Fewer draws at a time may."""


def require_room(cells: int, count: int) -> None:
    if cells * count > MOST_NUMBERS:
        raise TooLarge(
            f"a table of about 2**{cells.bit_length() - 1} cells is too large for the numpy path"
        )


@dataclass
class Draws:
    """A free table is drawn when it is first asked for, from a stream of its own."""

    model: BlockModel
    count: int
    seed: tuple[int, ...]
    symbols: Mapping[str, Array]
    admissible: np.typing.NDArray[np.bool_]
    free: dict[tuple[int, int], Array] = field(default_factory=dict)

    def entry(self, expr: Term) -> Array:
        return entry_at(expr, self.symbols)

    def log_entry(self, expr: Term) -> Array:
        """Of its size. It never forms an exponential, which could overflow."""
        match expr:
            case Apply("exp", (exponent,)):
                return self.entry(exponent)
            case Apply("mul", factors):
                return sum(map(self.log_entry, factors), np.zeros(()))
        with np.errstate(all="ignore"):
            return np.log(np.abs(self.entry(expr)))

    def table(
        self, block: Block[Term], factor: Factor, evidence: Mapping[str, int], *, logs: bool = False
    ) -> Array:
        """One axis for each variable of the scope that has no evidence, and one for the draws."""
        sizes = [len(self.model.states[v]) for v in factor.scope]
        fixed = [evidence.get(v) for v in factor.scope]
        if not isinstance(factor, SparseFactor):
            at = tuple(evidence.get(v, slice(None)) for v in factor.scope)
            return self._free(block, factor, sizes)[at]
        shape = [size for size, i in zip(sizes, fixed, strict=True) if i is None]
        entries = (*factor.rows.values(), factor.default)
        count = self.count if any(not isinstance(x, fmpq) for x in entries) else 1
        require_room(prod(shape), count)
        table = np.empty((*shape, count))
        entry = self.log_entry if logs else self.entry
        table[...] = entry(factor.default)
        for cell, expr in factor.rows.items():
            if all(i is None or i == k for i, k in zip(fixed, cell, strict=True)):
                table[tuple(k for i, k in zip(fixed, cell, strict=True) if i is None)] = entry(expr)
        return table

    def _free(self, block: Block[Term], factor: Factor, sizes: list[int]) -> Array:
        if not isinstance(factor, FreeFactor):
            raise LimitError("numeric draws need a discrete model")
        if factor.place not in self.free:
            require_room(prod(sizes), self.count)
            random = np.random.default_rng([*self.seed, 1, *factor.place])
            shape = (*sizes, self.count)
            if block.is_free_cpd:
                table = _rows(shape, factor.scope.index(block.heads[0]), random)
            else:
                table = random.standard_exponential(shape)
            self.free[factor.place] = table
        return self.free[factor.place]


def _rows(shape: tuple[int, ...], axis: int, random: np.random.Generator) -> Array:
    """Each row along the axis is uniform on its simplex."""
    table = np.empty((shape[axis], *shape[:axis], *shape[axis + 1 :]))
    if len(table) == 2:
        np.subtract(1, random.random(out=table[0]), out=table[1])
    else:
        random.standard_exponential(out=table)
        table /= table.sum(axis=0)
    return np.moveaxis(table, 0, axis)


def entry_at(expr: Term, symbols: Mapping[str, Array]) -> Array:
    with np.errstate(all="ignore"):
        return evaluate(
            expr, lambda x: exactly(symbols[x.name] if isinstance(x, Symbol) else np.nan)
        )[0]


def draw_parameters(model: BlockModel, count: int, seed: tuple[int, ...]) -> Draws:
    random = np.random.default_rng([*seed, 0])
    symbols: dict[str, Array] = {}
    admissible = np.ones(count, dtype=bool)
    for group in groups_of(model):
        values, fine = _draw_group(model, group, count, random)
        symbols |= values
        admissible &= fine
    return Draws(model, count, seed, symbols, admissible)


def _draw_group(
    model: BlockModel, group: Group, count: int, random: np.random.Generator
) -> tuple[dict[str, Array], np.typing.NDArray[np.bool_]]:
    """Draw again wherever an entry is negative. A symbol's entries decide what range it keeps."""
    values = {name: np.zeros(count) for name in group.names}
    unsettled = np.ones(count, dtype=bool)
    names = {entry: symbols_in(entry) for entry in group.entries}
    again = dict.fromkeys(group.names, unsettled)
    for turn in range(ROUNDS * (1 + len(group.names).bit_length())):
        # Every third turn offers shares of one, which is what a row or a joint table needs.
        shares = random.dirichlet(np.ones(len(group.names) + 1), count).T if turn % 3 == 2 else None
        for i, name in enumerate(group.names):
            fresh = _proposal(count, random) if shares is None else shares[i]
            chosen = again[name]
            if turn and shares is None and len(group.names) > 2:  # Keep some, so that faults mend.
                chosen = chosen & (random.random(count) < 1 / 2)
            values[name] = np.where(chosen, _suited(fresh, model.symbols[name]), values[name])
        again = {name: np.zeros(count, dtype=bool) for name in group.names}
        for entry in group.entries:
            value = entry_at(entry, values)
            for name in names[entry]:
                again[name] |= ~(np.isfinite(value) & (value >= 0))
        unsettled = np.logical_or.reduce(list(again.values()))
        if not unsettled.any():
            break
    return values, ~unsettled


def _proposal(count: int, random: np.random.Generator) -> Array:
    """A mixture of what suits a probability, a weight, and a quantity of any size."""
    normal = random.standard_normal(count)
    choices = [random.random(count), 1.5 * normal, np.exp(2 * normal)]
    return np.asarray(np.choose(random.choice(3, size=count, p=[0.5, 0.35, 0.15]), choices))


def _suited(x: Array, assumptions: tuple[str, ...]) -> Array:
    if "integer" in assumptions:
        x = np.round(3 * x).clip(-20, 20)
        x = np.where((x == 0) & bool({"positive", "negative", "nonzero"} & {*assumptions}), 1, x)
    if {"positive", "nonnegative"} & {*assumptions}:
        x = np.abs(x) * ("nonpositive" not in assumptions)
    return np.asarray(-np.abs(x) if {"negative", "nonpositive"} & {*assumptions} else x)
