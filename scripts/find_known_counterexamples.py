"""Find the distributions on four variables that pgmsym keeps as counterexamples.

    python scripts/find_known_counterexamples.py

It takes about ten minutes, and rewrites pgmsym/provers/counterexamples/known.json.
A *structure* is the set of the 24 statements about two
single variables that hold in a distribution. Two independent distributions side by side have the
intersection of their structures, so only those structures are kept that are no intersection of
others, one for each way of renaming the variables. All arithmetic is on integers, and seeded.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations, product
from pathlib import Path
from typing import Any

import numpy as np

Tables = Any  # Whole weights, with an axis for each variable and the last for the candidates.
STATEMENTS = [
    (a, b, given)
    for a, b in combinations(range(4), 2)
    for size in range(3)
    for given in combinations(sorted({0, 1, 2, 3} - {a, b}), size)
]
EVERYTHING = 2 ** len(STATEMENTS) - 1
BATCH = 100_000
SIGNS = np.array(
    [[(-1) ** (cell & term).bit_count() for term in range(1, 16)] for cell in range(16)]
)


def structures(tables: Tables) -> Any:
    found = np.zeros(tables.shape[-1], dtype=np.int64)
    for bit, (a, b, given) in enumerate(STATEMENTS):
        p = tables.sum(axis=tuple({0, 1, 2, 3} - {a, b, *given}), keepdims=True)
        without_a, without_b = p.sum(axis=a, keepdims=True), p.sum(axis=b, keepdims=True)
        equal = p * without_a.sum(axis=b, keepdims=True) == without_a * without_b
        found |= equal.all(axis=(0, 1, 2, 3)).astype(np.int64) << bit
    return found


def renamings(structure: int) -> set[int]:
    held = [each for bit, each in enumerate(STATEMENTS) if structure >> bit & 1]
    return {
        sum(
            1 << STATEMENTS.index((*sorted((new[a], new[b])), tuple(sorted(new[v] for v in given))))
            for a, b, given in held
        )
        for new in permutations(range(4))
    }


def intersections(generators: Iterable[int]) -> set[int]:
    found = {EVERYTHING}
    for generator in generators:
        found |= {generator & each for each in found}
    return found


def linear_codes() -> Iterator[Tables]:
    """Each variable is one or two linear functions of a uniform vector over a small field."""
    random = np.random.default_rng(1)
    for field, length, width in ((2, 1, 1), (2, 2, 1), (2, 3, 1), (3, 2, 1), (2, 2, 2), (2, 3, 2)):
        vectors = np.array(list(product(range(field), repeat=length)))
        maps = random.integers(0, field, size=(4, 4000, width, length))
        states = (maps @ vectors.T % field * field ** np.arange(width)[:, None]).sum(axis=2)
        tables = np.zeros((*[field**width] * 4, 4000), dtype=np.int64)
        np.add.at(tables, (*states, np.arange(4000)[:, None]), 1)
        yield tables


def sparse_tables() -> Iterator[Tables]:
    """Every support on four bits, and then random small weights on a few cells."""
    yield (np.arange(1, 2**16) >> np.arange(16)[:, None] & 1).reshape(2, 2, 2, 2, -1)
    random = np.random.default_rng(2)
    for shape, size in product([(2, 2, 2, 2), (3, 2, 2, 2), (3, 3, 2, 2)], range(4, 13)):
        tables = np.zeros((np.prod(shape), BATCH), dtype=np.int64)
        np.add.at(
            tables, (random.integers(0, len(tables), size=(size, BATCH)), np.arange(BATCH)), 1
        )
        yield tables.reshape(*shape, BATCH)


def positive_tables() -> Iterator[Tables]:
    """A few interactions in p or log p, networks with plain CPDs, and lightly filled supports."""
    random = np.random.default_rng(3)
    for share in (0.1, 0.2, 0.3, 0.4, 0.5):
        for values in (
            (1, -1),
            (16, -16, 4, -4, 1, -1),
            (4, -4, 2, -2, 1, -1, 8, 3),
            (6, -6, 3, 2, -2, 1, 4),
        ):
            terms = random.choice(values, size=(15, BATCH)) * (random.random((15, BATCH)) < share)
            for base in (4, 8, 12, 16, 64) if len(values) > 2 else (4, 8):
                yield (base + SIGNS @ terms).reshape(2, 2, 2, 2, -1)
        exponents = (
            SIGNS
            @ (random.choice((1, -1), size=(15, BATCH)) * (random.random((15, BATCH)) < share))
            // 2
        )
        yield (2 ** np.minimum(exponents - exponents.min(axis=0), 20)).reshape(2, 2, 2, 2, -1)
    for denominator in (3, 4, 5, 6, 8) * 4:
        tables = np.ones((1, 1, 1, 1, BATCH), dtype=np.int64)
        for child in range(4):
            chance = random.integers(1, denominator, size=(*[2] * child, *[1] * (4 - child), BATCH))
            for parent in range(child):  # In half of the candidates, this is no parent.
                chance = np.where(
                    random.random(BATCH) < 1 / 2, chance.take([0], axis=parent), chance
                )
            tables = tables * np.concatenate([denominator - chance, chance], axis=child)
        yield tables
    for tables in (*linear_codes(), *sparse_tables()):
        yield from (tables * weight + 1 for weight in (1, 2))


def smallest(batches: Iterable[Tables], positive: bool) -> dict[int, Tables]:
    """For each structure, the table with the fewest cells and then the least total."""
    best: dict[int, tuple[int, Tables]] = {}
    for tables in batches:
        tables = tables[..., tables.min(axis=(0, 1, 2, 3)) >= positive]
        tables = tables // np.gcd.reduce(tables.reshape(np.prod(tables.shape[:4]), -1), axis=0)
        sizes = (tables > 0).sum(axis=(0, 1, 2, 3)) * 10**9 + tables.sum(axis=(0, 1, 2, 3))
        order = np.argsort(sizes, kind="stable")
        found, first = np.unique(structures(tables)[order], return_index=True)
        for structure, i in zip(found.tolist(), order[first], strict=True):
            if structure not in best or sizes[i] < best[structure][0]:
                best[structure] = int(sizes[i]), tables[..., i].copy()
    return {
        structure: table
        for structure, (_, table) in sorted(best.items(), key=lambda pair: (pair[1][0], pair[0]))
    }


def irreducible(found: dict[int, Tables]) -> list[dict[str, int]]:
    kinds: dict[int, Tables] = {}
    for structure, table in found.items():
        kinds.setdefault(min(renamings(structure)), table)
    every = np.array([each for kind in kinds for each in renamings(kind)])
    kept = [
        kind
        for kind in kinds
        if np.bitwise_and.reduce(
            every[(every & kind == kind) & (every != kind)], initial=EVERYTHING
        )
        != kind
        or kind == EVERYTHING
    ]
    total = len(intersections(each for kind in kept for each in renamings(kind)))
    print(f"{len(kept)} distributions, whose renamings and products have {total:,} structures")
    return [
        {"".join(map(str, cell)): int(w) for cell, w in np.ndenumerate(compact(kinds[k])) if w}
        for k in kept
    ]


def compact(table: Tables) -> Tables:
    """Leave out the states that never occur."""
    for axis in range(4):
        table = table.compress(table.sum(axis=tuple({0, 1, 2, 3} - {axis})) > 0, axis=axis)
    return table


def main() -> None:
    stock = {
        "any": irreducible(smallest((*linear_codes(), *sparse_tables()), positive=False)),
        "positive": irreducible(smallest(positive_tables(), positive=True)),
    }
    lists = (
        f'"{key}": [\n' + ",\n".join(map(json.dumps, tables)) + "\n]"
        for key, tables in stock.items()
    )
    path = Path(__file__).parents[1] / "pgmsym" / "provers" / "counterexamples" / "known.json"
    path.write_text("{\n" + ",\n".join(lists) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
