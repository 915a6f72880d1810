"""Every entry, in the order of a course."""

from types import MappingProxyType

from pgmsym.theorems import (
    between,
    context_specific,
    d_separation,
    definitions,
    equivalence,
    factorization,
    gibbs,
    independence,
    log_linear,
    maps,
    markov,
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
    context_specific,
)
CATALOGUE = MappingProxyType({each.id: each for chapter in CHAPTERS for each in chapter.THEOREMS})
