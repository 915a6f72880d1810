"""Exercises on time: Markov chains, dynamic networks, and filtering."""

EXERCISES = (
    "stationary_bicycles",
    "unroll_two_slices",
    "filter_a_worn_pump",
    "one_kalman_step",
    "markov_one_step_back",
    "entangled_tanks",
    "lumped_chain",
)
