"""Exercises on the three Markov properties, what zeros break, and Hammersley-Clifford."""

EXERCISES = (
    "local_markov_undirected",
    "local_but_not_global",
    "pairwise_to_global",
    "faulty_markov_argument",
    "undirected_map_of_a_table",
    "canonical_factors_of_three",
    "markov_without_factors",
)
