"""Every entry, in the order of a course."""

from types import MappingProxyType

from pgmsym.theorems.entries import (
    between,
    context_specific,
    d_separation,
    definitions,
    determinism,
    equivalence,
    factorization,
    gibbs,
    independence,
    influence,
    log_linear,
    maps,
    markov,
    relational,
    rules,
    time,
    trails,
)

CHAPTERS = (
    independence,
    definitions,
    factorization,
    d_separation,
    trails,
    equivalence,
    maps,
    gibbs,
    markov,
    between,
    log_linear,
    determinism,
    context_specific,
    rules,
    influence,
    time,
    relational,
)
CATALOGUE = MappingProxyType({each.id: each for chapter in CHAPTERS for each in chapter.THEOREMS})
