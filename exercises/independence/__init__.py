"""Exercises on conditional independence: its definition, its rules, and rules that are false."""

EXERCISES = (
    "independences_among_zeros",
    "clues_useless_apart",
    "semigraphoid_derivation",
    "flaw_in_a_derivation",
    "closure_with_intersection",
    "weak_union_from_the_definition",
    "binary_cause_cannot_hide",
    "weak_transitivity_fails",
    "summary_that_loses_nothing",
)
