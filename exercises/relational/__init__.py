"""Exercises on plates, relational models, and relational Markov networks."""

EXERCISES = (
    "count_under_plates",
    "ground_with_guards",
    "flow_between_students",
    "aggregate_of_grades",
    "ground_cycle_in_an_office",
    "newcomers_change_the_odds",
    "exchangeable_without_a_plate",
)
