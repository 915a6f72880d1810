"""Every entry, in the order of a course."""

from types import MappingProxyType

from pgmsym.theorems import (
    context_specific,
    d_separation,
    factorization,
    independence,
    log_linear,
    markov,
)

CHAPTERS = (independence, factorization, d_separation, markov, log_linear, context_specific)
CATALOGUE = MappingProxyType({each.id: each for chapter in CHAPTERS for each in chapter.THEOREMS})
