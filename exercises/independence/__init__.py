"""Exercises on conditional independence: its definition, its rules, and rules that are false."""

EXERCISES = (
    "independences_among_zeros",
    "clues_useless_apart",
    "semigraphoid_derivation",
    "flaw_in_a_derivation",
    "closure_with_intersection",
    "weak_union_from_the_definition",
    "weak_transitivity_fails",
)
