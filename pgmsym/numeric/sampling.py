"""Seeded samples from a discrete model."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import inf, prod
from typing import Any

import numpy as np
import sympy

from pgmsym.errors import InputError, LimitError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import brief, spell
from pgmsym.models.core.datasets import DataLike, Dataset, as_dataset
from pgmsym.models.core.entries import ZERO, Entry
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import Model, lowered
from pgmsym.models.core.states import MAX_CELLS, Lookup, States
from pgmsym.notation.numbers import read_seed, whole
from pgmsym.numeric.buckets import Buckets, Indices, choose, fixed
from pgmsym.numeric.expressions import Array
from pgmsym.numeric.gibbs import Chains

MOST_VALUES = 10**8  # Rows times variables.


def sample(
    model: Model,
    count: int | None = None,
    *,
    seed: int = 0,
    inputs: DataLike = None,
    sweeps: int | None = None,
) -> Dataset:
    """Draw independent samples from a discrete model.

    Sampling is exact: ancestral in a Bayesian network, and by variable elimination in a Markov
    network. For evidence, sample ``model.condition(...)``.

    Parameters
    ----------
    model : Model
        A discrete model with no symbols.
    count : int, optional
        The number of rows. Every model needs it but a conditional one.
    seed : int, optional
        The same seed gives the same rows.
    inputs : Dataset or other data, optional
        For a conditional model, such as a CRF, in place of ``count``. Each of its rows gives one.
    sweeps : int, optional
        Use Gibbs sampling, for a Markov network that is too wide to sample exactly. Each row is
        then the end of its own chain of this many sweeps, and is only as good as that has mixed.

    Returns
    -------
    Dataset
        With a column for each variable.

    Raises
    ------
    InputError
        If the model has a symbol, is too large to sample, or has a zero under Gibbs sampling.

    Examples
    --------
    >>> from pgmsym.examples import three_copies
    >>> sorted(sample(three_copies(), 100).counts)
    [(0, 0, 0), (1, 1, 1)]
    """
    form, given = lowered(model), getattr(model, "inputs", ())
    if free := model.symbols:
        names = brief([spell(name) for name, _ in zip(free, range(7), strict=False)], 6)
        raise InputError(f"Only numbers can be sampled. Use .subs() to give values to {names}.")
    if bool(given) != (inputs is not None) or bool(given) == (count is not None):
        wanted = "inputs=, with a state of each input in each row" if given else "a count"
        raise InputError(f"To sample this model, give {wanted}, and not the other.")
    known = positions(as_dataset(inputs).columns(given), form.states) if given else {}
    size = whole(len(known[given[0]]) if given else count, "count", 0)
    if size * len(form.states) > MOST_VALUES:
        raise InputError(f"A sample has at most {MOST_VALUES:,} values.")
    random = generator(seed)
    for block in form.blocks[bool(given) :]:
        known |= _heads(block, form, known, size, random, sweeps)
    own = model.states
    columns = ([states[i] for i in known[name].tolist()] for name, states in own.items())
    return Dataset(list(own), zip(*columns, strict=True))


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(abs(read_seed(seed)))


def positions(data: Dataset, states: States) -> dict[str, Indices]:
    """A column for each variable, with a place for each row."""
    cell = Lookup(data.names, states, "the data").cell
    rows = np.array([cell(row) for row, _ in data.runs], dtype=np.intp)
    table = np.repeat(rows.reshape(-1, len(data.names)), [n for _, n in data.runs], axis=0)
    return {name: table[:, i] for i, name in enumerate(data.names)}


@lru_cache(maxsize=4096)
def _log(entry: Entry) -> float:
    return -inf if entry == ZERO else float(sympy.log(entry, evaluate=False).evalf(20))


def dense(piece: SparseFactor[Any], states: States, value: Callable[[Any], Any] = _log) -> Any:
    """Lay a factor out as an array of its entries' logarithms, or of some other value of each."""
    shape = [len(states[name]) for name in piece.scope]
    if prod(shape) > MAX_CELLS:
        raise LimitError(f"a factor has more than {MAX_CELLS:,} cells")
    table = np.full(shape, value(piece.default))
    for cell, entry in piece.rows.items():
        table[cell] = value(entry)
    return table


def _heads(
    block: Block[Entry],
    form: Form,
    known: Mapping[str, Indices],
    count: int,
    random: np.random.Generator,
    sweeps: int | None,
) -> dict[str, Indices]:
    sizes = {name: len(form.states[name]) for name in block.heads}
    if len(block.heads) == 1:
        scores = np.zeros((*sizes.values(), count))
        for piece in block.tables:
            scores += _scores(piece, block.heads[0], form.states, known, scores.shape)
        return {block.heads[0]: choose(scores, random)}
    match block.tables:
        case [SparseFactor(scope, rows, 0)] if rows and set(scope) == set(block.heads):
            logs = np.array(list(map(_log, rows.values())))
            weights = np.exp(logs - logs.max())
            cells = np.array(list(rows))[random.choice(len(rows), count, p=weights / weights.sum())]
            return {name: cells[:, i] for i, name in enumerate(scope)}
    scopes = [piece.scope for piece in block.tables]
    refusal = "This model cannot be sampled exactly"
    try:
        tables = [dense(piece, form.states) for piece in block.tables]
    except LimitError as error:
        raise InputError(f"{refusal}: {error}.") from None
    if sweeps is not None:
        return _by_gibbs(Chains(scopes, sizes, known, count, random), tables, sweeps)
    try:
        plan = Buckets(scopes, sizes)
    except LimitError as error:
        raise InputError(f"{refusal}: {error}. Pass sweeps=200, say, for Gibbs sampling.") from None
    parts = []
    step = plan.batch if any(v in known for scope in scopes for v in scope) else max(count, 1)
    for start in range(0, max(count, 1), step):
        part = {name: column[start : start + step] for name, column in known.items()}
        own = [fixed(table, scope, part) for table, scope in zip(tables, scopes, strict=True)]
        parts.append(plan.sample(own, min(step, count - start), random))
    return {name: np.concatenate([part[name] for part in parts]) for name in sizes}


def _by_gibbs(chains: Chains, tables: list[Array], sweeps: int) -> dict[str, Indices]:
    if any(np.isinf(table).any() for table in tables):
        raise InputError("Gibbs sampling needs positive factors: zeros can trap a chain.")
    for _ in range(whole(sweeps, "sweeps", 1)):
        chains.sweep(tables)
    return chains.state


def _scores(
    piece: SparseFactor[Entry],
    head: str,
    states: States,
    known: Mapping[str, Indices],
    shape: tuple[int, ...],
) -> Array:
    """What one factor of a CPD gives each state of the child, in each row."""
    rows = piece.rows
    if prod(len(states[v]) for v in piece.scope) <= 64 * (1 + len(rows)):
        return fixed(dense(piece, states), piece.scope, known)
    scores = np.full(shape, _log(piece.default))  # A deep branch of a tree has few rows.
    for cell, entry in rows.items():
        at = dict(zip(piece.scope, cell, strict=True))
        own = at.pop(head, slice(None))
        scores[own, np.all([known[v] == i for v, i in at.items()], axis=0)] = _log(entry)
    return scores
