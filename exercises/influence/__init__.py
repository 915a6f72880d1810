"""Exercises on noisy-or, logistic, linear Gaussian and encapsulated CPDs."""

EXERCISES = (
    "noisy_or_from_three_rows",
    "logistic_odds_ratios",
    "tables_that_are_logistic",
    "noisy_or_negative_findings",
    "encapsulated_disk_array",
    "gaussian_moments_and_posterior",
    "gaussian_paths_that_cancel",
)
