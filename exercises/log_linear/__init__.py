"""Exercises on log-linear models, learning their weights, and conditional random fields."""

EXERCISES = (
    "weights_from_four_cells",
    "ising_spin_conditional",
    "crf_normalizer_per_input",
    "naive_markov_weights",
    "redundant_feature_weights",
    "likelihood_slope_and_curvature",
    "likelihood_with_no_maximum",
)
